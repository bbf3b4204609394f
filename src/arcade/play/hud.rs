//! What the arcade adds to a game in play: the countdown, the keys, and a replay's timeline.

use glam::{Vec2, vec2};

use crate::arcade::Device;
use crate::arcade::inspector::{self, Inspector};
use crate::arcade::key_map::Control;
use crate::arcade::session::Session;
use crate::arcade::shared::Shared;
use crate::arcade::view::theme::*;
use crate::arcade::view::{Canvas, Hint, Spot};
use crate::scene::{Colour, Label, Rect, font};
use crate::sim::Ticks;

/// The height of a row of keys, or of the timeline.
const ROW: f32 = 41.0;

/// How much of the bottom of the screen the keys and the timeline take.
pub(super) fn footer(is_inspected: bool, session: &Session) -> f32 {
    let rows = if is_inspected { 3 } else { 1 + u8::from(session.is_replay()) };
    f32::from(rows) * ROW + 8.0
}

pub(super) fn countdown(number: u8, shown_for: Ticks, shared: &Shared, canvas: &mut Canvas) {
    let (size, setup) = (canvas.scene.overlay.size(), shared.session.run.setup());
    let swell =
        if shared.saved.settings.reduced_motion { 0.0 } else { (1.0 - shown_for.seconds() / 0.2).max(0.0) };
    let (middle, tall) = (size * vec2(0.5, 0.255), 84.0 + 28.0 * swell * swell);
    let tile = Rect::around(middle, Vec2::splat(tall * 1.5));
    canvas.scene.overlay.panel(tile.grown(5.0), 21.0, setup.cabinet.info.colour);
    canvas.scene.overlay.panel(tile, 16.0, INK);
    canvas.scene.overlay.text(Label::centre(middle, tall), number);
    // The last beat leaves the whole game in sight.
    if number == 1 {
        return game_keys(shared, canvas);
    }

    let (goal, width) = (setup.mode.goal, 820.0);
    let height = font::wrap(goal, SMALL, width).count() as f32 * SMALL * font::LINE_SPACING;
    let card = Rect::new(
        vec2(size.x - width - 48.0, 2.0 * (size.y - 132.0 - height)) / 2.0,
        vec2(width + 48.0, height + 72.0),
    );
    canvas.scene.overlay.panel(card, 12.0, INK);
    let mode = || format!("{} {}", setup.cabinet.info.title, setup.mode.name);
    let name = setup.level.as_ref().map_or_else(mode, |level| level.name.clone());
    let title =
        Label::centre(vec2(size.x / 2.0, card.min.y + 28.0), MEDIUM).colour(setup.cabinet.info.colour);
    canvas.clipped(title, width, &name);
    canvas.paragraph(Label::centre(vec2(size.x / 2.0, card.min.y + 66.0), SMALL), width, goal);
    game_keys(shared, canvas);
}

pub(super) fn ready(shared: &Shared, canvas: &mut Canvas) {
    let (at, words) = (canvas.scene.overlay.size() * vec2(0.5, 0.255), "Press a direction to start");
    canvas.scene.overlay.panel(Rect::around(at, vec2(font::width(words, MEDIUM) + 48.0, 56.0)), 12.0, INK);
    canvas.scene.overlay.text(Label::centre(at, MEDIUM).colour(shared.game().colour), words);
    game_keys(shared, canvas);
}

pub(super) fn play(inspector: Option<&Inspector>, shared: &Shared, canvas: &mut Canvas) {
    if let Some(inspector) = inspector {
        inspector.view(shared.session.run.game(), canvas);
    }
    if inspector.is_some() || shared.session.is_replay() {
        time_controls(inspector.is_some(), shared, canvas);
    } else {
        game_keys(shared, canvas);
    }
    if shared.session.rewinding.is_some() {
        let (overlay, is_scored) = (&mut canvas.scene.overlay, !shared.session.is_replay());
        let corner = vec2(overlay.size().x + canvas.covered.min(0.0) - 380.0, 20.0);
        overlay.panel(Rect::new(corner, vec2(360.0, if is_scored { 84.0 } else { 60.0 })), 10.0, INK);
        overlay.text(Label::centre(corner + vec2(180.0, 30.0), 28.0).colour(GOLD), "◀◀ REWIND");
        if is_scored {
            overlay.text(
                Label::centre(corner + vec2(180.0, 64.0), TINY),
                "From here on, this run is not scored",
            );
        }
    }
}

