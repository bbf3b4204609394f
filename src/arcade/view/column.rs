//! A menu: a column down the left of the screen, beside the game.

use glam::{Vec2, vec2};

use super::canvas::Hint;
use super::theme::*;
use super::{Canvas, Spot};
use crate::arcade::flow::Screen;
use crate::arcade::menu::{Action, Item, Menu, Step};
use crate::arcade::{Arcade, Device};
use crate::scene::{Colour, Label, Rect, font};

pub(super) const WIDTH: f32 = 440.0;
pub(super) const INSET: f32 = 40.0;
const FULL_SCREEN_KEY: &str = if cfg!(target_os = "macos") { "Alt+Enter" } else { "F11" };
const ROW: f32 = 42.0;
const LIST_TOP: f32 = 128.0;
/// The room below the list, for its help and keys.
const FOOT: f32 = 170.0;

impl Arcade {
    pub(super) fn view_menu(&mut self, page: &Menu) {
        let (screen, cursor) = (self.screen(), self.cursor(page));
        let accent = self.session.run.setup().cabinet.info.colour;
        let size = self.canvas.scene.overlay.size();
        self.canvas.scene.overlay.panel(Rect::new(Vec2::ZERO, vec2(WIDTH, size.y)), 0.0, PANEL);
        self.view_title(&page.title, accent);

        let top = if screen == Screen::Results { self.view_results(LIST_TOP) } else { LIST_TOP };
        let bottom = size.y - if screen == Screen::Results { 64.0 } else { FOOT };
        let arrival =
            if self.saved.settings.reduced_motion { 1.0 } else { (self.canvas.since_page / 0.18).min(1.0) };
        list(&mut self.canvas, &page.items, cursor, top..bottom, accent, arrival);
        let help = Label::left(vec2(INSET, bottom + 22.0), SMALL * 0.875).colour(DIM.faded(arrival));
        self.canvas.paragraph(help, WIDTH - 2.0 * INSET + 16.0, &page.items[cursor].help);

        self.view_tables(&page.items[cursor].action);
        self.view_menu_keys(&page.items[cursor].action);
    }

    fn view_title(&mut self, title: &str, accent: Colour) {
        let (is_home, overlay) = (self.screen() == Screen::Home, &mut self.canvas.scene.overlay);
        let mut colours = self.content.games.iter().map(|loaded| loaded.cabinet.info.colour).cycle();
        for (offset, letter) in title.char_indices() {
            let colour = colours.next().filter(|_| is_home).unwrap_or(accent);
            let start = font::width(&title[..offset + letter.len_utf8()], LARGE);
            let at = vec2(INSET + start, 70.0);
            overlay.text(Label::right(at + vec2(0.0, 6.0), LARGE).colour(colour.mix(INK, 0.65)), letter);
            overlay.text(Label::right(at, LARGE).colour(colour), letter);
        }
    }

    fn view_menu_keys(&mut self, action: &Action) {
        let (screen, size) = (self.screen(), self.canvas.scene.overlay.size());
        let is_pad = self.input.device == Device::Gamepad;
        let [choose, back, look, rewind] =
            if is_pad { ["A", "B", "Select", "LT"] } else { ["Enter", "Esc", "F2", "Backspace"] };
        let own = match screen {
            Screen::Rebind(..) => {
                [None, None, Some(Hint::new([if is_pad { "Start" } else { back }], "Cancel"))]
            }
            _ => [
                Some(Hint::new(["↑", "↓"], "Move")),
                match action {
                    Action::Table(..) => None,
                    _ if action.is_adjustable() => Some(Hint::new(["←", "→"], "Change")),
                    _ => Some(Hint::new([choose], "Choose").clicks("Enter")),
                },
                (screen != Screen::Home).then(|| Hint::new([back], "Back").clicks("Escape")),
            ],
        };
        self.canvas.hints(vec2(WIDTH / 2.0, size.y - 30.0), own.into_iter().flatten());

        let is_in_run = matches!(screen, Screen::Paused | Screen::Results);
        let general = [
            is_in_run.then(|| Hint::new([rewind], "Hold to rewind")),
            (is_in_run && !is_pad).then(|| Hint::new(["F1"], "Inspect").clicks("F1")),
            Some(Hint::new([look], "Look").clicks("F2")),
            (!is_in_run && !is_pad).then(|| Hint::new([FULL_SCREEN_KEY], "Full screen").clicks("F11")),
            (!is_in_run && !is_pad).then(|| Hint::new(["F12"], "Screenshot").clicks("F12")),
        ];
        self.canvas.hints(vec2((WIDTH + size.x) / 2.0, size.y - 30.0), general.into_iter().flatten());
    }
}

/// The items that fit between two heights, scrolled to keep the cursor among them.
fn list(
    canvas: &mut Canvas,
    items: &[Item],
    cursor: usize,
    room: std::ops::Range<f32>,
    accent: Colour,
    arrival: f32,
) {
    let rows = (((room.end - room.start) / ROW) as usize).max(1);
    canvas.scroll = canvas.scroll.clamp((cursor + 1).saturating_sub(rows), cursor);
    let first = canvas.scroll;
    let row_at = |row: f32| {
        Rect::new(vec2(INSET - 16.0, room.start + row * ROW), vec2(WIDTH - 2.0 * INSET + 32.0, ROW - 4.0))
    };
    let lit = (canvas.highlight - first as f32).clamp(0.0, rows as f32 - 1.0);
    canvas.scene.overlay.panel(row_at(lit), 8.0, accent.faded(arrival));
    let size = if items.iter().any(|item| !item.value.is_empty()) || items.len() > 8 { 17.5 } else { MEDIUM };

    for (index, item) in items.iter().enumerate().skip(first).take(rows) {
        let (rect, is_lit) = (row_at((index - first) as f32), index == cursor);
        canvas.add_spot(rect, Spot::Item(index));
        let tint = |colour: Colour| (if is_lit { INK } else { colour }).faded(arrival);
        let (mut left, mut right) = (
            vec2(INSET - 24.0 * (1.0 - arrival).powi(2), rect.centre().y),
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
    for (more, arrow, y) in [
        (first > 0, "▲", room.start - 10.0),
        (first + rows < items.len(), "▼", room.start + rows as f32 * ROW + 3.0),
    ] {
        if more {
            canvas.scene.overlay.text(Label::centre(vec2(WIDTH / 2.0, y), TINY).colour(DIM), arrow);
        }
    }
}
