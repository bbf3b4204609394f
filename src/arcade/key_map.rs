//! Which keys press which buttons.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::commands::command;
use super::{Device, Key};
use crate::games::kit::Info;
use crate::problem::{Problem, unknown};
use crate::sim::Button;

/// Each button's keys, by its stored name. The first for a device is the one that the screen shows.
/// A game's own button is stored as `GAME-BUTTON`, once the player has changed it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "BTreeMap<String, Vec<Key>>")]
pub struct KeyMap(BTreeMap<String, Vec<Key>>);

/// A button is stored as `one`, where a script calls it `1`.
fn stored_name(button: Button, game: &Info) -> String {
    match button {
        Button::Own(_) => format!("{}-{}", game.name, button.name(game.buttons)).to_lowercase(),
        _ => format!("{button:?}").to_lowercase(),
    }
}

fn usual_keys(button: Button, game: &Info) -> Vec<Key> {
    let names: &[&str] = match button {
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
        Button::Own(number) => game.buttons[usize::from(number)].keys,
    };
    names.iter().copied().map(Key::named).collect()
}

impl Default for KeyMap {
    fn default() -> Self {
        Self(
            Button::all(&[])
                .map(|it| (stored_name(it, &Info::DEFAULT), usual_keys(it, &Info::DEFAULT)))
                .collect(),
        )
    }
}

/// Buttons that a file leaves out keep their default keys. Those of games that another program has are kept.
impl TryFrom<BTreeMap<String, Vec<Key>>> for KeyMap {
    type Error = String;

    fn try_from(given: BTreeMap<String, Vec<Key>>) -> Result<Self, String> {
        let mut map = Self::default();
        for (name, keys) in given {
            let stored =
                Button::named(&name, &[]).map_or(name.to_lowercase(), |it| stored_name(it, &Info::DEFAULT));
            if !map.0.contains_key(&stored) && !stored.contains('-') {
                return Err(unknown("button", &name, map.0.keys()));
            }
            map.0.insert(stored, keys);
        }
        Ok(map)
    }
}

impl KeyMap {
    /// What is wrong with the keys that a game gives its own buttons.
    pub fn faults_of(game: &Info) -> impl Iterator<Item = Problem> {
        let keys = game
            .buttons
            .iter()
            .flat_map(|button| button.keys.iter().map(|&key| (button.name, Key::named(key))));
        keys.filter_map(|(name, key)| {
            Some(Problem::new(format!("{}'s button `{name}`: {}", game.name, fault(&key)?)))
        })
    }

    /// Every key that is stored.
    pub(super) fn all_keys(&self) -> impl Iterator<Item = &Key> {
        self.0.values().flatten()
    }

    /// The buttons of a game that a key presses.
    pub fn buttons(&self, key: &Key, game: &Info) -> Vec<Button> {
        Button::all(game.buttons).filter(|&button| self.of(button, game).contains(key)).collect()
    }

    /// A button's keys on a device.
    pub fn keys(&self, button: Button, game: &Info, device: Device) -> Vec<Key> {
        self.of(button, game).into_iter().filter(|key| key.device() == device).collect()
    }

    /// What to show for each button.
    pub fn labels(&self, game: &Info, device: Device) -> [String; Button::MOST] {
        let label = |button| self.keys(button, game, device).first().map_or("?", Key::label).to_owned();
        let mut labels = Button::all(game.buttons).map(label);
        std::array::from_fn(|_| labels.next().unwrap_or_default())
    }

    /// Makes `key` the only one for `button` on its device. Another of the game's buttons that is left
    /// with no key there takes the ones that were freed.
    pub fn rebind(&mut self, button: Button, game: &Info, key: &Key) {
        let (device, mut own) = (key.device(), self.of(button, game));
        let freed: Vec<Key> = own.extract_if(.., |old| old.device() == device).collect();
        for other in self.buttons(key, game).into_iter().filter(|_| !freed.contains(key)) {
            let mut keys = self.of(other, game);
            keys.retain(|old| old != key);
            if keys.iter().all(|old| old.device() != device) {
                keys.extend(freed.iter().cloned());
            }
            self.0.insert(stored_name(other, game), keys);
        }
        own.insert(0, key.clone());
        self.0.insert(stored_name(button, game), own);
    }

    fn of(&self, button: Button, game: &Info) -> Vec<Key> {
        self.0.get(&stored_name(button, game)).cloned().unwrap_or_else(|| usual_keys(button, game))
    }
}

/// Why a key cannot press a button, if it cannot.
pub(super) fn fault(key: &Key) -> Option<String> {
    key.check()
        .err()
        .or_else(|| command(key).map(|_| format!("{} is one of the arcade's own keys", key.label())))
}

#[cfg(test)]
mod tests {
    use super::*;

    use crate::sim::OwnButton;

    const GAME: &Info = &Info { buttons: &[OwnButton { name: "use", keys: &["KeyE"] }], ..Info::DEFAULT };

    fn pressed_by(bindings: &KeyMap, key: &'static str) -> Vec<Button> {
        bindings.buttons(&Key::named(key), GAME)
    }

    #[test]
    fn a_games_own_button_has_its_keys_until_the_player_stores_others() {
        let mut bindings = KeyMap::default();
        assert_eq!(pressed_by(&bindings, "KeyE"), [Button::Own(0)]);
        bindings.rebind(Button::Own(0), GAME, &Key::named("KeyQ"));
        let stored = toml::to_string(&bindings).unwrap();
        assert!(stored.contains("game-use = [\"KeyQ\"]"), "{stored}");
        let read = toml::from_str(&stored).unwrap();
        assert_eq!((pressed_by(&read, "KeyE"), pressed_by(&read, "KeyQ")), (vec![], vec![Button::Own(0)]));
    }

    #[test]
    fn a_game_is_told_of_a_default_key_that_cannot_work() {
        let game =
            Info { buttons: &[OwnButton { name: "use", keys: &["KeyE", "KeyR", "Kye"] }], ..Info::DEFAULT };
        let faults = Vec::from_iter(KeyMap::faults_of(&game).map(|problem| problem.cause));
        assert_eq!(
            (faults.len(), &*faults[0]),
            (2, "game's button `use`: R is one of the arcade's own keys")
        );
    }

    #[test]
    fn rebinding_replaces_the_keys_of_one_device_only() {
        let mut bindings = KeyMap::default();
        bindings.rebind(Button::Jump, GAME, &Key::named("KeyW"));
        assert_eq!(pressed_by(&bindings, "KeyW"), [Button::Jump]);
        assert_eq!(pressed_by(&bindings, "KeyZ"), []);
        assert!(pressed_by(&bindings, "PadSouth").contains(&Button::Jump));
    }

    #[test]
    fn taking_a_buttons_last_key_swaps_the_two() {
        let mut bindings = KeyMap::default();
        bindings.rebind(Button::Up, GAME, &Key::named("PadDown"));
        assert_eq!(pressed_by(&bindings, "PadUp"), [Button::Down]);
    }
}
