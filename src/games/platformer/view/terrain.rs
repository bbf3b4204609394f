//! The still cubes of the course itself. Only what is solid reaches the plane of play: all that
//! grows stands behind it.

use glam::{IVec2, Vec3, ivec2, vec3};

use super::things::{GOLD, HOT, IRON, STEEL};
use super::{Builder, floor_of};
use crate::games::kit::Tile;
use crate::games::platformer::course::{Course, PLANK, SOLID, SPIKES};
use crate::games::platformer::lift::Lift;
use crate::scene::{Cube, Paint, Role};

/// The z of the face of the ground, and of its back where it is thin and where it is deep.
const FRONT: f32 = 0.7;
const THIN_BACK: f32 = -0.9;
const DEEP_BACK: f32 = -2.6;
/// This many cells from the open air, soil has turned to bedrock.
const SOIL_DEPTH: i32 = 4;
const TURF: f32 = 0.26;
/// Ground in the lowest row goes on down this far, into the sea.
const FOOTING: f32 = 3.0;

impl Builder<'_> {
    pub(super) fn terrain(&mut self, course: &Course) {
        for (cell, _) in course.level.cells() {
            if course.grid.is(cell, SOLID) {
                self.ground(course, cell);
            } else if course.grid.is(cell, PLANK) {
                self.plank(course, cell);
            } else if course.grid.is(cell, SPIKES) {
                self.spikes(cell, course.hangs(cell));
            }
        }
        course.lifts.iter().for_each(|lift| self.track(lift));
    }

    fn ground(&mut self, course: &Course, cell: IVec2) {
        let size = course.level.size();
        let is_solid = |x, y| course.grid.is((cell + ivec2(x, y)).max(ivec2(i32::MIN, 0)), SOLID);
        let is_roof = cell.y == size.y - 1 && is_solid(0, -1) && self.scenery.optional("vault").is_some();
        let is_open = |x, y| !is_solid(x, y) && (cell.y + y < size.y || !is_roof);
        let air_within = |reach: i32| is_open(0, reach) || is_open(0, -reach) && cell.y + reach > 0;
        let depth = (1..=SOIL_DEPTH).find(|&reach| air_within(reach)).unwrap_or(SOIL_DEPTH + 1) - 1;
        let is_thin = is_open(0, 1) && is_open(0, -1);
        let (has_turf, back) = (is_open(0, 1), if is_thin { THIN_BACK } else { DEEP_BACK });

        let soil = self.scenery.palette["soil"]
            .mix(self.scenery.palette["bedrock"].colour, depth as f32 / SOIL_DEPTH as f32);
        let (soil, face) = (self.scenery.vary(soil, 0.07), FRONT + self.scenery.random.between(-0.05, 0.03));
        let low = if cell.y == 0 { -FOOTING } else { cell.y as f32 };
        let high = cell.y as f32
            + if has_turf {
                1.0 - TURF
            } else if is_roof {
                FOOTING
            } else {
                1.0
            };
        let centre = vec3(cell.x as f32 + 0.5, low.midpoint(high), face.midpoint(back));
        self.scenery.cubes.push(Cube::new(centre, vec3(1.0, high - low, face - back), soil).role(Role::Wall));

        if !has_turf && self.scenery.random.chance(0.2) {
            let at = floor_of(cell)
                + vec3(
                    self.scenery.random.between(-0.25, 0.25),
                    self.scenery.random.between(0.25, 0.7),
                    FRONT,
                );
            let paint = self.scenery.palette["pebble"].mix(soil.colour, 0.3 + 0.12 * depth as f32);
            self.scenery.cubes.push(
                Cube::new(at, vec3(0.36, 0.22, 0.2) * self.scenery.random.between(0.7, 1.2), paint)
                    .role(Role::Wall),
            );
        }
        if has_turf {
            self.turf(cell, back);
            let top = floor_of(cell + IVec2::Y);
            let is_clear = |y| [-1, 0, 1].iter().all(|&x| course.has(cell + ivec2(x, y), Tile::EMPTY));
            if course.has(cell + IVec2::Y, Tile::EMPTY) {
                self.undergrowth(top, back);
            }
            if !is_thin
                && is_solid(-1, 0)
                && is_solid(1, 0)
                && (1..=4).all(is_clear)
                && cell.x % 2 == 0
                && self.scenery.random.chance(0.5)
            {
                let scale = self.scenery.random.between(0.8, 1.15);
                self.tree(top.with_z(DEEP_BACK + 0.5), scale);
            }
        }
    }

    /// The top of the ground, with a ragged fringe that hangs over its face.
    fn turf(&mut self, cell: IVec2, back: f32) {
        let (paint, lip) = (self.scenery.vary(self.scenery.palette["turf"], 0.05), FRONT + 0.1);
        let centre = floor_of(cell) + Vec3::Y * (1.0 - TURF / 2.0);
        let lane = Cube::new(centre.with_z(lip.midpoint(THIN_BACK)), vec3(1.0, TURF, lip - THIN_BACK), paint);
        self.scenery.cubes.push(lane.role(Role::Floor));
        if back < THIN_BACK {
            // The verge is darker and uneven, which marks out the lane that is walked on.
            let verge = self.scenery.vary(paint.mix(self.scenery.palette["hill"].colour, 0.3), 0.1);
            let size = vec3(1.0, TURF + 0.1 * self.scenery.random.below(3) as f32, THIN_BACK - back);
            self.scenery.stack(centre.with_z(back.midpoint(THIN_BACK)) - Vec3::Y * TURF / 2.0, size, verge);
        }
        let (width, length) =
            (self.scenery.random.between(0.25, 0.55), self.scenery.random.between(0.08, 0.24));
        let x = centre.x + self.scenery.random.between(-0.22, 0.22);
        let at = vec3(x, centre.y - (TURF + length) / 2.0, FRONT);
        self.scenery.cubes.push(Cube::new(at, vec3(width, length, 0.18), paint).role(Role::Floor));
    }

    /// Slats, which one can see through, on a beam with a bracket at each end.
    fn plank(&mut self, course: &Course, cell: IVec2) {
        let (top, beam) = (floor_of(cell + IVec2::Y), self.scenery.palette["wood"].mix(IRON.colour, 0.4));
        for x in [-0.25, 0.25] {
            let paint = self.scenery.vary(self.scenery.palette["wood"], 0.12);
            self.scenery
                .cubes
                .push(Cube::new(top + vec3(x, -0.1, 0.0), vec3(0.45, 0.2, 1.3), paint).role(Role::Floor));
        }
        self.scenery.cubes.push(Cube::new(top + vec3(0.0, -0.26, -0.2), vec3(1.0, 0.12, 0.5), beam));
        for side in [-1, 1].into_iter().filter(|&side| !course.grid.is(cell + ivec2(side, 0), PLANK)) {
            self.scenery.cubes.push(Cube::new(
                top + vec3(0.3 * side as f32, -0.2, -0.72),
                vec3(0.16, 0.9, 0.16),
                beam,
            ));
        }
    }

    /// A saw of red-tipped teeth, on a bar with warning stripes. Nothing that grows has that shape or those colours.
    fn spikes(&mut self, cell: IVec2, hangs: bool) {
        const TIERS: usize = 7;
        const TIER: f32 = 0.085;
        let (root, up) = if hangs { (floor_of(cell + IVec2::Y), -1.0) } else { (floor_of(cell), 1.0) };
        let mut add = |at: Vec3, size, paint: Paint| {
            self.scenery
                .cubes
                .push(Cube::new(root + at * vec3(1.0, up, 1.0), size, paint).role(Role::Hazard));
        };
        for (x, paint) in [(-0.375, GOLD), (-0.125, IRON), (0.125, GOLD), (0.375, IRON)] {
            add(vec3(x, 0.07, 0.1), vec3(0.25, 0.14, 1.46), paint);
        }
        for (x, z) in [(-0.25, 0.45), (0.25, 0.45), (0.0, -0.25)] {
            for tier in 0..TIERS {
                let width = 0.5 * (1.0 - tier as f32 / TIERS as f32);
                let paint = if tier < 3 { self.scenery.palette["spike"] } else { HOT };
                add(vec3(x, 0.14 + TIER * (tier as f32 + 0.5), z), vec3(width, TIER, width), paint);
            }
        }
    }

    /// A thin rail behind a lift's way, with a stop at each end.
    fn track(&mut self, lift: &Lift) {
        let [from, to] = lift.ends.map(|end| end.extend(-0.85) - Vec3::Y * 0.5);
        self.scenery.cubes.push(Cube::new(from.midpoint(to), to - from + 0.08, STEEL.mix(IRON.colour, 0.4)));
        self.scenery.cubes.extend([from, to].map(|end| Cube::even(end, 0.28, STEEL)));
    }
}
