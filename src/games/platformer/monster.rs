//! The wandering monster, on which every kind is built.

use super::course::{Course, PLATFORMS, SOLID, standing_in, tile};
use super::senses::Obstacle;
use super::tuning::Behaviour;
use super::{Event, Facing, Platformer, Timer};
use crate::prelude::*;

const FALL_SPEED: f32 = 20.0;
/// How fast a hopper goes forward, where it has room to.
const HOP_SPEED: i8 = 2;
/// In one tick a monster may land, walk, turn and walk on.
const MOST_CHANGES: usize = 4;

const KINDS: &[(Tile, &str)] = &[
    (Tile::MONSTER, "wanderer"),
    (tile::BRISTLER, "bristler"),
    (tile::HOPPER, "hopper"),
    (tile::RAMMER, "rammer"),
    (tile::FLYER, "flyer"),
    (tile::TURRET, "turret"),
];

/// One monster.
#[data]
pub struct Monster {
    /// The place of its kind among the course's.
    pub(super) kind: usize,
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
    /// Where the level put it.
    home: Vec2,
    /// Its speed upward.
    pub(super) rise: f32,
    is_stomped: bool,
}

impl Monster {
    /// The width and height of its box.
    pub const SIZE: Vec2 = Vec2::splat(0.8);

    /// Who owns the timers of the monster at this place in [`Platformer::monsters`].
    pub fn owner(index: usize) -> Owner {
        Owner::new(index + Player::MOST)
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

    /// Flies on, and turns at a wall or at the end of its range.
    fn fly(&mut self, range: f32, pace: i8, course: &Course, now: Ticks) {
        let motion = Vec2::X * f32::from(self.forward(pace)) * Ticks::DELTA;
        let slide = course.grid.slide_among(self.bounds(), motion, |cell| course.stops_monsters(cell));
        let turns = slide.blocked.x || (slide.centre.x - self.home.x) * self.facing.sign() > range;
        self.position = slide.centre;
        self.set_speed(self.forward(if turns { -pace } else { pace }));
        self.animator.update(now);
    }

    fn forward(&self, pace: i8) -> i8 {
        pace * self.facing as i8
    }
}

pub(super) fn index_of(owner: Owner) -> usize {
    owner.index() - Player::MOST
}

/// What a monster is doing.
#[data(Copy, Eq)]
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
    /// Going to and fro on wings.
    Fly,
    /// Showing that it is about to hop, charge or fire.
    WindUp,
    /// In the air, by its own doing.
    Hop,
    /// Firing, which takes no time.
    Fire,
    /// Running at the hero.
    Charge,
    /// Getting over a charge.
    Dazed,
    /// Stomped.
    Squashed,
}
use MonsterState::*;

#[state_machine(game.monsters[index_of(me)].machine, animator = game.monsters[index_of(me)].animator)]
impl State for MonsterState {
    fn next(self, game: &Platformer, me: Owner, state: Progress) -> Option<Change<Self>> {
        let monster = &game.monsters[index_of(me)];
        let (kind, speed) = (game.kind(monster), monster.speed);
        let hops = matches!(kind.behaviour, Behaviour::Hop { .. });
        let shoots = matches!(kind.behaviour, Behaviour::Shoot { .. });
        match self {
            Squashed => None,
            _ if monster.is_stomped => Squashed.because("stomped"),
            Stand | Walk if hops && !game.core.timers.has(me, Timer::Rest) => WindUp.because("rested"),
            Stand | Walk if let Some(distance) = game.sighting(monster) => {
                WindUp.because("sees the hero {distance:.1} off")
            }
            Stand
                if !game.core.timers.has(me, Timer::Rest)
                    && let Some(distance) = game.target(monster) =>
            {
                WindUp.because("loaded, with the hero {distance:.1} off")
            }
            Stand if speed != 0 => Walk.because("thought of speed {speed}"),
            Walk if speed == 0 => Stand.because("thought of speed 0"),
            Walk if let Some(seconds) = game.cramped(monster) => {
                Stand.because("cramped: a walk is {seconds:.2} seconds")
            }
            Walk => match game.obstacle(monster)? {
                Obstacle::Ledge(ahead) => Turn.because("no ground {ahead:.1} ahead"),
                Obstacle::Wall => Turn.because("wall"),
            },
            Turn => Walk.because("turned to speed {speed}"),
            Fall | Hop if monster.grounded => Walk.because("landed"),
            WindUp if state.lasted(kind.wind_up_seconds) && hops => Hop.because("wound up"),
            WindUp if state.lasted(kind.wind_up_seconds) && shoots => Fire.because("wound up"),
            Fire => Stand.because("fired"),
            WindUp if state.lasted(kind.wind_up_seconds) => Charge.because("wound up"),
            Charge if game.obstacle(monster).is_some() => Dazed.because("ledge or wall"),
            Dazed if matches!(kind.behaviour, Behaviour::Charge { dazed_seconds, .. } if state.lasted(dazed_seconds)) => {
                Walk.because("recovered")
            }
            Stand | Fall | Fly | Hop | WindUp | Charge | Dazed => None,
        }
    }

