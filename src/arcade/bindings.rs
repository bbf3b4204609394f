//! Which keys press which buttons.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::sim::Button;

/// A key by its place on the keyboard, named as on the web (`KeyW`, `ArrowUp`), so that bindings
/// suit any layout. Mouse and gamepad buttons are keys too: `MouseLeft`, `PadSouth`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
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

impl Key {
    /// The key with this name.
    pub const fn named(name: &'static str) -> Self {
        Self(Cow::Borrowed(name))
    }

    /// What it is on.
    pub fn device(&self) -> Device {
        if self.0.starts_with("Pad") { Device::Gamepad } else { Device::Keyboard }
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

/// Each button's keys. The first for a device is the one that the screen shows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "BTreeMap<Button, Vec<Key>>")]
pub struct Bindings(BTreeMap<Button, Vec<Key>>);

impl Default for Bindings {
    fn default() -> Self {
        let keys = |button| -> &[&str] {
            match button {
                Button::Up => &["ArrowUp", "KeyW", "PadUp"],
                Button::Down => &["ArrowDown", "KeyS", "PadDown"],
                Button::Left => &["ArrowLeft", "KeyA", "PadLeft"],
                Button::Right => &["ArrowRight", "KeyD", "PadRight"],
                Button::Jump => &["Space", "KeyZ", "MouseRight", "PadSouth"],
                Button::Attack => &["Space", "KeyX", "KeyJ", "MouseLeft", "PadSouth", "PadRT"],
                Button::Dash => &["ShiftLeft", "KeyC", "KeyK", "MouseRight", "PadRB", "PadLB"],
                Button::One => &["Digit1", "Numpad1", "PadWest"],
                Button::Two => &["Digit2", "Numpad2", "PadNorth"],
                Button::Three => &["Digit3", "Numpad3", "PadEast"],
                Button::Four => &["Digit4", "Numpad4", "PadSouth"],
                Button::Five => &["Digit5", "Numpad5", "PadLB"],
                Button::Six => &["Digit6", "Numpad6", "PadRB"],
                Button::Seven => &["Digit7", "Numpad7"],
                Button::Eight => &["Digit8", "Numpad8"],
                Button::Nine => &["Digit9", "Numpad9"],
            }
        };
        Self(
            Button::ALL
                .iter()
                .map(|&button| (button, keys(button).iter().copied().map(Key::named).collect()))
                .collect(),
        )
    }
}

/// Buttons that a file leaves out keep their default keys.
impl From<BTreeMap<Button, Vec<Key>>> for Bindings {
    fn from(given: BTreeMap<Button, Vec<Key>>) -> Self {
        Self(Self::default().0.into_iter().chain(given).collect())
    }
}

impl Bindings {
    /// The buttons that a key presses.
    pub fn buttons(&self, key: &Key) -> impl Iterator<Item = Button> {
        self.0.iter().filter(move |(_, keys)| keys.contains(key)).map(|(&button, _)| button)
    }

    /// A button's keys on a device.
    pub fn keys(&self, button: Button, device: Device) -> impl Iterator<Item = &Key> {
        self.0[&button].iter().filter(move |key| key.device() == device)
    }

    /// What to show for each button.
    pub fn labels(&self, device: Device) -> [String; Button::ALL.len()] {
        std::array::from_fn(|index| {
            self.keys(Button::ALL[index], device).next().map_or("?", Key::label).to_owned()
        })
    }

    /// Makes `key` the only one for `button` on its device. Another button that is left with no
    /// key there takes the ones that were freed.
    pub fn rebind(&mut self, button: Button, key: &Key) {
        let device = key.device();
        let freed: Vec<Key> = self.keys(button, device).filter(|old| *old != key).cloned().collect();
        let was_its_own = self.0[&button].contains(key);
        for (&other, keys) in &mut self.0 {
            if other == button {
                keys.retain(|old| old.device() != device);
                keys.insert(0, key.clone());
            } else if keys.contains(key) && !was_its_own {
                keys.retain(|old| old != key);
                if keys.iter().all(|old| old.device() != device) {
                    keys.extend(freed.iter().cloned());
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pressed_by(bindings: &Bindings, key: &'static str) -> Vec<Button> {
        bindings.buttons(&Key::named(key)).collect()
    }

    #[test]
    fn rebinding_replaces_the_keys_of_one_device_only() {
        let mut bindings = Bindings::default();
        bindings.rebind(Button::Jump, &Key::named("KeyW"));
        assert_eq!(pressed_by(&bindings, "KeyW"), [Button::Jump]);
        assert_eq!(pressed_by(&bindings, "KeyZ"), []);
        assert!(pressed_by(&bindings, "PadSouth").contains(&Button::Jump));
    }

    #[test]
    fn taking_a_buttons_last_key_swaps_the_two() {
        let mut bindings = Bindings::default();
        bindings.rebind(Button::Up, &Key::named("PadDown"));
        assert_eq!(pressed_by(&bindings, "PadUp"), [Button::Down]);
    }
}
