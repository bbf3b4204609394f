//! All that is neither a figure nor scenery: blasts, warnings, shots, pick-ups and powers.

use std::f32::consts::TAU;

use glam::{Quat, Vec2, Vec3, vec3};

use super::{HOME, drawn_at, emphasis, paint_of};
use crate::games::arena::attack::{Threat, Warning};
use crate::games::arena::blows::{AFTERGLOW, Blast};
use crate::games::arena::powers::{METEOR_FALL, MINE_FUSE};
use crate::games::arena::weapon::FIREBALL_FLIGHT;
use crate::games::arena::{Arena, Cause, Hero, Item, Power, Timer, shots};
use crate::games::kit::{Frame, on_ground};
use crate::scene::{Cube, Paint, Role, Stance};
use crate::sim::{Player, Ticks, World, middle_of};

const MOST_POINTERS: usize = 5;
const SLASH_SECONDS: f32 = 0.2;
/// The part of a whole turn that a slash covers.
const SLASH_TURNS: f32 = 0.55;

pub fn draw(arena: &Arena, frame: &mut Frame) {
    arena.blasts.0.iter().for_each(|&blast| draw_blast(blast, arena, frame));
    shots(arena, frame);
    pickups(arena, frame);
    gates(arena, frame);
    pointers(arena, frame);
    for who in arena.players().filter(|&who| !arena.is_over() && arena.heroes[who].is_alive()) {
        blades(arena, who, frame);
        on_their_way(arena, who, frame);
    }
}

/// A curve of cubes on or over the ground.
#[derive(Clone, Copy)]
pub struct GroundArc {
    centre: Vec3,
    radius: f32,
    paint: Paint,
    role: Role,
    width: f32,
    height: f32,
    /// The angle at which it starts, and how many whole turns it goes on for.
    from: f32,
    turns: f32,
    /// Whether it is thin at its start, like the trail of a blade.
    tapers: bool,
}

impl GroundArc {
    pub fn ring(centre: Vec2, radius: f32, paint: Paint) -> Self {
        let (centre, role) = (on_ground(centre, 0.0), Role::Effect);
        Self { centre, radius, paint, role, width: 0.08, height: 0.05, from: 0.0, turns: 1.0, tapers: false }
    }

    pub fn sized(self, width: f32, height: f32) -> Self {
        Self { width, height, ..self }
    }

    /// Only this many turns of it, from a direction.
    pub fn part(self, from: Vec2, turns: f32) -> Self {
        Self { from: from.to_angle(), turns, ..self }
    }

    pub fn draw(self, frame: &mut Frame) {
        let count = ((16.0 + self.radius * 7.0) * self.turns).ceil();
        let step = self.turns * TAU / count;
        for piece in 0..count as u32 {
            let angle = self.from + step * (piece as f32 + 0.5);
            let width = if self.tapers { self.width * (piece as f32 + 1.0) / count } else { self.width };
            let outward = Vec2::from_angle(angle) * (self.radius - width / 2.0);
            let size = vec3(width, self.height, self.radius * step);
            let cube = Cube::new(self.centre + on_ground(outward, self.height / 2.0), size, self.paint);
            frame.add(cube.turned(Quat::from_rotation_y(angle)).role(self.role));
        }
    }
}

