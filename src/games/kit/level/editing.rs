//! What an editor does to a level.

use glam::IVec2;

use super::{Level, Tile};
use crate::problem::Problem;
use crate::sim::cells_between;

impl Level {
    /// Whether a cell is one of its own.
    pub fn contains(&self, cell: IVec2) -> bool {
        cell.cmpge(IVec2::ZERO).all() && cell.cmplt(self.size).all()
    }

    /// The character in a cell as it is written, be it a tile's or a kind's. It is `.` outside the level.
    pub fn symbol(&self, cell: IVec2) -> char {
        if self.contains(cell) { self.symbols[self.index(cell)].into() } else { Tile::EMPTY.0 }
    }

    /// Writes a character in one of its cells. Whoever moves the `P` sees to it that there is just one.
    pub fn set(&mut self, cell: IVec2, symbol: char) {
        let index = self.index(cell);
        self.symbols[index] = symbol as u8;
    }

    /// The part of it from the cell `least`, with all its models. It may reach past its edges.
    #[must_use]
    pub fn part(&self, least: IVec2, size: IVec2) -> Self {
        let from_top = cells_between(IVec2::ZERO, size).map(|cell| least + cell.with_y(size.y - 1 - cell.y));
        let mut props = self.props.clone();
        props.iter_mut().for_each(|prop| prop.cell -= least.as_vec2());
        let Self { name, setting, hint, rules, par, gems, kinds, .. } = self;
        let (name, setting, hint, rules, kinds) =
            (name.clone(), setting.clone(), hint.clone(), rules.clone(), kinds.clone());
        let symbols = from_top.map(|cell| self.symbol(cell) as u8).collect();
        Self { name, setting, hint, rules, par: *par, gems: *gems, kinds, props, size, symbols }
    }

    /// The cell that a [problem with a cell](Self::problem_at) is with.
    pub fn cell_of(&self, problem: &Problem) -> Option<IVec2> {
        let place = problem.place.as_ref()?;
        let below = self.to_string().lines().count().checked_sub(place.line)?;
        Some(IVec2::new(place.column as i32 - 1, below as i32)).filter(|&cell| self.contains(cell))
    }

    fn index(&self, cell: IVec2) -> usize {
        ((self.size.y - 1 - cell.y) * self.size.x + cell.x) as usize
    }
}
