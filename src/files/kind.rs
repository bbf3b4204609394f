//! Tells what a file from anywhere is, and where under a root it belongs.

use std::path::{Path, PathBuf};

use toml::Table;

use super::art::{
    CLIPS, FIGURES, MODELS, OWN_CLIPS, PALETTES, key_of, load_clips, load_figure, load_palette,
};
use super::languages::{LANGUAGES, load_language, tag_of};
use super::levels::{is_level, is_map, level_names};
use super::tuning::{load_tuning, tuning_name};
use super::{Root, disk, has_extension, read, read_text, tiled};
use crate::games::kit::Cabinet;
use crate::problem::{Problem, parse_toml, unknown};
use crate::scene::Figure;
use crate::source::{Source, fold, named_files, tab_of};

/// The extensions of the files that users write, beside those of levels.
const EXTENSIONS: [&str; 12] =
    ["wgsl", "glsl", "ftl", "toml", "tune", "vox", "replay", "script", "tsx", "tx", "tsj", "tj"];

/// What a file is.
#[derive(Clone, Debug)]
pub enum Kind {
    /// A look, with its name.
    Look(String),
    /// One of the engine's own shaders, with its name under a root.
    Shader(String),
    /// One that no root replaces.
    BuiltIn,
    /// A text level or a Tiled map.
    Level,
    /// A Tiled tileset or template.
    Tileset,
    /// A MagicaVoxel model.
    Model,
    /// A recorded run.
    Replay,
    /// Inputs by tick.
    Script,
    /// The tuning of this game.
    Tuning(Cabinet),
    /// A palette.
    Palette,
    /// A figure in TOML.
    Figure,
    /// The animator's clips.
    Clips,
    /// Effects, instruments or a tune.
    Sound,
    /// The messages of the language with this tag.
    Catalogue(String),
}

impl Kind {
    /// Whether a file's extension is one that the arcade reads.
    pub fn is_known(path: &Path) -> bool {
        is_level(path) || EXTENSIONS.iter().any(|extension| has_extension(path, extension))
    }

    /// Goes by a file's extension, then by its folder, and then by what it holds.
    pub fn of(path: &Path, cabinets: &[Cabinet]) -> Result<Self, Problem> {
        let named = |problem: Problem| problem.in_file(path.display());
        if !path.is_file() {
            return Err(named(Problem::new("there is no such file")));
        }
        disk::check_extension(path)?;
        let whole = std::path::absolute(path).unwrap_or_default();
        Ok(match path.extension().unwrap_or_default().to_ascii_lowercase().to_str().unwrap_or_default() {
            _ if Root::embedded()
                .list("")
                .iter()
                .any(|name| Root::is_built_in(name) && whole.ends_with(name)) =>
            {
                Self::BuiltIn
            }
            "wgsl" | "glsl" => {
                let mut engine = Root::embedded().list("shaders").into_iter();
                let own = engine.find(|name| whole.ends_with(name) && !name.starts_with("shaders/looks/"));
                own.map_or_else(|| Self::Look(super::art::stem(path)), Self::Shader)
            }
            "toml" => Self::of_toml(path, &whole, cabinets).map_err(named)?,
            "tune" => Self::Sound,
            "ftl" => Self::Catalogue(tag_of(path)),
            "vox" => Self::Model,
            "replay" => Self::Replay,
            "script" => Self::Script,
            "tsx" | "tx" | "tsj" | "tj" => Self::Tileset,
            "json" if read_text(path).is_ok_and(|source| tiled::is_part(&source.text)) => Self::Tileset,
            _ if is_map(path) => Self::Level,
            _ => match read_text(path) {
                Ok(source) if super::decode(&source.text).is_ok_and(|payload| payload.level.is_none()) => {
                    Self::Replay
                }
                Ok(source) if super::holds_code(&source.text) => Self::Level,
                Ok(source) if source.text.lines().any(is_script_line) => Self::Script,
                Err(_) if !Self::is_known(path) => {
                    let known = EXTENSIONS.join(" .");
                    return Err(named(Problem::new(format!(
                        "this is none of the arcade's files: .txt .tmx .{known}"
                    ))));
                }
                _ => Self::Level,
            },
        })
    }

    fn of_toml(path: &Path, whole: &Path, cabinets: &[Cabinet]) -> Result<Self, Problem> {
        let (stem, folder) = (key_of(path), whole.parent().map(key_of).unwrap_or_default());
        let game = |name: &str| Cabinet::find(cabinets, name).ok().map(Self::Tuning);
        match (folder.as_str(), stem.as_str()) {
            ("palettes", _) => return Ok(Self::Palette),
            ("figures", _) => return Ok(Self::Figure),
            ("challenges", _) => return Ok(Self::BuiltIn),
            (_, "clips") | ("clips", _) => return Ok(Self::Clips),
            (_, "effects" | "instruments") | ("sound", _) => return Ok(Self::Sound),
            ("tuning", name) if let Some(tuning) = game(name) => return Ok(tuning),
            _ => {}
        }
        let source = disk::text(&path.display().to_string(), &read(path, disk::MOST_TOML_BYTES)?)?;
        let table: Table = source.parse(parse_toml)?;
        let by_key = |(key, value): (&String, &toml::Value)| match key.as_str() {
            "setting" | "paints" | "like" => Some(Self::Palette),
            _ if Figure::has_bone(key) => Some(Self::Figure),
            _ => game(key).or_else(|| {
                ["turn", "shift", "scale"].iter().find_map(|track| value.get(track)).map(|_| Self::Clips)
            }),
        };
        table.iter().find_map(by_key).or_else(|| game(&stem)).ok_or_else(|| {
            let tables =
                cabinets.iter().map(|cabinet| cabinet.info.name).chain(["setting", "paints", "body"]);
            let Some(first) = table.keys().next() else {
                return Problem::at(&source.text, 0, "it holds no keys");
            };
            let cause = format!("this is no tuning, palette or figure: {}", unknown("table", first, tables));
            Problem::at(&source.text, source.text.find(first).unwrap_or(0), cause)
        })
    }

