//! `horde`: an open field, and a crowd that is topped up to a number that keeps rising.

use std::f32::consts::PI;

use super::kind::Kind;
use super::stats::{GRUNT, Horde};
use super::{Arena, DIRECTOR, MonsterState, Timer};
use crate::prelude::*;

/// No monster appears within this many cells of the player.
const CLEARING: f32 = 14.0;
/// Monsters appear in a ring around the clearing that has this many cells for each, and some more.
const CELLS_EACH: f32 = 1.25;
const SPARE_CELLS: f32 = 1200.0;
const LEAST_HALF_SIDE: i32 = 60;
/// The field has a ruin in each square of this many cells a side.
const PLOT: i32 = 12;
/// The most newcomers in one tick.
const MOST_AT_ONCE: usize = 64;
/// How far from the player a pick-up falls.
const DROP_DISTANCE: f32 = 5.0;
/// Cells a second.
const SUNRISE_SPEED: f32 = 22.0;

/// The outer radius of a ring that has room for this many monsters.
fn ring_for(monsters: usize) -> f32 {
    (CLEARING * CLEARING + (monsters as f32 * CELLS_EACH + SPARE_CELLS) / PI).sqrt()
}

/// A walled square with room for the whole horde, strewn with ruins, and clear in the middle.
pub(super) fn field(stats: &Horde, random: &mut Random) -> NavGrid {
    let half_side = LEAST_HALF_SIDE.max(ring_for(stats.monsters.max(stats.peak)) as i32 + 2);
    let plots = 2 * (half_side + PLOT - 1).div_euclid(PLOT) + 1;
    let shapes = [[1, 1], [2, 2], [2, 2], [4, 1], [1, 4], [3, 1]].map(IVec2::from);
    let mut ruin =
        || (IVec2::new(random.range(2..7), random.range(2..7)), shapes[random.below(shapes.len())]);
    let ruins: Vec<_> = (0..plots * plots).map(|_| ruin()).collect();
    let size = IVec2::splat(plots * PLOT);
    NavGrid::new(size, |cell| {
        let (plot, within) = (cell / PLOT, cell % PLOT);
        let (corner, shape) = ruins[(plot.y * plots + plot.x) as usize];
        let is_ruin = within.cmpge(corner).all() && within.cmplt(corner + shape).all();
        let is_rim = cell.min_element() == 0 || cell.max_element() == size.x - 1;
        if is_rim || is_ruin && plot != IVec2::splat(plots / 2) { Terrain::Wall } else { Terrain::Open }
    })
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
}

/// Brings the crowd up to its number. That, and a newcomer's health, rise slowly at first.
pub(super) fn reinforce(arena: &mut Arena) {
    let (Horde { monsters, peak, toughness, seconds, .. }, now) = (arena.stats.horde, arena.now());
    let progress = (now.seconds() / seconds.0 as f32).min(1.0);
    let wanted = monsters + (peak.saturating_sub(monsters) as f32 * progress * progress * progress) as usize;
    let (toughness, outer) = (1.0 + (toughness - 1.0) * progress * progress, ring_for(wanted));
    for _ in 0..wanted.saturating_sub(arena.crowd.alive).min(MOST_AT_ONCE) {
        let distance = arena.core.random.between(CLEARING * CLEARING, outer * outer).sqrt();
        if let (Some(position), Some(kind)) = (
            place_at(arena, distance).filter(|&at| is_clear(arena, at)),
            newcomer(&arena.crowd.kinds, now, &mut arena.core.random),
        ) {
            let number = arena.spawn(kind, position, MonsterState::Idle);
            // In steps of a half, so that the first newcomers still fall to one strike.
            let mind = &mut arena.crowd.minds[number];
            mind.full_health = mind.health * (toughness * 2.0) as u32 / 2;
            mind.health = mind.full_health;
        }
    }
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
fn place_at(arena: &mut Arena, distance: f32) -> Option<Vec2> {
    let (who, Arena { heroes, core, ground, .. }) = (arena.anyone(), arena);
    let position = heroes[who].position + steering::bearing(core.random.between(0.0, 1.0)) * distance;
    (ground.is_open(cell_at(position)) && !ground.is_tight(cell_at(position))).then_some(position)
}

/// One of the kinds that have joined by now, each as likely as its share.
fn newcomer(kinds: &[Kind], now: Ticks, random: &mut Random) -> Option<u16> {
    let joined =
        || (0..).zip(kinds).filter(|(_, kind)| kind.horde_from_seconds.0 <= f64::from(now.seconds()));
    let mut lot = random.between(0.0, joined().map(|(_, kind)| kind.horde_share).sum());
    joined().find_map(|(number, kind)| {
        lot -= kind.horde_share;
        (lot < 0.0).then_some(number)
    })
}
