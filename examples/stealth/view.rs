//! What it looks like. Nothing here changes the game.

use cubecade::prelude::*;

use crate::rules::{Mind, Stealth, sight};
use crate::{Action, DOOR};

/// A clip of its own, in `assets/clips/stealth.toml`.
#[derive(Clone, Copy, Named)]
enum Mime {
    LookAround,
}

pub fn scenery(game: &Stealth, art: &Art) -> Vec<Cube> {
    let (paints, mut cubes) = (art.palette("stealth"), Vec::new());
    for (cell, symbol) in game.level.cells() {
        let (at, floor) =
            (middle_of(cell), if cell.element_sum() % 2 == 0 { "floor" } else { "floor_other" });
        cubes.push(Cube::even(on_ground(at, -0.5), 1.0, paints[floor]).role(Role::Floor));
        if symbol == Tile::SOLID.0 {
            cubes.push(Cube::new(on_ground(at, 0.35), vec3(1.0, 0.7, 1.0), paints["wall"]).role(Role::Wall));
            cubes
                .push(Cube::new(on_ground(at, 0.75), vec3(0.9, 0.1, 0.9), paints["coping"]).role(Role::Wall));
        }
    }
    cubes
}

pub fn draw(game: &Stealth, frame: &mut Frame) {
    let (paints, half) = (frame.art.palette("stealth"), game.level.size().as_vec2() / 2.0);
    let camera = Camera::orbiting(on_ground(half, 0.0), 0.0, 58.0, 1.0);
    frame.scene.setting = paints.setting;
    frame.follow(camera.framing(vec3(half.x, 0.0, half.y + 0.5), frame.scene.aspect()), 0.2);

    let thief = stance(&game.player, Role::Player, frame);
    frame.hero(thief.feet);
    match game.status().outcome {
        Outcome::Playing if game.player.is_moving() => frame.figure_in("thief", thief, Pose::Walk, Ticks(0)),
        Outcome::Playing => frame.figure_in("thief", thief, Pose::Idle, Ticks(0)),
        Outcome::Won => frame.figure_in("thief", thief, Pose::Cheer, game.core.elapsed()),
        _ => frame.figure_in("thief", thief, Pose::Death, game.core.elapsed()),
    }
    game.guards.iter().for_each(|(guard, _)| draw_guard(game, guard, frame));

    for cell in game.level.find(DOOR) {
        let is_shut = game.ground.terrain(cell) == Terrain::Wall;
        let size = vec3(0.9, if is_shut { 1.0 } else { 0.06 }, 0.9);
        frame.add(Cube::new(on_ground(middle_of(cell), size.y / 2.0), size, paints["door"]).role(Role::Wall));
        if is_shut
            && game.player.is_near(middle_of(cell), 1.5)
            && let Some(above) = frame.scene.project(on_ground(middle_of(cell), 1.8))
        {
            frame.key_cap(above, 14.0, Action::Open);
        }
    }
    for cell in game.level.find(Tile::GOAL).filter(|_| game.status().outcome != Outcome::Won) {
        let turn = Quat::from_rotation_y(frame.idle_seconds()) * Quat::from_scaled_axis(vec3(0.7, 0.0, 0.7));
        frame.add(
            Cube::even(on_ground(middle_of(cell), 0.7), 0.45, paints["gem"]).turned(turn).role(Role::Pickup),
        );
    }
}

/// The guard, and what it sees as a fan of lines.
fn draw_guard(game: &Stealth, me: Owner, frame: &mut Frame) {
    let (guard, cone) = (&game.guards[me], sight(game, me));
    let (stance, since) = (stance(&guard.agent, Role::Monster, frame), guard.mind.since());
    match guard.mind.state() {
        Mind::Chase => frame.figure_in("guard", stance, Pose::Chase, since),
        _ if guard.agent.is_moving() => frame.figure_in("guard", stance, Pose::Walk, since),
        _ => frame.figure_in("guard", stance, Mime::LookAround, since),
    }
    let paint = frame.art.palette("stealth")[match guard.mind.state() {
        Mind::Patrol | Mind::Return => "calm",
        Mind::Suspicious | Mind::Search => "wary",
        Mind::Chase => "alarm",
    }];
    for end in cone.rim(13, &game.ground) {
        frame.line(on_ground(cone.eye.move_towards(end, 0.5), 0.02), on_ground(end, 0.02), 0.03, paint);
    }
}

fn stance(agent: &Agent, role: Role, frame: &Frame) -> Stance {
    Stance::new(on_ground(agent.drawn_at(frame.between), 0.0), on_ground(agent.facing, 0.0), role)
}
