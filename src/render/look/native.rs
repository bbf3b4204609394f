//! Reads a look that is written in WGSL.

use std::collections::HashSet;

use super::directives::{Directive, Part, with_includes};
use super::hooks::{self, HOOKS, Hook, Slip};
use super::maps::{Buffer, Image, reader_names};
use super::names::{self, OWN, is_name};
use super::{File, Look, sliders};
use crate::problem::Problem;
use crate::render::joined::range_of;
use crate::render::limits::spelt_out;
use crate::render::wgsl::tokens;
use crate::source::Shaders;

pub(super) fn read<'a>(shaders: &'a Shaders, main: File<'a>) -> Result<Look<'a>, Problem> {
    if let Some(pasted) = tokens(&main.source.text).windows(2).find(|pair| *pair == ["void", "mainImage"]) {
        return Err(main.problem(pasted[0], "this is GLSL: save it as .glsl"));
    }
    let mut parts = with_includes(shaders, &[main], tokens)?;
    for Part { tokens, directives, .. } in &mut parts {
        let is_in = |line: &str, token: &str| line.as_bytes().as_ptr_range().contains(&token.as_ptr());
        let mut lines = directives.iter().map(|directive| directive.line).peekable();
        tokens.retain(|token| {
            while lines.next_if(|line| line.as_bytes().as_ptr_range().end <= token.as_ptr()).is_some() {}
            !lines.peek().is_some_and(|line| is_in(line, token))
        });
    }
    let all = Vec::from_iter(parts.iter().flat_map(|part| &part.tokens).copied());
    let declared = names::declared(&all);
    let functions =
        Vec::from_iter(declared.iter().filter(|(keyword, _)| *keyword == "fn").map(|&(_, name)| name));
    let has = |words: &[&str]| all.windows(words.len()).any(|found| found == words);
    let says =
        |switch| has(&["const", switch, "=", "true"]) || has(&["const", switch, ":", "bool", "=", "true"]);
    let mut look = Look {
        hooks: HOOKS.iter().map(|hook| hook.name).filter(|hook| functions.contains(hook)).collect(),
        is_bare: says("BARE"),
        lightens: says("SEE_THROUGH"),
        discards: all.contains(&"discard"),
        ..Look::default()
    };
    for directive in parts.iter().flat_map(|part| &part.directives) {
        obey(directive, shaders, &functions, &mut look)?;
    }

    let maps = look.images.iter().map(|it| &it.name).chain(look.buffers.iter().map(|it| &it.name));
    let readers = Vec::from_iter(maps.flat_map(|name| reader_names(name)));
    let own = declared.iter().map(|&(_, name)| name).filter(|name| !look.hooks.contains(name));
    let own = HashSet::from_iter(own.chain(readers.iter().map(String::as_str)));
    for part @ Part { file, tokens, directives } in &parts {
        let mut edits = sliders::read(part, &mut look.parameters)?;
        let renamed = |name| (range_of(&file.source.text, name), format!("{name}{OWN}"));
        edits.extend(
            names::uses(tokens, &own)
                .into_iter()
                .map(renamed)
                .chain(directives.iter().map(Directive::removal)),
        );
        edits.sort_by_key(|(range, _)| range.start);
        edits.dedup_by_key(|(range, _)| range.start);
        look.code.add_wgsl(file.source, edits);
    }

    let placed = |(token, cause): Slip| {
        let holds = |part: &&Part| part.file.source.text.as_bytes().as_ptr_range().contains(&token.as_ptr());
        parts.iter().find(holds).map_or(main, |part| part.file).problem(token, cause)
    };
    let first = all.first().copied().unwrap_or(&main.source.text);
    slip(&look, &all, &functions, first).map_or_else(|| spelt_out(&all), Err).map_err(placed)?;
    let of_buffers = look.buffers.iter().map(|buffer| Hook::of_buffer(&buffer.name));
    let wrong = HOOKS.into_iter().chain(of_buffers).find_map(|hook| hook.wrong_signature(&all));
    look.wrong_signature = wrong.map(placed);
    Ok(look)
}

fn obey(
    directive: &Directive,
    shaders: &Shaders,
    functions: &[&str],
    look: &mut Look,
) -> Result<(), Problem> {
    let is_taken = |name: &str| {
        look.images.iter().any(|it| it.name == name) || look.buffers.iter().any(|it| it.name == name)
    };
    let (is_image, is_buffer) = (directive.is("image"), directive.is("buffer"));
    match directive.words[..] {
        _ if directive.is("include") => Ok(()),
        _ if !is_image && !is_buffer => Err(directive.unknown(&["include", "image", "buffer"])),
        [_, name, ..] if is_taken(name) => Err(directive.problem(format!("there is a `{name}` already"))),
        [_, name, file, ref usage @ ..] if is_image && is_name(name) && usage.len() < 2 => Image::add(
            &mut look.images,
            shaders,
            directive,
            [name, file, usage.first().unwrap_or(&"texture")],
        ),
        _ if is_image => Err(directive.problem("write it as `#image NAME \"FILE.png\"`")),
        [_, name, ..] if !functions.contains(&name) || look.hooks.contains(&name) => {
            let wanted = Hook::of_buffer(name).signature();
            Err(directive.problem(format!("a buffer is drawn by a function of its own name: `{wanted}`")))
        }
        _ if look.is_bare => Err(directive.problem("a look that is `BARE` has no buffers")),
        [_, name, ref extent @ ..] if extent.len() < 2 => {
            Buffer::add(&mut look.buffers, name, extent.first().unwrap_or(&"1"))
                .map_err(|cause| directive.problem(cause))
        }
        _ => Err(directive.problem("write it as `#buffer NAME 0.5`")),
    }
}

/// Finds what may be sound WGSL, but cannot be what was meant.
fn slip<'a>(look: &Look, tokens: &[&'a str], functions: &[&'a str], first: &'a str) -> Option<Slip<'a>> {
    let find = |wanted: &[[&str; 2]]| tokens.windows(2).find(|pair| wanted.iter().any(|it| it == pair));
    if let Some(token) =
        find(&[["@", "group"]]).map(|pair| &pair[0]).or(tokens.iter().find(|&&it| it == "override"))
    {
        let cause = "a look has no bindings or overrides of its own: read `frame`, or declare a slider, an image or a buffer";
        return Some((token, cause.to_owned()));
    }
    let none = || {
        let hooks = HOOKS.map(|hook| format!("`{}`", hook.signature())).join(", ");
        look.hooks.is_empty().then(|| (first, format!("a look needs one of these: {hooks}")))
    };
    let too_much = || {
        let pair =
            find(&[["fn", "sky"], ["fn", "post"], ["const", "SEE_THROUGH"]]).filter(|_| look.is_bare)?;
        Some((pair[1], format!("a look that is `BARE` has no `{}`", pair[1])))
    };
    hooks::misspelt(tokens, functions, &look.hooks).or_else(none).or_else(too_much)
}
