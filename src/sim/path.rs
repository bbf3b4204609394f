//! A*: the shortest way over a grid, for one walker.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use glam::IVec2;

use super::{NavGrid, cells_between};

/// The costs of a step along and across the grid, which stand nearly as 1 to the root of 2.
const STRAIGHT: i32 = 10;
const DIAGONAL: i32 = 14;

/// The cells of the shortest way from one to another, without the first. It cuts no corners. If there
/// is no way, it leads as near as one can get, so see whether it ends at `to`.
pub fn find_path(ground: &NavGrid, from: IVec2, to: IVec2) -> Vec<IVec2> {
    let estimate = |cell: IVec2| {
        let offset = (to - cell).abs();
        STRAIGHT * offset.max_element() + (DIAGONAL - STRAIGHT) * offset.min_element()
    };
    // Each cell's cost so far, and the cell before it.
    let mut known = HashMap::from([(from, (0, from))]);
    let (mut open, mut nearest) = (BinaryHeap::from([Reverse((estimate(from), 0, from.to_array()))]), from);
    while let Some(Reverse((_, cost, cell))) = open.pop().filter(|_| nearest != to) {
        let cell = IVec2::from(cell);
        if estimate(cell) < estimate(nearest) {
            nearest = cell;
        }
        for next in cells_between(cell - 1, cell + 2).filter(|&next| ground.is_open(next)) {
            let is_diagonal = next.cmpne(cell).all();
            let cuts_corner =
                is_diagonal && !(ground.is_open(next.with_x(cell.x)) && ground.is_open(next.with_y(cell.y)));
            let cost = cost + if is_diagonal { DIAGONAL } else { STRAIGHT };
            if !cuts_corner && known.get(&next).is_none_or(|&(best, _)| cost < best) {
                known.insert(next, (cost, cell));
                open.push(Reverse((cost + estimate(next), cost, next.to_array())));
            }
        }
    }
    let back = std::iter::successors(Some(nearest), |cell| Some(known[cell].1));
    let mut path: Vec<_> = back.take_while(|&cell| cell != from).collect();
    path.reverse();
    path
}
