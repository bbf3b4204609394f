//! Joins a look and the engine's files into one WGSL module, and finds which passes it needs.
//! Nothing here needs a GPU.

use strum::VariantNames;

use super::Culling;
use super::joined::Joined;
use super::lighting::{LIST_ROW, MOST_LIGHTS, TILES};
use super::limits::usable;
use super::look::{Buffer, DEFAULT_LOOK, HOOKS, Image, Look, OWN, look_names, slider_loads};
use super::loops::Guarded;
use super::plan::Needs;
use super::usage::{Usage, buffer_entry};
use super::wgsl::{compile, tokens};
use crate::problem::Problem;
use crate::scene::{Camera, Material, Mood, Parameter, Quality, Role};
use crate::source::{Shaders, Source};

/// The engine's files, and the entry points that the pipelines need from each.
#[rustfmt::skip]
const ENGINE: [(&str, &[&str]); 16] = [
    ("frame.wgsl", &["screen_vertex"]),
    ("cube.wgsl", &[]),
    ("colour.wgsl", &[]),
    ("sky.wgsl", &[]),
    ("light.wgsl", &[]),
    ("glow.wgsl", &[]),
    ("glass.wgsl", &[]),
    ("picture.wgsl", &[]),
    ("passes/world.wgsl", &[
        "shadow_vertex", "depth_vertex", "kind_vertex", "kind_fragment", "cube_vertex", "cube_fragment",
        "copy_fragment", "glass_fragment", "sky_fragment",
    ]),
    ("passes/hero.wgsl", &["silhouette_vertex", "outline_vertex", "hero_fragment"]),
    (SEE_THROUGH_FILE, &["opaque_part_fragment", "clear_part_fragment"]),
    ("passes/occlusion.wgsl", &["occlusion_fragment"]),
    ("passes/bloom.wgsl", &["bloom_start_fragment", "bloom_step_fragment"]),
    ("passes/post.wgsl", &["post_fragment", "post_and_keep_fragment"]),
    ("passes/overlay.wgsl", &["overlay_vertex", "panel_fragment", "letter_fragment"]),
    (BARE_FILE, &["bare_vertex", "bare_fragment"]),
];
/// It calls `surface` from a vertex stage, which most looks would not survive.
const BARE_FILE: &str = "passes/bare.wgsl";
const SEE_THROUGH_FILE: &str = "passes/see_through.wgsl";

/// Compiles a look with the files of `shaders/`, with no GPU, and lists its parameters.
pub fn check(shaders: &Shaders, look: &str) -> Result<Vec<Parameter>, Problem> {
    Shader::new(shaders, look, Quality::High, true).map(|shader| shader.parameters)
}

/// Everything that is wrong with the files of `shaders/`, each fault once.
pub fn check_all(shaders: &Shaders) -> Vec<Problem> {
    let mut problems = Vec::new();
    for problem in look_names(shaders).iter().filter_map(|look| check(shaders, look).err()) {
        if !problems.contains(&problem) {
            problems.push(problem);
        }
    }
    problems
}

/// Compiles the engine's files alone, with a look that changes nothing.
pub fn check_engine(shaders: &Shaders) -> Result<(), Problem> {
    const SURFACE: &str = "fn surface(s: Surface) -> vec3f { return s.colour; }";
    let mut shaders = shaders.clone();
    ["", "const BARE = true;"].into_iter().try_for_each(|switch| {
        let look = Source::new("a plain look", &format!("{switch}{SURFACE}"));
        shaders.texts.insert(format!("looks/{DEFAULT_LOOK}.wgsl"), Ok(look));
        check(&shaders, DEFAULT_LOOK).map(drop)
    })
}

/// A sound module, with all that is known about it.
pub(super) struct Shader {
    pub module: Guarded,
    /// The look's file.
    pub path: String,
    pub needs: Needs,
    pub remembers: bool,
    pub parameters: Vec<Parameter>,
    pub images: Vec<Image>,
    pub buffers: Vec<Buffer>,
}

