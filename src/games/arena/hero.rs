//! The player's knight, who runs, strikes and dashes.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::blows::{Blow, Cause};
use super::powers::Power;
use super::{Arena, Event, HERO, Timer};
use crate::games::kit::{Outcome, Param, Pose};
use crate::sim::animator::Animator;
use crate::sim::fsm::{self, ANY, Change, Edge, Machine, State};
use crate::sim::{Button, Input, Owner, Seconds, Ticks};

pub(super) const RADIUS: f32 = 0.3;
/// How much of the way to the wanted speed the hero gets in a tick.
const GRIP: f32 = 0.4;
/// A press that comes this much too early still counts.
const BUFFER: Seconds = Seconds(0.15);
/// Strikes belong to one combo if each is made within this time of being ready.
const COMBO_GRACE: Seconds = Seconds(0.35);
/// This strike of a combo is a spin.
const SPIN: u8 = 3;
/// A strike turns toward a monster that is within this many reaches.
const AIM_REACH: f32 = 1.5;
/// In choosing which, one that the hero faces counts as this many cells nearer.
const AIM_LEAN: f32 = 0.4;

/// The player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hero {
    /// In cells from the level's bottom left corner.
    pub position: Vec2,
    /// None is left when the game is lost.
    pub health: u32,
    pub(super) full_health: u32,
    /// How far the hero moved in the last tick.
    pub(super) velocity: Vec2,
    pub(super) facing: Vec2,
    pub(super) machine: Machine<HeroState>,
    pub(super) animator: Animator<Pose>,
    pub(super) hurt_at: Option<Ticks>,
    /// How many strikes the present combo has had.
    combo: u8,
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
}

/// What the hero is doing. Striking is no state, since it goes with either way of moving.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
pub enum HeroState {
    /// Standing or running.
    OnFoot,
    /// Fast, straight, and safe from harm.
    Dashing,
    /// The game is lost.
    Dead,
}
use HeroState::*;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, strum::Display)]
pub enum Why {
    #[strum(to_string = "dash was pressed")]
    Pressed,
    #[strum(to_string = "the dash is over")]
    Spent,
    #[strum(to_string = "no health left")]
    NoHealth,
}

impl State for HeroState {
    type World = Arena;
    type Reason = Why;

    const GRAPH: &[Edge] = &[
        Edge("OnFoot", "Dashing", "dash pressed"),
        Edge("Dashing", "OnFoot", "dash over"),
        Edge(ANY, "Dead", "no health"),
    ];

    fn machine(arena: &mut Arena, _: Owner) -> &mut Machine<Self> {
        &mut arena.hero.machine
    }

    fn any_state(self, arena: &Arena, _: Owner) -> Option<Change<Self>> {
        if self != Dead && !arena.hero.is_alive() { Dead.because(Why::NoHealth) } else { None }
    }

    fn next(self, arena: &Arena, me: Owner) -> Option<Change<Self>> {
        let has = |timer| arena.timers.has(me, timer);
        match self {
            OnFoot if has(Timer::WantsDash) && !has(Timer::DashRecharge) => Dashing.because(Why::Pressed),
            Dashing if !has(Timer::Wait) => OnFoot.because(Why::Spent),
            OnFoot | Dashing | Dead => None,
        }
    }

    fn enter(self, arena: &mut Arena, me: Owner) {
        let stats = arena.stats.player;
        arena.hero.animator.set(Param::Dashing, self == Dashing);
        match self {
            OnFoot => {}
            Dashing => {
                let dash = stats.dash_seconds.ticks();
                arena.timers.cancel_kind(me, Timer::WantsDash);
                arena.timers.set(me.state(), dash, Timer::Wait);
                arena.timers.set(me, dash + stats.dash_recharge_seconds.ticks(), Timer::DashRecharge);
                arena.events.push(Event::Dashed);
            }
            Dead => {
                arena.hero.animator.set(Param::Dead, true);
                arena.end(Outcome::Lost);
            }
        }
    }
}

