//! The snake itself: beads along its spine, and a face that shows what it thinks.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec3, vec3};

use super::spine::{HEIGHT, Point, Spine};
use super::{HOME, above};
use crate::games::kit::Frame;
use crate::games::snake::serpent::{Phase, Serpent};
use crate::scene::{Colour, Cube, Mood, Paint, Role, Stance};

/// From one bead to the next, in cells.
const SPACING: f32 = 0.5;
/// Over how many cells the tail tapers.
const TAPER: f32 = 2.5;
const HEAD_SCALE: f32 = 1.1;
/// How near an apple has to be for the mouth to open, in cells.
const APPETITE: f32 = 2.6;

/// A snake that has crashed among rivals is out of their way at once, and out of sight in this time.
const VANISH_SECONDS: f32 = 0.5;

pub(super) fn draw(spine: &Spine, frame: &mut Frame) {
    let (snake, first) = (spine.snake, frame.scene.moving.len());
    let is_out = !snake.is_alive() && spine.game.round.is_some();
    let left = if is_out { 1.0 - frame.since(snake.machine.since()) / VANISH_SECONDS } else { 1.0 };
    if left <= 0.0 {
        return;
    }
    body(snake, spine, frame);
    let head = head(snake, spine, frame);
    if snake.is_alive() {
        face(spine, head, frame);
    } else {
        daze(head, frame);
    }
    frame.scene.moving[first..].iter_mut().for_each(|cube| cube.size *= left);
}

/// The paints of its scales, near the head and further back.
fn scales(spine: &Spine, frame: &Frame) -> [Paint; 2] {
    let paints = frame.art.palette(HOME);
    let own = paints["scales"].mix(frame.colour_of(spine.player), 1.0);
    if frame.shows_colours() {
        [own, own.mix(Colour::BLACK, 0.25)]
    } else {
        [paints["scales"], paints["scales_far"]]
    }
}

fn stance(snake: &Serpent, point: Point) -> Stance {
    let mood = if snake.is_alive() { Mood::Patrol } else { Mood::Dead };
    let upright = Stance::new(point.position - point.rotation * Vec3::Y * HEIGHT, Vec3::Z, Role::Player);
    Stance { rotation: point.rotation, scale: Vec3::splat(point.presence), mood, ..upright }
}

fn body(snake: &Serpent, spine: &Spine, frame: &mut Frame) {
    let (paints, length, [near, far]) = (frame.art.palette(HOME), spine.length(), scales(spine, frame));
    let seam = if frame.shows_colours() { Colour::BLACK } else { paints["seam"].colour };
    let (seconds, since_end) = (frame.idle_seconds(), frame.since(snake.machine.since()));
    for bead in 1..=(length / SPACING).ceil() as usize {
        let behind = (bead as f32 * SPACING).min(length);
        let (point, is_large) = (spine.at(behind), bead % 2 == 0);
        let taper = 0.5 + 0.5 * ((length - behind) / TAPER.min(length)).min(1.0).sqrt();
        let width = if is_large { 0.72 } else { 0.63 } * taper * (1.0 + 0.2 * point.bulge);
        let band = 0.5 - 0.5 * (behind * 0.3).cos();
        let mut paint = near.mix(far.colour, band);
        let mut offset = Vec3::ZERO;
        match snake.machine.state() {
            Phase::Moving => offset.x = 0.06 * (behind * 2.4 - seconds * 9.0).sin() * behind.min(1.0),
            Phase::Dead(_) => {
                paint = paint.mix(paints["dead"].colour, (since_end * 3.0 - behind / length).clamp(0.0, 0.6));
            }
            Phase::Won(_) => {
                let cheer = (seconds * 5.0 - behind * 0.7).sin().max(0.0) * since_end.min(1.0);
                (paint, offset.y) = (paint.mix(paints["marking"].colour, cheer), 0.45 * cheer);
            }
        }
        let (stance, height) = (stance(snake, point), width * 0.85);
        let size = vec3(width, height, if is_large { 0.54 } else { 0.68 });
        let paint = if is_large { paint } else { paint.mix(seam, 0.3) };
        frame.add(stance.place(Cube::new(offset + Vec3::Y * height / 2.0, size, paint)));
        if is_large {
            let diamond =
                Cube::new(offset + Vec3::Y * height, vec3(0.42, 0.1, 0.42) * width, paints["marking"]);
            frame.add(stance.place(diamond.turned(Quat::from_rotation_y(PI / 4.0))));
        }
    }
}

