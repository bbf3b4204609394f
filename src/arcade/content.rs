//! What was loaded from `assets/`.

use std::collections::BTreeMap;

use crate::games::kit::{
    Art, Cabinet, Challenges, Language, Level, ModeInfo, Palette, Setup, Tuning, digest,
};

/// The art, and each game with its tuning and levels.
#[derive(Clone, Debug)]
pub struct Content {
    /// Palettes, figures and clips.
    pub art: Art,
    /// By tag. The one in use is the art's.
    pub languages: BTreeMap<String, Language>,
    /// In the order of the menu.
    pub games: Vec<GameContent>,
}

/// One game's tuning and levels.
#[derive(Clone, Debug)]
pub struct GameContent {
    /// The game.
    pub cabinet: Cabinet,
    /// Its defaults, with the user's file over them.
    pub tuning: Tuning,
    /// Its challenges and daily twists.
    pub challenges: Challenges,
    /// Its levels, by mode.
    pub levels: BTreeMap<&'static str, Vec<LevelEntry>>,
}

/// A level in a menu.
#[derive(Clone, Debug, PartialEq)]
pub struct LevelEntry {
    /// Its file's path below the game's folder, or the whole path of one from outside the root.
    pub file: String,
    /// The level.
    pub level: Level,
    /// Whether it is just as it comes with the program.
    pub shipped: bool,
}

impl LevelEntry {
    /// The level without the file that is added to a name which two levels have.
    pub fn as_written(&self) -> Level {
        let mut level = self.level.clone();
        level.name = level.name.trim_end_matches(&format!(" ({})", self.file)).into();
        level
    }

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
        let loaded = |&cabinet: &Cabinet| GameContent {
            cabinet,
            tuning: Tuning::defaults(cabinet.info),
            levels: BTreeMap::new(),
            challenges: Challenges::of(cabinet.info),
        };
        let languages = [(Language::ENGLISH.to_owned(), Language::default())].into();
        Self { art: Art::default(), languages, games: cabinets.iter().map(loaded).collect() }
    }

    /// The place of a game in [`games`](Self::games). It panics if the game has none.
    pub fn place_of(&self, cabinet: Cabinet) -> usize {
        let place = self.games.iter().position(|loaded| loaded.cabinet.info.name == cabinet.info.name);
        place.expect("the game is one of the arcade's")
    }

    /// The language for a tag or a locale such as `ko_KR.UTF-8`: that very one, or else any of its kind.
    pub fn language(&self, locale: &str) -> Option<&Language> {
        let tag = locale.split(['.', '@']).next().unwrap_or_default().replace('_', "-").to_lowercase();
        let kind = |tag: &'_ str| tag.split('-').next().unwrap_or_default().to_owned();
        let of_its_kind =
            || self.languages.iter().find(|(other, _)| kind(other) == kind(&tag)).map(|it| it.1);
        self.languages.get(&tag).or_else(of_its_kind)
    }

    /// The palettes that have all that the game at this place draws its levels with.
    pub(super) fn settings(&self, game: usize) -> Vec<String> {
        let (levels, palettes) = (self.games[game].levels.values().flatten(), &self.art.palettes);
        let shipped =
            levels.filter(|it| it.shipped).filter_map(|it| palettes.get(it.level.setting.as_ref()?));
        let needed = Palette::paints_in_all(shipped);
        let fitting =
            palettes.iter().filter(|(_, it)| needed.iter().all(|&paint| it.paints.contains_key(paint)));
        fitting.map(|(name, _)| name.clone()).collect()
    }

    /// The games.
    pub fn cabinets(&self) -> Vec<Cabinet> {
        self.games.iter().map(|loaded| loaded.cabinet).collect()
    }
}

impl GameContent {
    /// The levels of a mode, in order.
    pub fn levels(&self, mode: &ModeInfo) -> &[LevelEntry] {
        self.levels.get(mode.name).map_or(&[], Vec::as_slice)
    }

    /// A run of this game with its present tuning.
    pub fn setup(&self, mode: &'static ModeInfo, level: Option<Level>, seed: u64) -> Setup {
        Setup { cabinet: self.cabinet, mode, seed, tuning: self.tuning.clone(), level, seats: Vec::new() }
    }
}
