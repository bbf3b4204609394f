//! `cubecade edit`, `convert` and `share`: three things to do with a level's file.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;

use super::play::open_window;
use super::{Common, printed};
use crate::arcade::{Payload, Plan};
use crate::files::{self, Kind, LooseLevel, Store};
use crate::games::kit::{Cabinet, Tile};
use crate::problem::Problem;

#[derive(Args)]
pub(super) struct ForGame {
    /// The game that a level is for [default: the one that suits it best]
    #[arg(long, value_name = "NAME")]
    game: Option<String>,
}

impl ForGame {
    /// The games that a level may be for. One that says nothing is most likely for a game with a goal.
    pub fn candidates(&self, cabinets: &[Cabinet]) -> Result<Vec<Cabinet>, Problem> {
        let mut all = cabinets.to_vec();
        all.sort_by_key(|cabinet| !cabinet.info.tiles.contains(&Tile::GOAL));
        self.game.as_ref().map_or(Ok(all), |game| Ok(vec![Cabinet::find(cabinets, game)?]))
    }

    /// Reads a level, and tells on standard error what in it was not understood.
    fn read(&self, path: &Path, common: &Common) -> Result<LooseLevel, Problem> {
        let loose = files::place_level(&common.root()?, &self.candidates(&common.games)?, path)?;
        loose.reading.flaw.iter().chain(&loose.reading.notes).for_each(super::check::note);
        Ok(loose)
    }
}

pub(super) fn edit(file: Option<PathBuf>, game: &ForGame, common: &Common) -> Result<(), Problem> {
    let (cabinet, mode, listed) = match &file {
        Some(path) if path.exists() || !files::has_extension(path, "txt") => {
            let LooseLevel { cabinet, mode, listed, .. } = game.read(path, common)?;
            (cabinet, mode, Some(listed))
        }
        _ => {
            let modes = |it: Cabinet| {
                it.info.modes.iter().filter(|mode| mode.has_levels).map(move |mode| (it, mode, None))
            };
            let folders = Vec::from_iter(file.iter().flat_map(|path| path.iter().rev().skip(1).take(2)));
            let is_named = |name: &str| folders.iter().any(|folder| folder.eq_ignore_ascii_case(name));
            let all = game.candidates(&common.games)?.into_iter().flat_map(modes);
            let best = all.min_by_key(|(it, mode, _)| (!is_named(it.info.name), !is_named(mode.name)));
            best.ok_or_else(|| Problem::new("this game is not played on levels"))?
        }
    };
    open_window(common, &common.games, |arcade, options| {
        options.new_level = file.filter(|_| listed.is_none());
        arcade.edit(Plan::new(arcade.content().place_of(cabinet), mode, listed));
        Ok(())
    })
}

pub(super) fn convert(file: &Path, game: &ForGame, common: &Common) -> Result<(), Problem> {
    printed(write!(std::io::stdout(), "{}", game.read(file, common)?.listed.level))
}

pub(super) fn share(file: &Path, game: &ForGame, common: &Common) -> Result<(), Problem> {
    let payload = match Kind::of(file, &common.games)? {
        Kind::Replay => Payload::of_replay(files::read_replay(file)?),
        Kind::Level if let Ok(payload) = files::decode(&files::read_text(file)?.text) => payload,
        _ => {
            let LooseLevel { cabinet, mode, listed, .. } = game.read(file, common)?;
            let replays = Store::find(common.data.as_deref()).load().0;
            Payload::of_level(cabinet, mode, &listed.level, &replays)
        }
    };
    printed(writeln!(
        std::io::stdout(),
        "{}",
        files::encode(&payload).map_err(|problem| problem.in_file(file.display()))?
    ))
}
