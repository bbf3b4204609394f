//! The still things: a board on an island, or a small planet among stars.

use glam::{IVec2, Quat, Vec2, Vec3, ivec2, vec3};

use super::{HOME, PORTAL_PAINTS, has_copies, standing, surroundings};
use crate::games::kit::{Art, Palette, Scenery, on_ground};
use crate::games::snake::board::{Board, Ground, Heading, Place, Shape};
use crate::games::snake::rules::Snake;
use crate::scene::{Colour, Cube, Role, Stance, font};
use crate::sim::cells_between;

/// How far from the board the island may reach.
const SHORE: IVec2 = ivec2(14, 8);
const SEA_LEVEL: f32 = -1.1;
const SEA_BED: f32 = -1.5;
/// How far under the sea the shore shelves away.
const SHELF: f32 = 2.0;
const WALL_HEIGHT: f32 = 0.46;

pub(in crate::games::snake) fn scenery(snake: &Snake, art: &Art) -> Vec<Cube> {
    let mut set = Set::of(snake, art, Vec::new());
    if snake.board.shape != Shape::Cube {
        set.board();
        set.portals(art.palette(HOME));
        set.island();
        return set.scenery.cubes;
    }
    if !has_copies(snake) {
        set.die(art.palette(HOME));
    }
    set.space(has_copies(snake));
    set.scenery.cubes
}

/// Adds the cube to some others, for a view that moves it.
pub(super) fn add_die(snake: &Snake, art: &Art, cubes: &mut Vec<Cube>) {
    let mut set = Set::of(snake, art, std::mem::take(cubes));
    set.die(art.palette(HOME));
    *cubes = set.scenery.cubes;
}

const FACE_PAINTS: [&str; 6] = ["tile", "tile_2", "tile_3", "tile_4", "tile_5", "tile_6"];

struct Set<'a> {
    board: &'a Board,
    scenery: Scenery<'a>,
}

impl<'a> Set<'a> {
    fn of(snake: &'a Snake, art: &'a Art, cubes: Vec<Cube>) -> Self {
        let (board, paints) = (&snake.board, surroundings(snake, art));
        Self { board, scenery: Scenery { cubes, ..Scenery::new(paints, board.area() as u64) } }
    }

    fn prop(&mut self, foot: Vec3, width: f32, height: f32, paint: &str) -> Vec3 {
        self.scenery.tower(foot, Role::Scenery, &[(width, height, paint)])
    }

    /// A whole cell, from the sea bed up.
    fn column(&mut self, cell: IVec2, top: f32, paint: &str, role: Role) -> Vec3 {
        self.scenery.tower(on_ground(cell.as_vec2(), SEA_BED), role, &[(1.0, top - SEA_BED, paint)])
    }

    fn wall(&mut self, cell: IVec2) -> Vec3 {
        let top = self.column(cell, WALL_HEIGHT - 0.14, "wall", Role::Wall);
        self.scenery.tower(top, Role::Wall, &[(0.9, 0.14, "wall_top")])
    }

    fn board(&mut self) {
        for cell in self.board.cells() {
            let tile = if cell.element_sum() % 2 == 0 { "tile" } else { "tile_other" };
            match self.board.ground(cell) {
                Ground::Floor | Ground::Portal(_) => {
                    self.scenery.tower(on_ground(cell.as_vec2(), -1.0), Role::Floor, &[(1.0, 1.0, tile)])
                }
                Ground::Sealed => self.column(cell, 0.2, "grass", Role::Scenery),
                Ground::Wall => self.wall(cell),
            };
        }
    }

    /// The two ends of a portal share a colour and a letter.
    fn portals(&mut self, home: &Palette) {
        for ((ends, name), letter) in self.board.portals.iter().zip(PORTAL_PAINTS).zip(["A", "B", "C", "D"]) {
            for end in ends.map(|end| Stance { role: Role::Scenery, ..standing(self.board, end) }) {
                let mut add = |centre, size, paint: &str| {
                    self.scenery.cubes.push(end.place(Cube::new(centre, size, home[paint])))
                };
                add(Vec3::Y * 0.44, vec3(0.95, 0.88, 0.95), name);
                add(Vec3::Y * 0.86, vec3(0.72, 0.1, 0.76), "portal_lid");
                for doorway in [vec3(0.56, 0.6, 0.98), vec3(0.98, 0.6, 0.56)] {
                    add(Vec3::Y * 0.3, doorway, "portal_lid");
                }
                for dot in font::dots(letter) {
                    add(
                        on_ground((dot.as_vec2() - Vec2::new(2.5, 3.0)) * 0.085, 0.92),
                        vec3(0.085, 0.04, 0.085),
                        name,
                    );
                }
            }
        }
    }

