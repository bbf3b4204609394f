//! Notices when the user saves a file.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use notify::{RecommendedWatcher, RecursiveMode, Watcher as _};

/// An editor may empty a file and then fill it, or write another and rename that: wait for quiet.
const QUIET: Duration = Duration::from_millis(60);
/// But no longer than this, however busy the folder is.
const LONGEST_WAIT: Duration = Duration::from_millis(200);

/// Which files have changed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Changes {
    pub shaders: bool,
    pub assets: bool,
    pub opened: bool,
}

/// Watches folders, not files, since a file that is saved by rename is a new one.
pub(super) struct Watcher {
    watcher: RecommendedWatcher,
    /// `shaders/`, `assets/` and the homes of games' own assets. They may come and go.
    trees: Vec<PathBuf>,
}

impl Watcher {
    /// Calls `tell` from another thread after each burst of changes, for as long as this lives.
    pub fn new(
        root: Option<&Path>,
        homes: &[PathBuf],
        opened: &[PathBuf],
        tell: impl Fn(Changes) + Send + 'static,
    ) -> notify::Result<Self> {
        let (sender, events) = mpsc::channel();
        let mut watcher = notify::recommended_watcher(sender)?;
        // Some systems report real paths, whatever links were watched.
        let root = root.and_then(|root| root.canonicalize().ok());
        let opened: Vec<_> = opened.iter().filter_map(|path| path.canonicalize().ok()).collect();
        let own = root.iter().flat_map(|root| ["shaders", "assets"].map(|tree| root.join(tree)));
        let trees: Vec<_> = own.chain(homes.iter().filter_map(|home| home.canonicalize().ok())).collect();
        for folder in root.as_deref().into_iter().chain(opened.iter().filter_map(|file| file.parent())) {
            watcher.watch(folder, RecursiveMode::NonRecursive)?;
        }
        let watched = trees.clone();
        std::thread::spawn(move || {
            while let Some(paths) = next_burst(&events) {
                let touches = |place: Option<&PathBuf>| {
                    place.is_some_and(|place| paths.iter().any(|path| path.starts_with(place)))
                };
                let changes = Changes {
                    shaders: touches(watched.first()),
                    assets: watched.iter().skip(1).any(|tree| touches(Some(tree))),
                    opened: opened.iter().any(|file| touches(Some(file))),
                };
                if changes != Changes::default() {
                    tell(changes);
                }
            }
        });
        let mut this = Self { watcher, trees };
        this.renew().map(|()| this)
    }

    /// Takes up folders that have been made since, as `cubecade export` does.
    pub fn renew(&mut self) -> notify::Result<()> {
        let mut present = self.trees.iter().filter(|tree| tree.is_dir());
        present.try_for_each(|tree| self.watcher.watch(tree, RecursiveMode::Recursive))
    }
}

/// Waits for changes, and gives the paths of all that come close together.
fn next_burst(events: &Receiver<notify::Result<notify::Event>>) -> Option<Vec<PathBuf>> {
    // Reading a file is an event too, and must not lead to reading it again.
    let changed = |event: notify::Result<notify::Event>| {
        event.ok().filter(|event| !event.kind.is_access()).map(|event| event.paths)
    };
    let mut paths = events.iter().find_map(changed)?;
    let start = Instant::now();
    while start.elapsed() + QUIET < LONGEST_WAIT
        && let Ok(event) = events.recv_timeout(QUIET)
    {
        paths.extend(changed(event).unwrap_or_default());
    }
    Some(paths)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn saving_is_seen_again_and_again_however_it_is_done() {
        let root = tempfile::tempdir().unwrap();
        let (sender, changes) = mpsc::channel();
        let mut watcher =
            Watcher::new(Some(root.path()), &[], &[], move |changes| _ = sender.send(changes)).unwrap();
        let (file, spare) = (root.path().join("shaders/looks/a.wgsl"), root.path().join("spare"));
        let saves: [&dyn Fn() -> std::io::Result<()>; 5] = [
            &|| fs::create_dir_all(root.path().join("shaders/looks")),
            &|| fs::write(&file, "in place"),
            &|| fs::write(&spare, "by rename").and_then(|()| fs::rename(&spare, &file)),
            &|| fs::write(&file, "in place again"),
            &|| fs::remove_file(&file),
        ];
        for save in saves {
            save().unwrap();
            assert_eq!(
                changes.recv_timeout(Duration::from_secs(20)),
                Ok(Changes { shaders: true, ..Changes::default() })
            );
            watcher.renew().unwrap();
        }
    }
}
