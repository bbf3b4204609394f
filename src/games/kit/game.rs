//! The two traits that make a game: its [`Rules`], and the [`Game`] that shows them in the arcade.

use std::fmt::Debug;

use glam::{Vec2, Vec3};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Art, Cue, Frame, Given, Info, Level, Tools, on_ground};
use crate::scene::Cube;
use crate::sim::{Inputs, Named, Outcome, Owner, Player, Ticks, World};

/// A game's state and how it changes. It is plain data that holds a [`Core`](crate::sim::Core), so the
/// same start and the same inputs always lead to the same state: `#[data(World)]` makes such a type.
pub trait Rules:
    World<Event: Clone + Debug + PartialEq + Serialize> + Clone + PartialEq + Serialize + DeserializeOwned + Send
{
    /// What its table in `assets/tuning/NAME.toml` is read into.
    type Tuning: DeserializeOwned;
    /// An enum of its modes that derives `Named`, or `()` if it has only `classic`.
    type Mode: Named;

    /// The game before its first tick: `Start`.
    fn new(start: Start<Self>) -> Self;

    /// Plays one tick: `FixedUpdate`. The timers and routines that are due follow it.
    fn step(&mut self);

    /// A timer has fired.
    fn on_timer(&mut self, _owner: Owner, _timer: Self::Timer) {}

    /// What is left on the clock, if it has one.
    fn time_left(&self) -> Option<Ticks> {
        None
    }

    /// Fires what is due in this tick. Call it in `step` to have that happen sooner than after it.
    fn fire_timers(&mut self) {
        while let Some((owner, timer)) = self.next_timer() {
            self.on_timer(owner, timer);
        }
    }
}

/// How a game shows in the arcade. None of this can change its state.
pub trait Game: Rules + Tools {
    /// Its name, modes and assets.
    const INFO: Info;

    /// Puts what moves on screen, with the camera and the light.
    fn view(&self, frame: &mut Frame);

    /// The cubes that stay as they are for the whole run.
    fn scenery(&self, _art: &Art) -> Vec<Cube> {
        Vec::new()
    }

    /// The sounds and effects that an event of the last tick starts.
    fn cue(&self, _event: &Self::Event, _art: &Art, _cues: &mut Vec<Cue>) {}

    /// In place of [`cue`](Self::cue), for a game that has to know whom an event was
    /// [emitted for](World::emit_for). Any other event comes as the first player's.
    fn cue_for(&self, _player: Player, event: &Self::Event, art: &Art, cues: &mut Vec<Cue>) {
        self.cue(event, art, cues);
    }

    /// Lines for the results screen, each a name and a value.
    fn results(&self) -> Vec<(&'static str, String)> {
        Vec::new()
    }

    /// What the run has come to, by name, for challenges. Those called `gems` open levels that ask for some.
    fn tallies(&self) -> Vec<(&'static str, u32)> {
        Vec::new()
    }

    /// The name of its tune in `assets/sound/`.
    fn tune(&self) -> &'static str {
        Self::INFO.name
    }

    /// Where a model stands that the level places in a cell, if it is this deep from front to back.
    fn site(&self, cell: Vec2, _depth: f32) -> Vec3 {
        on_ground(cell + 0.5, 0.0)
    }

    /// Begins a test: see [`Scenario`](super::Scenario).
    fn given() -> Given<Self> {
        Given::default()
    }

    /// Plays one whole tick. Ticks go on after the end, but outcome and score stay.
    fn play(&mut self, inputs: impl Into<Inputs>) {
        self.core_mut().advance(inputs);
        self.step();
        self.fire_timers();
    }

    /// How it stands.
    fn status(&self) -> Status {
        let core = self.core();
        Status {
            tick: self.now(),
            outcome: core.outcome(),
            score: core.score(),
            scores: core.scores(),
            winner: core.winner(),
            time_left: self.time_left(),
        }
    }

    /// What happened in the last tick.
    fn events(&self) -> &[Self::Event] {
        &self.core().events
    }
}

/// What a game starts from.
pub struct Start<G: Rules> {
    /// One of its modes.
    pub mode: G::Mode,
    /// For its [`Core`](crate::sim::Core).
    pub seed: u64,
    /// How many play: [`Player::all`] lists them.
    pub players: usize,
    /// Its numbers, all within their ranges.
    pub tuning: G::Tuning,
    /// The level. It has no cells if the mode is not played on one.
    pub level: Level,
}

/// How a game stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Status {
    /// How many ticks have been played.
    pub tick: Ticks,
    /// Whether it is over, and how.
    pub outcome: Outcome,
    /// The points so far, of all players together.
    pub score: u32,
    /// Each player's points.
    pub scores: [u32; Player::MOST],
    /// Who has won a contest.
    pub winner: Option<Player>,
    /// What is left on the clock, if it has one.
    pub time_left: Option<Ticks>,
}
