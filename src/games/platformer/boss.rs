//! The boss at the end of a world. One machine serves all four: it attacks, is dazed, and is stomped.
//! Each one's attack is a routine of the state, and grows with every stomp.

use std::ops::{Index, IndexMut};

use super::course::{Course, PLATFORMS, SOLID, standing_in, tile};
use super::{Event, Facing, Monster, Platformer};
use crate::prelude::*;

/// It wakes for a hero who is on its floor and this near.
const WAKING_RANGE: f32 = 11.0;
/// Its floor reaches no further than this to each side.
const FURTHEST: i32 = 12;
const REELING: Seconds = Seconds(0.9);
/// The height from which rocks fall, and at which the engine hovers.
const CEILING: f32 = 7.0;
const HOVER: f32 = 4.6;

/// A large monster, which keeps to its own floor and holds the level's doors shut.
#[data]
pub struct Boss {
    /// The middle of its box.
    pub position: Vec2,
    /// How many more stomps it takes.
    pub health: u32,
    pub(super) kind: BossKind,
    pub(super) facing: Facing,
    pub(super) machine: Machine<BossState>,
    pub(super) animator: Animator<Pose>,
    /// Its position before the last tick.
    pub(super) previous: Vec2,
    /// Where it stands at each end of its floor.
    pub(super) ends: [Vec2; 2],
    pub(super) is_stomped: bool,
}

#[data(Copy, Eq, Named)]
pub(super) enum BossKind {
    Toad,
    Mole,
    Ram,
    Engine,
}

impl Boss {
    /// The width and height of its box.
    pub const SIZE: Vec2 = vec2(1.9, 1.7);

    pub(super) fn of(course: &Course) -> Option<Self> {
        let (cell, grid) = (course.level.find(tile::BOSS).next()?, &course.grid);
        let kind = BossKind::ALL.iter().copied().find(|kind| course.level.has_rule(kind.name()));
        let is_floor = |at: IVec2| {
            grid.is(at - IVec2::Y, PLATFORMS) && !grid.is(at, SOLID) && course.block_at(at).is_none()
        };
        let position = standing_in(cell, Self::SIZE);
        let end = |side: i32| {
            let cells = (1..=FURTHEST).take_while(|&far| is_floor(cell + IVec2::X * side * far)).count();
            position + Vec2::X * side as f32 * (cells as f32 - 0.5).max(0.0)
        };
        let kind = kind.unwrap_or(BossKind::Toad);
        Some(Self {
            position,
            health: kind.health(),
            kind,
            facing: Facing::Left,
            machine: Machine::new(Asleep),
            animator: Animator::default(),
            previous: position,
            ends: [end(-1), end(1)],
            is_stomped: false,
        })
    }

    /// What it is doing.
    pub fn state(&self) -> BossState {
        self.machine.state()
    }

    pub(super) fn is_at_large(&self) -> bool {
        !matches!(self.state(), Asleep | Beaten)
    }

    pub(super) fn bounds(&self) -> Bounds {
        Bounds::new(self.position, Self::SIZE)
    }

    /// The place on its floor that is nearest to an x, raised by `height`.
    fn spot(&self, x: f32, height: f32) -> Vec2 {
        vec2(x.clamp(self.ends[0].x, self.ends[1].x), self.ends[0].y + height)
    }
}

impl BossKind {
    pub fn health(self) -> u32 {
        if self == Self::Engine { 4 } else { 3 }
    }

    pub fn figure(self) -> &'static str {
        ["boss-toad", "boss-mole", "boss-ram", "boss-engine"][self.index()]
    }
}

/// What a boss is doing.
#[data(Copy, Eq)]
#[serde(rename_all = "snake_case")]
pub enum BossState {
    /// Until a hero comes.
    Asleep,
    /// Playing its pattern. Any touch hurts.
    Attacking,
    /// Out of breath, and open to a stomp.
    Dazed,
    /// Getting over a stomp.
    Reeling,
    /// For good.
    Beaten,
}
use BossState::*;

