//! Boxes and rays against a grid of cells, in the plane that a game is played in.
//!
//! Cell (x, y) covers x to x + 1 and y to y + 1. Only arithmetic that is exact on every machine
//! is used, so results are the same everywhere.

use std::ops::BitOr;

use glam::{BVec2, IVec2, Vec2};
use serde::{Deserialize, Serialize};

/// Boxes that overlap by less than this only touch. It absorbs rounding up to 4096 cells out.
const SKIN: f32 = 1.0 / 1024.0;

/// A set of up to eight layers, as Unity's `LayerMask`. Each game names its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layers(pub u8);

impl Layers {
    /// No layer: an empty cell.
    pub const NONE: Self = Self(0);

    /// The layer with this number, from 0 to 7.
    pub const fn single(number: u8) -> Self {
        Self(1 << number)
    }

    /// Whether the two have a layer in common.
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Layers {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// An upright box.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bounds {
    /// Its middle.
    pub centre: Vec2,
    /// Half its width and height.
    pub half: Vec2,
}

impl Bounds {
    /// The box of this whole `size`.
    pub fn new(centre: Vec2, size: Vec2) -> Self {
        Self { centre, half: size / 2.0 }
    }

    /// Its corner with the least coordinates.
    pub fn min(&self) -> Vec2 {
        self.centre - self.half
    }

    /// Its corner with the greatest coordinates.
    pub fn max(&self) -> Vec2 {
        self.centre + self.half
    }

    /// Whether the two share more than an edge.
    pub fn overlaps(&self, other: &Self) -> bool {
        (self.centre - other.centre).abs().cmplt(self.half + other.half - SKIN).all()
    }

    /// The cells that it overlaps.
    pub fn cells(&self) -> impl Iterator<Item = IVec2> + use<> {
        let (first, last) = self.cell_span();
        cells_between(first, last.saturating_add(IVec2::ONE))
    }

    /// How far along a ray this box begins, in lengths of `direction`; zero from inside it.
    pub fn raycast(&self, origin: Vec2, direction: Vec2) -> Option<f32> {
        let (mut enter, mut leave) = (0f32, f32::INFINITY);
        for axis in 0..2 {
            let (low, high) = (self.min()[axis] - origin[axis], self.max()[axis] - origin[axis]);
            if direction[axis] != 0.0 {
                let (a, b) = (low / direction[axis], high / direction[axis]);
                (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
            } else if low > 0.0 || high < 0.0 {
                return None;
            }
        }
        (enter <= leave).then_some(enter)
    }

    fn cell_span(&self) -> (IVec2, IVec2) {
        (cell_at(self.min() + SKIN), cell_at(self.max() - SKIN))
    }
}

/// Where a ray met a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    /// The cell.
    pub cell: IVec2,
    /// The point on its edge, or the ray's origin if that is inside it.
    pub point: Vec2,
}

/// Where a moving box came to rest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slide {
    /// Its new middle.
    pub centre: Vec2,
    /// The axes along which a cell stopped it.
    pub blocked: BVec2,
}

/// A rectangle of cells from (0, 0), each on some layers. Outside it there is nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grid {
    size: IVec2,
    cells: Vec<Layers>,
}

impl Grid {
    /// The grid of this size, with each cell on the layers that `layers_of` gives.
    pub fn new(size: IVec2, layers_of: impl FnMut(IVec2) -> Layers) -> Self {
        Self { size, cells: cells_between(IVec2::ZERO, size).map(layers_of).collect() }
    }

    /// How many cells it has across and up.
    pub fn size(&self) -> IVec2 {
        self.size
    }

    /// Whether a cell is one of its own.
    #[inline]
    pub fn contains(&self, cell: IVec2) -> bool {
        cell.cmpge(IVec2::ZERO).all() && cell.cmplt(self.size).all()
    }

    /// Puts a cell on these layers and no others. One outside the grid stays as it is.
    pub fn set(&mut self, cell: IVec2, layers: Layers) {
        if self.contains(cell) {
            self.cells[(cell.y * self.size.x + cell.x) as usize] = layers;
        }
    }

