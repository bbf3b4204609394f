//! A scene that screens draw on, and what can be clicked in it.

use glam::{Vec2, vec2};

use super::theme;
use crate::arcade::commands::Step;
use crate::games::kit::{Language, key_cap, key_cap_width};
use crate::scene::{Colour, Label, Rect, Scene, font};

/// Something on screen that the pointer can use.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::arcade) enum Spot {
    /// A menu's item.
    Item(usize),
    /// An arrow beside a setting.
    Step(Step),
    /// The picture of the key with this name.
    Key(&'static str),
    Slider(usize),
    Timeline,
    /// The bare part of a panel, which keeps a click from the world behind it.
    Blank,
}

/// Keys, and the message that says in a word what they do. A click on it presses the key that `clicks` names.
#[derive(Clone, Copy)]
pub(in crate::arcade) struct Hint<'a> {
    pub caps: [&'a str; 6],
    pub does: &'a str,
    pub clicks: Option<&'static str>,
    /// Only a heading has one.
    colour: Option<Colour>,
}

impl<'a> Hint<'a> {
    const GAP: f32 = 4.0;

    pub fn new(keys: impl IntoIterator<Item = &'a str>, does: &'a str) -> Self {
        let mut keys = keys.into_iter();
        Self { caps: [(); 6].map(|()| keys.next().unwrap_or("")), does, clicks: None, colour: None }
    }

    /// Words that say whose the keys after them are.
    pub fn heading(words: &'a str, colour: Colour) -> Self {
        Self { colour: Some(colour), ..Self::new([], words) }
    }

    pub fn clicks(self, key: &'static str) -> Self {
        Self { clicks: Some(key), ..self }
    }

    fn caps(&self) -> impl Iterator<Item = &'a str> {
        self.caps.into_iter().filter(|cap| !cap.is_empty())
    }

    fn width(&self) -> f32 {
        let caps: f32 = self.caps().map(|cap| key_cap_width(cap, theme::TINY) + Self::GAP).sum();
        caps + Self::GAP + font::width(self.does, theme::TINY)
    }
}

#[derive(Debug, Default)]
pub(in crate::arcade) struct Canvas {
    pub scene: Scene,
    /// How much of the left of the screen a panel covers, or of the right if negative.
    pub covered: f32,
    pub language: Language,
    /// From the bottom.
    spots: Vec<(Rect, Spot)>,
}

impl Canvas {
    /// What the pointer is on.
    pub fn spot(&self) -> Option<Spot> {
        self.spots
            .iter()
            .rfind(|(rect, _)| rect.contains(self.scene.pointer_in_overlay()))
            .map(|&(_, spot)| spot)
    }

    /// How far along a spot the pointer is, from 0 at its left to 1 at its right.
    pub fn part_along(&self, spot: Spot) -> Option<f32> {
        let (rect, _) = self.spots.iter().find(|&&(_, other)| other == spot)?;
        Some(((self.scene.pointer_in_overlay().x - rect.min.x) / rect.size().x).clamp(0.0, 1.0))
    }

    pub(super) fn clear(&mut self, aspect: f32, language: &Language) {
        self.language.clone_from(language);
        self.scene.clear(aspect);
        self.spots.clear();
    }

    /// Writes the message with this name.
    pub fn say(&mut self, label: Label, message: &str) {
        self.scene.overlay.text(label, self.language.text(message));
    }

    pub fn add_spot(&mut self, rect: Rect, spot: Spot) {
        self.spots.push((rect, spot));
    }

    /// Writes text broken to a width, and gives the height that it took.
    pub fn paragraph(&mut self, label: Label, width: f32, text: &str) -> f32 {
        let mut at = label.at;
        for line in font::wrap(text, label.size, width) {
            self.scene.overlay.text(Label { at, ..label }, line);
            at.y += label.size * font::LINE_SPACING;
        }
        at.y - label.at.y
    }

    /// Writes one line, ending in `…` where it would be wider than `width`.
    pub fn clipped(&mut self, label: Label, width: f32, text: &str) {
        if font::width(text, label.size) <= width {
            return self.scene.overlay.text(label, text);
        }
        let fits =
            |&(end, _): &(usize, char)| font::width(&text[..end], label.size) <= width - label.size * 1.3;
        let end = text.char_indices().take_while(fits).last().map_or(0, |(end, _)| end);
        self.scene.overlay.text(label, format_args!("{}…", &text[..end]));
    }

    /// A bar filled from the left, with a knob, that can be dragged.
    pub fn slider(&mut self, track: Rect, part: f32, spot: Spot) {
        let (overlay, filled) = (&mut self.scene.overlay, track.size() * vec2(part.clamp(0.0, 1.0), 1.0));
        overlay.panel(track, 3.0, theme::DIM.faded(0.35));
        overlay.panel(Rect::new(track.min, filled), 3.0, theme::GOLD);
        overlay.panel(
            Rect::around(track.min + filled * vec2(1.0, 0.5), Vec2::splat(16.0)),
            4.0,
            Colour::WHITE,
        );
        self.add_spot(Rect::around(track.centre(), track.size() + vec2(0.0, 22.0)), spot);
    }

    /// A row of keys on a plate, centred on `centre`.
    pub fn hints<'a>(&mut self, centre: Vec2, hints: impl Iterator<Item = Hint<'a>> + Clone) {
        const BETWEEN: f32 = 18.0;
        let language = self.language.clone();
        let hints = hints.map(|hint| Hint { does: language.text(hint.does), ..hint });
        let width = hints.clone().map(|hint| hint.width() + BETWEEN).sum::<f32>() - BETWEEN;
        self.scene.overlay.panel(Rect::around(centre, vec2(width + 24.0, 36.0)), 10.0, theme::PLATE);
        let mut at = centre - vec2(width / 2.0, 1.0);
        for hint in hints {
            if let Some(key) = hint.clicks {
                self.add_spot(Rect::new(at - vec2(0.0, 16.0), vec2(hint.width(), 32.0)), Spot::Key(key));
            }
            let next = at.x + hint.width() + BETWEEN;
            for cap in hint.caps() {
                let cap_width = key_cap_width(cap, theme::TINY);
                key_cap(&mut self.scene.overlay, at + vec2(cap_width / 2.0, 0.0), theme::TINY, cap);
                at.x += cap_width + Hint::GAP;
            }
            self.scene.overlay.text(
                Label::left(at + vec2(Hint::GAP, 1.0), theme::TINY)
                    .colour(hint.colour.unwrap_or(Colour::WHITE)),
                hint.does,
            );
            at.x = next;
        }
    }
}