#[state_machine(game[TheBoss].machine)]
impl State for BossState {
    fn next(self, game: &Platformer, _: Owner, state: Progress) -> Option<Change<Self>> {
        let boss = &game[TheBoss];
        let offset = game.quarry() - boss.position;
        let (distance, left) = (offset.x.abs(), boss.health.saturating_sub(1));
        match self {
            Asleep if distance < WAKING_RANGE && offset.y.abs() < Boss::SIZE.y => {
                Reeling.because("a hero is {distance:.1} off")
            }
            Attacking if state.is_done() => Dazed.because("its pattern is over"),
            Dazed if boss.is_stomped && left == 0 => Beaten.because("the last stomp"),
            Dazed if boss.is_stomped => Reeling.because("stomped, with {left} to go"),
            Dazed if state.lasted(game.tuning.boss.dazed_seconds) => Attacking.because("recovered"),
            Reeling if state.lasted(REELING) => Attacking.because("enraged"),
            Asleep | Attacking | Dazed | Reeling | Beaten => None,
        }
    }

    fn enter(self, game: &mut Platformer, me: Owner, why: Why<Self>) {
        let boss = &mut game[TheBoss];
        boss.health -= u32::from(std::mem::take(&mut boss.is_stomped));
        boss.animator.set(Param::Dead, self == Beaten);
        match self {
            Reeling if why.from == Some(Asleep) => game.emit(Event::BossWoke),
            Reeling | Dazed => boss.animator.trigger(Param::GotHit),
            Attacking => {
                let (kind, rage) = (boss.kind, boss.kind.health() - boss.health);
                let pattern = match kind {
                    BossKind::Toad => toad(rage),
                    BossKind::Mole => mole(rage),
                    BossKind::Ram => ram(rage),
                    BossKind::Engine => engine(rage),
                };
                routine::start(game, me.state(), pattern);
            }
            Beaten => game.shots.clear(),
            Asleep => {}
        }
    }
}

/// It leaps at the hero. Once it has been stomped, its last landing sends a wave along the floor.
#[routine]
fn toad(game: &mut Platformer, rage: u32) {
    for _ in 0..2 + rage {
        call!(warn(Seconds(0.55)));
        call!(travel(game[TheBoss].spot(game.quarry().x, 0.0), 0.95, 4.5));
        game.emit(Event::BossCrashed);
    }
    if rage > 0 {
        game.send_waves();
    }
}

/// It digs in, follows the hero under the floor, stops, and bursts out. That brings rocks down.
#[routine]
fn mole(game: &mut Platformer, rage: u32) {
    for _ in 0..2 + rage / 2 {
        call!(travel(game[TheBoss].spot(game[TheBoss].position.x, -Boss::SIZE.y), 0.4, 0.0));
        call!(travel(game[TheBoss].spot(game.quarry().x, -Boss::SIZE.y), 0.9, 0.0));
        call!(warn(Seconds(0.5)));
        call!(travel(game[TheBoss].spot(game[TheBoss].position.x, 0.0), 0.8, 4.0));
        game.drop_rocks(2 * rage);
    }
}

/// It charges from wall to wall, faster each time, and each crash brings ice down.
#[routine]
fn ram(game: &mut Platformer, rage: u32) {
    for _ in 0..2 + rage {
        call!(warn(Seconds(0.7)));
        let (from, [left, right]) = (game[TheBoss].position, game[TheBoss].ends);
        let wall = if game.quarry().x < from.x { left } else { right };
        call!(travel(wall, from.distance(wall) / (10.0 + 1.5 * rage as f32), 0.0));
        game.drop_rocks(1 + rage);
    }
}

