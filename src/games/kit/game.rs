//! The one trait that a game implements.

use std::fmt::Debug;

use glam::{Vec2, Vec3};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Art, Contradiction, Cue, Frame, Given, Insight, Level, Subject, Tile, on_ground};
use crate::problem::{Problem, unknown};
use crate::scene::{Colour, Cube};
use crate::sim::fsm::Edge;
use crate::sim::{Button, Input, Owner, Script, Ticks};

/// A game is plain data that holds its own clock, timers and random numbers, so the same start
/// and the same inputs always lead to the same state. The first five methods make it playable;
/// the others have defaults.
pub trait Game: Clone + PartialEq + Serialize + DeserializeOwned + Send + 'static {
    /// Its name, modes and default tuning.
    const INFO: Info;

    /// What its table in [`Info::tuning`] is read into.
    type Tuning: DeserializeOwned;
    /// What can happen in it.
    type Event: Clone + Debug + PartialEq + Serialize;

    /// The game before its first tick.
    fn new(start: Start<Self::Tuning>) -> Self;

    /// Plays one tick: `FixedUpdate`. Ticks go on after the end, but outcome and score stay.
    fn step(&mut self, input: Input);

    /// How it stands.
    fn status(&self) -> Status;

    /// What happened in the last tick.
    fn events(&self) -> &[Self::Event];

    /// Puts what moves on screen, with the camera and the light.
    fn view(&self, frame: &mut Frame);

    /// The cubes that stay as they are for the whole run.
    fn scenery(&self, _art: &Art) -> Vec<Cube> {
        Vec::new()
    }

    /// Where a model stands that the level places in a cell, if it is this deep from front to back.
    fn site(&self, cell: Vec2, _depth: f32) -> Vec3 {
        on_ground(cell + 0.5, 0.0)
    }

    /// The sounds and effects that an event of the last tick starts.
    fn cue(&self, _event: &Self::Event, _art: &Art, _cues: &mut Vec<Cue>) {}

    /// Lines for the results screen, each a name and a value.
    fn results(&self) -> Vec<(&'static str, String)> {
        Vec::new()
    }

    /// The `state` that `cubecade sim` prints.
    fn report(&self) -> impl Serialize {
        self
    }

    /// What a player can see of the state, beside its [`status`](Self::status). Replays are checked
    /// against this, so whatever it leaves out can be refactored without troubling them.
    fn fingerprint(&self) -> impl Serialize {}

    /// Refuses tuning whose values are each in range, but do not go together.
    fn check_tuning(_tuning: &Self::Tuning) -> Result<(), Contradiction> {
        Ok(())
    }

    /// Refuses a level that is well formed, but cannot be played.
    fn check_level(_level: &Level) -> Result<(), Problem> {
        Ok(())
    }

    /// A player that takes over from here, with nothing but buttons.
    fn autopilot(&self) -> Pilot<Self> {
        Box::new(|_| Input::default())
    }

    /// Searches for a way to the goal, if there is one to reach, and tells `progress` how much of
    /// the search's budget is spent, from 0 to 1.
    fn solve(&self, _progress: &mut dyn FnMut(f32)) -> Option<Verdict> {
        None
    }

    /// What can be picked in the inspector, the player first.
    fn subjects(&self) -> Vec<Subject> {
        Vec::new()
    }

    /// What the inspector shows of one of the [`subjects`](Self::subjects).
    fn inspect(&self, _subject: Owner) -> Insight {
        Insight::default()
    }

    /// Names a broken invariant, if there is one. Random play asks after every tick.
    fn audit(&self) -> Result<(), String> {
        Ok(())
    }

    /// Begins a test: see [`Scenario`](super::Scenario).
    fn given() -> Given<Self> {
        Given::default()
    }
}

/// Gives the input for the next tick. It may remember plans, but uses no clock and no dice of its
/// own beyond a seeded [`Random`](crate::sim::Random).
pub type Pilot<G> = Box<dyn FnMut(&G) -> Input + Send>;

/// What menus and loaders need to know of a game.
#[derive(Clone, Copy, Debug)]
pub struct Info {
    /// On the command line, in tuning keys and in file names: `snake`.
    pub name: &'static str,
    /// In the menu: `Snake`.
    pub title: &'static str,
    /// Its colour in the menu.
    pub colour: Colour,
    /// Its modes, the default first.
    pub modes: &'static [Mode],
    /// Its default tuning: see [`Tuning`](super::Tuning).
    pub tuning: &'static str,
    /// The characters that its levels may hold, beside walls, empty cells and the player.
    pub tiles: &'static [Tile],
    /// Its state machines by name, for the diagrams in the docs.
    pub machines: &'static [(&'static str, &'static [Edge])],
}

impl Info {
    /// The mode with this name.
    pub fn mode(&self, name: &str) -> Result<&'static Mode, Problem> {
        let found = self.modes.iter().find(|mode| mode.name.eq_ignore_ascii_case(name));
        found.ok_or_else(|| Problem::new(unknown("mode", name, self.modes.iter().map(|mode| mode.name))))
    }
}

/// One way to play a game.
#[derive(Clone, Copy, Debug)]
pub struct Mode {
    /// On the command line and in the menu: `classic`.
    pub name: &'static str,
    /// What the player has to do, in a sentence or two.
    pub goal: &'static str,
    /// Its buttons, and in a word or two what they do.
    pub controls: &'static [(&'static [Button], &'static str)],
    /// If it is played on a level, the text of the one to use when none is chosen. The menu offers
    /// the files in `assets/levels/GAME/MODE/`.
    pub level: Option<&'static str>,
}

/// What a game starts from.
#[derive(Clone, Debug)]
pub struct Start<T> {
    /// The name of one of its modes.
    pub mode: &'static str,
    /// For its random numbers.
    pub seed: u64,
    /// Its numbers, all within their ranges.
    pub tuning: T,
    /// There is one exactly if the mode has a [`level`](Mode::level).
    pub level: Option<Level>,
}

/// How a game stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Status {
    /// How many ticks have been played.
    pub tick: Ticks,
    /// Whether it is over, and how.
    pub outcome: Outcome,
    /// The points so far.
    pub score: u32,
    /// What is left on the clock, if it has one.
    pub time_left: Option<Ticks>,
}

/// Whether a game is over, and how.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Outcome {
    /// It goes on.
    #[default]
    Playing,
    /// The player did what there was to do.
    Won,
    /// The player died.
    Lost,
    /// Time ran out.
    Finished,
}

impl Outcome {
    /// Whether play has ended.
    pub fn is_over(self) -> bool {
        self != Self::Playing
    }
}

/// What a search for the goal found.
#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    /// This script gets there.
    Reached(Script),
    /// Walls shut the goal off. The cell is the nearest to it.
    Unreachable(glam::IVec2),
    /// The search ran out of new places, though finer timing might find more. The cell is the nearest to the goal.
    NotFound(glam::IVec2),
    /// Winning takes a kill that cannot be made: that of the monster in this cell.
    OutOfReach(glam::IVec2),
    /// The budget ran out first. The cell is the nearest to the goal.
    GaveUp(glam::IVec2),
}
