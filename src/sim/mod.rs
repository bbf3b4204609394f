//! Time and behaviour, as plain data: the part that stands in for Unity.
//!
//! Everything that waits is a timer in one [`Timers`] queue. A [`routine`] is a timer that holds
//! its next step, and a state of an [`fsm`] owns the timers that it sets. So cancelling, pausing,
//! copying and saving work the same way for all three.

pub mod animator;
pub mod fsm;
pub mod routine;

mod collision;
mod input;
mod random;
mod script;
mod ticks;
mod timers;

pub use collision::{Bounds, Grid, Hit, Layers, Slide, cell_at, cells_between};
pub use input::{Button, Controls, Input};
pub use random::Random;
pub use script::Script;
pub use ticks::{Metronome, Seconds, Ticks};
pub use timers::{Owner, Pending, TimerId, Timers};

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;

/// A small value that can be copied, compared and saved: a timer, a step, a state.
/// Deriving `Clone, Copy, Debug, PartialEq, Serialize, Deserialize` makes one.
pub trait Data: Copy + Debug + PartialEq + Serialize + DeserializeOwned + 'static {}

impl<T: Copy + Debug + PartialEq + Serialize + DeserializeOwned + 'static> Data for T {}

/// What routines and states act on, usually the whole game: anything with a timer queue.
pub trait World {
    /// The enum that its timers carry.
    type Timer: Data;

    /// Its queue.
    fn timers(&mut self) -> &mut Timers<Self::Timer>;
}

/// Property tests try the same cases on every run, and write no files.
#[cfg(test)]
pub(crate) fn seeded() -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases: 128, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
