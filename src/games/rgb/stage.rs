//! Where RGB is played: a game show on a rooftop at night, with lights and a crowd.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec2, Vec3, vec2, vec3};

use super::routines::HURRY;
use super::rules::{Hue, Rgb};
use super::rush::Task;

use crate::games::kit::{Art, Frame, Palette};
use crate::scene::{Colour, Cube, Paint, Role, Stance};
use crate::sim::Random;

pub(super) const PALETTE: &str = "rgb";
/// The middle of the target cube.
pub(super) const TARGET: Vec3 = vec3(0.0, 6.25, -2.0);

const PEDESTAL_HEIGHT: f32 = 1.15;
const ROW_Z: f32 = 2.0;
const BACK_Z: f32 = -3.6;
/// The middle of the wheel behind the target.
const HUB: Vec3 = vec3(0.0, 6.2, BACK_Z);
const TIERS: usize = 3;
const SEATS: usize = 8;

pub(super) fn glow(paints: &Palette, hue: Hue) -> Paint {
    paints[["red_light", "green_light", "blue_light"][hue as usize]]
}

/// The row of cubes to pick from.
#[derive(Clone, Copy)]
pub(super) struct Row {
    count: usize,
    /// Of one cube.
    pub edge: f32,
}

impl Row {
    pub fn of(round: &Rgb) -> Self {
        Self { count: round.cubes.len(), edge: if round.cubes.len() > 4 { 1.45 } else { 1.8 } }
    }

    fn spacing(self) -> f32 {
        self.edge * (1.0 + 2.6 / self.count as f32)
    }

    pub fn half_width(self) -> f32 {
        self.spacing() * self.count as f32 / 2.0 - 0.6
    }

    fn foot(self, cube: usize) -> Vec3 {
        vec3((cube as f32 - (self.count - 1) as f32 / 2.0) * self.spacing(), 0.0, ROW_Z)
    }

    pub fn centre(self, cube: usize) -> Vec3 {
        self.foot(cube) + Vec3::Y * (PEDESTAL_HEIGHT + self.edge / 2.0)
    }

    /// The foot of a pedestal's front.
    pub fn front(self, cube: usize) -> Vec3 {
        self.foot(cube) + Vec3::Z * (self.edge / 2.0 + 0.12)
    }
}

pub(super) fn scenery(round: &Rgb, art: &Art) -> Vec<Cube> {
    let (paints, mut cubes) = (art.palette(PALETTE), Vec::new());
    floor(paints, &mut cubes);
    pedestals(Row::of(round), paints, &mut cubes);
    wheel(paints, &mut cubes);
    stands(Row::of(round), paints, &mut cubes);
    skyline(paints, &mut cubes);
    cubes
}

/// All that moves on the stage, apart from the game's own cubes.
pub(super) fn show(round: &Rgb, frame: &mut Frame) {
    halo(round, frame);
    equaliser(round, frame);
    crowd(round, frame);
}

/// The clock for motion that is only for show, which here also stops with the round.
pub(super) fn lively_seconds(round: &Rgb, frame: &Frame) -> f32 {
    frame.idle_seconds().min(round.deadline.seconds())
}

/// 1 when a sequence has just been finished, falling to 0.
fn cheer(round: &Rgb, frame: &Frame) -> f32 {
    round.scored.filter(|_| !frame.is_calm()).map_or(0.0, |tick| (1.0 - frame.since(tick) / 0.9).max(0.0))
}

fn floor(paints: &Palette, cubes: &mut Vec<Cube>) {
    const TILE: f32 = 1.5;
    for (x, z) in (-14..=14).flat_map(|x| (-4..=5).map(move |z| (x, z))) {
        let paint = paints[if (x + z) % 2 == 0 { "floor" } else { "floor_other" }];
        cubes.push(Cube::even(vec3(x as f32, -0.5, z as f32) * TILE, TILE, paint).role(Role::Floor));
    }
    cubes.push(Cube::new(vec3(0.0, 0.25, -6.4), vec3(29.0 * TILE, 0.5, 0.5), paints["stand"]));
}

fn pedestals(row: Row, paints: &Palette, cubes: &mut Vec<Cube>) {
    let layers = [
        (0.06, 0.12, 0.5, "trim"),
        (0.6, 0.96, 0.24, "pedestal"),
        (PEDESTAL_HEIGHT - 0.04, 0.08, 0.36, "trim"),
    ];
    for cube in 0..row.count {
        cubes.extend(layers.map(|(middle, height, margin, paint)| {
            let size = Vec3::splat(row.edge + margin).with_y(height);
            Cube::new(row.foot(cube) + Vec3::Y * middle, size, paints[paint])
        }));
    }
}

/// A block in a ring about the [`HUB`], a share of the way round from the top, clockwise.
fn spoke(share: f32, radius: f32, size: Vec3, paint: Paint) -> Cube {
    let turn = Quat::from_rotation_z(-share * TAU);
    Cube::new(HUB + turn * Vec3::Y * radius, size, paint).turned(turn)
}

/// A dark disc for the target to stand out from, with a rim and a post.
fn wheel(paints: &Palette, cubes: &mut Vec<Cube>) {
    const RADIUS: f32 = 2.55;
    for row in -8..=8 {
        let y = row as f32 * 0.3;
        let size = vec3(2.0 * (RADIUS * RADIUS - y * y).sqrt(), 0.3, 0.2);
        cubes.push(Cube::new(HUB + vec3(0.0, y, -0.3), size, paints["screen"]));
    }
    for block in 0..30 {
        let paint = paints[if block % 2 == 0 { "trim" } else { "rim" }];
        cubes.push(spoke(block as f32 / 30.0, RADIUS, vec3(0.55, 0.42, 0.6), paint));
    }
    cubes.push(Cube::new(HUB.with_y(1.9) - Vec3::Z * 0.3, vec3(1.2, 3.8, 0.6), paints["stand"]));
}

