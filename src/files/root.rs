//! `shaders/` and `assets/`: embedded in the program, and replaced file by file from a folder.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::disk::{self, MOST_TEXT_BYTES, has_extension};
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
}

impl Root {
    /// The embedded copies alone.
    pub fn embedded() -> Self {
        Self { folder: None }
    }

    /// The folder `chosen`; else the checkout, under `cargo run`; else the user's data folder.
    pub fn find(chosen: Option<&Path>) -> Result<Self, Problem> {
        if let Some(missing) = chosen.filter(|folder| !folder.is_dir()) {
            return Err(Problem::new("there is no such folder").in_file(missing.display()));
        }
        let checkout = || std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
        let users = || user_folders().map(|folders| folders.data_dir().to_owned());
        Ok(Self { folder: chosen.map(Path::to_owned).or_else(checkout).or_else(users) })
    }

    /// The folder whose files replace the embedded ones.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// The names of all files below `folder`, on disk or embedded, in order. Hidden files, which
    /// editors leave beside the ones being edited, are left out.
    pub fn list(&self, folder: &str) -> BTreeSet<String> {
        let mut names = BTreeSet::new();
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
        disk::text(&self.path(name), &self.bytes(name, MOST_TEXT_BYTES)?)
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
        Some(self.folder.as_ref()?.join(name)).filter(|path| path.is_file())
    }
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
