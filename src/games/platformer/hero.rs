//! The hero's state machine: when a jump starts, and what a blow does.

use glam::{IVec2, Vec2, vec2};
use serde::{Deserialize, Serialize};

use super::course::{Course, standing_in};
use super::respawn::Respawn;
use super::{Event, Facing, Platformer, Timer, Tuning};
use crate::games::kit::{Param, Pose};
use crate::sim::animator::{Animator, Parameters};
use crate::sim::fsm::{self, ANY, Change, Edge, Machine, State};
use crate::sim::{Bounds, Button, Input, Owner, Ticks};

pub(super) const HERO: Owner = Owner::new(0);
pub(super) const JUMP_BUTTONS: [Button; 2] = [Button::Jump, Button::Up];
/// Backward and up.
const KNOCK_BACK: Vec2 = vec2(4.0, 9.0);
/// The goal is worth more for each second that is left of these.
const BONUS_SECONDS: u32 = 60;

/// The player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hero {
    /// The middle of its box.
    pub position: Vec2,
    /// In cells a second, without that of a lift that carries it.
    pub velocity: Vec2,
    /// Which way it looks.
    pub facing: Facing,
    /// Whether it stands on something.
    pub grounded: bool,
    /// How many more blows it can take.
    pub hearts: u32,
    pub(super) respawn: Respawn,
    /// Its pose.
    pub animator: Animator<Pose>,
    pub(super) machine: Machine<HeroState>,
    /// Its position before the last tick.
    pub(super) previous: Vec2,
    /// Its height when it last stood, or left a spring.
    pub(super) footing: f32,
    /// The lift that it stands on.
    pub(super) lift: Option<usize>,
    /// Its stomps since it last stood.
    pub(super) chain: u32,
    /// What it ran into in this tick, until the machine has answered.
    pub(super) touched: Option<Touch>,
}

impl Hero {
    /// The width and height of its box.
    pub const SIZE: Vec2 = vec2(0.625, 0.9375);

    pub(super) fn new(course: &Course, tuning: &Tuning) -> Self {
        let checkpoint = course.level.player();
        let position = standing_in(checkpoint, Self::SIZE);
        let grounded = course.supports(Bounds::new(position, Self::SIZE));
        Self {
            position,
            velocity: Vec2::ZERO,
            facing: Facing::Right,
            grounded,
            hearts: tuning.hero.hearts,
            respawn: Respawn::new(checkpoint),
            animator: Animator::default(),
            machine: Machine::new(if grounded { Ground } else { Fall }),
            previous: position,
            footing: position.y,
            lift: None,
            chain: 0,
            touched: None,
        }
    }

    /// What it is doing.
    pub fn state(&self) -> HeroState {
        self.machine.state()
    }

    /// The cell of the last checkpoint that it touched, or of the start.
    pub fn checkpoint(&self) -> IVec2 {
        self.respawn.checkpoint
    }

    pub(super) fn bounds(&self) -> Bounds {
        Bounds::new(self.position, Self::SIZE)
    }

    /// Whether it is on the course, and can touch things and be seen.
    pub(super) fn is_in_play(&self) -> bool {
        !matches!(self.state(), Away | Dead | Won)
    }
}

/// What can cost a heart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[expect(missing_docs, reason = "the names say it")]
pub enum Blow {
    Monster,
    Spikes,
    Pit,
}

/// Something that the hero runs into, and that changes its state.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Touch {
    Head,
    Spring(IVec2),
    Blow(Blow),
    Goal,
}

/// What the hero is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
pub enum HeroState {
    /// Standing or running.
    Ground,
    /// Just off a ledge, and still able to jump.
    Grace,
    /// In a jump, whose height the button decides.
    Jump,
    /// The same, off a monster's head.
    Bounce,
    /// Thrown by the spring in this cell.
    Sprung(IVec2),
    /// On the way down.
    Fall,
    /// Knocked back by a monster.
    Hurt,
    /// On the way back to the checkpoint.
    Away,
    /// Out of hearts.
    Dead,
    /// At the goal.
    Won,
}
use HeroState::*;

