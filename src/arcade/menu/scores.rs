//! The results of a run, and the score tables.

use glam::{Vec2, vec2};

use super::column::{INSET, WIDTH};
use super::pages::best_scores;
use super::{Action, seats};
use crate::arcade::Plan;
use crate::arcade::records::{Score, table_name};
use crate::arcade::session::{Ending, Session};
use crate::arcade::shared::Shared;
use crate::arcade::view::Canvas;
use crate::arcade::view::theme::*;
use crate::games::kit::{Info, Message, Par};
use crate::scene::{Colour, Label, Rect};

const CARD_WIDTH: f32 = 400.0;
const LINE: f32 = 24.0;
const MOST_ROWS: usize = 22;
const TOP_TEN: &str = "scores-top-ten";
const AIDED: &str = "scores-aided";

/// How far apart the results' lines are.
const RESULT_LINE: f32 = 28.0;

fn result_lines(session: &Session) -> Vec<(&'static str, String)> {
    let mut lines = session.run.game().results();
    let is_timed = lines.iter().any(|(name, _)| *name == "Time");
    if let Some(ending) = session.ending.as_ref().filter(|_| !is_timed) {
        lines.insert(0, ("results-time", ending.entry.score.ticks.to_string()));
    }
    lines.splice(..0, session.time_to_beat().map(|theirs| ("results-ghost", theirs.to_string())));
    lines.splice(..0, session.plan.daily.as_ref().map(|daily| ("results-daily", daily.date.to_string())));
    let par =
        session.run.setup().level.as_ref().and_then(|level| level.par).filter(|_| session.plan.is_scored());
    lines.extend(par.map(|par| ("results-par", par_value(par))));
    lines.truncate(if session.run.setup().seats.len() > 1 { 4 } else { 6 });
    lines
}

pub(super) fn par_value(par: Par) -> String {
    match par {
        Par::Seconds(seconds) => format!("{}:{:02}", seconds / 60, seconds % 60),
        Par::Points(points) => format!("★ {points}"),
    }
}

/// The room for the score, or for each player's, above the results' lines.
fn head_height(session: &Session) -> f32 {
    match session.run.setup().seats.len() {
        1 => 102.0,
        players => seats::ROW * players as f32 + 22.0,
    }
}

pub(super) fn results_height(session: &Session) -> f32 {
    head_height(session) + RESULT_LINE * result_lines(session).len() as f32 + 6.0
}

/// Writes the results down the column from `top`.
pub(super) fn results(top: f32, shared: &Shared, canvas: &mut Canvas) {
    let (Some(ending), session) = (&shared.session.ending, &shared.session) else { return };
    let score = &ending.entry.score;
    match &session.run.setup().seats[..] {
        [_] => own_score(top, ending, shared, canvas),
        seats => seats::table(top, seats, &session.run.status().scores, &[], shared, canvas),
    }
    for (row, (name, value)) in result_lines(session).iter().enumerate() {
        let y = top + head_height(session) + RESULT_LINE * row as f32;
        canvas.say(Label::left(vec2(INSET, y), SMALL).colour(DIM), name);
        canvas.say(Label::right(vec2(WIDTH - INSET, y), SMALL), value);
    }
    if session.plan.is_scored() {
        let scores = shared.saved.records.scores(&ending.entry.table(), score.aid.is_some());
        let lit = scores.iter().rposition(|other| other == score).filter(|_| ending.place.is_some());
        card(canvas, 20.0, if score.aid.is_some() { AIDED } else { TOP_TEN }, shared.game(), scores, lit);
    }
}

fn own_score(top: f32, ending: &Ending, shared: &Shared, canvas: &mut Canvas) {
    let score = &ending.entry.score;
    canvas.say(Label::left(vec2(INSET, top + 16.0), SMALL).colour(DIM), "gauge-score");
    canvas.scene.overlay.text(Label::right(vec2(WIDTH - INSET, top + 16.0), 35.0), score.points);
    let (remark, colour) = match (score.aid, ending.place) {
        (None, Some(0)) if score.points > 0 => (Message::new("results-record"), GOLD),
        _ if ending.is_best_time => (Message::new("results-best-time"), GOLD),
        _ if let Some(caveat) = shared.session.caveat() => (Message::new(caveat), DIM),
        (None, Some(place)) if score.points > 0 => {
            (Message::new("results-place").count("place", place as u32 + 1), DIM)
        }
        _ => return,
    };
    let label = Label::right(vec2(WIDTH - INSET, top + 58.0), SMALL).colour(colour);
    canvas.scene.overlay.text(label, shared.language().say(remark));
}

/// The scores that go with the item under the cursor, if any do.
pub(super) fn tables(action: &Action, shared: &Shared, canvas: &mut Canvas) {
    let game = |plan: &Plan| shared.content.games[plan.game].cabinet.info;
    match action {
        Action::Table(plan, table) => {
            let [scores, aided] = [false, true].map(|aided| shared.saved.records.scores(table, aided));
            let below = card(canvas, 20.0, TOP_TEN, game(plan), scores, None);
            if !aided.is_empty() {
                card(canvas, below + 12.0, AIDED, game(plan), aided, None);
            }
        }
        Action::Play(plan @ Plan { daily: Some(_), .. }) => {
            let table =
                table_name(&plan.key(&shared.content), plan.level.as_ref().map(|listed| &*listed.level.name));
            card(canvas, 20.0, TOP_TEN, game(plan), shared.saved.records.scores(&table, false), None);
        }
        Action::Tables(plan, key) => {
            let bests = best_scores(shared, plan, key);
            card(
                canvas,
                20.0,
                "scores-best-of-levels",
                game(plan),
                &bests[..bests.len().min(MOST_ROWS)],
                None,
            );
        }
        _ => {}
    }
}

/// A score table at the right of the screen. Gives the height where it ends.
fn card(
    canvas: &mut Canvas,
    top: f32,
    title: &str,
    game: &Info,
    scores: &[Score],
    lit: Option<usize>,
) -> f32 {
    let corner = vec2(canvas.scene.overlay.size().x - CARD_WIDTH - 20.0, top);
    let rect = Rect::new(corner, vec2(CARD_WIDTH, 76.0 + LINE * scores.len().max(1) as f32));
    canvas.scene.overlay.panel(rect, 12.0, PANEL);
    canvas.say(Label::left(corner + vec2(20.0, 26.0), SMALL).colour(GOLD), title);
    let at = |x: f32, row: usize| corner + vec2(x, 74.0 + LINE * row as f32);
    for (x, heading) in [(134.0, "gauge-score"), (CARD_WIDTH - 20.0, "gauge-time")] {
        canvas.say(Label::right(corner + vec2(x, 51.0), TINY).colour(DIM.faded(0.7)), heading);
    }
    if scores.is_empty() {
        canvas.say(Label::left(at(20.0, 0), TINY).colour(DIM), "scores-none");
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
        let (language, level) = (&canvas.language.clone(), score.level.as_deref().unwrap_or_default());
        let note = score.aid.map_or(language.level_name(game, level), |aid| language.text(aid.messages()[0]));
        canvas.clipped(Label::left(at(154.0, row), TINY).colour(dim), 150.0, note);
    }
    rect.max.y
}
