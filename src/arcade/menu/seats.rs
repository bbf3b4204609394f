//! Draws the players: the cards of those who have joined, and tables of who is ahead.

use glam::{Vec2, vec2};

use super::column::{INSET, WIDTH};
use crate::arcade::party::{Party, ranking};
use crate::arcade::roster::Controller;
use crate::arcade::shared::Shared;
use crate::arcade::view::Canvas;
use crate::arcade::view::theme::*;
use crate::arcade::{Control, Device, Side};
use crate::games::kit::{Info, Seat, key_cap, key_cap_width};
use crate::scene::{Colour, Label, Rect};
use crate::sim::{Button, Player};

const CARD: Vec2 = vec2(232.0, 250.0);
const GAP: f32 = 16.0;
pub(super) const ROW: f32 = 40.0;

/// A card for each seat, beside the column.
pub(super) fn cards(shared: &Shared, canvas: &mut Canvas) {
    let (size, seats) = (canvas.scene.overlay.size(), shared.roster.seats(&shared.saved.settings));
    let columns = if size.x - WIDTH > 4.0 * (CARD.x + GAP) + GAP { 4 } else { 2 };
    for player in Player::ALL {
        let place = vec2((player.index() % columns) as f32, (player.index() / columns) as f32);
        let offset =
            (place - vec2(columns as f32 - 1.0, (Player::MOST / columns) as f32 - 1.0) / 2.0) * (CARD + GAP);
        let card = Rect::around(vec2(WIDTH.midpoint(size.x), size.y / 2.0 - 20.0) + offset, CARD);
        match seats.get(player.index()) {
            Some(seat) => taken(player, seat, card, shared, canvas),
            None => canvas.scene.overlay.panel(card, 14.0, PLATE),
        }
        let is_next =
            Player::ALL.into_iter().find(|it| seats.get(it.index()).is_none_or(|seat| seat.bot.is_some()));
        if is_next == Some(player) {
            invitation(card, seats.len() > player.index(), shared, canvas);
        } else if seats.len() <= player.index() {
            canvas.say(Label::centre(card.centre(), SMALL).colour(DIM), "seat-empty");
        }
    }
}

fn taken(player: Player, seat: &Seat, card: Rect, shared: &Shared, canvas: &mut Canvas) {
    let (colour, at) = (Colour::from(seat.colour), |y: f32| vec2(card.centre().x, card.min.y + y));
    canvas.scene.overlay.panel(card.grown(3.0), 16.0, colour);
    canvas.scene.overlay.panel(card, 14.0, INK);
    canvas.scene.overlay.text(Label::centre(at(50.0), LARGE).colour(colour), Seat::mark(player));
    canvas.clipped(Label::centre(at(104.0), 17.5), CARD.x - 8.0, seat.called(player, shared.language()));
    let (controller, side) =
        (shared.roster.0[player], shared.roster.device_of(player, Device::Keyboard).and_then(|it| it.1));
    let device = match (controller, side) {
        (Controller::Bot(skill), _) => format!("skill-{}", skill.name()),
        (Controller::Keyboard(_), None) => "seat-keyboard".into(),
        (Controller::Keyboard(_), Some(Side::Left)) => "seat-keyboard-left".into(),
        (Controller::Keyboard(_), Some(Side::Right)) => "seat-keyboard-right".into(),
        (Controller::Pad(Some(_)), _) => "seat-gamepad".into(),
        (Controller::Pad(None), _) => "seat-unplugged".into(),
    };
    canvas.say(Label::centre(at(136.0), TINY).colour(DIM), &device);
    if let Controller::Keyboard(_) = controller {
        let keys =
            shared.saved.settings.keys.labels(&Info::DEFAULT, Device::Keyboard, side, shared.language());
        caps(at(174.0), &[&keys[Button::Up.index()]], canvas);
        caps(
            at(208.0),
            &[Button::Left, Button::Down, Button::Right].map(|button| &*keys[button.index()]),
            canvas,
        );
    }
}

