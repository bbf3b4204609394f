//! What moves without being alive: coins, gems, springs, flags and lifts. They look the same in
//! every setting.

use std::f32::consts::{FRAC_PI_4, TAU};

use glam::{IVec2, Quat, Vec3, vec3};

use super::floor_of;
use crate::games::kit::{Frame, Palette, Tile};
use crate::games::platformer::course::{CHECKPOINT, GOAL, POLE_HEIGHT, tile};
use crate::games::platformer::lift::Lift;
use crate::games::platformer::{HeroState, Platformer};
use crate::scene::{Colour, Cube, Material, Paint, Role, Stance};
use crate::sim::{Bounds, Layers, Ticks};

pub const fn paint(rgb: u32, material: Material) -> Paint {
    Paint { colour: Colour::hex(rgb), material }
}

pub const GOLD: Paint = paint(0xffc72e, Material::Gloss);
pub const SPARK: Paint = paint(0xffe27a, Material::Glow);
pub const GEM: Paint = paint(0xff4fa8, Material::Glow);
pub const BLUE: Paint = paint(0x2f9bff, Material::Gloss);
pub const HOT: Paint = paint(0xc81410, Material::Glow);
pub const FIRE: Paint = paint(0xff5a1e, Material::Glow);
pub const WIND: Paint = paint(0x7fe9ff, Material::Glow);
pub const STEEL: Paint = paint(0xd5dbe8, Material::Gloss);
pub const IRON: Paint = paint(0x34364a, Material::Matte);
/// Flags stand this far behind the plane of play.
const POLE_DEPTH: f32 = -0.5;

pub fn draw(game: &Platformer, frame: &mut Frame, palette: &Palette, seen: Bounds) {
    let course = &game.course;
    for cell in seen.cells() {
        let is_there = || course.pickup_at(cell).is_some_and(|index| !game.taken[index]);
        let pole = |layer: Layers| {
            (0..POLE_HEIGHT).take_while(|&y| course.grid.is(cell + IVec2::Y * y, layer)).count()
        };
        match course.level.at(cell) {
            symbol if symbol == tile::COIN.0 && is_there() => coin(frame, cell),
            symbol if symbol == tile::GEM.0 && is_there() => gem(frame, cell),
            symbol
                if let Some(Tile(_, name)) = tile::ERRANDS.iter().find(|tile| tile.0 == symbol)
                    && is_there() =>
            {
                errand(frame, cell, name)
            }
            symbol if symbol == tile::SPRING.0 => spring(game, frame, cell),
            symbol if symbol == tile::CHECKPOINT.0 => {
                checkpoint(
                    frame,
                    cell,
                    pole(CHECKPOINT) as f32,
                    game.heroes.iter().any(|hero| hero.checkpoint() == cell),
                );
            }
            symbol if symbol == Tile::GOAL.0 => goal(frame, cell, pole(GOAL) as f32),
            _ => {}
        }
    }
    let now = game.core.timers.now();
    for lift in course.lifts.iter().filter(|lift| lift.passes_near(seen.centre, seen.half.max_element())) {
        let top = lift.top(now - Ticks(1)).lerp(lift.top(now), frame.between);
        deck(frame, lift, top.extend(0.0), palette["wood"]);
    }
}

/// A key or a power-up: the figure that has its tile's name.
fn errand(frame: &mut Frame, cell: IVec2, figure: &str) {
    let (sway, feet) = ((frame.idle_seconds() * 2.4).sin(), floor_of(cell));
    let mut stance = Stance::new(feet + Vec3::Y * 0.08 * sway, vec3(sway * 0.5, 0.0, 1.0), Role::Pickup);
    stance.scale *= 1.15;
    frame.rigid_figure(figure, stance);
    stars(frame, feet + Vec3::Y * 0.5);
}

/// Stars that circle over a dazed head.
pub fn stars(frame: &mut Frame, head: Vec3) {
    for third in 0..3 {
        let turn = Quat::from_rotation_y(frame.idle_seconds() * 5.0 + third as f32 * TAU / 3.0);
        frame.add(Cube::even(head + turn * Vec3::X * 0.35, 0.11, SPARK).turned(turn).role(Role::Effect));
    }
}

fn coin(frame: &mut Frame, cell: IVec2) {
    let phase = frame.idle_seconds() * 2.6 - cell.x as f32 * 0.5;
    let centre = floor_of(cell) + Vec3::Y * (0.5 + 0.05 * phase.sin());
    // It lingers face on, where it is easiest to see.
    let turn = Quat::from_rotation_y(if frame.is_calm() { 0.0 } else { phase - 0.4 * (2.0 * phase).sin() });
    for (size, paint) in
        [(vec3(0.5, 0.34, 0.12), GOLD), (vec3(0.34, 0.5, 0.125), GOLD), (vec3(0.14, 0.28, 0.16), SPARK)]
    {
        frame.add(Cube::new(centre, size, paint).turned(turn).role(Role::Pickup));
    }
}

