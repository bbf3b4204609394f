//! Where one can walk, and what one can see.

use super::{Bounds, Grid, Layers, cell_at, cells_between, data};
use glam::{IVec2, Vec2};

const WALL: Layers = Layers::single(0);
const WATER: Layers = Layers::single(1);
const BARRED: Layers = Layers(WALL.0 | WATER.0);
/// A cell that touches a barred one, or the edge. Only there can a step run into anything.
const TIGHT: Layers = Layers::single(2);

/// Against walls nobody is more than twice this wide, so everyone fits through a gap of one cell.
const WIDEST_HALF: f32 = 0.4;
/// A runner slips round a corner that is this near, and in the way by no more than `CORNER`.
const FEELER: f32 = 0.15;
const CORNER: f32 = 0.45;
/// What is in a cell of a [`NavGrid`].
#[data(Copy, Eq)]
pub enum Terrain {
    /// Anyone can walk here.
    Open,
    /// Nobody walks or sees through it.
    Wall,
    /// Nobody walks through it, but sight and shots cross it.
    Water,
}

impl Terrain {
    fn layers(self) -> Layers {
        [Layers::NONE, WALL, WATER][self as usize]
    }
}

/// The floor of a game that is seen from above: Unity's NavMesh, as a grid. Its edge stops a walker as
/// a wall does.
#[data]
pub struct NavGrid(Grid);

impl NavGrid {
    /// The most that [`walk`](Self::walk) may be asked to move, in cells.
    pub const LONGEST_STEP: f32 = 0.5;

    /// A grid of this size, from cell (0, 0).
    pub fn new(size: IVec2, terrain_at: impl Fn(IVec2) -> Terrain) -> Self {
        let mut grid = Self(Grid::new(size, |cell| terrain_at(cell).layers()));
        cells_between(IVec2::ZERO, size).for_each(|cell| grid.mark_tight(cell));
        grid
    }

    /// Changes a cell, as a door does. One outside the grid stays as it is.
    pub fn set(&mut self, cell: IVec2, terrain: Terrain) {
        self.0.set(cell, terrain.layers());
        cells_between(cell - 1, cell + 2).for_each(|near| self.mark_tight(near));
    }

    fn mark_tight(&mut self, cell: IVec2) {
        let is_tight = cells_between(cell - 1, cell + 2).any(|near| !self.is_open(near));
        self.0.set(cell, self.terrain(cell).layers() | if is_tight { TIGHT } else { Layers::NONE });
    }

    /// How many cells it has across and up.
    pub fn size(&self) -> IVec2 {
        self.0.size()
    }

    /// What is in a cell. Outside the grid it is open, though nobody can walk there.
    pub fn terrain(&self, cell: IVec2) -> Terrain {
        let is_there = |terrain: &Terrain| self.0.is(cell, terrain.layers());
        [Terrain::Wall, Terrain::Water].into_iter().find(is_there).unwrap_or(Terrain::Open)
    }

    /// Whether a cell lies in the grid.
    #[inline]
    pub fn contains(&self, cell: IVec2) -> bool {
        self.0.contains(cell)
    }

    /// Whether a cell can be walked in.
    #[inline]
    pub fn is_open(&self, cell: IVec2) -> bool {
        self.contains(cell) && !self.0.is(cell, BARRED)
    }

    /// Whether a cell touches one that cannot be walked in.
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

    /// Whether someone of this radius can walk straight from one point to another.
    pub fn is_clear(&self, from: Vec2, to: Vec2, radius: f32) -> bool {
        let half = Self::footprint(from, radius).half * 0.99;
        let corners = [half, -half, half.perp(), -half.perp()];
        corners.iter().all(|&corner| self.0.raycast(from + corner, to + corner, BARRED).is_none())
    }

    /// Whether someone of this radius can stand here.
    pub fn has_room(&self, position: Vec2, radius: f32) -> bool {
        position.is_finite() && Self::footprint(position, radius).cells().all(|cell| self.is_open(cell))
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

    /// Where a step of at most [`LONGEST_STEP`](Self::LONGEST_STEP) ends. It slides along what it meets.
    #[inline]
    pub fn walk(&self, position: Vec2, radius: f32, step: Vec2) -> Vec2 {
        if self.is_tight(cell_at(position)) { self.slide(position, radius, step) } else { position + step }
    }

    /// As [`walk`](Self::walk), for a move of any length.
    pub fn slide(&self, position: Vec2, radius: f32, motion: Vec2) -> Vec2 {
        let bounds = Self::footprint(position, radius);
        let (least, most) = (bounds.half, self.size().as_vec2() - bounds.half);
        // The edge comes first: beyond it there are no walls, so one could slip round them there.
        let motion = motion.clamp(least - position, most - position);
        self.0.slide(bounds, motion, BARRED).centre.clamp(least, most)
    }
    /// The box that walls stop.
    pub fn footprint(centre: Vec2, radius: f32) -> Bounds {
        Bounds { centre, half: Vec2::splat(radius.min(WIDEST_HALF)) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn someone_small_who_is_thrown_at_the_edge_does_not_slip_round_a_wall() {
        let ground =
            NavGrid::new(IVec2::new(1, 2), |cell| if cell.y == 1 { Terrain::Wall } else { Terrain::Open });
        for (from, sideways) in [(0.875, 0.35), (0.125, -0.35)] {
            let end = ground.walk(Vec2::new(from, 0.75), 0.125, Vec2::new(sideways, 0.35));
            assert_eq!(end, Vec2::new(from, 0.875));
        }
    }
}
