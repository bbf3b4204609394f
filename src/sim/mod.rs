//! Time and behaviour, as plain data: the part that stands in for Unity.
//!
//! Everything that waits is a timer in one [`Timers`] queue. A [`routine`](mod@routine) is a timer that
//! holds its place and its variables, and a state of an [`fsm`] owns the timers that it sets. So
//! cancelling, pausing, copying and saving work the same way for all three. A [`Core`] holds that queue
//! and what else every game needs.

pub mod animator;
pub mod fsm;
pub mod routine;
pub mod steering;

mod agent;
mod collision;
mod core;
mod flow_field;
mod input;
mod nav_grid;
mod neighbours;
mod owner;
mod path;
mod player;
mod pool;
mod random;
mod script;
mod senses;
mod ticks;
mod timers;

pub use agent::Agent;
pub(crate) use collision::SIDES;
pub use collision::{Bounds, Grid, Hit, Layers, Slide, cell_at, cells_between, middle_of};
pub use cubecade_macros::{Buttons, Named, World, data, routine};
pub use flow_field::FlowField;
pub use input::{Button, Controls, Input, Inputs, OwnButton};
pub use nav_grid::{NavGrid, Terrain};
pub use neighbours::{Neighbour, Neighbours};
pub use owner::Owner;
pub use path::find_path;
pub use player::Player;
pub use pool::Pool;
pub use random::Random;
pub use script::Script;
pub use senses::{Crossing, SightCone, Trigger};
pub use ticks::{FixedTimestep, Seconds, Ticks};
pub use timers::{Pending, TimerId, Timers};

pub use self::core::{Cache, Core, Outcome, World};

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;

/// A small value that can be copied, compared and saved: a timer, a state. `#[data(Copy)]` makes one.
pub trait Data: Copy + Debug + PartialEq + Serialize + DeserializeOwned + 'static {}

impl<T: Copy + Debug + PartialEq + Serialize + DeserializeOwned + 'static> Data for T {}

/// An enum whose variants have names in files and on the command line. `#[derive(Named)]` makes one.
pub trait Named: Copy + 'static {
    /// Every variant, in order.
    const ALL: &[Self];
    /// Their names, in snake case.
    const NAMES: &[&str];

    /// Its name.
    fn name(self) -> &'static str;

    /// Its place in [`ALL`](Self::ALL).
    fn index(self) -> usize;

    /// The variant with this name.
    fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|it| it.name() == name)
    }
}

/// The one mode of a game that has no others.
impl Named for () {
    const ALL: &[Self] = &[()];
    const NAMES: &[&str] = &["classic"];

    fn name(self) -> &'static str {
        Self::NAMES[0]
    }

    fn index(self) -> usize {
        0
    }
}

/// Property tests try the same cases on every run, and write no files.
#[cfg(test)]
pub(crate) fn seeded() -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases: 128, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
