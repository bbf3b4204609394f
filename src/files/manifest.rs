//! What `export` wrote into a root, so that a later release can tell the user's edits from copies
//! that nobody has touched.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use super::{read_text, write};
use crate::games::kit::digest;
use crate::problem::Problem;

const FILE: &str = ".exported";
/// The first release left no manifest. This is the one that it would have written.
const FIRST_RELEASE: &str = include_str!("first-release.exported");

/// The digest of each file as it was exported, by its name under the root.
#[derive(Clone, Debug, Default)]
pub(super) struct Manifest(BTreeMap<String, u64>);

impl Manifest {
    pub fn of(folder: &Path) -> Self {
        match read_text(&folder.join(FILE)) {
            Ok(source) => Self::parse(&source.text),
            // The program's own checkout holds originals, and no copies.
            Err(_) if folder == env!("CARGO_MANIFEST_DIR") => Self::default(),
            Err(_) => {
                let mut first = Self::parse(FIRST_RELEASE);
                first.retain(|name| folder.join(name).exists());
                first
            }
        }
    }

    fn parse(text: &str) -> Self {
        let entry = |line: &str| {
            let (digest, name) = line.split_once(' ')?;
            Some((name.to_owned(), u64::from_str_radix(digest, 16).ok()?))
        };
        Self(text.lines().filter_map(entry).collect())
    }

    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.0.keys()
    }

    pub fn lists(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    /// Whether these are the contents that were exported under this name.
    pub fn matches(&self, name: &str, contents: &[u8]) -> bool {
        self.0.get(name) == Some(&digest_of_text(contents))
    }

    pub fn insert(&mut self, name: &str, contents: &[u8]) {
        self.0.insert(name.to_owned(), digest_of_text(contents));
    }

    pub fn retain(&mut self, is_kept: impl Fn(&String) -> bool) {
        self.0.retain(|name, _| is_kept(name));
    }

    pub fn save(&self, folder: &Path) -> Result<(), Problem> {
        write(&folder.join(FILE), self.to_string().as_bytes())
    }
}

impl fmt::Display for Manifest {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|(name, digest)| writeln!(f, "{digest:016x} {name}"))
    }
}

/// A digest that stays the same when an editor or git changes the line ends, or adds a BOM.
pub(super) fn digest_of_text(contents: &[u8]) -> u64 {
    let contents = contents.strip_prefix("\u{feff}".as_bytes()).unwrap_or(contents);
    digest(&Vec::from_iter(contents.iter().copied().filter(|&byte| byte != b'\r')))
}
