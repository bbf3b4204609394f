//! What looks, quality levels and the overlay put on the screen.

use cubecade::glam::{UVec2, Vec2, Vec3, vec2, vec3};
use cubecade::render::{Offscreen, Pipelines, Renderer, look_names};
use cubecade::scene::{Camera, Colour, Cube, Label, Material, Mood, Paint, Quality, Rect, Role, Scene, font};

use crate::diorama::diorama;
use crate::look_faults::shaders_with;
use crate::pictures::{Picture, gpu};

pub const SIZE: UVec2 = UVec2::new(320, 180);
pub const ASPECT: f32 = 16.0 / 9.0;
pub const SHOW_PICTURE: &str = "fn post(uv: vec2f) -> vec3f { return colour_at(uv); }";

pub fn shipped(name: &str, quality: Quality) -> Pipelines {
    Pipelines::new(gpu(), Offscreen::FORMAT, &shaders_with(""), name, quality).unwrap()
}

pub fn written(look: &str, quality: Quality) -> Renderer {
    Renderer::new(
        gpu(),
        Pipelines::new(gpu(), Offscreen::FORMAT, &shaders_with(look), "mine", quality).unwrap(),
    )
}

pub fn draw(renderer: &mut Renderer, scene: &Scene, size: UVec2) -> Picture {
    let target = Offscreen::new(gpu(), size).unwrap();
    renderer.draw(scene, target.view());
    Picture::of(&target)
}

/// The linear colour of the pixel that shows `point`.
pub fn seen(picture: &Picture, scene: &Scene, point: Vec3) -> Vec3 {
    let pixel = (scene.project(point).unwrap() / scene.overlay.size() * picture.size.as_vec2()).as_uvec2();
    let [r, g, b] = picture.at(pixel.x, pixel.y);
    Colour([r, g, b, 255]).linear()
}

#[track_caller]
pub fn assert_near(found: Vec3, expected: Vec3) {
    assert!(found.abs_diff_eq(expected, 0.02), "{found} is not {expected}");
}

/// A box two cells across on a white floor, with the sun low on the left.
pub fn box_on_floor() -> Scene {
    let mut scene = Scene::new(ASPECT);
    scene.camera = Camera::orbiting(Vec3::ZERO, 0.0, 50.0, 12.0);
    scene.setting.toward_sun = vec3(-1.0, 1.0, 0.0);
    scene.add(Cube::new(Vec3::NEG_Y * 0.5, vec3(12.0, 1.0, 6.0), Colour::WHITE));
    scene.add(Cube::even(Vec3::Y, 2.0, Colour::hex(0x808080)));
    scene
}

