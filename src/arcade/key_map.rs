//! Which keys press which buttons.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::commands::command;
use super::control::{Control, Side};
use super::{Device, Key};
use crate::games::kit::{Info, Language};
use crate::problem::{Problem, unknown};
use crate::sim::Button;

/// Each button's keys, by its stored name. The first for a device is the one that the screen shows.
/// A game's own button is stored as `GAME-BUTTON`, and one of a side of the keyboard as `left-BUTTON`
/// or `right-BUTTON`, once the player has changed it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "BTreeMap<String, Vec<Key>>")]
pub struct KeyMap(BTreeMap<String, Vec<Key>>);

/// Why a key cannot be given to a control.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// It is one of the arcade's own, has no name, or is not on the keyboard that is to be shared.
    Unfit,
    /// This control would be left with none.
    OnlyKeyOf(Control),
}

impl Default for KeyMap {
    fn default() -> Self {
        let game = &Info::DEFAULT;
        Self(
            Control::all(game).map(|control| (control.stored_name(game), control.usual_keys(game))).collect(),
        )
    }
}

/// Buttons that a file leaves out keep their default keys. Those of games that another program has are kept.
impl TryFrom<BTreeMap<String, Vec<Key>>> for KeyMap {
    type Error = String;

    fn try_from(given: BTreeMap<String, Vec<Key>>) -> Result<Self, String> {
        let mut map = Self::default();
        for (name, keys) in given {
            let stored = Button::named(&name, &[])
                .map_or(name.to_lowercase(), |it| Control::Button(it).stored_name(&Info::DEFAULT));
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
            Some(Problem::new(format!(
                "{}'s button `{name}`: {}",
                game.name,
                fault(&key).or_else(|| Self::default().clash(&key))?
            )))
        })
    }

    /// Every key that is stored.
    pub(super) fn all_keys(&self) -> impl Iterator<Item = &Key> {
        self.0.values().flatten()
    }

    /// Whether a key works a control.
    pub fn presses(&self, key: &Key, control: Control, game: &Info) -> bool {
        self.of(control, game).contains(key)
    }

    /// The buttons of a game that a key presses, for one who has a side of the keyboard or else all of it.
    pub fn buttons(&self, key: &Key, side: Option<Side>, game: &Info) -> Vec<Button> {
        Button::all(game.buttons)
            .filter(|&button| self.presses(key, Control::of(button, side), game))
            .collect()
    }

    /// A control's keys on a device.
    pub fn keys(&self, control: Control, game: &Info, device: Device) -> Vec<Key> {
        self.of(control, game).into_iter().filter(|key| key.device() == device).collect()
    }

    /// What to show for each button, on a device or on a side of the keyboard.
    pub fn labels(
        &self,
        game: &Info,
        device: Device,
        side: Option<Side>,
        language: &Language,
    ) -> [String; Button::MOST] {
        let label = |button| {
            self.keys(Control::of(button, side), game, device)
                .first()
                .map_or("?", |key| key.shown(language))
                .to_owned()
        };
        let mut labels = Button::all(game.buttons).map(label);
        std::array::from_fn(|_| labels.next().unwrap_or_default())
    }

    /// What to show for rewind or retry, if it has a key on a device.
    pub(super) fn label(&self, control: Control, device: Device) -> Option<&str> {
        self.0.get(control.name(&Info::DEFAULT))?.iter().find(|key| key.device() == device).map(Key::label)
    }

    /// Why a key would never reach a button that has it: rewind and retry come first.
    fn clash(&self, key: &Key) -> Option<String> {
        let first = [Control::Rewind, Control::Retry]
            .into_iter()
            .find(|&it| self.presses(key, it, &Info::DEFAULT))?;
        Some(format!("{} is the key for {}", key.label(), first.name(&Info::DEFAULT)))
    }

    /// What is wrong with a stored key.
    pub(super) fn fault_of(&self, key: &Key) -> Option<String> {
        fault(key).or_else(|| {
            self.clash(key).filter(|_| self.0.values().filter(|keys| keys.contains(key)).count() > 1)
        })
    }

    /// Gives a control a `new` key, in place of an `old` one or beside its others, and lists the controls
    /// that lose that key. One that would be left with none on the device gets the old key. If the two
    /// keys are the same, that key is removed.
    pub fn rebind(
        &mut self,
        control: Control,
        game: &Info,
        old: Option<&Key>,
        new: &Key,
    ) -> Result<Vec<Control>, Refusal> {
        if fault(new).is_some() || matches!(control, Control::Half(..)) && new.device() == Device::Gamepad {
            return Err(Refusal::Unfit);
        }
        let (mut own, mut changed) = (self.of(control, game), self.clone());
        let has_only_it = |control| self.keys(control, game, new.device()) == [new.clone()];

        if old == Some(new) && has_only_it(control) {
            return Err(Refusal::OnlyKeyOf(control));
        }
        let robbed: Vec<_> = control
            .neighbours(game)
            .into_iter()
            .filter(|&other| !own.contains(new) && self.presses(new, other, game))
            .collect();
        for &other in &robbed {
            let mut keys = self.of(other, game);
            keys.retain(|key| key != new);
            if has_only_it(other) {
                // Buttons may share a key, but neither rewind nor retry can.
                let is_free = |old: &&Key| {
                    other.neighbours(game).into_iter().all(|it| it == control || !self.presses(old, it, game))
                };
                let can_share = matches!(other, Control::Button(_) | Control::Half(..));
                keys.push(
                    old.filter(|old| old.device() == new.device() && (can_share || is_free(old)))
                        .ok_or(Refusal::OnlyKeyOf(other))?
                        .clone(),
                );
            }
            changed.0.insert(other.stored_name(game), keys);
        }
        let place = own.iter().position(|key| Some(key) == old).unwrap_or(own.len());
        if !own.contains(new) {
            own.insert(place, new.clone());
        }
        own.retain(|key| Some(key) != old);
        changed.0.insert(control.stored_name(game), own);
        *self = changed;
        Ok(robbed)
    }

    fn of(&self, control: Control, game: &Info) -> Vec<Key> {
        self.0.get(&control.stored_name(game)).cloned().unwrap_or_else(|| control.usual_keys(game))
    }
}