fn gem(frame: &mut Frame, cell: IVec2) {
    let time = frame.idle_seconds();
    let centre = floor_of(cell) + Vec3::Y * (0.55 + 0.08 * (time * 2.0).sin());
    let on_corner = Quat::from_rotation_arc(Vec3::ONE.normalize(), Vec3::Y);
    frame.add(
        Cube::even(centre, 0.46, GEM)
            .turned(Quat::from_rotation_y(time * 1.6) * on_corner)
            .role(Role::Pickup),
    );
    for half in [0.0, 0.5] {
        let orbit = Quat::from_rotation_z(0.5) * Quat::from_rotation_y(half * TAU - time * 2.4);
        frame.add(Cube::even(centre + orbit * Vec3::X * 0.6, 0.08, SPARK).turned(orbit).role(Role::Effect));
    }
}

fn spring(game: &Platformer, frame: &mut Frame, cell: IVec2) {
    let thrown = game.heroes.iter().find(|hero| hero.state() == HeroState::Sprung(cell));
    let age = thrown.map_or(0.0, |hero| frame.since(hero.machine.since()));
    let height = 0.42 + 0.6 * (age * 20.0).sin().abs() * (-age * 7.0).exp();
    let foot = floor_of(cell);
    frame.add(Cube::new(foot + Vec3::Y * 0.05, vec3(0.8, 0.1, 0.8), IRON).role(Role::Floor));
    for (coil, tilt) in [(0.3, 0.25), (0.55, -0.25), (0.8, 0.25)] {
        let turn = Quat::from_rotation_z(tilt * height / 0.42);
        frame.add(Cube::new(foot + Vec3::Y * height * coil, vec3(0.5, 0.06, 0.5), STEEL).turned(turn));
    }
    let pad = foot + Vec3::Y * (height + 0.05);
    frame.add(Cube::new(pad, vec3(0.88, 0.17, 0.88), paint(0x35d65a, Material::Gloss)).role(Role::Floor));
    frame.add(Cube::new(pad, vec3(0.3, 0.19, 0.9), SPARK).role(Role::Floor));
}

/// Draws a flag's pole, and gives its top.
fn pole(frame: &mut Frame, cell: IVec2, height: f32, knob: Paint) -> Vec3 {
    let foot = floor_of(cell).with_z(POLE_DEPTH);
    frame.add(Cube::new(foot + Vec3::Y * 0.1, vec3(0.5, 0.2, 0.4), IRON));
    frame.add(Cube::new(foot + Vec3::Y * height / 2.0, vec3(0.1, height, 0.1), STEEL).role(Role::Pickup));
    let top = foot + Vec3::Y * height;
    frame.add(Cube::even(top, 0.22, knob).turned(Quat::from_rotation_z(FRAC_PI_4)).role(Role::Pickup));
    top
}

/// Where a strip of cloth is, `along` from the point at which it is tied.
fn flutter(frame: &Frame, tied: Vec3, along: f32) -> Vec3 {
    let wave = (frame.idle_seconds() * 6.0 - along * 5.0).sin() * along;
    tied + vec3(along, wave * 0.05, wave * 0.12)
}

/// A pennant, which is at the top of its pole while it is the one that the hero goes back to.
fn checkpoint(frame: &mut Frame, cell: IVec2, room: f32, is_raised: bool) {
    let height = room.min(2.2) - 0.2;
    let top = pole(frame, cell, height, if is_raised { SPARK } else { STEEL });
    let tied = top - Vec3::Y * if is_raised { 0.45 } else { height - 0.6 };
    let cloth = if is_raised { Paint { material: Material::Glow, ..BLUE } } else { BLUE };
    for strip in 0..5 {
        let size = vec3(0.18, 0.6 - 0.12 * strip as f32, 0.06);
        frame
            .add(Cube::new(flutter(frame, tied, 0.13 + 0.17 * strip as f32), size, cloth).role(Role::Pickup));
    }
}

/// A chequered flag.
fn goal(frame: &mut Frame, cell: IVec2, room: f32) {
    const SQUARE: f32 = 0.28;
    let top = pole(frame, cell, room - 0.15, SPARK);
    for (column, row) in (0..5).flat_map(|column| (0..3).map(move |row| (column, row))) {
        let tied = top - Vec3::Y * SQUARE * (row as f32 + 1.1);
        let cloth = if (column + row) % 2 == 0 { IRON } else { Colour::WHITE.into() };
        let centre = flutter(frame, tied, SQUARE * (column as f32 + 0.65));
        frame.add(Cube::new(centre, vec3(SQUARE, SQUARE, 0.08), cloth).role(Role::Pickup));
    }
    stars(frame, top);
}

fn deck(frame: &mut Frame, lift: &Lift, top: Vec3, wood: Paint) {
    frame.add(Cube::new(top - Vec3::Y * 0.09, vec3(lift.width, 0.18, 1.4), wood).role(Role::Floor));
    frame.add(Cube::new(top - Vec3::Y * 0.29, vec3(lift.width - 0.2, 0.22, 1.25), IRON).role(Role::Floor));
    frame.add(Cube::new(top + vec3(0.0, -0.5, -0.4), vec3(0.5, 0.4, 0.9), STEEL));
    for side in [-1.0, 1.0] {
        frame.add(Cube::new(
            top + vec3(side * (lift.width / 2.0 - 0.3), -0.29, 0.0),
            vec3(0.26, 0.12, 1.32),
            SPARK,
        ));
    }
}
