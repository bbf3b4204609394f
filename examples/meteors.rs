//! A whole fifth game, in the arcade beside the other four: `cargo run --example meteors`.
//! `docs/new-game.md` walks through it.

use std::process::ExitCode;

use cubecade::games::GAMES;
use cubecade::games::kit::*;
use cubecade::glam::{Vec2, Vec3, vec2, vec3};
use cubecade::scene::{Camera, Colour, Cube, Material, Paint, Role, Stance};
use cubecade::sim::animator::Animator;
use cubecade::sim::{Button, Input, Owner, Random, Seconds, Ticks, Timers};
use serde::{Deserialize, Serialize};

const EDGE: f32 = 5.0;
const BLAST: f32 = 1.1;
const SKY: Owner = Owner::new(0);
const FIRE: Paint = Paint { colour: Colour::hex(0xff7a2e), material: Material::Glow };

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Meteors {
    numbers: Numbers,
    /// Where the hero was before the last tick, and where it is.
    hero: [Vec2; 2],
    facing: Vec2,
    animator: Animator<Pose>,
    timers: Timers<Timer>,
    random: Random,
    events: Vec<Event>,
    score: u32,
    outcome: Outcome,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Numbers {
    speed: f32,
    fall_seconds: Seconds,
}

/// A falling meteor is nothing but the timer of its landing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Timer {
    Launch,
    Land(Vec2),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Event {
    Missed(Vec2),
    Hit(Vec2),
}

impl Game for Meteors {
    const INFO: Info = Info {
        name: "meteors",
        title: "Meteors",
        colour: FIRE.colour,
        modes: &[Mode {
            name: "classic",
            goal: "Keep off the marks. Every meteor that misses you scores.",
            controls: &[(Button::ARROWS, "Run")],
            level: None,
        }],
        tuning: "[meteors]
            # How fast the hero runs, in cells a second. (1 to 20)
            speed = 5.0
            # From a meteor's mark to its landing. (0.2 to 5)
            fall_seconds = 1.2",
        tiles: &[],
        machines: &[],
    };

    type Tuning = Numbers;
    type Event = Event;

    fn new(start: Start<Numbers>) -> Self {
        let (hero, animator, events, score, outcome) = Default::default();
        let (numbers, random, mut timers) = (start.tuning, Random::new(start.seed), Timers::default());
        timers.set(SKY, Seconds(0.5), Timer::Launch);
        Self { numbers, hero, facing: Vec2::NEG_Y, animator, timers, random, events, score, outcome }
    }

    fn step(&mut self, input: Input) {
        self.events.clear();
        let steer = if self.outcome.is_over() { Vec2::ZERO } else { input.direction() };
        let hero = self.hero[1] + steer * self.numbers.speed * Ticks::DELTA;
        self.hero = [self.hero[1], hero.clamp(Vec2::splat(-EDGE), Vec2::splat(EDGE))];
        self.facing = steer.try_normalize().unwrap_or(self.facing);

        self.timers.advance();
        while let Some((_, timer)) = self.timers.pop() {
            match timer {
                Timer::Launch => {
                    let anywhere = [(); 2].map(|()| self.random.between(-EDGE, EDGE)).into();
                    let aim = if self.random.chance(0.3) { self.hero[1] } else { anywhere };
                    self.timers.set(SKY, self.numbers.fall_seconds, Timer::Land(aim));
                    self.timers.set(SKY, Ticks(4 + 900 / (30 + self.score)), Timer::Launch);
                }
                Timer::Land(at) if at.distance(self.hero[1]) < BLAST => {
                    self.outcome = Outcome::Lost;
                    self.timers.cancel_all(SKY);
                    self.events.push(Event::Hit(at));
                }
                Timer::Land(at) => {
                    self.score += 1;
                    self.events.push(Event::Missed(at));
                }
            }
        }
        self.animator.set(Param::Chase, steer != Vec2::ZERO);
        self.animator.set(Param::Dead, self.outcome.is_over());
        self.animator.update(self.timers.now());
    }

    fn status(&self) -> Status {
        Status { tick: self.timers.now(), outcome: self.outcome, score: self.score, time_left: None }
    }

    fn events(&self) -> &[Event] {
        &self.events
    }

    fn scenery(&self, _: &Art) -> Vec<Cube> {
        let tile = |x: i32, y: i32| {
            let colour = Colour::hex(if (x + y) % 2 == 0 { 0x7cc75a } else { 0x6bb84e });
            Cube::even(on_ground(vec2(x as f32, y as f32), -0.5), 1.0, colour).role(Role::Floor)
        };
        (-5..=5).flat_map(|x| (-5..=5).map(move |y| tile(x, y))).collect()
    }

    fn view(&self, frame: &mut Frame) {
        let camera = Camera::orbiting(Vec3::ZERO, 0.0, 45.0, 1.0);
        frame.follow(camera.framing(vec3(EDGE + 1.0, 1.0, EDGE + 1.0), frame.scene.aspect()), 0.2);
        let feet = on_ground(self.hero[0].lerp(self.hero[1], frame.between), 0.0);
        frame.figure("hero", Stance::new(feet, on_ground(self.facing, 0.0), Role::Player), &self.animator);
        for timer in self.timers.of(SKY) {
            if let Timer::Land(at) = timer.value {
                let height = (timer.left.seconds() - frame.between * Ticks::DELTA) * 12.0;
                frame.add(Cube::even(on_ground(at, height), 0.9, FIRE).role(Role::Hazard));
                frame.add(Cube::new(on_ground(at, 0.0), vec3(1.5, 0.05, 1.5), Colour::hex(0xc2402f)));
            }
        }
    }

    fn cue(&self, &(Event::Missed(at) | Event::Hit(at)): &Event, _: &Art, cues: &mut Vec<Cue>) {
        let shards = Cue::Shatter { at: on_ground(at, 0.4), size: 0.9, paint: FIRE };
        cues.extend([shards, Sound::Blast.into(), Cue::Shake(0.2)]);
    }

    fn subjects(&self) -> Vec<Subject> {
        vec![Subject { owner: SKY, position: on_ground(self.hero[1], 0.5) }]
    }

    fn inspect(&self, owner: Owner) -> Insight {
        Insight::of("hero").animator(&self.animator).timers(&self.timers, owner)
    }
}

fn main() -> ExitCode {
    cubecade::cli::main(&[&[Cabinet::of::<Meteors>()], GAMES].concat())
}

#[test]
fn a_hero_who_stands_still_is_hit() {
    let mut game = Meteors::given().seed(7).start();
    game.run_until(|game| game.outcome == Outcome::Lost);
    assert_eq!(game.ticks_of(|event| matches!(event, Event::Missed(_))).len(), game.score as usize);
}
