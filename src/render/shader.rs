//! Joins a look and the engine's files into one WGSL module, and finds which passes it needs.
//! Nothing here needs a GPU.

use strum::VariantNames;

use super::Culling;
use super::limits::usable;
use super::look::{DEFAULT_LOOK, HOOKS, Look, look_names};
use super::loops::Guarded;
use super::wgsl::{Joined, tokens};
use crate::problem::Problem;
use crate::scene::{Camera, Material, Mood, Parameter, Quality, Role};
use crate::source::{Source, Sources};

/// The engine's files, and the entry points that the pipelines need from each.
const ENGINE: [(&str, &[&str]); 12] = [
    ("frame.wgsl", &["screen_vertex"]),
    ("cube.wgsl", &[]),
    ("colour.wgsl", &[]),
    ("sky.wgsl", &[]),
    ("light.wgsl", &[]),
    ("picture.wgsl", &[]),
    (
        "passes/world.wgsl",
        &["shadow_vertex", "depth_vertex", "cube_vertex", "cube_fragment", "sky_vertex", "sky_fragment"],
    ),
    ("passes/occlusion.wgsl", &["occlusion_fragment"]),
    ("passes/bloom.wgsl", &["bloom_start_fragment", "bloom_step_fragment"]),
    ("passes/post.wgsl", &["post_fragment", "post_and_keep_fragment"]),
    ("passes/overlay.wgsl", &["overlay_vertex", "panel_fragment", "letter_fragment"]),
    (BARE_FILE, &["bare_vertex", "bare_fragment"]),
];
/// It calls `surface` from a vertex stage, which most looks would not survive.
const BARE_FILE: &str = "passes/bare.wgsl";

/// Compiles a look with the files of `shaders/`, with no GPU, and lists its parameters.
pub fn check(shaders: &Sources, look: &str) -> Result<Vec<Parameter>, Problem> {
    Shader::new(shaders, look, Quality::High, true).map(|shader| shader.parameters)
}

/// Everything that is wrong with the files of `shaders/`, each fault once.
pub fn check_all(shaders: &Sources) -> Vec<Problem> {
    let mut problems = Vec::new();
    for problem in look_names(shaders).iter().filter_map(|look| check(shaders, look).err()) {
        if !problems.contains(&problem) {
            problems.push(problem);
        }
    }
    problems
}

/// Compiles the engine's files alone, with a look that changes nothing.
pub fn check_engine(shaders: &Sources) -> Result<(), Problem> {
    const SURFACE: &str = "fn surface(s: Surface) -> vec3f { return s.colour; }";
    let mut shaders = shaders.clone();
    ["", "const BARE = true;"].into_iter().try_for_each(|switch| {
        let look = Source::new("a plain look", &format!("{switch}{SURFACE}"));
        shaders.insert(format!("looks/{DEFAULT_LOOK}.wgsl"), Ok(look));
        check(&shaders, DEFAULT_LOOK).map(drop)
    })
}

/// What a look asks of the renderer. A pass whose result it never reads is left out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Needs {
    pub bare: bool,
    pub see_through: bool,
    pub culling: Culling,
    pub shadows: bool,
    pub depth: bool,
    pub occlusion: bool,
    pub bloom: bool,
    pub previous: bool,
}

/// A sound module, with all that is known about it.
pub(super) struct Shader {
    pub module: Guarded,
    /// The look's file.
    pub path: String,
    pub needs: Needs,
    pub parameters: Vec<Parameter>,
}

impl Shader {
    /// `target_encodes` says whether the target turns linear light into sRGB by itself.
    pub fn new(
        shaders: &Sources,
        name: &str,
        quality: Quality,
        target_encodes: bool,
    ) -> Result<Self, Problem> {
        let look = Look::find(shaders, name)?;
        let parameters = look.parameters()?;
        look.check()?;
        let bare = look.says("BARE");
        let mut joined = Joined::new(preamble(&look, &parameters, quality, target_encodes));
        for (file, entry_points) in ENGINE.into_iter().filter(|(file, _)| bare || *file != BARE_FILE) {
            let missing = || Problem::new("there is no such file").in_file(format!("shaders/{file}"));
            joined.add(usable(shaders.get(file).ok_or_else(missing)?)?, entry_points);
        }
        joined.add(look.source, &[]);

        let (module, info) = joined.compile().map_err(|problem| {
            if problem.path == look.source.path {
                return problem;
            }
            // The fault showed in the engine, but if the engine is sound the look caused it.
            let look_did_it = || {
                let cause = format!("this look does not fit the engine. {problem}");
                let sound = name != DEFAULT_LOOK && !bare && check(shaders, DEFAULT_LOOK).is_ok();
                sound.then(|| Problem::new(cause).in_file(&look.source.path))
            };
            look.wrong_signature().or_else(look_did_it).unwrap_or(problem)
        })?;

        let reads = |map: &str| {
            let hooked = ["cube_vertex", "cube_fragment", "sky_fragment", "post_fragment"];
            let global =
                module.global_variables.iter().find(|(_, global)| global.name.as_deref() == Some(map));
            let mut entries =
                module.entry_points.iter().enumerate().filter(|(_, entry)| hooked.contains(&&*entry.name));
            !bare
                && global.is_some_and(|(global, _)| {
                    entries.any(|(index, _)| !info.get_entry_point(index)[global].is_empty())
                })
        };
        let occlusion = reads("occlusion_map") && quality > Quality::Low;
        let needs = Needs {
            bare,
            see_through: look.says("SEE_THROUGH"),
            culling: culling(&look, shaders),
            shadows: reads("shadow_map"),
            depth: occlusion || reads("depth_map"),
            occlusion,
            bloom: reads("bloom_map"),
            previous: reads("previous_map"),
        };
        Ok(Self { module: Guarded::new(&joined)?, path: look.source.path.clone(), needs, parameters })
    }
}

