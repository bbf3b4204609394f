//! WGSL as text: joining files, compiling them, and tracing a fault back to its file and line.

use std::error::Error;

use wgpu::naga::{self, valid};

use super::bindings;
use super::limits::MOST_TYPE_BYTES;
use crate::problem::Problem;
use crate::source::Source;

/// The words and single signs of WGSL text, outside its comments.
pub(super) fn tokens(mut text: &str) -> Vec<&str> {
    let in_word = |character: char| character.is_alphanumeric() || character == '_';
    let (mut tokens, mut comments_open) = (Vec::new(), 0);
    while let Some(first) = text.chars().next() {
        let length = if text.starts_with("/*") {
            comments_open += 1;
            2
        } else if comments_open > 0 && text.starts_with("*/") {
            comments_open -= 1;
            2
        } else if comments_open > 0 || first.is_whitespace() {
            first.len_utf8()
        } else if text.starts_with("//") {
            text.find(['\n', '\r']).unwrap_or(text.len())
        } else {
            let length =
                text.find(|character| !in_word(character)).unwrap_or(text.len()).max(first.len_utf8());
            tokens.push(&text[..length]);
            length
        };
        text = &text[length..];
    }
    tokens
}

/// Files end to end, with where each starts and the entry points that it owes.
pub(super) struct Joined<'a> {
    pub text: String,
    files: Vec<(usize, &'a Source, &'static [&'static str])>,
}

impl<'a> Joined<'a> {
    pub fn new(preamble: String) -> Self {
        Self { text: preamble, files: Vec::new() }
    }

    pub fn add(&mut self, source: &'a Source, entry_points: &'static [&'static str]) {
        self.files.push((self.text.len(), source, entry_points));
        self.text += &source.text;
        // This line is only valid between declarations, so a file that breaks off is caught at its own end.
        self.text += &format!("\nalias end_of_file_{} = f32;\n", self.files.len());
    }

    pub fn compile(&self) -> Result<(naga::Module, valid::ModuleInfo), Problem> {
        let module = naga::front::wgsl::parse_str(&self.text).map_err(|error| {
            let spelling = error.message().contains("color").then_some("here it is spelt `colour`");
            let cause: Vec<&str> =
                [error.message()].into_iter().chain(error.notes()).chain(spelling).collect();
            self.problem(error.labels().map(|(span, _)| span), &cause.join(": "))
        })?;
        let abilities = valid::Capabilities::default();
        let info = valid::Validator::new(valid::ValidationFlags::all(), abilities)
            .validate(&module)
            .map_err(|error| {
                // Spans and causes both run from the whole function to the very spot.
                let spans: Vec<_> = error.spans().map(|(span, _)| *span).collect();
                self.problem(spans.into_iter().rev(), &in_wgsl_terms(error.as_inner()))
            })?;
        if let Some((handle, _)) =
            module.types.iter().find(|(_, ty)| ty.inner.size(module.to_ctx()) > MOST_TYPE_BYTES)
        {
            let users = module.global_variables.iter().filter(|(_, global)| global.ty == handle);
            let spans = users.map(|(global, _)| module.global_variables.get_span(global));
            return Err(
                self.problem(spans, &format!("an array may be at most {} KiB", MOST_TYPE_BYTES >> 10))
            );
        }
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

    /// Whether a byte of the text lies in the look, which is the last file.
    pub fn is_in_look(&self, offset: usize) -> bool {
        self.files.last().is_some_and(|&(start, ..)| start <= offset)
    }

    /// A problem at a byte of the text.
    pub fn problem_at(&self, offset: usize, cause: &str) -> Problem {
        self.problem([naga::Span::new(offset as u32, offset as u32 + 1)], cause)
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

/// An error and all that lies under it, from the outermost in.
pub(super) fn causes(error: &dyn Error) -> Vec<String> {
    std::iter::successors(Some(error), |&error| error.source()).map(ToString::to_string).collect()
}

/// The innermost cause of an error, with naga's names for types changed to WGSL's.
fn in_wgsl_terms(error: &valid::ValidationError) -> String {
    use naga::{Scalar, TypeInner, VectorSize};
    let mut cause = causes(error).pop().unwrap_or_default();
    for (scalar, name) in
        [(Scalar::F32, "f32"), (Scalar::I32, "i32"), (Scalar::U32, "u32"), (Scalar::BOOL, "bool")]
    {
        cause = cause.replace(&format!("{:?}", TypeInner::Scalar(scalar)), &format!("`{name}`"));
        for size in [VectorSize::Bi, VectorSize::Tri, VectorSize::Quad] {
            cause = cause.replace(
                &format!("{:?}", TypeInner::Vector { size, scalar }),
                &format!("`vec{}<{name}>`", size as u8),
            );
        }
    }
    // Numbers in square brackets are places in naga's own tables.
    let words = cause.split(' ').filter(|word| !(word.starts_with('[') && word.ends_with(']')));
    words.collect::<Vec<_>>().join(" ").replace("(of type `", "`").replace("`)", "`")
}