/// Draws the jaws, which gape at an apple nearby, and gives the stance of the upper one.
fn head(snake: &Serpent, spine: &Spine, frame: &mut Frame) -> Stance {
    let point = spine.head();
    let mut jaw = stance(snake, point);
    jaw.scale *= HEAD_SCALE;
    let next_meal = if snake.body[0].fed && spine.glide < 1.0 { Some(snake.head()) } else { spine.game.food };
    let distance = next_meal.map_or(APPETITE, |cell| above(&spine.game.board, cell).distance(point.position));
    let mut gape = (APPETITE - distance).min(distance * 2.0 - 0.7).clamp(0.0, 1.0);
    if !snake.is_alive() {
        let blow = (1.0 - frame.since(snake.machine.since()) * 3.0).max(0.0);
        jaw.rotation *= Quat::from_rotation_y(snake.next_turn() as f32 * TAU / 4.0);
        jaw.scale *= vec3(1.0 + 0.25 * blow, 1.0 + 0.25 * blow, 1.0 - 0.35 * blow);
        (jaw.flash, gape) = (blow, 0.2);
    } else {
        // A press shows at once, though the turn has to wait for the next move.
        jaw.rotation *= Quat::from_rotation_y(snake.next_turn() as f32 * 0.3);
    }
    frame.rigid_figure("snake-jaw", jaw);
    let skull = Stance {
        feet: jaw.feet + jaw.rotation * Vec3::Y * 0.14 * gape,
        rotation: jaw.rotation * Quat::from_rotation_x(-0.6 * gape),
        ..jaw
    };
    let first = frame.scene.moving.len();
    frame.rigid_figure("snake-head", skull);
    if frame.shows_colours() {
        frame.dye(first, frame.colour_of(spine.player));
    }
    skull
}

/// Pupils that watch the apple, a blink now and then, and a flick of the tongue.
fn face(spine: &Spine, head: Stance, frame: &mut Frame) {
    let (snake, [lid, _]) = (spine.game, scales(spine, frame));
    let (paints, seconds) = (frame.art.palette(HOME), frame.idle_seconds());
    let toward_food =
        snake.food.map_or(Vec3::Z, |cell| head.rotation.inverse() * (above(&snake.board, cell) - head.feet));
    let gaze = toward_food.with_y(0.0).normalize_or(Vec3::Z);
    for eye in eyes() {
        frame.add(head.place(match seconds % 3.7 > 3.55 {
            true => Cube::even(eye, 0.4, lid),
            false => Cube::new(eye + gaze * 0.1 + Vec3::Y * 0.09, vec3(0.18, 0.22, 0.18), paints["pupil"]),
        }));
    }
    let flick = ((seconds % 1.9 - 1.4).max(0.0) * TAU).sin();
    if flick > 0.0 {
        let root = vec3(0.0, 0.22, 0.45 + 0.4 * flick);
        frame.add(head.place(Cube::new(root, vec3(0.1, 0.05, 0.45), paints["tongue"])));
        for side in [-1.0, 1.0] {
            let fork =
                Cube::new(root + vec3(side * 0.07, 0.0, 0.28), vec3(0.07, 0.05, 0.22), paints["tongue"]);
            frame.add(head.place(fork.turned(Quat::from_rotation_y(side * 0.6))));
        }
    }
}

/// Crossed eyes, and stars that circle the head.
fn daze(head: Stance, frame: &mut Frame) {
    let (paints, seconds) = (frame.art.palette(HOME), frame.idle_seconds());
    for (eye, angle) in eyes().into_iter().flat_map(|eye| [(eye, PI / 4.0), (eye, -PI / 4.0)]) {
        let stroke = Cube::new(eye + Vec3::Y * 0.18, vec3(0.38, 0.05, 0.09), paints["pupil"]);
        frame.add(head.place(stroke.turned(Quat::from_rotation_y(angle))));
    }
    for third in 0..3 {
        let turn = Quat::from_rotation_y(seconds * 3.0 + third as f32 * TAU / 3.0);
        frame.add(head.place(Cube::even(turn * vec3(0.6, 1.35, 0.0), 0.17, paints["star"]).turned(turn)));
    }
}

/// The middles of the eyeballs of the figure `snake-head`.
fn eyes() -> [Vec3; 2] {
    [-0.28, 0.28].map(|x| vec3(x, 0.75, 0.1))
}