/// Why a key cannot press a button, if it cannot.
fn fault(key: &Key) -> Option<String> {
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
        bindings.buttons(&Key::named(key), None, GAME)
    }

    #[test]
    fn a_games_own_button_has_its_keys_until_the_player_stores_others() {
        let mut bindings = KeyMap::default();
        assert_eq!(pressed_by(&bindings, "KeyE"), [Button::Own(0)]);
        rebind(&mut bindings, Control::Button(Button::Own(0)), Some("KeyE"), "KeyQ").unwrap();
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
        assert_eq!((faults.len(), &*faults[0]), (2, "game's button `use`: R is the key for retry"));
    }

    const JUMP: Control = Control::Button(Button::Jump);
    const UP: Control = Control::Button(Button::Up);

    fn rebind(
        map: &mut KeyMap,
        control: Control,
        old: Option<&'static str>,
        new: &'static str,
    ) -> Result<Vec<Control>, Refusal> {
        map.rebind(control, GAME, old.map(Key::named).as_ref(), &Key::named(new))
    }

    fn keys(map: &KeyMap, control: Control) -> String {
        Vec::from_iter(map.of(control, GAME).into_iter().map(|key| key.0)).join(" ")
    }

    #[test]
    fn a_key_is_changed_added_or_removed_and_the_others_stay() {
        let mut map = KeyMap::default();
        assert_eq!(rebind(&mut map, JUMP, Some("KeyZ"), "KeyW"), Ok(vec![UP]));
        assert_eq!(rebind(&mut map, JUMP, None, "KeyV"), Ok(vec![]));
        assert_eq!(rebind(&mut map, JUMP, Some("Space"), "Space"), Ok(vec![]));
        assert_eq!([keys(&map, JUMP), keys(&map, UP)], ["KeyW MouseRight PadSouth KeyV", "ArrowUp PadUp"]);
    }

    #[test]
    fn the_sides_of_the_keyboard_share_no_key_and_are_rebound_apart_from_the_whole() {
        let mut map = KeyMap::default();
        let of_side = |map: &KeyMap, side| {
            Vec::from_iter(Button::all(GAME.buttons).flat_map(|it| map.of(Control::Half(side, it), GAME)))
        };
        let (left, right) = (of_side(&map, Side::Left), of_side(&map, Side::Right));
        assert!(left.iter().all(|key| !right.contains(key)));
        assert!(left.iter().chain(&right).all(|key| fault(key).or(map.clash(key)).is_none()));
        let [dash, one] = [Control::Half(Side::Left, Button::Dash), Control::Half(Side::Right, Button::One)];
        assert_eq!(rebind(&mut map, dash, None, "Comma"), Ok(vec![one]));
        assert_eq!(rebind(&mut map, dash, None, "KeyZ"), Ok(vec![]));
        assert_eq!(rebind(&mut map, dash, None, "PadSouth"), Err(Refusal::Unfit));
        assert_eq!(toml::from_str(&toml::to_string(&map).unwrap()), Ok(map));
    }

    #[test]
    fn no_control_loses_its_last_key_on_a_device() {
        let mut map = KeyMap::default();
        assert_eq!(rebind(&mut map, JUMP, None, "KeyR"), Err(Refusal::OnlyKeyOf(Control::Retry)));
        assert!(
            rebind(&mut map, UP, Some("PadUp"), "PadUp").is_err()
                && rebind(&mut map, JUMP, Some("Space"), "KeyR").is_err()
        );
        assert_eq!(map, KeyMap::default());
        rebind(&mut map, UP, Some("PadUp"), "PadDown").unwrap();
        assert_eq!(pressed_by(&map, "PadUp"), [Button::Down]);
    }
}
