//! The options that choose a run, which `play` and `sim` share.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, value_parser};
use jiff::civil::Date;

use crate::arcade::Daily;
use crate::arcade::run::Driver;
use crate::files::{self, Root};
use crate::games::kit::{Cabinet, ModeInfo, Seat, Setup, Skill};
use crate::problem::Problem;
use crate::sim::{Named, Player, Script};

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
    /// How many play, from 1 to 4 [default: one person, and as many bots as the mode needs]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=Player::MOST as i64))]
    players: Option<u8>,
    /// How many of them are bots: the last ones
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(0..=Player::MOST as i64))]
    bots: Option<u8>,
    /// How well the bots play
    #[arg(long, default_value = "normal", value_parser = PossibleValuesParser::new(Skill::NAMES).map(|name| Skill::named(&name).unwrap_or_default()))]
    skill: Skill,
    /// The seed of the random numbers [default: 1 for sim, a fresh one for play]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,

    /// Play a day's challenge, which has its own mode, level, seed and twist [default: today, in UTC]
    #[arg(long, value_name = "YYYY-MM-DD", conflicts_with_all = ["mode", "level", "seed"])]
    daily: Option<Option<Date>>,

    /// Take the inputs from a file with lines such as `30 tap jump` or `30 p2 tap jump`
    #[arg(long, value_name = "FILE", conflicts_with = "autopilot")]
    script: Option<PathBuf>,
    /// Let the game play itself, in every seat
    #[arg(long)]
    autopilot: bool,
    /// Save the run as a replay
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
}

impl RunOptions {
    pub fn setup(&self, root: &Root, cabinets: &[Cabinet], assignments: &[String]) -> Result<Setup, Problem> {
        let cabinet = Cabinet::find(cabinets, &self.game)?;
        let daily =
            self.day().map(|date| Daily::new(&files::load_content(root, &[cabinet]).0.games[0], date));
        let usual = daily.as_ref().map_or(&cabinet.info.modes[0], |daily| daily.mode);
        let mode = self.mode.as_ref().map_or(Ok(usual), |name| cabinet.info.mode(name))?;
        let mut tuning = files::load_tuning(root, cabinet)?;
        let twist = daily.iter().flat_map(Daily::assignments);
        twist
            .chain(assignments.iter().map(String::as_str))
            .try_for_each(|assignment| tuning.set(assignment))?;
        files::check_figures(root, &tuning)?;
        cabinet.check_tuning(&tuning)?;
        let level = match &self.level {
            Some(path) => Some(files::load_loose_level(root, cabinet, &tuning, path)?.level),
            None if let Some(daily) = &daily => daily.level.clone().map(|listed| listed.level),
            None => files::first_level(root, cabinet, &tuning, mode)?.map(|listed| listed.level),
        };
        let seed = self.seed.or(daily.map(|daily| daily.seed)).unwrap_or(1);
        let setup = Setup { cabinet, mode, seed, tuning, level, seats: self.seats(mode)? };
        setup.seats().map(|_| setup)
    }

    /// The day whose challenge is asked for.
    pub fn day(&self) -> Option<Date> {
        self.daily.map(|date| date.unwrap_or_else(crate::platform::today))
    }

    fn seats(&self, mode: &ModeInfo) -> Result<Vec<Seat>, Problem> {
        let (least, bots) = (*mode.players().start(), self.bots.map(usize::from));
        let is_driven = self.script.is_some() || self.autopilot;
        let (players, bots) = match self.players.map(usize::from) {
            Some(players) => (players, bots.unwrap_or(0)),
            None if let Some(bots) = bots => (least.max(bots + 1).min(Player::MOST), bots),
            None => (least, if is_driven { 0 } else { least - 1 }),
        };
        match bots <= players {
            true => Ok(Seat::row(players, bots, self.skill)),
            false => Err(Problem::new(format!(
                "`--bots {bots}` is more than `--players {players}`, which counts them too"
            ))),
        }
    }

    pub fn driver(&self, setup: &Setup) -> Result<Driver, Problem> {
        let persons = setup.seats.iter().filter(|seat| seat.bot.is_none()).count();
        match &self.script {
            Some(path) => files::read_text(path)?.parse(|text| {
                let script = Script::parse(text, setup.cabinet.info.buttons)?;
                match script.players() {
                    named if named <= persons => Ok(Driver::Script(script)),
                    named if named <= setup.seats.len() => {
                        Err(Problem::new(format!("it has lines for p{named}, who is a bot")))
                    }
                    named => {
                        Err(Problem::new(format!("it has lines for p{named}: give `--players {named}`")))
                    }
                }
            }),
            None if self.autopilot => Ok(Driver::Autopilot),
            None => Ok(Driver::Player),
        }
    }
}
