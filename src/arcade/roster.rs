//! Who has joined, and with what: the seats that a run for several is started with.

use super::control::Side;

use super::{Device, Pad, Settings};
use crate::games::kit::{Seat, Skill};
use crate::sim::Player;

/// Where input comes from. The mouse goes with the keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Port {
    Keyboard,
    Pad(Pad),
}

/// What plays a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Controller {
    /// This side of the keyboard, or all of it while nobody has the other.
    Keyboard(Side),
    /// With none, it waits for any gamepad that is free.
    Pad(Option<Pad>),
    Bot(Skill),
}

/// By seat, with no gaps.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Roster(pub Vec<Controller>);

impl Roster {
    /// The first two persons share the keyboard, and any others wait for gamepads.
    pub fn of(seats: &[Seat]) -> Self {
        let mut sides = [Side::Left, Side::Right].into_iter();
        let mut person = move || sides.next().map_or(Controller::Pad(None), Controller::Keyboard);
        Self(seats.iter().map(|seat| seat.bot.map_or_else(&mut person, Controller::Bot)).collect())
    }

    /// Its seats, with the names and colours that the settings keep.
    pub fn seats(&self, settings: &Settings) -> Vec<Seat> {
        let seat = |(player, controller): (Player, Controller)| Seat {
            name: settings.name(player),
            colour: settings.colours()[player],
            bot: if let Controller::Bot(skill) = controller { Some(skill) } else { None },
        };
        self.members().map(seat).collect()
    }

    pub fn members(&self) -> impl Iterator<Item = (Player, Controller)> + Clone {
        Player::ALL.into_iter().zip(self.0.iter().copied())
    }

    pub fn persons(&self) -> impl Iterator<Item = (Player, Controller)> + Clone {
        self.members().filter(|(_, controller)| !matches!(controller, Controller::Bot(_)))
    }

    /// Seats a person in place of the first bot, or else after the others. Says whether there was room
    /// for one who was not seated yet.
    pub fn join(&mut self, controller: Controller) -> bool {
        let is_free = |it: &Controller| matches!(it, Controller::Bot(_));
        let seat = self.0.iter().position(is_free).unwrap_or(self.0.len());
        let is_welcome = seat < Player::MOST && !self.0.contains(&controller);
        if is_welcome {
            self.0.splice(seat..self.0.len().min(seat + 1), [controller]);
        }
        is_welcome
    }

    /// Adds bots, as strong as the last, until there are so many players.
    pub fn fill(&mut self, players: usize) {
        let bot = self.0.iter().copied().rfind(|it| matches!(it, Controller::Bot(_)));
        self.0.resize(
            players.min(Player::MOST).max(self.0.len()),
            bot.unwrap_or(Controller::Bot(Skill::default())),
        );
    }

    pub fn shares_keyboard(&self) -> bool {
        self.0.iter().filter(|it| matches!(it, Controller::Keyboard(_))).count() > 1
    }

    /// The device of a person, and the side of it if they share it. One who is alone has them all,
    /// and so is shown the one that was `last_touched`.
    pub fn device_of(&self, player: Player, last_touched: Device) -> Option<(Device, Option<Side>)> {
        match *self.0.get(player.index())? {
            Controller::Bot(_) => None,
            _ if self.persons().count() == 1 => Some((last_touched, None)),
            Controller::Keyboard(side) => Some((Device::Keyboard, self.shares_keyboard().then_some(side))),
            Controller::Pad(_) => Some((Device::Gamepad, None)),
        }
    }

    /// The players whose buttons a device presses, each with their side of it.
    pub fn users_of(&self, source: Port) -> impl Iterator<Item = (Player, Option<Side>)> {
        let is_alone = self.persons().count() == 1;
        self.persons().filter_map(move |(player, controller)| match (controller, source) {
            _ if is_alone => Some((player, None)),
            (Controller::Keyboard(side), Port::Keyboard) => {
                Some((player, self.shares_keyboard().then_some(side)))
            }
            (Controller::Pad(Some(own)), Port::Pad(pad)) if own == pad => Some((player, None)),
            _ => None,
        })
    }

    /// The first player who cannot play for want of a gamepad.
    pub fn without_pad(&self) -> Option<Player> {
        let waiting = self.persons().find(|&(_, controller)| controller == Controller::Pad(None));
        waiting.filter(|_| self.persons().count() > 1).map(|(player, _)| player)
    }

    /// Leaves the seat of a gamepad that has gone waiting for another.
    pub fn unplug(&mut self, pad: Pad) {
        self.0
            .iter_mut()
            .filter(|it| **it == Controller::Pad(Some(pad)))
            .for_each(|it| *it = Controller::Pad(None));
    }

    /// Gives a free gamepad to the first seat that waits for one, and says whose that is.
    pub fn plug_in(&mut self, pad: Pad) -> Option<Player> {
        let is_free = !self.0.contains(&Controller::Pad(Some(pad)));
        let (player, _) = self.members().find(|&(_, it)| is_free && it == Controller::Pad(None))?;
        self.0[player] = Controller::Pad(Some(pad));
        Some(player)
    }
}
