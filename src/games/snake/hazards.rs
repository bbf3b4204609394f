//! Spikes that rise and sink, and bees that fly to and fro. Both follow from the number of moves alone, and
//! only the head has to fear them.

use crate::prelude::*;

pub(super) const SPIKES: Tile = Tile('X', "thorns");
/// One that flies across, and one that flies up and down.
pub(super) const BEES: [Tile; 2] = [Tile('E', "bee"), Tile('N', "climber")];
pub(super) const MOST_BEES: usize = 64;

/// Spikes are down for so many moves, and then up for so many.
pub(super) const DOWN: u32 = 10;
pub(super) const UP: u32 = 6;
/// A bee flies a cell in so many of the snake's moves.
pub(super) const BEE_PACE: u32 = 2;

#[data(Default, Eq)]
pub(super) struct Hazards {
    /// In order, so that one is quickly found.
    pub spikes: Vec<[i32; 2]>,
    pub bees: Vec<Bee>,
}

#[data(Copy, Eq)]
pub(super) struct Bee {
    /// The low end of its way, and its direction from there.
    from: IVec2,
    step: IVec2,
    length: u32,
    head_start: u32,
}

impl Hazards {
    /// Those of a level whose bottom left cell is at `origin`. A bee turns at a wall, or at the level's edge.
    pub fn of(level: &Level, origin: IVec2) -> Self {
        let mut spikes = Vec::from_iter(level.find(SPIKES).map(|cell| (cell + origin).to_array()));
        spikes.sort_unstable();
        let is_open = |cell: IVec2| {
            cell.min_element() >= 0 && cell.cmplt(level.size()).all() && level.at(cell) != Tile::SOLID.0
        };
        let bee = |cell: IVec2, step: IVec2| {
            let [back, ahead] =
                [-step, step].map(|way| (1..).take_while(|&far| is_open(cell + way * far)).count() as u32);
            Bee { from: cell + origin - step * back as i32, step, length: back + ahead, head_start: back }
        };
        let bees = BEES
            .into_iter()
            .zip(IVec2::AXES)
            .flat_map(|(tile, step)| level.find(tile).map(move |cell| bee(cell, step)));
        Self { spikes, bees: bees.collect() }
    }

    pub fn has_spikes(&self, cell: IVec2) -> bool {
        self.spikes.binary_search(&cell.to_array()).is_ok()
    }

    /// Whether a head that enters a cell in the move with this number dies.
    pub fn strike(&self, cell: IVec2, number: u32) -> bool {
        let stings = |bee: &Bee| [number.saturating_sub(1), number].iter().any(|&it| bee.cell(it) == cell);
        number % (DOWN + UP) >= DOWN && self.has_spikes(cell) || self.bees.iter().any(stings)
    }
}

impl Bee {
    /// Where it is after so many moves.
    pub fn cell(&self, moves: u32) -> IVec2 {
        let along = (moves / BEE_PACE + self.head_start) % (2 * self.length).max(1);
        self.from + self.step * along.min(2 * self.length - along) as i32
    }
}
