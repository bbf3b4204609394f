//! Gauges and announcements.

use crate::games::arena::pickups::FURY;
use crate::games::arena::{Arena, Hero, Mode, Omen, Timer};
use crate::games::kit::{Frame, Message};
use crate::scene::Colour;
use crate::sim::Player;

const GOOD: Colour = Colour::hex(0x6cf08a);
const GOLD: Colour = Colour::hex(0xffd23f);
const RED: Colour = Colour::hex(0xff5a4f);

pub fn draw(arena: &Arena, frame: &mut Frame) {
    if let [hero] = &arena.heroes[..] {
        let health = hero.health as f32 / hero.full_health as f32;
        frame.bar("arena-gauge-health", health, if health > 0.3 { GOOD } else { RED });
    }
    match arena.mode {
        Mode::Classic => frame.readout("arena-gauge-monsters", arena.crowd.guards()),
        Mode::Waves | Mode::Endless => waves(arena, frame),
        Mode::Horde => horde(arena, frame),
    }
    if let Some(left) =
        arena.core.timers.left(Hero::owner(Player::ONE), Timer::Fury).filter(|_| !frame.has_company())
    {
        frame.bar("arena-gauge-fury", left.seconds() / FURY.0 as f32, GOLD);
    }
}

fn waves(arena: &Arena, frame: &mut Frame) {
    let wave = arena.waves.number;
    match arena.rules.last_wave {
        Some(last) => frame.readout("arena-gauge-wave", format_args!("{}/{last}", wave.max(1))),
        None => frame.readout("arena-gauge-wave", wave.max(1)),
    }
    frame.readout("arena-gauge-left", arena.crowd.alive + arena.waves.waiting.len());
    if arena.multiplier() > 1 {
        frame.coloured_readout("arena-gauge-streak", format_args!("x{}", arena.multiplier()), GOLD);
    }
    let is_boss =
        |&number: &usize| arena.crowd.bodies[number].is_alive() && arena.crowd.kind(number).is_boss();
    if let Some(boss) = (0..arena.crowd.bodies.len()).find(is_boss).map(|boss| &arena.crowd.minds[boss]) {
        frame.bar("arena-gauge-boss", boss.health as f32 / boss.full_health as f32, RED);
    }
    match wave {
        0 => {}
        _ if Some(wave) == arena.rules.last_wave => {
            frame.banner(frame.text("arena-last-wave"), arena.waves.called_at)
        }
        _ => frame.banner(
            frame.art.language.say(Message::new("arena-wave-banner").count("number", wave)),
            arena.waves.called_at,
        ),
    }
}

fn horde(arena: &Arena, frame: &mut Frame) {
    frame.readout("arena-gauge-horde", arena.crowd.alive);
    frame.coloured_readout("arena-gauge-upgrade", arena.upgrades.taken, GOLD);
    frame.hint("arena-horde-hint");
    if let Some((omen, since)) = arena.omen {
        let words = match omen {
            Omen::Ring => "arena-ring",
            Omen::Stampede => "arena-stampede",
            Omen::Giant => "arena-giant",
        };
        frame.banner(frame.text(words), since);
    }
}
