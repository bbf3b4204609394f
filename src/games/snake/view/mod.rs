//! What snake looks like.

mod copies;
mod creature;
mod cues;
mod scenery;
mod spine;
mod things;

pub(super) use cues::cue;
pub(super) use scenery::scenery;

use std::f32::consts::TAU;

use glam::{IVec2, Mat3, Quat, Vec2, Vec3, vec2, vec3};

use self::spine::Spine;
use super::board::{Board, FACES, Heading, Place, Shape};
use super::quest::Quest;
use super::rules::Snake;
use super::serpent::Serpent;
use super::versus::Round;
use crate::games::kit::{Art, Frame, Message, Palette, on_ground};
use crate::scene::{Camera, Colour, Cube, Label, Paint, Rect, Role, Stance};
use crate::sim::{Player, World};

/// The palette of the snake, its food and the portals, and of the garden.
const HOME: &str = "snake";
/// Half of the most that the camera shows of a flat board. On a larger one it follows a lone snake.
const WIDEST_VIEW: Vec2 = vec2(15.5, 11.5);
const PORTAL_PAINTS: [&str; 4] = ["portal_1", "portal_2", "portal_3", "portal_4"];

pub(super) fn draw(snake: &Snake, frame: &mut Frame) {
    let (spine, first) = (Spine::new(snake, Player::ONE, frame), frame.scene.moving.len());
    frame.scene.setting = surroundings(snake, frame.art).setting;
    match snake.board.shape {
        Shape::Cube if has_copies(snake) => {}
        Shape::Cube => roll_camera(snake, &spine, frame),
        Shape::Walled | Shape::Wrapping => hover_camera(&snake.board, &spine, frame),
    }
    snake.players().for_each(|player| creature::draw(&Spine::new(snake, player, frame), frame));
    apples(snake, frame);
    star(snake, frame);
    portals(&snake.board, frame);
    things::draw(snake, &spine, frame);
    if has_copies(snake) {
        copies::draw(snake, first, frame);
    } else {
        for player in snake.players().filter(|&player| snake.snakes[player].is_alive()) {
            let head = Spine::new(snake, player, frame).head().position;
            frame.place(player, head);
            frame.tag(player, head + vec3(0.0, 1.1, -0.6));
        }
    }
    match snake.round {
        Some(round) => announcements(snake, round, frame),
        None => gauges(snake, frame),
    }
}

/// Whether each player is shown [a copy](copies) of the board.
pub(super) fn has_copies(snake: &Snake) -> bool {
    snake.board.shape == Shape::Cube && snake.round.is_some()
}

/// The middle of what stands on a cell.
pub(super) fn above(board: &Board, cell: IVec2) -> Vec3 {
    let Stance { feet, rotation, .. } = standing(board, cell);
    feet + rotation * Vec3::Y * 0.5
}

/// The middle of a cell's floor, and the turn that points +z along its heading and +y off the floor.
fn footing(board: &Board, place: Place) -> (Vec3, Quat) {
    let (face, cell) = board.face(place.cell);
    let face = FACES[face];
    let (up, forward) = (face.normal().as_vec3(), face.to_space(place.heading.step()).as_vec3());
    let height = if board.shape == Shape::Cube { board.size.y as f32 / 2.0 } else { 0.0 };
    let rotation = Quat::from_mat3(&Mat3::from_cols(up.cross(forward), up, forward));
    (face.to_space(cell).as_vec3() + up * height, rotation)
}

fn standing(board: &Board, cell: IVec2) -> Stance {
    let (feet, rotation) = footing(board, Place { cell, heading: Heading::Down });
    Stance { rotation, ..Stance::new(feet, Vec3::Z, Role::Pickup) }
}

/// The palette that the level asks for, if it is one of snake's.
fn surroundings<'a>(snake: &Snake, art: &'a Art) -> &'a Palette {
    match snake.board.shape {
        Shape::Cube => art.palette_with("tile", Some("snake-cube"), HOME),
        _ => art.palette_with("sea", snake.setting.as_deref(), HOME),
    }
}

