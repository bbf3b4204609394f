//! A whole fifth game, in the arcade beside the other four: `cargo run --example meteors`.
//! `docs/new-game.md` walks through it.

use std::process::ExitCode;

use cubecade::games::GAMES;
use cubecade::prelude::*;

const EDGE: f32 = 5.0;
const BLAST: f32 = 1.1;
const FIRE: Paint = Paint { colour: Colour::hex(0xff7a2e), material: Material::Glow };

#[data(World)]
struct Meteors {
    core: Core<Timer, Event>,
    tuning: Tuning,
    /// Where the hero was before the last tick, and where it is.
    hero: [Vec2; 2],
    facing: Vec2,
    animator: Animator<Pose>,
}

#[data]
struct Tuning {
    speed: f32,
    fall_seconds: Seconds,
}

/// A falling meteor is nothing but the timer of its landing.
#[data(Copy)]
enum Timer {
    Land(Vec2),
}

#[data]
enum Event {
    Missed(Vec2),
    Hit(Vec2),
}

#[routine]
fn rain(game: &mut Meteors) {
    wait!(Seconds(0.5));
    loop {
        let anywhere = game.core.random.offset(EDGE);
        let aim = if game.core.random.chance(0.3) { game.hero[1] } else { anywhere };
        game.core.timers.set(Owner::GAME, game.tuning.fall_seconds, Timer::Land(aim));
        wait!(Ticks(4 + 900 / (30 + game.core.score())));
    }
}

impl Rules for Meteors {
    type Tuning = Tuning;
    type Mode = ();

    fn new(Start { seed, tuning, .. }: Start<Self>) -> Self {
        let (hero, animator) = Default::default();
        let mut game = Self { core: Core::new(seed), tuning, hero, facing: Vec2::NEG_Y, animator };
        routine::start(&mut game, Owner::GAME, rain());
        game
    }

    fn step(&mut self) {
        let steer = if self.is_over() { Vec2::ZERO } else { self.input().direction() };
        let hero = self.hero[1] + steer * self.tuning.speed * Ticks::DELTA;
        self.hero = [self.hero[1], hero.clamp(Vec2::splat(-EDGE), Vec2::splat(EDGE))];
        self.facing = steer.try_normalize().unwrap_or(self.facing);
        self.animator.set(Param::Chase, steer != Vec2::ZERO);
        self.animator.set(Param::Dead, self.is_over());
        self.animator.update(self.now());
    }

    fn on_timer(&mut self, _: Owner, Timer::Land(at): Timer) {
        if at.distance(self.hero[1]) < BLAST {
            self.core.end(Outcome::Lost);
            self.core.timers.cancel_all(Owner::GAME);
            self.emit(Event::Hit(at));
        } else {
            self.core.award(1);
            self.emit(Event::Missed(at));
        }
    }
}

impl Game for Meteors {
    const INFO: Info = Info {
        name: "meteors",
        title: "Meteors",
        colour: FIRE.colour,
        modes: &[ModeInfo {
            goal: "Keep off the marks. Every meteor that misses you scores.",
            controls: &[(Button::ARROWS, "Run")],
            ..ModeInfo::CLASSIC
        }],
        assets: embed!("examples/meteors/assets"),
        ..Info::DEFAULT
    };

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
        for Pending { value: Timer::Land(at), left, .. } in self.core.timers.of(Owner::GAME) {
            let height = (left.seconds() - frame.between * Ticks::DELTA) * 12.0;
            frame.add(Cube::even(on_ground(at, height), 0.9, FIRE).role(Role::Hazard));
            frame.add(Cube::new(on_ground(at, 0.0), vec3(1.5, 0.05, 1.5), Colour::hex(0xc2402f)));
        }
    }

    fn cue(&self, &(Event::Missed(at) | Event::Hit(at)): &Event, _: &Art, cues: &mut Vec<Cue>) {
        let shards = Cue::Shatter { at: on_ground(at, 0.4), size: 0.9, paint: FIRE };
        cues.extend([shards, Sound::Blast.into(), Cue::Shake(0.2)]);
    }
}

impl Tools for Meteors {
    fn retune(&mut self, tuning: Tuning) -> bool {
        self.tuning = tuning;
        true
    }

    fn subjects(&self) -> Vec<Subject> {
        vec![Subject::on_ground(Owner::GAME, self.hero[1])]
    }

    fn inspect(&self, owner: Owner) -> Insight {
        Insight::of("hero").animator(&self.animator).timers(&self.core.timers, owner)
    }
}

fn main() -> ExitCode {
    cubecade::cli::main(&[&[Cabinet::of::<Meteors>()], GAMES].concat())
}

#[test]
fn a_hero_who_stands_still_is_hit() {
    let mut game = Meteors::given().seed(7).start();
    game.run_until(Meteors::is_over);
    assert_eq!(game.ticks_of(|event| matches!(event, Event::Missed(_))).len(), game.core.score() as usize);
}
