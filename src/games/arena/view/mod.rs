//! What the arena looks and sounds like.

mod actors;
mod cards;
mod cues;
mod effects;
mod hud;
mod scenery;

pub(super) use cues::cue;
pub(super) use scenery::scenery;

use glam::{Vec2, vec2, vec3};

use super::{Arena, Hero, Mode};
use crate::games::kit::{Art, Frame, Palette, on_ground};
use crate::scene::{Camera, Paint};
use crate::sim::Player;

/// The palette of a level that names none. It also has the paints that all settings share.
const HOME: &str = "arena";
/// By map.
const HORDE: [&str; 3] = ["arena-moor", "arena-tundra", "arena-ashlands"];
/// How steeply the camera looks down, in degrees.
const PITCH: f32 = 52.0;
/// A level that reaches further than this from its middle scrolls.
const MOST_IN_VIEW: Vec2 = vec2(12.0, 7.5);
/// How far the camera stands from the hero as the horde begins, and once it is this large.
const HORDE_DISTANCES: [f32; 2] = [27.0, 44.0];
const FULL_HORDE: f32 = 24_000.0;
/// How much ground the camera shows around a party.
const PARTY_MARGIN: Vec2 = vec2(4.0, 4.0);

pub(super) fn draw(arena: &Arena, frame: &mut Frame) {
    frame.scene.setting = surroundings(arena, frame.art).setting;
    frame.follow(camera(arena, frame), 0.1);
    frame.hero(on_ground(drawn_at(&arena.heroes[Player::ONE], frame), 0.5));
    arena.players().for_each(|who| actors::hero(arena, who, frame));
    if let Some(lantern) = surroundings(arena, frame.art).paints.get("lantern") {
        for hero in arena.heroes.iter().filter(|hero| hero.is_alive()) {
            let (brightness, reach) =
                (2.2 / (arena.heroes.len() as f32).sqrt(), 6.5 * emphasis(frame).powi(2));
            frame.light(
                on_ground(drawn_at(hero, frame) - Vec2::Y * 0.6, 2.4),
                lantern.colour,
                brightness,
                reach,
            );
        }
    }
    actors::monsters(arena, frame);
    effects::draw(arena, frame);
    hud::draw(arena, frame);
    cards::draw(arena, frame);
}

/// Where a hero is in the moment that is drawn.
fn drawn_at(hero: &Hero, frame: &Frame) -> Vec2 {
    hero.position - hero.velocity * (1.0 - frame.between)
}

/// The paint of what is a player's own: their ring, dash and blades.
fn paint_of(who: Player, frame: &Frame) -> Paint {
    frame.art.palette(HOME)["hero"].mix(frame.colour_of(who), f32::from(frame.has_company()))
}

/// The level's own palette, if there is one of that name that is made for an arena.
fn surroundings<'a>(arena: &Arena, art: &'a Art) -> &'a Palette {
    let name = if arena.mode == Mode::Horde {
        Some(HORDE[arena.stats.horde.map as usize])
    } else {
        arena.setting.as_deref()
    };
    art.palette_with("flagstone", name, HOME)
}

/// How much larger to draw what must not be lost from sight as the camera draws back.
fn emphasis(frame: &Frame) -> f32 {
    (frame.scene.camera.distance / 28.0).clamp(1.0, 2.25).sqrt()
}

/// Looks at the middle of the living heroes, from far enough to show them all.
fn camera(arena: &Arena, frame: &Frame) -> Camera {
    let party = arena
        .heroes
        .iter()
        .filter(|hero| hero.is_alive() || !arena.has_survivor())
        .map(|hero| drawn_at(hero, frame));
    let (low, high) = party.fold((Vec2::MAX, Vec2::MIN), |(low, high), at| (low.min(at), high.max(at)));
    let (hero, spread, aspect) =
        (low.midpoint(high), (high - low) / 2.0 + PARTY_MARGIN, frame.scene.aspect());
    if arena.rules.is_crowded {
        let [near, far] = HORDE_DISTANCES;
        let growth = (arena.crowd.alive as f32 / FULL_HORDE).min(1.0).sqrt();
        let camera = Camera::orbiting(on_ground(hero, 0.0), 0.0, PITCH, 1.0)
            .framing(vec3(spread.x, 0.0, spread.y), aspect);
        return Camera { distance: camera.distance.max(near + (far - near) * growth), ..camera };
    }
    let half = arena.ground.size().as_vec2() / 2.0;
    let reach = half.min(MOST_IN_VIEW.max(spread));
    // Even a level that fits leans a little toward the hero.
    let middle = hero.clamp(reach, 2.0 * half - reach).lerp(hero, 0.06);
    let framed = vec3(reach.x.max(5.0) - 0.4, 0.0, reach.y.max(4.0) + 0.2);
    Camera::orbiting(on_ground(middle - Vec2::Y * 0.2, 0.0), 0.0, PITCH, 1.0).framing(framed, aspect)
}