fn hover_camera(board: &Board, spine: &Spine, frame: &mut Frame) {
    let half = board.size.as_vec2() / 2.0;
    let widest = if spine.game.round.is_some() { Vec2::MAX } else { WIDEST_VIEW };
    let (middle, seen) = (board.min.as_vec2() + half - 0.5, half.clamp(Vec2::splat(3.0), widest));
    let (head, slack) = (spine.head().position, (half - seen).max(Vec2::ZERO));
    let target = vec2(head.x, -head.z).clamp(middle - slack, middle + slack);
    let camera = Camera::orbiting(on_ground(target, 0.0), 0.0, 58.0, 1.0);
    frame.follow(camera.framing(vec3(seen.x + 1.2, 0.0, seen.y + 1.7), frame.scene.aspect()), 0.25);
}

/// The turn that points +y off a snake's side of the cube, and +z down its player's screen.
fn facing(board: &Board, snake: &Serpent) -> Quat {
    footing(board, snake.front().turned(snake.heading.quarters_to(Heading::Down))).1
}

/// Faces the snake's side of the cube, turned so that it travels the way that the player pressed.
/// It leans toward the head, to show what lies over the edge, and always stands off to one corner, so that
/// the cube never looks like a flat square.
fn roll_camera(snake: &Snake, spine: &Spine, frame: &mut Frame) {
    let level = facing(&snake.board, spine.snake);
    let (normal, radius) = (level * Vec3::Y, snake.board.size.y as f32 / 2.0);
    let off_middle = (spine.head().position / radius).reject_from_normalized(normal);
    let sway = level
        * (level.inverse() * off_middle * if frame.is_calm() { Vec3::ZERO } else { vec3(0.55, 0.0, 0.2) });
    let toward_eye = (normal + sway + level * vec3(0.3, 0.0, 0.5)).normalize();
    let rotation = Quat::from_rotation_arc(normal, toward_eye) * level * Quat::from_rotation_x(-TAU / 4.0);
    let camera = Camera { rotation, ..Camera::default() };
    let distance = (radius + 0.6) * 1.68 / camera.slope(frame.scene.aspect()).min_element();
    frame.follow(Camera { distance, ..camera }, 0.13);
    // The sun rolls along too, or the far side would be played in the dark.
    frame.scene.setting.toward_sun = frame.scene.camera.rotation * frame.scene.setting.toward_sun;
}

/// The apple, and the one that is just being swallowed.
fn apples(snake: &Snake, frame: &mut Frame) {
    let eater =
        snake.players().map(|player| Spine::new(snake, player, frame)).find(|it| it.snake.body[0].fed);
    let seconds = frame.idle_seconds();
    for (cell, is_first) in snake.all_food().zip([true].into_iter().chain(std::iter::repeat(false))) {
        let size = eater
            .as_ref()
            .filter(|_| snake.more_food.is_empty())
            .map_or(1.0, |spine| spine.glide * (2.6 - 1.6 * spine.glide));
        let (stance, hop) = (standing(&snake.board, cell), (seconds * 3.5).sin().abs());
        let squash = 1.0 + 0.14 * (hop - 0.6);
        let stance = Stance {
            feet: stance.feet + stance.rotation * Vec3::Y * 0.16 * hop,
            rotation: stance.rotation * Quat::from_rotation_y(0.5 + seconds),
            scale: vec3(1.0 / squash, squash, 1.0 / squash) * size,
            ..stance
        };
        frame.rigid_figure("snake-apple", stance);
        if snake.round.is_none() && is_first {
            signpost(&snake.board, cell, "apple", frame);
        }
    }
    if let Some(spine) = eater.filter(|spine| spine.glide < 1.0) {
        let scale = Vec3::splat(1.0 - spine.glide * spine.glide);
        frame.rigid_figure("snake-apple", Stance { scale, ..standing(&snake.board, spine.snake.head()) });
    }
}

/// The star, in a ring that runs out with its time.
fn star(snake: &Snake, frame: &mut Frame) {
    const BEADS: usize = 12;
    let Some(cell) = snake.star.filter(|_| snake.ending().is_none()) else { return };
    let (stance, paint) = (standing(&snake.board, cell), frame.art.palette(HOME)["star"]);
    let spin = Quat::from_rotation_y(frame.idle_seconds() * 2.0);
    frame.rigid_figure("snake-star", Stance { rotation: stance.rotation * spin, ..stance });
    for bead in 0..(star_share(snake) * BEADS as f32).ceil() as usize {
        let around = Vec2::from_angle(bead as f32 * TAU / BEADS as f32).perp() * 0.72;
        frame.add(stance.place(Cube::even(on_ground(around, 0.08), 0.13, paint)));
    }
    signpost(&snake.board, cell, "star", frame);
}