/// Bulbs in the target's colour, which go out as the clock runs down.
fn halo(round: &Rgb, frame: &mut Frame) {
    const BULBS: usize = 30;
    let paints = frame.art.palette(PALETTE);
    let left = round.left().seconds() / round.length.seconds();
    let pulse = if round.left() <= HURRY { (lively_seconds(round, frame) * PI).sin().abs() } else { 0.0 };
    for share in (0..BULBS).map(|bulb| bulb as f32 / BULBS as f32) {
        let paint = match round.task {
            _ if share >= left => paints["bulb_off"],
            // These tasks would be no tasks if the bulbs told.
            Task::Remember | Task::Word => paints["trim"],
            Task::Plain | Task::Swap => glow(paints, round.target),
        };
        frame.add(spoke(share, 2.03, Vec3::splat(0.22 + 0.12 * pulse.max(cheer(round, frame))), paint));
    }
}

/// Columns of light on both sides of the wheel, which climb with the streak.
fn equaliser(round: &Rgb, frame: &mut Frame) {
    const COLUMNS: usize = 17;
    let (paints, seconds) = (frame.art.palette(PALETTE), lively_seconds(round, frame));
    let heat = (round.tally.streak as f32 / 18.0).min(1.0);
    for (side, column) in
        [-1.0, 1.0].into_iter().flat_map(|side| (0..COLUMNS).map(move |column| (side, column)))
    {
        let along = column as f32;
        let wave =
            0.5 + 0.3 * (along * 0.8 - seconds * 2.4).sin() + 0.2 * (along * 2.1 + seconds * 1.7).sin();
        let height = 3.5 + wave * (4.0 + 3.0 * heat) + heat + 1.5 * cheer(round, frame);
        for level in 0..height.ceil() as usize {
            let at = vec3(side * (4.4 + along * 0.95), 0.9 + level as f32 * 0.6, -6.4);
            let paint =
                paints["column_low"].mix(paints["column_high"].colour, (level as f32 / 10.0).min(1.0));
            frame.add(Cube::new(at, vec3(0.72, 0.44 * (height - level as f32).min(1.0), 0.4), paint));
        }
    }
}

/// Where each fan stands.
fn seats(row: Row) -> impl Iterator<Item = Vec3> {
    let first = row.half_width() + 3.0;
    let seat = move |tier: f32, seat: f32| {
        vec3(first + seat * 1.25 - tier * 0.2, 0.35 + tier * 0.6, -1.2 - tier * 1.4)
    };
    let right = (0..TIERS * SEATS).map(move |index| seat((index / SEATS) as f32, (index % SEATS) as f32));
    right.flat_map(|at| [at, at.with_x(-at.x)])
}

fn stands(row: Row, paints: &Palette, cubes: &mut Vec<Cube>) {
    for seat in seats(row) {
        cubes.push(Cube::new(seat.with_y(seat.y / 2.0), vec3(1.25, seat.y, 1.4), paints["stand"]));
        cubes.push(Cube::new(seat + vec3(0.0, -0.12, 0.7), vec3(0.9, 0.07, 0.05), paints["gold"]));
    }
}

/// Fans who sway, jump for a point, and sag at a mistake.
fn crowd(round: &Rgb, frame: &mut Frame) {
    const FURS: [&str; 4] = ["fan_1", "fan_2", "fan_3", "fan_4"];
    let (paints, seconds) = (frame.art.palette(PALETTE), lively_seconds(round, frame));
    let dismay = round.erred.map_or(0.0, |tick| (1.0 - frame.since(tick) / 0.7).max(0.0));
    let (cheer, mut random) = (cheer(round, frame), Random::new(5));
    for seat in seats(Row::of(round)) {
        let (phase, size) = (random.between(0.0, TAU), random.between(0.85, 1.1));
        let fur = paints[FURS[random.below(FURS.len())]].colour;
        let hop =
            (seconds * 3.0 + phase).sin().abs() * 0.07 + (seconds * 8.0 + phase).sin().abs() * cheer * 0.8;
        let stance = Stance::new(seat + Vec3::Y * hop, vec3(-seat.x, 0.0, 14.0), Role::Scenery);
        let stance = Stance { scale: size * vec3(1.0, 1.0 - 0.3 * dismay + hop * 0.3, 1.0), ..stance };
        fan(stance, fur, frame);
    }
}

pub(super) fn fan(stance: Stance, fur: Colour, frame: &mut Frame) {
    let first = frame.scene.moving.len();
    frame.rigid_figure("rgb-fan", stance);
    frame.dye(first, fur);
}

fn skyline(paints: &Palette, cubes: &mut Vec<Cube>) {
    const WINDOW: Vec2 = vec2(0.9, 1.1);
    let mut random = Random::new(3);
    for tower in -15..=15 {
        let (columns, floors) = (random.range(3..6), random.range(7..14) + i32::abs(tower) / 3);
        let size = (WINDOW * vec2(columns as f32, floors as f32) + 0.5).extend(3.0);
        let foot = vec3(tower as f32 * 4.2, -9.0, random.between(-46.0, -28.0));
        cubes.push(Cube::new(foot + Vec3::Y * size.y / 2.0, size, paints["tower"]));
        for window in (0..columns * floors).filter(|_| random.chance(0.3)) {
            let place =
                vec2((window % columns) as f32 - (columns - 1) as f32 / 2.0, (window / columns) as f32 + 0.5);
            cubes.push(Cube::new(
                foot + (place * WINDOW).extend(1.5),
                vec3(0.36, 0.46, 0.1),
                paints["window"],
            ));
        }
    }
}