    /// Whether a cell is on any layer of `mask`.
    #[inline]
    pub fn is(&self, cell: IVec2, mask: Layers) -> bool {
        self.contains(cell) && self.cells[(cell.y * self.size.x + cell.x) as usize].meets(mask)
    }

    /// Whether a box overlaps a cell on any layer of `mask`.
    pub fn overlaps(&self, bounds: Bounds, mask: Layers) -> bool {
        bounds.cells().any(|cell| self.is(cell, mask))
    }

    /// The first cell on any layer of `mask` along the line between two points: `Linecast`.
    /// The line cannot slip between two cells that touch at a corner.
    pub fn raycast(&self, from: Vec2, to: Vec2, mask: Layers) -> Option<Hit> {
        let (span, mut cell, last) = (to - from, cell_at(from), cell_at(to));
        let mut travelled = 0.0;
        while !self.is(cell, mask) {
            // How much of the line lies before the next cell on an axis, unless it ends in this one.
            let crossing = |axis: usize| {
                let edge = cell[axis] + i32::from(last[axis] > cell[axis]);
                (cell[axis] != last[axis]).then(|| (edge as f32 - from[axis]) / span[axis])
            };
            let axis;
            (axis, travelled) = match (crossing(0), crossing(1)) {
                (None, None) => return None,
                (Some(x), Some(y)) if y < x => (1, y),
                (Some(x), _) => (0, x),
                (None, Some(y)) => (1, y),
            };
            cell[axis] += (last[axis] - cell[axis]).signum();
        }
        Some(Hit { cell, point: from + span * travelled })
    }

    /// Moves a box along x and then along y, each as far as the cells of `mask` let it. It passes
    /// through none at any speed. Cells that it overlaps already do not stop it, so a one-way
    /// platform is a layer that is in the mask only on the way down.
    pub fn slide(&self, bounds: Bounds, motion: Vec2, mask: Layers) -> Slide {
        self.slide_among(bounds, motion, |cell| self.is(cell, mask))
    }

    /// As [`slide`](Self::slide), among the cells that `stops` it: for walls that come and go.
    pub fn slide_among(&self, mut bounds: Bounds, motion: Vec2, stops: impl Fn(IVec2) -> bool) -> Slide {
        let mut blocked = BVec2::FALSE;
        for axis in 0..2 {
            let stop = self.first_stop(bounds, axis, motion[axis], &stops);
            bounds.centre[axis] = stop.unwrap_or(bounds.centre[axis] + motion[axis]);
            blocked.set(axis, stop.is_some());
        }
        Slide { centre: bounds.centre, blocked }
    }

    /// Where on `axis` the middle of a box stops if it meets a cell within `distance`.
    fn first_stop(
        &self,
        bounds: Bounds,
        axis: usize,
        distance: f32,
        stops: impl Fn(IVec2) -> bool,
    ) -> Option<f32> {
        let (first, last) = bounds.cell_span();
        let is_barred = |line: &i32| {
            let cell = |across| if axis == 0 { IVec2::new(*line, across) } else { IVec2::new(across, *line) };
            (first[1 - axis]..=last[1 - axis]).any(|across| stops(cell(across)))
        };
        let half = bounds.half[axis];
        if distance > 0.0 {
            let reached = floor(bounds.max()[axis] + distance).min(self.size[axis]);
            (last[axis] + 1..=reached).find(is_barred).map(|line| line as f32 - half)
        } else if distance < 0.0 {
            let reached = floor(bounds.min()[axis] + distance).max(0);
            (reached..first[axis]).rfind(is_barred).map(|line| (line + 1) as f32 + half)
        } else {
            None
        }
    }
}

/// Every cell from `first` up to, but without, `end`, a row at a time.
#[inline]
pub fn cells_between(first: IVec2, end: IVec2) -> impl Iterator<Item = IVec2> + Clone {
    (first.y..end.y).flat_map(move |y| (first.x..end.x).map(move |x| IVec2::new(x, y)))
}

/// The steps to the four cells beside one.
pub(crate) const SIDES: [IVec2; 4] = [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y];

