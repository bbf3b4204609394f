//! Loads palettes, figures, clips and models.

use std::collections::BTreeMap;
use std::path::Path;

use toml::Table;
use unicode_normalization::UnicodeNormalization;

use super::{Root, has_extension, vox};
use crate::games::kit::{Art, Palette};
use crate::problem::{Problem, parse_toml, unknown};
use crate::scene::model::Model;
use crate::scene::{Figure, Motion};
use crate::source::fold;

/// A folder of `assets/` in which each file is a thing that is asked for by name.
#[derive(Clone, Copy)]
pub(super) struct Folder {
    pub path: &'static str,
    /// Of two files with the same name, the one with the later extension counts.
    extensions: &'static [&'static str],
}

pub(super) const PALETTES: Folder = Folder { path: "assets/palettes", extensions: &["toml"] };
pub(super) const FIGURES: Folder = Folder { path: "assets/figures", extensions: &["toml", "vox"] };
pub(super) const MODELS: Folder = Folder { path: "assets/models", extensions: &["vox"] };
pub(super) const CLIPS: &str = "assets/clips.toml";
pub(super) const OWN_CLIPS: &str = "assets/clips";
/// How many palettes may be `like` one another in a row.
const LONGEST_LIKENESS: usize = 8;

impl Folder {
    /// Its files, by the names that they are asked for by.
    pub fn files(self, root: &Root) -> BTreeMap<String, String> {
        let all = root.list(self.path);
        let with = |extension| all.iter().filter(move |name| has_extension(name, extension));
        self.extensions.iter().copied().flat_map(with).map(|name| (key_of(name), name.clone())).collect()
    }

    /// Brings a table of its things up to date. For a file that is bad, what was there before stays.
    pub fn refresh<T>(
        self,
        root: &Root,
        things: &mut BTreeMap<String, T>,
        load: fn(&Root, &str) -> Result<T, Problem>,
    ) -> Vec<Problem> {
        let files = self.files(root);
        things.retain(|key, _| files.contains_key(key));
        let refresh =
            |(key, name): (String, String)| load(root, &name).map(|thing| things.insert(key, thing)).err();
        files.into_iter().filter_map(refresh).collect()
    }
}

/// Reads the palettes, figures, clips and models. For a file that is bad, what was there before stays.
pub fn refresh_art(root: &Root, art: &mut Art) -> Vec<Problem> {
    let mut problems = PALETTES.refresh(root, &mut art.palettes, load_palette);
    problems.extend(FIGURES.refresh(root, &mut art.figures, load_figure));
    problems
        .extend(MODELS.refresh(root, &mut art.models, |root, name| Ok(Figure::scenery(&model(root, name)?))));
    problems.extend(load_clips(root).map(|motions| art.motions = motions).err());
    problems.dedup();
    problems
}

/// A palette is laid over the one that it is `like`, or else over the embedded one of its name.
pub(super) fn load_palette(root: &Root, name: &str) -> Result<Palette, Problem> {
    let whole = palette_table(root, name, LONGEST_LIKENESS)?;
    whole.try_into().map_err(|error| Problem::new(error).in_file(root.path(name)))
}

fn palette_table(root: &Root, name: &str, depth: usize) -> Result<Table, Problem> {
    let (source, embedded) = (root.text(name)?, root.shipped());
    let like = source.parse(Palette::parse)?.like.map(|like| key_of(&like));
    let base = match like.filter(|like| *like != key_of(name)) {
        Some(like) => {
            let (files, at) = (PALETTES.files(root), source.text.find("like").unwrap_or(0));
            let fault = |cause| Problem::at(&source.text, at, cause).in_file(&source.path);
            let other = files.get(&like).ok_or_else(|| fault(unknown("palette", &like, files.keys())))?;
            let endless = || {
                fault(format!("palettes are like each other in a ring, or more than {LONGEST_LIKENESS} deep"))
            };
            Some(palette_table(root, other, depth.checked_sub(1).ok_or_else(endless)?)?)
        }
        None => {
            let shipped = PALETTES.files(&embedded).remove(&key_of(name)).filter(|_| root.is_on_disk(name));
            shipped.map(|shipped| palette_table(&embedded, &shipped, LONGEST_LIKENESS)).transpose()?
        }
    };
    let mut whole = base.unwrap_or_default();
    for (key, own) in source.parse(parse_toml::<Table>)? {
        if let (toml::Value::Table(own), Some(part)) =
            (own, whole.entry(key).or_insert(Table::new().into()).as_table_mut())
        {
            part.extend(own.into_iter().map(|(key, value)| (fold(&key), value)));
        }
    }
    whole.remove("like");
    Ok(whole)
}

/// A model takes the room of the embedded figure of its name, or else about a cell.
pub(super) fn load_figure(root: &Root, name: &str) -> Result<Figure, Problem> {
    if !has_extension(name, "vox") {
        return root.text(name)?.parse(Figure::parse);
    }
    let replaced = root.shipped().text(&format!("{}/{}.toml", FIGURES.path, key_of(name)));
    let replaced = replaced.and_then(|source| source.parse(Figure::parse));
    Ok(replaced.unwrap_or_else(|_| Figure::block(Palette::MISSING)).replaced_by(&model(root, name)?))
}

/// The shared clips, the user's over them, and then each file of games' own.
pub(super) fn load_clips(root: &Root) -> Result<BTreeMap<String, Motion>, Problem> {
    let mut motions = Root::embedded().text(CLIPS)?.parse(Motion::parse_all)?;
    for source in [root.text(CLIPS)].into_iter().chain(root.sources(OWN_CLIPS, "toml").into_values()) {
        motions.extend(source?.parse(Motion::parse_all)?);
    }
    Ok(motions)
}

fn model(root: &Root, name: &str) -> Result<Model, Problem> {
    vox::parse(&root.bytes(name, vox::MOST_BYTES)?).map_err(|problem| problem.in_file(root.path(name)))
}

/// The name by which what a file holds is asked for.
pub(super) fn key_of(name: impl AsRef<Path>) -> String {
    stem(name).to_lowercase()
}

pub(super) fn stem(path: impl AsRef<Path>) -> String {
    path.as_ref().file_stem().unwrap_or_default().to_string_lossy().nfc().collect()
}
