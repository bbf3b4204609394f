//! Loads `assets/`: art, tuning and levels.

use std::collections::BTreeMap;
use std::path::Path;

use super::{Root, has_extension, read_text};
use crate::arcade::{Content, Listed};
use crate::games::kit::{Art, Cabinet, Level, Mode, Palette, Tuning};
use crate::problem::{Problem, parse_toml, unknown};
use crate::scene::Figure;
use crate::source::Source;

const PALETTES: &str = "assets/palettes";
const FIGURES: &str = "assets/figures";
const CLIPS: &str = "assets/clips.toml";

/// Loads everything. For a file that is bad, the embedded copy stands in.
pub fn load_content(root: &Root, cabinets: &[Cabinet]) -> (Content, Vec<Problem>) {
    let mut content = Content::bare(cabinets);
    let mut problems = refresh_content(root, &mut content);
    if !problems.is_empty() {
        refresh_content(&Root::embedded(), &mut content);
        problems = refresh_content(root, &mut content);
    }
    (content, problems)
}

/// Reads every file again. For one that is bad, what was there before stays.
pub fn refresh_content(root: &Root, content: &mut Content) -> Vec<Problem> {
    let mut problems = refresh_art(root, &mut content.art);
    for shelf in &mut content.shelves {
        let cabinet = shelf.cabinet;
        match load_tuning(root, cabinet) {
            Ok(tuning) => shelf.tuning = tuning,
            Err(problem) => problems.push(problem),
        }
        for mode in cabinet.info.modes.iter().filter(|mode| mode.level.is_some()) {
            let before = shelf.levels.remove(mode.name).unwrap_or_default();
            let load = |name: String| {
                let kept =
                    || before.iter().find(|listed| name.ends_with(&format!("/{}", listed.file))).cloned();
                listed_level(root, cabinet, &name)
                    .map_err(|problem| problems.push(problem))
                    .ok()
                    .or_else(kept)
            };
            shelf
                .levels
                .insert(mode.name, level_names(root, cabinet, mode).into_iter().filter_map(load).collect());
        }
    }
    problems
}

/// Reads the palettes, figures and clips. For a file that is bad, what was there before stays.
pub fn refresh_art(root: &Root, art: &mut Art) -> Vec<Problem> {
    let mut problems = refresh(root, PALETTES, &mut art.palettes, |name| {
        let mut palette = root.text(name)?.parse(Palette::parse)?;
        let shipped = Root::embedded().text(name).and_then(|source| source.parse(Palette::parse));
        palette.paints =
            shipped.into_iter().flat_map(|shipped| shipped.paints).chain(palette.paints).collect();
        Ok(palette)
    });
    problems.extend(refresh(root, FIGURES, &mut art.figures, |name| root.text(name)?.parse(Figure::parse)));
    match root.text(CLIPS).and_then(|source| source.parse(parse_toml)) {
        Ok(motions) => art.motions = motions,
        Err(problem) => problems.push(problem),
    }
    problems
}

/// A game's defaults, with its file under the root laid over them if there is one.
pub fn load_tuning(root: &Root, cabinet: Cabinet) -> Result<Tuning, Problem> {
    let (mut tuning, name) =
        (Tuning::defaults(cabinet.info), format!("assets/tuning/{}.toml", cabinet.info.name));
    if root.is_on_disk(&name) {
        tuning.layer(&root.text(&name)?)?;
        cabinet.check_tuning(&tuning).map_err(|problem| problem.in_file(root.path(&name)))?;
    }
    Ok(tuning)
}

/// The level that a mode is played on when none is chosen, if that is one of `assets/`.
pub fn first_level(root: &Root, cabinet: Cabinet, mode: &Mode) -> Result<Option<Listed>, Problem> {
    let first = level_names(&Root::embedded(), cabinet, mode).into_iter().next();
    first.map(|name| listed_level(root, cabinet, &name)).transpose()
}

/// Reads a level from anywhere.
pub fn load_loose_level(root: &Root, cabinet: Cabinet, path: &Path) -> Result<Listed, Problem> {
    Ok(Listed {
        file: loose_name(path),
        level: parse_level(root, cabinet, &read_text(path)?)?,
        shipped: false,
    })
}

/// The [`Listed::file`] of a level from outside the root.
pub fn loose_name(path: &Path) -> String {
    Path::new(".").join(path).display().to_string()
}

/// A mode's level files: the shipped ones, and then the user's.
fn level_names(root: &Root, cabinet: Cabinet, mode: &Mode) -> Vec<String> {
    let folder = format!("assets/levels/{}/{}", cabinet.info.name, mode.name);
    let shipped = Root::embedded().list(&folder);
    let mut names: Vec<_> =
        root.list(&folder).into_iter().filter(|name| has_extension(name, "txt")).collect();
    names.sort_by_key(|name| !shipped.contains(name));
    names
}

fn listed_level(root: &Root, cabinet: Cabinet, name: &str) -> Result<Listed, Problem> {
    let read = |root: &Root| parse_level(root, cabinet, &root.text(name)?);
    let level = read(root)?;
    let shipped = !root.is_on_disk(name) || read(&Root::embedded()).is_ok_and(|shipped| shipped == level);
    Ok(Listed { file: name.rsplit('/').next().unwrap_or(name).to_owned(), level, shipped })
}

fn parse_level(root: &Root, cabinet: Cabinet, source: &Source) -> Result<Level, Problem> {
    let mut level = source.parse(|text| {
        let level = cabinet.parse_level(text)?;
        let palettes: Vec<_> = root.list(PALETTES).iter().map(|name| key_of(name)).collect();
        match level.setting.as_ref().filter(|setting| !palettes.contains(setting)) {
            Some(setting) => {
                let offset = text.to_ascii_lowercase().find("setting").unwrap_or(0);
                Err(Problem::at(text, offset, unknown("setting", setting, palettes)))
            }
            None => Ok(level),
        }
    })?;
    if level.name.is_empty() {
        level.name = stem(&source.path);
    }
    Ok(level)
}

/// Brings a table of things up to date with the TOML files of a folder.
fn refresh<T>(
    root: &Root,
    folder: &str,
    things: &mut BTreeMap<String, T>,
    load: impl Fn(&str) -> Result<T, Problem>,
) -> Vec<Problem> {
    let names: Vec<_> = root.list(folder).into_iter().filter(|name| has_extension(name, "toml")).collect();
    things.retain(|key, _| names.iter().any(|name| key_of(name) == *key));
    names.iter().filter_map(|name| load(name).map(|thing| things.insert(key_of(name), thing)).err()).collect()
}

/// The name by which a view asks for what a file holds.
fn key_of(name: &str) -> String {
    stem(name).to_lowercase()
}

fn stem(path: &str) -> String {
    Path::new(path).file_stem().unwrap_or_default().display().to_string()
}