impl Arena {
    pub(super) fn play_hero(&mut self, input: Input) {
        let steering = input.direction();
        for (button, wish) in [(Button::Attack, Timer::WantsStrike), (Button::Dash, Timer::WantsDash)] {
            if input.pressed(button) {
                self.timers.restart(HERO, BUFFER, wish);
            }
        }
        let was_dashing = self.hero.is_dashing();
        fsm::think::<HeroState>(self, HERO);

        let (stats, haste) = (self.stats.player, self.haste());
        let is_swinging = self.timers.has(HERO, Timer::AttackInterval);
        let hero = &mut self.hero;
        let step = match hero.state() {
            Dashing if was_dashing => hero.velocity.normalize_or_zero() * stats.dash_speed * Ticks::DELTA,
            Dashing => {
                hero.facing = steering.normalize_or(hero.facing);
                hero.facing * stats.dash_speed * Ticks::DELTA
            }
            OnFoot => {
                if !is_swinging {
                    hero.facing = steering.normalize_or(hero.facing);
                }
                let way = self.ground.round_corner(hero.position, RADIUS, steering);
                hero.velocity.lerp(way * stats.speed * haste * Ticks::DELTA, GRIP)
            }
            Dead => Vec2::ZERO,
        };
        let from = hero.position;
        hero.position = self.ground.slide(from, RADIUS, if step.length() < 1e-3 { Vec2::ZERO } else { step });
        hero.velocity = hero.position - from;
        hero.animator.set(Param::Chase, steering != Vec2::ZERO);

        if !is_swinging && (input.held(Button::Attack) || self.timers.has(HERO, Timer::WantsStrike)) {
            self.strike();
        }
    }

    /// Takes health from the hero, unless a dash or the last hit still protects them.
    pub(super) fn hurt_hero(&mut self, damage: u32) {
        let is_safe = self.hero.is_dashing() || self.timers.has(HERO, Timer::Invulnerable);
        if is_safe || damage == 0 || self.outcome.is_over() {
            return;
        }
        self.tally.streak = 0;
        self.tally.hits_taken += 1;
        self.hero.health = self.hero.health.saturating_sub(damage);
        self.hero.hurt_at = Some(self.now());
        self.hero.animator.trigger(Param::GotHit);
        self.events.push(Event::PlayerHurt { damage });
        let grace = self.stats.player.invulnerable_seconds.ticks();
        if !self.hero.is_alive() {
            fsm::think::<HeroState>(self, HERO);
        } else if grace > Ticks(0) {
            self.timers.set(HERO, grace, Timer::Invulnerable);
        }
    }

    /// How far the sword reaches.
    pub(super) fn reach(&self) -> f32 {
        self.stats.player.reach * self.growth(Power::Cleave)
    }

    fn strike(&mut self) {
        let stats = self.stats.player;
        let interval = Seconds(stats.attack_interval.0 / f64::from(self.haste())).ticks();
        let goes_on = self.timers.has(HERO, Timer::Combo);
        self.hero.combo = if goes_on { self.hero.combo % SPIN + 1 } else { 1 };
        self.timers.cancel_kind(HERO, Timer::WantsStrike);
        self.timers.set(HERO, interval, Timer::AttackInterval);
        self.timers.restart(HERO, interval + COMBO_GRACE.ticks(), Timer::Combo);
        self.hero.facing = self.aim();
        self.hero.animator.trigger(Param::Combat);

        let spins = self.hero.combo == SPIN || self.timers.has(HERO, Timer::Fury);
        let force = if spins { 2 } else { 1 };
        // A horde comes from all sides, so against it every strike goes right round.
        let cause = if spins || self.is_horde() { Cause::Spin } else { Cause::Sword };
        let might = if self.is_horde() { self.stats.horde.might } else { 1 };
        let damage = (f64::from(stats.damage * might * force) * f64::from(self.growth(Power::Cleave))) as u32;
        self.deal(Blow {
            cause,
            at: self.hero.position,
            radius: self.reach(),
            damage,
            throw: stats.knock_back,
        });
    }

    /// The way to the monster that the player most likely means, or straight ahead.
    fn aim(&self) -> Vec2 {
        let Hero { position, facing, .. } = self.hero;
        let remoteness = |offset: &Vec2| offset.length() - AIM_LEAN * offset.normalize_or_zero().dot(facing);
        let offsets = self.within(position, self.reach() * AIM_REACH).map(|other| other.position - position);
        offsets
            .min_by(|a, b| remoteness(a).total_cmp(&remoteness(b)))
            .map_or(facing, |to| to.normalize_or(facing))
    }
}
