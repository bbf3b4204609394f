//! Shaders as text: their tokens, and compiling them so that a fault is told in the user's own terms.

use std::error::Error;

use naga::valid;

use super::bindings;
use super::joined::{Joined, range_of};

use super::look::OWN;
use crate::problem::Problem;

const MOST_TYPE_BYTES: u32 = 64 << 10;

/// The words and single signs of WGSL text, outside its comments.
pub(super) fn tokens(text: &str) -> Vec<&str> {
    split(text, true)
}

/// The same for GLSL, where one comment cannot hold another.
pub(super) fn glsl_tokens(text: &str) -> Vec<&str> {
    split(text, false)
}

/// The tokens of a GLSL text, line by line. A `\` joins two lines.
pub(super) fn glsl_lines<'a, 't>(text: &str, tokens: &'a [&'t str]) -> impl Iterator<Item = &'a [&'t str]> {
    tokens.chunk_by(|a, b| *a == "\\" || !text[range_of(text, a).end..range_of(text, b).start].contains('\n'))
}

fn split(mut text: &str, comments_nest: bool) -> Vec<&str> {
    let in_word = |character: char| character.is_alphanumeric() || character == '_';
    let (mut tokens, mut comments_open) = (Vec::new(), 0);
    while let Some(first) = text.chars().next() {
        let length = if text.starts_with("/*") && (comments_nest || comments_open == 0) {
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

/// Compiles WGSL whose look begins at the byte `look_start`. A fault is placed in the look if it can be.
pub(super) fn compile(
    code: &Joined,
    look_start: usize,
) -> Result<(naga::Module, valid::ModuleInfo), Problem> {
    let problem = |spans: &[naga::Span], cause: &str| placed(code, look_start, spans, cause);
    let module = naga::front::wgsl::parse_str(&code.text).map_err(|error| {
        let spelling = error.message().contains("color").then_some("here it is spelt `colour`");
        let cause: Vec<&str> = [error.message()].into_iter().chain(error.notes()).chain(spelling).collect();
        problem(&Vec::from_iter(error.labels().map(|(span, _)| span)), &cause.join(": "))
    })?;
    let info = validate(&module, code, look_start)?;
    for (handle, global) in module.global_variables.iter() {
        let span = module.global_variables.get_span(handle);
        bindings::check(&module, global).map_err(|cause| problem(&[span], &cause))?;
    }
    Ok((module, info))
}

/// Checks the types of a module that was parsed from `code`, in either language.
pub(super) fn validate(
    module: &naga::Module,
    code: &Joined,
    look_start: usize,
) -> Result<valid::ModuleInfo, Problem> {
    let mut validator = valid::Validator::new(valid::ValidationFlags::all(), valid::Capabilities::default());
    let info = validator.validate(module).map_err(|error| {
        // Spans and causes both run from the whole function to the very spot.
        let mut spans = Vec::from_iter(error.spans().map(|(span, _)| *span));
        spans.reverse();
        placed(code, look_start, &spans, &in_wgsl_terms(error.as_inner()))
    })?;
    let Some((huge, _)) =
        module.types.iter().find(|(_, ty)| ty.inner.size(module.to_ctx()) > MOST_TYPE_BYTES)
    else {
        return Ok(info);
    };
    let globals = module.global_variables.iter().filter(|(_, global)| global.ty == huge);
    let globals = globals.map(|(global, _)| module.global_variables.get_span(global));
    let locals = module.functions.iter().map(|(_, function)| &function.local_variables);
    let locals =
        locals.flat_map(|all| all.iter().filter(|(_, it)| it.ty == huge).map(|(it, _)| all.get_span(it)));
    let spans = Vec::from_iter(globals.chain(locals).chain([module.types.get_span(huge)]));
    Err(placed(code, look_start, &spans, &format!("an array may be at most {} KiB", MOST_TYPE_BYTES >> 10)))
}

/// A problem at the first of `spans` that lies in the look, or else in any file.
pub(super) fn placed(code: &Joined, look_start: usize, spans: &[naga::Span], cause: &str) -> Problem {
    let mut offsets = Vec::from_iter(spans.iter().filter_map(|span| Some(span.to_range()?.start)));
    offsets.sort_by_key(|&offset| offset < look_start);
    let cause = cause.replace(OWN, "");
    let found = offsets.into_iter().find_map(|offset| code.problem(offset, &cause));
    found.unwrap_or_else(|| Problem::new(cause))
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
