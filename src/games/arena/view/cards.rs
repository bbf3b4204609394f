//! The cards that upgrades are chosen from.

use glam::{Vec2, vec2};

use crate::games::arena::upgrades::{TOP_RANK, Upgrades};
use crate::games::arena::{Arena, Power};
use crate::games::kit::{Frame, Message, Seat};
use crate::scene::{Colour, Label, Rect};
use crate::sim::Button;

const CARD: Vec2 = vec2(270.0, 92.0);
const GOLD: Colour = Colour::hex(0xffd23f);

pub fn draw(arena: &Arena, frame: &mut Frame) {
    let (Upgrades { offer, offered_at, chooser, .. }, room) = (&arena.upgrades, frame.room());
    let middle = vec2(room.min.x.midpoint(room.max.x), room.max.y - CARD.y / 2.0 - 16.0);
    let sunk =
        if frame.is_calm() { 0.0 } else { (1.0 - frame.since(*offered_at) / 0.3).max(0.0).powi(3) * 14.0 };
    for (slot, &power) in offer.iter().enumerate() {
        let across = (slot as f32 - (offer.len() - 1) as f32 / 2.0) * (CARD.x + 14.0);
        card(slot, power, &arena.upgrades, middle + vec2(across, sunk), frame);
    }
    if frame.has_company() && !offer.is_empty() {
        let turn =
            frame.art.language.say(Message::new("arena-chooser").with("name", frame.name_of(*chooser)));
        let label = Label::centre(middle + vec2(0.0, sunk - CARD.y / 2.0 - 20.0), 14.0)
            .colour(frame.colour_of(*chooser));
        frame.scene.overlay.text(label.outlined(), format_args!("{} {turn}", Seat::mark(*chooser)));
    }
}

/// The message that is a power's name, and its colour. With `-first` that message says what the power
/// does, with `-further` what later ranks do, and with `-with` what it combines with.
pub fn of(power: Power) -> (&'static str, u32) {
    match power {
        Power::Cleave => ("arena-cleave", 0xeef4ff),
        Power::Nova => ("arena-nova", 0x6fe3ff),
        Power::Blades => ("arena-blades", 0xb9a6ff),
        Power::Meteors => ("arena-meteors", 0xffa53f),
        Power::Comet => ("arena-comet", 0xffd23f),
        Power::Haste => ("arena-haste", 0x6cf08a),
        Power::Heart => ("arena-heart", 0xff7a9a),
        Power::Spark => ("arena-spark", 0x8fc4ff),
        Power::Mines => ("arena-mines", 0xff8a5a),
        Power::Thorns => ("arena-thorns", 0xa8e05a),
        Power::Armour => ("arena-armour", 0xc5cde6),
        Power::Fortune => ("arena-fortune", 0x5fe8c0),
        Power::Magnet => ("arena-magnet", 0xf08aff),
        Power::Whirlwind => ("arena-whirlwind", 0xffd23f),
        Power::Storm => ("arena-storm", 0xffd23f),
        Power::Starfall => ("arena-starfall", 0xffd23f),
    }
}

fn card(slot: usize, power: Power, upgrades: &Upgrades, at: Vec2, frame: &mut Frame) {
    let ((name, colour), rank, language) = (of(power), upgrades.rank(power), &frame.art.language);
    let about = |part: &str| language.get(&format!("{name}-{part}"));
    let does = about("further").filter(|_| rank > 0).or_else(|| about("first")).unwrap_or(power.name());
    let (rect, colour, overlay) = (Rect::around(at, CARD), Colour::hex(colour), &mut frame.scene.overlay);
    overlay.panel(rect.grown(if power.parts().is_some() { 6.0 } else { 2.5 }), 14.0, colour);
    overlay.panel(rect, 12.0, Colour::hex(0x151730));
    overlay.text(Label::left(rect.min + vec2(58.0, 24.0), 17.5).colour(colour), language.text(name));
    overlay.text(Label::left(rect.min + vec2(58.0, 52.0), 10.5), does);
    overlay.text(
        Label::left(rect.min + vec2(58.0, 73.0), 10.5).colour(GOLD.faded(0.8)),
        about("with").unwrap_or_default(),
    );
    for pip in (0..TOP_RANK).filter(|_| power != Power::Heart && power.parts().is_none()) {
        let place = rect.min + vec2(CARD.x - 78.0 + 12.0 * f32::from(pip), 24.0);
        overlay.panel(
            Rect::around(place, vec2(8.0, 14.0)),
            2.0,
            colour.faded(if pip <= rank { 1.0 } else { 0.2 }),
        );
    }
    frame.key_cap_of(upgrades.chooser, vec2(rect.min.x + 29.0, at.y), 14.0, Button::NUMBERS[slot]);

    // Clicks are aimed at things in the world, so a row of them lies just behind the card.
    let (camera, screen) = (frame.scene.camera, frame.scene.overlay.size());
    let cells_per_unit = camera.slope(frame.scene.aspect()).y * 2.0 / screen.y * camera.distance;
    for across in [-3.0, -1.5, 0.0, 1.5, 3.0] {
        let offset = (at + Vec2::X * across * CARD.x / 8.0 - screen / 2.0) * vec2(1.0, -1.0) * cells_per_unit;
        frame.target(
            slot as u8,
            camera.target + camera.rotation * offset.extend(0.0),
            CARD.y * 0.5 * cells_per_unit,
        );
    }
}