fn draw_blast(Blast { cause, by, at, radius, tick }: Blast, arena: &Arena, frame: &mut Frame) {
    let hero = &arena.heroes[by.unwrap_or_default()];
    let (paints, facing, hero) = (frame.art.palette(HOME), hero.facing, drawn_at(hero, frame));
    let is_slash =
        matches!(cause, Cause::Sword | Cause::Spin | Cause::Arrow { .. } | Cause::Lightning { .. });
    let age = frame.since(tick) / if is_slash { SLASH_SECONDS } else { AFTERGLOW.0 as f32 };
    if age >= 1.0 {
        return;
    }
    let (left, spread) = (1.0 - age, 1.0 - (1.0 - age).powi(4));
    let paint = match cause {
        Cause::Sword | Cause::Arrow { .. } => paints["slash"],
        Cause::Lightning { .. } => paints["hero"],
        Cause::Spin | Cause::Nova | Cause::Blade => paint_of(by.unwrap_or_default(), frame),
        Cause::Meteor | Cause::Comet | Cause::Bomb => paints["fire"],
        Cause::Slam => paints["danger"],
        Cause::Heal => paints["gift"],
    };
    if let Cause::Arrow { way } = cause {
        let end = arena.ground.sight_ends(at, at + way * radius);
        let [tail, tip] = [age, spread].map(|part| on_ground(at.lerp(end, part), 0.55));
        frame.add(Cube::line(tail, tip + Vec3::Y * 0.01, 0.12 * left, paint).role(Role::Effect));
    } else if let Cause::Lightning { from } = cause {
        let kink = |step: u8| {
            let aside = (at - from).perp() * [0.0, 0.12, -0.1, 0.08, 0.0][usize::from(step)];
            on_ground(from.lerp(at, f32::from(step) / 4.0) + aside, 0.7 + 0.01 * f32::from(step))
        };
        (0..4).for_each(|step| {
            frame.add(Cube::line(kink(step), kink(step + 1), 0.16 * left, paint).role(Role::Effect))
        });
    } else if is_slash {
        let turns = if cause == Cause::Spin { 1.0 } else { SLASH_TURNS };
        let start = Vec2::from_angle(-SLASH_TURNS * TAU / 2.0).rotate(facing);
        let arc = GroundArc::ring(hero, radius + 0.1, paint).sized(radius * 0.45 * left.sqrt(), 0.05);
        let slash = GroundArc { centre: on_ground(hero, 0.55), tapers: true, ..arc };
        slash.part(start, turns * (0.45 + 0.55 * spread)).draw(frame);
    } else {
        let reach = radius * (0.25 + 0.75 * spread);
        GroundArc::ring(at, reach, paint).sized(0.3 * left, 1.1 * left * left).draw(frame);
        GroundArc::ring(at, reach * 0.7, paint).sized(0.14 * left * left, 0.1).draw(frame);
    }
}

/// Where a monster's attack will land. The mark fills up, and is full when it does.
pub fn warning(arena: &Arena, monster: usize, Warning { threat, aim, since }: Warning, frame: &mut Frame) {
    let (kind, from, paint) =
        (arena.crowd.kind(monster), arena.crowd.bodies[monster].position, frame.art.palette(HOME)["danger"]);
    let filled = (frame.since(since) / kind.wind_up_seconds.0 as f32).min(1.0);
    let ring = |at, radius| GroundArc { role: Role::Hazard, ..GroundArc::ring(at, radius, paint) };
    match threat {
        // A horde's blows are too many to mark, and too quick to read.
        Threat::Blow if arena.rules.is_crowded => {}
        Threat::Blow => {
            let start = Vec2::from_angle(-0.15 * TAU).rotate(arena.crowd.bodies[monster].facing);
            ring(from, kind.attack_range.min(4.0) * filled).part(start, 0.3).draw(frame);
        }
        Threat::Spell => GroundArc::ring(from, 0.9 * filled, frame.art.palette(HOME)["gift"]).draw(frame),
        Threat::Circle | Threat::Fuse => {
            let (aim, radius) = (if threat == Threat::Fuse { from } else { aim }, kind.blast_radius());
            ring(aim, radius).sized(0.12, 0.06).draw(frame);
            ring(aim, radius * filled).sized((radius * filled).min(0.2), 0.04).draw(frame);
        }
        Threat::Line => {
            let way = aim - from;
            for dot in 1..(way.length().min(20.0) * filled * 2.0) as u32 {
                let at = from + way.normalize_or_zero() * dot as f32 / 2.0;
                let dash = Cube::new(on_ground(at, 0.02), vec3(0.26, 0.04, 0.08), paint);
                frame.add(dash.turned(Quat::from_rotation_y(way.to_angle())).role(Role::Hazard));
            }
        }
        Threat::Volley => {
            for point in 0..10 {
                let outward = Vec2::from_angle(point as f32 * TAU / 10.0 + filled * 2.0);
                orb(from + outward * kind.size * (1.3 - 0.7 * filled), 0.3 * filled, frame);
            }
        }
    }
}

