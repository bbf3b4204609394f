//! A monster's mind: one state machine, the same for every kind, for a lone grunt and for each of a horde.
//!
//! `next` only looks, through the monster's [`Senses`], and gives the next state with the reason for it.
//! `enter` only acts. What a state does from tick to tick is the [`Gait`] that it gives the body.

use super::crowd::Gait;
use super::senses::Senses;
use super::{Arena, Event, Timer, attack};
use crate::prelude::*;

/// One that only keeps its distance runs for this long before it turns to attack.
const LEAST_FLIGHT: Seconds = Seconds(0.6);

/// What a monster is doing.
#[data(Copy, Eq)]
#[serde(rename_all = "snake_case")]
pub enum MonsterState {
    /// It stands for a while.
    Idle,
    /// It walks for a while.
    Patrol,
    /// It goes after its target.
    Chase,
    /// It attacks once, and waits out its attack interval.
    Combat,
    /// It runs from the player.
    Flee,
    /// It flinches.
    GotHit,
    /// For good.
    Dead,
}
use MonsterState::*;

#[state_machine(arena.crowd.minds[me.index()].machine, animator = arena.crowd.minds[me.index()].animator)]
impl State for MonsterState {
    fn next(self, arena: &Arena, me: Owner, state: Progress) -> Option<Change<Self>> {
        let it = Senses::of(arena, me);
        let Senses {
            health, distance, to_player, attack_range, chase_range, give_up_range, flee_range, ..
        } = it;
        match self {
            Dead => None,
            _ if health == 0 => Dead.because("no health left"),
            Idle if !it.player_lives => None,
            _ if !it.player_lives => Idle.because("the player is dead"),
            _ if it.flinches() => GotHit.because("damaged, with health {health} left"),

            Combat | GotHit if !state.is_done() => None,
            Idle | Patrol | Chase | Combat | GotHit if it.is_afraid() => {
                Flee.because("distance {to_player:.1} < flee range {flee_range:.1}")
            }
            Flee if it.is_safe() => Idle.because("safe at distance {to_player:.1}"),
            Flee if !it.is_cowed && state.lasted(LEAST_FLIGHT) && it.can_attack() => {
                Combat.because("it turns at bay")
            }
            Flee => None,

            Idle | Patrol if it.notices() => {
                Chase.because("distance {distance:.1} <= chase range {chase_range:.1}")
            }
            Idle if state.is_done() && !it.sleeps => Patrol.because("it has waited"),
            Patrol if state.is_done() => Idle.because("it has walked"),
            Idle | Patrol => None,

            Combat if !it.is_rested() => None,
            Chase | Combat | GotHit if it.can_attack() => {
                Combat.because("distance {distance:.1} <= attack range {attack_range:.1}")
            }
            Chase | Combat | GotHit if it.target.is_none() => Idle.because("no ally is hurt"),
            Chase if distance > give_up_range => {
                Idle.because("distance {distance:.1} > give-up range {give_up_range:.1}")
            }
            Chase => None,

            Combat | GotHit if distance > chase_range => {
                Idle.because("distance {distance:.1} > chase range {chase_range:.1}")
            }
            Combat | GotHit if distance > attack_range => {
                Chase.because("distance {distance:.1} > attack range {attack_range:.1}")
            }
            Combat | GotHit if it.is_rested() => Chase.because("a wall hides its target"),
            Combat | GotHit => Chase.because("the attack interval is not over"),
        }
    }

    fn enter(self, arena: &mut Arena, me: Owner, why: Why<Self>) {
        let (Arena { core, crowd, heroes, rules, tally, .. }, number) = (&mut *arena, me.index());
        let hero = &heroes[crowd.quarry(crowd.bodies[number].position, heroes)];
        let (mind, body) = (&mut crowd.minds[number], &mut crowd.bodies[number]);
        let kind = &crowd.kinds[usize::from(body.kind)];
        let a_while = kind.idle_seconds.ticks();
        if kind.is_sleeper() && why.from == Some(Idle) && self != Idle && !mind.was_woken {
            (mind.was_woken, tally.woken) = (true, tally.woken + 1);
        }
        mind.animator.set(Param::Patrol, self == Patrol);
        mind.animator.set(Param::Chase, matches!(self, Chase | Flee));
        body.gait = match self {
            Idle | Combat => Gait::Stand,
            Patrol => Gait::Stroll,
            Chase => Gait::Hunt,
            Flee => Gait::Flee,
            GotHit => Gait::Reel,
            Dead => Gait::Lie,
        };
        match self {
            Idle => {
                _ = core.timers.set(
                    me.state(),
                    core.random.time(Ticks(a_while.0 / 2), a_while * 2),
                    Timer::Wait,
                )
            }
            Patrol => {
                body.facing = steering::bearing(core.random.between(0.0, 1.0));
                core.timers.set(me.state(), core.random.time(a_while, a_while * 2), Timer::Wait);
            }
            Chase if matches!(why.from, Some(Idle | Patrol)) && !rules.is_crowded => {
                core.emit(Event::Noticed { monster: number })
            }
            Chase | Flee => {}
            Combat => {
                body.face(hero.position);
                // The interval is the monster's own, not this state's, so that it outlives a flinch.
                core.timers.set(me, kind.attack_interval, Timer::AttackInterval);
                routine::start(arena, me.state(), attack::attack());
            }
            GotHit => {
                mind.animator.trigger(Param::GotHit);
                let flinch = kind.flinch_seconds.ticks();
                core.timers.set(me.state(), flinch, Timer::Wait);
                core.timers.set(me, flinch + kind.flinch_cooldown_seconds.ticks(), Timer::FlinchCooldown);
            }
            Dead => {
                mind.animator.set(Param::Dead, true);
                core.timers.cancel_all(me);
                crowd.lay_down(number);
                arena.count_kill(me);
            }
        }
    }

    fn exit(self, arena: &mut Arena, me: Owner) {
        if self == Combat {
            arena.crowd.minds[me].lower_guard();
        }
    }
}
