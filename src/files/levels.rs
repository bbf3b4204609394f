//! Loads levels, as text or from Tiled, and works out which game a loose one is for.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use super::art::{MODELS, PALETTES, load_palette, stem};
use super::disk::check_extension;
use super::tuning::load_tuning;
use super::{Reading, Root, decode, has_extension, holds_code, read_text, tiled};
use crate::arcade::LevelEntry;
use crate::games::kit::{Cabinet, Info, Level, ModeInfo, Palette, Tuning};
use crate::problem::{Problem, unknown};
use crate::source::Source;

/// Tiled's maps. LDtk's are read only to say what to export.
const MAPS: [&str; 4] = ["tmx", "tmj", "json", "ldtk"];

/// A level from outside the menus.
#[derive(Clone, Debug)]
pub struct LooseLevel {
    /// The game that it was read for.
    pub cabinet: Cabinet,
    /// The mode that its folder names, or else the first that is played on levels.
    pub mode: &'static ModeInfo,
    /// The level.
    pub listed: LevelEntry,
    /// What was made of it, if it is a map.
    pub reading: Reading,
}

/// The level that a mode is played on when none is chosen, if that is one of `assets/`.
pub fn first_level(
    root: &Root,
    cabinet: Cabinet,
    tuning: &Tuning,
    mode: &ModeInfo,
) -> Result<Option<LevelEntry>, Problem> {
    let first = level_names(&root.shipped(), cabinet, mode).into_iter().next();
    first.map(|name| LevelLoader::new(root, cabinet, tuning, &palettes(root)).listed(&name)).transpose()
}

/// Reads a level from anywhere.
pub fn load_loose_level(
    root: &Root,
    cabinet: Cabinet,
    tuning: &Tuning,
    path: &Path,
) -> Result<LevelEntry, Problem> {
    LevelLoader::new(root, cabinet, tuning, &palettes(root)).loose(
        path,
        &read_text(path)?,
        &mut Reading::default(),
    )
}

/// Reads a level for whichever of these games suits it: the one that its code or a folder above it
/// names, else the one that knows the most of what it holds, else the earliest.
pub fn place_level(root: &Root, cabinets: &[Cabinet], path: &Path) -> Result<LooseLevel, Problem> {
    let (source, palettes, whole) =
        (read_text(path)?, palettes(root), std::path::absolute(path).unwrap_or_default());
    let distance = |name| whole.iter().rev().skip(1).take(2).position(|part| part.eq_ignore_ascii_case(name));
    let payload = holds_code(&source.text).then(|| decode(&source.text).ok()).flatten();
    let attempt = |&cabinet: &Cabinet| {
        let modes = cabinet.info.modes.iter().filter(|mode| mode.has_levels);
        let mode = modes.min_by_key(|mode| {
            (payload.as_ref().is_some_and(|it| it.mode != mode.name), distance(mode.name) != Some(0))
        })?;
        let mut reading = Reading::default();
        // What is wrong with the tuning is reported with it.
        let tuning = load_tuning(root, cabinet).unwrap_or_else(|_| Tuning::defaults(cabinet.info));
        let loader = LevelLoader::new(root, cabinet, &tuning, &palettes);
        let read = loader.loose(path, &source, &mut reading);
        let misfits = match &payload {
            Some(_) => 0,
            None if is_map(path) => reading.notes.len() + usize::from(reading.flaw.is_some()),
            None => Level::count_unknown(&source.text, cabinet.info.tiles, &loader.kinds),
        };
        let is_named =
            payload.as_ref().map_or(distance(cabinet.info.name).is_some(), |it| it.game == cabinet.info.name);
        Some((
            (!is_named, misfits, read.is_err()),
            read.map(|listed| LooseLevel { cabinet, mode, listed, reading }),
        ))
    };
    let best = cabinets.iter().filter_map(attempt).min_by_key(|(rank, _)| *rank);
    best.map_or_else(
        || Err(Problem::new("this game is not played on levels").in_file(&source.path)),
        |(_, read)| read,
    )
}

/// The file of a level, and the tilesets and templates that reading it comes to.
pub fn level_files(path: &Path) -> Vec<PathBuf> {
    let mut files = vec![path.to_owned()];
    if let Some(Ok(source)) = is_map(path).then(|| read_text(path)) {
        let mut open = |path: &Path| {
            files.push(path.to_owned());
            read_part(path)
        };
        _ = tiled::to_text(&source, path.parent().unwrap_or(path), &Info::DEFAULT, &[], &mut open);
    }
    files
}

