//! What the user stores: settings, scores, replays and screenshots.
//!
//! A file is read again just before it is replaced, under a lock. So two copies of the arcade lose
//! nothing of each other's, and a file that is damaged or from a newer release is never overwritten.

use std::fs::File;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use toml::de::{DeTable, Deserializer};
use toml_edit::{DocumentMut, TableLike};

use super::disk::cannot_write;
use super::root::user_folders;
use super::{decode, has_extension, holds_code, read, read_text, write};
use crate::arcade::run::Replay;
use crate::arcade::{Entry, Records, Saved, Settings, best_replay_name};
use crate::problem::Problem;
use crate::source::Source;

// The formats of the two files. Raise one with any change to what it holds, and go on reading the older.
const SETTINGS_VERSION: i64 = 2;
const SCORES_VERSION: i64 = 2;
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
        let untouched =
            |problem: Problem| Problem { cause: problem.cause + ". It is left untouched", ..problem };
        match read_settings(&config.join(SETTINGS)) {
            Ok((settings, source)) => {
                problems.extend(settings.faults(&source.text).into_iter().map(|it| it.in_file(&source.path)));
                saved.settings = settings;
            }
            Err(problem) => problems.push(untouched(problem)),
        }
        problems.extend(read_records(&data.join(SCORES)).map(|it| saved.records = it).err().map(untouched));
        let files =
            std::fs::read_dir(data.join(REPLAYS)).into_iter().flatten().flatten().map(|entry| entry.path());
        for path in files.filter(|path| has_extension(path, "replay")) {
            let name = path.file_stem().unwrap_or_default().display().to_string();
            problems.extend(
                read_replay(&path).map(|replay| add_replay(&mut saved, name, replay)).err().map(untouched),
            );
        }
        (saved, problems)
    }

    /// Stores what differs between two settings. All else in the file stays as it is, comments too.
    pub fn change_settings(&self, before: &Settings, after: &Settings) -> Result<(), Problem> {
        let path = self.folders()?.0.join(SETTINGS);
        let _lock = lock_beside(&path)?;
        let document = |text: &str| text.parse::<DocumentMut>().expect("it has been read as TOML before");
        let printed = |settings| document(&toml::to_string(settings).expect("settings fit TOML"));
        let mut stored = document(&read_settings(&path)?.1.text);
        apply_changes(printed(before).as_table(), printed(after).as_table(), stored.as_table_mut());
        let version = |number: i64| document(&format!("version = {number}"));
        apply_changes(version(0).as_table(), version(SETTINGS_VERSION).as_table(), stored.as_table_mut());
        write(&path, stored.to_string().as_bytes())
    }

    /// Adds a run to the stored records, and gives them as they then are.
    pub fn add_score(&self, entry: &Entry) -> Result<Records, Problem> {
        let path = self.folders()?.1.join(SCORES);
        let _lock = lock_beside(&path)?;
        let mut records = read_records(&path)?;
        records.add(entry);
        let text = toml::to_string(&records).expect("scores fit TOML");
        write(&path, format!("version = {SCORES_VERSION}\n{text}").as_bytes()).map(|()| records)
    }

    /// Stores a replay. One whose name ends in `best` gives way only to a run that is as good, or on a changed level.
    pub fn keep_replay(&self, name: &str, replay: &Replay) -> Result<(), Problem> {
        let path = self.folders()?.1.join(REPLAYS).join(format!("{name}.replay"));
        let _lock = lock_beside(&path)?;
        let stored = path.exists().then(|| read_replay(&path)).transpose()?;
        if name.ends_with("best") && stored.is_some_and(|it| it.level == replay.level && it.beats(replay)) {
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

/// Reads a replay from anywhere, or from a file that holds the code of one.
pub fn read_replay(path: &Path) -> Result<Replay, Problem> {
    let bytes = read(path, Replay::MOST_BYTES)?;
    let replay = match str::from_utf8(&bytes)
        .ok()
        .filter(|text| !bytes.starts_with(Replay::MAGIC) && holds_code(text))
    {
        Some(text) => decode(text).and_then(|payload| {
            payload.run()?.ok_or_else(|| Problem::new("this code holds a level, and no run"))
        }),
        None => Replay::from_bytes(&bytes),
    };
    replay.map_err(|problem| problem.in_file(path.display()))
}

/// The first release kept one best run for a whole mode. That is now the best of its level.
fn add_replay(saved: &mut Saved, name: String, replay: Replay) {
    let is_modes_best = name == format!("{}-{}-best", replay.game, replay.mode);
    let name = if is_modes_best {
        best_replay_name(&format!("{}/{}", replay.game, replay.mode), replay.level_name(), false)
    } else {
        name
    };
    if saved.replays.get(&name).is_none_or(|other| replay.beats(other)) {
        saved.replays.insert(name, replay);
    }
}

fn read_settings(path: &Path) -> Result<(Settings, Source), Problem> {
    let source = read_stored(path, SETTINGS_VERSION)?;
    Ok((parse_versioned(&source, SETTINGS_VERSION)?.0, source))
}

fn read_records(path: &Path) -> Result<Records, Problem> {
    let (mut records, version): (Records, _) =
        parse_versioned(&read_stored(path, SCORES_VERSION)?, SCORES_VERSION)?;
    if version == 1 {
        records.split_by_level();
    }
    Ok(records)
}

/// A file that is not there yet holds nothing but its version.
fn read_stored(path: &Path, version: i64) -> Result<Source, Problem> {
    // A file that cannot even be looked for must not be taken for missing, and then replaced.
    match path.try_exists() {
        Ok(false) => Ok(Source::new(path.display(), &format!("version = {version}\n"))),
        _ => read_text(path),
    }
}

/// Reads a file of any format up to the `newest`, and says which it was in.
fn parse_versioned<T: DeserializeOwned>(source: &Source, newest: i64) -> Result<(T, i64), Problem> {
    source.parse(|text| {
        let mut table = DeTable::parse(text).map_err(|error| Problem::in_toml(text, &error))?;
        let version = table.get_mut().remove("version");
        match version.and_then(|version| version.get_ref().as_integer()?.as_str().parse::<i64>().ok()) {
            Some(newer) if newer > newest => Err(Problem::new(format!(
                "it is in format {newer}, from a newer Cubecade: this one reads up to {newest}"
            ))),
            Some(version @ 1..) => match T::deserialize(Deserializer::from(table)) {
                Ok(value) => Ok((value, version)),
                Err(error) => Err(Problem::in_toml(text, &error)),
            },
            _ => Err(Problem::at(text, 0, "it should begin with a line such as `version = 1`")),
        }
    })
}

/// Does to `stored` what was done to `before` to get `after`.
fn apply_changes(before: &dyn TableLike, after: &dyn TableLike, stored: &mut dyn TableLike) {
    for (key, _) in before.iter().filter(|(key, _)| !after.contains_key(key)) {
        stored.remove(key);
    }
    for (key, new) in after.iter() {
        let old = before.get(key);
        if old.is_some_and(|old| old.to_string() == new.to_string()) {
            continue;
        }
        let spelling = stored.iter().map(|(own, _)| own).find(|own| own.eq_ignore_ascii_case(key));
        let spelling = spelling.unwrap_or(key).to_owned();
        let own = stored.entry(&spelling).or_insert(toml_edit::table());
        if let (Some(old), Some(new), Some(own)) =
            (old.and_then(|old| old.as_table_like()), new.as_table_like(), own.as_table_like_mut())
        {
            apply_changes(old, new, own);
        } else if let Some(mut value) = new.as_value().cloned() {
            *value.decor_mut() = own.as_value().map(|own| own.decor().clone()).unwrap_or_default();
            *own = value.into();
        }
    }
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
    attempt().map_err(|error| cannot_write(path, &error))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arcade::Key;
    use crate::arcade::test_records::{points, win};
    use crate::games::kit::Info;
    use crate::scene::Quality;
    use crate::sim::Button;

    fn store() -> (tempfile::TempDir, Store) {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::find(Some(folder.path()));
        (folder, store)
    }

    #[test]
    fn what_is_stored_comes_back() {
        let (_folder, store) = store();
        let settings = Settings { look: "a \"look\"\n한".into(), music_volume: 10, ..Settings::default() };
        store.change_settings(&Settings::default(), &settings).unwrap();
        let records = store.add_score(&win(3, 9)).unwrap();
        let (saved, problems) = store.load();
        assert_eq!((saved.settings, saved.records, problems), (settings, records, vec![]));
    }

    #[test]
    fn a_change_of_settings_leaves_what_a_hand_or_another_copy_has_changed_meanwhile() {
        let (folder, store) = store();
        let (path, before) =
            (folder.path().join(SETTINGS), Settings { quality: Some(Quality::Low), ..Settings::default() });
        let by_hand = "version = 1\n# Mine.\nvsync = false\nquality = 'Low'\nmusic_volume = 5 # shh\n[keys]\nJump = ['Q']\n";
        std::fs::write(&path, by_hand).unwrap();
        let mut after = Settings { music_volume: 70, game_speed: 50, ..Settings::default() };
        after
            .keys
            .rebind(crate::arcade::Control::Button(Button::Nine), &Info::DEFAULT, None, &Key::named("KeyN"))
            .unwrap();
        store.change_settings(&before, &after).unwrap();
        assert_eq!(
            std::fs::read_to_string(path).unwrap(),
            "version = 2\n# Mine.\nvsync = false\nmusic_volume = 70 # shh\ngame_speed = 50\n[keys]\nJump = ['Q']\nnine = [\"Digit9\", \"Numpad9\", \"KeyN\"]\n"
        );
    }

    #[test]
    fn settings_are_read_as_they_were_meant_and_what_cannot_be_done_is_told() {
        let (folder, store) = store();
        let text = "version = 1\nquality = \"HIGH\"\ngame_speed = 10\n[keys]\njump = [\"Q\"]\n1 = [\"r\", \"Spcae\"]";
        std::fs::write(folder.path().join(SETTINGS), text).unwrap();
        let (Saved { settings, .. }, problems) = store.load();
        assert_eq!(settings.keys.buttons(&Key::named("KeyQ"), None, &Info::DEFAULT), [Button::Jump]);
        assert_eq!(settings.quality, Some(Quality::High));
        let told = problems.into_iter().map(|it| Problem { path: String::new(), ..it }.to_string());
        let expected = [
            "3:1: `game_speed` goes from 50 to 100",
            "6:6: R is the key for retry",
            "6:11: unknown key `Spcae`: did you mean `Space`?",
        ];
        assert_eq!(Vec::from_iter(told), expected);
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
            ("", ":1:1: it should begin with a line such as `version = 1`"),
            ("version = 1\n[scores", ":2:8: unclosed table"),
            ("version = 1\nscroes = 1", ":2:1: unknown field `scroes`"),
            ("version = 3\nnew = 1", ": it is in format 3, from a newer Cubecade"),
        ];
        for (text, expected) in faults {
            let (folder, store) = store();
            let path = folder.path().join(SCORES);
            std::fs::write(&path, text).unwrap();
            let problem = store.add_score(&win(1, 1)).unwrap_err();
            assert!(problem.to_string().starts_with(&format!("{}{expected}", path.display())), "{problem}");
            assert_eq!(store.load().1[0].to_string(), format!("{problem}. It is left untouched"));
            assert_eq!(std::fs::read_to_string(path).unwrap(), text);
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
