//! `horde`: an open field, and a crowd that is topped up to a number that keeps rising.

use std::f32::consts::PI;

use super::kind::Kind;
use super::stats::{GRUNT, Horde};
use super::{Arena, DIRECTOR, MonsterState, Timer, omens};
use crate::prelude::*;

/// No monster appears within this many cells of the player.
pub(super) const CLEARING: f32 = 14.0;
/// Monsters appear in a ring around the clearing that has this many cells for each, and some more.
const CELLS_EACH: f32 = 1.25;
const SPARE_CELLS: f32 = 1200.0;
/// The side from which a tribe comes goes round the hero in this many seconds.
const TRIBES_TURN: f32 = 70.0;
/// The most newcomers in one tick.
const MOST_AT_ONCE: usize = 64;
/// How far from the player a pick-up falls.
const DROP_DISTANCE: f32 = 5.0;
/// Cells a second.
const SUNRISE_SPEED: f32 = 22.0;

/// The outer radius of a ring that has room for this many monsters.
pub(super) fn ring_for(monsters: usize) -> f32 {
    (CLEARING * CLEARING + (monsters as f32 * CELLS_EACH + SPARE_CELLS) / PI).sqrt()
}

/// Puts the first monsters on cells of their own, and starts the clock.
pub(super) fn begin(arena: &mut Arena) {
    let Horde { monsters, seconds, drop_seconds, .. } = arena.stats.horde;
    let (ground, ring) = (&arena.ground, CLEARING..ring_for(monsters));
    let fits = |&cell: &IVec2| ground.is_open(cell) && ring.contains(&middle_of(cell).distance(arena.start));
    let places: Vec<_> = cells_between(IVec2::ZERO, ground.size()).filter(fits).collect();
    for (passed, &cell) in places.iter().enumerate() {
        // Selection sampling: exactly so many are chosen, each cell as likely as any other.
        if arena.core.random.below(places.len() - passed) < monsters - arena.crowd.alive {
            let position = middle_of(cell) + arena.core.random.offset(0.1);
            arena.spawn(GRUNT, position, MonsterState::Idle);
        }
    }
    arena.core.timers.set(DIRECTOR, seconds, Timer::Dawn);
    arena.core.timers.repeat(DIRECTOR, Ticks(2), Ticks(1), Timer::Reinforce);
    arena.core.timers.repeat(DIRECTOR, drop_seconds, drop_seconds, Timer::Drop);
    if arena.stats.horde.omen_seconds.0 > 0.0 {
        routine::start(arena, DIRECTOR, omens::foretell());
    }
    if !arena.rules.kills_earn_upgrades {
        routine::start(arena, DIRECTOR, omens::scatter_chests());
    }
}

/// Brings the crowd up to its number. That, and a newcomer's health, rise slowly at first.
pub(super) fn reinforce(arena: &mut Arena) {
    let (Horde { monsters, peak, tribes, .. }, now, progress) =
        (arena.stats.horde, arena.now(), progress(arena));
    let wanted = monsters + (peak.saturating_sub(monsters) as f32 * progress * progress * progress) as usize;
    let outer = ring_for(wanted);
    for _ in 0..wanted.saturating_sub(arena.crowd.alive).min(MOST_AT_ONCE) {
        let distance = arena.core.random.between(CLEARING * CLEARING, outer * outer).sqrt();
        let (who, side) = (arena.anyone(), arena.core.random.between(0.0, 1.0));
        let position = arena.heroes[who].position + steering::bearing(side) * distance;
        let lot = arena.core.random.between(0.0, 1.0);
        // Where a kind's lot follows the side that it comes from, it comes as a tribe.
        let lot = if tribes { (2.0 * side + now.seconds() / TRIBES_TURN + lot / 20.0).fract() } else { lot };
        if let Some(kind) = newcomer(&arena.crowd.kinds, now, lot)
            && is_roomy(arena, position)
            && is_clear(arena, position)
        {
            reinforcement(arena, kind, position, MonsterState::Idle);
        }
    }
}

/// Adds a monster that is as tough as the time calls for.
pub(super) fn reinforcement(arena: &mut Arena, kind: u16, position: Vec2, state: MonsterState) {
    let toughness = 1.0 + (arena.stats.horde.toughness - 1.0) * progress(arena) * progress(arena);
    // In steps of a half, so that the first newcomers still fall to one strike.
    arena.spawn_hardened(kind, position, state, (toughness * 2.0).floor() / 2.0);
}

fn progress(arena: &Arena) -> f32 {
    (arena.now().seconds() / arena.stats.horde.seconds.0 as f32).min(1.0)
}

/// The light spreads out from the hero, and burns the horde away.
#[routine]
pub(super) fn sunrise(arena: &mut Arena) {
    while arena.crowd.alive > 0 {
        next_tick!();
        let lit = (arena.now() - arena.core.elapsed()).seconds() * SUNRISE_SPEED;
        for monster in 0..arena.crowd.bodies.len() {
            let offset = arena.crowd.bodies[monster].position
                - arena.heroes[arena.quarry(arena.crowd.bodies[monster].position)].position;
            if offset.length_squared() < lit * lit {
                arena.wound(monster, u32::MAX, offset);
            }
        }
    }
}

pub(super) fn drop_near_hero(arena: &mut Arena) {
    if let Some(position) = (0..8).find_map(|_| place_at(arena, DROP_DISTANCE)) {
        arena.pickups.drop_something(position, &mut arena.core);
    }
}

/// Whether a point is outside every hero's clearing, give or take a rounding.
fn is_clear(arena: &Arena, at: Vec2) -> bool {
    arena.heroes.iter().all(|hero| hero.position.distance(at) > CLEARING - 0.5)
}

/// A point at a distance from one of the heroes, unless the one that is drawn is not in the open.
pub(super) fn place_at(arena: &mut Arena, distance: f32) -> Option<Vec2> {
    let (who, way) = (arena.anyone(), steering::bearing(arena.core.random.between(0.0, 1.0)));
    Some(arena.heroes[who].position + way * distance).filter(|&position| is_roomy(arena, position))
}

pub(super) fn is_roomy(Arena { ground, .. }: &Arena, position: Vec2) -> bool {
    ground.is_open(cell_at(position)) && !ground.is_tight(cell_at(position))
}

/// One of the kinds that have joined by now, for a lot from 0 to 1. Each has its share of those.
fn newcomer(kinds: &[Kind], now: Ticks, lot: f32) -> Option<u16> {
    let joined =
        || (0..).zip(kinds).filter(|(_, kind)| kind.horde_from_seconds.0 <= f64::from(now.seconds()));
    let mut lot = lot * joined().map(|(_, kind)| kind.horde_share).sum::<f32>();
    joined().find_map(|(number, kind)| {
        lot -= kind.horde_share;
        (lot < 0.0).then_some(number)
    })
}
