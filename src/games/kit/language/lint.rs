//! Reads a catalogue, and finds the faults that Fluent would only show in the middle of a game.

use std::collections::{HashMap, HashSet};

use fluent_bundle::FluentResource;

use crate::problem::{Problem, unknown};
use crate::source::Source;

/// The parser calls itself for each bracket within a bracket.
const DEEPEST: usize = 32;
/// Messages for levels and for names in code need no English one, since their English is elsewhere.
const FREE_NAMES: [&str; 3] = ["-level-", "term-", "reason-"];

pub(super) fn parse(text: String) -> Result<FluentResource, Problem> {
    for (_, entry) in entries(&text) {
        if entry.matches(['{', '(']).count() > DEEPEST {
            return Err(Problem::at_part(&text, entry, format!("a message has at most {DEEPEST} brackets")));
        }
    }
    FluentResource::try_new(text)
        .map_err(|(resource, errors)| Problem::at(resource.source(), errors[0].pos.start, &errors[0].kind))
}

/// Refuses a translation that has a message which English has not, or asks for an argument that
/// the English message is not given.
pub(super) fn compare(own: &Source, english: &[Source]) -> Result<(), Problem> {
    let originals: HashMap<_, _> = english.iter().flat_map(|source| entries(&source.text)).collect();
    let fault = |part, cause| Err(Problem::at_part(&own.text, part, cause).in_file(&own.path));
    for (name, entry) in entries(&own.text).filter(|(name, _)| is_message(name)) {
        match originals.get(name) {
            Some(original) => {
                if let Some(stranger) =
                    arguments(entry).find(|&it| arguments(original).all(|known| known != it))
                {
                    return fault(stranger, unknown("argument", stranger, arguments(original)));
                }
            }
            None if FREE_NAMES.iter().any(|part| name.contains(part)) => {}
            None => {
                let mut nearest = Vec::from_iter(originals.keys().filter(|name| is_message(name)));
                nearest.sort_by_cached_key(|&&known| {
                    (strsim::osa_distance(known, &name[..name.floor_char_boundary(80)]), known)
                });
                return fault(name, unknown("message", name, nearest.iter().take(3)));
            }
        }
    }
    Ok(())
}

pub(super) fn untranslated<'a>(english: &'a [Source], own: &[Source]) -> Vec<&'a str> {
    let mut seen: HashSet<_> =
        own.iter().flat_map(|source| entries(&source.text)).map(|it| it.0.to_owned()).collect();
    let names = english.iter().flat_map(|source| entries(&source.text)).map(|(name, _)| name);
    names.filter(|name| is_message(name) && seen.insert((*name).to_owned())).collect()
}

/// Each entry's name and its whole text. One begins at each line that begins with a name and `=`.
fn entries(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let is_name =
        |word: &str| !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
    let mut names = text
        .lines()
        .filter_map(|line| Some(line.split_once('=')?.0.trim_end()))
        .filter(move |it| is_name(it))
        .peekable();
    let offset = |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
    std::iter::from_fn(move || {
        let name = names.next()?;
        let entry = &text[offset(name)..names.peek().map_or(text.len(), |next| offset(next))];
        Some((name, entry))
    })
}

/// As against a term, whose name begins with a hyphen.
fn is_message(name: &str) -> bool {
    !name.starts_with('-')
}

/// The names of the `$arguments` that stand in braces.
fn arguments(entry: &str) -> impl Iterator<Item = &str> {
    let lines = entry.lines().filter(|line| !line.starts_with('#'));
    let after_signs =
        lines.flat_map(|line| line.split('{').skip(1)).filter_map(|it| it.trim_start().strip_prefix('$'));
    after_signs.filter_map(|rest| rest.split(|c: char| !c.is_alphanumeric() && !"-_".contains(c)).next())
}
