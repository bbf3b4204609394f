//! A coarse depth buffer on the CPU, which knows what large cubes hide.
//!
//! It is filled anew for each view and errs only toward drawing, so no frame ever has a hole.

use glam::{BVec3A, BVec4A, UVec2, Vec3, Vec3A};

use super::footprint::Footprints;
use super::packed::PACKING_ERROR;
use super::sight::Sight;
use super::wide::{Body, Four};

/// The most tiles along a side of the screen.
const MOST_TILES: usize = 256;
/// A cube hides too little to be worth drawing here unless it is this many tiles broad.
const LEAST_TILES_BROAD: u32 = 3;
/// Adding a cube costs about as much as drawing hundreds, so a scene gets one for so many of its own.
const CUBES_PER_OCCLUDER: usize = 256;
const MOST_OCCLUDERS: usize = 512;

/// For each square tile of pixels, a depth behind which nothing shows.
#[derive(Default)]
pub struct Occlusion {
    /// Row by row, and empty until something is added.
    depths: Vec<f32>,
    tiles: UVec2,
    /// A tile is `1 << shift` pixels square.
    shift: u32,
    /// How many more cubes may be added.
    room: usize,
}

impl Occlusion {
    /// Starts again, for a view of `size` pixels onto so many `cubes`.
    pub fn clear(&mut self, size: UVec2, cubes: usize) {
        let side = size.max_element().div_ceil(MOST_TILES as u32).next_power_of_two();
        (self.tiles, self.shift) = (size.map(|pixels| pixels.div_ceil(side)), side.ilog2());
        self.room = cubes.div_ceil(CUBES_PER_OCCLUDER).min(MOST_OCCLUDERS);
        self.depths.clear();
    }

    /// Whether nothing has been added.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.depths.is_empty()
    }

    /// Whether a cube of this breadth, so many pixels to the cell, is worth adding.
    pub fn wants(&self, breadth: f32, pixels_per_cell: f32) -> bool {
        self.room > 0 && breadth * pixels_per_cell >= (LEAST_TILES_BROAD << self.shift) as f32
    }

    /// Marks the tiles that lie wholly inside a cube's outline with the depth of its farthest corner.
    pub fn add(&mut self, body: &Body, sight: &Sight) {
        let Some(corners) = self.corners(body, sight) else { return };
        self.room -= 1;
        let min = corners.into_iter().fold(Vec3::INFINITY, Vec3::min);
        let max = corners.into_iter().fold(Vec3::NEG_INFINITY, Vec3::max);
        let lines_between = |low: f32, high: f32| {
            (low + 1.0) as usize..((high + 1.0) as usize).min(self.tiles.y as usize + 1)
        };

        // Where the outline crosses each line between rows of tiles: the outermost of the twelve edges.
        let mut spans = [(f32::INFINITY, f32::NEG_INFINITY); MOST_TILES + 1];
        for (from, to) in (0..8).flat_map(|from| [1, 2, 4].map(|axis| (from, from | axis))) {
            let (from, to) = (corners[from], corners[to]);
            let slope = (to.x - from.x) / (to.y - from.y);
            for line in lines_between(from.y.min(to.y), from.y.max(to.y)) {
                let x = from.x + (line as f32 - from.y) * slope;
                spans[line] = (spans[line].0.min(x), spans[line].1.max(x));
            }
        }

        // The outline is convex, so a tile is inside it if its corners are.
        let (lines, columns) = (lines_between(min.y, max.y), self.tiles.x as usize);
        self.depths.resize(self.tiles.element_product() as usize, 0.0);
        for row in lines.start..lines.end.saturating_sub(1) {
            let (below, above) = (spans[row], spans[row + 1]);
            let inside = (below.0.max(above.0) + 1.0) as usize..(below.1.min(above.1) as usize).min(columns);
            for depth in self.depths[row * columns..].get_mut(inside).unwrap_or_default() {
                *depth = depth.max(min.z);
            }
        }
    }

    /// Whether the box in this `lane`, which is on the screen, is hidden wherever it could show.
    #[inline]
    pub fn hides(&self, at: &Footprints, lane: usize) -> bool {
        let tile = |pixel: Four| pixel[lane] as usize >> self.shift;
        let row = |y: usize| &self.depths[y * self.tiles.x as usize..][tile(at.min[0])..tile(at.max[0]) + 1];
        let behind = |y| row(y).iter().all(|&depth| depth > at.nearest[lane]);
        !self.is_empty() && (tile(at.min[1])..tile(at.max[1]) + 1).all(behind)
    }

    /// Which of four boxes are on the screen but hidden.
    #[inline]
    pub fn hides_four(&self, at: &Footprints) -> BVec4A {
        if self.is_empty() {
            return BVec4A::FALSE;
        }
        let hides = |lane| at.on_screen().test(lane) && self.hides(at, lane);
        BVec4A::new(hides(0), hides(1), hides(2), hides(3))
    }

    /// A cube's corners in tiles, with their depths, unless the near plane cuts it open.
    fn corners(&self, body: &Body, sight: &Sight) -> Option<[Vec3; 8]> {
        let half = (body.half - body.half.max_element() * PACKING_ERROR).max(Vec3A::ZERO);
        let corners: [Vec3A; 8] = std::array::from_fn(|corner| {
            let signs = BVec3A::new(corner & 1 != 0, corner & 2 != 0, corner & 4 != 0);
            body.centre + body.rotation * Vec3A::select(signs, half, -half)
        });
        let clearance = body.radius() * 2.0 * PACKING_ERROR;
        corners.iter().all(|&corner| sight.distance(corner) > clearance).then(|| {
            corners.map(|corner| {
                let screen = sight.screen.from_world.project_point3(corner.into());
                ((screen.truncate() + 0.5) / (1 << self.shift) as f32).extend(screen.z)
            })
        })
    }
}
