//! Lights, bounce, glass, water, lava and the hero, in the default look.

use cubecade::glam::{Vec3, vec3};
use cubecade::render::Renderer;
use cubecade::scene::{Camera, Colour, Cube, Light, Paint, Quality, Role, Scene};

use crate::looks::{ASPECT, SHOW_PICTURE, SIZE, draw, seen, shipped, written};
use crate::pictures::gpu;

const BOTH: [Quality; 2] = [Quality::Low, Quality::High];

fn block(centre: [f32; 3], size: [f32; 3], paint: &str) -> Cube {
    Cube::new(centre.into(), size.into(), Paint::try_from(paint.to_owned()).unwrap())
}

fn floor(paint: &str) -> Cube {
    block([0.0, -0.5, 0.0], [40.0, 1.0, 40.0], paint)
}

fn by_day(still: &[Cube], pitch: f32) -> Scene {
    let mut scene = Scene::new(ASPECT);
    scene.camera = Camera::orbiting(Vec3::ZERO, 0.0, pitch, 14.0);
    scene.still.push(still.to_vec().into());
    scene
}

fn in_the_dark(still: &[Cube]) -> Scene {
    let mut scene = by_day(still, 75.0);
    let setting = &mut scene.setting;
    (setting.sun, setting.sky_light, setting.ground_light) = (Colour::BLACK, Colour::BLACK, Colour::BLACK);
    scene
}

/// What the standard `surface` gives at some points, with no bloom.
fn colours<const N: usize>(scene: &Scene, quality: Quality, points: [[f32; 3]; N]) -> [Vec3; N] {
    let picture = draw(&mut written(SHOW_PICTURE, quality), scene, SIZE);
    points.map(|point| seen(&picture, scene, point.into()))
}

