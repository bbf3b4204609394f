//! What the user stores: settings, scores, replays and screenshots.
//!
//! A file is read again just before it is replaced, under a lock. So two copies of the arcade lose
//! nothing of each other's, and a file that is damaged or from a newer release is never overwritten.

use std::fs::File;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;
use toml::de::{DeTable, Deserializer};

use super::root::user_folders;
use super::{has_extension, read, read_text, write};
use crate::arcade::run::Replay;
use crate::arcade::{Entry, Records, Saved, Settings};
use crate::problem::Problem;

/// The format of `settings.toml` and `scores.toml`. Raise it with any change to what they hold,
/// and go on reading the older ones.
const VERSION: i64 = 1;
const SETTINGS: &str = "settings.toml";
const SCORES: &str = "scores.toml";
const REPLAYS: &str = "replays";

/// The folders that the user's own files are kept in.
#[derive(Clone, Debug)]
pub struct Store {
    /// For settings, and for all else. A user with no home has neither.
    folders: Option<(PathBuf, PathBuf)>,
}

impl Store {
    /// The folder `chosen`, or else the platform's usual ones.
    pub fn find(chosen: Option<&Path>) -> Self {
        let usual = || user_folders().map(|folders| (folders.config_dir().into(), folders.data_dir().into()));
        Self { folders: chosen.map(|folder| (folder.into(), folder.into())).or_else(usual) }
    }

    /// Reads everything. What cannot be read is reported, and has its defaults.
    pub fn load(&self) -> (Saved, Vec<Problem>) {
        let (mut saved, mut problems) = (Saved::default(), Vec::new());
        let Some((config, data)) = &self.folders else { return (saved, problems) };
        problems
            .extend(read_versioned(&config.join(SETTINGS)).map(|settings| saved.settings = settings).err());
        problems.extend(read_versioned(&data.join(SCORES)).map(|records| saved.records = records).err());
        let files =
            std::fs::read_dir(data.join(REPLAYS)).into_iter().flatten().flatten().map(|entry| entry.path());
        for path in files.filter(|path| has_extension(path, "replay")) {
            let name = path.file_stem().unwrap_or_default().display().to_string();
            problems.extend(read_replay(&path).map(|replay| saved.replays.insert(name, replay)).err());
        }
        (saved, problems)
    }

    /// Stores the settings.
    pub fn save_settings(&self, settings: &Settings) -> Result<(), Problem> {
        update(&self.folders()?.0.join(SETTINGS), |stored: &mut Settings| stored.clone_from(settings))
            .map(drop)
    }

    /// Adds a run to the stored records, and gives them as they then are.
    pub fn add_score(&self, entry: &Entry) -> Result<Records, Problem> {
        update(&self.folders()?.1.join(SCORES), |records: &mut Records| _ = records.add(entry))
    }

    /// Stores a replay. One whose name ends in `best` gives way only to a score that is as good.
    pub fn keep_replay(&self, name: &str, replay: &Replay) -> Result<(), Problem> {
        let path = self.folders()?.1.join(REPLAYS).join(format!("{name}.replay"));
        let _lock = lock_beside(&path)?;
        if path.exists() && read_replay(&path)?.score > replay.score && name.ends_with("best") {
            return Ok(());
        }
        write(&path, &replay.to_bytes())
    }

    /// The folder with this name among the user's data.
    pub fn folder(&self, name: &str) -> Result<PathBuf, Problem> {
        Ok(self.folders()?.1.join(name))
    }

    fn folders(&self) -> Result<&(PathBuf, PathBuf), Problem> {
        self.folders
            .as_ref()
            .ok_or_else(|| Problem::new("there is no home folder: choose a folder with --data DIR"))
    }
}

/// Reads a replay from anywhere.
pub fn read_replay(path: &Path) -> Result<Replay, Problem> {
    Replay::from_bytes(&read(path, Replay::MOST_BYTES)?).map_err(|problem| problem.in_file(path.display()))
}

