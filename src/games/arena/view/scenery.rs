//! The still things: a walled yard on an island, or the moor that the horde crosses.

use glam::{IVec2, Quat, Vec2, Vec3, ivec2, vec3};

use super::{HOME, surroundings};
use crate::games::arena::{Arena, Mode};
use crate::games::kit::{Art, Scenery, on_ground};
use crate::scene::{Colour, Cube, Role};
use crate::sim::{NavGrid, Terrain, cell_at, cells_between, middle_of};

/// How far around a yard there may be land.
const SHORE: IVec2 = ivec2(16, 9);
const SEA_LEVEL: f32 = -1.3;
const SEA_BED: f32 = -1.8;
const POOL_LEVEL: f32 = -0.25;
const POOL_BED: f32 = -0.85;
/// How far under the sea the shore shelves away.
const SHELF: f32 = 2.0;
/// The moor's ground is laid in squares of this many cells a side.
const TURF: i32 = 2;

pub(in crate::games::arena) fn scenery(arena: &Arena, art: &Art) -> Vec<Cube> {
    let (ground, paints) = (&arena.ground, surroundings(arena, art));
    let mut yard = Yard { ground, scenery: Scenery::new(paints, ground.size().element_product() as u64) };
    if arena.mode == Mode::Horde {
        yard.moor();
    } else {
        yard.island(arena.start);
    }
    for &gate in arena.waves.gates.iter().chain(&arena.exits) {
        let at = on_ground(middle_of(gate), 0.0);
        yard.scenery.cubes.push(Cube::new(
            at,
            vec3(0.9, 0.04, 0.9),
            art.palette(HOME)["gate"].mix(Colour::BLACK, 0.3),
        ));
        yard.scenery.cubes.push(Cube::new(at, vec3(0.76, 0.07, 0.76), art.palette(HOME)["pit"]));
    }
    yard.scenery.cubes
}

struct Yard<'a> {
    ground: &'a NavGrid,
    scenery: Scenery<'a>,
}

/// Rolling hills, from about -1 to 1.
fn swell(at: Vec2) -> f32 {
    ((at.x * 0.43 + (at.y * 0.31).sin() * 2.0).sin() + (at.y * 0.53 + (at.x * 0.23).cos() * 2.0).cos()) / 2.0
}

