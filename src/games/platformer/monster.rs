//! The wandering monster, and the three kinds that are built on it.

use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};

use super::course::{PLATFORMS, SOLID, standing_in, tile};
use super::senses::WALLS;
use super::{Event, Facing, Platformer, Timer, Tuning};
use crate::games::kit::{Param, Pose, Tile};
use crate::sim::animator::{Animator, Parameters};
use crate::sim::fsm::{self, ANY, Change, Edge, Machine, State};
use crate::sim::{Bounds, Owner, Ticks};

const FALL_SPEED: f32 = 20.0;
/// How fast a hopper goes forward, where it has room to.
const HOP_SPEED: i8 = 2;
/// In one tick a monster may land, walk, turn and walk on.
const MOST_CHANGES: usize = 4;

/// Every kind wanders. Its figure has its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Kind {
    /// It does nothing else.
    Wanderer,
    /// It cannot be stomped. A turn leaves its think alone, so it rests even on a short platform.
    Bristler,
    /// It crouches and hops at a steady beat.
    Hopper,
    /// It charges when it sees the hero, and is dazed where it has to stop.
    Rammer,
}

const KINDS: [(Tile, Kind); 4] = [
    (Tile::MONSTER, Kind::Wanderer),
    (tile::BRISTLER, Kind::Bristler),
    (tile::HOPPER, Kind::Hopper),
    (tile::RAMMER, Kind::Rammer),
];

/// One monster.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Monster {
    /// What it is.
    pub kind: Kind,
    /// The middle of its box.
    pub position: Vec2,
    /// In whole cells a second, positive to the right.
    pub speed: i8,
    /// Which way it looks.
    pub facing: Facing,
    /// Whether it stands on a platform.
    pub grounded: bool,
    /// Its pose.
    pub animator: Animator<Pose>,
    pub(super) machine: Machine<MonsterState>,
    /// Its position before the last tick.
    pub(super) previous: Vec2,
    /// Its speed upward.
    pub(super) rise: f32,
}

impl Monster {
    /// The width and height of its box.
    pub const SIZE: Vec2 = Vec2::splat(0.8);

    /// Who owns the timers of the monster at this place in [`Platformer::monsters`].
    pub fn owner(index: usize) -> Owner {
        Owner::new(index + 1)
    }

    /// What it is doing.
    pub fn state(&self) -> MonsterState {
        self.machine.state()
    }

    /// Whether it has yet to be stomped.
    pub fn is_alive(&self) -> bool {
        self.state() != Squashed
    }

    pub(super) fn bounds(&self) -> Bounds {
        Bounds::new(self.position, Self::SIZE)
    }

    /// The one way that its speed changes, so that facing and animator never lag behind.
    fn set_speed(&mut self, speed: i8) {
        (self.speed, self.facing) = (speed, self.facing.along(speed.into()));
        self.animator.set(Param::WalkSpeed, speed);
    }

    fn forward(&self, pace: i8) -> i8 {
        pace * self.facing as i8
    }
}

fn index_of(owner: Owner) -> usize {
    owner.index() - 1
}

/// What a monster is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
pub enum MonsterState {
    /// At rest until a think picks a speed.
    Stand,
    /// Walking at that speed.
    Walk,
    /// Reversing, which takes no time.
    Turn,
    /// In the air, where it was put.
    Fall,
    /// Showing that it is about to hop or charge.
    WindUp,
    /// In the air, by its own doing.
    Hop,
    /// Running at the hero.
    Charge,
    /// Getting over a charge.
    Dazed,
    /// Stomped.
    Squashed,
}
use MonsterState::*;

/// Why a monster's state changes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, strum::Display)]
#[expect(missing_docs, reason = "the texts say it")]
pub enum MonsterReason {
    #[strum(to_string = "speed {speed}")]
    Speed { speed: i8 },
    #[strum(to_string = "no ground {ahead:.1} ahead")]
    Ledge { ahead: f32 },
    #[strum(to_string = "wall")]
    Wall,
    #[strum(to_string = "walk {seconds:.2} s < least {least} s")]
    Cramped { seconds: f32, least: f32 },
    #[strum(to_string = "distance {distance:.1} < sight {sight}")]
    Saw { distance: f32, sight: f32 },
    #[strum(to_string = "landed")]
    Landed,
    #[strum(to_string = "time is up")]
    TimeUp,
    #[strum(to_string = "stomped")]
    Stomped,
}

