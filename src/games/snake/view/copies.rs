//! `versus` on the cube. No one camera can follow several snakes there, so each player has a copy of
//! the whole cube, rolled to show their own snake.

use std::f32::consts::TAU;

use glam::{Quat, Vec3, vec3};

use super::spine::Spine;
use super::{facing, scenery};
use crate::games::kit::Frame;
use crate::games::snake::rules::Snake;
use crate::scene::{Camera, Cube};

/// From one copy's middle to the next's, in sides of the cube.
const SPACING: f32 = 1.62;
/// A copy rolls over an edge while the snake goes this many cells.
const ROLL_CELLS: f32 = 1.5;
/// A narrow view keeps the outer copies from looking skewed.
const FIELD_OF_VIEW: f32 = 28f32.to_radians();

/// Replaces the cubes from `first` on, which stand on the cube, with the copies.
pub(super) fn draw(game: &Snake, first: usize, frame: &mut Frame) {
    scenery::add_die(game, frame.art, &mut frame.scene.moving);
    let (count, last, spacing) =
        (game.snakes.len(), frame.scene.moving.len(), game.board.size.y as f32 * SPACING);
    let columns = if count > 2 && frame.scene.aspect() > 2.0 { count } else { 2 };
    let grid = vec3(columns as f32, count.div_ceil(columns) as f32, 0.0);
    let camera = Camera { target: Vec3::Y * spacing * 0.06, fov_y: FIELD_OF_VIEW, ..Camera::default() };
    frame.follow(camera.framing((grid + Vec3::Y * 0.3) * spacing / 2.0, frame.scene.aspect()), 0.1);

    for player in game.players() {
        let place = vec3((player.index() % columns) as f32, (player.index() / columns) as f32, 0.0);
        let middle = (place - (grid - 1.0).with_z(0.0) / 2.0) * vec3(spacing, -spacing, 0.0);
        let spine = Spine::new(game, player, frame);
        let turn = Quat::from_rotation_arc(Vec3::Z, (frame.scene.camera.eye() - middle).normalize())
            * roll(&spine).inverse();
        frame.scene.moving.extend_from_within(first..last);
        let start = frame.scene.moving.len() - (last - first);
        for Cube { centre, rotation, .. } in &mut frame.scene.moving[start..] {
            (*centre, *rotation) = (middle + turn * *centre, turn * *rotation);
        }
        let head = if spine.snake.is_alive() { turn * spine.head().position } else { Vec3::ZERO };
        frame.place(player, middle + head);
        frame.tag(player, middle + head + Vec3::Y * 1.1);
    }
    frame.scene.moving.drain(first..last);
}

/// How a camera would be turned that follows a snake. The faces that its neck lies on are averaged,
/// so that it rolls smoothly with no state of its own.
fn roll(spine: &Spine) -> Quat {
    const SAMPLES: u8 = 8;
    let level = facing(&spine.game.board, spine.snake);
    let behind = |sample| (f32::from(sample) / f32::from(SAMPLES) * ROLL_CELLS).min(spine.length());
    let normals = (0..SAMPLES).map(|sample| spine.at(behind(sample)).rotation * Vec3::Y);
    let (normal, radius) =
        (normals.sum::<Vec3>().normalize_or(level * Vec3::Y), spine.game.board.size.y as f32 / 2.0);
    let toward_eye = (spine.head().position + normal * radius * 0.8).normalize_or(normal);
    let rolled = Quat::from_rotation_arc(level * Vec3::Y, normal) * level;
    Quat::from_rotation_arc(normal, toward_eye) * rolled * Quat::from_rotation_x(-TAU / 4.0)
}
