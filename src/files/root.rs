//! `shaders/` and `assets/`: embedded in the program, and replaced file by file from a folder.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::disk::{self, MOST_TEXT_BYTES, MOST_TOML_BYTES, has_extension};
use super::manifest::Manifest;
use crate::games::kit::{ASSETS, Cabinet, Info, embed};
use crate::problem::Problem;
use crate::source::{Binary, Embedded, Shaders, Source, Sources, fold, named_files, tab_of};

static SHADERS: Embedded = embed!("shaders");

/// The largest image of a look.
const MOST_IMAGE_BYTES: u64 = 64 << 20;
/// Folders are searched this deep, which also ends a loop of links.
const DEEPEST: usize = 6;

/// Where shaders and assets come from. Names are relative, with `/`: `shaders/looks/neon.wgsl`.
#[derive(Clone, Debug, Default)]
pub struct Root {
    folder: Option<PathBuf>,
    /// Files from elsewhere, by the names that they stand in for.
    guests: BTreeMap<String, PathBuf>,
    exported: Manifest,
    /// Their embedded assets lie over ours.
    games: Vec<&'static Info>,
    /// Under `cargo run`, the folders that those were embedded from, if they are not `assets/`.
    homes: Vec<PathBuf>,
}

impl Root {
    /// The embedded copies alone, of the engine and the four games.
    pub fn embedded() -> Self {
        Self::default()
    }

    /// The folder `chosen`; else the checkout, under `cargo run`; else the folder for the user's
    /// `data`, or the platform's usual one.
    pub fn find(chosen: Option<&Path>, data: Option<&Path>, games: &[Cabinet]) -> Result<Self, Problem> {
        if let Some(missing) = chosen.filter(|folder| !folder.is_dir()) {
            return Err(Problem::new("there is no such folder").in_file(missing.display()));
        }
        let checkout = || std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
        let usual = || user_folders().map(|folders| folders.data_dir().to_owned());
        let folder = chosen.map(Path::to_owned).or_else(checkout).or(data.map(Path::to_owned)).or_else(usual);
        let mut root = folder.map_or_else(Self::embedded, Self::at).with_games(games);
        if let Some(checkout) = checkout().filter(|_| chosen.is_none()) {
            let apart = root.games.iter().filter(|game| game.assets.folder != ASSETS.folder);
            root.homes = apart.map(|game| checkout.join(game.assets.folder)).collect();
        }
        Ok(root)
    }

    /// This root, with the assets that these games have embedded.
    #[must_use]
    pub fn with_games(self, games: &[Cabinet]) -> Self {
        Self { games: games.iter().map(|cabinet| cabinet.info).collect(), ..self }
    }

    /// The games that it has been [given](Self::with_games).
    pub fn games(&self) -> &[&'static Info] {
        &self.games
    }

    /// Its embedded copies alone.
    #[must_use]
    pub fn shipped(&self) -> Self {
        Self { games: self.games.clone(), ..Self::default() }
    }

    /// The further folders that it reads as if they were its `assets/`.
    pub fn homes(&self) -> &[PathBuf] {
        &self.homes
    }

    /// Whether a file is one that no root replaces. The culling shaders write draw calls, which nothing
    /// could check, and challenges are the same for everyone.
    pub fn is_built_in(name: &str) -> bool {
        ["shaders/cull/", "assets/challenges/"].iter().any(|folder| name.starts_with(folder))
    }

    /// The files of this folder, over the embedded ones.
    pub fn at(folder: PathBuf) -> Self {
        Self { exported: Manifest::of(&folder), folder: Some(folder), ..Self::default() }
    }

    /// Writes the embedded files into a folder, in place of missing files and untouched copies.
    /// Says how many that were, and how many edited files it left alone.
    pub fn export(folder: &Path, games: &[Cabinet]) -> Result<(usize, usize), Problem> {
        let root = Self::at(folder.to_owned()).with_games(games);
        let embedded = root.shipped();
        let is_edited = |name: &String| {
            let path = folder.join(name);
            path.symlink_metadata().is_ok() && !root.is_untouched_copy(name, &path)
        };
        let (edited, others): (Vec<_>, Vec<_>) =
            embedded.list("").into_iter().filter(|name| !Self::is_built_in(name)).partition(is_edited);
        let mut manifest = root.exported.clone();
        manifest.retain(|name| edited.contains(name));
        for name in &others {
            let contents = embedded.bytes(name, u64::MAX)?;
            disk::write(&folder.join(name), &contents)?;
            manifest.insert(name, &contents);
        }
        manifest.save(folder).map(|()| (others.len(), edited.len()))
    }

    /// Whether the files below `folder` were exported by a release whose own were different.
    pub fn is_from_another_release(&self, folder: &str) -> bool {
        let mut names = self.exported.names().filter(|name| Path::new(name).starts_with(folder));
        names.any(|name| {
            self.embedded_file(name).is_none_or(|contents| !self.exported.matches(name, contents))
        })
    }

