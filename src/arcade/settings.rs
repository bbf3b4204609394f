//! What the player has chosen in the settings menu.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::KeyMap;
use crate::games::kit::{Seat, SeatColour};
use crate::problem::Problem;
use crate::scene::Quality;
use crate::sim::{Named, Player};

/// More than this many faults are not worth telling at once.
const MOST_FAULTS: usize = 8;

/// The settings, as they are stored. What a file leaves out has its default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// The tag of a language. With none, it is the system's.
    pub language: Option<String>,
    /// The name of a look.
    pub look: String,
    /// With none chosen, it suits the adapter.
    pub quality: Option<Quality>,
    /// Whether the window fills the screen.
    pub full_screen: bool,
    /// Whether frames wait for the screen.
    pub vsync: bool,
    /// In percent.
    pub music_volume: u8,
    /// In percent.
    pub effects_volume: u8,
    /// No shake, and no motion that is only for show.
    pub reduced_motion: bool,
    /// How fast ticks come, in percent. Each tick is the same at any speed.
    pub game_speed: u8,
    /// Whether the best run goes along as a ghost, in the modes that have one.
    pub ghosts: bool,
    /// The players' names, by seat.
    pub names: Vec<String>,
    /// Their colours.
    pub colours: Vec<SeatColour>,
    /// How many rounds a party has.
    pub party_rounds: u8,
    /// What has been chosen of the games' options, by `GAME.OPTION`.
    pub options: BTreeMap<String, String>,
    /// Each slider that has been moved, by `LOOK.SLIDER`: where it is, and where its file had it then.
    pub sliders: BTreeMap<String, [f64; 2]>,
    /// Each button's keys.
    pub keys: KeyMap,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            language: None,
            look: "default".to_owned(),
            quality: None,
            full_screen: false,
            vsync: true,
            music_volume: 60,
            effects_volume: 80,
            reduced_motion: false,
            game_speed: 100,
            names: Vec::new(),
            colours: Vec::new(),
            party_rounds: 4,
            ghosts: true,
            options: BTreeMap::new(),
            sliders: BTreeMap::new(),
            keys: KeyMap::default(),
        }
    }
}

impl Settings {
    /// The least [`game_speed`](Self::game_speed).
    pub const SLOWEST: u8 = 50;

    /// What cannot be done as it stands in `text`, the file that these settings were read from.
    pub fn faults(&self, text: &str) -> Vec<Problem> {
        let percents = [
            ("music_volume", self.music_volume, 0),
            ("effects_volume", self.effects_volume, 0),
            ("game_speed", self.game_speed, Self::SLOWEST),
            ("party_rounds", self.party_rounds, 1),
        ];
        let outside = percents.into_iter().filter(|&(_, value, least)| !(least..=100).contains(&value));
        let numbers =
            outside.map(|(name, _, least)| (name.to_owned(), format!("`{name}` goes from {least} to 100")));
        let mut seen = std::collections::BTreeSet::new();
        let keys = self.keys.all_keys().filter(|&key| seen.insert(key)).filter_map(|key| {
            let spellings =
                [key.0.as_ref(), key.label()].map(|name| format!("\"{name}\"").to_ascii_lowercase());
            let written = spellings.into_iter().find(|name| text.to_ascii_lowercase().contains(name));
            Some((written.unwrap_or_default(), self.keys.fault_of(key)?))
        });
        let place = |(written, cause): (String, String)| {
            Problem::at(text, text.to_ascii_lowercase().find(&written).unwrap_or(0), cause)
        };
        numbers.chain(keys).take(MOST_FAULTS).map(place).collect()
    }

    /// The name of whoever sits in a seat. It is empty if they have chosen none.
    pub fn name(&self, player: Player) -> String {
        self.names.get(player.index()).map_or(String::new(), |name| Seat::tidy_name(name))
    }

    /// Gives a seat a name.
    pub fn rename(&mut self, player: Player, name: &str) {
        self.names.resize(Player::MOST, String::new());
        self.names[player] = Seat::tidy_name(name);
    }

    /// Every colour once: each seat's, and then those that are free.
    pub fn colours(&self) -> Vec<SeatColour> {
        let mut colours = Vec::new();
        for &colour in self.colours.iter().chain(SeatColour::ALL) {
            colours.extend((!colours.contains(&colour)).then_some(colour));
        }
        colours
    }

    /// Moves a seat's name and colour to the end, as the others close up when its player leaves.
    pub fn vacate(&mut self, player: Player) {
        self.names.resize(Player::MOST, String::new());
        self.colours = self.colours()[..Player::MOST].into();
        self.names[player.index()..].rotate_left(1);
        self.colours[player.index()..].rotate_left(1);
    }

    /// The volumes of music and of effects, from 0 to 1.
    pub fn volumes(&self) -> (f32, f32) {
        let part = |percent: u8| f32::from(percent.min(100)) / 100.0;
        (part(self.music_volume), part(self.effects_volume))
    }

    /// The game's speed, where 1 is the usual.
    pub fn speed(&self) -> f32 {
        f32::from(self.game_speed.clamp(Self::SLOWEST, 100)) / 100.0
    }
}
