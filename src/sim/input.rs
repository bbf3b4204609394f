//! What a player does in one tick, and the gathering of it between ticks.

use std::collections::VecDeque;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::Player;

/// What a game can ask about. Keys, gamepads, scripts and autopilots all press these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "the names say it")]
#[rustfmt::skip]
pub enum Button {
    Up, Down, Left, Right, Jump, Attack, Dash,
    One, Two, Three, Four, Five, Six, Seven, Eight, Nine,
    /// One of a game's own, by its place in an enum that derives `Buttons`.
    Own(u8),
}
use Button::*;

/// A button that a game adds. `#[derive(Buttons)]` lists them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OwnButton {
    /// In scripts, hints and the settings.
    pub name: &'static str,
    /// The keys that press it, until the player chooses others.
    pub keys: &'static [&'static str],
}

impl Button {
    /// The buttons that every game has.
    #[rustfmt::skip]
    pub const ALL: &[Self] =
        &[Up, Down, Left, Right, Jump, Attack, Dash, One, Two, Three, Four, Five, Six, Seven, Eight, Nine];
    const NAMES: [&str; 16] = [
        "up", "down", "left", "right", "jump", "attack", "dash", "1", "2", "3", "4", "5", "6", "7", "8", "9",
    ];
    /// How many there can be, with a game's own.
    pub const MOST: usize = 32;
    /// Up, left, down and right.
    pub const ARROWS: &[Self] = &[Self::Up, Self::Left, Self::Down, Self::Right];
    /// The buttons `1` to `9`.
    pub const NUMBERS: &[Self] = Self::ALL.split_at(7).1;

    /// The buttons of a game that has these of its `own`.
    pub fn all(own: &[OwnButton]) -> impl Iterator<Item = Self> + use<> {
        (0..Self::ALL.len() + own.len()).map(Self::at)
    }

    /// Its place among [`all`](Self::all).
    pub fn index(self) -> usize {
        match self {
            Own(number) => Self::ALL.len() + usize::from(number),
            _ => Self::ALL.iter().take_while(|&&other| other != self).count(),
        }
    }

    fn at(index: usize) -> Self {
        Self::ALL.get(index).copied().unwrap_or(Own((index % Self::ALL.len()) as u8))
    }

    /// What scripts and hints call it.
    pub fn name(self, own: &[OwnButton]) -> &'static str {
        Self::NAMES.into_iter().chain(own.iter().map(|it| it.name)).nth(self.index()).unwrap_or("?")
    }

    /// The button with this name, in either letter case.
    pub fn named(name: &str, own: &[OwnButton]) -> Option<Self> {
        Self::all(own).filter(|button| button.name(own).eq_ignore_ascii_case(name)).last()
    }

    /// Its place in [`NUMBERS`](Self::NUMBERS), if it is one: 0 for `1`.
    pub fn slot(self) -> Option<usize> {
        Self::NUMBERS.iter().position(|&number| number == self)
    }

    fn bit(self) -> u32 {
        1 << self.index()
    }
}

/// One tick's input, live or replayed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Input {
    /// A bit for each button that is down at the end of the tick.
    held: u32,
    /// The low half has four bits of each press's button, the first lowest. The high half has a fifth
    /// bit for each, which marks a game's own.
    presses: u128,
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
    pub fn press(mut self, button: impl Into<Button>) -> Self {
        if usize::from(self.press_count) < Self::MOST_PRESSES {
            let index = button.into().index() as u128;
            self.presses |= (index & 15) << (4 * self.press_count) | (index >> 4) << (64 + self.press_count);
            self.press_count += 1;
        }
        self
    }

    /// This input, with `button` down.
    #[must_use]
    pub fn hold(self, button: impl Into<Button>) -> Self {
        Self { held: self.held | button.into().bit(), ..self }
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
        (0..count)
            .map(move |at| Button::at((presses >> (4 * at) & 15 | (presses >> (64 + at) & 1) << 4) as usize))
    }

    /// Whether `button` went down in this tick: `GetKeyDown`.
    pub fn pressed(&self, button: impl Into<Button>) -> bool {
        let button = button.into();
        self.presses().any(|press| press == button)
    }

    /// Whether `button` is down, or was tapped within this tick: `GetKey`.
    pub fn down(&self, button: impl Into<Button>) -> bool {
        let button = button.into();
        self.held(button) || self.pressed(button)
    }

    /// Whether `button` is still down at the end of the tick.
    pub fn held(&self, button: impl Into<Button>) -> bool {
        self.held & button.into().bit() != 0
    }

    /// How the stick is tilted.
    pub fn stick(&self) -> Vec2 {
        Vec2::from(self.stick.map(f32::from)) / Self::STICK_STEPS
    }

    /// Where the player steers, no longer than 1: by the stick if it is tilted, else by the arrows.
    pub fn direction(&self) -> Vec2 {
        let axis = |less: Button, more: Button| f32::from(self.down(more)) - f32::from(self.down(less));
        let direction = match self.stick {
            [0, 0] => Vec2::new(axis(Button::Left, Button::Right), axis(Button::Down, Button::Up)),
            _ => self.stick(),
        };
        direction.clamp_length_max(1.0)
    }
}

/// One tick's input of every player. A lone [`Input`] converts to it, as the first player's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Inputs(pub [Input; Player::MOST]);

impl Inputs {
    /// [Takes](Controls::take) the input of the next tick from each player's controls.
    pub fn take(controls: &mut [Controls; Player::MOST]) -> Self {
        Self(controls.each_mut().map(Controls::take))
    }
}

impl From<Input> for Inputs {
    fn from(first: Input) -> Self {
        let mut inputs = Self::default();
        inputs.0[Player::ONE] = first;
        inputs
    }
}

/// Gathers presses and releases as they come, and hands them out a tick at a time.
#[derive(Clone, Debug, Default)]
pub struct Controls {
    held: u32,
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
        let presses = [Nine, Own(0), Own(15), Left].repeat(5);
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
