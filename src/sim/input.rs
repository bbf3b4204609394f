//! What a player does in one tick, and the gathering of it between ticks.

use std::collections::VecDeque;

use glam::Vec2;
use serde::{Deserialize, Serialize};

/// What a game can ask about. Keys, gamepads, scripts and autopilots all press these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[derive(strum::Display, strum::EnumString, strum::VariantArray, strum::VariantNames)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[expect(missing_docs, reason = "the names say it")]
#[rustfmt::skip]
pub enum Button {
    Up, Down, Left, Right, Jump, Attack, Dash,
    #[strum(serialize = "1")] One,
    #[strum(serialize = "2")] Two,
    #[strum(serialize = "3")] Three,
    #[strum(serialize = "4")] Four,
    #[strum(serialize = "5")] Five,
    #[strum(serialize = "6")] Six,
    #[strum(serialize = "7")] Seven,
    #[strum(serialize = "8")] Eight,
    #[strum(serialize = "9")] Nine,
}

impl Button {
    /// Every button.
    pub const ALL: &[Self] = <Self as strum::VariantArray>::VARIANTS;
    /// Up, left, down and right.
    pub const ARROWS: &[Self] = &[Self::Up, Self::Left, Self::Down, Self::Right];
    /// The buttons `1` to `9`.
    pub const NUMBERS: &[Self] = Self::ALL.split_at(Self::One as usize).1;

    /// Its place in [`NUMBERS`](Self::NUMBERS), if it is one: 0 for `1`.
    pub fn slot(self) -> Option<usize> {
        (self as usize).checked_sub(Self::One as usize)
    }

    fn bit(self) -> u16 {
        1 << self as u16
    }
}

/// One tick's input, live or replayed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Input {
    /// A bit for each button that is down at the end of the tick.
    held: u16,
    /// Four bits for each press, the first lowest.
    presses: u64,
    press_count: u8,
    stick: [i8; 2],
    /// What the pointer clicked: the number that the game gave to that thing.
    pub picked: Option<u8>,
}

impl Input {
    /// How many presses one tick can hold.
    pub const MOST_PRESSES: usize = 16;
    /// A stick has this many steps from the middle to each side.
    const STICK_STEPS: f32 = 16.0;

    /// This input, with `button` pressed after the others. Unless it is also held, that is a tap.
    #[must_use]
    pub fn press(mut self, button: Button) -> Self {
        if usize::from(self.press_count) < Self::MOST_PRESSES {
            self.presses |= (button as u64) << (4 * self.press_count);
            self.press_count += 1;
        }
        self
    }

    /// This input, with `button` down.
    #[must_use]
    pub fn hold(self, button: Button) -> Self {
        Self { held: self.held | button.bit(), ..self }
    }

    /// This input, with the stick tilted: right is +x and up is +y.
    #[must_use]
    pub fn tilt(self, stick: Vec2) -> Self {
        let steps = (stick.clamp(Vec2::NEG_ONE, Vec2::ONE) * Self::STICK_STEPS).round();
        Self { stick: [steps.x as i8, steps.y as i8], ..self }
    }

    /// The buttons that went down in this tick, in order.
    pub fn presses(&self) -> impl Iterator<Item = Button> + use<> {
        let (presses, count) = (self.presses, usize::from(self.press_count).min(Self::MOST_PRESSES));
        (0..count).map(move |index| Button::ALL[(presses >> (4 * index)) as usize & 15])
    }

    /// Whether `button` went down in this tick: `GetKeyDown`.
    pub fn pressed(&self, button: Button) -> bool {
        self.presses().any(|press| press == button)
    }

    /// Whether `button` is down, or was tapped within this tick: `GetKey`.
    pub fn down(&self, button: Button) -> bool {
        self.held(button) || self.pressed(button)
    }

    /// Whether `button` is still down at the end of the tick.
    pub fn held(&self, button: Button) -> bool {
        self.held & button.bit() != 0
    }

    /// How the stick is tilted.
    pub fn stick(&self) -> Vec2 {
        Vec2::from(self.stick.map(f32::from)) / Self::STICK_STEPS
    }

    /// Where the player steers, no longer than 1: by the stick if it is tilted, else by the arrows.
    pub fn direction(&self) -> Vec2 {
        let axis = |less, more| f32::from(self.down(more)) - f32::from(self.down(less));
        let direction = match self.stick {
            [0, 0] => Vec2::new(axis(Button::Left, Button::Right), axis(Button::Down, Button::Up)),
            _ => self.stick(),
        };
        direction.clamp_length_max(1.0)
    }
}

/// Gathers presses and releases as they come, and hands them out a tick at a time.
#[derive(Clone, Debug, Default)]
pub struct Controls {
    held: u16,
    presses: VecDeque<Button>,
    picks: VecDeque<u8>,
    /// The stick as it is tilted now.
    pub stick: Vec2,
}

impl Controls {
    /// A button goes down.
    pub fn press(&mut self, button: Button) {
        self.keep(button);
        self.presses.push_back(button);
    }

    /// A button is down, but was pressed before the game was listening.
    pub fn keep(&mut self, button: Button) {
        self.held |= button.bit();
    }

    /// A button comes up.
    pub fn release(&mut self, button: Button) {
        self.held &= !button.bit();
    }

    /// The pointer clicks the thing with this number.
    pub fn pick(&mut self, thing: u8) {
        self.picks.push_back(thing);
    }

    /// The input of the tick that is about to run. What does not fit in it waits for the next.
    pub fn take(&mut self) -> Input {
        let input =
            Input { held: self.held, picked: self.picks.pop_front(), ..Input::default() }.tilt(self.stick);
        self.presses.drain(..self.presses.len().min(Input::MOST_PRESSES)).fold(input, Input::press)
    }
}

#[cfg(test)]
mod tests {
    use super::Button::*;
    use super::*;

    #[test]
    fn a_tap_shorter_than_a_tick_counts_once() {
        let mut controls = Controls::default();
        controls.press(Jump);
        controls.release(Jump);
        let (first, second) = (controls.take(), controls.take());
        assert!(first.pressed(Jump) && first.down(Jump));
        assert_eq!(second, Input::default());
    }

    #[test]
    fn a_held_button_is_pressed_once_and_stays_down() {
        let mut controls = Controls::default();
        controls.press(Left);
        controls.take();
        let later = controls.take();
        assert_eq!((later.pressed(Left), later.direction()), (false, Vec2::NEG_X));
    }

    #[test]
    fn presses_keep_their_order_and_none_is_lost() {
        let presses = [Nine, Up, Up, Left].repeat(5);
        let mut controls = Controls::default();
        presses.iter().for_each(|&button| controls.press(button));
        assert_eq!(controls.take().presses().chain(controls.take().presses()).collect::<Vec<_>>(), presses);
    }

    #[test]
    fn a_diagonal_is_no_faster_and_the_stick_overrides_the_arrows() {
        let input = Input::default().hold(Up).hold(Right);
        assert!((input.direction().length() - 1.0).abs() < 1e-6);
        assert_eq!(input.tilt(Vec2::new(-0.51, 0.0)).direction(), Vec2::new(-0.5, 0.0));
    }
}
