//! What a look can be made of: images, buffers, other files, GLSL, and names of its own.

use cubecade::files::Root;
use cubecade::glam::{UVec2, Vec2, Vec3, vec2, vec3};
use cubecade::render::{Offscreen, Pipelines, Renderer, check, look_names};
use cubecade::scene::{Colour, Cube, Light, Material, Parameter, Quality, Role, Scene};
use cubecade::source::Shaders;

use crate::looks::{ASPECT, SIZE, assert_near, box_on_floor, draw, seen, written};
use crate::pictures::{Picture, gpu};
use crate::program::Folder;

const POST: &str = "fn post(uv: vec2f) -> vec3f { return uv.xyx; }\n";
const MAIN: &str = "void mainImage(out vec4 c, in vec2 p)";

/// A root with these files in `shaders/looks/`, and `Four.png`: red and green, over blue and middle grey.
fn root(files: &[(&str, &str)]) -> Folder {
    let (folder, mut bytes) = (Folder::new(), Vec::new());
    let mut encoder = png::Encoder::new(&mut bytes, 2, 2);
    encoder.set_color(png::ColorType::Rgb);
    encoder
        .write_header()
        .unwrap()
        .write_image_data(&[255, 0, 0, 0, 255, 0, 0, 0, 255, 128, 128, 128])
        .unwrap();
    folder.write("shaders/looks/Four.png", bytes);
    files.iter().for_each(|(name, text)| _ = folder.write(&format!("shaders/looks/{name}"), text));
    folder
}

fn shaders(files: &[(&str, &str)]) -> Shaders {
    Root::at(root(files).path("")).shaders()
}

fn renderer(files: &[(&str, &str)]) -> Renderer {
    Renderer::new(
        gpu(),
        Pipelines::new(gpu(), Offscreen::FORMAT, &shaders(files), "mine", Quality::Low).unwrap(),
    )
}

#[track_caller]
fn assert_fault(files: &[(&str, &str)], start: &str) {
    let message = check(&shaders(files), "mine").unwrap_err().to_string();
    assert!(message.split_once("looks/").unwrap().1.starts_with(start), "{message}");
}

/// The middles of the four quarters of a picture, from the top left.
fn quarters(picture: &Picture) -> [[u8; 3]; 4] {
    let UVec2 { x, y } = picture.size / 4;
    [(x, y), (3 * x, y), (x, 3 * y), (3 * x, 3 * y)].map(|(x, y)| picture.at(x, y))
}

#[track_caller]
fn assert_four(picture: &Picture, grey: u8) {
    let (found, expected) = (quarters(picture), [[255, 0, 0], [0, 255, 0], [0, 0, 255], [grey; 3]]);
    assert!(
        found.as_flattened().iter().zip(expected.as_flattened()).all(|(a, b)| a.abs_diff(*b) < 3),
        "{found:?}"
    );
}

fn middle(renderer: &mut Renderer, scene: &Scene) -> Vec3 {
    seen(&draw(renderer, scene, SIZE), scene, scene.camera.target)
}