    /// The name under a root of the file at `path`, if its kind has just one place there.
    pub fn name(&self, path: &Path) -> Option<String> {
        let within = |folder: &str| format!("{folder}/{}", path.file_name().unwrap_or_default().display());
        Some(match self {
            Self::Look(_) => within("shaders/looks"),
            Self::Shader(name) => name.clone(),
            Self::Tuning(cabinet) => tuning_name(*cabinet),
            Self::Palette => within(PALETTES.path),
            Self::Figure => within(FIGURES.path),
            Self::Clips if path.parent().is_some_and(|folder| folder.ends_with("clips")) => within(OWN_CLIPS),
            Self::Clips => CLIPS.to_owned(),
            Self::Sound => within("assets/sound"),
            Self::Catalogue(_) => within(LANGUAGES),
            Self::BuiltIn | Self::Level | Self::Tileset | Self::Model | Self::Replay | Self::Script => {
                return None;
            }
        })
    }

    /// Where the file under `root` called `name` should be, if the arcade never reads it where it is.
    pub fn misplaced(&self, root: &Root, name: &str, cabinets: &[Cabinet]) -> Option<String> {
        let is_listed = |&cabinet: &Cabinet| {
            let mut modes = cabinet.info.modes.iter().filter(|mode| mode.has_levels);
            modes.any(|mode| level_names(root, cabinet, mode).iter().any(|listed| listed == name))
        };
        let is_in = |folder: &str| Path::new(name).starts_with(folder);
        match self {
            Self::Level if !cabinets.iter().any(is_listed) => Some("assets/levels/GAME/MODE".into()),
            Self::Model if !is_in(FIGURES.path) && !is_in(MODELS.path) => {
                Some(format!("{} or {}", FIGURES.path, MODELS.path))
            }
            Self::Look(_) if is_in("shaders/looks") => None,
            Self::Catalogue(_) if is_in(LANGUAGES) => None,
            _ => self.name(Path::new(name)).filter(|right| !right.eq_ignore_ascii_case(name)),
        }
    }

    /// Refuses a bad tuning, palette, figure, clips file, catalogue or tileset at `path`, which `root` has taken in.
    pub fn check_asset(&self, root: &Root, path: &Path) -> Result<(), Problem> {
        let name = self.name(path).unwrap_or_default();
        match self {
            Self::Tuning(cabinet) => load_tuning(root, *cabinet).map(drop),
            Self::Palette => load_palette(root, &name).map(drop),
            Self::Figure => load_figure(root, &name).map(drop),
            Self::Clips => load_clips(root).map(drop),
            Self::Catalogue(tag) => load_language(root, tag).map(drop),
            Self::Tileset => tiled::check_part(&read_text(path)?),
            _ => Ok(()),
        }
    }
}

/// The look that a file is a tab of, or is included by, if one lies beside it or a folder up. Else that file.
pub fn whole_look(path: &Path) -> PathBuf {
    let name_of = |path: &Path| fold(&path.file_name().unwrap_or_default().to_string_lossy());
    let is_shader = |path: &Path| has_extension(path, "wgsl") || has_extension(path, "glsl");
    let holder = |part: &PathBuf| {
        let (name, folders) = (name_of(part), [part.with_file_name("."), part.with_file_name("..")]);
        let is_holder = |other: &Path| {
            let names_it = |source: Source| named_files(&source.text).any(|it| name_of(it.as_ref()) == name);
            tab_of(&name).is_some_and(|(look, _)| name_of(other) == format!("{look}.glsl"))
                || name_of(other) != name && read_text(other).is_ok_and(names_it)
        };
        let others = folders.into_iter().flat_map(std::fs::read_dir).flatten().flatten().map(|it| it.path());
        let found = others.filter(|other| is_shader(part) && is_shader(other) && is_holder(other)).min();
        found.map(|other| other.components().collect())
    };
    std::iter::successors(Some(path.to_owned()), holder).take(4).last().expect("it starts with one")
}

/// Whether a line reads like `30 tap jump`, which no row of a level does.
fn is_script_line(line: &str) -> bool {
    let is_word = |word: &str| word.len() > 2 && word.chars().all(char::is_alphabetic);
    let mut words = line.split_whitespace();
    words.next().is_some_and(|tick| tick.parse::<f64>().is_ok()) && words.next().is_some_and(is_word)
}
