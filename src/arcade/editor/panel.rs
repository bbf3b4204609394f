//! The editor's tools and swatches, down the left of the screen, its keys, and what it has to say of the level.

use glam::{Vec2, vec2};

use super::Document;
use super::marks::ROUTE;
use super::search::Finding;
use super::swatch::Swatch;
use super::toolbox::Tool;
use crate::arcade::Device;
use crate::arcade::shared::Shared;
use crate::arcade::view::theme::*;
use crate::arcade::view::{Canvas, Hint, Spot};
use crate::games::kit::{Message, Tile, key_cap};
use crate::scene::{Colour, Label, Rect, font};
use crate::sim::Ticks;

pub(super) const WIDTH: f32 = 292.0;
const INSET: f32 = 10.0;
const BUTTON: Vec2 = vec2((WIDTH - 2.0 * INSET) / 2.0, 29.0);
const ICON: f32 = 22.0;
const TOOLS_TOP: f32 = 68.0;
const SWATCHES_TOP: f32 = TOOLS_TOP + 3.0 * BUTTON.y + 14.0;

pub(super) fn draw(document: &Document, shared: &Shared, canvas: &mut Canvas) {
    let (size, level, language) = (canvas.scene.overlay.size(), &document.draft.level, shared.language());
    let panel = Rect::new(Vec2::ZERO, vec2(WIDTH, size.y));
    canvas.scene.overlay.panel(panel, 0.0, PANEL);
    canvas.add_spot(panel, Spot::Blank);
    canvas.clipped(
        Label::left(vec2(INSET + 4.0, 24.0), SMALL).colour(document.cabinet.info.colour),
        WIDTH - 2.0 * INSET,
        &level.name,
    );
    let (cursor, under) = (
        document.toolbox.cursor,
        Swatch::at(document.toolbox.cursor, level, document.cabinet.info).label(language),
    );
    canvas.scene.overlay.text(
        Label::left(vec2(INSET + 4.0, 50.0), TINY).colour(DIM),
        format_args!("{}, {}  {under}", cursor.x, cursor.y),
    );

    for (index, (tool, key, message)) in Tool::ALL.into_iter().enumerate() {
        let at = button(
            TOOLS_TOP,
            index,
            language.text(message),
            tool == document.toolbox.tool,
            Spot::Key(key),
            canvas,
        );
        key_cap(&mut canvas.scene.overlay, at, TINY, &key[key.len() - 1..]);
    }
    let swatches = Swatch::all(document.game, level, &shared.content);
    let (rows, chosen) = (
        ((size.y - SWATCHES_TOP - 16.0) / BUTTON.y) as usize,
        swatches.iter().position(|swatch| *swatch == document.toolbox.swatch),
    );
    let first = chosen.unwrap_or(0) / (2 * rows) * 2 * rows;
    for (index, swatch) in swatches.iter().enumerate().skip(first).take(2 * rows) {
        let at = button(
            SWATCHES_TOP,
            index - first,
            &swatch.label(language),
            chosen == Some(index),
            Spot::Item(index),
            canvas,
        );
        if let Swatch::Tile(Tile(symbol, _)) = swatch
            && document.preview.unseen().any(|it| it == *symbol)
        {
            canvas.scene.overlay.text(Label::centre(at, TINY), symbol);
        }
        for &(Rect { min, max }, colour) in document.preview.icons.get(index).into_iter().flatten() {
            canvas.scene.overlay.panel(Rect { min: at + min * ICON, max: at + max * ICON }, 0.0, colour);
        }
    }
    if swatches.len() > 2 * rows {
        let next = Some(first + 2 * rows).filter(|&next| next < swatches.len()).unwrap_or(0);
        let more = Rect::new(vec2(0.0, size.y - 22.0), vec2(WIDTH, 22.0));
        canvas.scene.overlay.text(Label::centre(more.centre(), TINY).colour(DIM), "▼");
        canvas.add_spot(more, Spot::Item(next));
    }
    report(document, shared, canvas);
    keys(shared.device == Device::Gamepad, canvas);
    let track = Rect { min: vec2(WIDTH + 40.0, size.y - 108.0), max: vec2(size.x - 40.0, size.y - 102.0) };
    if level.size().x > 32 {
        canvas.scene.overlay.panel(track.grown(5.0), 8.0, PLATE);
        canvas.slider(track, document.viewport.focus.x / level.size().x as f32, Spot::Timeline);
    }
}

