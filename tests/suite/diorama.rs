//! A small island with every material and role on it, for the tests of looks.

use cubecade::glam::{Quat, Vec3, vec3};
use cubecade::scene::{Camera, Cube, Mood, Paint, Role, Scene};

fn paint(text: &str) -> Paint {
    Paint::try_from(text.to_owned()).unwrap()
}

/// The island, on a sunny day.
pub fn diorama(aspect: f32) -> Scene {
    let reach: i32 = 5;
    let mut scene = Scene::new(aspect);
    scene.camera = Camera::orbiting(vec3(0.0, 0.3, 0.0), 28.0, 30.0, 19.0);
    scene.setting.toward_sun = vec3(-0.5, 0.8, 0.45);
    scene.seconds = 2.0;
    scene.seconds_left = Some(20.0);

    let mut land = Vec::new();
    for (x, z) in (-reach..=reach).flat_map(|x| (-reach..=reach).map(move |z| (x, z))) {
        let at = |y: f32| vec3(x as f32, y, z as f32);
        let grass = if (x + z) % 2 == 0 { "#7cc254" } else { "#6db34a" };
        let pond = (1..=3).contains(&x) && (2..=3).contains(&z);
        let (top, sunk) = if pond { ("#3d9be0 water", 0.25) } else { (grass, 0.0) };
        land.push(Cube::even(at(-0.5 - sunk), 1.0, paint(top)).role(Role::Floor));
        land.push(Cube::even(at(-1.5), 1.0, paint("#9a6a44")));
        let wall =
            if z == -4 && x.abs() < 5 { 1 + (x * x + 1) % 3 } else { i32::from(x == -4 && z.abs() < 3) };
        land.extend(
            (0..wall).map(|y| Cube::even(at(y as f32 + 0.5), 1.0, paint("#b9b4ae")).role(Role::Wall)),
        );
    }
    land.push(Cube::new(vec3(-3.0, 1.0, 3.5), vec3(0.5, 2.0, 0.5), paint("#7a4e30")));
    land.push(Cube::new(vec3(-3.0, 2.3, 3.5), vec3(2.0, 1.0, 2.0), paint("#3f9b4f")));
    land.push(Cube::new(vec3(-3.0, 3.1, 3.5), vec3(1.2, 0.6, 1.2), paint("#56b45a")));
    land.push(Cube::even(vec3(4.0, 0.5, -2.0), 1.0, paint("#c9d1dc metal")).role(Role::Wall));
    land.push(Cube::new(vec3(4.0, 0.1, 0.0), vec3(0.9, 0.2, 0.9), paint("#ff5a1f lava")).role(Role::Hazard));
    land.push(Cube::new(vec3(4.2, 0.6, 3.0), vec3(0.8, 1.2, 1.6), paint("#b0f0d8 glass")));
    (scene.players[0], scene.reveals_players) = (Some(vec3(0.0, 0.8, 1.0)), true);
    scene.still.push(land.into());

    let tilt = Quat::from_rotation_y(0.9) * Quat::from_rotation_x(0.5);
    scene.add(Cube::even(vec3(-1.0, 0.8, 4.0), 0.6, paint("#ffc83d metal")).turned(tilt).role(Role::Pickup));
    scene.add(Cube::even(vec3(4.0, 1.7, -2.0), 0.6, paint("#38e0ff glow")).turned(tilt).role(Role::Pickup));
    figure(&mut scene, vec3(0.0, 0.0, 1.0), "#3f6fe8 gloss", Role::Player, Mood::Idle, 255);
    figure(&mut scene, vec3(2.0, 0.0, -1.5), "#e0443e", Role::Monster, Mood::Chase, 255);
    figure(&mut scene, vec3(-1.5, 0.0, -2.0), "#a052d8", Role::Monster, Mood::Patrol, 90);
    scene
}

fn figure(scene: &mut Scene, feet: Vec3, coat: &str, role: Role, mood: Mood, health: u8) {
    for side in [-1.0, 1.0] {
        let parts = [
            (vec3(0.2 * side, 0.2, 0.0), vec3(0.25, 0.4, 0.3), "#2c2a40"),
            (vec3(0.5 * side, 0.7, 0.0), vec3(0.2, 0.5, 0.25), coat),
            (vec3(0.15 * side, 1.4, 0.3), vec3(0.1, 0.16, 0.05), "#1a1626"),
        ];
        let trunk = [
            (vec3(0.0, 0.75, 0.0), vec3(0.8, 0.7, 0.5), coat),
            (vec3(0.0, 1.4, 0.0), Vec3::splat(0.6), "#f4c9a0"),
        ];
        for (offset, size, colour) in parts.into_iter().chain(trunk.into_iter().filter(|_| side > 0.0)) {
            scene.add(Cube { role, mood, health, ..Cube::new(feet + offset, size, paint(colour)) });
        }
    }
}
