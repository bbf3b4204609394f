//! The parts of a heads-up display: gauges, banners, hints and key caps.

use std::fmt::{Display, Write};

use glam::{Vec2, vec2};

use super::{Frame, ViewState};
use crate::scene::{Colour, Label, Overlay, Rect, font};
use crate::sim::{Button, Player, Ticks};

pub(super) const MARGIN: f32 = 20.0;
const GAUGE_HEIGHT: f32 = 62.0;
const PLATE: Colour = Colour([12, 14, 28, 170]);
const CAPTION: Colour = Colour::hex(0xb8c2e0);

/// How wide [`key_cap`] draws a key's name.
pub fn key_cap_width(name: &str, size: f32) -> f32 {
    font::width(name, size).max(size) + size
}

/// Draws a key with its name in letters `size` tall, centred on `at`.
pub fn key_cap(overlay: &mut Overlay, at: Vec2, size: f32, name: &str) {
    let cap = vec2(key_cap_width(name, size), size * 1.9);
    overlay.panel(Rect::around(at + vec2(0.0, size * 0.2), cap), size * 0.4, Colour::hex(0x7d87a8));
    overlay.panel(Rect::around(at, cap), size * 0.4, Colour::hex(0xeef1fb));
    overlay.text(Label::centre(at, size).colour(Colour::hex(0x1b1e33)), name);
}

