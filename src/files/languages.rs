//! Loads the catalogues: every `TAG.ftl` in and below `assets/languages/`.

use std::collections::{BTreeMap, BTreeSet};

use super::art::key_of;
use super::{Root, has_extension};
use crate::games::kit::Language;
use crate::problem::Problem;
use crate::source::Source;

pub(super) const LANGUAGES: &str = "assets/languages";

/// Brings the languages up to date. For one with a bad file, what was there before stays.
pub(super) fn refresh_languages(root: &Root, languages: &mut BTreeMap<String, Language>) -> Vec<Problem> {
    let tags = BTreeSet::from_iter(files(root).map(|name| tag_of(&name)));
    languages.retain(|tag, _| tags.contains(tag));
    let refresh =
        |tag: String| load_language(root, &tag).map(|language| languages.insert(tag, language)).err();
    let mut problems = Vec::from_iter(tags.into_iter().filter_map(refresh));
    problems.dedup();
    problems
}

pub(super) fn load_language(root: &Root, tag: &str) -> Result<Language, Problem> {
    let own = if tag == Language::ENGLISH { Vec::new() } else { catalogues(root, tag)? };
    Language::new(tag, &catalogues(root, Language::ENGLISH)?, &own)
}

/// The names of the messages that the language of a catalogue lacks.
pub fn untranslated(root: &Root, catalogue: &std::path::Path) -> Result<Vec<String>, Problem> {
    let (english, own) = (catalogues(root, Language::ENGLISH)?, catalogues(root, &tag_of(catalogue))?);
    Ok(Language::untranslated(&english, &own).into_iter().map(Into::into).collect())
}

/// A language's embedded files, and then the user's, which need hold only what they change.
fn catalogues(root: &Root, tag: &str) -> Result<Vec<Source>, Problem> {
    let shipped = root.shipped();
    let embedded = files(&shipped).filter(|name| tag_of(name) == tag).map(|name| shipped.text(&name));
    let own =
        files(root).filter(|name| tag_of(name) == tag && root.is_on_disk(name)).map(|name| root.text(&name));
    embedded.chain(own).collect()
}

fn files(root: &Root) -> impl Iterator<Item = String> + use<> {
    root.list(LANGUAGES).into_iter().filter(|name| has_extension(name, "ftl"))
}

pub(super) fn tag_of(name: impl AsRef<std::path::Path>) -> String {
    key_of(name).replace('_', "-")
}
