//! What is wrong with the user's files, and passing notices.

use glam::vec2;

use super::Canvas;
use super::theme::*;
use crate::arcade::Topic;
use crate::arcade::notices::Notices;
use crate::games::kit::Message;
use crate::problem::Problem;
use crate::scene::{Colour, Label, Rect, font};

const PADDING: f32 = 20.0;
/// A longer message is cut: standard error has all of it.
const MOST_LINES: usize = 6;

pub(super) fn draw(notices: &Notices, canvas: &mut Canvas) {
    let (size, mut top) = (canvas.scene.overlay.size(), 92.0);
    let mut problems =
        notices.problems.iter().flat_map(|(&topic, all)| all.iter().map(move |problem| (topic, problem)));
    if let Some((topic, problem)) = problems.next() {
        top = problem_card(canvas, top, topic, problem, problems.count()) + 8.0;
    }
    let room = size.x - canvas.covered.abs();
    for notice in &notices.lines {
        let lines = font::wrap(notice, TINY, room - 80.0).take(MOST_LINES);
        let (count, width) =
            lines.fold((0, 0f32), |(count, width), line| (count + 1, width.max(font::width(line, TINY))));
        let plate = vec2(width + 2.0 * PADDING, 18.0 * count as f32 + 18.0);
        let middle = (size.x + canvas.covered) / 2.0;
        canvas.scene.overlay.panel(Rect::new(vec2(middle - plate.x / 2.0, top), plate), 10.0, GOLD);
        for (row, line) in font::wrap(notice, TINY, room - 80.0).take(count).enumerate() {
            let at = vec2(middle, top + 18.0 + 18.0 * row as f32);
            canvas.scene.overlay.text(Label::centre(at, TINY).colour(INK), line);
        }
        top += plate.y + 6.0;
    }
}

/// Draws a problem with its file, line, column and source line. Gives the height where it ends.
fn problem_card(canvas: &mut Canvas, top: f32, topic: Topic, problem: &Problem, more: usize) -> f32 {
    const LINE: f32 = 24.0;
    let size = canvas.scene.overlay.size();
    let width = (size.x - 80.0).min(1000.0);
    let (left, inner) = ((size.x - width) / 2.0 + PADDING, width - 2.0 * PADDING);
    let place = problem.place.as_ref().map_or(String::new(), |at| format!(":{}:{}", at.line, at.column));
    let heading = format!("{}{place}", problem.path);
    let lines =
        |text, colour| font::wrap(text, SMALL, inner).take(MOST_LINES).map(move |line| (line, colour));
    let lines: Vec<_> = lines(&heading, ALARM).chain(lines(&problem.cause, Colour::WHITE)).collect();
    let height = LINE * lines.len() as f32 + if problem.place.is_some() { 112.0 } else { 56.0 };
    let card = Rect::new(vec2(left - PADDING, top), vec2(width, height));
    canvas.scene.overlay.panel(card.grown(3.0), 14.0, ALARM);
    canvas.scene.overlay.panel(card, 12.0, Colour::hex(0x2a1019));

    let mut y = top + 26.0;
    for (line, colour) in lines {
        canvas.scene.overlay.text(Label::left(vec2(left, y), SMALL).colour(colour), line);
        y += LINE;
    }
    if let Some(place) = &problem.place {
        let (source, before) = place.excerpt();
        canvas.scene.overlay.panel(
            Rect::new(vec2(left - 8.0, y - 6.0), vec2(inner + 16.0, 48.0)),
            6.0,
            Colour::BLACK.faded(0.5),
        );
        canvas.clipped(Label::left(vec2(left, y + 10.0), SMALL), inner, &source);
        let caret = vec2(left + font::width(&source[..before], SMALL) + 2.0, y + 32.0);
        canvas.scene.overlay.text(Label::left(caret, TINY).colour(ALARM), "▲");
    }
    let footer = Label::left(vec2(left, card.max.y - 20.0), TINY).colour(DIM);
    canvas.say(footer, if topic == Topic::Missing { "problem-stand-in" } else { "problem-last-good" });
    if more > 0 {
        let at = vec2(left + inner, footer.at.y);
        canvas.scene.overlay.text(
            Label::right(at, TINY).colour(ALARM),
            canvas.language.say(Message::new("problem-more").count("count", more as u32)),
        );
    }
    card.max.y
}
