//! A player's hero, who runs, strikes, dashes, and helps a fallen friend up.

use super::stats::HeroStats;
use super::{Arena, Event, Timer, weapon};
use crate::prelude::*;

pub(super) const RADIUS: f32 = 0.3;
/// How much of the way to the wanted speed the hero gets in a tick.
const GRIP: f32 = 0.4;
/// A press that comes this much too early still counts.
const BUFFER: Seconds = Seconds(0.15);

/// A party begins this far from the level's start.
const MUSTER: f32 = 0.9;
/// One who is revived gets one part in this many of full health.
const REVIVED_SHARE: u32 = 2;
const REVIVED_SAFETY: Seconds = Seconds(2.0);

/// The heroes of so many players, in places that are drawn by lot.
pub(super) fn muster(
    players: usize,
    start: Vec2,
    health: u32,
    ground: &NavGrid,
    random: &mut Random,
) -> Vec<Hero> {
    let apart = if players > 1 { MUSTER } else { 0.0 };
    let place =
        |place: usize| ground.slide(start, RADIUS, steering::bearing(place as f32 / players as f32) * apart);
    let mut heroes = Vec::from_iter((0..players).map(|index| Hero::new(place(index), health)));
    random.shuffle(&mut heroes);
    heroes
}

/// A player.
#[data]
pub struct Hero {
    /// In cells from the level's bottom left corner.
    pub position: Vec2,
    /// With none left the hero is down. When all are, the game is lost.
    pub health: u32,
    pub(super) full_health: u32,
    /// How far the hero moved in the last tick.
    pub(super) velocity: Vec2,
    pub(super) facing: Vec2,
    pub(super) machine: Machine<HeroState>,
    pub(super) animator: Animator<Pose>,
    pub(super) hurt_at: Option<Ticks>,
    /// How many strikes the present combo has had.
    pub(super) combo: u8,
}

impl Hero {
    pub(super) fn new(position: Vec2, health: u32) -> Self {
        Self {
            position,
            health,
            full_health: health,
            velocity: Vec2::ZERO,
            facing: Vec2::NEG_Y,
            machine: Machine::new(OnFoot),
            animator: Animator::default(),
            hurt_at: None,
            combo: 0,
        }
    }

    /// Who owns the timers of a player's hero.
    pub(super) fn owner(player: Player) -> Owner {
        Owner::new(player.index() + 1)
    }

    pub(super) fn player(owner: Owner) -> Player {
        Player::ALL[owner.index() - 1]
    }

    /// What the hero is doing.
    pub fn state(&self) -> HeroState {
        self.machine.state()
    }

    #[inline]
    pub(super) fn is_alive(&self) -> bool {
        self.health > 0
    }

    /// Gives back one part in this many of full health.
    pub(super) fn heal(&mut self, parts: u32) {
        self.health = self.full_health.min(self.health + self.full_health.div_ceil(parts));
    }

    pub(super) fn is_dashing(&self) -> bool {
        self.state() == Dashing
    }

    pub(super) fn hurt(&mut self, damage: u32, now: Ticks) {
        (self.health, self.hurt_at) = (self.health.saturating_sub(damage), Some(now));
        self.animator.trigger(Param::GotHit);
    }

    /// Moves for a tick. A dash goes straight on, but in its first tick.
    fn run(&mut self, steering: Vec2, stats: &HeroStats, haste: f32, ground: &NavGrid, now: Ticks) {
        let step = match self.state() {
            Dashing if self.machine.since() < now => {
                self.velocity.normalize_or_zero() * stats.dash_speed * Ticks::DELTA
            }
            Dashing => {
                self.facing = steering.normalize_or(self.facing);
                self.facing * stats.dash_speed * Ticks::DELTA
            }
            OnFoot | Down | Reviving | Dead => {
                let way = ground.round_corner(self.position, RADIUS, steering);
                self.velocity.lerp(way * stats.speed * haste * Ticks::DELTA, GRIP)
            }
        };
        let from = self.position;
        self.position = ground.slide(from, RADIUS, if step.length() < 1e-3 { Vec2::ZERO } else { step });
        self.velocity = self.position - from;
        self.animator.set(Param::Chase, steering != Vec2::ZERO);
    }
}

/// What the hero is doing. Striking is no state, since it goes with either way of moving.
#[data(Copy, Eq)]
#[serde(rename_all = "snake_case")]
pub enum HeroState {
    /// Standing or running.
    OnFoot,
    /// Fast, straight, and safe from harm.
    Dashing,
    /// Out of health, and waiting for a friend.
    Down,
    /// Being helped up.
    Reviving,
    /// The game is lost.
    Dead,
}
use HeroState::*;