impl Yard<'_> {
    fn island(&mut self, start: Vec2) {
        let size = self.ground.size();
        let across = size.max_element() as f32 + 300.0;
        self.scenery.tower(
            on_ground(size.as_vec2() / 2.0, SEA_BED),
            Role::Scenery,
            &[(across, SEA_LEVEL - SEA_BED, "sea")],
        );
        for cell in cells_between(-SHORE, size + SHORE) {
            let bed = on_ground(middle_of(cell), SEA_BED);
            if !self.ground.contains(cell) {
                self.land(cell);
            } else if self.ground.terrain(cell) == Terrain::Wall {
                let foot = self.scenery.tower(bed, Role::Wall, &[(1.0, -SEA_BED, "footing")]);
                self.wall(cell, foot);
            } else if self.ground.terrain(cell) == Terrain::Water {
                let floor = self.scenery.tower(bed, Role::Floor, &[(1.0, POOL_BED - SEA_BED, "footing")]);
                self.scenery.tower(floor, Role::Hazard, &[(1.0, POOL_LEVEL - POOL_BED, "pool")]);
            } else {
                self.flagstone(cell, bed, start);
            }
        }
    }

    /// A floor with a ring laid into it around the start, and moss along the walls.
    fn flagstone(&mut self, cell: IVec2, bed: Vec3, start: Vec2) {
        let from_start = middle_of(cell).distance(start);
        let paint = match cell.element_sum() % 2 {
            _ if from_start < 0.5 || (2.5..3.5).contains(&from_start) => "inlay",
            0 => "flagstone",
            _ => "flagstone_other",
        };
        let top = self.scenery.tower(bed, Role::Floor, &[(1.0, -SEA_BED, paint)]);
        if self.ground.is_tight(cell) && swell(middle_of(cell) * 1.7) > 0.35 {
            self.moss(top);
        }
    }

    /// A few flat patches on a cell. The smaller lie on top, so no two share a surface.
    fn moss(&mut self, top: Vec3) {
        for _ in 0..3 {
            let (at, width) = (top + self.scenery.nudge(0.3), self.scenery.random.between(0.12, 0.36));
            self.scenery.tower(at, Role::Floor, &[(width, 0.06 - width * 0.12, "moss")]);
        }
    }

    /// A wall's shape says where it stands. None is so tall as to hide who is behind it.
    fn wall(&mut self, cell: IVec2, foot: Vec3) {
        let last = self.ground.size() - 1;
        let is_alone = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y]
            .iter()
            .all(|&side| self.ground.terrain(cell + side) != Terrain::Wall);
        let (is_side, is_back) = (cell.x == 0 || cell.x == last.x, cell.y == last.y);
        if is_alone {
            let top = self.scenery.tower(
                foot,
                Role::Wall,
                &[(1.0, 0.22, "coping"), (0.76, 0.66, "wall"), (0.92, 0.16, "coping")],
            );
            self.brazier(top);
        } else if is_side && (is_back || cell.y == 0) {
            let height = if is_back { 2.1 } else { 0.9 };
            let top = self.scenery.tower(foot, Role::Wall, &[(1.2, height, "wall"), (1.45, 0.28, "coping")]);
            self.brazier(top);
        } else {
            let courses = if is_back {
                3
            } else if cell.y == 0 {
                1
            } else {
                2
            };
            let top = (0..courses)
                .fold(foot, |foot, _| self.scenery.tower(foot, Role::Wall, &[(1.0, 0.36, "wall")]));
            let top = self.scenery.tower(top, Role::Wall, &[(1.0, 0.1, "coping")]);
            if (is_side || is_back || cell.y == 0) && cell.element_sum() % 2 == 0 {
                self.scenery.tower(top, Role::Wall, &[(0.62, 0.26, "coping")]);
            }
            if is_back && (cell.x - last.x / 2) % 4 == 0 {
                let hem = foot + vec3(0.0, 0.25, 0.53);
                self.scenery.stack(hem, vec3(0.62, 0.92, 0.06), self.scenery.palette["banner"]);
                self.scenery.stack(
                    hem + Vec3::Y * 0.4,
                    vec3(0.24, 0.24, 0.1),
                    self.scenery.palette["emblem"],
                );
            }
        }
    }

    fn brazier(&mut self, foot: Vec3) {
        let bowl = self.scenery.tower(foot, Role::Scenery, &[(0.46, 0.12, "iron")]);
        for (height, edge, turn) in [(0.12, 0.27, 0.6), (0.33, 0.15, 1.9)] {
            let flame = Cube::even(bowl + Vec3::Y * height, edge, self.scenery.palette["flame"]);
            self.scenery.cubes.push(flame.turned(Quat::from_scaled_axis(vec3(0.4, turn, 0.3))));
        }
    }

    /// A cell outside the yard: the bank that it stands on, a moat, and terraces beyond.
    fn land(&mut self, cell: IVec2) {
        let (at, size) = (middle_of(cell), self.ground.size());
        let away = (cell - cell.clamp(IVec2::ZERO, size - 1)).as_vec2().length();
        let bank = 1.9 - away + swell(at * 1.3);
        let hills = (away - 4.6) * 0.55 + swell(at) * 1.4 - (away - 11.0).max(0.0) * 1.6;
        let level = if cell.y < 0 { bank.max(hills).min(1.9) } else { bank.max(hills).min(3.9) };
        if level < 0.0 {
            let depth = 0.16 + (-level * 2.5).floor() * 0.3;
            if depth < SHELF {
                self.scenery.tower(
                    on_ground(at, SEA_LEVEL - SHELF),
                    Role::Scenery,
                    &[(1.0, SHELF - depth, "shallows")],
                );
            }
            return;
        }
        let blocks = [(1.0, 0.6 + level.floor() * 0.45, "earth"), (1.0, 0.16, "turf")];
        let top =
            self.scenery.tower(on_ground(at, SEA_BED), Role::Scenery, &blocks) + self.scenery.nudge(0.2);
        match self.scenery.random.below(100) {
            0..13 if away > 2.5 && cell.y >= 0 => self.tree(top),
            13..22 => self.trinket(top),
            _ => {}
        }
    }

    fn tree(&mut self, foot: Vec3) {
        let size = self.scenery.random.between(0.8, 1.3);
        let leaves = if self.scenery.random.chance(0.3) { "leaves_other" } else { "leaves" };
        let blocks = [(0.28, 0.5, "trunk"), (1.15, 0.5, leaves), (0.8, 0.45, leaves), (0.42, 0.4, "crown")];
        self.scenery.tower(
            foot,
            Role::Scenery,
            &blocks.map(|(width, height, paint)| (width * size, height * size, paint)),
        );
    }

    /// A stone or a clump of flowers, too low to be taken for something in the way.
    fn trinket(&mut self, foot: Vec3) {
        if self.scenery.random.chance(0.35) {
            let width = self.scenery.random.between(0.25, 0.5);
            self.scenery.tower(foot, Role::Scenery, &[(width, width / 2.0, "footing")]);
        } else {
            for _ in 0..2 {
                let at = foot + self.scenery.nudge(0.25);
                self.scenery.tower(at, Role::Scenery, &[(0.05, 0.14, "moss"), (0.14, 0.1, "flower")]);
            }
        }
    }

    fn moor(&mut self) {
        let size = self.ground.size();
        let across = size.max_element() as f32 + 300.0;
        self.scenery.tower(on_ground(size.as_vec2() / 2.0, SEA_BED), Role::Scenery, &[(across, 0.5, "sea")]);
        for square in cells_between(IVec2::ZERO, size / TURF) {
            let at = middle_of(square) * TURF as f32;
            let paint = match swell(at * 0.45) + self.scenery.random.between(-0.15, 0.15) {
                ..-0.55 => "inlay",
                ..0.15 => "flagstone",
                _ => "flagstone_other",
            };
            let top =
                self.scenery.tower(on_ground(at, SEA_BED), Role::Floor, &[(TURF as f32, -SEA_BED, paint)]);
            if self.scenery.random.chance(0.14) && !self.ground.is_tight(cell_at(at)) {
                let at = top + self.scenery.nudge(0.7);
                self.trinket(at);
            }
        }
        for cell in
            cells_between(IVec2::ZERO, size).filter(|&cell| self.ground.terrain(cell) == Terrain::Water)
        {
            self.scenery.tower(on_ground(middle_of(cell), 0.0), Role::Hazard, &[(1.0, 0.04, "pool")]);
        }
        for cell in
            cells_between(IVec2::ZERO, size).filter(|&cell| self.ground.terrain(cell) == Terrain::Wall)
        {
            let height = 0.6 + 0.4 * self.scenery.random.below(4) as f32;
            let top = self.scenery.tower(
                on_ground(middle_of(cell), 0.0),
                Role::Wall,
                &[(1.0, height, "wall"), (1.0, 0.14, "coping")],
            );
            if height > 1.5 {
                self.brazier(top);
            }
        }
    }
}