/// Why the hero's state changes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, strum::Display)]
#[expect(missing_docs, reason = "the texts say it")]
pub enum HeroReason {
    #[strum(to_string = "jump pressed")]
    Pressed,
    #[strum(to_string = "no ground")]
    NoGround,
    #[strum(to_string = "landed")]
    Landed,
    #[strum(to_string = "falling at {speed:.1}")]
    Falling { speed: f32 },
    #[strum(to_string = "time is up")]
    TimeUp,
    #[strum(to_string = "stomped a monster")]
    Stomped,
    #[strum(to_string = "touched a spring")]
    Spring,
    #[strum(to_string = "hurt by {blow}, hearts left {hearts}")]
    Struck { blow: Blow, hearts: u32 },
    #[strum(to_string = "reached the goal")]
    Goal,
}

impl State for HeroState {
    type World = Platformer;
    type Reason = HeroReason;

    const GRAPH: &[Edge] = &[
        Edge("Ground", "Jump", "jump pressed"),
        Edge("Ground", "Grace", "no ground"),
        Edge("Grace", "Jump", "jump pressed"),
        Edge("Grace", "Ground", "landed"),
        Edge("Grace", "Fall", "time is up"),
        Edge("Jump", "Ground", "landed"),
        Edge("Jump", "Fall", "past the top"),
        Edge("Bounce", "Ground", "landed"),
        Edge("Bounce", "Fall", "past the top"),
        Edge("Sprung", "Ground", "landed"),
        Edge("Sprung", "Fall", "past the top"),
        Edge("Fall", "Ground", "landed"),
        Edge("Hurt", "Fall", "time is up"),
        Edge("Away", "Fall", "time is up"),
        Edge(ANY, "Bounce", "stomp"),
        Edge(ANY, "Sprung", "spring"),
        Edge(ANY, "Hurt", "monster"),
        Edge(ANY, "Away", "spikes or pit"),
        Edge(ANY, "Dead", "last heart"),
        Edge(ANY, "Won", "goal"),
    ];

    fn machine(game: &mut Platformer, _: Owner) -> &mut Machine<Self> {
        &mut game.hero.machine
    }

    fn animator(game: &mut Platformer, _: Owner) -> Option<&mut Parameters> {
        Some(&mut game.hero.animator.parameters)
    }

    fn any_state(self, game: &Platformer, _: Owner) -> Option<Change<Self>> {
        let hearts = game.hero.hearts.saturating_sub(1);
        match game.hero.touched? {
            Touch::Head => Bounce.because(HeroReason::Stomped),
            Touch::Spring(cell) => Sprung(cell).because(HeroReason::Spring),
            Touch::Blow(blow) if hearts == 0 => Dead.because(HeroReason::Struck { blow, hearts }),
            Touch::Blow(blow @ Blow::Monster) => Hurt.because(HeroReason::Struck { blow, hearts }),
            Touch::Blow(blow) => Away.because(HeroReason::Struck { blow, hearts }),
            Touch::Goal => Won.because(HeroReason::Goal),
        }
    }

    fn next(self, game: &Platformer, me: Owner) -> Option<Change<Self>> {
        let (grounded, speed) = (game.hero.grounded, -game.hero.velocity.y);
        match self {
            Grace if game.time_is_up(me) => Fall.because(HeroReason::TimeUp),
            Ground | Grace if game.timers.has(me, Timer::JumpBuffer) => Jump.because(HeroReason::Pressed),
            Ground if !grounded => Grace.because(HeroReason::NoGround),
            Grace | Jump | Bounce | Sprung(_) | Fall if grounded => Ground.because(HeroReason::Landed),
            Jump | Bounce | Sprung(_) if speed > game.tuning.jump.apex_speed => {
                Fall.because(HeroReason::Falling { speed })
            }
            Hurt | Away if game.time_is_up(me) => Fall.because(HeroReason::TimeUp),
            Ground | Grace | Jump | Bounce | Sprung(_) | Fall | Hurt | Away | Dead | Won => None,
        }
    }

