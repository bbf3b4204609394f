//! The daily challenge: a seed, a twist and a level, which follow from the game and the date alone.

use jiff::civil::Date;

use super::{GameContent, LevelEntry};
use crate::games::kit::{ModeInfo, Twist, digest};
use crate::sim::Random;

/// One game's challenge for one day.
#[derive(Clone, Debug)]
pub struct Daily {
    /// The day.
    pub date: Date,
    /// Its seed.
    pub seed: u64,
    /// Its mode: the twist's, or else the game's first.
    pub mode: &'static ModeInfo,
    /// One of the levels that come with the game, if the mode has any.
    pub level: Option<LevelEntry>,
    /// Its twist, if the game has any. They come in turn.
    pub twist: Option<Twist>,
}

impl Daily {
    /// A game's challenge for a day.
    pub fn new(game: &GameContent, date: Date) -> Self {
        let (info, twists) = (game.cabinet.info, &game.challenges.twists);
        let seed = digest(format!("{} {date}", info.name).as_bytes());
        let day = (date.duration_since(Date::MIN).as_hours() / 24) as usize;
        let twist = twists.get(day % twists.len().max(1)).cloned();
        let mode = twist.as_ref().and_then(|twist| info.mode(&twist.mode).ok()).unwrap_or(&info.modes[0]);
        // A level that the user has edited keeps its place, so that their days are everyone's.
        let is_built_in = |listed: &&LevelEntry| {
            let text = info.assets.first_text(&format!("levels/{}/{}", info.name, listed.file), ".txt");
            text.is_some() && listed.level.gems.is_none()
        };
        let levels = Vec::from_iter(game.levels(mode).iter().filter(is_built_in));
        Self { date, seed, mode, level: Random::new(seed).pick(&levels).map(|&listed| listed.clone()), twist }
    }

    /// The `KEY=VALUE`s of tuning that make its twist.
    pub fn assignments(&self) -> impl Iterator<Item = &str> {
        self.twist.iter().flat_map(|twist| &twist.set).map(String::as_str)
    }
}