#[test]
#[ignore = "needs a graphics adapter"]
fn what_glows_lights_the_floor_in_its_colour_still_or_moving_but_not_through_a_wall() {
    let (lamp, wall) = (
        block([0.0, 0.5, 0.0], [0.6; 3], "#00ff00 glow"),
        block([1.0, 1.5, 0.0], [1.0, 3.0, 30.0], "#808080"),
    );
    let mut moving = in_the_dark(&[floor("#ffffff"), wall]);
    moving.add(lamp);
    for scene in [in_the_dark(&[floor("#ffffff"), wall, lamp]), moving] {
        for quality in BOTH {
            let [near, mirrored, far, behind] =
                colours(&scene, quality, [-1.0, -2.1, -6.5, 2.1].map(|x| [x, 0.0, 0.0]));
            assert!(near.y > 0.25 && near.x < 0.02 && mirrored.y > 0.03, "{near} {mirrored}");
            assert!(far.y < 0.02 && behind.y < 0.01, "{far} {behind}");
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn each_of_hundreds_of_lights_has_its_own_pool() {
    let mut scene = in_the_dark(&[floor("#ffffff")]);
    scene.camera = Camera::orbiting(Vec3::ZERO, 0.0, 89.0, 24.0);
    let places = (0..300).map(|number| vec3((number % 25 - 12) as f32, 0.0, (number / 25 - 6) as f32));
    let colour = |at: Vec3| Colour::hex(if (at.x + at.z) % 2.0 == 0.0 { 0xff0000 } else { 0x0000ff });
    scene.lights.extend(places.clone().map(|at| Light::new(at.with_y(0.3), colour(at), 1.5, 0.7)));
    let picture = draw(&mut written(SHOW_PICTURE, Quality::Medium), &scene, SIZE);
    for at in places {
        let found = seen(&picture, &scene, at);
        assert!(found.dot(colour(at).linear()) > 0.15 && found.x.min(found.z) < 0.02, "{found} at {at}");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_sunlit_lawn_tints_the_foot_of_a_wall_and_caves_and_corners_are_darker() {
    let mut scene = by_day(&[floor("#00ff00"), block([0.0, 3.0, -0.5], [8.0, 6.0, 1.0], "#808080")], 15.0);
    scene.setting.toward_sun = vec3(0.0, 1.0, 0.02);
    for quality in BOTH {
        let [foot, top] = colours(&scene, quality, [[0.0, 0.7, 0.0], [0.0, 3.8, 0.0]]);
        assert!(foot.y / foot.x > 1.3 * top.y / top.x, "{foot} {top}");
    }
    let roof = block([4.0, 3.5, 0.0], [8.0, 1.0, 12.0], "#808080");
    let scene = by_day(&[floor("#ffffff"), roof, block([-5.5, 1.0, 0.0], [1.0, 2.0, 8.0], "#808080")], 15.0);
    let look =
        format!("fn surface(s: Surface) -> vec3f {{ return vec3f(openness(s) * 0.7); }} {SHOW_PICTURE}");
    let picture = draw(&mut written(&look, Quality::Low), &scene, SIZE);
    let [corner, field, cave] = [-4.9, -2.5, 4.0].map(|x| seen(&picture, &scene, Vec3::X * x).x);
    assert!(corner < 0.85 * field && cave < 0.7 * field, "{corner} {field} {cave}");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_light_is_the_same_after_a_journey_as_on_arriving_at_once() {
    let lamps = (0..30).map(|number| block([number as f32 * 4.0, 0.5, 0.0], [0.5; 3], "#ff8000 glow"));
    let mut scene =
        in_the_dark(&Vec::from_iter(lamps.chain([block([0.0, -0.5, 0.0], [400.0, 1.0, 40.0], "#ffffff")])));
    let mut travelled = written(SHOW_PICTURE, Quality::Low);
    let pictures = (0..60).map(|step| {
        scene.camera.target.x = step as f32 * 1.3;
        draw(&mut travelled, &scene, SIZE)
    });
    let last = pictures.reduce(|_, next| next).unwrap();
    last.assert_like(&draw(&mut written(SHOW_PICTURE, Quality::Low), &scene, SIZE), 20, "journey");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn glass_shows_and_tints_what_is_behind_it_even_where_they_touch() {
    let pane = |x, paint| block([x, 0.0, 0.0], [2.0; 3], paint);
    let behind = |x, paint| block([x, 0.0, -2.0], [2.0; 3], paint);
    let cubes = [
        pane(-2.0, "#ffffff glass"),
        behind(-2.0, "#ff0000"),
        pane(2.0, "#0000ff glass"),
        behind(2.0, "#ffffff"),
    ];
    for quality in BOTH {
        let [red, blue] = colours(&by_day(&cubes, 0.0), quality, [[-2.0, 0.0, -1.0], [2.0, 0.0, -1.0]]);
        assert!(red.x > 1.3 * red.y && blue.z > 1.5 * blue.x, "{red} {blue}");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn water_deepens_foams_at_the_shore_and_mirrors_what_stands_in_it() {
    let sea = block([0.0, -3.0, 0.0], [60.0, 6.0, 60.0], "#0040c0 water");
    let bed = |x: f32, depth: f32| block([x, -depth - 0.5, 0.0], [2.0, 1.0, 6.0], "#ff0000");
    for quality in BOTH {
        let scene = by_day(&[sea, bed(-3.0, 0.01), bed(0.0, 0.25), bed(3.0, 3.0)], 80.0);
        let [shore, shallow, deep] = colours(&scene, quality, [-3.0, 0.0, 3.0].map(|x| [x, 0.0, 0.0]));
        assert!(
            shore.y > 0.3 && shallow.x > 2.5 * deep.x && deep.z > 2.0 * deep.x,
            "{shore} {shallow} {deep}"
        );
    }
    let scene = by_day(&[sea, block([0.0, 1.5, -1.0], [3.0, 3.0, 2.0], "#ff0000")], 12.0);
    let [under, aside] = colours(&scene, Quality::High, [[0.0, 0.0, 2.5], [4.5, 0.0, 2.5]]);
    assert!(under.x / under.z > 2.0 * aside.x / aside.z, "{under} {aside}");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn water_and_lava_move_and_what_only_glows_does_not() {
    let mut renderer = written(SHOW_PICTURE, Quality::Low);
    for (paint, moves) in [("#2080ff water", true), ("#ff4000 lava", true), ("#ff4000 glow", false)] {
        let mut scene = by_day(&[floor(paint)], 60.0);
        let before = draw(&mut renderer, &scene, SIZE);
        scene.seconds = 1.5;
        assert_eq!(draw(&mut renderer, &scene, SIZE).wrong_pixels(&before) > 2000, moves, "{paint}");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_hero_shows_through_a_monster_and_stands_out_on_snow_where_a_line_does_not() {
    let mut scene = by_day(&[block([0.0, 0.0, -4.0], [40.0, 40.0, 1.0], "#ffffff")], 0.0);
    scene.add(block([0.0; 3], [2.0; 3], "#ffffff").role(Role::Player));
    scene.add(block([2.0, 0.0, 2.0], [4.0, 4.0, 1.0], "#ff0000").role(Role::Monster));
    scene.add(Cube::line(vec3(-6.0, 1.5, 0.0), vec3(3.0, 1.5, 0.0), 0.2, Colour::hex(0x0000ff)));
    for (quality, reveals) in [(Quality::Low, true), (Quality::High, true), (Quality::Low, false)] {
        scene.reveals_players = reveals;
        let picture = draw(&mut Renderer::new(gpu(), shipped("default", quality)), &scene, SIZE * 4);
        let is_red = |x, y| {
            seen(&picture, &scene, vec3(x, y, 0.0)).to_array().map(|it| it > 0.1) == [true, false, false]
        };
        assert_eq!([is_red(0.5, 0.0), is_red(2.0, 1.5), is_red(-3.0, 1.5)], [!reveals, true, false]);
        assert!(seen(&picture, &scene, vec3(-3.0, 1.5, 0.0)).x < 0.1);
        assert_eq!((500..600).any(|x| picture.at(x, 360)[0] < 80), reveals);
    }
}
