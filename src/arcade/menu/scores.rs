//! The results of a run, and the score tables.

use glam::{Vec2, vec2};

use super::Action;
use super::column::{INSET, WIDTH};
use super::pages::MenuBuilder;
use crate::arcade::records::Score;
use crate::arcade::session::Session;
use crate::arcade::shared::Shared;
use crate::arcade::view::Canvas;
use crate::arcade::view::theme::*;
use crate::scene::{Colour, Label, Rect};

const CARD_WIDTH: f32 = 400.0;
const LINE: f32 = 24.0;
const MOST_ROWS: usize = 22;
const TOP_TEN: &str = "TOP TEN";
const AIDED: &str = "ASSISTED AND CUSTOM RUNS";

/// Where the results' lines begin, and how far apart they are.
const FIRST_LINE: f32 = 102.0;
const RESULT_LINE: f32 = 28.0;

fn result_lines(session: &Session) -> Vec<(&'static str, String)> {
    let mut lines = session.run.game().results();
    if let Some(ending) = session.ending.as_ref().filter(|_| lines.iter().all(|(name, _)| *name != "Time")) {
        lines.insert(0, ("Time", ending.entry.score.ticks.to_string()));
    }
    lines.truncate(7);
    lines
}

pub(super) fn results_height(session: &Session) -> f32 {
    FIRST_LINE + RESULT_LINE * result_lines(session).len() as f32 + 14.0
}

/// Writes the results down the column from `top`.
pub(super) fn results(top: f32, shared: &Shared, canvas: &mut Canvas) {
    let Some(ending) = &shared.session.ending else { return };
    let (score, overlay) = (&ending.entry.score, &mut canvas.scene.overlay);
    overlay.text(Label::left(vec2(INSET, top + 16.0), SMALL).colour(DIM), "SCORE");
    overlay.text(Label::right(vec2(WIDTH - INSET, top + 16.0), 35.0), score.points);
    let (remark, colour) = match (score.aid, ending.place) {
        (None, Some(0)) if score.points > 0 => ("★ New record!".to_owned(), GOLD),
        _ if ending.is_best_time => ("★ Best time!".to_owned(), GOLD),
        _ if let Some(caveat) = shared.session.caveat() => (caveat.to_string(), DIM),
        (None, Some(place)) if score.points > 0 => (format!("Number {} of your best", place + 1), DIM),
        _ => (String::new(), DIM),
    };
    overlay.text(Label::right(vec2(WIDTH - INSET, top + 58.0), SMALL).colour(colour), remark);

    for (row, (name, value)) in result_lines(&shared.session).iter().enumerate() {
        let y = top + FIRST_LINE + RESULT_LINE * row as f32;
        overlay.text(Label::left(vec2(INSET, y), SMALL).colour(DIM), name);
        overlay.text(Label::right(vec2(WIDTH - INSET, y), SMALL), value);
    }
    let scores = shared.saved.records.scores(&ending.entry.table(), score.aid.is_some());
    let lit = scores.iter().rposition(|other| other == score).filter(|_| ending.place.is_some());
    card(canvas, 20.0, if score.aid.is_some() { AIDED } else { TOP_TEN }, scores, lit);
}

/// The scores that go with the item under the cursor, if any do.
pub(super) fn tables(action: &Action, shared: &Shared, canvas: &mut Canvas) {
    match action {
        Action::Table(_, table) => {
            let [scores, aided] = [false, true].map(|aided| shared.saved.records.scores(table, aided));
            let below = card(canvas, 20.0, TOP_TEN, scores, None);
            if !aided.is_empty() {
                card(canvas, below + 12.0, AIDED, aided, None);
            }
        }
        Action::Tables(plan) => {
            let bests = MenuBuilder::of(shared).best_scores(plan);
            card(canvas, 20.0, "BEST OF EACH LEVEL", &bests[..bests.len().min(MOST_ROWS)], None);
        }
        _ => {}
    }
}

/// A score table at the right of the screen. Gives the height where it ends.
fn card(canvas: &mut Canvas, top: f32, title: &str, scores: &[Score], lit: Option<usize>) -> f32 {
    let corner = vec2(canvas.scene.overlay.size().x - CARD_WIDTH - 20.0, top);
    let rect = Rect::new(corner, vec2(CARD_WIDTH, 76.0 + LINE * scores.len().max(1) as f32));
    canvas.scene.overlay.panel(rect, 12.0, PANEL);
    canvas.scene.overlay.text(Label::left(corner + vec2(20.0, 26.0), SMALL).colour(GOLD), title);
    let at = |x: f32, row: usize| corner + vec2(x, 74.0 + LINE * row as f32);
    for (x, heading) in [(134.0, "SCORE"), (CARD_WIDTH - 20.0, "TIME")] {
        canvas.scene.overlay.text(Label::right(corner + vec2(x, 51.0), TINY).colour(DIM.faded(0.7)), heading);
    }
    if scores.is_empty() {
        canvas.scene.overlay.text(Label::left(at(20.0, 0), TINY).colour(DIM), "No scores yet.");
    }
    for (row, score) in scores.iter().enumerate() {
        let (bright, dim) = if lit == Some(row) { (INK, INK) } else { (Colour::WHITE, DIM) };
        let overlay = &mut canvas.scene.overlay;
        if lit == Some(row) {
            overlay.panel(
                Rect::around(at(CARD_WIDTH / 2.0, row), Vec2::new(CARD_WIDTH - 20.0, LINE - 1.0)),
                5.0,
                GOLD,
            );
        }
        overlay.text(Label::right(at(38.0, row), TINY).colour(dim), row + 1);
        overlay.text(Label::right(at(134.0, row), SMALL).colour(bright), score.points);
        overlay.text(Label::right(at(CARD_WIDTH - 20.0, row), TINY).colour(dim), score.ticks);
        let note = score.aid.map(|aid| aid.to_string()).or(score.level.clone()).unwrap_or_default();
        canvas.clipped(Label::left(at(154.0, row), TINY).colour(dim), 150.0, &note);
    }
    rect.max.y
}
