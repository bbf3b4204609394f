//! Text that was read from somewhere, handed to the parts of the crate that never touch a disk.

mod shaders;

pub use shaders::{Binary, Shaders, TABS, named_files, tab_of};

use std::collections::BTreeMap;

use unicode_normalization::UnicodeNormalization;

use crate::problem::{Problem, without_mark};

/// A text file's contents, and the path that a [`Problem`] in it should name.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Source {
    /// As the user would know it.
    pub path: String,
    /// Without a byte-order mark.
    pub text: String,
}

/// The files of a folder by their names in it, such as `looks/neon.wgsl`, or why they were unreadable.
pub type Sources = BTreeMap<String, Result<Source, Problem>>;

impl Source {
    /// The file at `path`, which holds `text`.
    pub fn new(path: impl ToString, text: &str) -> Self {
        Self { path: path.to_string(), text: without_mark(text).to_owned() }
    }

    /// Runs a parser over the text, and names this file in what it finds wrong.
    pub fn parse<T>(&self, parser: impl FnOnce(&str) -> Result<T, Problem>) -> Result<T, Problem> {
        parser(&self.text).map_err(|problem| problem.in_file(&self.path))
    }
}

/// A name in the form in which names are compared: in lower case, and composed (NFC). macOS writes
/// `é` and Hangul in file names as separate marks and letters, where a keyboard types them whole.
pub fn fold(name: &str) -> String {
    name.nfc().flat_map(char::to_lowercase).collect()
}

/// A folder whose files are built into the program. `embed!("assets")` makes one.
#[derive(Clone, Copy, Debug)]
pub struct Embedded {
    /// Where it lay, from its crate's `Cargo.toml`. Under `cargo run` it is read from there, live.
    pub folder: &'static str,
    /// Each file's name within it, such as `figures/hero.toml`, and its contents. In order of name.
    pub files: &'static [(&'static str, &'static [u8])],
}

impl Embedded {
    /// No files at all.
    pub const NONE: Self = Self { folder: "assets", files: &[] };

    /// The contents of the file with this name.
    pub fn get(&self, name: &str) -> Option<&'static [u8]> {
        self.files.iter().find(|(own, _)| *own == name).map(|&(_, contents)| contents)
    }

    /// The text of the first file whose name begins and ends so.
    pub fn first_text(&self, start: &str, end: &str) -> Option<Source> {
        let (name, contents) =
            self.files.iter().find(|(name, _)| name.starts_with(start) && name.ends_with(end))?;
        Some(Source::new(format!("{}/{name}", self.folder), &String::from_utf8_lossy(contents)))
    }
}