    fn island(&mut self) {
        let (min, max) = (self.board.min, self.board.min + self.board.size - 1);
        let middle = on_ground((min + max).as_vec2() / 2.0, SEA_LEVEL - 0.5);
        let width = self.board.size.max_element() as f32 + 300.0;
        self.scenery.cubes.push(Cube::new(middle, vec3(width, 1.0, width), self.scenery.palette["sea"]));
        for cell in cells_between(min - SHORE, max + SHORE + 1) {
            let nearest = cell.clamp(min, max);
            match (cell - nearest).abs().max_element() {
                0 => {}
                1 => self.border(cell, nearest),
                _ => self.land(cell, (cell - nearest).as_vec2()),
            }
        }
    }

    /// A cell next to the board: its wall, a lamp at a corner, or a gate where a maze is open.
    fn border(&mut self, cell: IVec2, inside: IVec2) {
        let outward = Heading::ALL.into_iter().find(|heading| inside + heading.step() == cell);
        let is_open = |heading| {
            self.board.ground(inside) == Ground::Floor
                && self.board.ahead(Place { cell: inside, heading }).is_some()
        };
        match outward {
            None => {
                let base = self.wall(cell);
                let post = self.prop(base, 0.4, 0.35, "wall");
                let lamp = self.prop(post, 0.42, 0.4, "lamp");
                self.prop(lamp, 0.6, 0.12, "wall_top");
            }
            Some(_) if self.board.shape == Shape::Walled => _ = self.wall(cell),
            Some(heading) if is_open(heading) => {
                let floor = self.column(cell, -0.04, "gate", Role::Floor);
                let out = heading.step().as_vec2();
                for side in [1.0, -1.0] {
                    let (at, slant) = (on_ground(out.perp() * side * 0.13, 0.0), out - out.perp() * side);
                    let stroke =
                        Cube::new(floor + at, vec3(0.48, 0.06, 0.11), self.scenery.palette["gate_arrow"]);
                    self.scenery.cubes.push(stroke.turned(Quat::from_rotation_y(slant.to_angle())));
                }
            }
            // Where the far side is a wall, this side has to look like one.
            Some(_) if self.board.ground(inside) == Ground::Floor => _ = self.wall(cell),
            Some(_) => _ = self.column(cell, -0.1, "grass", Role::Scenery),
        }
    }

    /// A cell of the island, which is `away` from the board.
    fn land(&mut self, cell: IVec2, away: Vec2) {
        let Vec2 { x, y } = cell.as_vec2();
        let swell = (x * 0.43 + (y * 0.31).sin() * 2.0).sin() + (y * 0.52 + x * 0.17 + 1.0).sin();
        let outward = (away / SHORE.as_vec2()).length() + swell * 0.085;
        let is_in_front = away.y < 0.0 && away.x.abs() < 3.0;
        match outward {
            0.86.. => {}
            0.62.. => {
                let depth = 0.16 + ((outward - 0.62) / 0.04).floor() * 0.32;
                self.prop(on_ground(cell.as_vec2(), SEA_LEVEL - SHELF), 1.0, SHELF - depth, "shallows");
                if self.scenery.random.chance(0.05) {
                    self.prop(on_ground(cell.as_vec2(), SEA_LEVEL), 0.55, 0.08, "float");
                }
            }
            0.5.. => {
                let top = self.column(cell, -0.8, "sand", Role::Scenery);
                if self.scenery.random.chance(0.07) {
                    self.rock(top);
                }
            }
            _ => {
                let is_hill = !is_in_front && swell < -0.5 && away.length() > 2.5;
                let earth = self.column(cell, if is_hill { 0.2 } else { -0.35 }, "earth", Role::Scenery);
                let top = self.prop(earth, 1.0, 0.22, if is_hill { "grass_high" } else { "grass" });
                match self.scenery.random.below(100) {
                    0..11 if !is_in_front && away.length() > 2.5 => self.tree(top),
                    0..26 => self.flowers(top),
                    26..29 => self.rock(top),
                    29..32 => self.toadstool(top),
                    _ => {}
                }
            }
        }
    }

    fn tree(&mut self, foot: Vec3) {
        let size = self.scenery.random.between(0.85, 1.35);
        let leaves = if self.scenery.random.chance(0.3) { "blossom" } else { "leaves" };
        let mut top = self.prop(foot, 0.32 * size, 0.7 * size, "trunk");
        for (width, height) in [(1.35, 0.6), (0.98, 0.45), (0.55, 0.35)] {
            top = self.prop(top, width * size, height * size, leaves);
        }
    }

