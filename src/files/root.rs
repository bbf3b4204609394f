//! `shaders/` and `assets/`: embedded in the program, and replaced file by file from a folder.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::disk::{self, MOST_TEXT_BYTES, MOST_TOML_BYTES, has_extension};
use crate::problem::Problem;
use crate::source::{Source, Sources};

static EMBEDDED: [(&str, Dir); 2] = [
    ("shaders", include_dir!("$CARGO_MANIFEST_DIR/shaders")),
    ("assets", include_dir!("$CARGO_MANIFEST_DIR/assets")),
];

/// Folders are searched this deep, which also ends a loop of links.
const DEEPEST: usize = 6;

/// Where shaders and assets come from. Names are relative, with `/`: `shaders/looks/neon.wgsl`.
#[derive(Clone, Debug, Default)]
pub struct Root {
    folder: Option<PathBuf>,
    /// Files from elsewhere, by the names that they stand in for.
    guests: BTreeMap<String, PathBuf>,
}

impl Root {
    /// The embedded copies alone.
    pub fn embedded() -> Self {
        Self::default()
    }

    /// The folder `chosen`; else the checkout, under `cargo run`; else the user's data folder.
    pub fn find(chosen: Option<&Path>) -> Result<Self, Problem> {
        if let Some(missing) = chosen.filter(|folder| !folder.is_dir()) {
            return Err(Problem::new("there is no such folder").in_file(missing.display()));
        }
        let checkout = || std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
        let users = || user_folders().map(|folders| folders.data_dir().to_owned());
        Ok(Self { folder: chosen.map(Path::to_owned).or_else(checkout).or_else(users), ..Self::default() })
    }

    /// This root, with a file from anywhere standing in for the one called `name`.
    #[must_use]
    pub fn with(&self, name: String, path: &Path) -> Self {
        let mut root = self.clone();
        root.guests.insert(name, path.to_owned());
        root
    }

    /// The files that it has taken in [from elsewhere](Self::with).
    pub fn guests(&self) -> impl Iterator<Item = &PathBuf> {
        self.guests.values()
    }

    /// The folder whose files replace the embedded ones.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// The names of all files below `folder`, on disk or embedded, in order. Hidden files, which
    /// editors leave beside the ones being edited, are left out.
    pub fn list(&self, folder: &str) -> BTreeSet<String> {
        let mut names = BTreeSet::from_iter(self.guests.keys().filter(|name| self.is_on_disk(name)).cloned());
        for (top, dir) in &EMBEDDED {
            list_embedded(top, dir, &mut names);
        }
        names.retain(|name| Path::new(name).starts_with(folder));
        if let Some(root) = &self.folder {
            list_disk(root, folder, DEEPEST, &mut names);
        }
        names
    }

    /// The path that messages give for a file: the real one if it is on disk.
    pub fn path(&self, name: &str) -> String {
        self.on_disk(name).map_or(name.to_owned(), |path| path.display().to_string())
    }

    /// Reads a file of at most `most_bytes`.
    pub fn bytes(&self, name: &str, most_bytes: u64) -> Result<Cow<'static, [u8]>, Problem> {
        if let Some(path) = self.on_disk(name) {
            return disk::read(&path, most_bytes).map(Cow::Owned);
        }
        let file =
            EMBEDDED.iter().find_map(|(top, dir)| dir.get_file(Path::new(name).strip_prefix(top).ok()?));
        file.map(|file| file.contents().into())
            .ok_or_else(|| Problem::new("there is no such file").in_file(name))
    }

    /// Reads a text file.
    pub fn text(&self, name: &str) -> Result<Source, Problem> {
        let most_bytes = if has_extension(name, "toml") { MOST_TOML_BYTES } else { MOST_TEXT_BYTES };
        disk::text(&self.path(name), &self.bytes(name, most_bytes)?)
    }

    /// Reads every text file with this extension below `folder`.
    pub fn sources(&self, folder: &str, extension: &str) -> Sources {
        let names = self.list(folder).into_iter().filter(|name| has_extension(name, extension));
        names.map(|name| (name[folder.len() + 1..].to_owned(), self.text(&name))).collect()
    }

    /// Reads `shaders/`.
    pub fn shaders(&self) -> Sources {
        self.sources("shaders", "wgsl")
    }

    /// Whether a file is in the folder, and so not the embedded copy.
    pub fn is_on_disk(&self, name: &str) -> bool {
        self.on_disk(name).is_some()
    }

    fn on_disk(&self, name: &str) -> Option<PathBuf> {
        let own = self.folder.as_ref().map(|folder| folder.join(name));
        self.guests.get(name).cloned().into_iter().chain(own).find(|path| path.is_file())
    }
}

/// The files in and below any folder, in order, without the hidden ones.
pub fn list_folder(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let mut names = BTreeSet::new();
    list_disk(folder, ".", DEEPEST, &mut names);
    names.into_iter().map(|name| folder.join(name.trim_start_matches("./")))
}

/// The platform's usual folders for this program, if the user has a home.
pub(super) fn user_folders() -> Option<directories::ProjectDirs> {
    directories::ProjectDirs::from("", "", "cubecade")
}

fn list_embedded(top: &str, dir: &Dir, names: &mut BTreeSet<String>) {
    names.extend(dir.files().map(|file| format!("{top}/{}", file.path().display())));
    dir.dirs().for_each(|dir| list_embedded(top, dir, names));
}

fn list_disk(root: &Path, folder: &str, depth: usize, names: &mut BTreeSet<String>) {
    for entry in std::fs::read_dir(root.join(folder)).into_iter().flatten().flatten() {
        let file_name = entry.file_name();
        let name = format!("{folder}/{}", file_name.display());
        if file_name.as_encoded_bytes().starts_with(b".") {
            continue;
        } else if entry.path().is_file() {
            names.insert(name);
        } else if depth > 0 {
            list_disk(root, &name, depth - 1, names);
        }
    }
}
