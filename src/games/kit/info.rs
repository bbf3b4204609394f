//! What menus and loaders need to know of a game.

use std::ops::RangeInclusive;

use super::Tile;
use crate::problem::{Problem, unknown};
use crate::scene::Colour;
use crate::sim::fsm::Edge;
use crate::sim::{Button, Named, OwnButton, Player};
use crate::source::{Embedded, Source};

/// A game's name, modes and assets. End it with `..Info::DEFAULT` to leave out the rest.
///
/// Words for players, here and in views, are each the name of a [message](super::Language), or else
/// are shown as they are.
#[derive(Clone, Copy, Debug)]
pub struct Info {
    /// On the command line, in tuning keys and in file names: `snake`.
    pub name: &'static str,
    /// In the menu: `Snake`.
    pub title: &'static str,
    /// Its colour in the menu.
    pub colour: Colour,
    /// Its modes, the default first.
    pub modes: &'static [ModeInfo],
    /// Its tuning, levels, figures and sounds: `embed!("assets")`.
    pub assets: Embedded,
    /// The characters that its levels may hold, beside walls, empty cells and the player.
    pub tiles: &'static [Tile],
    /// Whether its levels are seen from the side, with y up in the scene, and not from above.
    pub is_seen_from_side: bool,
    /// The words that a level's `rules:` heading may hold.
    pub level_rules: &'static [&'static str],
    /// Its own buttons: `ALL` of an enum that derives `Buttons`.
    pub buttons: &'static [OwnButton],
    /// Its own sounds: `NAMES` of an enum that derives `Sounds`.
    pub sounds: &'static [&'static str],
    /// Whether a player's run begins with their first press, and not as the countdown ends.
    pub waits_for_a_press: bool,
    /// Its state machines by name, for the diagrams in the docs.
    pub machines: &'static [(&'static str, &'static [Edge])],
}

impl Info {
    /// A game with one mode, and nothing of its own.
    pub const DEFAULT: Self = Self {
        name: "game",
        title: "Game",
        colour: Colour::WHITE,
        modes: &[ModeInfo::CLASSIC],
        assets: Embedded::NONE,
        tiles: &[],
        level_rules: &[],
        is_seen_from_side: false,
        buttons: &[],
        sounds: &[],
        waits_for_a_press: false,
        machines: &[],
    };

    /// The mode with this name.
    pub fn mode(&self, name: &str) -> Result<&'static ModeInfo, Problem> {
        let found = self.modes.iter().find(|mode| mode.name.eq_ignore_ascii_case(name));
        found.ok_or_else(|| Problem::new(unknown("mode", name, self.modes.iter().map(|mode| mode.name))))
    }

    /// The file that defines its tuning, if it has one.
    pub(super) fn tuning(&self) -> Option<Source> {
        self.assets.first_text(&format!("tuning/{}.", self.name), ".toml")
    }

    /// The level that a mode is played on when none is chosen.
    pub(super) fn first_level(&self, mode: &ModeInfo) -> Result<Source, Problem> {
        let folder = |name| format!("levels/{}/{name}/", self.name);
        let missing = || {
            Problem::new("this mode needs a level here, as a .txt").in_file(format!(
                "{}/{}",
                self.assets.folder,
                folder(mode.name)
            ))
        };
        mode.level_folders()
            .find_map(|name| self.assets.first_text(&folder(name), ".txt"))
            .ok_or_else(missing)
    }
}

/// One way to play a game. End it with `..ModeInfo::CLASSIC` to leave out the rest.
#[derive(Clone, Copy, Debug)]
pub struct ModeInfo {
    /// The `name()` of a variant of the game's [`Mode`](super::Rules::Mode).
    pub name: &'static str,
    /// What the player has to do, in a sentence or two.
    pub goal: &'static str,
    /// Its buttons, and in a word or two what they do.
    pub controls: &'static [(&'static [Button], &'static str)],
    /// Whether it is played on the levels in `assets/levels/GAME/MODE/`.
    pub has_levels: bool,
    /// Another mode, whose levels it is played on too.
    pub borrows_levels: Option<&'static str>,
    /// Whether several can play it, and how.
    pub multiplayer: Multiplayer,
    /// If it can be a round of a party, the `KEY=VALUE`s of tuning that make it short.
    pub party: Option<&'static [&'static str]>,
    /// What the player can choose before a run.
    pub options: &'static [ModeOption],
    /// Whether the ghost of the player's best run goes along unasked. Its seed must matter little.
    pub has_ghost: bool,
    /// Raise it when a change of rules makes old scores unlike new ones. The old are then kept apart.
    pub edition: u32,
}

/// Something that a player can choose, such as a speed. Each choice has score tables of its own.
#[derive(Clone, Copy, Debug)]
pub struct ModeOption {
    /// In the settings, after the game's name. The message `GAME-option-NAME` is its label.
    pub name: &'static str,
    /// Each choice, with the `KEY=VALUE`s of tuning that make it. The first is the usual one.
    pub choices: &'static [(&'static str, &'static [&'static str])],
}

impl ModeInfo {
    /// The one mode of a game whose `Mode` is `()`.
    pub const CLASSIC: Self = Self {
        name: <() as Named>::NAMES[0],
        goal: "",
        controls: &[],
        has_levels: false,
        borrows_levels: None,
        multiplayer: Multiplayer::No,
        party: None,
        options: &[],
        has_ghost: false,
        edition: 1,
    };

    /// How many can play it.
    pub fn players(&self) -> RangeInclusive<usize> {
        match self.multiplayer {
            Multiplayer::No => 1..=1,
            Multiplayer::Cooperative => 1..=Player::MOST,
            Multiplayer::Competitive => 2..=Player::MOST,
        }
    }

    /// The folders of `assets/levels/GAME/` that hold its levels.
    pub fn level_folders(&self) -> impl Iterator<Item = &'static str> + use<> {
        [self.name].into_iter().chain(self.borrows_levels)
    }
}

/// How many play a mode, and on whose side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Multiplayer {
    /// One alone.
    No,
    /// One to four, together.
    Cooperative,
    /// Two to four, against each other.
    Competitive,
}
