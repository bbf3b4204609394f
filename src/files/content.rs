//! Loads `assets/`: art, languages, tuning and levels.

use std::collections::BTreeSet;

use super::Root;
use super::art::refresh_art;
use super::disk::check_extension;
use super::languages::refresh_languages;
use super::levels::{LevelLoader, file_name, level_names, tell_apart};
use super::tuning::load_tuning;
use crate::arcade::{Content, KeyMap};
use crate::games::kit::{Cabinet, Language};
use crate::problem::{Problem, unknown};

/// Loads everything. For a file that is bad, the embedded copy stands in.
pub fn load_content(root: &Root, cabinets: &[Cabinet]) -> (Content, Vec<Problem>) {
    let mut content = Content::bare(cabinets);
    let mut problems = refresh_content(root, &mut content);
    if !problems.is_empty() {
        refresh_content(&root.shipped(), &mut content);
        problems = refresh_content(root, &mut content);
    }
    (content, problems)
}

/// Reads every file again. For one that is bad, what was there before stays.
pub fn refresh_content(root: &Root, content: &mut Content) -> Vec<Problem> {
    let mut problems = refresh_art(root, &mut content.art);
    problems.extend(refresh_languages(root, &mut content.languages));
    let names = ["shaders", "assets"].into_iter().flat_map(|tree| root.list(tree));
    problems.extend(
        names
            .filter(|name| check_extension(name).is_err())
            .filter_map(|name| check_extension(root.path(&name)).err()),
    );
    for loaded in &mut content.games {
        let cabinet = loaded.cabinet;
        problems.extend(KeyMap::faults_of(cabinet.info));
        problems.extend(load_tuning(root, cabinet).map(|tuning| loaded.tuning = tuning).err());
        let loader = LevelLoader::new(root, cabinet, &loaded.tuning, &content.art.palettes);
        for mode in cabinet.info.modes.iter().filter(|mode| mode.has_levels) {
            let before = loaded.levels.remove(mode.name).unwrap_or_default();
            let load = |name: String| {
                let kept = || before.iter().find(|listed| listed.file == file_name(&name)).cloned();
                loader.listed(&name).map_err(|problem| problems.push(problem)).ok().or_else(kept)
            };
            let mut levels: Vec<_> = level_names(root, cabinet, mode).into_iter().filter_map(load).collect();
            tell_apart(&mut levels);
            loaded.levels.insert(mode.name, levels);
        }
    }
    // A level that two modes share has been read twice.
    let mut told = BTreeSet::new();
    problems.retain(|problem| told.insert(problem.to_string()));
    problems
}

/// The language with a tag, such as that of `--language`.
pub fn find_language(root: &Root, tag: &str) -> Result<Language, Problem> {
    let mut content = Content::bare(&[]);
    refresh_languages(root, &mut content.languages).into_iter().try_for_each(Err)?;
    content
        .language(tag)
        .cloned()
        .ok_or_else(|| Problem::new(unknown("language", tag, content.languages.keys())))
}
