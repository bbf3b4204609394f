//! A menu: a column down the left of the screen, beside the game.

use glam::{Vec2, vec2};

use super::{Action, Field, Item, MenuId, MenuScreen, celebration, scores, seats};
use crate::arcade::Device;
use crate::arcade::commands::Step;
use crate::arcade::control::Control;
use crate::arcade::shared::Shared;
use crate::arcade::view::theme::*;
use crate::arcade::view::{Canvas, Hint, Spot};
use crate::scene::{Colour, Label, Rect, font};

pub(super) const WIDTH: f32 = 440.0;
pub(super) const INSET: f32 = 40.0;
const FULL_SCREEN_KEY: &str = if cfg!(target_os = "macos") { "Alt+Enter" } else { "F11" };
const ROW: f32 = 35.0;
const LIST_TOP: f32 = 128.0;
/// The room below the list, for its help and keys.
const FOOT: f32 = 170.0;

/// The top and the bottom of the room for a page's list, and how many rows fit there.
fn room(page: &MenuId, size: Vec2, shared: &Shared) -> (f32, f32, usize) {
    let (top, bottom) = match page {
        MenuId::Results => (LIST_TOP + scores::results_height(&shared.session), size.y - 64.0),
        MenuId::Standings => {
            (LIST_TOP + shared.party.as_ref().map_or(0.0, seats::standings_height), size.y - FOOT)
        }
        _ => (LIST_TOP, size.y - FOOT),
    };
    (top, bottom, (((bottom - top) / ROW) as usize).max(1))
}

/// The first row that shows: the list is scrolled no more than keeps the cursor in sight.
pub(super) fn first_row(screen: &MenuScreen, cursor: usize, size: Vec2, shared: &Shared) -> usize {
    screen.scroll.clamp((cursor + 1).saturating_sub(room(&screen.page, size, shared).2), cursor)
}

pub(super) fn draw(screen: &MenuScreen, shared: &Shared, canvas: &mut Canvas) {
    let ((menu, cursor), size) = (screen.menu(shared), canvas.scene.overlay.size());
    canvas.scene.overlay.panel(Rect::new(Vec2::ZERO, vec2(WIDTH, size.y)), 0.0, PANEL);
    title(&menu.title, &screen.page, shared, canvas);
    match (&screen.page, &shared.party) {
        (MenuId::Results, _) => scores::results(LIST_TOP, shared, canvas),
        (MenuId::Standings, Some(party)) => seats::standings(LIST_TOP, party, shared, canvas),
        (MenuId::Players(_) | MenuId::Seat(_) | MenuId::Typing(Field::Name(_)), _) => {
            seats::cards(shared, canvas)
        }
        _ => {}
    }
    let arrival = if shared.saved.settings.reduced_motion { 1.0 } else { (screen.age / 0.18).min(1.0) };
    list(screen, &menu.items, cursor, arrival, shared, canvas);
    let (Item { help, action, .. }, (_, bottom, _)) = (&menu.items[cursor], room(&screen.page, size, shared));
    let label = Label::left(vec2(INSET, bottom + 22.0), SMALL * 0.875).colour(DIM.faded(arrival));
    canvas.paragraph(label, WIDTH - 2.0 * INSET + 16.0, help);
    scores::tables(action, shared, canvas);
    if let MenuId::Results = screen.page {
        celebration::draw(screen.age, shared, canvas);
    }
    keys(&screen.page, action, shared, canvas);
}

/// As large as fits, in steps that keep the dots of its letters even.
fn title(title: &str, page: &MenuId, shared: &Shared, canvas: &mut Canvas) {
    let fits = |&size: &f32| font::width(title, size) <= WIDTH - INSET - 16.0;
    let size = [LARGE, 35.0, 28.0, MEDIUM].into_iter().find(fits).unwrap_or(SMALL);
    let (accent, overlay) = (accent(page, shared), &mut canvas.scene.overlay);
    let mut colours = shared.content.games.iter().map(|loaded| loaded.cabinet.info.colour).cycle();
    for (offset, letter) in title.char_indices() {
        let colour = colours.next().filter(|_| matches!(page, MenuId::Home)).unwrap_or(accent);
        let at = vec2(INSET + font::width(&title[..offset + letter.len_utf8()], size), 70.0);
        overlay.text(Label::right(at + vec2(0.0, size / 7.0), size).colour(colour.mix(INK, 0.65)), letter);
        overlay.text(Label::right(at, size).colour(colour), letter);
    }
}

/// The colour of the player whom a page is about, or else of the game on screen.
fn accent(page: &MenuId, shared: &Shared) -> Colour {
    let run = &shared.session.run;
    match (page, &shared.party) {
        (&(MenuId::Seat(player) | MenuId::Typing(Field::Name(player))), _) => {
            shared.saved.settings.colours()[player].into()
        }
        (MenuId::Results, _) if let Some(winner) = run.status().winner => {
            run.setup().seats[winner].colour.into()
        }
        (MenuId::Standings, Some(party)) => party
            .leader()
            .filter(|_| party.next_round().is_none())
            .map_or(GOLD, |it| party.seats[it].colour.into()),
        _ => shared.game().colour,
    }
}