#[test]
#[ignore = "needs a graphics adapter"]
fn every_shipped_look_draws_its_picture_and_no_two_are_alike() {
    let scene = diorama(ASPECT);
    let mut renderer = Renderer::new(gpu(), shipped("plain", Quality::High));
    let mut pictures: Vec<Picture> = Vec::new();
    for name in look_names(&shaders_with("")).iter().filter(|&name| name != "mine") {
        renderer.set_pipelines(shipped(name, Quality::High));
        let picture = draw(&mut renderer, &scene, SIZE);
        picture.assert_matches(&format!("look-{name}"));
        let third = SIZE.element_product() as usize / 3;
        assert!(pictures.iter().all(|other| picture.wrong_pixels(other) > third), "{name}");
        pictures.push(picture);
    }
    assert!(pictures.len() >= 8);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn low_quality_draws_its_picture_and_takes_a_screen_of_any_size() {
    let mut renderer = Renderer::new(gpu(), shipped("default", Quality::Low));
    draw(&mut renderer, &diorama(ASPECT), SIZE).assert_matches("quality-low");
    for size in [UVec2::ONE, UVec2::new(3, 500), UVec2::new(2001, 701)] {
        let picture = draw(&mut renderer, &diorama(size.x as f32 / size.y as f32), size);
        assert_ne!(picture.at(size.x - 1, size.y - 1), [0; 3], "{size}");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_picture_is_the_same_whether_or_not_the_target_encodes_srgb() {
    let mut scene = diorama(ASPECT);
    scene.overlay.panel(Rect::new(Vec2::ZERO, Vec2::splat(200.0)), 0.0, Colour::hex(0x8040c0));
    for look in ["default", "plain"] {
        let [by_shader, by_target] = [wgpu::TextureFormat::Rgba8Unorm, wgpu::TextureFormat::Rgba8UnormSrgb]
            .map(|format| {
                let pipelines = Pipelines::new(gpu(), format, &shaders_with(""), look, Quality::Low).unwrap();
                let target = Offscreen::with_format(gpu(), SIZE, format).unwrap();
                Renderer::new(gpu(), pipelines).draw(&scene, target.view());
                Picture::of(&target).rgba
            });
        assert!(by_shader.iter().zip(by_target).all(|(a, b)| a.abs_diff(b) <= 1), "{look}");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn shadows_fall_away_from_the_sun_and_corners_darken() {
    let look = "fn surface(s: Surface) -> vec3f { return vec3f(sunlight(s), openness(s), 0.0) * 0.5; }";
    let scene = box_on_floor();
    for quality in [Quality::Low, Quality::Medium] {
        let picture = draw(&mut written(&format!("{look} {SHOW_PICTURE}"), quality), &scene, SIZE);
        let floor = |x, z| seen(&picture, &scene, vec3(x, 0.0, z)) * 2.0;
        assert_near(floor(-3.0, 0.0), vec3(1.0, 1.0, 0.0));
        assert_near(floor(2.6, 0.0), vec3(0.0, 1.0, 0.0));
        assert_eq!(floor(0.0, 1.1).y < 0.7, quality > Quality::Low);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn only_what_glows_has_a_halo() {
    let mut renderer = written("fn post(uv: vec2f) -> vec3f { return bloom_at(uv); }", Quality::Low);
    for material in [Material::Matte, Material::Glow] {
        let mut scene = Scene::new(ASPECT);
        scene.add(Cube::even(Vec3::ZERO, 2.0, Paint { colour: Colour::WHITE, material }));
        let beside = seen(&draw(&mut renderer, &scene, SIZE), &scene, Vec3::X * 1.3);
        assert_eq!(beside.x > 0.03, material == Material::Glow, "{beside}");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_look_gets_what_the_game_knows() {
    let look = "fn surface(s: Surface) -> vec3f {
        let known = s.role == MONSTER && s.mood == GOT_HIT && s.material == METAL;
        return vec3f(s.health, s.flash, frame.seconds_left / 100.0) * f32(known);
    }";
    let mut scene = Scene::new(ASPECT);
    let cube = Cube::even(Vec3::ZERO, 2.0, Paint { colour: Colour::WHITE, material: Material::Metal });
    scene.add(Cube { role: Role::Monster, mood: Mood::GotHit, health: 51, flash: 153, ..cube });
    scene.seconds_left = Some(40.0);
    let picture = draw(&mut written(&format!("{look} {SHOW_PICTURE}"), Quality::Low), &scene, SIZE);
    assert_near(seen(&picture, &scene, Vec3::ZERO), vec3(0.2, 0.6, 0.4));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn post_gets_depth_and_normals() {
    let look = "fn post(uv: vec2f) -> vec3f { return vec3f(depth_at(uv) / 40.0, normal_at(uv).yz); }";
    let scene = box_on_floor();
    let picture = draw(&mut written(look, Quality::Low), &scene, SIZE);
    assert_near(seen(&picture, &scene, Vec3::X * 3.0), vec3(0.3, 1.0, 0.0));
    assert_near(seen(&picture, &scene, vec3(0.0, 1.0, 1.0)), vec3(0.265, 0.0, 1.0));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn post_gets_its_last_frame_the_pointer_and_its_sliders() {
    let look = "var<private> rise = 0.1; // slider 0 to 0.3
        fn post(uv: vec2f) -> vec3f { return vec3f(previous_at(uv).r + rise, frame.pointer); }";
    let (mut renderer, mut scene) = (written(look, Quality::Low), Scene::new(ASPECT));
    scene.pointer = vec2(0.25, 0.75);
    // The overlay is no part of what is kept.
    scene.overlay.panel(Rect::new(Vec2::ZERO, scene.overlay.size()), 0.0, Colour::WHITE);
    draw(&mut renderer, &scene, SIZE);
    scene.clear(ASPECT);
    scene.parameters = renderer.pipelines().parameters().to_vec();
    scene.parameters[0].value = 9.0;
    assert_near(seen(&draw(&mut renderer, &scene, SIZE), &scene, Vec3::ZERO), vec3(0.4, 0.25, 0.75));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn culling_spares_cubes_that_a_look_moves_into_view_or_shows_through_others() {
    let rest = "fn sky(direction: vec3f) -> vec3f { return vec3f(0.0); }";
    let shows_red = |look: &str, at: Vec3| {
        let mut scene = Scene::new(ASPECT);
        let wall = Cube::new(Vec3::ZERO, vec3(9.0, 9.0, 1.0), Colour::hex(0x000080));
        scene.still.push(vec![wall, Cube::even(at, 1.0, Colour::hex(0xff0000))].into());
        let picture = draw(&mut written(&format!("{look} {rest}"), Quality::Low), &scene, SIZE);
        seen(&picture, &scene, Vec3::ZERO).x > 0.2
    };
    let behind = Vec3::NEG_Z * 3.0;
    assert!(!shows_red("", behind));
    assert!(shows_red("const SEE_THROUGH = true;", behind));
    assert!(shows_red(
        "fn surface(s: Surface) -> vec3f { if s.colour.b > 0.1 { discard; } return s.colour; }",
        behind
    ));
    let pull = "fn deform(c: Corner) -> vec3f { return c.position - vec3f(c.cube.centre.x, 0.0, 0.0); }";
    assert!(shows_red(pull, vec3(100.0, 0.0, 3.0)));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_shader_that_only_the_adapter_refuses_is_a_problem_and_no_panic() {
    let mut shaders = shaders_with("");
    let overlay = &mut shaders.texts.get_mut("passes/overlay.wgsl").unwrap().as_mut().unwrap().text;
    *overlay = overlay.replacen("@location(5) swell", "@location(9) swell", 1);
    let problem = Pipelines::new(gpu(), Offscreen::FORMAT, &shaders, "default", Quality::Low).unwrap_err();
    assert!(problem.cause.contains("Location[9]"), "{problem}");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn text_lights_exactly_the_dots_of_the_font_whatever_the_look() {
    let (text, mut scene) = ("Jump ♥ 42", Scene::new(ASPECT));
    // A dot is four of the overlay's units, which is one pixel here.
    scene.overlay.text(Label::left(vec2(40.0, 54.0), 28.0), text);
    let picture = draw(
        &mut written("fn post(uv: vec2f) -> vec3f { return vec3f(0.0, 0.0, 1.0); }", Quality::Low),
        &scene,
        SIZE,
    );
    for (x, y) in (0..100).flat_map(|x| (0..30).map(move |y| (x, y))) {
        let lit = font::dots(text).any(|dot| (dot.x + 10, 16 - dot.y) == (x, y));
        assert_eq!(picture.at(x as u32, y as u32), if lit { [255; 3] } else { [0, 0, 255] }, "{x}, {y}");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_overlay_draws_panels_lines_and_any_script_in_order() {
    let mut scene = diorama(ASPECT);
    scene
        .overlay
        .text(Label::centre(vec2(640.0, 90.0), 84.0).colour(Colour::hex(0xffd23f)).outlined(), "Cubes!");
    scene.overlay.text(Label::right(vec2(1240.0, 640.0), 42.0), "under a panel");
    scene.overlay.panel(Rect::new(vec2(60.0, 440.0), vec2(1000.0, 240.0)), 40.0, Colour::BLACK.faded(0.7));
    scene.overlay.text(Label::left(vec2(100.0, 520.0), 56.0), "한글 café.wgsl");
    scene.overlay.line(vec2(100.0, 640.0), vec2(600.0, 600.0), 12.0, Colour::hex(0xff5577));
    draw(&mut Renderer::new(gpu(), shipped("plain", Quality::Low)), &scene, SIZE).assert_matches("overlay");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn statistics_count_cubes_and_time_frames_where_the_adapter_can() {
    let mut renderer = Renderer::new(gpu(), shipped("plain", Quality::Low));
    assert_eq!(renderer.gpu_time(), None);
    draw(&mut renderer, &box_on_floor(), SIZE);
    let statistics = renderer.settled_statistics().unwrap();
    assert_eq!(statistics.cubes, 2);
    assert_eq!(
        statistics.gpu_time.is_some(),
        gpu().device.features().contains(wgpu::Features::TIMESTAMP_QUERY)
    );
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_loop_that_runs_on_in_any_hook_is_stopped_and_named() {
    // The short loop inside is innocent, and nothing in the text shows that the outer one never ends.
    let helper = "fn spin(seed: f32) -> f32 {\n  var x = abs(seed);\n  while x >= 0.0 {\n    for (var i = 0; i < 3; i++) { x = abs(sin(x)); }\n  }\n  return x;\n}\n";
    for hook in [
        "fn deform(corner: Corner) -> vec3f { return corner.position + spin(corner.uv.x); }",
        "fn surface(s: Surface) -> vec3f { return vec3f(spin(s.uv.x)); }",
        "fn sky(direction: vec3f) -> vec3f { return vec3f(spin(direction.x)); }",
        "fn post(uv: vec2f) -> vec3f { return vec3f(spin(uv.x)); }",
    ] {
        let mut renderer = written(&format!("{helper}{hook}"), Quality::Low);
        draw(&mut renderer, &box_on_floor(), SIZE);
        let problem = renderer.runaway_loop().expect(hook).to_string();
        assert!(problem.starts_with("mine.wgsl:3:3: this loop does not end"), "{problem}");

        renderer.set_pipelines(shipped("miniature", Quality::High));
        draw(&mut renderer, &box_on_floor(), SIZE);
        assert_eq!(renderer.runaway_loop(), None);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn long_loops_that_end_take_every_turn() {
    let look = "fn post(uv: vec2f) -> vec3f {
        var turns = 0.0;
        for (var i = 0; f32(i) < 100.0 + uv.x * 1e-9; i++) {
            var j = 0;
            loop { if j % 2 == 1 { continue; } turns += 2.0; continuing { j++; break if j == 200; } }
        }
        return vec3f(turns / 40000.0);
    }";
    let mut renderer = written(look, Quality::Low);
    let scene = box_on_floor();
    assert_near(seen(&draw(&mut renderer, &scene, UVec2::splat(8)), &scene, Vec3::ZERO), Vec3::splat(0.5));
    assert_eq!(renderer.runaway_loop(), None);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_previous_frame_outlasts_a_step_in_the_pictures_size() {
    let mut renderer = written("fn post(uv: vec2f) -> vec3f { return previous_at(uv) + 0.1; }", Quality::Low);
    let scene = box_on_floor();
    let pictures = [1.0, 1.0, 0.72, 0.5].map(|share| {
        renderer.set_detail(share);
        draw(&mut renderer, &scene, SIZE)
    });
    assert_near(seen(&pictures[3], &scene, Vec3::ZERO), Vec3::splat(0.4));
}