impl Shader {
    /// `target_encodes` says whether the target turns linear light into sRGB by itself.
    pub fn new(
        shaders: &Shaders,
        name: &str,
        quality: Quality,
        target_encodes: bool,
    ) -> Result<Self, Problem> {
        let mut look = Look::read(shaders, name)?;
        let (mut code, mut owed) = (Joined::default(), Vec::new());
        code.write(&preamble(&look, quality, target_encodes));
        for (file, entry_points) in ENGINE.into_iter().filter(|(file, _)| look.is_bare || *file != BARE_FILE)
        {
            let missing = || Problem::new("there is no such file").in_file(format!("shaders/{file}"));
            let source = usable(shaders.texts.get(file).ok_or_else(missing)?)?;
            code.add_wgsl(source, Vec::new());
            owed.extend(entry_points.iter().map(|name| (name, source)));
        }
        let look_start = code.text.len();
        code.append(&look.code);

        let (module, info) =
            compile(&code, look_start).map_err(|problem| blame(problem, &look, name, shaders))?;
        if let Some((name, source)) =
            owed.iter().find(|(name, _)| module.entry_points.iter().all(|it| it.name != **name))
        {
            return Err(Problem::new(format!("the entry point `{name}` is missing")).in_file(&source.path));
        }
        let usage = Usage::new(&module, &info, look.images.len(), look.buffers.len());
        look.buffers
            .iter_mut()
            .enumerate()
            .for_each(|(index, buffer)| buffer.is_read = usage.reads_buffer(index));
        Ok(Self {
            module: Guarded::new(&code, look_start)?,
            path: look.path.to_owned(),
            needs: usage.needs(&look, culling(&look, shaders), quality),
            remembers: usage.remembers(),
            parameters: look.parameters,
            images: look.images,
            buffers: look.buffers,
        })
    }
}

/// A fault may show in the engine, but if the engine is sound the look caused it.
fn blame(problem: Problem, look: &Look, name: &str, shaders: &Shaders) -> Problem {
    let mut engine = ENGINE.iter().filter_map(|(file, _)| shaders.texts.get(*file)?.as_ref().ok());
    if !problem.path.is_empty() && engine.all(|source| source.path != problem.path) {
        return problem;
    }
    let look_did_it = || {
        let cause = format!("this look does not fit the engine. {problem}");
        let is_sound = name != DEFAULT_LOOK && !look.is_bare && check(shaders, DEFAULT_LOOK).is_ok();
        is_sound.then(|| Problem::new(cause).in_file(look.path))
    };
    look.wrong_signature.clone().or_else(look_did_it).unwrap_or(problem.in_file("shaders"))
}

/// The most culling that leaves the picture whole. It assumes that corners stay where the game put
/// them and that faces are opaque, and an edit to the engine can break that as well as a look can.
fn culling(look: &Look, shaders: &Shaders) -> Culling {
    const PLACE_CORNERS: [(&str, &str); 3] = [
        ("cube.wgsl", include_str!("../../shaders/cube.wgsl")),
        ("passes/world.wgsl", include_str!("../../shaders/passes/world.wgsl")),
        (BARE_FILE, include_str!("../../shaders/passes/bare.wgsl")),
    ];
    let words = |file: &str| {
        shaders.texts.get(file).into_iter().flatten().flat_map(|it| tokens(&it.text)).collect::<Vec<_>>()
    };
    let engine: Vec<_> = ENGINE
        .iter()
        .filter(|(file, _)| *file != SEE_THROUGH_FILE)
        .flat_map(|(file, _)| words(file))
        .collect();
    let unmoved = tokens("fn standard_deform(corner: Corner) -> vec3f { return corner.position; }");
    let moves_corners = look.hooks.contains(&"deform")
        || !engine.windows(unmoved.len()).any(|part| part == unmoved)
        || PLACE_CORNERS.iter().any(|(file, shipped)| words(file) != tokens(shipped));
    match moves_corners {
        true => Culling::Off,
        false if look.lightens || look.discards || engine.contains(&"discard") => Culling::SeeThrough,
        false => Culling::Solid,
    }
}