    fn enter(self, game: &mut Platformer, me: Owner, _: Why<Self>) {
        let index = index_of(me);
        let (monster, kind) = (&game.monsters[index], &game.course.kinds[game.monsters[index].kind]);
        let speed = match (self, kind.behaviour) {
            (Walk | Fall, _) => monster.speed,
            (Turn, _) => -monster.speed,
            (Hop, Behaviour::Hop { height, .. }) => game.hop_speed(monster, height),
            (Charge, Behaviour::Charge { speed, .. }) => monster.forward(speed),
            _ => 0,
        };
        let monster = &mut game.monsters[index];
        monster.set_speed(speed);
        for (state, flag) in [(WindUp, Param::WindUp), (Charge, Param::Chase), (Squashed, Param::Dead)] {
            monster.animator.set(flag, self == state);
        }
        match self {
            Stand | Walk | Fall | Fly => {}
            Fire => {
                if let Behaviour::Shoot { reload_seconds, speed, .. } = kind.behaviour {
                    let (from, way) = (monster.position, Vec2::X * monster.facing.sign());
                    game.core.timers.set(me, reload_seconds, Timer::Rest);
                    game.fire(from + way * Monster::SIZE.x / 2.0, way * f32::from(speed));
                }
            }
            Turn => {
                if kind.turn_delays_think {
                    game.core.timers.restart(me, kind.wander.turn_think_seconds, Timer::Think);
                }
                game.emit(Event::Turned { monster: index });
            }
            WindUp => {
                if let Behaviour::Shoot { .. } = kind.behaviour {
                    let offset =
                        game.nearest_hero(game.monsters[index].position) - game.monsters[index].position;
                    game.monsters[index].facing = game.monsters[index].facing.along(offset.x);
                }
                game.emit(Event::WoundUp { monster: index });
            }
            Hop => {
                if let Behaviour::Hop { height, .. } = kind.behaviour {
                    (monster.rise, monster.grounded) = (game.tuning.launch_speed(height), false);
                }
                game.emit(Event::Hopped { monster: index });
            }
            Charge => game.emit(Event::Charged { monster: index }),
            Dazed => {
                monster.animator.trigger(Param::GotHit);
                game.emit(Event::Dazed { monster: index });
            }
            Squashed => game.core.timers.cancel_all(me),
        }
    }

    fn exit(self, game: &mut Platformer, me: Owner) {
        let monster = &mut game.monsters[index_of(me)];
        match (self, game.course.kinds[monster.kind].behaviour) {
            (Hop, Behaviour::Hop { rest_seconds, .. }) => {
                _ = game.core.timers.set(me, rest_seconds, Timer::Rest)
            }
            (Dazed, _) => monster.set_speed(monster.forward(-1)),
            _ => {}
        }
    }
}

