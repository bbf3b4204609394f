//! Gauges, announcements, and the cards that upgrades are chosen from.

use glam::{Vec2, vec2};

use crate::games::arena::pickups::FURY;
use crate::games::arena::powers::{TOP_RANK, Upgrades};
use crate::games::arena::{Arena, Hero, Mode, Power, Timer};
use crate::games::kit::{Frame, Message, Seat};
use crate::scene::{Colour, Label, Rect};
use crate::sim::{Button, Player};

const GOOD: Colour = Colour::hex(0x6cf08a);
const GOLD: Colour = Colour::hex(0xffd23f);
const RED: Colour = Colour::hex(0xff5a4f);
const CARD: Vec2 = vec2(270.0, 78.0);

pub fn draw(arena: &Arena, frame: &mut Frame) {
    if let [hero] = &arena.heroes[..] {
        let health = hero.health as f32 / hero.full_health as f32;
        frame.bar("arena-gauge-health", health, if health > 0.3 { GOOD } else { RED });
    }
    match arena.mode {
        Mode::Classic => frame.readout("arena-gauge-monsters", arena.crowd.alive),
        Mode::Waves => waves(arena, frame),
        Mode::Horde => horde(arena, frame),
    }
    if let Some(left) =
        arena.core.timers.left(Hero::owner(Player::ONE), Timer::Fury).filter(|_| !frame.has_company())
    {
        frame.bar("arena-gauge-fury", left.seconds() / FURY.0 as f32, GOLD);
    }
}

fn waves(arena: &Arena, frame: &mut Frame) {
    let (wave, count) = (arena.waves.number, arena.stats.waves.count);
    frame.readout("arena-gauge-wave", format_args!("{}/{count}", wave.max(1)));
    frame.readout("arena-gauge-left", arena.crowd.alive + arena.waves.waiting.len());
    if arena.multiplier() > 1 {
        frame.coloured_readout("arena-gauge-streak", format_args!("x{}", arena.multiplier()), GOLD);
    }
    let is_boss =
        |&number: &usize| arena.crowd.bodies[number].is_alive() && arena.crowd.kind(number).is_boss();
    if let Some(boss) = (0..arena.crowd.bodies.len()).find(is_boss) {
        frame.bar(
            "arena-gauge-boss",
            arena.crowd.minds[boss].health as f32 / arena.crowd.kind(boss).health as f32,
            RED,
        );
    }
    match wave {
        0 => {}
        _ if wave == count => frame.banner(frame.text("arena-last-wave"), arena.waves.called_at),
        _ => frame.banner(
            frame.art.language.say(Message::new("arena-wave-banner").count("number", wave)),
            arena.waves.called_at,
        ),
    }
}

fn horde(arena: &Arena, frame: &mut Frame) {
    let Upgrades { taken, offer, offered_at, chooser, .. } = &arena.upgrades;
    let [paid, price] = [*taken, taken + 1].map(|count| Upgrades::price(count, &arena.stats));
    frame.readout("arena-gauge-horde", arena.crowd.alive);
    frame.bar(
        "arena-gauge-upgrade",
        arena.tally.kills.saturating_sub(paid) as f32 / (price - paid) as f32,
        GOLD,
    );
    frame.hint("arena-horde-hint");

    let room = frame.room();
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

/// The messages for a power's name, for its first rank, and for each further one.
pub fn words(power: Power) -> [&'static str; 3] {
    match power {
        Power::Cleave => ["arena-cleave", "arena-cleave-first", "arena-cleave-further"],
        Power::Nova => ["arena-nova", "arena-nova-first", "arena-nova-further"],
        Power::Blades => ["arena-blades", "arena-blades-first", "arena-blades-further"],
        Power::Meteors => ["arena-meteors", "arena-meteors-first", "arena-meteors-further"],
        Power::Comet => ["arena-comet", "arena-comet-first", "arena-comet-further"],
        Power::Haste => ["arena-haste", "arena-haste-first", "arena-haste-further"],
        Power::Heart => ["arena-heart", "arena-heart-first", "arena-heart-first"],
    }
}

fn card(slot: usize, power: Power, upgrades: &Upgrades, at: Vec2, frame: &mut Frame) {
    let ([name, first, further], rank) =
        (words(power).map(|message| frame.text(message)), upgrades.rank(power));
    let colour = match power {
        Power::Cleave => 0xeef4ff,
        Power::Nova => 0x6fe3ff,
        Power::Blades => 0xb9a6ff,
        Power::Meteors => 0xffa53f,
        Power::Comet => 0xffd23f,
        Power::Haste => 0x6cf08a,
        Power::Heart => 0xff7a9a,
    };
    let (rect, colour, overlay) = (Rect::around(at, CARD), Colour::hex(colour), &mut frame.scene.overlay);
    overlay.panel(rect.grown(2.5), 14.0, colour);
    overlay.panel(rect, 12.0, Colour::hex(0x151730));
    overlay.text(Label::left(rect.min + vec2(58.0, 25.0), 17.5).colour(colour), name);
    overlay.text(Label::left(rect.min + vec2(58.0, 55.0), 10.5), if rank == 0 { first } else { further });
    for pip in (0..TOP_RANK).filter(|_| power != Power::Heart) {
        let place = rect.min + vec2(CARD.x - 78.0 + 12.0 * f32::from(pip), 25.0);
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
            CARD.y * 0.55 * cells_per_unit,
        );
    }
}