    fn enter(self, game: &mut Platformer, me: Owner) {
        let Tuning { hero, jump, points, .. } = game.tuning;
        if let Some(Touch::Blow(by)) = game.hero.touched.take() {
            game.hero.hearts -= 1;
            game.events.push(Event::Hurt { by });
        }
        match self {
            Ground => {
                game.hero.chain = 0;
                game.events.push(Event::Landed);
            }
            // The tick that left the ledge is already over, so it does not count.
            Grace => _ = game.timers.set(me.state(), jump.grace_seconds.ticks() + Ticks(1), Timer::StateEnds),
            Jump => {
                game.launch(jump.height);
                game.events.push(Event::Jumped);
            }
            Bounce => game.launch(jump.stomp_height),
            Sprung(cell) => {
                game.launch(jump.spring_height);
                game.hero.footing = game.hero.position.y;
                game.events.push(Event::Sprung { cell });
            }
            Fall => {}
            Hurt => {
                game.hero.velocity = KNOCK_BACK * vec2(-game.hero.facing.sign(), 1.0);
                game.hero.animator.trigger(Param::GotHit);
                game.timers.set(me.state(), hero.stun_seconds, Timer::StateEnds);
                game.timers.restart(me, hero.invulnerable_seconds, Timer::Invulnerable);
            }
            Away => _ = game.timers.set(me.state(), hero.return_seconds, Timer::StateEnds),
            Dead => {
                game.hero.animator.set(Param::Dead, true);
                game.events.push(Event::Died);
            }
            Won => {
                let seconds_left = BONUS_SECONDS.saturating_sub(game.timers.now().0 / Ticks::PER_SECOND);
                let points = points.goal + points.second * seconds_left;
                game.award(points);
                game.hero.animator.set(Param::Won, true);
                game.events.push(Event::Won { points });
            }
        }
    }

    fn exit(self, game: &mut Platformer, me: Owner) {
        if self == Away {
            let hero = &mut game.hero;
            let position = match game.tuning.hero.returns_to_safety {
                true => hero.respawn.position(&game.course, game.timers.now()),
                false => standing_in(hero.checkpoint(), Hero::SIZE),
            };
            (hero.position, hero.previous, hero.footing) = (position, position, position.y);
            (hero.velocity, hero.grounded, hero.lift) = (Vec2::ZERO, false, None);
            game.timers.restart(me, game.tuning.hero.invulnerable_seconds, Timer::Invulnerable);
            game.events.push(Event::Returned);
        }
    }
}

impl Platformer {
    pub(super) fn step_hero(&mut self, input: Input) {
        self.hero.previous = self.hero.position;
        if JUMP_BUTTONS.iter().any(|&button| input.pressed(button)) {
            self.timers.restart(HERO, self.tuning.jump.buffer_seconds, Timer::JumpBuffer);
        }
        self.ride_lift();
        fsm::think::<HeroState>(self, HERO);
        self.move_hero(input);
        fsm::think::<HeroState>(self, HERO);

        let Hero { animator, velocity, grounded, .. } = &mut self.hero;
        animator.set(Param::Chase, velocity.x.abs() > self.tuning.hero.run_speed / 2.0);
        animator.set(Param::WalkSpeed, velocity.x as i16);
        animator.set(Param::Rising, !*grounded && velocity.y > 0.0);
        animator.set(Param::Falling, !*grounded && velocity.y <= 0.0);
        animator.update(self.timers.now());
    }

    fn launch(&mut self, height: f32) {
        self.timers.cancel_kind(HERO, Timer::JumpBuffer);
        self.hero.velocity.y = self.tuning.launch_speed(height);
        (self.hero.grounded, self.hero.lift) = (false, None);
    }
}