fn orb(at: Vec2, edge: f32, frame: &mut Frame) {
    let tumble = Quat::from_scaled_axis(vec3(5.0, 7.0, 3.0) * frame.seconds());
    let cube = Cube::even(on_ground(at, 0.5), edge, frame.art.palette(HOME)["shot"]);
    frame.add(cube.turned(tumble).role(Role::Hazard));
}

fn shots(arena: &Arena, frame: &mut Frame) {
    for shot in &arena.shots.0 {
        for (behind, size) in [(1.0, 2.1), (3.5, 1.2), (5.5, 0.7)] {
            orb(shot.position - shot.velocity * (behind - frame.between), shots::RADIUS * size, frame);
        }
    }
}

fn pickups(arena: &Arena, frame: &mut Frame) {
    for pickup in &arena.pickups.0 {
        let left = arena.core.timers.get(pickup.timer).map_or(0.0, |timer| timer.left.seconds());
        let sway = (frame.idle_seconds() * 3.0).sin();
        let feet = on_ground(pickup.position, 0.25 + 0.1 * sway);
        let mut stance = Stance::new(feet, vec3(sway * 0.5, 0.0, 1.0), Role::Pickup);
        stance.rotation *= Quat::from_rotation_x(-0.5);
        stance.scale *= (left / 2.0).min(1.0) * 1.2 * emphasis(frame);
        if arena.rules.is_crowded {
            // A shaft of light finds it in a crowd.
            frame.add(
                Cube::new(feet.with_y(4.5), vec3(0.1, 5.0, 0.1), frame.art.palette(HOME)["gift"])
                    .role(Role::Effect),
            );
        }
        frame.rigid_figure(item_figure(pickup.item), stance);
        GroundArc::ring(pickup.position, 0.5 * stance.scale.x, frame.art.palette(HOME)["gift"])
            .sized(0.05, 0.03)
            .draw(frame);
    }
}

pub fn item_figure(item: Item) -> &'static str {
    match item {
        Item::Heart => "arena-heart",
        Item::Fury => "arena-fury",
        Item::Bomb => "arena-bomb",
        Item::Chest => "arena-chest",
    }
}

/// In a horde, an arrow at the hero's feet points to each chest and boss.
fn pointers(arena: &Arena, frame: &mut Frame) {
    let (Some(hero), paints) =
        (arena.heroes.iter().find(|hero| hero.is_alive() && arena.rules.is_crowded), frame.art.palette(HOME))
    else {
        return;
    };
    let chests = arena
        .pickups
        .0
        .iter()
        .filter(|pickup| pickup.item == Item::Chest)
        .map(|pickup| (pickup.position, paints["fury"]));
    let bosses =
        arena.crowd.bodies.iter().filter(|body| body.radius > 0.7 && body.is_alive() && !arena.is_over());
    let bosses = bosses.filter(|body| arena.crowd.kinds[usize::from(body.kind)].is_boss());
    let (from, size) = (drawn_at(hero, frame), emphasis(frame));
    for (place, paint) in
        chests.chain(bosses.map(|body| (body.position, paints["danger"]))).take(MOST_POINTERS)
    {
        let way = (place - from).normalize_or(Vec2::X) * size;
        for side in [-0.4, 0.4].into_iter().filter(|_| place.distance(from) > 4.0) {
            let [tip, barb] =
                [way * 2.9, way * 2.4 + way.perp() * side].map(|offset| on_ground(from + offset, 1.3));
            frame.add(Cube::line(tip, barb, 0.13 * size, paint).role(Role::Effect));
        }
    }
}