impl State for MonsterState {
    type World = Platformer;
    type Reason = MonsterReason;

    const GRAPH: &[Edge] = &[
        Edge("Stand", "Walk", "thought of a speed"),
        Edge("Walk", "Stand", "speed 0, or cramped"),
        Edge("Walk", "Turn", "ledge or wall"),
        Edge("Turn", "Walk", "at once"),
        Edge("Fall", "Walk", "landed"),
        Edge("Stand", "WindUp", "rested, or sees the hero"),
        Edge("Walk", "WindUp", "rested, or sees the hero"),
        Edge("WindUp", "Hop", "hopper"),
        Edge("Hop", "Walk", "landed"),
        Edge("WindUp", "Charge", "rammer"),
        Edge("Charge", "Dazed", "ledge or wall"),
        Edge("Dazed", "Walk", "time is up"),
        Edge(ANY, "Squashed", "stomped"),
    ];

    fn machine(game: &mut Platformer, me: Owner) -> &mut Machine<Self> {
        &mut game.monsters[index_of(me)].machine
    }

    fn animator(game: &mut Platformer, me: Owner) -> Option<&mut Parameters> {
        Some(&mut game.monsters[index_of(me)].animator.parameters)
    }

    fn next(self, game: &Platformer, me: Owner) -> Option<Change<Self>> {
        let monster = &game.monsters[index_of(me)];
        let speed = MonsterReason::Speed { speed: monster.speed };
        match self {
            Stand | Walk if let Some(urge) = game.urge(monster, me) => WindUp.because(urge),
            Stand if monster.speed != 0 => Walk.because(speed),
            Walk if monster.speed == 0 => Stand.because(speed),
            Walk if let Some(cramped) = game.cramped(monster) => Stand.because(cramped),
            Walk => Turn.because(game.obstacle(monster)?),
            Turn => Walk.because(speed),
            Fall | Hop if monster.grounded => Walk.because(MonsterReason::Landed),
            WindUp if game.time_is_up(me) => {
                if monster.kind == Kind::Hopper { Hop } else { Charge }.because(MonsterReason::TimeUp)
            }
            Charge => Dazed.because(game.obstacle(monster)?),
            Dazed if game.time_is_up(me) => Walk.because(MonsterReason::TimeUp),
            Stand | Fall | Hop | WindUp | Dazed | Squashed => None,
        }
    }

    fn enter(self, game: &mut Platformer, me: Owner) {
        let (index, Tuning { monster: tuning, hopper, rammer, .. }) = (index_of(me), game.tuning);
        let monster = &game.monsters[index];
        let speed = match self {
            Walk | Fall => monster.speed,
            Turn => -monster.speed,
            Hop => game.hop_speed(monster),
            Charge => monster.forward(rammer.speed),
            Stand | WindUp | Dazed | Squashed => 0,
        };
        let monster = &mut game.monsters[index];
        monster.set_speed(speed);
        for (state, flag) in [(WindUp, Param::WindUp), (Charge, Param::Chase), (Squashed, Param::Dead)] {
            monster.animator.set(flag, self == state);
        }
        match self {
            Stand | Walk | Fall => {}
            Turn => {
                if monster.kind != Kind::Bristler {
                    game.timers.restart(me, tuning.turn_think_seconds, Timer::Think);
                }
                game.events.push(Event::Turned { monster: index });
            }
            WindUp => {
                let is_hopper = monster.kind == Kind::Hopper;
                let time = if is_hopper { hopper.wind_up_seconds } else { rammer.wind_up_seconds };
                game.timers.set(me.state(), time, Timer::StateEnds);
                game.events.push(Event::WoundUp { monster: index });
            }
            Hop => {
                (monster.rise, monster.grounded) = (game.tuning.launch_speed(hopper.height), false);
                game.events.push(Event::Hopped { monster: index });
            }
            Charge => game.events.push(Event::Charged { monster: index }),
            Dazed => {
                monster.animator.trigger(Param::GotHit);
                game.timers.set(me.state(), rammer.dazed_seconds, Timer::StateEnds);
                game.events.push(Event::Dazed { monster: index });
            }
            Squashed => game.timers.cancel_all(me),
        }
    }