/// Reads a file with a `version`. If there is no such file, that is the default value.
fn read_versioned<T: DeserializeOwned + Default>(path: &Path) -> Result<T, Problem> {
    // A file that cannot even be looked for must not be taken for missing, and then replaced.
    if matches!(path.try_exists(), Ok(false)) {
        return Ok(T::default());
    }
    read_text(path)?.parse(|text| {
        let mut table = DeTable::parse(text).map_err(|error| Problem::in_toml(text, &error))?;
        let version = table.get_mut().remove("version");
        match version.and_then(|version| version.get_ref().as_integer()?.as_str().parse::<i64>().ok()) {
            Some(VERSION) => {
                T::deserialize(Deserializer::from(table)).map_err(|error| Problem::in_toml(text, &error))
            }
            Some(newer) if newer > VERSION => Err(Problem::new(format!(
                "it is in format {newer}, from a newer Cubecade: this one reads up to {VERSION}"
            ))),
            _ => Err(Problem::at(text, 0, format!("it should begin with `version = {VERSION}`"))),
        }
    })
}

fn update<T: Serialize + DeserializeOwned + Default>(
    path: &Path,
    change: impl FnOnce(&mut T),
) -> Result<T, Problem> {
    let _lock = lock_beside(path)?;
    let mut value = read_versioned(path)?;
    change(&mut value);
    let text = toml::to_string(&value).expect("settings and scores fit TOML");
    write(path, format!("version = {VERSION}\n{text}").as_bytes()).map(|()| value)
}

/// Waits for the lock on a file's folder, which lasts as long as the result. The file itself is
/// replaced by each write, and so cannot carry it.
fn lock_beside(path: &Path) -> Result<File, Problem> {
    let attempt = || {
        path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        // Windows cannot lock a file that is open only for appending.
        let file =
            File::options().write(true).create(true).truncate(false).open(path.with_file_name(".lock"))?;
        file.lock().map(|()| file)
    };
    attempt().map_err(|error| Problem::new(format!("cannot write it: {error}")).in_file(path.display()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arcade::test_records::{points, win};

    fn store() -> (tempfile::TempDir, Store) {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::find(Some(folder.path()));
        (folder, store)
    }

    #[test]
    fn what_is_stored_comes_back() {
        let (_folder, store) = store();
        let settings = Settings { look: "a \"look\"\n한".into(), music_volume: 10, ..Settings::default() };
        store.save_settings(&settings).unwrap();
        let records = store.add_score(&win(3, 9)).unwrap();
        let (saved, problems) = store.load();
        assert_eq!((saved.settings, saved.records, problems), (settings, records, vec![]));
    }

    #[test]
    fn copies_that_save_at_once_lose_no_score() {
        let (_folder, store) = store();
        std::thread::scope(|scope| {
            for score in 1..=10 {
                let store = store.clone();
                scope.spawn(move || store.add_score(&win(score, 9)).unwrap());
            }
        });
        assert_eq!(points(&store.load().0.records), [10, 9, 8, 7, 6, 5, 4, 3, 2, 1]);
    }

    #[test]
    fn a_damaged_or_newer_file_is_reported_and_left_untouched() {
        let faults = [
            ("", ":1:1: it should begin with `version = 1`"),
            ("version = 1\n[scores", ":2:8: unclosed table"),
            ("version = 1\nscroes = 1", ":2:1: unknown field `scroes`"),
            ("version = 2\nnew = 1", ": it is in format 2, from a newer Cubecade"),
        ];
        for (text, expected) in faults {
            let (folder, store) = store();
            let path = folder.path().join(SCORES);
            std::fs::write(&path, text).unwrap();
            let problem = store.add_score(&win(1, 1)).unwrap_err();
            assert!(problem.to_string().starts_with(&format!("{}{expected}", path.display())), "{problem}");
            assert_eq!(
                (store.load().1, std::fs::read_to_string(path).unwrap()),
                (vec![problem], text.to_owned())
            );
        }
    }

    #[test]
    fn a_folder_that_cannot_be_written_is_a_problem_and_no_panic() {
        let (folder, _) = store();
        std::fs::write(folder.path().join("file"), "").unwrap();
        let problem = Store::find(Some(&folder.path().join("file/data"))).add_score(&win(1, 1)).unwrap_err();
        assert!(problem.cause.starts_with("cannot write it"), "{problem}");
    }
}
