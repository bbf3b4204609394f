//! A board's hazards, seedbeds and burrow, and the lantern of a dark one.

use glam::{Quat, Vec3, vec3};

use super::spine::Spine;
use super::{HOME, above, signpost, standing};
use crate::games::kit::Frame;
use crate::games::snake::hazards::{BEE_PACE, DOWN, UP};
use crate::games::snake::quest::Quest;
use crate::games::snake::rules::Snake;
use crate::scene::{Colour, Cube, Role, Stance};

pub(super) fn draw(snake: &Snake, spine: &Spine, frame: &mut Frame) {
    // The moves so far, with the part of the last that has been drawn.
    let moves = (snake.moves as f32 - 1.0 + spine.glide).max(0.0);
    spikes(snake, moves, frame);
    bees(snake, moves, frame);
    match &snake.quest {
        Quest::Sow { bare, sown } => {
            bare.iter().for_each(|&cell| frame.rigid_figure("snake-seedbed", standing(&snake.board, cell)));
            sown.iter().for_each(|&cell| frame.rigid_figure("snake-sprout", standing(&snake.board, cell)));
            if let [last] = bare[..] {
                signpost(&snake.board, last, "seedbed", frame);
            }
        }
        &Quest::Escape(cell) => {
            let figure = if snake.way_out().is_some() { "snake-burrow" } else { "snake-burrow-shut" };
            frame.rigid_figure(figure, standing(&snake.board, cell));
            snake.way_out().into_iter().for_each(|cell| signpost(&snake.board, cell, "burrow", frame));
        }
        _ => {}
    }
    if snake.is_dark {
        darken(snake, frame);
    }
}

/// They peep out for the last moves before they rise.
fn spikes(snake: &Snake, moves: f32, frame: &mut Frame) {
    const WARNING: f32 = 4.0;
    let until = DOWN as f32 - 0.5 - (moves + 0.5) % (DOWN + UP) as f32;
    let (height, tip) = match until {
        ..0.0 => (0.62, "thorn_up"),
        ..WARNING => (0.2, "thorn_due"),
        _ => (0.05, "thorn"),
    };
    let paints = frame.art.palette(HOME);
    for &cell in &snake.board.hazards.spikes {
        let stance = Stance { role: Role::Hazard, ..standing(&snake.board, cell.into()) };
        frame.add(stance.place(Cube::new(Vec3::Y * 0.02, vec3(0.9, 0.04, 0.9), paints["portal_lid"])));
        for (x, z) in [(-0.22, -0.22), (-0.22, 0.22), (0.22, -0.22), (0.22, 0.22)] {
            frame.add(stance.place(Cube::new(
                vec3(x, height / 4.0 + 0.04, z),
                vec3(0.24, height / 2.0, 0.24),
                paints["thorn"],
            )));
            frame.add(stance.place(Cube::new(
                vec3(x, height * 0.75 + 0.04, z),
                vec3(0.12, height / 2.0, 0.12),
                paints[tip],
            )));
        }
    }
}

fn bees(snake: &Snake, moves: f32, frame: &mut Frame) {
    // A bee is drawn over a cell in the middle of the time for which it stings there.
    let time = (moves - 1.0).max(0.0) / BEE_PACE as f32;
    for bee in &snake.board.hazards.bees {
        let [from, to] = [0, 1].map(|next| bee.cell((time as u32 + next) * BEE_PACE));
        let [here, there] = [from, to].map(|cell| standing(&snake.board, cell));
        let up = here.rotation * Vec3::Y;
        let way = here.rotation.inverse() * (there.feet - here.feet);
        let feet =
            here.feet.lerp(there.feet, time.fract()) + up * (0.3 + 0.08 * (frame.idle_seconds() * 9.0).sin());
        let rotation = here.rotation * Quat::from_rotation_y(way.x.atan2(way.z));
        frame.rigid_figure("snake-bee", Stance { feet, rotation, role: Role::Hazard, ..here });
    }
}

fn darken(snake: &Snake, frame: &mut Frame) {
    let setting = &mut frame.scene.setting;
    for colour in [&mut setting.sun, &mut setting.sky_light, &mut setting.ground_light] {
        *colour = colour.mix(Colour::BLACK, 0.8);
    }
    let lantern = frame.art.palette(HOME)["lamp"].colour;
    let up = |cell| standing(&snake.board, cell).rotation * Vec3::Y;
    for player in snake.players() {
        let spine = Spine::new(snake, player, frame);
        frame.light(spine.head().position + up(spine.snake.head()) * 1.5, lantern, 4.0, 7.0);
    }
    snake.all_food().for_each(|cell| frame.light(above(&snake.board, cell) + up(cell), lantern, 2.0, 2.2));
}
