//! The ending: fireworks, and all the monsters come out to dance.

use glam::{Vec3, vec2, vec3};

use super::things::{FIRE, GEM, SPARK, WIND};
use crate::games::kit::{Frame, Pose};
use crate::games::platformer::course::rule;
use crate::games::platformer::{Hero, Platformer};
use crate::scene::{Colour, Cube, Label, Role, Stance};
use crate::sim::{Outcome, Random, Ticks, steering};

/// Each with its size, from left to right. The hero stands in the middle.
const CAST: [(&str, f32); 10] = [
    ("boss-toad", 1.7),
    ("boss-mole", 1.7),
    ("hopper", 1.0),
    ("wanderer", 1.0),
    ("flyer", 1.0),
    ("turret", 1.0),
    ("bristler", 1.0),
    ("rammer", 1.0),
    ("boss-ram", 1.7),
    ("boss-engine", 1.7),
];
const ROCKET_SECONDS: f32 = 1.6;

pub fn draw(game: &Platformer, frame: &mut Frame) {
    if game.core.outcome() != Outcome::Won || !game.course.level.has_rule(rule::FINALE) {
        return;
    }
    let (since, hero) = (game.core.elapsed(), &game.heroes[0]);
    let (age, stage) = (frame.since(since), vec3(hero.position.x, hero.footing - Hero::SIZE.y / 2.0, -0.6));
    for (index, (figure, size)) in CAST.into_iter().enumerate() {
        let place = index as f32 - 4.5;
        let x = place * 1.1 + place.signum() * (0.6 + (place.abs() - 2.5).max(0.0) * 0.6);
        let mut stance = Stance::new(stage + Vec3::X * x, Vec3::Z, Role::Monster);
        stance.scale *= size * (age * 3.0 - place.abs()).clamp(0.01, 1.0);
        frame.figure_in(figure, stance, Pose::Cheer, since - Ticks(7 * index as u32));
    }
    for (lane, paint) in [SPARK, GEM, WIND, FIRE].into_iter().enumerate() {
        let time = age / ROCKET_SECONDS + lane as f32 / 4.0;
        let (mut random, part) = (Random::new(time as u64 * 4 + lane as u64), time.fract());
        let centre = stage + vec3(random.between(-8.0, 8.0), random.between(4.5, 8.0), -2.0);
        for spark in 0..24 {
            let reach = (1.0 - (1.0 - part).powi(3)) * [2.4, 1.4][spark % 2];
            let at = centre
                + (steering::bearing(spark as f32 / 24.0) * reach - vec2(0.0, part * part)).extend(0.0);
            frame.add(Cube::even(at, 0.26 * (1.0 - part), paint).role(Role::Effect));
        }
    }
    let (room, opacity) = (frame.room(), (age - 1.0).clamp(0.0, 1.0));
    for (message, size, up) in [("platformer-the-end", 42.0, 150.0), ("platformer-thanks", 14.0, 104.0)] {
        let label = Label::centre(vec2(room.centre().x, frame.scene.overlay.size().y - up), size);
        let words = frame.text(message);
        frame.scene.overlay.text(label.colour(Colour::WHITE.faded(opacity)).outlined(), words);
    }
}
