//! What changes the horde's shape: a ring, a stampede, and a giant to hunt. And the chests, which lie
//! out in the crowd.

use super::horde::{CLEARING, is_roomy, place_at, reinforcement};
use super::stats::GRUNT;
use super::{Arena, Event, Item, MonsterState};
use crate::prelude::*;

/// How far from the hero a chest falls, at least and at most.
const CHEST_DISTANCES: [f32; 2] = [9.0, 14.0];
const GIANT_DISTANCE: f32 = 17.0;
/// A ring has this many monsters in each of its rows, and a stampede this many abreast.
const RING: u32 = 110;
const ABREAST: i32 = 9;

/// Something that comes over the horde.
#[data(Copy, Eq, Named)]
#[serde(rename_all = "snake_case")]
pub enum Omen {
    /// Hardened monsters close in from all sides at once.
    Ring,
    /// Boars come from one side, faster than a hero runs.
    Stampede,
    /// A giant stands far off, and leaves a chest and a heart when it falls.
    Giant,
}

/// Each omen comes once, in an order drawn by lot, before any comes again. Each time they are worse.
#[routine]
pub(super) fn foretell(arena: &mut Arena) {
    for round in 1u32.. {
        let mut omens: [Omen; 3] = [Omen::Ring, Omen::Stampede, Omen::Giant];
        arena.core.random.shuffle(&mut omens);
        for index in 0..3usize {
            wait!(arena.stats.horde.omen_seconds);
            befall(arena, omens[index], round.min(4));
        }
    }
}

#[routine]
pub(super) fn scatter_chests(arena: &mut Arena) {
    loop {
        let distance: f32 = arena.core.random.between(CHEST_DISTANCES[0], CHEST_DISTANCES[1]);
        if let Some(position) = (0..8).find_map(|_| place_at(arena, distance)) {
            arena.pickups.drop(Item::Chest, position, &mut arena.core.timers);
        }
        wait!(arena.stats.horde.chest_seconds);
    }
}

fn befall(arena: &mut Arena, omen: Omen, round: u32) {
    let (who, way) = (arena.anyone(), steering::bearing(arena.core.random.between(0.0, 1.0)));
    let hero = arena.heroes[who].position;
    let [beetle, boar, giant] =
        ["beetle", "boar", "colossus"].map(|name| arena.crowd.find_kind(name).unwrap_or(GRUNT));
    let (kind, places): (_, Vec<_>) = match omen {
        Omen::Ring => {
            let place = |index| {
                hero + steering::bearing(index as f32 / RING as f32)
                    * (CLEARING - 2.0 + (index / RING) as f32)
            };
            (beetle, (0..RING * round).map(place).collect())
        }
        Omen::Stampede => {
            let cells =
                cells_between(IVec2::new(0, -ABREAST / 2), IVec2::new(6 * round as i32 + 4, ABREAST / 2 + 1));
            (
                boar,
                cells
                    .map(|cell| {
                        hero + way.rotate(cell.as_vec2() + Vec2::X * (CLEARING + cell.y.abs() as f32))
                    })
                    .collect(),
            )
        }
        Omen::Giant => (giant, (0..16).find_map(|_| place_at(arena, GIANT_DISTANCE)).into_iter().collect()),
    };
    for place in places {
        if is_roomy(arena, place) {
            reinforcement(arena, kind, place, MonsterState::Chase);
        }
    }
    arena.omen = Some((omen, arena.now()));
    arena.emit(Event::Befell { omen });
}
