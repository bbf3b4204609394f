//! What was loaded from `assets/`.

use std::collections::BTreeMap;

use crate::games::kit::{Art, Cabinet, Level, Mode, Setup, Tuning, digest};

/// The art, and each game with its tuning and levels.
#[derive(Clone, Debug)]
pub struct Content {
    /// Palettes, figures and clips.
    pub art: Art,
    /// In the order of the menu.
    pub shelves: Vec<Shelf>,
}

/// One game's tuning and levels.
#[derive(Clone, Debug)]
pub struct Shelf {
    /// The game.
    pub cabinet: Cabinet,
    /// Its defaults, with the user's file over them.
    pub tuning: Tuning,
    /// Its levels, by mode.
    pub levels: BTreeMap<&'static str, Vec<Listed>>,
}

/// A level in a menu.
#[derive(Clone, Debug, PartialEq)]
pub struct Listed {
    /// Its file's path below the game's folder, or the whole path of one from outside the root.
    pub file: String,
    /// The level.
    pub level: Level,
    /// Whether it is just as it comes with the program.
    pub shipped: bool,
}

impl Listed {
    /// What its best time is kept under. Each version of a user's level has its own.
    pub(super) fn key(&self) -> String {
        match self.shipped {
            true => self.file.rsplit('/').next().unwrap_or_default().to_owned(),
            false => format!("{:016x}", digest(self.level.to_string().as_bytes())),
        }
    }
}

impl Content {
    /// These games with their default tuning, and no art or levels yet.
    pub fn bare(cabinets: &[Cabinet]) -> Self {
        let shelf = |&cabinet: &Cabinet| Shelf {
            cabinet,
            tuning: Tuning::defaults(cabinet.info),
            levels: BTreeMap::new(),
        };
        Self { art: Art::default(), shelves: cabinets.iter().map(shelf).collect() }
    }

    /// The place of a game in [`shelves`](Self::shelves). It panics if the game has none.
    pub fn place_of(&self, cabinet: Cabinet) -> usize {
        let place = self.shelves.iter().position(|shelf| shelf.cabinet.info.name == cabinet.info.name);
        place.expect("the game is one of the arcade's")
    }

    /// The games.
    pub fn cabinets(&self) -> Vec<Cabinet> {
        self.shelves.iter().map(|shelf| shelf.cabinet).collect()
    }
}

impl Shelf {
    /// The levels of a mode, in order.
    pub fn levels(&self, mode: &Mode) -> &[Listed] {
        self.levels.get(mode.name).map_or(&[], Vec::as_slice)
    }

    /// A run of this game with its present tuning.
    pub fn setup(&self, mode: &'static Mode, level: Option<Level>, seed: u64) -> Setup {
        Setup { cabinet: self.cabinet, mode, seed, tuning: self.tuning.clone(), level }
    }
}
