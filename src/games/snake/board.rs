//! Where the snake can go. Every mode is one flat grid; only what lies past its edges differs.

use glam::{IVec2, IVec3, ivec2};
use serde::{Deserialize, Serialize};

use super::hazards::{BEES, Hazards, MOST_BEES};
use crate::games::kit::{Level, Tile};
use crate::problem::Problem;
use crate::sim::{Button, cells_between};

/// A level has two of each portal, or none.
pub(super) const PORTALS: &[Tile] =
    &[Tile('1', "portal1"), Tile('2', "portal2"), Tile('3', "portal3"), Tile('4', "portal4")];

/// The rule of a level whose six squares, side by side, are folded round a cube.
pub(super) const CUBE: &str = "cube";

/// The rule of a level that is a bare cube, of the size that the tuning gives.
pub(super) const PLANET: &str = "planet";
/// The rule of a level that is lit only around the snake.
pub(super) const DARK: &str = "dark";

/// A direction of travel. Up is +z.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the names say it")]
pub enum Heading {
    Up,
    Left,
    Down,
    Right,
}

impl Heading {
    /// Anticlockwise, like [`Button::ARROWS`].
    pub(super) const ALL: [Self; 4] = [Self::Up, Self::Left, Self::Down, Self::Right];

    pub(super) fn of(button: Button) -> Option<Self> {
        Self::ALL.into_iter().find(|heading| heading.button() == button)
    }

    pub(super) fn button(self) -> Button {
        Button::ARROWS[self as usize]
    }

    pub(super) fn step(self) -> IVec2 {
        [IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y, IVec2::X][self as usize]
    }

    /// This heading after some quarter turns to the left.
    pub(super) fn turned(self, quarters: i32) -> Self {
        Self::ALL[(self as i32 + quarters).rem_euclid(4) as usize]
    }

    /// How many quarter turns to the left lead to `other`, from -1 to 2.
    pub(super) fn quarters_to(self, other: Self) -> i32 {
        (other as i32 - self as i32 + 1).rem_euclid(4) - 1
    }

    pub(super) fn reversed(self) -> Self {
        self.turned(2)
    }
}

/// A cell, and the direction in which it was entered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Place {
    pub cell: IVec2,
    pub heading: Heading,
}

impl Place {
    pub fn turned(self, quarters: i32) -> Self {
        Self { heading: self.heading.turned(quarters), ..self }
    }
}

/// What lies past the edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Shape {
    /// A wall.
    Walled,
    /// The far side.
    Wrapping,
    /// The next face. The six lie side by side on the grid, in the order of [`FACES`].
    Cube,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Ground {
    Floor,
    /// Floor that cannot be reached from the start, so that no food falls on it.
    Sealed,
    Wall,
    /// Which of the [`PORTALS`].
    Portal(u8),
}

/// A side of the cube: where its x and z point in space.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Face {
    pub right: IVec3,
    pub up: IVec3,
}

/// The first is the top, which lies like a flat board.
pub(super) const FACES: [Face; 6] = [
    Face { right: IVec3::X, up: IVec3::NEG_Z },
    Face { right: IVec3::NEG_Y, up: IVec3::NEG_Z },
    Face { right: IVec3::NEG_X, up: IVec3::NEG_Z },
    Face { right: IVec3::Y, up: IVec3::NEG_Z },
    Face { right: IVec3::X, up: IVec3::NEG_Y },
    Face { right: IVec3::X, up: IVec3::Y },
];

impl Face {
    pub fn normal(self) -> IVec3 {
        self.right.cross(self.up)
    }

    pub fn to_space(self, flat: IVec2) -> IVec3 {
        self.right * flat.x + self.up * flat.y
    }