fn keys(page: &MenuId, action: &Action, shared: &Shared, canvas: &mut Canvas) {
    let (size, is_pad) = (canvas.scene.overlay.size(), shared.device == Device::Gamepad);
    let [choose, back, look] = if is_pad { ["A", "B", "Select"] } else { ["Enter", "Esc", "F2"] };
    let own = match page {
        MenuId::Rebind(..) => {
            [None, None, Some(Hint::new([if is_pad { "Start" } else { back }], "hint-cancel"))]
        }
        MenuId::Typing(_) => [
            None,
            action.is_adjustable().then(|| Hint::new(["←", "→"], "hint-change")),
            Some(Hint::new([choose], "hint-done").clicks("Enter")),
        ],
        _ => [
            Some(Hint::new(["↑", "↓"], "hint-move")),
            match action {
                Action::Table(..) | Action::Show(_) => None,
                _ if action.is_adjustable() => Some(Hint::new(["←", "→"], "hint-change")),
                _ => Some(Hint::new([choose], "hint-choose").clicks("Enter")),
            },
            (!matches!(page, MenuId::Home | MenuId::Standings))
                .then(|| Hint::new([back], "hint-back").clicks("Escape")),
        ],
    };
    canvas.hints(vec2(WIDTH / 2.0, size.y - 30.0), own.into_iter().flatten());

    let is_in_run = matches!(page, MenuId::Paused | MenuId::Results);
    let general = [
        shared.hint(Control::Rewind, "hint-hold-to-rewind").filter(|_| is_in_run && shared.party.is_none()),
        (is_in_run && !is_pad).then(|| Hint::new(["F1"], "hint-inspect").clicks("F1")),
        Some(Hint::new([look], "hint-look").clicks("F2")),
        (is_in_run && !is_pad && size.x > 1100.0).then(|| Hint::new(["F9"], "hint-clip").clicks("F9")),
        (!is_in_run && !is_pad).then(|| Hint::new([FULL_SCREEN_KEY], "hint-full-screen").clicks("F11")),
        (!is_in_run && !is_pad).then(|| Hint::new(["F12"], "hint-screenshot").clicks("F12")),
    ];
    canvas.hints(vec2((WIDTH + size.x) / 2.0, size.y - 30.0), general.into_iter().flatten());
}

fn list(
    screen: &MenuScreen,
    items: &[Item],
    cursor: usize,
    arrival: f32,
    shared: &Shared,
    canvas: &mut Canvas,
) {
    let (overlay_size, accent) = (canvas.scene.overlay.size(), accent(&screen.page, shared));
    let ((top, _, rows), first) =
        (room(&screen.page, overlay_size, shared), first_row(screen, cursor, overlay_size, shared));
    let row_at = |row: f32| {
        Rect::new(vec2(INSET - 16.0, top + row * ROW), vec2(WIDTH - 2.0 * INSET + 32.0, ROW - 4.0))
    };
    let lit = (screen.highlight - first as f32).clamp(0.0, rows as f32 - 1.0);
    canvas.scene.overlay.panel(row_at(lit), 8.0, accent.faded(arrival));
    let size = if items.iter().any(|item| !item.value.is_empty()) || items.len() > 8 { 17.5 } else { MEDIUM };

    for (index, item) in items.iter().enumerate().skip(first).take(rows) {
        let (rect, is_lit) = (row_at((index - first) as f32), index == cursor);
        canvas.add_spot(rect, Spot::Item(index));
        let tint = |colour: Colour| (if is_lit { INK } else { colour }).faded(arrival);
        let (mut left, mut right) = (
            vec2(INSET - 16.0 * (1.0 - arrival).powi(2), rect.centre().y),
            vec2(WIDTH - INSET, rect.centre().y),
        );
        if let Some(colour) = item.colour {
            canvas.scene.overlay.panel(
                Rect::around(left + vec2(9.0, 0.0), Vec2::splat(18.0)),
                3.0,
                tint(colour),
            );
            left.x += 32.0;
        }
        if is_lit && item.action.is_adjustable() {
            let span = font::width(&item.value, SMALL) + 30.0;
            for (arrow, step, x) in
                [("▶", Step::Right, right.x - 3.0), ("◀", Step::Left, right.x - 3.0 - span)]
            {
                canvas.scene.overlay.text(Label::centre(vec2(x, right.y), SMALL).colour(INK), arrow);
                canvas.add_spot(Rect::around(vec2(x, right.y), Vec2::splat(ROW - 8.0)), Spot::Step(step));
            }
            right.x -= 18.0;
        }
        canvas.scene.overlay.text(Label::right(right, SMALL).colour(tint(DIM)), &item.value);
        let room = right.x - left.x - font::width(&item.value, SMALL) - 14.0;
        canvas.clipped(Label::left(left, size).colour(tint(Colour::WHITE)), room, &item.label);
    }
    for (more, arrow, y) in
        [(first > 0, "▲", top - 10.0), (first + rows < items.len(), "▼", top + rows as f32 * ROW + 3.0)]
    {
        if more {
            canvas.scene.overlay.text(Label::centre(vec2(WIDTH / 2.0, y), TINY).colour(DIM), arrow);
        }
    }
}
