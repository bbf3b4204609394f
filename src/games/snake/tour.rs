//! A closed walk over the classic board, which a snake can follow for ever.
//!
//! A move always changes colour on a chessboard, so a closed walk has an even number of cells, and
//! none covers a board with an odd number. This one leaves out the top left corner, `o`. That lies
//! between the same two stops as `x`, so each lap can take either of them.
//!
//! ```text
//! o ┌─┐ ┌─┐
//! ┌─x └─┘ │
//! └─────┐ │
//! ┌─────┘ │
//! └───────┘
//! ```

use glam::{IVec2, ivec2};

/// The stops of the tour. It starts in the centre, which it enters from the left.
pub(super) fn stops(edge: i32) -> Vec<IVec2> {
    let mut stops = Vec::new();
    for z in -edge..edge - 1 {
        let leftward = (z + edge) % 2 == 0;
        stops.extend((-edge..edge).map(|x| ivec2(if leftward { -1 - x } else { x }, z)));
    }
    stops.push(ivec2(-edge, edge - 1));
    for x in 1 - edge..=edge {
        let rows = if (x + edge) % 2 == 1 { [edge - 1, edge] } else { [edge, edge - 1] };
        stops.extend(rows.map(|z| ivec2(x, z)));
    }
    stops.extend((-edge..edge - 1).rev().map(|z| ivec2(edge, z)));
    if edge % 2 == 0 {
        stops.reverse();
    }
    let centre = stops.iter().position(|&cell| cell == IVec2::ZERO).expect("only a corner is left out");
    stops.rotate_left(centre);
    stops
}

/// The corner that the tour leaves out, and the stop that it can stand in for.
pub(super) fn detour(edge: i32) -> (IVec2, IVec2) {
    (ivec2(-edge, edge), ivec2(1 - edge, edge - 1))
}
