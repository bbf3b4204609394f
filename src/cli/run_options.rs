//! The options that choose a run, which `play` and `sim` share.

use std::path::PathBuf;

use clap::Args;

use crate::arcade::run::Driver;
use crate::files::{self, Root};
use crate::games::kit::{Cabinet, Setup};
use crate::problem::Problem;
use crate::sim::Script;

#[derive(Args)]
pub(super) struct RunOptions {
    /// One of the games listed below
    game: String,
    /// The mode to play [default: the game's first]
    #[arg(long, value_name = "NAME")]
    mode: Option<String>,
    /// The level to play on: a text grid or a Tiled map
    #[arg(long, value_name = "FILE")]
    pub level: Option<PathBuf>,
    /// The seed of the random numbers [default: 1 for sim, a fresh one for play]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Change a tuning value, such as snake.step_seconds=0.1; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
    /// Take the inputs from a file with lines such as `30 tap jump`
    #[arg(long, value_name = "FILE", conflicts_with = "autopilot")]
    script: Option<PathBuf>,
    /// Let the game play itself
    #[arg(long)]
    autopilot: bool,
    /// Save the run as a replay
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
}

impl RunOptions {
    pub fn setup(&self, root: &Root, cabinets: &[Cabinet]) -> Result<Setup, Problem> {
        let cabinet = Cabinet::find(cabinets, &self.game)?;
        let mode = self.mode.as_ref().map_or(Ok(&cabinet.info.modes[0]), |name| cabinet.info.mode(name))?;
        let mut tuning = files::load_tuning(root, cabinet)?;
        self.set.iter().try_for_each(|assignment| tuning.set(assignment))?;
        files::check_figures(root, &tuning)?;
        cabinet.check_tuning(&tuning)?;
        let level = match &self.level {
            Some(path) => Some(files::load_loose_level(root, cabinet, &tuning, path)?.level),
            None => files::first_level(root, cabinet, &tuning, mode)?.map(|listed| listed.level),
        };
        Ok(Setup { cabinet, mode, seed: self.seed.unwrap_or(1), tuning, level })
    }

    pub fn driver(&self, cabinet: Cabinet) -> Result<Driver, Problem> {
        match &self.script {
            Some(path) => files::read_text(path)?
                .parse(|text| Script::parse(text, cabinet.info.buttons))
                .map(Driver::Script),
            None if self.autopilot => Ok(Driver::Autopilot),
            None => Ok(Driver::Player),
        }
    }
}
