//! Gauges, announcements, and the cards that upgrades are chosen from.

use glam::{Vec2, vec2};

use crate::games::arena::pickups::FURY;
use crate::games::arena::powers::{TOP_RANK, Upgrades};
use crate::games::arena::{Arena, HERO, Mode, Power, Timer};
use crate::games::kit::Frame;
use crate::scene::{Colour, Label, Rect};
use crate::sim::Button;

const GOOD: Colour = Colour::hex(0x6cf08a);
const GOLD: Colour = Colour::hex(0xffd23f);
const RED: Colour = Colour::hex(0xff5a4f);
const CARD: Vec2 = vec2(270.0, 78.0);

pub fn draw(arena: &Arena, frame: &mut Frame) {
    let health = arena.hero.health as f32 / arena.hero.full_health as f32;
    frame.bar("HEALTH", health, if health > 0.3 { GOOD } else { RED });
    match arena.mode {
        Mode::Classic => frame.readout("MONSTERS", arena.crowd.alive),
        Mode::Waves => waves(arena, frame),
        Mode::Horde => horde(arena, frame),
    }
    if let Some(left) = arena.core.timers.left(HERO, Timer::Fury) {
        frame.bar("FURY", left.seconds() / FURY.0 as f32, GOLD);
    }
}

fn waves(arena: &Arena, frame: &mut Frame) {
    let (wave, count) = (arena.waves.number, arena.stats.waves.count);
    frame.readout("WAVE", format_args!("{}/{count}", wave.max(1)));
    frame.readout("LEFT", arena.crowd.alive + arena.waves.waiting.len());
    if arena.multiplier() > 1 {
        frame.coloured_readout("STREAK", format_args!("x{}", arena.multiplier()), GOLD);
    }
    let is_boss =
        |&number: &usize| arena.crowd.bodies[number].is_alive() && arena.crowd.kind(number).is_boss();
    if let Some(boss) = (0..arena.crowd.bodies.len()).find(is_boss) {
        frame.bar("BOSS", arena.crowd.minds[boss].health as f32 / arena.crowd.kind(boss).health as f32, RED);
    }
    match wave {
        0 => {}
        _ if wave == count => frame.banner("LAST WAVE", arena.waves.called_at),
        _ => frame.banner(format_args!("WAVE {wave}"), arena.waves.called_at),
    }
}

fn horde(arena: &Arena, frame: &mut Frame) {
    let Upgrades { taken, offer, offered_at, .. } = &arena.upgrades;
    let (paid, price) = (Upgrades::price(*taken), Upgrades::price(taken + 1));
    frame.readout("HORDE", arena.crowd.alive);
    frame.bar("NEXT UPGRADE", arena.tally.kills.saturating_sub(paid) as f32 / (price - paid) as f32, GOLD);
    frame.hint("Hold {attack} to strike. Kills earn upgrades: keep moving while you choose.");

    let room = frame.room();
    let middle = vec2(room.min.x.midpoint(room.max.x), room.max.y - CARD.y / 2.0 - 16.0);
    let sunk =
        if frame.is_calm() { 0.0 } else { (1.0 - frame.since(*offered_at) / 0.3).max(0.0).powi(3) * 160.0 };
    for (slot, &power) in offer.iter().enumerate() {
        let across = (slot as f32 - (offer.len() - 1) as f32 / 2.0) * (CARD.x + 14.0);
        card(slot, power, arena.upgrades.rank(power), middle + vec2(across, sunk), frame);
    }
}

fn card(slot: usize, power: Power, rank: u8, at: Vec2, frame: &mut Frame) {
    let (colour, first, further) = match power {
        Power::Cleave => (0xeef4ff, "A longer, keener sword", "Longer and keener still"),
        Power::Nova => (0x6fe3ff, "Shock waves burst out", "Wider, harder waves"),
        Power::Blades => (0xb9a6ff, "Blades circle you", "One more blade"),
        Power::Meteors => (0xffa53f, "Fire falls on the crowd", "One more meteor"),
        Power::Comet => (0xffd23f, "Your dash burns a path", "A wider, hotter path"),
        Power::Haste => (0x6cf08a, "Run and strike faster", "Faster still"),
        Power::Heart => (0xff7a9a, "Heal, and gain health", "Heal, and gain health"),
    };
    let (rect, colour, overlay) = (Rect::around(at, CARD), Colour::hex(colour), &mut frame.scene.overlay);
    overlay.panel(rect.grown(2.5), 14.0, colour);
    overlay.panel(rect, 12.0, Colour::hex(0x151730));
    overlay.text(Label::left(rect.min + vec2(58.0, 25.0), 17.5).colour(colour), <&str>::from(power));
    overlay.text(Label::left(rect.min + vec2(58.0, 55.0), 10.5), if rank == 0 { first } else { further });
    for pip in (0..TOP_RANK).filter(|_| power != Power::Heart) {
        let place = rect.min + vec2(CARD.x - 78.0 + 12.0 * f32::from(pip), 25.0);
        overlay.panel(
            Rect::around(place, vec2(8.0, 14.0)),
            2.0,
            colour.faded(if pip <= rank { 1.0 } else { 0.2 }),
        );
    }
    frame.key_cap(vec2(rect.min.x + 29.0, at.y), 14.0, Button::NUMBERS[slot]);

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