#[state_machine(arena.heroes[Hero::player(me)].machine)]
impl State for HeroState {
    fn next(self, arena: &Arena, me: Owner, state: Progress) -> Option<Change<Self>> {
        let (hero, together) = (&arena.heroes[Hero::player(me)], arena.stats.together);
        let has = |timer| arena.core.timers.has(me, timer);
        let is_helping = |friend: &Hero| {
            friend.is_alive() && friend.position.distance(hero.position) <= together.revive_range
        };
        match self {
            Dead => None,
            _ if !arena.has_survivor() => Dead.because("no health left"),
            OnFoot | Dashing if !hero.is_alive() => Down.because("no health left, but a friend stands"),
            Down if arena.heroes.iter().any(is_helping) => Reviving.because("a friend is near"),
            Reviving if !arena.heroes.iter().any(is_helping) => Down.because("the friend has gone"),
            Reviving if state.lasted(together.revive_seconds) => OnFoot.because("revived"),
            OnFoot if has(Timer::WantsDash) && !has(Timer::DashRecharge) => {
                Dashing.because("dash was pressed")
            }
            Dashing if state.lasted(arena.stats.player.dash_seconds) => OnFoot.because("the dash is over"),
            OnFoot | Dashing | Down | Reviving => None,
        }
    }

    fn enter(self, arena: &mut Arena, me: Owner, why: Why<Self>) {
        let (who, stats, timers) = (Hero::player(me), arena.stats.player, &mut arena.core.timers);
        let hero = &mut arena.heroes[who];
        hero.animator.set(Param::Dashing, self == Dashing);
        hero.animator.set(Param::Dead, matches!(self, Down | Reviving | Dead));
        match self {
            OnFoot if why.from == Some(Reviving) => {
                hero.heal(REVIVED_SHARE);
                timers.restart(me, REVIVED_SAFETY, Timer::Invulnerable);
                arena.emit_for(who, Event::Revived);
            }
            Down => hero.velocity = Vec2::ZERO,
            OnFoot | Reviving => {}
            Dashing => {
                timers.cancel_kind(me, Timer::WantsDash);
                timers.set(
                    me,
                    stats.dash_seconds.ticks() + stats.dash_recharge_seconds.ticks(),
                    Timer::DashRecharge,
                );
                arena.emit_for(who, Event::Dashed);
            }
            Dead => {
                arena.end(Outcome::Lost);
                // No attack that is under way lands on the dead.
                arena.crowd.minds.owners().into_iter().for_each(|monster| routine::stop_all(arena, monster));
            }
        }
    }
}

pub(super) fn play(arena: &mut Arena, who: Player) {
    // What an earlier player's strike set off may have ended the game in this very tick.
    if arena.is_over() {
        return;
    }
    let (input, me) = (arena.input_of(who), Hero::owner(who));
    for (button, wish) in [(Button::Attack, Timer::WantsStrike), (Button::Dash, Timer::WantsDash)] {
        if input.pressed(button) {
            arena.core.timers.restart(me, BUFFER, wish);
        }
    }
    fsm::think::<HeroState>(arena, me);

    if !arena.heroes[who].is_alive() || arena.is_over() {
        return;
    }
    let Arena { heroes, core: Core { timers, .. }, stats, upgrades, ground, .. } = arena;
    let (from, hero) = (heroes[who].position, &mut heroes[who]);
    let is_swinging = timers.has(me, Timer::AttackInterval);
    if !is_swinging && !hero.is_dashing() {
        hero.facing = input.direction().normalize_or(hero.facing);
    }
    hero.run(input.direction(), &stats.player, upgrades.haste(), ground, timers.now());
    keep_together(heroes, who, from, stats.together.leash);
    if !is_swinging && (input.held(Button::Attack) || timers.has(me, Timer::WantsStrike)) {
        weapon::strike(arena, who);
    }
}

/// Takes back a step that leads further from a friend who is already a leash away.
fn keep_together(heroes: &mut [Hero], who: Player, from: Vec2, leash: f32) {
    let to = heroes[who].position;
    let is_strained = |friend: &Hero| {
        friend.is_alive() && friend.position.distance(to) > leash.max(friend.position.distance(from))
    };
    if heroes.iter().any(is_strained) {
        (heroes[who].position, heroes[who].velocity) = (from, Vec2::ZERO);
    }
}
