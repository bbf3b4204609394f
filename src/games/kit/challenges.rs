//! A game's challenges and daily twists, from its `assets/challenges/NAME.toml`. They are built in, so
//! that they are the same for everyone.

use serde::Deserialize;

use super::{Info, Outcome};
use crate::problem::parse_toml;

/// What such a file holds.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Challenges {
    /// Its `[[challenge]]` tables.
    #[serde(rename = "challenge")]
    pub list: Vec<Challenge>,
    /// Its `[[twist]]` tables.
    #[serde(rename = "twist")]
    pub twists: Vec<Twist>,
}

/// Something to do once, in one run.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Challenge {
    /// The message that is its title. With `-help` that says what to do.
    pub name: String,
    /// The mode that it has to be done in, if not any.
    pub mode: Option<String>,
    /// Whether the run has to be won.
    #[serde(default)]
    pub won: bool,
    /// One of the game's [tallies](super::Game::tallies), or `score`.
    pub tally: String,
    /// What that has to come to.
    pub at_least: u32,
    /// The colour, or the choice of an option, that is locked until it is done.
    pub unlocks: Option<String>,
}

/// One way in which a day's challenge can go.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Twist {
    /// The message that is its title. With `-help` that says what is different.
    pub name: String,
    /// The mode that is played.
    pub mode: String,
    /// The `KEY=VALUE`s of tuning that make it.
    pub set: Vec<String>,
}

impl Challenges {
    /// A game's own. It has none if it has no such file.
    ///
    /// # Panics
    /// If the file is not sound.
    pub fn of(game: &Info) -> Self {
        let file = game.assets.first_text(&format!("challenges/{}.", game.name), ".toml").unwrap_or_default();
        file.parse(parse_toml).unwrap_or_else(|problem| panic!("{problem}"))
    }
}

impl Challenge {
    /// Whether a run that ended so has done it.
    pub fn is_met(&self, mode: &str, outcome: Outcome, tallies: &[(&str, u32)]) -> bool {
        self.mode.as_ref().is_none_or(|own| own == mode)
            && (outcome == Outcome::Won || !self.won)
            && tallies.iter().any(|&(name, count)| name == self.tally && count >= self.at_least)
    }
}