    fn flowers(&mut self, foot: Vec3) {
        let petals = if self.scenery.random.chance(0.5) { "petal" } else { "petal_other" };
        for _ in 0..2 {
            let spot = foot + self.scenery.nudge(0.35);
            let height = self.scenery.random.between(0.12, 0.3);
            let stem = self.prop(spot, 0.06, height, "leaves");
            self.prop(stem, 0.2, 0.12, petals);
        }
    }

    fn rock(&mut self, foot: Vec3) {
        let size = self.scenery.random.between(0.4, 0.75);
        self.prop(foot, size, size * 0.7, "rock");
        self.prop(foot + vec3(0.45, 0.0, 0.3) * size, size * 0.6, size * 0.4, "rock");
    }

    fn toadstool(&mut self, foot: Vec3) {
        let stalk = self.prop(foot, 0.16, 0.25, "sand");
        let cap = self.prop(stalk, 0.46, 0.14, "toadstool");
        self.prop(cap, 0.28, 0.08, "toadstool");
    }

    /// A die, each face in a colour of its own.
    fn die(&mut self, home: &Palette) {
        const PIPS: [u8; 6] = [5, 1, 2, 6, 3, 4];
        self.portals(home);
        let side = self.board.size.y as f32;
        self.scenery
            .cubes
            .push(Cube::even(Vec3::ZERO, side - 0.1, self.scenery.palette["core"]).role(Role::Floor));
        for cell in self.board.cells() {
            let (face, spot) = self.board.face(cell);
            let shade = if cell.element_sum() % 2 == 0 { 0.0 } else { 0.16 };
            let paint =
                self.scenery.vary(self.scenery.palette[FACE_PAINTS[face]], 0.02).mix(Colour::WHITE, shade);
            if is_pip(PIPS[face], spot, self.board.size.y / 3) {
                let pip = Cube::new(Vec3::ZERO, vec3(0.62, 0.03, 0.62), paint.mix(Colour::WHITE, 0.6));
                self.scenery.cubes.push(standing(self.board, cell).place(pip).role(Role::Floor));
            }
            if self.board.ground(cell) == Ground::Wall {
                let wall = Cube::new(
                    Vec3::Y * WALL_HEIGHT / 2.0,
                    Vec3::splat(0.95).with_y(WALL_HEIGHT),
                    self.scenery.palette["rock"],
                );
                self.scenery.cubes.push(standing(self.board, cell).place(wall).role(Role::Scenery));
            }
            let tile = Cube::new(Vec3::Y * -0.04, vec3(0.95, 0.08, 0.95), paint);
            self.scenery.cubes.push(standing(self.board, cell).place(tile).role(Role::Floor));
        }
        for corner in 0..8 {
            let signs = Vec3::from_array([1, 2, 4].map(|bit| if corner & bit == 0 { -1.0 } else { 1.0 }));
            self.scenery.cubes.push(Cube::even(
                signs * (side / 2.0 - 0.06),
                0.3,
                self.scenery.palette["lamp"],
            ));
        }
    }

    /// Rocks and stars, further out than the camera ever goes, or all behind if it `stands_back`.
    fn space(&mut self, stands_back: bool) {
        let side = self.board.size.y as f32;
        for speck in 0..1500 {
            let mut any = || Vec3::from_array([(); 3].map(|()| self.scenery.random.between(-1.0, 1.0)));
            let (direction, turn) = (any().normalize_or(Vec3::Y), Quat::from_scaled_axis(any() * 3.0));
            let (name, size) = match speck % 12 {
                0 => (FACE_PAINTS[speck / 12 % 6], self.scenery.random.between(0.5, 1.7)),
                1 | 2 => ("rock", self.scenery.random.between(0.3, 1.0)),
                _ => ("twinkle", self.scenery.random.between(0.06, 0.17)),
            };
            let scale = (side + 1.2) / 8.0;
            let direction = if stands_back { direction.with_z(-direction.z.abs()) } else { direction };
            let centre = direction * self.scenery.random.between(36.0, 60.0) * scale;
            self.scenery
                .cubes
                .push(Cube::even(centre, size * scale, self.scenery.palette[name]).turned(turn));
        }
    }
}

/// Whether a die's face that shows `number` has a pip here, if its pips are `spacing` apart.
fn is_pip(number: u8, spot: IVec2, spacing: i32) -> bool {
    let pairs = [IVec2::ONE, ivec2(1, -1), IVec2::X];
    let mut outer = pairs.into_iter().take(usize::from(number / 2)).flat_map(|pip| [pip, -pip]);
    outer.any(|pip| pip * spacing == spot) || (number % 2 == 1 && spot == IVec2::ZERO)
}
