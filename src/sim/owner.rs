//! The name in which timers and routines run.

use serde::{Deserialize, Serialize};

/// Whose a timer or a routine is: one of a game's fixed few, or a thing in a [`Pool`](super::Pool).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Owner {
    /// Twice its number, and one more for its state.
    pub(super) list: u32,
    /// Zero, or the number of its pool.
    pub(super) group: u16,
    /// How many things have had its place in that pool before.
    generation: u16,
}

impl Owner {
    /// The game itself, which is the fixed owner number 0.
    pub const GAME: Self = Self::new(0);

    /// The fixed owner with this number. Number them without large gaps, like the items of a list.
    pub const fn new(index: usize) -> Self {
        Self::in_pool(0, index, 0)
    }

    pub(super) const fn in_pool(group: u16, index: usize, generation: u16) -> Self {
        Self { list: index as u32 * 2, group, generation }
    }

    /// Its number, or its place in its pool.
    pub const fn index(self) -> usize {
        self.list as usize / 2
    }

    /// This owner's present state. What is set in its name counts as the owner's too, but
    /// ends when the owner's [state machine](super::fsm) leaves the state.
    pub const fn state(self) -> Self {
        Self { list: self.list | 1, ..self }
    }

    /// The owner whose [`state`](Self::state) this is, or else this one.
    pub const fn itself(self) -> Self {
        Self { list: self.list & !1, ..self }
    }

    /// The lists that hold its timers: its own and its state's, or the state's alone.
    pub(super) fn lists(self) -> std::ops::Range<usize> {
        self.list as usize..self.state().list as usize + 1
    }
}
