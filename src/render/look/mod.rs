//! Reads a look's files, in either language, into WGSL and what the renderer has to know of it.

mod dialect;
mod directives;
mod hooks;
mod maps;
mod names;
mod native;
mod shadertoy;
mod sliders;

pub(super) use hooks::HOOKS;
pub(super) use maps::{Buffer, Image, Sampling};
pub(super) use names::OWN;
pub(super) use sliders::{MOST_PARAMETERS, slider_loads};

use std::collections::BTreeSet;

use super::joined::Joined;
use super::limits::usable;
use crate::problem::{Problem, unknown};
use crate::scene::Parameter;
use crate::source::{Shaders, Source, fold, named_files, tab_of};

/// The look that the arcade starts with.
pub const DEFAULT_LOOK: &str = "default";

/// The names of the looks among the files of `shaders/`, the default first. A file that is a part of
/// another is none.
pub fn look_names(shaders: &Shaders) -> Vec<String> {
    let mut included = BTreeSet::new();
    for (file, source) in shaders.texts.iter().filter_map(|(file, it)| Some((file, it.as_ref().ok()?))) {
        let named = named_files(&source.text).map(|named| fold(&directives::beside(file, named)));
        included.extend(named.filter(|named| *named != fold(file)));
    }
    let whole = shaders.texts.keys().filter(|file| tab_of(file).is_none() && !included.contains(&fold(file)));
    let mut names = Vec::from_iter(whole.filter_map(|file| look_name(file)).map(str::to_owned));
    names.sort_by_key(|name| (name != DEFAULT_LOOK, name.to_lowercase()));
    names.dedup();
    names
}

fn look_name(file: &str) -> Option<&str> {
    Some(file.strip_prefix("looks/")?.rsplit_once('.')?.0)
}

/// A file of `shaders/`, and its name there.
#[derive(Clone, Copy)]
struct File<'a> {
    name: &'a str,
    source: &'a Source,
}

impl File<'_> {
    /// A problem at a slice of its text.
    fn problem(&self, part: &str, cause: impl std::fmt::Display) -> Problem {
        Problem::at_part(&self.source.text, part, cause).in_file(&self.source.path)
    }
}

#[derive(Default)]
pub(super) struct Look<'a> {
    /// Of its main file.
    pub path: &'a str,
    /// Its WGSL, in which every name of its own but the hooks' ends in [`OWN`].
    pub code: Joined<'a>,
    /// Those of [`HOOKS`] that it defines.
    pub hooks: Vec<&'static str>,
    pub is_bare: bool,
    pub lightens: bool,
    pub discards: bool,
    pub images: Vec<Image>,
    pub buffers: Vec<Buffer>,
    pub parameters: Vec<Parameter>,
    /// What to blame if the engine's call of one of its functions does not compile.
    pub wrong_signature: Option<Problem>,
}

impl<'a> Look<'a> {
    /// Reads the look with a name, in any letter case.
    pub fn read(shaders: &'a Shaders, name: &str) -> Result<Self, Problem> {
        let called = |is_it: &dyn Fn(&str) -> bool| {
            Vec::from_iter(shaders.texts.iter().filter(|(file, _)| look_name(file).is_some_and(is_it)))
        };
        let exact = Some(called(&|found| found == name)).filter(|files| !files.is_empty());
        let file = match exact.unwrap_or_else(|| called(&|found| fold(found) == fold(name)))[..] {
            [] => return Err(Problem::new(unknown("look", name, look_names(shaders)))),
            [(name, file)] => File { name, source: usable(file)? },
            [(_, file), (other, _), ..] => {
                let cause = format!("`{other}` is a look of the same name: rename one of them");
                return Err(Problem::new(cause).in_file(&usable(file)?.path));
            }
        };
        let is_glsl = fold(file.name).ends_with(".glsl");
        let mut look = if is_glsl { shadertoy::read(shaders, file) } else { native::read(shaders, file) }?;
        look.code.write(&maps::readers(&look.images, &look.buffers));
        Ok(Self { path: &file.source.path, ..look })
    }
}