    /// This root, with a file from anywhere standing in for the one called `name`. A look brings along
    /// the files beside it that are a part of it.
    #[must_use]
    pub fn with(&self, name: String, path: &Path) -> Self {
        let mut root = self.clone();
        root.take_in(name, path);
        root
    }

    /// This root, with whatever its looks from elsewhere have come to name.
    #[must_use]
    pub fn renewed(&self) -> Self {
        let mut root = Self { guests: BTreeMap::new(), ..self.clone() };
        self.guests.iter().for_each(|(name, path)| root.take_in(name.clone(), path));
        root
    }

    fn take_in(&mut self, name: String, path: &Path) {
        let is_look = name.starts_with("shaders/looks/") && !has_extension(path, "png");
        if self.guests.insert(name.clone(), path.to_owned()).as_deref() == Some(path) || !is_look {
            return;
        }
        let text = disk::read_text(path).map(|source| source.text).unwrap_or_default();
        let named = BTreeSet::from_iter(named_files(&text).map(|it| fold(it.trim_start_matches("./"))));
        let own = fold(&path.file_name().unwrap_or_default().to_string_lossy());
        let (folder, mut beside) = (path.with_file_name("."), BTreeSet::new());
        list_disk(
            &folder,
            ".",
            named.iter().map(|it| it.matches('/').count()).max().unwrap_or(0).min(DEEPEST),
            &mut beside,
        );
        for file in beside.iter().map(|file| &file["./".len()..]) {
            let is_tab = tab_of(file).is_some_and(|(look, _)| fold(look) + ".glsl" == own);
            if is_tab || named.contains(&fold(file)) {
                let (within, _) = name.rsplit_once('/').expect("it is in a folder");
                self.take_in(format!("{within}/{file}"), &path.with_file_name(file));
            }
        }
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
        for (top, pack) in self.packs() {
            names.extend(pack.files.iter().map(|(name, _)| format!("{top}/{name}")));
        }
        for home in &self.homes {
            let mut own = BTreeSet::new();
            list_disk(home, ".", DEEPEST, &mut own);
            names.extend(own.iter().map(|name| name.replacen('.', "assets", 1)));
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
        self.embedded_file(name)
            .map(Cow::Borrowed)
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
    pub fn shaders(&self) -> Shaders {
        let mut texts =
            Sources::from_iter(["wgsl", "glsl"].into_iter().flat_map(|kind| self.sources("shaders", kind)));
        // Both languages end a line at a lone CR too.
        texts
            .values_mut()
            .flatten()
            .for_each(|it| it.text = it.text.replace("\r\n", "\n").replace('\r', "\n"));
        let named = texts.values().flatten().flat_map(|source| named_files(&source.text));
        let named = BTreeSet::from_iter(named.map(last_part));
        let is_wanted = |name: &String| has_extension(name, "png") && named.contains(&last_part(name));
        let read = |name: String| {
            let file = self
                .bytes(&name, MOST_IMAGE_BYTES)
                .map(|it| Binary { path: self.path(&name), bytes: it.into() });
            (name["shaders/".len()..].to_owned(), file)
        };
        Shaders { texts, images: self.list("shaders").into_iter().filter(is_wanted).map(read).collect() }
    }

    /// Whether the folder has a file of the user's own by this name, which replaces the embedded one.
    pub fn is_on_disk(&self, name: &str) -> bool {
        self.on_disk(name).is_some()
    }

    fn on_disk(&self, name: &str) -> Option<PathBuf> {
        let own = self.folder.as_ref().map(|folder| folder.join(name));
        let own = own.filter(|path| path.is_file() && !self.is_untouched_copy(name, path));
        let at_home = || {
            self.homes
                .iter()
                .find_map(|home| Some(home.join(name.strip_prefix("assets/")?)).filter(|it| it.is_file()))
        };
        self.guests.get(name).cloned().filter(|path| path.is_file()).or_else(at_home).or(own)
    }

    /// Such a copy gives way to the embedded file, which may be newer.
    fn is_untouched_copy(&self, name: &str, path: &Path) -> bool {
        let is_unchanged = |contents: Vec<u8>| self.exported.matches(name, &contents);
        self.exported.lists(name)
            && self.embedded_file(name).is_some()
            && path.is_file()
            && disk::read(path, MOST_TEXT_BYTES).is_ok_and(is_unchanged)
    }
    /// The embedded folders and what they stand for. The first that has a file counts.
    fn packs(&self) -> impl Iterator<Item = (&'static str, Embedded)> {
        let own =
            self.games.iter().map(|game| game.assets).filter(|it| !std::ptr::eq(it.files, ASSETS.files));
        own.chain([ASSETS]).map(|pack| ("assets", pack)).chain([("shaders", SHADERS)])
    }

    fn embedded_file(&self, name: &str) -> Option<&'static [u8]> {
        let (folder, within) = name.split_once('/')?;
        self.packs().filter(|(top, _)| *top == folder).find_map(|(_, pack)| pack.get(within))
    }
}

/// A file's own name, in the form in which names are compared.
fn last_part(name: &str) -> String {
    fold(name.rsplit(['/', '\\']).next().unwrap_or(name))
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
