//! A monster's mind: one state machine, the same for a lone grunt and for each of a horde.
//!
//! [`any_state`](State::any_state) and [`next`](State::next) only look, and give the next state
//! with the reason for it. [`enter`](State::enter) only acts. What a state does from tick to tick
//! is the [`Gait`] that it gives the body.

use std::fmt;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::attack::{Attack, Warning};
use super::crowd::{Gait, index_of};
use super::ground::bearing;
use super::{Arena, Event, Rules, Timer};
use crate::games::kit::{Param, Pose};
use crate::sim::animator::{Animator, Parameters};
use crate::sim::fsm::{ANY, Change, Edge, Machine, State};
use crate::sim::{Owner, Ticks, routine};

/// A chase ends this far beyond the range at which it begins, so the border causes no flicker.
pub(super) const GIVE_UP_MARGIN: f32 = 1.0;

/// What a monster is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
pub enum MonsterState {
    /// It stands for a while.
    Idle,
    /// It walks for a while.
    Patrol,
    /// It runs after the player.
    Chase,
    /// It attacks once, and waits out its attack interval.
    Combat,
    /// It flinches.
    GotHit,
    /// For good.
    Dead,
}
use MonsterState::*;

impl State for MonsterState {
    type World = Arena;
    type Reason = Why;

    const GRAPH: &[Edge] = &[
        Edge("Idle", "Patrol", "waited"),
        Edge("Idle", "Chase", "sees the player"),
        Edge("Patrol", "Idle", "walked"),
        Edge("Patrol", "Chase", "sees the player"),
        Edge("Chase", "Combat", "in attack range"),
        Edge("Chase", "Idle", "lost the player"),
        Edge("Combat", "Combat", "in attack range"),
        Edge("Combat", "Chase", "in chase range"),
        Edge("Combat", "Idle", "out of range"),
        Edge("GotHit", "Combat", "in attack range"),
        Edge("GotHit", "Chase", "in chase range"),
        Edge("GotHit", "Idle", "out of range"),
        Edge(ANY, "GotHit", "damaged"),
        Edge(ANY, "Dead", "no health"),
        Edge(ANY, "Idle", "no player"),
    ];

    fn machine(arena: &mut Arena, me: Owner) -> &mut Machine<Self> {
        &mut arena.monsters[index_of(me)].machine
    }

    fn animator(arena: &mut Arena, me: Owner) -> Option<&mut Parameters> {
        Some(&mut arena.monsters[index_of(me)].animator.parameters)
    }

    fn any_state(self, arena: &Arena, me: Owner) -> Option<Change<Self>> {
        let monster = &arena.monsters[index_of(me)];
        let is_hit = monster.hit_at == Some(arena.now());
        if self == Dead {
            None
        } else if monster.health == 0 {
            Dead.because(Why::NoHealth)
        } else if !arena.hero.is_alive() && self != Idle {
            Idle.because(Why::NoPlayer)
        } else if is_hit && !arena.timers.has(me, Timer::FlinchCooldown) {
            GotHit.because(Why::Damaged { health: monster.health })
        } else {
            None
        }
    }

    fn next(self, arena: &Arena, me: Owner) -> Option<Change<Self>> {
        let senses = Senses::of(arena, me)?;
        let Senses { distance, attack_range, chase_range, .. } = senses;
        let give_up_range = chase_range + GIVE_UP_MARGIN;
        match self {
            Idle | Patrol if senses.notices() => Chase.because(Why::Noticed(distance, chase_range)),
            Idle if senses.has_waited() => Patrol.because(Why::Waited),
            Patrol if senses.has_waited() => Idle.because(Why::Walked),
            Idle | Patrol => None,

            Chase if senses.can_strike() => Combat.because(Why::InAttackRange(distance, attack_range)),
            Chase if distance > give_up_range => Idle.because(Why::Escaped(distance, give_up_range)),
            Chase => None,

            Combat if !senses.is_rested() => None,
            Combat | GotHit if !senses.has_waited() => None,
            Combat | GotHit if senses.can_strike() => {
                Combat.because(Why::InAttackRange(distance, attack_range))
            }
            Combat | GotHit if distance > chase_range => {
                Idle.because(Why::OutOfChaseRange(distance, chase_range))
            }
            Combat | GotHit if distance > attack_range => {
                Chase.because(Why::OutOfAttackRange(distance, attack_range))
            }
            Combat | GotHit if senses.is_rested() => Chase.because(Why::WallBetween),
            Combat | GotHit => Chase.because(Why::TooSoon),

            Dead => None,
        }
    }

