//! Which keys press which buttons.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Device, Key};
use crate::problem::unknown;
use crate::sim::Button;

/// Each button's keys. The first for a device is the one that the screen shows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "BTreeMap<String, Vec<Key>>")]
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
impl TryFrom<BTreeMap<String, Vec<Key>>> for Bindings {
    type Error = String;

    fn try_from(given: BTreeMap<String, Vec<Key>>) -> Result<Self, String> {
        let mut bindings = Self::default();
        for (name, keys) in given {
            // A button is stored as `one`, and a script calls it `1`.
            let stored = |button: &Button| format!("{button:?}").to_lowercase();
            let by_word = Button::ALL.iter().copied().find(|button| stored(button) == name.to_lowercase());
            let button = by_word.or(name.parse().ok());
            bindings.0.insert(
                button.ok_or_else(|| unknown("button", &name, Button::ALL.iter().map(stored)))?,
                keys,
            );
        }
        Ok(bindings)
    }
}

impl Bindings {
    /// Every key that is bound to a button.
    pub(super) fn all_keys(&self) -> impl Iterator<Item = &Key> {
        self.0.values().flatten()
    }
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