/// The WGSL that is written for each look: constants, the hooks that it leaves out, its buffers and its sliders.
fn preamble(look: &Look, quality: Quality, target_encodes: bool) -> String {
    let mut lines = vec![
        format!("const QUALITY = {}u;", quality as u32),
        format!("const TARGET_ENCODES = {target_encodes};"),
        format!("const NEAR_PLANE = {:?};", Camera::NEAR),
        format!("const MOST_LIGHTS = {MOST_LIGHTS};"),
        format!("const LIST_ROW = {LIST_ROW}u;"),
        format!("const TILES = vec2i({}, {});", TILES.x, TILES.y),
    ];
    // To a shader, water and lava are glass and glow that are `liquid`.
    let materials = &Material::VARIANTS[..=Material::Glass as usize];
    for names in [Quality::VARIANTS, materials, Role::VARIANTS, Mood::VARIANTS] {
        lines.extend(
            names
                .iter()
                .enumerate()
                .map(|(value, name)| format!("const {} = {value}u;", name.to_uppercase())),
        );
    }
    for hook in HOOKS.iter().filter(|hook| !look.hooks.contains(&hook.name)) {
        lines.push(format!("{} {{ return standard_{}({}); }}", hook.signature(), hook.name, hook.argument));
    }
    for (index, Buffer { name, .. }) in look.buffers.iter().enumerate() {
        lines.push(format!(
            "@fragment fn {}(point: ScreenPoint) -> @location(0) vec4f {{ begin_stage(); return {name}{OWN}(point.uv); }}",
            buffer_entry(index)
        ));
    }
    lines.push(format!("fn begin_stage() {{ frame = given_frame; {} }}\n", slider_loads(&look.parameters)));
    lines.join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shaders_with(look: &str) -> Shaders {
        let folder = crate::games::kit::embed!("shaders");
        let text = |name| str::from_utf8(folder.get(name).unwrap()).unwrap();
        let files = ENGINE.map(|(name, _)| (name, text(name))).into_iter().chain([("looks/mine.wgsl", look)]);
        let texts = files.map(|(name, text)| (name.to_owned(), Ok(Source::new(name, text)))).collect();
        Shaders { texts, ..Shaders::default() }
    }

    #[test]
    fn every_shader_can_be_written_for_directx_and_for_metal() {
        let folder = crate::games::kit::embed!("shaders");
        let mut shaders = Shaders::default();
        for &(name, bytes) in folder.files {
            match str::from_utf8(bytes) {
                Ok(text) => _ = shaders.texts.insert(name.into(), Ok(Source::new(name, text))),
                Err(_) => {
                    _ = shaders.images.insert(
                        name.into(),
                        Ok(crate::source::Binary { path: name.into(), bytes: bytes.into() }),
                    )
                }
            }
        }
        let looks = look_names(&shaders).into_iter().map(|look| (look, Quality::High));
        let looks =
            looks.chain([Quality::Low, Quality::Medium].map(|quality| (DEFAULT_LOOK.into(), quality)));
        let texts = looks
            .map(|(look, quality)| Shader::new(&shaders, &look, quality, false).unwrap().module.text(true));
        let texts = Vec::from_iter(texts.chain(super::super::cubes::kernel_sources()));
        assert!(texts.len() > 20);
        for text in texts {
            let module = naga::front::wgsl::parse_str(&text).unwrap();
            let info = naga::valid::Validator::new(Default::default(), Default::default())
                .validate(&module)
                .unwrap();
            let hlsl = naga::back::hlsl::Options::default();
            let written = naga::back::hlsl::Writer::new(String::new(), &hlsl, &Default::default())
                .write(&module, &info, None)
                .unwrap();
            assert!(written.entry_point_names.iter().all(Result::is_ok));
            let metal = naga::back::msl::Options { lang_version: (2, 3), ..Default::default() };
            let (_, written) =
                naga::back::msl::write_string(&module, &info, &metal, &Default::default()).unwrap();
            assert!(written.entry_point_names.iter().all(Result::is_ok));
        }
    }

    fn needs(look: &str, quality: Quality) -> Needs {
        Shader::new(&shaders_with(look), "mine", quality, true).unwrap().needs
    }

    #[test]
    fn an_edit_to_the_engine_turns_off_the_culling_that_it_would_spoil() {
        let after = |file: &str, from: &str, to: &str| {
            let mut shaders = shaders_with("fn post(uv: vec2f) -> vec3f { return colour_at(uv); }");
            let text = &mut shaders.texts.get_mut(file).unwrap().as_mut().unwrap().text;
            assert!(text.contains(from));
            *text = text.replacen(from, to, 1);
            Shader::new(&shaders, "mine", Quality::Low, true).unwrap().needs.culling
        };
        assert_eq!(
            after("light.wgsl", "return corner.position;", "return corner.position * 0.5;"),
            Culling::Off
        );
        assert_eq!(after("cube.wgsl", "cube.centre + rotate", "cube.centre * 2.0 + rotate"), Culling::Off);
        let surface = "fn standard_surface(s: Surface) -> vec3f {";
        assert_eq!(
            after("light.wgsl", surface, &format!("{surface} if s.uv.x > 0.5 {{ discard; }}")),
            Culling::SeeThrough
        );
        assert_eq!(after("cube.wgsl", "// Linear.", "// A new comment."), Culling::Solid);
    }

    #[test]
    fn a_look_pays_only_for_what_it_reads() {
        let reading = |surface: &str, post: &str, quality| {
            let surface = format!("fn surface(s: Surface) -> vec3f {{ return {surface}; }}");
            needs(&format!("{surface} fn post(uv: vec2f) -> vec3f {{ return {post}; }}"), quality)
        };
        let (none, high) = (Needs::default(), Quality::High);
        let world = Needs { world: true, heroes: true, ..none };
        assert_eq!(reading("lit(s)", "uv.xyx", high), none);
        assert_eq!(reading("s.colour", "colour_at(uv)", high), world);
        assert_eq!(reading("s.colour", "previous_at(uv)", high), Needs { previous: true, ..none });
        assert_eq!(reading("s.colour", "standard_post(uv)", high), Needs { bloom: true, ..world });
        let depth = Needs { depth: true, early_depth: true, late_depth: true, ..none };
        assert_eq!(reading("s.colour", "normal_at(uv)", high), depth);
        assert_eq!(reading("s.colour", "vec3f(f32(role_at(uv)))", high), Needs { kinds: true, ..depth });
        let lit = Needs { shadows: true, volume: true, lights: true, glass: true, depth: true, ..world };
        assert_eq!(reading("lit(s)", "colour_at(uv)", Quality::Low), lit);
        assert_eq!(
            reading("lit(s)", "colour_at(uv)", high),
            Needs { early_depth: true, occlusion: true, ..lit }
        );
    }

    #[test]
    fn a_buffer_is_drawn_only_if_it_is_read_and_remembers_only_if_it_is_read_too_early() {
        let shader = |[a, b, post]: [&str; 3]| {
            let look = format!(
                "#buffer a\n#buffer b\nfn a(uv: vec2f) -> vec4f {{ return {a}; }} fn b(uv: vec2f) -> vec4f {{ return {b}; }}
                fn post(uv: vec2f) -> vec3f {{ return {post}.rgb; }}"
            );
            let shader = Shader::new(&shaders_with(&look), "mine", Quality::High, true).unwrap();
            (Vec::from_iter(shader.buffers.iter().map(|it| it.is_read)), shader.remembers)
        };
        assert_eq!(shader(["vec4f()", "a_at(uv)", "b_at(uv)"]), (vec![true, true], false));
        assert_eq!(shader(["vec4f()", "b_at(uv)", "a_at(uv)"]), (vec![true, false], false));
        assert_eq!(shader(["b_at(uv)", "vec4f()", "a_at(uv)"]), (vec![true, true], true));
    }
}