fn star_share(snake: &Snake) -> f32 {
    snake.star_time_left().seconds() / snake.tuning.star.seconds.0 as f32
}

/// Points the way to food that is round the back of the cube or off the screen.
fn signpost(board: &Board, cell: IVec2, name: &str, frame: &mut Frame) {
    let (Stance { feet, rotation, .. }, camera) = (standing(board, cell), frame.scene.camera);
    let screen = Rect::new(Vec2::ZERO, frame.scene.overlay.size());
    let faces_us = (camera.eye() - feet).normalize().dot(rotation * Vec3::Y) > 0.1;
    if faces_us && frame.scene.project(feet).is_some_and(|at| screen.contains(at)) {
        return;
    }
    let toward = (camera.rotation.inverse() * (feet - camera.target)).truncate() * vec2(1.0, -1.0);
    let toward = toward.normalize_or(Vec2::X);
    let (tip, colour) = (screen.centre() + toward * vec2(350.0, 296.0), frame.art.palette(HOME)[name].colour);
    for (width, colour) in [(15.0, Colour::WHITE), (9.0, colour)] {
        for side in [toward.perp(), -toward.perp()] {
            frame.scene.overlay.line(tip, tip + (side - toward) * 15.0, width, colour);
        }
    }
    frame
        .scene
        .overlay
        .text(Label::centre(tip - toward * vec2(62.0, 38.0), 10.5).outlined(), frame.art.language.term(name));
}

/// Sparks that circle each end of a portal.
fn portals(board: &Board, frame: &mut Frame) {
    const SPARKS: usize = 6;
    let seconds = frame.idle_seconds();
    for (ends, name) in board.portals.iter().zip(PORTAL_PAINTS) {
        let paint: Paint = frame.art.palette(HOME)[name];
        for (end, spark) in ends.iter().flat_map(|end| (0..SPARKS).map(move |spark| (end, spark))) {
            let share = spark as f32 / SPARKS as f32;
            let (angle, rise) = (share * TAU + seconds * 1.5, (share * 2.0 + seconds * 0.5).fract());
            let at = on_ground(Vec2::from_angle(angle) * 0.72, 0.3 + rise * 1.2);
            let cube =
                Cube::even(at, 0.2 * (rise * TAU / 2.0).sin(), paint).turned(Quat::from_rotation_y(angle));
            frame.add(standing(board, *end).place(cube).role(Role::Effect));
        }
    }
}

fn gauges(snake: &Snake, frame: &mut Frame) {
    let paints = frame.art.palette(HOME);
    match (&snake.quest, snake.quota()) {
        (Quest::Sow { bare, sown }, _) => {
            frame.readout("snake-gauge-sown", format_args!("{}/{}", sown.len(), sown.len() + bare.len()))
        }
        (_, Some(quota)) => frame.readout("snake-gauge-apples", format_args!("{}/{quota}", snake.apples)),
        (_, None) => frame.readout("snake-gauge-length", snake.snakes[Player::ONE].body.len()),
    }
    if snake.star.is_some() && snake.ending().is_none() {
        frame.coloured_readout(
            "snake-gauge-star",
            format_args!("+{}", snake.star_points()),
            paints["star"].colour,
        );
    }
}

fn announcements(snake: &Snake, round: Round, frame: &mut Frame) {
    frame.readout("snake-gauge-round", format_args!("{}/{}", round.number, snake.tuning.versus.rounds));
    let survivor = snake.players().find(|&player| snake.snakes[player].is_alive());
    let (message, since) = match (round.ended, round.growth_from, survivor) {
        _ if snake.is_over() => return,
        (Some(tick), _, Some(player)) => {
            (Message::new("snake-survivor").with("name", frame.name_of(player)), tick)
        }
        (Some(tick), _, None) => (Message::new("snake-no-survivor"), tick),
        (None, Some(tick), _) => (Message::new("snake-all-growth"), tick),
        (None, None, _) if round.number == 1 => return,
        (None, None, _) => (Message::new("snake-round").count("number", round.number), round.lined_up),
    };
    frame.banner(frame.art.language.say(message), since);
}
