//! What a board asks of a lone snake. Its tiles and its rules say which it is.

use super::board::{Board, Ground};
use super::rules::Snake;
use super::serpent::Ending;
use crate::prelude::*;

/// An apple that lies there from the start, and does not grow back.
pub(super) const APPLE: Tile = Tile('A', "apple");
/// A cell that has to be slithered over.
pub(super) const SEEDBED: Tile = Tile('+', "seedbed");
/// The way out, once enough has been eaten.
pub(super) const BURROW: Tile = Tile('U', "burrow");
pub(super) const SURVIVE: &str = "survive";
/// The rule of a level on which a snake starves.
pub(super) const HUNGER: &str = "hunger";

#[data]
pub(super) enum Quest {
    /// Eat until the board is full. This is also what `versus` has.
    Endless,
    /// Eat as many apples as the tuning says.
    Apples,
    /// Eat the so many apples that the level has.
    Harvest(u32),
    /// Eat a few, and leave by the burrow on this cell.
    Escape(IVec2),
    /// Cover every seedbed, while growing.
    Sow { bare: Vec<IVec2>, sown: Vec<IVec2> },
    /// Last until the clock runs out, while growing.
    Survive,
}

impl Quest {
    pub fn of(level: &Level, board: &Board) -> Self {
        let bare = reachable(level, SEEDBED, board);
        match (reachable(level, APPLE, board).len(), reachable(level, BURROW, board).first()) {
            (count @ 1.., _) => Self::Harvest(count as u32),
            (_, Some(&burrow)) => Self::Escape(burrow),
            _ if !bare.is_empty() => Self::Sow { bare, sown: Vec::new() },
            _ if level.has_rule(SURVIVE) => Self::Survive,
            _ => Self::Apples,
        }
    }
}

/// The cells with a tile that the snake can get to.
pub(super) fn reachable(level: &Level, tile: Tile, board: &Board) -> Vec<IVec2> {
    let cells = level.find(tile).map(|cell| cell + board.min);
    cells.filter(|&cell| board.ground(cell) == Ground::Floor).collect()
}

impl Snake {
    /// How many apples it has to eat, if it has to.
    pub(super) fn quota(&self) -> Option<u32> {
        match self.quest {
            Quest::Apples => Some(self.course().apples),
            Quest::Harvest(count) => Some(count),
            Quest::Escape(_) => Some(self.tuning.quests.escape_apples),
            Quest::Endless | Quest::Sow { .. } | Quest::Survive => None,
        }
    }

    pub(super) fn has_eaten_enough(&self) -> bool {
        self.quota().is_some_and(|quota| self.apples >= quota)
    }

    /// The burrow, once it is open.
    pub(super) fn way_out(&self) -> Option<IVec2> {
        if let Quest::Escape(burrow) = self.quest { self.has_eaten_enough().then_some(burrow) } else { None }
    }

    /// How the quest has been fulfilled, if it has.
    pub(super) fn triumph(&self) -> Option<Ending> {
        match &self.quest {
            Quest::Apples | Quest::Harvest(_) => self.has_eaten_enough().then_some(Ending::AteEnough),
            Quest::Escape(_) => (self.way_out() == Some(self.head())).then_some(Ending::Escaped),
            Quest::Sow { bare, .. } => bare.is_empty().then_some(Ending::Sowed),
            Quest::Survive => (self.time_left() == Some(Ticks(0))).then_some(Ending::Survived),
            Quest::Endless => None,
        }
    }

    /// Every how many moves it grows without eating, if it does.
    pub(super) fn growth_period(&self) -> Option<u32> {
        match self.quest {
            Quest::Sow { .. } => Some(self.tuning.quests.sow_growth_moves),
            Quest::Survive => Some(self.tuning.quests.survive_growth_moves),
            _ => None,
        }
    }
}
