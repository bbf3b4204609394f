//! Where one can walk, and what one can see.

use glam::{IVec2, Vec2};
use serde::{Deserialize, Serialize};

use crate::games::kit::Tile;
use crate::sim::{Bounds, Grid, Layers, cell_at};

/// `~`: nobody walks through it, but sight and shots cross it.
pub(super) const POOL_TILE: Tile = Tile('~', "pool");
/// `S`: where the monsters of a wave come from.
pub(super) const GATE_TILE: Tile = Tile('S', "gate");

pub(super) const WALL: Layers = Layers::single(0);
pub(super) const POOL: Layers = Layers::single(1);
const BARRED: Layers = Layers(WALL.0 | POOL.0);
/// A cell that touches a barred one, or the edge. Only there can a step run into anything.
const TIGHT: Layers = Layers::single(2);

/// Against walls nobody is more than twice this wide, so everyone fits through a gap of one cell.
const WIDEST_HALF: f32 = 0.4;
/// A runner slips round a corner that is this near, and in the way by no more than `CORNER`.
const FEELER: f32 = 0.15;
const CORNER: f32 = 0.45;
/// The most that anyone moves in a tick, in cells.
pub(super) const LONGEST_STEP: f32 = 0.5;

/// The cells of an arena. Its edge stops a walker as a wall does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Ground(Grid);

impl Ground {
    /// The ground whose cells hold the characters that `symbol_at` gives.
    pub fn new(size: IVec2, symbol_at: impl Fn(IVec2) -> char) -> Self {
        let layer = |cell| match symbol_at(cell) {
            symbol if symbol == Tile::SOLID.0 => WALL,
            symbol if symbol == POOL_TILE.0 => POOL,
            _ => Layers::NONE,
        };
        let plain = Self(Grid::new(size, layer));
        let is_tight = |cell: IVec2| (0..9).any(|at| !plain.is_open(cell + IVec2::new(at % 3, at / 3) - 1));
        Self(Grid::new(size, |cell| layer(cell) | if is_tight(cell) { TIGHT } else { Layers::NONE }))
    }

    pub fn size(&self) -> IVec2 {
        self.0.size()
    }

    pub fn is(&self, cell: IVec2, layers: Layers) -> bool {
        self.0.is(cell, layers)
    }

    #[inline]
    pub fn contains(&self, cell: IVec2) -> bool {
        self.0.contains(cell)
    }

    #[inline]
    pub fn is_open(&self, cell: IVec2) -> bool {
        self.contains(cell) && !self.0.is(cell, BARRED)
    }

    #[inline]
    pub fn is_tight(&self, cell: IVec2) -> bool {
        self.0.is(cell, TIGHT)
    }

    /// Whether no wall stands between two points.
    pub fn sees(&self, from: Vec2, to: Vec2) -> bool {
        self.0.raycast(from, to, WALL).is_none()
    }

    /// How far one can see along a line.
    pub fn sight_ends(&self, from: Vec2, to: Vec2) -> Vec2 {
        self.0.raycast(from, to, WALL).map_or(to, |hit| hit.point)
    }

    /// Whether someone of this radius can stand here.
    pub fn has_room(&self, position: Vec2, radius: f32) -> bool {
        position.is_finite() && footprint(position, radius).cells().all(|cell| self.is_open(cell))
    }

    /// A way that only just catches a corner, turned aside to pass it.
    pub fn round_corner(&self, position: Vec2, radius: f32, way: Vec2) -> Vec2 {
        let ahead = position + way * FEELER;
        let is_clear = |side: &Vec2| self.has_room(ahead + *side * CORNER, radius);
        match [way.perp(), -way.perp()].into_iter().find(is_clear) {
            Some(side) if way.x * way.y == 0.0 && !self.has_room(ahead, radius) => side.midpoint(way),
            _ => way,
        }
    }

    /// Where a step of at most [`LONGEST_STEP`] ends. It slides along what it meets.
    #[inline]
    pub fn walk(&self, position: Vec2, radius: f32, step: Vec2) -> Vec2 {
        if self.is_tight(cell_at(position)) { self.slide(position, radius, step) } else { position + step }
    }

    /// As [`walk`](Self::walk), for a move of any length.
    pub fn slide(&self, position: Vec2, radius: f32, motion: Vec2) -> Vec2 {
        let bounds = footprint(position, radius);
        let (least, most) = (bounds.half, self.size().as_vec2() - bounds.half);
        // The edge comes first: beyond it there are no walls, so one could slip round them there.
        let motion = motion.clamp(least - position, most - position);
        self.0.slide(bounds, motion, BARRED).centre.clamp(least, most)
    }
}

/// The box that walls stop.
pub(super) fn footprint(centre: Vec2, radius: f32) -> Bounds {
    Bounds { centre, half: Vec2::splat(radius.min(WIDEST_HALF)) }
}

pub(super) fn middle(cell: IVec2) -> Vec2 {
    cell.as_vec2() + 0.5
}

/// The direction that is this part of a whole turn from +x, the same on every machine.
pub(super) fn bearing(turns: f32) -> Vec2 {
    let (sine, cosine) = libm::sincosf(turns * std::f32::consts::TAU);
    Vec2::new(cosine, sine)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn someone_small_who_is_thrown_at_the_edge_does_not_slip_round_a_wall() {
        let ground = Ground::new(IVec2::new(1, 2), |cell| if cell.y == 1 { '#' } else { '.' });
        for (from, sideways) in [(0.875, 0.35), (0.125, -0.35)] {
            let end = ground.walk(Vec2::new(from, 0.75), 0.125, Vec2::new(sideways, 0.35));
            assert_eq!(end, Vec2::new(from, 0.875));
        }
    }
}