impl Platformer {
    pub(super) fn spawn_monsters(&mut self) {
        let Self { core, course, monsters, heroes, .. } = self;
        for (cell, name) in course.level.monsters(KINDS) {
            let kind = course
                .kinds
                .iter()
                .position(|kind| kind.name == name)
                .expect("the level's kinds were checked");
            let (me, position) = (Monster::owner(monsters.len()), standing_in(cell, Monster::SIZE));
            let grounded = course.supports(Bounds::new(position, Monster::SIZE));
            let first = match course.kinds[kind].behaviour {
                Behaviour::Fly { .. } => Fly,
                _ if grounded => Stand,
                _ => Fall,
            };
            monsters.push(Monster {
                kind,
                position,
                speed: 0,
                facing: Facing::Left.along(heroes[Player::ONE].position.x - position.x),
                grounded,
                animator: Animator::default(),
                machine: Machine::new(first),
                home: position,
                previous: position,
                rise: 0.0,
                is_stomped: false,
            });
            core.timers.set(me, course.kinds[kind].wander.first_think_seconds, Timer::Think);
            if let Behaviour::Hop { rest_seconds, .. } = course.kinds[kind].behaviour {
                core.timers.set(me, core.random.time(Ticks(0), rest_seconds), Timer::Rest);
            }
        }
    }

    /// Picks a speed, and sets the next think. A monster that is busy keeps the speed that it has.
    pub(super) fn think(&mut self, me: Owner) {
        let (core, monster) = (&mut self.core, &mut self.monsters[index_of(me)]);
        let wander = self.course.kinds[monster.kind].wander;
        let top = i32::from(wander.top_speed);
        let speed = core.random.range(-top..top + 1) as i8;
        match monster.state() {
            _ if matches!(self.course.kinds[monster.kind].behaviour, Behaviour::Shoot { .. }) => {}
            Stand | Walk => monster.set_speed(speed),
            Fall => monster.set_speed(monster.forward(speed.abs())),
            Turn | Fly | WindUp | Hop | Fire | Charge | Dazed | Squashed => {}
        }
        core.timers.set(
            me,
            core.random.time(wander.least_think_seconds, wander.most_think_seconds),
            Timer::Think,
        );
        core.emit(Event::Thought { monster: index_of(me), speed: monster.speed });
    }

    pub(super) fn step_monster(&mut self, index: usize) {
        for _ in 0..MOST_CHANGES {
            if !fsm::think::<MonsterState>(self, Monster::owner(index)) {
                break;
            }
        }
        let (monster, course, grid) = (&mut self.monsters[index], &self.course, &self.course.grid);
        monster.previous = monster.position;
        if !monster.is_alive() {
            return;
        } else if let Behaviour::Fly { range, speed } = course.kinds[monster.kind].behaviour {
            return monster.fly(range, speed, course, self.core.timers.now());
        }
        monster.rise = (monster.rise - self.tuning.gravity * Ticks::DELTA).max(-FALL_SPEED);
        let motion = vec2(monster.speed.into(), monster.rise) * Ticks::DELTA;
        monster.position =
            grid.slide_among(monster.bounds(), motion.with_y(0.0), |cell| course.stops_monsters(cell)).centre;
        let slide =
            grid.slide(monster.bounds(), motion.with_x(0.0), if motion.y < 0.0 { PLATFORMS } else { SOLID });
        (monster.position, monster.grounded) = (slide.centre, slide.blocked.y && motion.y < 0.0);
        if slide.blocked.y {
            monster.rise = 0.0;
        }
        monster.animator.set(Param::Rising, monster.rise > 0.0);
        monster.animator.set(Param::Falling, monster.rise < 0.0);
        monster.animator.update(self.core.timers.now());
    }

    pub(super) fn squash(&mut self, index: usize) {
        self.monsters[index].is_stomped = true;
        fsm::think::<MonsterState>(self, Monster::owner(index));
    }

    /// A hopper goes forward if there is ground all the way, and else straight up.
    fn hop_speed(&self, monster: &Monster, height: f32) -> i8 {
        let seconds = 2.0 * self.tuning.launch_speed(height) / self.tuning.gravity + height / FALL_SPEED;
        let (speed, length) = (monster.forward(HOP_SPEED), f32::from(HOP_SPEED) * seconds);
        if self.room(monster, speed, length) >= length { speed } else { 0 }
    }
}
