//! Whether the player can get at each of a level's monsters, which winning takes.

use std::collections::HashSet;

use super::{Arena, hero};
use crate::prelude::*;
use crate::sim::SIDES;

/// The cell of a monster that can never come within the sword's reach. One beyond a narrow pool can.
pub(super) fn monster_out_of_reach(arena: &Arena) -> Option<IVec2> {
    let ground = &arena.ground;
    let reachable = region(cell_at(arena.start), ground);
    let mut settled = reachable.clone();
    let guards =
        arena.crowd.bodies.iter().filter(|body| !arena.crowd.kinds[usize::from(body.kind)].is_sleeper());
    guards.map(|body| (cell_at(body.position), body.radius)).find_map(|(cell, radius)| {
        if settled.contains(&cell) {
            return None;
        }
        // Each can stand at the very edge of its cell.
        let reach = arena.reach() + radius + (0.5 - hero::RADIUS) + (0.5 - radius).max(0.1);
        let is_exposed = |&own: &IVec2| {
            let mut around =
                cells_between(own - reach as i32, own + reach as i32 + 1).filter(|at| reachable.contains(at));
            around.any(|at| {
                middle_of(at).distance(middle_of(own)) <= reach && ground.sees(middle_of(at), middle_of(own))
            })
        };
        let own = region(cell, ground);
        let is_safe = !own.iter().any(is_exposed);
        settled.extend(own);
        is_safe.then_some(cell)
    })
}

/// Where the player gets nearest to a level's exits, if none of them can be walked to.
pub(super) fn shut_in(arena: &Arena) -> Option<IVec2> {
    let (reachable, &first) = (region(cell_at(arena.start), &arena.ground), arena.exits.first()?);
    let nearest =
        reachable.iter().copied().min_by_key(|cell| ((cell - first).length_squared(), cell.to_array()));
    nearest.filter(|_| !arena.exits.iter().any(|exit| reachable.contains(exit)))
}

/// Every cell that can be walked to from one: a flood fill.
fn region(from: IVec2, ground: &NavGrid) -> HashSet<IVec2> {
    let (mut open, mut seen) = (vec![from], HashSet::from([from]));
    while let Some(cell) = open.pop() {
        let beside = SIDES.map(|step| cell + step);
        open.extend(beside.into_iter().filter(|&cell| ground.is_open(cell) && seen.insert(cell)));
    }
    seen
}
