//! The plain look puts the right colours in the right places.

use cubecade::files::Root;
use cubecade::glam::{Quat, UVec2, Vec3};
use cubecade::render::{Offscreen, Pipelines, Renderer};
use cubecade::scene::{Camera, Colour, Cube, Quality, Scene};

use crate::pictures::{Picture, gpu};
use crate::program::Folder;

const SIZE: UVec2 = UVec2::new(200, 120);

fn seen_from(eye: Vec3) -> Scene {
    let mut scene = Scene::new(SIZE.x as f32 / SIZE.y as f32);
    scene.camera = Camera::looking(eye, Vec3::ZERO);
    scene
}

fn plain(scene: &Scene) -> Picture {
    let target = Offscreen::new(gpu(), SIZE).unwrap();
    let shaders = Root::embedded().shaders();
    let pipelines = Pipelines::new(gpu(), Offscreen::FORMAT, &shaders, "plain", Quality::High).unwrap();
    Renderer::new(gpu(), pipelines).draw(scene, target.view());
    Picture::of(&target)
}

#[test]
#[ignore = "needs a graphics adapter"]
fn right_is_right_and_up_is_up() {
    let mut scene = seen_from(Vec3::Z * 10.0);
    scene.add(Cube::even(Vec3::X * 2.0, 1.0, Colour::hex(0xff0000)));
    scene.add(Cube::even(Vec3::Y * 2.0, 1.0, Colour::hex(0x00ff00)));
    let picture = plain(&scene);
    let lit = |x, y| picture.at(x, y).map(|channel| channel > 0);
    assert_eq!(lit(140, 60), [true, false, false]);
    assert_eq!(lit(100, 20), [false, true, false]);
    assert_eq!([lit(60, 60), lit(100, 100)], [[false; 3]; 2]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn each_of_the_six_faces_is_lit_by_its_angle_to_the_sun() {
    for normal in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
        let mut scene = seen_from(normal * 5.0 + 0.1);
        scene.add(Cube::even(Vec3::ZERO, 1.0, Colour::WHITE));
        let [r, g, b] = plain(&scene).at(100, 60);
        let light = 0.35 + 0.65 * normal.dot(scene.setting.toward_sun.normalize()).max(0.0);
        assert!(Colour([r, g, b, 255]).linear().abs_diff_eq(Vec3::splat(light), 0.01), "{normal}: {r}");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn still_and_moving_cubes_hide_each_other() {
    let mut scene = seen_from(Vec3::new(5.0, 6.0, 9.0));
    let tile = |i: i32| {
        let centre = Vec3::new((i % 7 - 3) as f32, -1.0, (i / 7 - 3) as f32);
        Cube::even(centre, 1.0, Colour::hex(if i % 2 == 0 { 0x88aa66 } else { 0x557744 }))
    };
    let pillar = Cube::new(Vec3::new(1.0, 0.5, 2.0), Vec3::new(0.5, 2.0, 0.5), Colour::WHITE);
    scene.still = vec![(0..49).map(tile).collect::<Vec<_>>().into(), vec![pillar].into()];
    let beam = Cube::new(Vec3::ZERO, Vec3::new(5.0, 0.6, 1.2), Colour::hex(0xff8800));
    scene.add(beam.turned(Quat::from_rotation_z(0.5) * Quat::from_rotation_x(0.4)));
    plain(&scene).assert_matches("plain-cubes");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn bench_scene_saves_the_last_frame_and_prints_its_time() {
    let floats = |numbers: &[f32]| numbers.iter().flat_map(|number| number.to_le_bytes()).collect::<Vec<_>>();
    let header =
        [&b"CUBES 1\n"[..], &floats(&[0.0, 0.0, 10.0, 0.0, 0.0, 0.0, 1.0]), &1u32.to_le_bytes()].concat();
    // A red cube that rises to the middle of the picture in frame 12.
    let place = floats(&[0.0, -12.0, 0.0, 1.0, 1.0, 1.0, 0.0, 0.0, 0.0, 1.0]);
    let cube = [place, vec![255, 0, 0, 255], floats(&[0.0, 60.0, 0.0])].concat();
    let folder = Folder::new();
    folder.write("one.cubes", [header, cube].concat());

    let result = folder.json("bench scene one.cubes --frames 3 --png last.png");
    assert!(result["frame_ms"].as_f64() > Some(0.0) && result["cubes"] == 1, "{result}");
    let picture = Picture::load(&folder.path("last.png"));
    assert_eq!(picture.size, UVec2::new(1280, 720));
    assert!(matches!(picture.at(640, 360), [200..=255, 0, 0]), "{:?}", picture.at(640, 360));
}