/// Sparks rise from the gates while a wave is coming in, and from the exits once they are open.
fn gates(arena: &Arena, frame: &mut Frame) {
    let (cells, is_open, paint) = match arena.exits.is_empty() {
        true => (&arena.waves.gates, !arena.waves.waiting.is_empty(), frame.art.palette(HOME)["gate"]),
        false => (&arena.exits, arena.crowd.guards() == 0, frame.art.palette(HOME)["gift"]),
    };
    for &gate in cells.iter().take(if is_open { 64 } else { 0 }) {
        if !arena.exits.is_empty() {
            GroundArc::ring(middle_of(gate), 0.6, paint).sized(0.12, 0.1).draw(frame);
            frame.add(
                Cube::new(on_ground(middle_of(gate), 2.0), vec3(0.14, 4.0, 0.14), paint).role(Role::Effect),
            );
        }
        for spark in 0..6 {
            let risen = (frame.seconds() * 0.8 + spark as f32 / 6.0).fract();
            let at = middle_of(gate) + Vec2::from_angle(spark as f32 * 2.4 + risen * 3.0) * 0.4;
            frame.add(Cube::even(on_ground(at, risen * 1.3), 0.14 * (1.0 - risen), paint).role(Role::Effect));
        }
    }
}

fn blades(arena: &Arena, who: Player, frame: &mut Frame) {
    let hero = drawn_at(&arena.heroes[who], frame);
    let (paint, size) = (paint_of(who, frame), arena.upgrades.growth(Power::Blades));
    for offset in arena.upgrades.blades(frame.seconds() - Ticks::DELTA) {
        for cross in [0.0, TAU / 4.0] {
            let blade = Cube::new(on_ground(hero + offset, 0.7), vec3(size * 0.7, 0.06, size * 0.12), paint);
            frame.add(blade.turned(Quat::from_rotation_y(frame.seconds() * 14.0 + cross)).role(Role::Effect));
        }
    }
}

/// Meteors and fireballs in flight, and mines that are about to go off.
fn on_their_way(arena: &Arena, who: Player, frame: &mut Frame) {
    const COMES_FROM: Vec3 = vec3(-9.0, 16.0, -3.0);
    let paint = frame.art.palette(HOME)["fire"];
    for timer in arena.core.timers.of(Hero::owner(who)) {
        let left = timer.left.seconds() - frame.between * Ticks::DELTA;
        let (target, to_go) = match timer.value {
            Timer::Meteor(target) => (target, left / METEOR_FALL.0 as f32),
            Timer::Fireball { at, .. } => {
                let part = left / FIREBALL_FLIGHT.0 as f32;
                let place =
                    on_ground(at.lerp(arena.heroes[who].position, part), 0.4 + 6.0 * part * (1.0 - part));
                frame.add(
                    Cube::even(place, 0.45, paint)
                        .turned(Quat::from_scaled_axis(Vec3::ONE * part * 6.0))
                        .role(Role::Effect),
                );
                continue;
            }
            Timer::Mine(at) => {
                frame.add(
                    Cube::even(on_ground(at, 0.15), 0.5 - 0.25 * left / MINE_FUSE.0 as f32, paint)
                        .role(Role::Effect),
                );
                continue;
            }
            _ => continue,
        };
        for tail in (0..6).map(|piece| piece as f32) {
            let at = on_ground(target, 0.0) + COMES_FROM * (to_go + tail * 0.04);
            let tumble = Quat::from_scaled_axis(Vec3::ONE * (to_go * 4.0 + tail));
            frame.add(Cube::even(at, 0.8 - 0.13 * tail, paint).turned(tumble).role(Role::Effect));
        }
    }
}