/// One of two columns of buttons. Gives the middle of the room that it leaves for a picture.
fn button(top: f32, index: usize, name: &str, is_lit: bool, spot: Spot, canvas: &mut Canvas) -> Vec2 {
    let rect = Rect::new(vec2(INSET, top) + BUTTON * vec2((index % 2) as f32, (index / 2) as f32), BUTTON);
    let (overlay, y) = (&mut canvas.scene.overlay, rect.centre().y);
    if is_lit {
        overlay.panel(rect, 7.0, GOLD);
    }
    overlay.panel(rect.grown(-2.0), 5.0, INK.mix(DIM, 0.2));
    let label =
        Label::left(vec2(rect.min.x + 33.0, y), TINY).colour(if is_lit { GOLD } else { Colour::WHITE });
    canvas.clipped(label, BUTTON.x - 36.0, name);
    canvas.add_spot(rect, spot);
    vec2(rect.min.x + 17.0, y)
}

/// What the game and the search make of the level, and whether its maker has won it.
fn report(document: &Document, shared: &Shared, canvas: &mut Canvas) {
    let (search, language) = (&document.search, shared.language());
    let info = document.cabinet.info;
    let lacks_goal = || info.is_seen_from_side && info.tiles.contains(&Tile::GOAL) && !document.has_goal;
    let found = match (&document.refusal, &search.finding) {
        (Some((problem, _)), _) => Some((Message::new(language.reason(&problem.cause)), ALARM)),
        (_, Finding::Route(route)) => {
            Some((Message::new("search-route").with("time", Ticks(route.len() as u32)), ROUTE))
        }
        (_, Finding::Stuck(why, _)) => Some((Message::new(*why), ALARM)),
        (_, Finding::None) if lacks_goal() => Some((Message::new("search-no-goal"), ALARM)),
        (_, Finding::None) => search.is_searching().then(|| (Message::new("search-searching"), DIM)),
    };
    let missed = search.out_of_reach.len() as u32;
    let prizes = (missed > 0).then(|| (Message::new("search-prizes").count("count", missed), ALARM));
    let proof = match document.best_time {
        Some(time) => (Message::new("editor-won").with("time", time), GOLD),
        None => (Message::new("editor-not-won"), DIM),
    };
    let (mut top, room) = (12.0, canvas.scene.overlay.size().x - WIDTH - 56.0);
    for (message, colour) in found.into_iter().chain(prizes).chain([proof]) {
        for line in font::wrap(&language.say(message), TINY, room) {
            let plate = Rect::new(vec2(WIDTH + 12.0, top), vec2(font::width(line, TINY) + 24.0, 24.0));
            canvas.scene.overlay.panel(plate, 6.0, PANEL);
            canvas.scene.overlay.text(Label::centre(plate.centre(), TINY).colour(colour), line);
            top += 26.0;
        }
    }
}

fn keys(is_pad: bool, canvas: &mut Canvas) {
    let (size, language) = (canvas.scene.overlay.size(), canvas.language.clone());
    let rows = match is_pad {
        true => [
            vec![
                Hint::new(["A"], "hint-paint"),
                Hint::new(["B"], "hint-erase"),
                Hint::new(["LB", "RB"], "hint-ink"),
                Hint::new(["Y"], "hint-tool"),
                Hint::new(["Select"], "hint-zoom"),
            ],
            vec![
                Hint::new(["X"], "hint-play-here"),
                Hint::new(["LT"], "hint-undo"),
                Hint::new(["RT"], "hint-redo"),
                Hint::new(["Start"], "hint-menu"),
            ],
        ],
        false => [
            vec![
                Hint::new(["Space"], "hint-paint"),
                Hint::new(["X", language.text("key-right-click")], "hint-erase"),
                Hint::new(["Q", "E"], "hint-ink"),
                Hint::new(["-", "="], "hint-zoom"),
            ],
            vec![
                Hint::new(["T"], "hint-try").clicks("KeyT"),
                Hint::new(["F5"], "hint-play-here").clicks("F5"),
                Hint::new(["Z"], "hint-undo").clicks("KeyZ"),
                Hint::new(["Y"], "hint-redo").clicks("KeyY"),
                Hint::new(["F6"], "hint-code").clicks("F6"),
                Hint::new(["Esc"], "hint-menu").clicks("Escape"),
            ],
        ],
    };
    for (row, y) in rows.into_iter().zip([69.0, 28.0]) {
        canvas.hints(vec2((WIDTH + size.x) / 2.0, size.y - y), row.into_iter());
    }
}