/// The most culling that leaves the picture whole. It assumes that corners stay where the game put
/// them and that faces are opaque, and an edit to the engine can break that as well as a look can.
fn culling(look: &Look, shaders: &Sources) -> Culling {
    const PLACE_CORNERS: [(&str, &str); 3] = [
        ("cube.wgsl", include_str!("../../shaders/cube.wgsl")),
        ("passes/world.wgsl", include_str!("../../shaders/passes/world.wgsl")),
        (BARE_FILE, include_str!("../../shaders/passes/bare.wgsl")),
    ];
    let words = |file: &str| {
        shaders.get(file).into_iter().flatten().flat_map(|it| tokens(&it.text)).collect::<Vec<_>>()
    };
    let engine: Vec<_> = ENGINE.iter().flat_map(|(file, _)| words(file)).collect();
    let unmoved = tokens("fn standard_deform(corner: Corner) -> vec3f { return corner.position; }");
    let moves_corners = look.defines("deform")
        || !engine.windows(unmoved.len()).any(|part| part == unmoved)
        || PLACE_CORNERS.iter().any(|(file, shipped)| words(file) != tokens(shipped));
    match moves_corners {
        true => Culling::Off,
        false if look.has_holes() || engine.contains(&"discard") => Culling::SeeThrough,
        false => Culling::Solid,
    }
}

/// The WGSL that is written for each look: constants, the hooks that it leaves out, and its sliders.
fn preamble(look: &Look, parameters: &[Parameter], quality: Quality, target_encodes: bool) -> String {
    let mut lines = vec![
        format!("const QUALITY = {}u;", quality as u32),
        format!("const TARGET_ENCODES = {target_encodes};"),
        format!("const NEAR_PLANE = {:?};", Camera::NEAR),
    ];
    for names in [Quality::VARIANTS, Material::VARIANTS, Role::VARIANTS, Mood::VARIANTS] {
        lines.extend(
            names
                .iter()
                .enumerate()
                .map(|(value, name)| format!("const {} = {value}u;", name.to_uppercase())),
        );
    }
    for hook in HOOKS.iter().filter(|hook| !look.defines(hook.name)) {
        lines.push(format!("{} {{ return standard_{}({}); }}", hook.signature(), hook.name, hook.argument));
    }
    let load = |(slot, Parameter { name, .. }): (usize, &Parameter)| {
        format!("{name} = frame.sliders[{}][{}];", slot / 4, slot % 4)
    };
    lines.push(format!(
        "fn begin_stage() {{ frame = given_frame; {} }}\n",
        parameters.iter().enumerate().map(load).collect::<String>()
    ));
    lines.join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shaders_with(look: &str) -> Sources {
        let folder = crate::games::kit::embed!("shaders");
        let text = |name| str::from_utf8(folder.get(name).unwrap()).unwrap();
        let files = ENGINE.map(|(name, _)| (name, text(name))).into_iter().chain([("looks/mine.wgsl", look)]);
        files.map(|(name, text)| (name.to_owned(), Ok(Source::new(name, text)))).collect()
    }

    fn needs(look: &str, quality: Quality) -> Needs {
        Shader::new(&shaders_with(look), "mine", quality, true).unwrap().needs
    }

    #[test]
    fn an_edit_to_the_engine_turns_off_the_culling_that_it_would_spoil() {
        let after = |file: &str, from: &str, to: &str| {
            let mut shaders = shaders_with("fn post(uv: vec2f) -> vec3f { return colour_at(uv); }");
            let text = &mut shaders.get_mut(file).unwrap().as_mut().unwrap().text;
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
        let none = Needs::default();
        assert_eq!(reading("s.colour", "colour_at(uv)", Quality::High), none);
        assert_eq!(reading("s.colour", "normal_at(uv)", Quality::High), Needs { depth: true, ..none });
        assert_eq!(reading("s.colour", "previous_at(uv)", Quality::High), Needs { previous: true, ..none });
        assert_eq!(reading("s.colour", "standard_post(uv)", Quality::High), Needs { bloom: true, ..none });
        let shadows = Needs { shadows: true, ..none };
        assert_eq!(reading("lit(s)", "colour_at(uv)", Quality::Low), shadows);
        assert_eq!(
            reading("lit(s)", "colour_at(uv)", Quality::High),
            Needs { depth: true, occlusion: true, ..shadows }
        );
    }
}
