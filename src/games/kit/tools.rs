//! What a game can add for the inspector, the autopilot, replays and `check`. All of it is optional.

use glam::{IVec2, Vec2};
use serde::Serialize;

use super::{Contradiction, Insight, Level, Rules, Skill, Subject};
use crate::problem::Problem;
use crate::sim::{Input, Owner, Player, Random, Script};

/// Every method has a default, so `impl Tools for MyGame {}` will do to begin with.
pub trait Tools: Rules {
    /// What can be picked in the inspector, the player first.
    fn subjects(&self) -> Vec<Subject> {
        Vec::new()
    }

    /// What the inspector shows of one of the [`subjects`](Self::subjects).
    fn inspect(&self, _subject: Owner) -> Insight {
        Insight::default()
    }

    /// Takes new tuning in mid-run, and says whether it could. If not, the run starts again.
    fn retune(&mut self, _tuning: Self::Tuning) -> bool {
        false
    }

    /// A player that takes over from here, with nothing but buttons.
    fn autopilot(&self) -> Pilot<Self> {
        Box::new(|_| Input::default())
    }

    /// A player for one seat among several. A mode that has no others can leave this to the autopilot.
    fn bot(&self, _bot: Bot) -> Pilot<Self> {
        self.autopilot()
    }

    /// The `state` that `cubecade sim` prints. By default that is every field but the core.
    fn report(&self) -> impl Serialize {
        self
    }

    /// What a player can see of the state, beside outcome, score and clock. Replays are checked
    /// against this, so whatever it leaves out can be refactored without troubling them.
    fn fingerprint(&self) -> impl Serialize {}

    /// The kinds of monster that a level may place with its `kinds:` heading.
    fn kinds(_tuning: &Self::Tuning) -> Vec<String> {
        Vec::new()
    }

    /// Refuses tuning whose values are each in range, but do not go together.
    fn check_tuning(_tuning: &Self::Tuning) -> Result<(), Contradiction> {
        Ok(())
    }

    /// Refuses a level that is well formed, but cannot be played.
    fn check_level(_level: &Level) -> Result<(), Problem> {
        Ok(())
    }

    /// Searches for a way to the goal, if there is one to reach, and tells `progress` how much of
    /// the search's budget is spent, from 0 to 1.
    fn solve(&self, _progress: &mut dyn FnMut(f32)) -> Option<Verdict> {
        None
    }

    /// The cells of prizes off the way to the goal, such as gems, to which a search finds no way.
    fn out_of_reach(&self, _progress: &mut dyn FnMut(f32)) -> Vec<IVec2> {
        Vec::new()
    }

    /// Names a broken invariant, if there is one. Random play asks after every tick.
    fn audit(&self) -> Result<(), String> {
        Ok(())
    }
}

/// Gives the input for the next tick. It may remember plans, but uses no clock and no dice of its
/// own beyond a seeded [`Random`](crate::sim::Random).
pub type Pilot<G> = Box<dyn FnMut(&G) -> Input + Send>;

/// What a [bot](Tools::bot) is made from.
#[derive(Clone, Debug)]
pub struct Bot {
    /// Whom it plays for.
    pub player: Player,
    /// How well.
    pub skill: Skill,
    /// Its own dice, which differ from seat to seat and from seed to seed.
    pub random: Random,
}

/// A position as nearly as a player can tell it, for a [`Tools::fingerprint`]: in sixteenths of a cell.
pub fn roughly(position: Vec2) -> [i32; 2] {
    (position * 16.0).round().as_ivec2().into()
}

/// What a search for the goal found.
#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    /// This script gets there.
    Reached(Script),
    /// Walls shut the goal off. The cell is the nearest to it.
    Unreachable(IVec2),
    /// The search ran out of new places, though finer timing might find more. The cell is the nearest to the goal.
    NotFound(IVec2),
    /// Winning takes a kill that cannot be made: that of the monster in this cell.
    OutOfReach(IVec2),
    /// The budget ran out first. The cell is the nearest to the goal.
    GaveUp(IVec2),
}