/// The [`LevelEntry::file`] of a level from outside the root.
pub fn loose_name(path: &Path) -> String {
    Path::new(".").join(path).display().to_string()
}

/// Where a level was read from, unless it came from a code or a replay.
pub fn level_path(root: &Root, cabinet: Cabinet, LevelEntry { file, .. }: &LevelEntry) -> Option<PathBuf> {
    match Path::new(file).components().next()? {
        Component::Normal(_) => {
            Some(root.path(&format!("assets/levels/{}/{file}", cabinet.info.name)).into())
        }
        _ => Some(file.into()),
    }
}

/// A mode's level files: the shipped ones, and then the user's. Those that lie in the game's own
/// folder belong to its first mode with levels.
pub(super) fn level_names(root: &Root, cabinet: Cabinet, mode: &ModeInfo) -> Vec<String> {
    let games = Path::new("assets/levels").join(cabinet.info.name);
    let (folder, first) = (
        format!("assets/levels/{}", cabinet.info.name),
        cabinet.info.modes.iter().find(|mode| mode.has_levels),
    );
    let (shipped, mut names) = (root.shipped().list(&folder), Vec::from_iter(root.list(&folder)));
    let is_stray =
        |name: &Path, own| first.is_some_and(|first| first.name == own) && name.parent() == Some(&games);
    let place = |name: &Path| {
        mode.level_folders().position(|own| name.starts_with(games.join(own)) || is_stray(name, own))
    };
    names.retain(|name| is_level(name) && check_extension(name).is_ok() && place(Path::new(name)).is_some());
    names.retain(|name| {
        !(has_extension(name, "json") && root.text(name).is_ok_and(|it| tiled::is_part(&it.text)))
    });
    names.sort_by_key(|name| (!shipped.contains(name), place(Path::new(name))));
    names
}

/// The [`LevelEntry::file`] of a level under the root: what follows `assets/levels/GAME/`.
pub(super) fn file_name(name: &str) -> &str {
    name.splitn(4, '/').last().unwrap_or(name)
}

/// Adds its file to the name of each of the user's levels that shares one, since scores go by name.
pub(super) fn tell_apart(levels: &mut [LevelEntry]) {
    let mut counts = BTreeMap::<String, usize>::new();
    levels.iter().for_each(|listed| *counts.entry(listed.level.name.clone()).or_default() += 1);
    for listed in levels.iter_mut().filter(|listed| !listed.shipped && counts[&listed.level.name] > 1) {
        listed.level.name = format!("{} ({})", listed.level.name, listed.file);
    }
}

pub(super) fn is_level(path: impl AsRef<Path>) -> bool {
    has_extension(&path, "txt") || is_map(path)
}

/// Whether a file's name is that of a Tiled map.
pub fn is_map(path: impl AsRef<Path>) -> bool {
    MAPS.iter().any(|extension| has_extension(&path, extension))
}

/// The palettes that can be read. What is wrong with the others is reported with the art.
fn palettes(root: &Root) -> BTreeMap<String, Palette> {
    let mut palettes = BTreeMap::new();
    PALETTES.refresh(root, &mut palettes, load_palette);
    palettes
}

/// A map can name anything, and a pipe or a device would be waited on for ever.
fn read_part(path: &Path) -> Result<Source, Problem> {
    if path.is_file() {
        read_text(path)
    } else {
        Err(Problem::new("there is no such file").in_file(path.display()))
    }
}

/// Reads one game's levels, and holds them to the kinds, palettes and models that there are.
pub(super) struct LevelLoader<'a> {
    root: &'a Root,
    cabinet: Cabinet,
    palettes: &'a BTreeMap<String, Palette>,
    kinds: Vec<String>,
    /// What every setting of the game's shipped levels has, and so what the game draws with.
    needed_paints: Vec<&'a String>,
}

impl<'a> LevelLoader<'a> {
    pub fn new(
        root: &'a Root,
        cabinet: Cabinet,
        tuning: &Tuning,
        palettes: &'a BTreeMap<String, Palette>,
    ) -> Self {
        let embedded = root.shipped();
        let shipped = embedded.sources(&format!("assets/levels/{}", cabinet.info.name), "txt").into_values();
        let setting = |source: Source| palettes.get(&cabinet.parse_level(&source.text).ok()?.setting?);
        let needed_paints = Palette::paints_in_all(shipped.flatten().filter_map(setting));
        Self { root, cabinet, palettes, kinds: cabinet.kinds(tuning).unwrap_or_default(), needed_paints }
    }