/// It hovers over the hero, fires fans of shots, and drops with all its weight.
#[routine]
fn engine(game: &mut Platformer, rage: u32) {
    call!(travel(game[TheBoss].spot(game[TheBoss].position.x, HOVER), 0.6, 0.0));
    for _ in 0..2 + rage / 2 {
        call!(travel(game[TheBoss].spot(game.quarry().x, HOVER), 0.8, 0.0));
        call!(warn(Seconds(0.45)));
        for shot in 0..3 + rage {
            let turn = 0.75 + (shot as f32 - (2 + rage) as f32 / 2.0) * 0.085;
            game.fire(game[TheBoss].position, steering::bearing(turn) * 6.0);
        }
    }
    call!(travel(game[TheBoss].spot(game.quarry().x, HOVER), 0.8, 0.0));
    call!(warn(Seconds(0.5)));
    call!(travel(game[TheBoss].spot(game[TheBoss].position.x, 0.0), 0.25, 0.0));
    game.emit(Event::BossCrashed);
    game.send_waves();
}

/// It turns to the hero, and shows that something is coming.
#[routine]
fn warn(game: &mut Platformer, time: Seconds) {
    game.turn_boss(game.quarry());
    game[TheBoss].animator.set(Param::WindUp, true);
    game.emit(Event::BossWarned);
    wait!(time);
    game[TheBoss].animator.set(Param::WindUp, false);
}

/// It goes to a place in so many seconds, on an arc that is so high.
#[routine]
fn travel(game: &mut Platformer, to: Vec2, seconds: f32, arc: f32) {
    let (from, ticks) = (game[TheBoss].position, Seconds(seconds.into()).ticks().0.max(1));
    game.turn_boss(to);
    for tick in 1..=ticks {
        next_tick!();
        let part = tick as f32 / ticks as f32;
        game[TheBoss].position = from.lerp(to, part) + Vec2::Y * arc * 4.0 * part * (1.0 - part);
    }
}

impl Platformer {
    /// Who owns the boss's routines.
    pub(super) fn boss_owner(&self) -> Owner {
        Monster::owner(self.monsters.len())
    }

    pub(super) fn step_boss(&mut self) {
        if self.boss.is_some() {
            fsm::think::<BossState>(self, self.boss_owner());
            let (now, boss) = (self.now(), &mut self[TheBoss]);
            let motion = boss.position - boss.previous;
            boss.animator.set(Param::Chase, motion.x != 0.0 && motion.y == 0.0);
            boss.animator.set(Param::Rising, motion.y > 0.0);
            boss.animator.set(Param::Falling, motion.y < 0.0);
            boss.animator.update(now);
        }
    }

    fn quarry(&self) -> Vec2 {
        self.nearest_hero(self[TheBoss].position)
    }

    fn turn_boss(&mut self, toward: Vec2) {
        let boss = &mut self[TheBoss];
        boss.facing = boss.facing.along(toward.x - boss.position.x);
    }

    /// A shot along the floor, each way.
    fn send_waves(&mut self) {
        let feet = self[TheBoss].position - Vec2::Y * (Boss::SIZE.y / 2.0 - 0.3);
        [-6.5, 6.5].into_iter().for_each(|speed| self.fire(feet, Vec2::X * speed));
    }

    /// One over each of so many equal parts of the floor.
    fn drop_rocks(&mut self, count: u32) {
        self.emit(Event::BossCrashed);
        let [left, right] = self[TheBoss].ends;
        for rock in 0..count {
            let part = (rock as f32 + self.core.random.between(0.15, 0.85)) / count as f32;
            self.fire(left.lerp(right, part) + Vec2::Y * CEILING, Vec2::NEG_Y * 6.5);
        }
    }
}

/// `game[TheBoss]` is the boss of a level that has one.
struct TheBoss;

impl Index<TheBoss> for Platformer {
    type Output = Boss;

    fn index(&self, _: TheBoss) -> &Boss {
        self.boss.as_ref().expect("the level has a boss")
    }
}

impl IndexMut<TheBoss> for Platformer {
    fn index_mut(&mut self, _: TheBoss) -> &mut Boss {
        self.boss.as_mut().expect("the level has a boss")
    }
}
