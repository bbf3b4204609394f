//! What the arcade adds to a game in play: the countdown, the keys, and a replay's timeline.

use glam::{Vec2, vec2};

use crate::arcade::Device;
use crate::arcade::control::Control;
use crate::arcade::inspector::{self, Inspector};
use crate::arcade::records::Aid;
use crate::arcade::session::Session;
use crate::arcade::shared::Shared;
use crate::arcade::view::theme::*;
use crate::arcade::view::{Canvas, Hint, Spot};
use crate::games::kit::{Message, Seat};
use crate::scene::{Colour, Label, Rect, font};
use crate::sim::{Player, Ticks};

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
    let rows = keys_of_each(shared, canvas);
    // The last beat leaves the whole game in sight.
    if number == 1 {
        return;
    }

    let (goal, width) = (shared.session.plan.goal(shared.language()), 820.0);
    let height = font::wrap(goal, SMALL, width).count() as f32 * SMALL * font::LINE_SPACING;
    let card = Rect::new(
        vec2((size.x - width - 48.0) / 2.0, size.y - 132.0 - height - rows * ROW),
        vec2(width + 48.0, height + 72.0),
    );
    canvas.scene.overlay.panel(card, 12.0, INK);
    let (game, language) = (setup.cabinet.info, shared.language());
    let level = setup.level.as_ref().map(|level| language.level_name(game, &level.name).to_owned());
    let twist = shared.session.plan.daily.as_ref().and_then(|daily| daily.twist.as_ref());
    let level = twist
        .map(|twist| language.say(Message::new("daily-title").with("twist", language.text(&twist.name))))
        .or(level);
    let title = Label::centre(vec2(size.x / 2.0, card.min.y + 28.0), MEDIUM).colour(game.colour);
    canvas.clipped(title, width, &level.unwrap_or_else(|| language.game_and_mode(game, setup.mode)));
    canvas.paragraph(Label::centre(vec2(size.x / 2.0, card.min.y + 66.0), SMALL), width, goal);
}

pub(super) fn ready(shared: &Shared, canvas: &mut Canvas) {
    announce(shared.text("play-press-to-start"), shared.game().colour, canvas);
    game_keys(shared, canvas);
}

pub(super) fn unplugged(shared: &Shared, canvas: &mut Canvas) {
    if let Some(player) = shared.players().without_pad() {
        let seat = &shared.session.run.setup().seats[player];
        let words = shared
            .language()
            .say(Message::new("play-needs-pad").with("name", seat.called(player, shared.language())));
        announce(&words, seat.colour.into(), canvas);
    }
    game_keys(shared, canvas);
}

fn announce(words: &str, colour: Colour, canvas: &mut Canvas) {
    let at = canvas.scene.overlay.size() * vec2(0.5, 0.3);
    canvas.scene.overlay.panel(Rect::around(at, vec2(font::width(words, MEDIUM) + 48.0, 56.0)), 12.0, INK);
    canvas.scene.overlay.text(Label::centre(at, MEDIUM).colour(colour), words);
}

/// What a player's keys do in this mode.
fn controls_of(player: Player, shared: &Shared) -> impl Iterator<Item = Hint<'_>> + Clone {
    let keys = &shared.session.presenter.view_state.keys[player];
    let controls = shared.session.plan.mode.controls.iter();
    controls
        .map(|(buttons, does)| Hint::new(buttons.iter().map(|&button| keys[button.index()].as_str()), does))
}

/// The arcade's keys and, over them, a row for each of several persons. Says how many those are.
fn keys_of_each(shared: &Shared, canvas: &mut Canvas) -> f32 {
    game_keys(shared, canvas);
    let (size, count) = (canvas.scene.overlay.size(), shared.players().persons().count());
    if count < 2 || !shared.session.is_players() {
        return 0.0;
    }
    for (row, (player, _)) in shared.players().persons().enumerate() {
        let seat = &shared.session.run.setup().seats[player];
        let name = format!("{} {}", Seat::mark(player), seat.called(player, shared.language()));
        let hints = [Hint::heading(&name, seat.colour.into())].into_iter().chain(controls_of(player, shared));
        canvas.hints(vec2(size.x / 2.0, size.y - 28.0 - ROW * (count - row) as f32), hints);
    }
    count as f32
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
        let (overlay, is_scored) =
            (&mut canvas.scene.overlay, !shared.session.is_replay() && shared.session.plan.is_scored());
        let corner = vec2(overlay.size().x + canvas.covered.min(0.0) - 380.0, 20.0);
        overlay.panel(Rect::new(corner, vec2(360.0, if is_scored { 84.0 } else { 60.0 })), 10.0, INK);
        overlay.text(
            Label::centre(corner + vec2(180.0, 30.0), 28.0).colour(GOLD),
            shared.text("play-rewinding"),
        );
        if is_scored {
            overlay.text(
                Label::centre(corner + vec2(180.0, 64.0), TINY),
                shared.text("play-rewinding-unscored"),
            );
        }
    }
}