fn game_keys(shared: &Shared, canvas: &mut Canvas) {
    let (size, session) = (canvas.scene.overlay.size(), &shared.session);
    let (keys, is_pad) = (&session.presenter.view_state.keys, shared.device == Device::Gamepad);
    let controls = if session.is_players() { session.plan.mode.controls } else { &[] };
    let games = controls
        .iter()
        .map(|(buttons, does)| Hint::new(buttons.iter().map(|&button| keys[button.index()].as_str()), does));
    let own = [
        shared.hint(Control::Rewind, "Hold to rewind"),
        shared.hint(Control::Retry, "Retry"),
        Some(Hint::new([if is_pad { "Start" } else { "Esc" }], "Pause").clicks("Escape")),
    ];
    canvas.hints(vec2(size.x / 2.0, size.y - 28.0), games.chain(own.into_iter().flatten()));
    if let Some(tag) = session.caveat() {
        let label = Label::right(vec2(size.x - 24.0, size.y - 28.0 - ROW), TINY).colour(GOLD).outlined();
        canvas.scene.overlay.text(label, tag);
    }
}

fn time_controls(is_inspected: bool, shared: &Shared, canvas: &mut Canvas) {
    let (size, session, is_pad) =
        (canvas.scene.overlay.size(), &shared.session, shared.device == Device::Gamepad);
    let width = size.x - if is_inspected { inspector::WIDTH } else { 0.0 };
    let (middle, run) = (width / 2.0, &session.run);
    let toggle = if session.is_still() { "Play" } else { "Stop" };
    let mut y = size.y - 28.0;
    if is_inspected {
        let tools = [
            Hint::new(["Tab"], "Next subject").clicks("Tab"),
            Hint::new(["T"], "Save as test").clicks("KeyT"),
            Hint::new(["F1"], "Close").clicks("F1"),
        ];
        canvas.hints(vec2(middle, y), tools.into_iter());
        y -= ROW;
        let time = [
            Hint::new(["P"], toggle).clicks("KeyP"),
            Hint::new([",", "."], "Step").clicks("Period"),
            Hint::new(["-", "="], "Speed"),
        ];
        canvas.hints(vec2(middle, y), time.into_iter().chain(shared.hint(Control::Rewind, "Rewind")));
    } else {
        let keys = [
            Some(Hint::new([if is_pad { "A" } else { "Space" }], toggle).clicks("Space")),
            Some(Hint::new(["←", "→"], "Seek")),
            Some(Hint::new(["↓", "↑"], "Speed")),
            (!is_pad).then(|| Hint::new(["F1"], "Inspect").clicks("F1")),
            Some(Hint::new([if is_pad { "Start" } else { "Esc" }], "Menu").clicks("Escape")),
        ];
        canvas.hints(vec2(middle, y), keys.into_iter().flatten());
    }

    y -= ROW;
    let bar = Rect::around(
        vec2(middle, y),
        vec2(if session.is_replay() { (width - 40.0).min(820.0) } else { 330.0 }, 38.0),
    );
    let (overlay, now) = (&mut canvas.scene.overlay, run.status().tick);
    overlay.panel(bar, 10.0, PLATE);
    let state = if session.is_still() { "■" } else { "▶" };
    overlay.text(Label::left(vec2(bar.min.x + 14.0, y), TINY), format_args!("{state}  {now}"));
    let pace = Label::right(vec2(bar.max.x - 14.0, y), TINY).colour(DIM);
    overlay.text(pace, format_args!("tick {}   ×{}", now.0, 2f32.powi(session.gear)));
    if let Some(parted) = run.parted() {
        let warning =
            Label::centre(vec2(middle, y - 36.0), TINY).colour(ALARM.mix(Colour::WHITE, 0.3)).outlined();
        overlay
            .text(warning, format_args!("The rules have changed: by {parted} this differs from the record"));
    }
    if session.is_replay() {
        let track = Rect { min: vec2(bar.min.x + 125.0, y - 3.0), max: vec2(bar.max.x - 175.0, y + 3.0) };
        canvas.slider(track, now.0 as f32 / run.input_log().end().0.max(1) as f32, Spot::Timeline);
    }
}