impl Frame<'_> {
    /// The part of the overlay that the arcade's own panels and keys leave to the game.
    pub fn room(&self) -> Rect {
        let ViewState { covered, footer, .. } = *self.view_state;
        Rect {
            min: vec2(covered.max(0.0), 0.0),
            max: self.scene.overlay.size() + vec2(covered.min(0.0), -footer),
        }
    }

    /// Writes the name of a button's key on a cap centred on `at`.
    pub fn key_cap(&mut self, at: Vec2, size: f32, button: impl Into<Button>) {
        self.key_cap_of(Player::ONE, at, size, button);
    }

    /// As [`key_cap`](Self::key_cap), for any player. Among several it is edged in their colour, and
    /// a bot has none.
    pub fn key_cap_of(&mut self, player: Player, at: Vec2, size: f32, button: impl Into<Button>) {
        let (name, colour) = (&self.view_state.keys[player][button.into().index()], self.colour_of(player));
        if name.is_empty() {
            return;
        } else if self.has_company() {
            let cap = Rect::around(at + vec2(0.0, size * 0.1), vec2(key_cap_width(name, size), size * 2.1));
            self.scene.overlay.panel(cap.grown(3.5), size * 0.6, colour);
        }
        key_cap(&mut self.scene.overlay, at, size, name);
    }

    /// Adds each player's name and points to the row at the top of the screen.
    pub(crate) fn scoreboard(&mut self, scores: [u32; Player::MOST]) {
        const MARK: f32 = 22.0;
        for player in Player::all(self.view_state.seats.len()) {
            let (name, colour) = (self.name_of(player).to_owned(), self.colour_of(player));
            let width = MARK + font::width(&scores[player].to_string(), 21.0);
            let inside = self.gauge(&name, colour, width);
            self.scene.overlay.text(Label::left(inside, 14.0).colour(colour), super::Seat::mark(player));
            self.scene.overlay.text(Label::left(inside + Vec2::X * MARK, 21.0), scores[player]);
        }
    }

    /// Adds a named value to the row at the top of the screen.
    pub fn readout(&mut self, name: &str, value: impl Display) {
        self.coloured_readout(name, value, Colour::WHITE);
    }

    /// As [`readout`](Self::readout), with the value in a colour.
    pub fn coloured_readout(&mut self, name: &str, value: impl Display, colour: Colour) {
        self.view_state.scratch.clear();
        write!(self.view_state.scratch, "{value}").expect("a string takes any text");
        let inside =
            self.gauge(self.art.language.text(name), CAPTION, font::width(&self.view_state.scratch, 21.0));
        self.scene.overlay.text(Label::left(inside, 21.0).colour(colour), &self.view_state.scratch);
    }

    /// Adds a named bar, filled from 0 to 1, to the row at the top of the screen.
    pub fn bar(&mut self, name: &str, fill: f32, colour: Colour) {
        let size = vec2(150.0, 16.0);
        let corner = self.gauge(self.art.language.text(name), CAPTION, size.x) - vec2(0.0, size.y / 2.0);
        self.scene.overlay.panel(Rect::new(corner, size), 4.0, Colour::WHITE.faded(0.15));
        if fill > 0.0 {
            self.scene.overlay.panel(Rect::new(corner, size * vec2(fill.clamp(0.02, 1.0), 1.0)), 4.0, colour);
        }
    }

    /// Announces something in large letters, which come and go in the two seconds after `since`.
    pub fn banner(&mut self, text: impl Display, since: Ticks) {
        let age = self.since(since);
        let opacity = (age / 0.15).min((2.0 - age) / 0.4).min(1.0);
        if opacity > 0.0 {
            let at = self.scene.overlay.size() * vec2(0.5, 0.24);
            self.scene
                .overlay
                .text(Label::centre(at, 42.0).colour(Colour::WHITE.faded(opacity)).outlined(), text);
        }
    }

    /// Shows a line of advice for the first seconds of play. `{jump}` stands for that button's key.
    /// Players who have different keys are not shown one that names a key.
    pub fn hint(&mut self, text: &str) {
        let opacity = (self.now.seconds() / 0.2).min(8.0 - self.seconds()).min(1.0);
        if opacity <= 0.0 || self.view_state.covered.abs() > MARGIN {
            return;
        }
        let (ViewState { scratch, keys, buttons, .. }, text) =
            (&mut *self.view_state, self.art.language.text(text));
        let mut persons = keys.iter().filter(|keys| !keys[0].is_empty());
        let keys = persons.next().unwrap_or(&keys[0]);
        if text.contains('{') && (keys[0].is_empty() || persons.next().is_some()) {
            return;
        }
        scratch.clear();
        for (index, part) in text.split(['{', '}']).enumerate() {
            let button = Button::named(part.trim_start_matches('$'), buttons).filter(|_| index % 2 == 1);
            scratch.push_str(button.map_or(part, |button| &keys[button.index()]));
        }
        let (screen, top) = (self.scene.overlay.size(), self.next_gauge.y + GAUGE_HEIGHT + 36.0);
        for (row, line) in font::wrap(scratch, 14.0, screen.x - 120.0).enumerate() {
            let at = vec2(screen.x / 2.0, top + 34.0 * row as f32);
            let plate = Rect::around(at, vec2(font::width(line, 14.0) + 32.0, 34.0));
            self.scene.overlay.panel(plate, 8.0, PLATE.faded(opacity));
            self.scene.overlay.text(Label::centre(at, 14.0).colour(Colour::WHITE.faded(opacity)), line);
        }
    }

    /// Draws the plate of the next gauge, and gives the left end of the room for its value.
    fn gauge(&mut self, name: &str, colour: Colour, width: f32) -> Vec2 {
        const PADDING: f32 = 14.0;
        let size = vec2(width.max(font::width(name, 10.5)) + 2.0 * PADDING, GAUGE_HEIGHT);
        if self.next_gauge.x + size.x > self.room().max.x - MARGIN {
            self.next_gauge = vec2(MARGIN, self.next_gauge.y + GAUGE_HEIGHT + 8.0);
        }
        let corner = self.next_gauge;
        self.next_gauge.x += size.x + 8.0;
        self.scene.overlay.panel(Rect::new(corner, size), 10.0, PLATE);
        self.scene.overlay.text(Label::left(corner + vec2(PADDING, 16.0), 10.5).colour(colour), name);
        corner + vec2(PADDING, 41.0)
    }
}