#[test]
#[ignore = "needs a graphics adapter"]
fn an_image_is_the_right_way_up_as_colour_or_as_data() {
    for (usage, grey) in [("", 128), ("pixels", 128), ("table", 128), ("data", 188)] {
        let look = format!(
            "#image four \"four.png\" {usage}
            fn post(uv: vec2f) -> vec3f {{
                if uv.x < 0.5 {{ return four_texel(vec2i(uv * four_size())).rgb; }}
                return four_at(uv - fract(uv * 2.0) * 0.5 * step(0.0, uv.x) + 0.25).rgb;
            }}"
        );
        assert_four(&draw(&mut renderer(&[("mine.wgsl", &look)]), &Scene::new(ASPECT), SIZE), grey);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn buffers_read_each_other_and_their_own_last_frame_and_start_again_with_the_screen() {
    let look = "#buffer count 4x2\n#buffer copy 0.5
        fn count(uv: vec2f) -> vec4f { return count_at(uv) + vec4f(100.0, 0.0, 0.0, 0.0); }
        fn copy(uv: vec2f) -> vec4f { return vec4f(count_at(uv).r, copy_size().x, count_size().x, 0.0); }
        fn post(uv: vec2f) -> vec3f { return copy_at(uv).rgb / vec3f(1000.0, 320.0, 20.0); }";
    let (mut renderer, scene) = (written(look, Quality::Low), Scene::new(ASPECT));
    for frames in 1..=3 {
        assert_near(middle(&mut renderer, &scene), vec3(frames as f32 / 10.0, 0.5, 0.2));
    }
    assert_near(seen(&draw(&mut renderer, &scene, SIZE / 2), &scene, Vec3::ZERO), vec3(0.1, 0.25, 0.2));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_look_knows_the_frame_the_players_the_lights_and_each_pixels_role_and_material() {
    let post =
        |colour: &str| written(&format!("fn post(uv: vec2f) -> vec3f {{ return {colour}; }}"), Quality::Low);
    let mut scene = Scene::new(ASPECT);
    let mut renderer =
        post("vec3f(f32(frame.number) / 4.0, frame.delta * 10.0, player_velocity(1).x / 10.0)");
    scene.players[1] = Some(Vec3::ZERO);
    middle(&mut renderer, &scene);
    (scene.seconds, scene.players[1]) = (0.05, Some(Vec3::X * 0.2));
    assert_near(middle(&mut renderer, &scene), vec3(0.25, 0.5, 0.4));
    let mut renderer = post(
        "vec3f(player_place(frame.player_count - 1).x, on_screen(player_place(1)).y, light(0).reach / 10.0)",
    );
    scene.lights.push(Light::new(Vec3::ZERO, Colour::WHITE, 1.0, 3.0));
    assert_near(middle(&mut renderer, &scene), vec3(0.2, 0.5, 0.3));

    let cube =
        |x: f32, role, material| Cube { role, material, ..Cube::even(Vec3::X * x, 1.0, Colour::WHITE) };
    scene.moving = vec![cube(-2.0, Role::Monster, Material::Metal), cube(2.0, Role::Floor, Material::Water)];
    let kinds = "vec3f(vec3(role_at(uv) == MONSTER && material_at(uv) == METAL, material_at(uv) == GLASS, role_at(uv) == NOTHING))";
    let picture = draw(&mut post(&format!("{kinds} + colour_at(uv) * 1e-4")), &scene, SIZE);
    for (x, expected) in [(-2.0, Vec3::X), (2.0, Vec3::Y), (0.0, Vec3::Z)] {
        assert_near(seen(&picture, &scene, Vec3::X * x), expected);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_surface_that_asks_for_the_picture_sees_what_is_behind_it() {
    let look = "fn surface(s: Surface) -> vec3f {
        if s.role == WALL { return colour_at(s.screen).grb; }
        return s.colour * 0.5;
    }
    fn post(uv: vec2f) -> vec3f { return colour_at(uv); }";
    let mut scene = Scene::new(ASPECT);
    let wall = Cube::new(Vec3::ZERO, vec3(4.0, 4.0, 1.0), Colour::WHITE).role(Role::Wall);
    scene.still.push(vec![wall, Cube::even(Vec3::NEG_Z * 3.0, 1.0, Colour::hex(0xff0000))].into());
    for quality in [Quality::Low, Quality::High] {
        assert_near(middle(&mut written(look, quality), &scene), Vec3::Y * 0.5);
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_looks_names_hide_the_engines_from_it_alone_and_a_colour_has_sliders() {
    let helpers =
        "fn rotate(x: f32) -> f32 { return 1.0 - x; }\nfn saturate(x: f32) -> f32 { return x / 2.0; }";
    let look = "#include \"Parts/helpers.wgsl\"
        var<private> brightness = 0.8; // slider 0 to 2
        var<private> sky = rgb(0x00ff00); // slider colour
        struct Frame { brightness: f32 }
        fn post(uv: vec2f) -> vec3f {
            return vec3f(rotate(Frame(brightness).brightness), saturate(sky.g), sky.b) + colour_at(uv) * 1e-4;
        }";
    let files = [("mine.wgsl", look), ("parts/helpers.wgsl", helpers)];
    let (mut renderer, mut scene) = (renderer(&files), box_on_floor());
    assert_near(middle(&mut renderer, &scene), vec3(0.2, 0.5, 0.0));
    scene.parameters = Parameter::assigned(renderer.pipelines().parameters(), "sky=#000080").unwrap();
    assert_near(middle(&mut renderer, &scene), vec3(0.2, 0.0, 0.216));
    assert!(look_names(&shaders(&files)).iter().all(|name| !name.contains("helpers")));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_shadertoy_look_has_its_usual_orientation_uniforms_and_channels() {
    let glsl = |text: &str| renderer(&[("mine.glsl", text)]);
    let mut scene = Scene::new(ASPECT);
    (scene.seconds, scene.pointer) = (2.0, vec2(0.2, 0.4));
    let picture = draw(
        &mut glsl(&format!("{MAIN} {{ c = vec4(step(0.5, p / iResolution.xy), 0.0, 1.0); }}")),
        &scene,
        SIZE,
    );
    assert_eq!(quarters(&picture), [[0, 255, 0], [255, 255, 0], [0, 0, 0], [255, 0, 0]]);
    let uniforms =
        format!("float t = iTime / 5.0;\n{MAIN} {{ c = vec4(iMouse.xy / iResolution.xy, t, 1.0); }}");
    assert_eq!(draw(&mut glsl(&uniforms), &scene, SIZE).at(9, 9), [51, 153, 102]);

    let image = format!(
        "#iChannel2 \"four.png\"\n{MAIN} {{ c = texelFetch(iChannel2, ivec2(p / iResolution.xy * vec2(textureSize(iChannel2, 0))), 0); }}"
    );
    assert_four(&draw(&mut glsl(&image), &scene, SIZE), 128);
    let game = format!(
        "vec4 at(sampler2D s, vec2 p) {{ return texture(s, p / iResolution.xy); }}\n{MAIN} {{ c = at(iChannel0, p); }}"
    );
    let expected = draw(
        &mut written("fn post(uv: vec2f) -> vec3f { return standard_post(uv); }", Quality::Low),
        &box_on_floor(),
        SIZE,
    );
    draw(&mut glsl(&game), &box_on_floor(), SIZE).assert_like(&expected, 0, "shadertoy");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_shadertoy_looks_tabs_share_common_and_its_buffers_remember() {
    let a = format!(
        "#iChannel0 buffer_a\n{MAIN} {{ c = iFrame == 0 ? vec4(0.0, step(90.0, p.y), 0.0, 0.0) : HERE(iChannel0) + RISE; }}"
    );
    let mut renderer = renderer(&[
        (
            "mine.Common.glsl",
            "#define HERE(channel) texelFetch(channel, ivec2(p), 0)\nconst vec4 RISE = vec4(0.2, 0, 0, 0);",
        ),
        ("mine.Buffer A.glsl", &a),
        ("mine.buffer_d.glsl", &format!("{MAIN} {{ c = HERE(iChannel1); }}")),
        ("mine.glsl", &format!("#iChannel3 Buffer D\n{MAIN} {{ c = HERE(iChannel3); }}")),
    ]);
    let pictures = [(); 3].map(|()| draw(&mut renderer, &Scene::new(ASPECT), SIZE));
    assert_eq!(quarters(&pictures[2]), [[102, 255, 0], [102, 255, 0], [102, 0, 0], [102, 0, 0]]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_glsl_loop_that_runs_on_is_stopped_at_its_own_line() {
    let mut renderer = renderer(&[(
        "mine.glsl",
        &format!(
            "{MAIN} {{\n  for (int i = 0; i < 3; i++) c.x += 0.1;\n  while (p.x >= 0.0) p.x = abs(sin(p.x));\n  c.y = p.x;\n}}"
        ),
    )]);
    draw(&mut renderer, &Scene::new(ASPECT), Vec2::splat(16.0).as_uvec2());
    let problem = renderer.runaway_loop().unwrap();
    assert_eq!((problem.path.ends_with("mine.glsl"), problem.place.unwrap().line), (true, 3));
}

#[test]
fn a_fault_in_glsl_is_told_at_the_users_own_line() {
    let image = |text: &str, start| assert_fault(&[("mine.glsl", text)], start);
    image(&format!("// 한글\r\n{MAIN} {{\r\n  c = vec4(colour);\r\n}}"), "mine.glsl:3:12: ");
    image(&format!("{MAIN} {{\n  c = vec4(1.0)\n}}"), "mine.glsl:3:1: ");
    image(&format!("{MAIN} {{\n  c = vec4(1.0);\n"), "mine.glsl:2:17: the file ends too soon");
    image(&format!("{MAIN} {{\n  c.x = 1.0 @ 2.0;\n}}"), "mine.glsl:2:13: GLSL has no `@`");
    image("void main() {}", "mine.glsl:1:1: a Shadertoy look needs `void mainImage(");
    image(&format!("#iChannel0 buffer_b\n{MAIN} {{}}"), "mine.glsl:1:1: unknown channel `buffer_b`");
    assert_fault(
        &[("mine.glsl", &format!("{MAIN} {{}}")), ("mine.common.glsl", "\nfloat a = b;")],
        "mine.common.glsl:2:11: ",
    );
    assert_fault(
        &[("mine.wgsl", &format!("\n{MAIN} {{}}"))],
        "mine.wgsl:2:1: this is GLSL: save it as .glsl",
    );
    assert_fault(
        &[("mine.wgsl", POST), ("mine.glsl", MAIN)],
        "mine.glsl: `looks/mine.wgsl` is a look of the same name",
    );
}

#[test]
fn glsl_that_multiplies_or_nests_without_bound_is_refused() {
    let image = |text: String, start| assert_fault(&[("mine.glsl", &text)], start);
    let doubled = String::from_iter((1..40).map(|n| format!("#define A{n} A{0} + A{0}\n", n - 1)));
    image(format!("{MAIN} {{}}\n{doubled}float a = A39;"), "mine.glsl:41:11: with its macros spelt out");
    let nested = format!("{}1.0{}", "F(".repeat(40), ")".repeat(40));
    image(format!("#define F(x) x + x\n{MAIN} {{ c.x = {nested}; }}"), "mine.glsl:2:");
    image(format!("{MAIN} {}", "{".repeat(9000)), "mine.glsl:1:103: brackets may be at most 64 deep");
    let calls = String::from_iter((1..40).map(|n| format!("void f{n}() {{ f{0}(); f{0}(); }}\n", n - 1)));
    image(
        format!("void f0() {{}}\n{calls}{MAIN} {{ f39(); }}"),
        "mine.glsl: with its calls and constants spelt out",
    );
}

#[test]
fn a_bad_directive_or_image_says_why() {
    let five = |line: &str| String::from_iter((0..5).map(|n| line.replace('N', &n.to_string())));
    let buffer = "fn b(uv: vec2f) -> vec4f { return vec4f(); }";
    for (lines, start) in [
        ("#inclde \"a.wgsl\"".into(), "mine.wgsl:2:1: unknown directive `inclde`: did you mean `include`?"),
        ("#include \"a.wgsl\"".into(), "mine.wgsl:2:1: there is no `a.wgsl` beside this file"),
        ("#image a four.png".into(), "mine.wgsl:2:1: put the file's name in \"quotes\""),
        ("#image a \"a.jpg\"".into(), "mine.wgsl:2:1: an image has to be a PNG"),
        ("#image a \"bad.png\"".into(), "bad.png: this cannot be read as a PNG"),
        ("#image a \"four.png\" tabel".into(), "mine.wgsl:2:1: unknown use `tabel`"),
        (five("#image aN \"four.png\"\n"), "mine.wgsl:6:1: a look may have 4 images at most"),
        ("#buffer b".into(), "mine.wgsl:2:1: a buffer is drawn by a function of its own name"),
        (format!("#buffer b 2\n{buffer}"), "mine.wgsl:2:1: a buffer's size is"),
        (format!("#buffer b 9000x2\n{buffer}"), "mine.wgsl:2:1: a buffer's size is"),
        (
            format!("#buffer b\n{}", buffer.replace("vec4f", "vec3f")),
            "mine.wgsl:3:4: `b` must be `fn b(uv: vec2f) -> vec4f`",
        ),
        (
            five(&format!("#buffer bN\n{}\n", buffer.replace("b(", "bN("))),
            "mine.wgsl:10:1: a look may have 4 buffers",
        ),
        (
            "#include \"broken.wgsl\"".into(),
            "broken.wgsl:2:11: no definition in scope for identifier: `oops`",
        ),
    ] {
        let broken = "#include \"mine.wgsl\"\nconst a = oops;";
        let files = [("mine.wgsl", &*format!("{POST}{lines}")), ("bad.png", "no"), ("broken.wgsl", broken)];
        assert_fault(&files, start);
    }
    let (folder, mut huge) = (root(&[("mine.wgsl", &format!("#image a \"huge.png\"\n{POST}"))]), Vec::new());
    drop(png::Encoder::new(&mut huge, 60_000, 60_000).write_header());
    folder.write("shaders/looks/huge.png", huge);
    assert!(folder.failure("check shaders/looks/mine.wgsl").contains("the limit is 4096 a side"));
}

#[test]
fn a_look_from_elsewhere_brings_its_parts_and_each_is_checked_as_one() {
    let look = format!("#include \"lib/noise.wgsl\"\n{POST}");
    let image = format!("{MAIN} {{ c.x = A; }}");
    let folder = Folder::with(&[
        ("mine/a.wgsl", &look),
        ("mine/lib/noise.wgsl", "const A = 1.0;"),
        ("mine/b.glsl", &image),
        ("mine/b.common.glsl", "#define A 1.0"),
    ]);
    let said = folder.output("check mine");
    assert_eq!(
        [said.matches("ok, a look").count(), said.matches("ok, a part of a look").count()],
        [2, 2],
        "{said}"
    );
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_idioms_of_shadertoy_give_what_they_give_there() {
    for (outside, value) in [
        ("#define R(a) mat2(cos(a + vec4(0, 33, 11, 0)))", "(vec2(0.4, 0) * R(0.0)).x"),
        (
            "const float A = mix(0.0, 0.4, 0.5), B = 2.0 * A; const int N = 1; const float C[N] = float[](1.0);",
            "B * C[0]",
        ),
        ("const mat2 M = mat2(vec4(0.4, 0, 0, 1)); vec3 way = normalize(M[0].xyy);", "way.x * M[0].x"),
        (
            "float f(float, in vec2);\nfloat f(const in float a, in vec2 b) { for (;;) { if (a > 0.0) return a; } }",
            "f(0.4, p)",
        ),
        ("float f(int n) { switch (n) { case 0: case 1: return 0.4; default: return 1.0; } }", "f(0)"),
        ("precision highp float; float buffer;", "modf(3.4, buffer)"),
        (
            "void twice(inout highp float x) { x *= 2.0; } float f(vec2 v) { twice(v.y); return v.y; }",
            "f(vec2(0, 0.2))",
        ),
    ] {
        let glsl = format!("{outside}\n{MAIN} {{ c = vec4({value}); }}");
        assert_eq!(
            draw(&mut renderer(&[("mine.glsl", &glsl)]), &Scene::new(ASPECT), SIZE).at(9, 9),
            [102; 3],
            "{glsl}"
        );
    }
}
