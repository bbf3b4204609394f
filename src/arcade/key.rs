//! Keys, mouse buttons and gamepad buttons, by name.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::games::kit::Language;
use crate::problem::unknown;

/// Every name that a device can report, but for the numbered buttons of a mouse.
const NAMES: &str = include_str!("keys.txt");

/// A key by its place on the keyboard, named as on the web (`KeyW`, `ArrowUp`), so that bindings
/// suit any layout. Mouse and gamepad buttons are keys too: `MouseLeft`, `PadSouth`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "String")]
pub struct Key(pub Cow<'static, str>);

/// What the player has in their hands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    /// Keyboard and mouse.
    #[default]
    Keyboard,
    /// A gamepad.
    Gamepad,
}

/// The key that a person means: by its name, or by what is printed on it (`Q`, `Up`, `Ctrl`).
impl From<String> for Key {
    fn from(typed: String) -> Self {
        let plain = |name: &str| name.replace([' ', '_', '-'], "").to_lowercase();
        let meant = match plain(&typed).as_str() {
            "return" => "enter".into(),
            "spacebar" => "space".into(),
            side @ ("alt" | "control") => format!("{side}left"),
            way @ ("up" | "down" | "left" | "right") => format!("arrow{way}"),
            other => other.to_owned(),
        };
        let known = || NAMES.split_whitespace().map(Self::named);
        let by_name = known().find(|key| plain(&key.0) == meant);
        by_name.or_else(|| known().find(|key| plain(key.label()) == meant)).unwrap_or(Self(typed.into()))
    }
}

impl Key {
    /// The key with this name.
    pub const fn named(name: &'static str) -> Self {
        Self(Cow::Borrowed(name))
    }

    /// Refuses a name that no device has.
    pub(super) fn check(&self) -> Result<(), String> {
        if self.0.starts_with("MouseOther(") || NAMES.split_whitespace().any(|name| name == self.0) {
            return Ok(());
        }
        let likeness = |name: &&str| strsim::osa_distance(&name.to_lowercase(), &self.0.to_lowercase());
        let mut nearest: Vec<_> = NAMES.split_whitespace().collect();
        nearest.sort_by_cached_key(likeness);
        Err(unknown("key", &self.0, &nearest[..5]))
    }

    /// What it is on.
    pub fn device(&self) -> Device {
        if self.0.starts_with("Pad") { Device::Gamepad } else { Device::Keyboard }
    }

    /// Its [`label`](Self::label) in the player's language. Only a mouse has nothing printed on it.
    pub fn shown<'a>(&'a self, language: &'a Language) -> &'a str {
        match self.0.as_ref() {
            "MouseLeft" => language.text("key-click"),
            "MouseRight" => language.text("key-right-click"),
            _ => self.label(),
        }
    }

    /// What is printed on it.
    pub fn label(&self) -> &str {
        match self.0.as_ref() {
            "ArrowUp" | "PadUp" => "↑",
            "ArrowDown" | "PadDown" => "↓",
            "ArrowLeft" | "PadLeft" => "←",
            "ArrowRight" | "PadRight" => "→",
            "ShiftLeft" => "Shift",
            "ControlLeft" => "Ctrl",
            "Escape" => "Esc",
            "ShiftRight" => "R Shift",
            "ControlRight" => "R Ctrl",
            "Comma" => ",",
            "Period" => ".",
            "Slash" => "/",
            "Semicolon" => ";",
            "MouseLeft" => "Click",
            "MouseRight" => "Right click",
            "PadSouth" => "A",
            "PadEast" => "B",
            "PadWest" => "X",
            "PadNorth" => "Y",
            name => {
                ["Key", "Digit", "Pad"].iter().find_map(|prefix| name.strip_prefix(prefix)).unwrap_or(name)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_known_by_its_name_or_by_what_is_printed_on_it() {
        let typed = ["Q", "a", "keyw", "7", "Up", "left", "shift", "Ctrl", "Return", "pad south", "LB", "f5"];
        let meant = "KeyQ KeyA KeyW Digit7 ArrowUp ArrowLeft ShiftLeft ControlLeft Enter PadSouth PadLB F5";
        assert_eq!(typed.map(|name| Key::from(name.to_owned()).0).join(" "), meant);
        assert_eq!(Key::named("Spcae").check().unwrap_err(), "unknown key `Spcae`: did you mean `Space`?");
    }
}
