//! Joins a look and the engine's files into one WGSL module, and traces faults back to their files.
//! Nothing here needs a GPU.

use std::error::Error;

use strum::VariantNames;
use wgpu::naga::{self, valid};

use super::Culling;
use super::bindings;
use super::look::{DEFAULT_LOOK, HOOKS, Look, look_names, usable};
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
    ("passes/world.wgsl", &["shadow_vertex", "depth_vertex", "cube_vertex", "cube_fragment", "sky_fragment"]),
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
    pub text: String,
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
        let mut joined =
            Joined { text: preamble(&look, &parameters, quality, target_encodes), files: Vec::new() };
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
            culling: look.culling(),
            shadows: reads("shadow_map"),
            depth: occlusion || reads("depth_map"),
            occlusion,
            bloom: reads("bloom_map"),
            previous: reads("previous_map"),
        };
        Ok(Self { text: joined.text, path: look.source.path.clone(), needs, parameters })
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
        "fn load_sliders() {{ {} }}\n",
        parameters.iter().enumerate().map(load).collect::<String>()
    ));
    lines.join("\n")
}

/// Files end to end, with where each starts and the entry points that it owes.
struct Joined<'a> {
    text: String,
    files: Vec<(usize, &'a Source, &'static [&'static str])>,
}

impl<'a> Joined<'a> {
    fn add(&mut self, source: &'a Source, entry_points: &'static [&'static str]) {
        self.files.push((self.text.len(), source, entry_points));
        self.text += &source.text;
        // This line is only valid between declarations, so a file that breaks off is caught at its own end.
        self.text += &format!("\nalias end_of_file_{} = f32;\n", self.files.len());
    }

    fn compile(&self) -> Result<(naga::Module, valid::ModuleInfo), Problem> {
        let module = naga::front::wgsl::parse_str(&self.text).map_err(|error| {
            let cause: Vec<&str> = [error.message()].into_iter().chain(error.notes()).collect();
            self.problem(error.labels().map(|(span, _)| span), &cause.join(": "))
        })?;
        let abilities = valid::Capabilities::default();
        let info = valid::Validator::new(valid::ValidationFlags::all(), abilities)
            .validate(&module)
            .map_err(|error| {
                // Spans and causes both run from the whole function to the very spot.
                let spans: Vec<_> = error.spans().map(|(span, _)| *span).collect();
                self.problem(spans.into_iter().rev(), &causes(error.as_inner()))
            })?;
        for (handle, global) in module.global_variables.iter() {
            let span = module.global_variables.get_span(handle);
            bindings::check(&module, global).map_err(|cause| self.problem([span], &cause))?;
        }
        for (_, source, owed) in &self.files {
            if let Some(name) =
                owed.iter().find(|&name| module.entry_points.iter().all(|entry| entry.name != *name))
            {
                return Err(
                    Problem::new(format!("the entry point `{name}` is missing")).in_file(&source.path)
                );
            }
        }
        Ok((module, info))
    }

    /// A problem at the first of `spans` that lies in the look, which is the last file, or else in any file.
    fn problem(&self, spans: impl IntoIterator<Item = naga::Span>, cause: &str) -> Problem {
        let place = |span: naga::Span| {
            let offset = span.to_range()?.start;
            let (start, source, _) = self.files.iter().rfind(|(start, ..)| *start <= offset)?;
            Some((*start, *source, offset - start))
        };
        let look_start = self.files.last().map(|(start, ..)| *start);
        match spans.into_iter().filter_map(place).min_by_key(|(start, ..)| Some(*start) != look_start) {
            None => Problem::new(cause).in_file("shaders"),
            Some((_, Source { path, text }, offset)) if offset < text.len() => {
                Problem::at(text, offset, cause).in_file(path)
            }
            Some((_, Source { path, text }, _)) => {
                Problem::at(text, text.trim_end().len(), "the file ends too soon: is a `}` or a `;` missing?")
                    .in_file(path)
            }
        }
    }
}

/// An error and all that lies under it, on one line.
pub(super) fn causes(error: &dyn Error) -> String {
    let chain = std::iter::successors(Some(error), |&error| error.source());
    chain.map(ToString::to_string).collect::<Vec<_>>().join(": ")
}