    fn to_flat(self, point: IVec3) -> IVec2 {
        ivec2(point.dot(self.right), point.dot(self.up))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Board {
    pub shape: Shape,
    /// The bottom left cell.
    pub min: IVec2,
    pub size: IVec2,
    pub start: Place,
    /// The two ends of each portal.
    pub portals: Vec<[IVec2; 2]>,
    pub hazards: Hazards,
    ground: Vec<Ground>,
}

impl Board {
    pub fn walled(edge: i32) -> Self {
        Self::of(Shape::Walled, IVec2::splat(-edge), IVec2::splat(2 * edge + 1))
    }

    pub fn cube(edge: i32) -> Self {
        Self::of(Shape::Cube, IVec2::splat(-edge), ivec2(FACES.len() as i32, 1) * (2 * edge + 1))
    }

    /// The board of a level that has passed [`check`](Self::check), with its middle at the origin.
    pub fn maze(level: &Level) -> Self {
        let mut board = match level.has_rule(CUBE) {
            true => Self::cube(level.size().y / 2),
            false => Self::of(Shape::Wrapping, -level.size() / 2, level.size()),
        };
        board.start.cell = level.player() + board.min;
        board.hazards = Hazards::of(level, board.min);
        board.ground.fill(Ground::Sealed);
        level.find(Tile::SOLID).for_each(|cell| board.lay(cell + board.min, Ground::Wall));
        for &tile in PORTALS {
            let ends: Vec<_> = level.find(tile).map(|cell| cell + board.min).collect();
            if let Ok(ends) = <[IVec2; 2]>::try_from(ends) {
                ends.iter().for_each(|&end| board.lay(end, Ground::Portal(board.portals.len() as u8)));
                board.portals.push(ends);
            }
        }
        let mut reached = vec![board.start];
        while let Some(place) = reached.pop() {
            if board.ground(place.cell) == Ground::Sealed {
                board.lay(place.cell, Ground::Floor);
                reached.extend((0..4).filter_map(|quarters| board.ahead(place.turned(quarters))));
            }
        }
        board
    }

    /// Refuses a cube that cannot be folded, and a portal that lacks a second end or has a third.
    pub fn check(level: &Level) -> Result<(), Problem> {
        let IVec2 { x: width, y: height } = level.size();
        if level.has_rule(CUBE) && (height < 3 || height % 2 == 0 || width != height * FACES.len() as i32) {
            let cause = format!(
                "a cube is six squares side by side, with an odd side from 3, such as 42 by 7: this is {width} by {height}"
            );
            return Err(level.problem_at(ivec2(0, height - 1), cause));
        }
        if let Some(bee) = BEES.into_iter().flat_map(|tile| level.find(tile)).nth(MOST_BEES) {
            return Err(level.problem_at(bee, format!("a level has at most {MOST_BEES} bees")));
        }
        PORTALS.iter().try_for_each(|&tile| match (level.find(tile).count(), level.find(tile).last()) {
            (2, _) | (_, None) => Ok(()),
            (ends, Some(last)) => {
                Err(level.problem_at(last, format!("portal {} needs two ends, and has {ends}", tile.0)))
            }
        })
    }

    fn of(shape: Shape, min: IVec2, size: IVec2) -> Self {
        let start = Place { cell: IVec2::ZERO, heading: Heading::Right };
        let ground = vec![Ground::Floor; size.element_product() as usize];
        Self { shape, min, size, start, portals: Vec::new(), hazards: Hazards::default(), ground }
    }

    /// Where one move leads, unless into a wall.
    pub fn ahead(&self, from: Place) -> Option<Place> {
        let mut place = self.beside(from)?;
        // Moves can be undone, so a chain of portals ends: at the latest where it began.
        loop {
            match self.ground(place.cell) {
                Ground::Floor | Ground::Sealed => return Some(place),
                Ground::Wall => return None,
                Ground::Portal(portal) => {
                    let [one, other] = self.portals[usize::from(portal)];
                    place =
                        self.beside(Place { cell: if place.cell == one { other } else { one }, ..place })?;
                }
            }
        }
    }

    /// The next cell, whatever is on it.
    pub fn beside(&self, from: Place) -> Option<Place> {
        let place = Place { cell: from.cell + from.heading.step(), ..from };
        match self.shape {
            Shape::Walled => self.contains(place.cell).then_some(place),
            Shape::Wrapping => {
                Some(Place { cell: (place.cell - self.min).rem_euclid(self.size) + self.min, ..place })
            }
            Shape::Cube => Some(self.over_the_edge(from).unwrap_or(place)),
        }
    }

    /// Whether a move comes out somewhere else on screen: from a portal, or over the edge of a flat board.
    pub fn is_warp(&self, from: Place, to: Place) -> bool {
        match self.shape {
            Shape::Cube => self.beside(from) != Some(to),
            Shape::Walled | Shape::Wrapping => to.cell != from.cell + from.heading.step(),
        }
    }

    /// Where a move came from, as it left there.
    pub fn behind(&self, place: Place) -> Option<Place> {
        Some(self.ahead(place.turned(2))?.turned(2))
    }

    /// Where a move straight on, to the left or to the right leads.
    pub fn moves(&self, from: Place) -> impl Iterator<Item = Place> {
        [0, 1, -1].into_iter().filter_map(move |quarters| self.ahead(from.turned(quarters)))
    }

    /// Which of the [`FACES`] a cell is on, and where on that face.
    pub fn face(&self, cell: IVec2) -> (usize, IVec2) {
        let face = if self.shape == Shape::Cube { (cell.x - self.min.x) / self.size.y } else { 0 };
        (face as usize, cell - IVec2::X * face * self.size.y)
    }

    /// If the move leaves its face of the cube, where it comes down on the next.
    fn over_the_edge(&self, from: Place) -> Option<Place> {
        let (edge, (number, cell)) = (-self.min.y, self.face(from.cell));
        if (cell + from.heading.step()).abs().max_element() <= edge {
            return None;
        }
        let face = FACES[number];
        let (forward, down) = (face.to_space(from.heading.step()), -face.normal());
        let (number, next) = (0..).zip(FACES).find(|(_, next)| next.normal() == forward)?;
        Some(Place {
            cell: next.to_flat(face.to_space(cell) - down * edge) + IVec2::X * number * self.size.y,
            heading: Heading::ALL.into_iter().find(|heading| heading.step() == next.to_flat(down))?,
        })
    }

    pub fn contains(&self, cell: IVec2) -> bool {
        cell.cmpge(self.min).all() && cell.cmplt(self.min + self.size).all()
    }

    pub fn ground(&self, cell: IVec2) -> Ground {
        self.ground[self.index(cell)]
    }

    fn lay(&mut self, cell: IVec2, ground: Ground) {
        let index = self.index(cell);
        self.ground[index] = ground;
    }

    /// How many cells it has, of any ground.
    pub fn area(&self) -> usize {
        self.ground.len()
    }

    /// A cell's number, which is less than the [`area`](Self::area).
    pub fn index(&self, cell: IVec2) -> usize {
        (cell - self.min).dot(ivec2(1, self.size.x)) as usize
    }

    /// Every cell, in the order of their numbers.
    pub fn cells(&self) -> impl Iterator<Item = IVec2> + Clone + use<> {
        cells_between(self.min, self.min + self.size)
    }
}
