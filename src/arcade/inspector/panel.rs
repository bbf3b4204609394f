//! The inspector's panel, down the right of the screen.

use glam::{Vec2, vec2};

use super::graph;
use crate::arcade::view::Canvas;
use crate::arcade::view::theme::*;
use crate::games::kit::{Insight, Message};
use crate::scene::{Colour, Label, Rect, font};
use crate::sim::Ticks;

pub(in crate::arcade) const WIDTH: f32 = 430.0;
const PADDING: f32 = 20.0;
const INNER: f32 = WIDTH - 2.0 * PADDING;
const LINE: f32 = 18.0;
const GRAPH_HEIGHT: f32 = 176.0;

/// Writes down the panel, a part at a time.
struct Pen<'a> {
    canvas: &'a mut Canvas,
    at: Vec2,
}

pub(super) fn draw(canvas: &mut Canvas, insight: &Insight, now: Ticks) {
    let (size, language) = (canvas.scene.overlay.size(), &canvas.language.clone());
    let seconds = |time: f32| {
        language.say(Message::new("inspector-seconds").with("seconds", format_args!("{time:.2}")))
    };
    canvas.scene.overlay.panel(Rect::new(vec2(size.x - WIDTH, 0.0), vec2(WIDTH, size.y)), 0.0, PANEL);
    let mut pen = Pen { canvas, at: vec2(size.x - WIDTH + PADDING, 28.0) };
    let name = language.term(&insight.name);
    let title = match insight.number {
        _ if name.is_empty() => Message::new("inspector-nothing"),
        Some(number) => Message::new("inspector-numbered").with("name", name).with("number", number),
        None => Message::new("inspector-named").with("name", name),
    };
    pen.canvas.clipped(Label::left(pen.at, 17.5), INNER, &language.say(title));
    pen.at.y += 30.0;
    pen.grid(
        2,
        insight
            .facts
            .iter()
            .map(|(name, value)| (language.term(name), language.term(value).to_owned(), true)),
    );

    if let Some((edges, state)) = &insight.machine {
        pen.heading(language.text("inspector-machine"));
        let area = Rect::new(pen.at - vec2(0.0, 6.0), vec2(INNER, GRAPH_HEIGHT));
        graph::draw(&mut pen.canvas.scene.overlay, language, area, edges, state, insight.transitions.first());
        pen.at.y += GRAPH_HEIGHT + 8.0;
        for (index, change) in insight.transitions.iter().enumerate() {
            let colour = if index == 0 { GOLD } else { DIM };
            let age = Label::right(pen.at + vec2(INNER, 0.0), TINY).colour(colour);
            pen.canvas.scene.overlay.text(age, seconds(-(now - change.tick).seconds()));
            let words = Message::new("inspector-change")
                .with("from", language.term(change.from))
                .with("to", language.term(change.to));
            let words = language.say(words.with("reason", language.reason(&change.reason)));
            pen.at.y +=
                pen.canvas.paragraph(Label::left(pen.at, TINY).colour(colour), INNER - 76.0, &words) + 2.0;
        }
    }
    if let Some(clip) = &insight.clip {
        pen.heading(&language.say(Message::new("inspector-animator").with("clip", language.term(clip))));
        pen.grid(
            3,
            insight
                .parameters
                .iter()
                .map(|(name, value)| (language.term(name), value.to_string(), *value != 0)),
        );
    }
    if !insight.timers.is_empty() {
        pen.heading(language.text("inspector-timers"));
        for (name, left) in &insight.timers {
            match left {
                Some(left) => pen.grid(1, [(name.as_str(), seconds(left.seconds()), true)].into_iter()),
                None => {
                    pen.at.y += pen.canvas.paragraph(Label::left(pen.at, TINY).colour(DIM), INNER, name) + 2.0
                }
            }
        }
    }
}

impl Pen<'_> {
    fn heading(&mut self, text: &str) {
        self.at.y += 10.0;
        let overlay = &mut self.canvas.scene.overlay;
        overlay.line(self.at - vec2(0.0, 13.0), self.at + vec2(INNER, -13.0), 1.0, DIM.faded(0.3));
        overlay.text(Label::left(self.at + vec2(0.0, 2.0), TINY).colour(Colour::hex(0x7fd6ff)), text);
        self.at.y += LINE + 4.0;
    }

    /// Names and values in columns, bright or dim.
    fn grid<'a>(&mut self, columns: usize, cells: impl ExactSizeIterator<Item = (&'a str, String, bool)>) {
        const GAP: f32 = 18.0;
        let (width, rows) = ((INNER + GAP) / columns as f32, cells.len().div_ceil(columns));
        for (index, (name, value, is_bright)) in cells.enumerate() {
            let at = self.at + vec2((index % columns) as f32 * width, (index / columns) as f32 * LINE);
            let (name_colour, colour) =
                if is_bright { (DIM, Colour::WHITE) } else { (DIM.faded(0.55), DIM.faded(0.55)) };
            let room = width - GAP - font::width(&value, TINY) - 6.0;
            self.canvas.clipped(Label::left(at, TINY).colour(name_colour), room, name);
            self.canvas
                .scene
                .overlay
                .text(Label::right(at + vec2(width - GAP, 0.0), TINY).colour(colour), value);
        }
        self.at.y += rows as f32 * LINE;
    }
}
