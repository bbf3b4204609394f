//! The files of `shaders/`, and how those that make up one look name each other.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Sources;
use crate::problem::Problem;

/// A Shadertoy look's other tabs, which lie beside it as `NAME.TAB.glsl`.
pub const TABS: [&str; 5] = ["common", "buffer_a", "buffer_b", "buffer_c", "buffer_d"];

/// The files of `shaders/`, by their names in it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Shaders {
    /// WGSL and GLSL.
    pub texts: Sources,
    /// The PNG files that any of those name, or why they were unreadable.
    pub images: BTreeMap<String, Result<Binary, Problem>>,
}

/// As [`Source`](super::Source), for a file that is not text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Binary {
    /// As the user would know it.
    pub path: String,
    /// Its contents.
    pub bytes: Arc<[u8]>,
}

/// The names that a shader's lines such as `#include "noise.wgsl"` give, as its text has them.
pub fn named_files(shader: &str) -> impl Iterator<Item = &str> {
    shader.lines().filter(|line| line.trim_start().starts_with('#')).filter_map(|line| line.split('"').nth(1))
}

/// For a file such as `rain.buffer_a.glsl` or `rain.Buffer A.glsl`, its look and its place in [`TABS`].
pub fn tab_of(file: &str) -> Option<(&str, usize)> {
    let (stem, extension) = file.rsplit_once('.')?;
    let (look, tab) = stem.rsplit_once('.').filter(|_| extension.eq_ignore_ascii_case("glsl"))?;
    let letters = |name: &str| name.to_lowercase().replace(['_', '-', ' '], "");
    Some((look, TABS.iter().position(|known| letters(known) == letters(tab))?))
}
