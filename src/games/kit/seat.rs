//! Who sits in each seat of a run. Rules never know: they are only told how many there are.

use unicode_normalization::UnicodeNormalization;

use crate::problem::unknown;
use crate::scene::Colour;
use crate::sim::{Named, Player, data};

/// A player as the screen shows them, and whether a bot plays for them.
#[data]
pub struct Seat {
    /// With none, they are called by their number.
    pub name: String,
    /// No two in a run share one.
    pub colour: SeatColour,
    /// How well the bot plays, if it is a bot.
    pub bot: Option<Skill>,
}

impl Seat {
    /// The most characters in a name.
    pub const LONGEST_NAME: usize = 8;

    /// So many seats with their usual colours, of which the last few are bots.
    pub fn row(players: usize, bots: usize, skill: Skill) -> Vec<Self> {
        let seat = |player: Player| Self {
            name: String::new(),
            colour: SeatColour::usual(player),
            bot: (player.index() + bots >= players).then_some(skill),
        };
        Player::all(players).map(seat).collect()
    }

    /// Typed text as a name: in whole letters, on one line, and cut to the longest.
    pub fn tidy_name(text: &str) -> String {
        let letters = text.trim_start().nfc().filter(|letter| !letter.is_control());
        letters.take(Self::LONGEST_NAME).collect()
    }

    /// The shape that tells a player apart where colours do not.
    pub fn mark(player: Player) -> &'static str {
        ["●", "▲", "■", "★"][player]
    }

    /// What to call the player who sits here.
    pub fn called<'a>(&'a self, player: Player, language: &'a super::Language) -> &'a str {
        match self.bot {
            Some(_) => language.text(["bot-1", "bot-2", "bot-3", "bot-4"][player]),
            None if self.name.is_empty() => {
                language.text(["player-1", "player-2", "player-3", "player-4"][player])
            }
            None => &self.name,
        }
    }
}

/// The colours that players choose from.
#[data(Copy, Eq, Named)]
#[serde(into = "String", try_from = "String")]
#[expect(missing_docs, reason = "the names say it")]
pub enum SeatColour {
    Blue,
    Orange,
    Pink,
    Green,
    Yellow,
    Violet,
    Teal,
    White,
    Gold,
    Ruby,
    Mint,
    Lilac,
}

impl SeatColour {
    /// A player's until they choose another.
    pub fn usual(player: Player) -> Self {
        Self::ALL[player]
    }
}

impl From<SeatColour> for String {
    fn from(colour: SeatColour) -> Self {
        colour.name().into()
    }
}

impl TryFrom<String> for SeatColour {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        Self::named(&name.to_lowercase()).ok_or_else(|| unknown("colour", &name, Self::NAMES))
    }
}

impl From<SeatColour> for Colour {
    fn from(colour: SeatColour) -> Self {
        Self::hex(
            [
                0x3fa2ff, 0xff8a24, 0xff62c0, 0x52d63f, 0xffdf3d, 0xa77bff, 0x2fe0cf, 0xf2f4fb, 0xd9a21b,
                0xe8203c, 0xa8ffc8, 0xe0c2ff,
            ][colour.index()],
        )
    }
}

/// How well a bot plays.
#[data(Copy, Default, Eq, Named)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the names say it")]
pub enum Skill {
    Easy,
    #[default]
    Normal,
    Hard,
}

impl Skill {
    /// Its own of three values, which go from easy to hard.
    pub fn of<T: Copy>(self, values: [T; 3]) -> T {
        values[self.index()]
    }
}