    fn enter(self, arena: &mut Arena, me: Owner) {
        let index = index_of(me);
        let (monster, body) = (&mut arena.monsters[index], &mut arena.bodies[index]);
        let kind = &arena.stats.kinds[usize::from(body.kind)];
        let a_while = kind.idle_seconds.ticks();
        monster.animator.set(Param::Patrol, self == Patrol);
        monster.animator.set(Param::Chase, self == Chase);
        match self {
            Idle => {
                body.gait = Gait::Stand;
                arena.timers.set(
                    me.state(),
                    arena.random.time(Ticks(a_while.0 / 2), a_while * 2),
                    Timer::Wait,
                );
            }
            Patrol => {
                body.gait = Gait::Stroll;
                body.facing = bearing(arena.random.between(0.0, 1.0));
                arena.timers.set(me.state(), arena.random.time(a_while, a_while * 2), Timer::Wait);
            }
            Chase => body.gait = Gait::Hunt,
            Combat => {
                body.gait = Gait::Stand;
                body.facing = (arena.hero.position - body.position).normalize_or(body.facing);
                // The interval is the monster's own, not this state's, so that it outlives a flinch.
                arena.timers.set(me, kind.attack_interval, Timer::AttackInterval);
                routine::start(arena, me.state(), Attack::Begin);
            }
            GotHit => {
                body.gait = Gait::Reel;
                monster.animator.trigger(Param::GotHit);
                let flinch = kind.flinch_seconds.ticks();
                arena.timers.set(me.state(), flinch, Timer::Wait);
                arena.timers.set(me, flinch + kind.flinch_cooldown_seconds.ticks(), Timer::FlinchCooldown);
            }
            Dead => {
                (body.gait, body.velocity) = (Gait::Lie, Vec2::ZERO);
                monster.animator.set(Param::Dead, true);
                arena.timers.cancel_all(me);
                arena.count_kill(index);
            }
        }
    }

    fn exit(self, arena: &mut Arena, me: Owner) {
        let index = index_of(me);
        let is_alerted = || Senses::of(arena, me).is_some_and(|senses| senses.notices());
        match self {
            Idle | Patrol if !arena.is_horde() && is_alerted() => {
                arena.events.push(Event::Noticed { monster: index })
            }
            Combat => arena.monsters[index].lower_guard(),
            _ => {}
        }
    }
}

/// What a monster can tell of the player, and of its own timers.
struct Senses<'a> {
    arena: &'a Arena,
    me: Owner,
    position: Vec2,
    distance: f32,
    attack_range: f32,
    chase_range: f32,
}

impl<'a> Senses<'a> {
    /// There is nothing to sense of a dead player.
    #[inline]
    fn of(arena: &'a Arena, me: Owner) -> Option<Self> {
        let (position, kind) = (arena.bodies[index_of(me)].position, arena.kind(index_of(me)));
        arena.hero.is_alive().then(|| Self {
            arena,
            me,
            position,
            distance: position.distance(arena.hero.position),
            attack_range: kind.attack_range,
            chase_range: arena.chase_range(kind),
        })
    }

    fn sees(&self) -> bool {
        self.arena.ground.sees(self.position, self.arena.hero.position)
    }

    /// The horde goes by scent, and needs no line of sight.
    fn notices(&self) -> bool {
        self.distance <= self.chase_range && (self.arena.is_horde() || self.sees())
    }

    fn can_strike(&self) -> bool {
        self.distance <= self.attack_range && self.is_rested() && self.sees()
    }

    /// Whether the attack interval is over.
    fn is_rested(&self) -> bool {
        !self.arena.timers.has(self.me, Timer::AttackInterval)
    }

    /// Whether every timer and routine that the present state started has ended.
    fn has_waited(&self) -> bool {
        self.arena.timers.of(self.me.state()).next().is_none()
    }
}

/// Why a monster changed its state. Two figures are the player's distance and a range.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each prints as its meaning")]
pub enum Why {
    Waited,
    Walked,
    Noticed(f32, f32),
    Escaped(f32, f32),
    InAttackRange(f32, f32),
    OutOfAttackRange(f32, f32),
    OutOfChaseRange(f32, f32),
    WallBetween,
    TooSoon,
    Damaged { health: u32 },
    NoHealth,
    NoPlayer,
}

impl fmt::Display for Why {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (distance, relation, range) = match *self {
            Self::Noticed(distance, range) => (distance, "<= chase", range),
            Self::Escaped(distance, range) => (distance, "> give-up", range),
            Self::InAttackRange(distance, range) => (distance, "<= attack", range),
            Self::OutOfAttackRange(distance, range) => (distance, "> attack", range),
            Self::OutOfChaseRange(distance, range) => (distance, "> chase", range),
            Self::Waited => return f.write_str("it has waited"),
            Self::Walked => return f.write_str("it has walked"),
            Self::WallBetween => return f.write_str("a wall hides the player"),
            Self::TooSoon => return f.write_str("the attack interval is not over"),
            Self::Damaged { health } => return write!(f, "damaged, with health {health} left"),
            Self::NoHealth => return f.write_str("no health left"),
            Self::NoPlayer => return f.write_str("the player is dead"),
        };
        write!(f, "distance {distance:.1} {relation} range {range:.1}")
    }
}

/// The part of a monster that only its own thinking touches. The rest is its [`Body`](super::crowd::Body).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Monster {
    pub machine: Machine<MonsterState>,
    pub animator: Animator<Pose>,
    pub health: u32,
    pub born_at: Ticks,
    pub hit_at: Option<Ticks>,
    /// The attack that it is winding up.
    pub warning: Option<Warning>,
    /// How many of its patterns a boss has played.
    pub patterns: u8,
}

impl Monster {
    /// Ends a wind-up, whether or not its attack has landed.
    pub fn lower_guard(&mut self) {
        self.warning = None;
        self.animator.set(Param::WindUp, false);
    }
}

impl Arena {
    /// How far off a kind takes up the chase.
    pub(super) fn chase_range(&self, kind: &super::stats::Kind) -> f32 {
        match self.rules {
            Rules::Horde => kind.chase_range.max(self.stats.horde.scent),
            Rules::Classic | Rules::Waves => kind.chase_range,
        }
    }
}