/// The buttons by which the next person can join.
fn invitation(card: Rect, is_a_bots: bool, shared: &Shared, canvas: &mut Canvas) {
    let free = [Side::Left, Side::Right]
        .into_iter()
        .filter(|&side| !shared.roster.0.contains(&Controller::Keyboard(side)));
    let keys = |side| {
        shared.saved.settings.keys.keys(Control::Half(side, Button::Jump), &Info::DEFAULT, Device::Keyboard)
    };
    let keys = Vec::from_iter(free.filter_map(|side| keys(side).into_iter().next()));
    let labels = Vec::from_iter(
        keys.iter().map(|key| key.shown(shared.language())).chain([shared.text("seat-pad-button")]),
    );
    let at = card.centre() + Vec2::Y * if is_a_bots { 48.0 } else { -18.0 };
    canvas.say(Label::centre(at, SMALL).colour(GOLD), "seat-join");
    caps(at + Vec2::Y * 38.0, &labels, canvas);
}

/// Key caps side by side, centred on `at`.
fn caps(at: Vec2, labels: &[&str], canvas: &mut Canvas) {
    let width = |label: &&str| key_cap_width(label, SMALL) + 5.0;
    let mut pen = at - Vec2::X * labels.iter().map(width).sum::<f32>() / 2.0;
    for label in labels {
        key_cap(&mut canvas.scene.overlay, pen + Vec2::X * width(label) / 2.0, SMALL, label);
        pen.x += width(label);
    }
}

/// The players from the best, down the column from `top`.
pub(super) fn table(
    top: f32,
    seats: &[Seat],
    scores: &[u32],
    gains: &[u32],
    shared: &Shared,
    canvas: &mut Canvas,
) {
    for (row, (place, player)) in ranking(&scores[..seats.len()]).into_iter().enumerate() {
        let (y, colour, overlay) =
            (top + ROW * (row as f32 + 0.5), Colour::from(seats[player].colour), &mut canvas.scene.overlay);
        let plate = Rect::around(vec2(WIDTH / 2.0, y), vec2(WIDTH - 2.0 * INSET + 32.0, ROW - 5.0));
        overlay.panel(plate, 8.0, colour.faded(if place == 1 { 0.22 } else { 0.08 }));
        overlay.text(
            Label::centre(vec2(INSET + 2.0, y), SMALL).colour(if place == 1 { GOLD } else { DIM }),
            place,
        );
        overlay.text(Label::centre(vec2(INSET + 32.0, y), SMALL).colour(colour), Seat::mark(player));
        overlay.text(
            Label::left(vec2(INSET + 54.0, y), SMALL).colour(colour),
            seats[player].called(player, shared.language()),
        );
        overlay.text(Label::right(vec2(WIDTH - INSET, y), 17.5), scores[player]);
        if let Some(gain) = gains.get(player.index()).filter(|&&gain| gain > 0) {
            overlay.text(
                Label::right(vec2(WIDTH - INSET - 54.0, y), SMALL).colour(GOLD),
                format_args!("+{gain}"),
            );
        }
    }
}

pub(super) fn standings_height(party: &Party) -> f32 {
    ROW * party.seats.len() as f32 + 84.0
}

/// The party's points, and under them what the last round's scores were.
pub(super) fn standings(top: f32, party: &Party, shared: &Shared, canvas: &mut Canvas) {
    table(top, &party.seats, &party.points, &party.gained, shared, canvas);
    let at = vec2(INSET, top + ROW * party.seats.len() as f32 + 20.0);
    if party.played == 0 {
        return canvas.say(Label::left(at, TINY).colour(DIM), "party-rule");
    }
    canvas.say(Label::left(at, TINY).colour(DIM), "party-last-round");
    for (seat, player) in party.seats.iter().zip(Player::ALL) {
        let label =
            Label::left(at + vec2(92.0 * player.index() as f32, 26.0), TINY).colour(seat.colour.into());
        canvas
            .scene
            .overlay
            .text(label, format_args!("{} {}", Seat::mark(player), party.last_scores[player]));
    }
}
