//! The cells of a map while it is painted. They count rightward and downward, as in Tiled.

use glam::IVec2;

use crate::games::kit::{Level, Tile};
use crate::sim::cells_between;

const SIDE: i32 = Level::LONGEST_SIDE as i32;

pub(super) struct Tilemap {
    /// The least and the most of the cells that belong to the level.
    bounds: Option<[IVec2; 2]>,
    /// A square that wraps round, since a level is no larger than it but may lie anywhere. Zero is empty.
    symbols: Vec<u8>,
}

impl Tilemap {
    pub fn new() -> Self {
        Self { bounds: None, symbols: vec![0; (SIDE * SIDE) as usize] }
    }

    pub fn bounds(&self) -> [IVec2; 2] {
        self.bounds.unwrap_or_default()
    }

    /// Makes a cell part of the level, unless that would then be too large.
    pub fn include(&mut self, cell: IVec2) -> Result<(), String> {
        let [least, most] = self.bounds.map_or([cell; 2], |[least, most]| [least.min(cell), most.max(cell)]);
        let size = most - least + 1;
        Level::check_size(size.x as usize, size.y as usize).map(|()| self.bounds = Some([least, most]))
    }

    pub fn paint(&mut self, cell: IVec2, tile: Tile) -> Result<(), String> {
        self.include(cell).map(|()| self.symbols[index(cell)] = tile.0 as u8)
    }

    pub fn is(&self, cell: IVec2, tile: Tile) -> bool {
        self.at(cell) == tile.0
    }

    /// The open cell that is nearest to the middle, if any is open.
    pub fn middle(&self) -> Option<IVec2> {
        let [least, most] = self.bounds();
        let open = cells_between(least, most + 1).filter(|&cell| self.is(cell, Tile::EMPTY));
        open.min_by_key(|cell| (cell * 2 - least - most).length_squared())
    }

    pub fn contains(&self, cell: IVec2) -> bool {
        let [least, most] = self.bounds();
        cell.clamp(least, most) == cell
    }

    /// The highest ground at the left. That is under the ceiling, if there is one with room below it.
    pub fn first_ground(&self) -> IVec2 {
        let [least, most] = self.bounds();
        let has_ceiling = (least.x..=most.x).all(|x| self.is(least.with_x(x), Tile::SOLID));
        let columns =
            |top| (least.x..=most.x).flat_map(move |x| (top..=most.y).map(move |y| IVec2::new(x, y)));
        let stands = |&cell: &IVec2| self.is(cell, Tile::EMPTY) && self.is(cell + IVec2::Y, Tile::SOLID);
        columns(least.y).filter(|_| has_ceiling).chain(columns(least.y - 1)).find(stands).unwrap_or(least)
    }

    /// The characters of the level's grid, with its line ends.
    pub fn text(&self) -> impl Iterator<Item = char> {
        let [least, most] = self.bounds();
        (least.y..=most.y)
            .flat_map(move |y| (least.x..=most.x).map(move |x| self.at(IVec2::new(x, y))).chain(['\n']))
    }

    fn at(&self, cell: IVec2) -> char {
        let ([least, most], symbol) = (self.bounds(), self.symbols[index(cell)]);
        if symbol != 0 && cell.clamp(least, most) == cell { symbol.into() } else { Tile::EMPTY.0 }
    }
}

fn index(cell: IVec2) -> usize {
    (cell.y.rem_euclid(SIDE) * SIDE + cell.x.rem_euclid(SIDE)) as usize
}
