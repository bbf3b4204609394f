//! The flat layer over the picture: panels, lines and text.

use std::fmt::{Display, Write};
use std::ops::Range;

use glam::Vec2;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::Colour;

/// Shapes in drawing order. Its units are the pixels of a 960 by 720 screen, from the top left,
/// whatever the real size is; a wider screen has more of them across, and a taller one more down.
#[derive(Clone, Debug, Default)]
pub struct Overlay {
    size: Vec2,
    shapes: Vec<Shape>,
    /// The text of every label, end to end, so that no label needs a string of its own.
    text: String,
}

/// One thing on the overlay.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "the fields are the arguments of the calls that add them")]
pub enum Shape {
    /// See [`Overlay::panel`].
    Panel { rect: Rect, radius: f32, colour: Colour },
    /// See [`Overlay::line`].
    Line { from: Vec2, to: Vec2, width: f32, colour: Colour },
    /// See [`Overlay::text`]. [`Overlay::words`] gives the text.
    Text { label: Label, words: Range<usize> },
}

impl Overlay {
    /// Every overlay is at least this large.
    pub const LEAST_SIZE: Vec2 = Vec2::new(960.0, 720.0);

    /// Empties it, for a picture whose width is `aspect` times its height.
    pub fn clear(&mut self, aspect: f32) {
        self.size = Vec2::new(aspect, 1.0) * Self::LEAST_SIZE.y.max(Self::LEAST_SIZE.x / aspect);
        self.shapes.clear();
        self.text.clear();
    }

    /// The width and height of the screen, in the overlay's units.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// Fills a rectangle whose corners are rounded by `radius`.
    pub fn panel(&mut self, rect: Rect, radius: f32, colour: Colour) {
        self.shapes.push(Shape::Panel { rect, radius, colour });
    }

    /// Draws a line with round ends.
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, colour: Colour) {
        self.shapes.push(Shape::Line { from, to, width, colour });
    }

    /// Writes one line of text. `format_args!` gets numbers in without allocating.
    pub fn text(&mut self, label: Label, text: impl Display) {
        let start = self.text.len();
        write!(self.text, "{text}").expect("a string takes any text");
        // The font has whole letters only, and a name from macOS comes in pieces.
        if !is_nfc(&self.text[start..]) {
            let pieces = self.text.split_off(start);
            self.text.extend(pieces.nfc());
        }
        self.shapes.push(Shape::Text { label, words: start..self.text.len() });
    }

    /// Fades the outlined text that lies over a place, the more so the deeper it reaches in.
    pub fn make_way(&mut self, place: Rect) {
        for shape in &mut self.shapes {
            let Shape::Text { label: label @ Label { outlined: true, .. }, words } = shape else { continue };
            let text = label.bounds(&self.text[words.clone()]);
            let overlap = (text.max.min(place.max) - text.min.max(place.min)).min_element();
            label.colour = label.colour.faded((1.0 - overlap / 12.0).max(0.25));
        }
    }

    /// All that was added, first to last.
    pub fn shapes(&self) -> &[Shape] {
        &self.shapes
    }

    /// The text of a [`Shape::Text`].
    pub fn words(&self, words: &Range<usize>) -> &str {
        &self.text[words.clone()]
    }

    /// Whether `text` is written somewhere on the overlay.
    pub fn says(&self, text: &str) -> bool {
        self.text.contains(text)
    }
}

/// An upright rectangle on the overlay.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Rect {
    /// The rectangle with its top left corner at `min`.
    pub fn new(min: Vec2, size: Vec2) -> Self {
        Self { min, max: min + size }
    }

    /// The rectangle with its middle at `centre`.
    pub fn around(centre: Vec2, size: Vec2) -> Self {
        Self::new(centre - size / 2.0, size)
    }

    /// Its middle.
    pub fn centre(&self) -> Vec2 {
        self.min.midpoint(self.max)
    }

    /// Its width and height.
    pub fn size(&self) -> Vec2 {
        self.max - self.min
    }

    /// This rectangle with `margin` added on every side.
    #[must_use]
    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// Whether `point` lies in it.
    pub fn contains(&self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmplt(self.max).all()
    }
}

/// Where and how a line of text is written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Label {
    /// Half way up its capitals, at its left end, its middle or its right end.
    pub at: Vec2,
    /// The height of its capitals.
    pub size: f32,
    /// Which part of it is at `at`.
    pub align: Align,
    /// The colour of its letters.
    pub colour: Colour,
    /// Whether it has a dark edge, which keeps it readable over any picture.
    pub outlined: bool,
}

/// Which part of a label lies at its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    /// It starts there.
    Left,
    /// It is centred there.
    Centre,
    /// It ends there.
    Right,
}

impl Label {
    /// White text that starts at `at`.
    pub fn left(at: Vec2, size: f32) -> Self {
        Self { at, size, align: Align::Left, colour: Colour::WHITE, outlined: false }
    }

    /// White text centred on `at`.
    pub fn centre(at: Vec2, size: f32) -> Self {
        Self { align: Align::Centre, ..Self::left(at, size) }
    }

    /// White text that ends at `at`.
    pub fn right(at: Vec2, size: f32) -> Self {
        Self { align: Align::Right, ..Self::left(at, size) }
    }

    /// The box round the capitals of a text that is written so.
    pub fn bounds(&self, text: &str) -> Rect {
        let size = Vec2::new(super::font::width(text, self.size), self.size);
        let before = match self.align {
            Align::Left => 0.0,
            Align::Centre => 0.5,
            Align::Right => 1.0,
        };
        Rect::new(self.at - size * Vec2::new(before, 0.5), size)
    }

    /// This label in another colour.
    #[must_use]
    pub fn colour(self, colour: Colour) -> Self {
        Self { colour, ..self }
    }

    /// This label with a dark edge.
    #[must_use]
    pub fn outlined(self) -> Self {
        Self { outlined: true, ..self }
    }
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;

    #[test]
    fn text_that_floats_over_a_player_fades_and_other_text_does_not() {
        let (mut overlay, at) = (Overlay::default(), |x| Label::centre(vec2(x, 100.0), 21.0));
        [at(100.0).outlined(), at(300.0).outlined(), at(100.0)]
            .into_iter()
            .for_each(|label| overlay.text(label, "+10"));
        overlay.make_way(Rect::around(vec2(100.0, 100.0), vec2(40.0, 40.0)));
        let is_faded = |shape: &Shape| matches!(shape, Shape::Text { label, .. } if label.colour.0[3] < 100);
        assert_eq!(Vec::from_iter(overlay.shapes().iter().map(is_faded)), [true, false, false]);
    }
}