    fn exit(self, game: &mut Platformer, me: Owner) {
        let monster = &mut game.monsters[index_of(me)];
        match self {
            Hop => _ = game.timers.set(me, game.tuning.hopper.rest_seconds, Timer::Rest),
            Dazed => monster.set_speed(monster.forward(-1)),
            _ => {}
        }
    }
}

impl Platformer {
    pub(super) fn spawn_monsters(&mut self) {
        for (cell, symbol) in self.course.level.cells() {
            let Some(&(_, kind)) = KINDS.iter().find(|(tile, _)| tile.0 == symbol) else { continue };
            let (me, position) = (Monster::owner(self.monsters.len()), standing_in(cell, Monster::SIZE));
            let grounded = self.course.supports(Bounds::new(position, Monster::SIZE));
            self.monsters.push(Monster {
                kind,
                position,
                speed: 0,
                facing: Facing::Left.along(self.hero.position.x - position.x),
                grounded,
                animator: Animator::default(),
                machine: Machine::new(if grounded { Stand } else { Fall }),
                previous: position,
                rise: 0.0,
            });
            self.timers.set(me, self.tuning.monster.first_think_seconds, Timer::Think);
            if kind == Kind::Hopper {
                let first_rest = self.random.time(Ticks(0), self.tuning.hopper.rest_seconds);
                self.timers.set(me, first_rest, Timer::Rest);
            }
        }
    }

    /// Picks a speed, and sets the next think. A monster that is busy keeps the speed that it has.
    pub(super) fn think(&mut self, me: Owner) {
        let (monster, tuning) = (&mut self.monsters[index_of(me)], &self.tuning.monster);
        let top = i32::from(tuning.top_speed);
        let speed = self.random.range(-top..top + 1) as i8;
        match monster.state() {
            Stand | Walk => monster.set_speed(speed),
            Fall => monster.set_speed(monster.forward(speed.abs())),
            Turn | WindUp | Hop | Charge | Dazed | Squashed => {}
        }
        self.timers.set(
            me,
            self.random.time(tuning.least_think_seconds, tuning.most_think_seconds),
            Timer::Think,
        );
        self.events.push(Event::Thought { monster: index_of(me), speed: monster.speed });
    }

    pub(super) fn step_monster(&mut self, index: usize) {
        for _ in 0..MOST_CHANGES {
            if !fsm::think::<MonsterState>(self, Monster::owner(index)) {
                break;
            }
        }
        let (monster, grid) = (&mut self.monsters[index], &self.course.grid);
        monster.previous = monster.position;
        if !monster.is_alive() {
            return;
        }
        monster.rise = (monster.rise - self.tuning.gravity * Ticks::DELTA).max(-FALL_SPEED);
        let motion = vec2(monster.speed.into(), monster.rise) * Ticks::DELTA;
        monster.position = grid.slide(monster.bounds(), motion.with_y(0.0), WALLS).centre;
        let slide =
            grid.slide(monster.bounds(), motion.with_x(0.0), if motion.y < 0.0 { PLATFORMS } else { SOLID });
        (monster.position, monster.grounded) = (slide.centre, slide.blocked.y && motion.y < 0.0);
        if slide.blocked.y {
            monster.rise = 0.0;
        }
        monster.animator.set(Param::Rising, monster.rise > 0.0);
        monster.animator.set(Param::Falling, monster.rise < 0.0);
        monster.animator.update(self.timers.now());
    }

    pub(super) fn squash(&mut self, index: usize) {
        fsm::change(self, Monster::owner(index), Change { to: Squashed, reason: MonsterReason::Stomped });
    }

    /// The reason that a monster has to break off its wandering, if its kind has one.
    fn urge(&self, monster: &Monster, me: Owner) -> Option<MonsterReason> {
        match monster.kind {
            Kind::Wanderer | Kind::Bristler => None,
            Kind::Hopper => (!self.timers.has(me, Timer::Rest)).then_some(MonsterReason::TimeUp),
            Kind::Rammer => self.sighting(monster),
        }
    }

    /// A hopper goes forward if there is ground all the way, and else straight up.
    fn hop_speed(&self, monster: &Monster) -> i8 {
        let Tuning { gravity, hopper, .. } = self.tuning;
        let seconds = 2.0 * self.tuning.launch_speed(hopper.height) / gravity + hopper.height / FALL_SPEED;
        let (speed, length) = (monster.forward(HOP_SPEED), f32::from(HOP_SPEED) * seconds);
        if self.room(monster, speed, length) >= length { speed } else { 0 }
    }
}