fn game_keys(shared: &Shared, canvas: &mut Canvas) {
    let (size, session) = (canvas.scene.overlay.size(), &shared.session);
    let (mut persons, is_pad) = (shared.players().persons(), shared.device == Device::Gamepad);
    let only = persons.next().filter(|_| persons.next().is_none() && session.is_players());
    let games = only.into_iter().flat_map(|(player, _)| controls_of(player, shared));
    let (leave, does) =
        if session.plan.trial.is_some() { ("F5", "hint-edit") } else { ("Esc", "hint-pause") };
    let own = [
        shared.hint(Control::Rewind, "hint-hold-to-rewind").filter(|_| session.rewind_needs_hold().is_some()),
        shared.hint(Control::Retry, "hint-retry").filter(|_| shared.has_quick_retry()),
        Some(Hint::new([if is_pad { "Start" } else { leave }], does).clicks("Escape")),
    ];
    canvas.hints(vec2(size.x / 2.0, size.y - 28.0), games.chain(own.into_iter().flatten()));
    // That several play is plain to see.
    if let Some(tag) = session.caveat().filter(|_| session.was_rewound || session.aid != Some(Aid::Company)) {
        let label = Label::right(vec2(size.x - 24.0, size.y - 28.0 - ROW), TINY).colour(GOLD).outlined();
        canvas.scene.overlay.text(label, shared.text(tag));
    }
}

fn time_controls(is_inspected: bool, shared: &Shared, canvas: &mut Canvas) {
    let (size, session, is_pad) =
        (canvas.scene.overlay.size(), &shared.session, shared.device == Device::Gamepad);
    let width = size.x - if is_inspected { inspector::WIDTH } else { 0.0 };
    let (middle, run) = (width / 2.0, &session.run);
    let toggle = if session.is_still() { "hint-play" } else { "hint-stop" };
    let mut y = size.y - 28.0;
    if is_inspected {
        let tools = [
            Hint::new(["Tab"], "hint-next-subject").clicks("Tab"),
            Hint::new(["T"], "hint-save-test").clicks("KeyT"),
            Hint::new(["F1"], "hint-close").clicks("F1"),
        ];
        canvas.hints(vec2(middle, y), tools.into_iter());
        y -= ROW;
        let time = [
            Hint::new(["P"], toggle).clicks("KeyP"),
            Hint::new([",", "."], "hint-step").clicks("Period"),
            Hint::new(["-", "="], "hint-speed"),
        ];
        canvas.hints(vec2(middle, y), time.into_iter().chain(shared.hint(Control::Rewind, "hint-rewind")));
    } else {
        let keys = [
            Some(Hint::new([if is_pad { "A" } else { "Space" }], toggle).clicks("Space")),
            Some(Hint::new(["←", "→"], "hint-seek")),
            Some(Hint::new(["↓", "↑"], "hint-speed")),
            (!is_pad).then(|| Hint::new(["F1"], "hint-inspect").clicks("F1")),
            Some(Hint::new([if is_pad { "Start" } else { "Esc" }], "hint-menu").clicks("Escape")),
        ];
        canvas.hints(vec2(middle, y), keys.into_iter().flatten());
    }

    y -= ROW;
    let bar = Rect::around(
        vec2(middle, y),
        vec2(if session.is_replay() { (width - 40.0).min(820.0) } else { 330.0 }, 38.0),
    );
    let (overlay, now) = (&mut canvas.scene.overlay, run.status().tick);
    overlay.panel(bar, 10.0, INK);
    let state = if session.is_still() { "■" } else { "▶" };
    overlay.text(Label::left(vec2(bar.min.x + 14.0, y), TINY), format_args!("{state}  {now}"));
    let pace = Label::right(vec2(bar.max.x - 14.0, y), TINY).colour(DIM);
    let words = match session.seeking {
        Some(goal) => {
            Message::new("play-seeking").with("percent", u64::from(now.0) * 100 / u64::from(goal.0.max(1)))
        }
        None => Message::new("play-pace").count("tick", now.0).with("speed", 2f32.powi(session.gear)),
    };
    overlay.text(pace, shared.language().say(words));
    if let Some(parted) = run.parted() {
        let warning =
            Label::centre(vec2(middle, y - 36.0), TINY).colour(ALARM.mix(Colour::WHITE, 0.3)).outlined();
        overlay.text(warning, shared.language().say(Message::new("play-parted").with("time", parted)));
    }
    if session.is_replay() {
        let track = Rect { min: vec2(bar.min.x + 125.0, y - 3.0), max: vec2(bar.max.x - 175.0, y + 3.0) };
        let part = |tick: Ticks| tick.0 as f32 / run.input_log().end().0.max(1) as f32;
        canvas.slider(track, part(now), Spot::Timeline);
        if let Some(goal) = session.seeking {
            let at = vec2(track.min.x + track.size().x * part(goal), y);
            canvas.scene.overlay.panel(Rect::around(at, vec2(4.0, 22.0)), 2.0, GOLD);
        }
    }
}
