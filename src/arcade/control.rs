//! What a key can be bound to, and the keys that each such thing has to begin with.

use super::Key;
use crate::games::kit::{Info, Language, Message, capitalised};
use crate::sim::Button;

/// One of two players' share of a keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// W, A, S and D, and the keys around them.
    Left,
    /// The arrows, and the keys around them.
    Right,
}

/// What a key can be bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    /// A button of the games.
    Button(Button),
    /// The same, for one of two who share the keyboard.
    Half(Side, Button),
    /// Runs time backwards while it is held.
    Rewind,
    /// Starts the run again.
    Retry,
}

impl Control {
    /// A button, for one who has a side of the keyboard or else all of it.
    pub(super) fn of(button: Button, side: Option<Side>) -> Self {
        side.map_or(Self::Button(button), |side| Self::Half(side, button))
    }

    /// All that a game has for a player who is alone, with the arcade's two before the numbers.
    pub(super) fn all(game: &Info) -> impl Iterator<Item = Self> + use<> {
        let buttons = || Button::all(game.buttons).map(Self::Button);
        let numbers_start = Button::One.index();
        buttons().take(numbers_start).chain([Self::Rewind, Self::Retry]).chain(buttons().skip(numbers_start))
    }

    /// Those that are in use together with this one, itself included.
    pub(super) fn neighbours(self, game: &Info) -> Vec<Self> {
        let half = |side| Button::all(game.buttons).map(move |button| Self::Half(side, button));
        let halves = half(Side::Left).chain(half(Side::Right));
        match self {
            Self::Button(_) => Self::all(game).collect(),
            Self::Half(..) => halves.chain([Self::Rewind, Self::Retry]).collect(),
            Self::Rewind | Self::Retry => Self::all(game).chain(halves).collect(),
        }
    }

    pub(super) fn name(self, game: &Info) -> &'static str {
        match self {
            Self::Button(button) | Self::Half(_, button) => button.name(game.buttons),
            Self::Rewind => "rewind",
            Self::Retry => "retry",
        }
    }

    /// Its name in the player's language: the message `button-NAME`.
    pub(super) fn label(self, game: &Info, language: &Language) -> String {
        let name = self.name(game);
        let label = language.get(&format!("button-{name}")).map_or_else(|| capitalised(name), Into::into);
        match self {
            Self::Half(Side::Left, _) => language.say(Message::new("keys-on-the-left").with("button", label)),
            Self::Half(Side::Right, _) => {
                language.say(Message::new("keys-on-the-right").with("button", label))
            }
            _ => label,
        }
    }

    /// A button is stored as `one`, where a script calls it `1`.
    pub(super) fn stored_name(self, game: &Info) -> String {
        match self {
            Self::Half(side, button) => {
                format!("{side:?}-{}", Self::Button(button).stored_name(game)).to_lowercase()
            }
            Self::Button(Button::Own(_)) => format!("{}-{}", game.name, self.name(game)).to_lowercase(),
            Self::Button(button) => format!("{button:?}").to_lowercase(),
            Self::Rewind | Self::Retry => self.name(game).into(),
        }
    }

    pub(super) fn usual_keys(self, game: &Info) -> Vec<Key> {
        /// For a game's own buttons, in order. The left side has the keys that the game gives them.
        const SPARE_ON_THE_RIGHT: [&str; 8] =
            ["KeyM", "KeyN", "KeyJ", "KeyH", "KeyO", "KeyI", "KeyU", "KeyY"];
        let names: Vec<_> = match self {
            Self::Rewind => vec!["Backspace", "PadLT"],
            Self::Retry => vec!["KeyR"],
            Self::Half(Side::Right, Button::Own(number)) => {
                Vec::from_iter(SPARE_ON_THE_RIGHT.get(usize::from(number)).copied())
            }
            Self::Button(Button::Own(number)) | Self::Half(_, Button::Own(number)) => {
                game.buttons[usize::from(number)].keys.into()
            }
            Self::Button(button) => USUAL[button.index()][0].split(' ').collect(),
            Self::Half(side, button) => USUAL[button.index()][1 + side as usize].split(' ').collect(),
        };
        names.into_iter().map(Key::named).collect()
    }
}

/// For each of [`Button::ALL`]: its keys for a player alone, for the left side, and for the right.
#[rustfmt::skip]
const USUAL: [[&str; 3]; Button::ALL.len()] = [
    ["ArrowUp KeyW PadUp",                         "KeyW",       "ArrowUp"],
    ["ArrowDown KeyS PadDown",                     "KeyS",       "ArrowDown"],
    ["ArrowLeft KeyA PadLeft",                     "KeyA",       "ArrowLeft"],
    ["ArrowRight KeyD PadRight",                   "KeyD",       "ArrowRight"],
    ["Space KeyZ MouseRight PadSouth",             "Space",      "Enter NumpadEnter Numpad0"],
    ["Space KeyX KeyJ MouseLeft PadSouth PadRT",   "Space",      "Enter NumpadEnter Numpad0"],
    ["ShiftLeft KeyC KeyK MouseRight PadRB PadLB", "ShiftLeft",  "ShiftRight ControlRight"],
    ["Digit1 Numpad1 PadWest",                     "Digit1",     "Comma Numpad1"],
    ["Digit2 Numpad2 PadNorth",                    "Digit2",     "Period Numpad2"],
    ["Digit3 Numpad3 PadEast",                     "Digit3",     "Slash Numpad3"],
    ["Digit4 Numpad4 PadSouth",                    "Digit4",     "KeyK Numpad4"],
    ["Digit5 Numpad5 PadLB",                       "Digit5",     "KeyL Numpad5"],
    ["Digit6 Numpad6 PadRB",                       "Digit6",     "Semicolon Numpad6"],
    ["Digit7 Numpad7",                             "Digit7",     "Numpad7"],
    ["Digit8 Numpad8",                             "Digit8",     "Numpad8"],
    ["Digit9 Numpad9",                             "Digit9",     "Numpad9"],
];