    /// Reads a level under the root.
    pub fn listed(&self, name: &str) -> Result<LevelEntry, Problem> {
        let read = |root: &Root| {
            let folder = Path::new(name).parent().unwrap_or(Path::new(""));
            self.read(
                &root.text(name)?,
                folder,
                &mut |path| root.text(&tidied(path)),
                &mut Reading::default(),
            )
        };
        let level = read(self.root)?;
        let is_embedded = !self.root.is_on_disk(name) && !is_map(name);
        let shipped = is_embedded || read(&self.root.shipped()).is_ok_and(|shipped| shipped == level);
        Ok(LevelEntry { file: file_name(name).to_owned(), level, shipped })
    }

    fn loose(&self, path: &Path, source: &Source, reading: &mut Reading) -> Result<LevelEntry, Problem> {
        check_extension(path)?;
        let level = self.read(source, path.parent().unwrap_or(path), &mut read_part, reading)?;
        Ok(LevelEntry { file: loose_name(path), level, shipped: false })
    }

    fn read(
        &self,
        source: &Source,
        folder: &Path,
        open: tiled::Open,
        reading: &mut Reading,
    ) -> Result<Level, Problem> {
        // A line of the text that a map or a code comes to is no line of the user's file.
        let unplaced = |problem: Problem| Problem::new(problem.cause).in_file(&source.path);
        let mut level = if is_map(&source.path) {
            let text;
            (text, *reading) = tiled::to_text(source, folder, self.cabinet.info, &self.kinds, open)?;
            self.cabinet.parse_level(&text).map_err(unplaced)?
        } else if holds_code(&source.text) && self.cabinet.parse_level(&source.text).is_err() {
            decode(&source.text).and_then(|payload| payload.level_for(self.cabinet)).map_err(unplaced)?
        } else {
            source.parse(|text| self.cabinet.parse_level(text))?
        };
        level.setting.iter().try_for_each(|name| blame(source, "setting", name, self.check_setting(name)))?;
        level
            .props
            .iter()
            .try_for_each(|prop| blame(source, "model", &prop.model, self.check_model(&prop.model)))?;
        if let Some((_, kind)) = level.kinds.iter().find(|(_, kind)| !self.kinds.contains(kind)) {
            blame(source, "kinds", kind, Err(unknown("kind", kind, &self.kinds)))?;
        }
        if level.name.is_empty() {
            level.name = stem(&source.path);
        }
        Ok(level)
    }

    fn check_setting(&self, name: &str) -> Result<(), String> {
        let lacks =
            |palette: &Palette| self.needed_paints.iter().find(|&&paint| !palette.paints.contains_key(paint));
        let fitting: Vec<_> =
            self.palettes.iter().filter(|(_, it)| lacks(it).is_none()).map(|(name, _)| &**name).collect();
        match self.palettes.get(name).map(lacks) {
            Some(Some(paint)) => Err(format!(
                "the palette `{name}` lacks paints that {} draws with, such as `{paint}`: \
                 choose from {}, or begin its file with `like = \"{}\"`",
                self.cabinet.info.name,
                fitting.join(", "),
                fitting[0],
            )),
            None if !PALETTES.files(self.root).contains_key(name) => Err(unknown("setting", name, fitting)),
            _ => Ok(()),
        }
    }

    fn check_model(&self, name: &str) -> Result<(), String> {
        let models = MODELS.files(self.root);
        let advice = || format!("{} (models go in {})", unknown("model", name, models.keys()), MODELS.path);
        models.contains_key(name).then_some(()).ok_or_else(advice)
    }
}

/// Places a heading's fault on the line that has both its key and its value.
fn blame(source: &Source, key: &str, value: &str, checked: Result<(), String>) -> Result<(), Problem> {
    checked.map_err(|cause| {
        let text = source.text.to_ascii_lowercase();
        let mut lines = text.lines().filter(|line| line.contains(key));
        let found = lines.find_map(|line| line.rfind(value).map(|at| &line[at..])).unwrap_or(&text);
        Problem::at(&source.text, found.as_ptr().addr() - text.as_ptr().addr(), cause).in_file(&source.path)
    })
}

/// A path without its `..`s, which no embedded file's name has.
fn tidied(path: &Path) -> String {
    let mut tidy = PathBuf::new();
    for part in path.components() {
        match part {
            Component::ParentDir if tidy.file_name().is_some() => _ = tidy.pop(),
            part => tidy.push(part),
        }
    }
    tidy.display().to_string()
}