/// The cell that a point is in.
#[inline]
pub fn cell_at(point: Vec2) -> IVec2 {
    IVec2::new(floor(point.x), floor(point.y))
}

/// The middle of a cell.
#[inline]
pub fn middle_of(cell: IVec2) -> Vec2 {
    cell.as_vec2() + 0.5
}

/// As `f32::floor`, which is a library call on a plain x86-64 and too slow for a crowd.
#[inline]
fn floor(value: f32) -> i32 {
    let truncated = value as i32;
    truncated.saturating_sub(i32::from(value < truncated as f32))
}

#[cfg(test)]
mod tests {
    use glam::{ivec2, vec2};
    use proptest::prelude::*;

    use super::*;
    use crate::sim::{Random, seeded};

    const WALL: Layers = Layers::single(0);
    const GLASS: Layers = Layers::single(1);

    /// Glass at x = 3 and a wall at x = 6, over a floor.
    fn room() -> Grid {
        Grid::new(ivec2(8, 8), |cell| match (cell.x, cell.y) {
            (6, _) | (_, 0) => WALL,
            (3, _) => GLASS,
            _ => Layers::NONE,
        })
    }

    fn filling(cell: IVec2) -> Bounds {
        Bounds::new(cell.as_vec2() + 0.5, Vec2::ONE)
    }

    #[test]
    fn a_ray_meets_only_the_layers_of_its_mask_and_only_within_its_length() {
        let hit = |to_x, mask| room().raycast(vec2(0.0, 2.5), vec2(to_x, 2.5), mask).map(|hit| hit.point.x);
        assert_eq!([hit(8.0, WALL), hit(8.0, WALL | GLASS), hit(5.9, WALL)], [Some(6.0), Some(3.0), None]);
    }

    #[test]
    fn a_ray_cannot_slip_between_two_corners() {
        let grid = Grid::new(ivec2(2, 2), |cell| if cell.x == cell.y { Layers::NONE } else { WALL });
        assert!(grid.raycast(vec2(0.5, 0.5), vec2(1.5, 1.5), WALL).is_some());
    }

    #[test]
    fn a_ray_meets_a_box_ahead_and_not_one_behind_or_beside() {
        let bounds = filling(ivec2(3, 0));
        assert_eq!(bounds.raycast(vec2(0.0, 0.5), Vec2::X), Some(3.0));
        assert_eq!(bounds.raycast(vec2(0.0, 0.5), Vec2::NEG_X), None);
        assert_eq!(bounds.raycast(vec2(0.0, 1.5), Vec2::X), None);
    }

    #[test]
    fn a_box_slides_along_a_floor_and_stops_at_a_wall_at_any_speed() {
        let slide = room().slide(Bounds::new(vec2(1.0, 1.25), vec2(0.5, 0.5)), vec2(1e9, -1e9), WALL);
        assert_eq!(slide, Slide { centre: vec2(5.75, 1.25), blocked: BVec2::TRUE });
    }

    #[test]
    fn boxes_that_share_an_edge_do_not_overlap() {
        let bounds = filling(ivec2(0, 0));
        assert!(!bounds.overlaps(&filling(ivec2(1, 0))));
        assert!(bounds.overlaps(&Bounds::new(vec2(1.4, 0.5), Vec2::ONE)));
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn a_sliding_box_never_ends_in_a_wall(seed: u64, width in 0.1f32..1.0, height in 0.1f32..1.0) {
            let mut random = Random::new(seed);
            let is_wall = |cell: IVec2, random: &mut Random| cell != ivec2(8, 8) && random.chance(0.3);
            let grid = Grid::new(ivec2(16, 16), |cell| if is_wall(cell, &mut random) { WALL } else { Layers::NONE });
            let mut bounds = Bounds::new(vec2(8.5, 8.5), vec2(width, height));
            for _ in 0..100 {
                let motion = vec2(random.between(-1.0, 1.0), random.between(-1.0, 1.0)).powf(3.0) * 3.0;
                bounds.centre = grid.slide(bounds, motion, WALL).centre;
                prop_assert!(!grid.overlaps(bounds, WALL), "{bounds:?}");
            }
        }
    }
}
