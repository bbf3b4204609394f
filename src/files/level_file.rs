//! The file that the editor writes to. It replaces only a text level of the user's own that is still
//! as the editor last saw it, and else moves on to a new file.

use std::path::{Path, PathBuf};

use super::levels::is_map;
use super::{MOST_TEXT_BYTES, Root, read, read_text, unused_path, write};
use crate::games::kit::{Cabinet, Level, ModeInfo};
use crate::problem::Problem;

/// A level that its game refuses as it stands is kept beside the nearest one that it takes.
const UNFINISHED: &str = "unfinished";

/// Where a level that is being edited is kept.
#[derive(Clone, Debug)]
pub struct LevelFile {
    /// Where a new file goes.
    folder: Option<PathBuf>,
    /// The file, and what it held when it was last read or written, if it was there.
    own: Option<(PathBuf, Option<Vec<u8>>)>,
}

impl LevelFile {
    /// For a level of a mode that was `read` from `path`, or that is new.
    pub fn new(
        root: &Root,
        cabinet: Cabinet,
        mode: &ModeInfo,
        path: Option<&Path>,
        read: Option<&Level>,
    ) -> Self {
        let folder =
            root.folder().map(|root| root.join("assets/levels").join(cabinet.info.name).join(mode.name));
        // The arcade may be holding the last good version of a file that has since been spoilt.
        let is_as_read = |mut on_disk: Level| {
            on_disk.name = read.map(|level| level.name.clone()).unwrap_or_default();
            Some(&on_disk) == read
        };
        let is_writable = |path: &&Path| {
            let whole = path.canonicalize().unwrap_or(path.into());
            let is_shipped = root.shipped().list("assets/levels").iter().any(|name| whole.ends_with(name));
            let on_disk = || cabinet.parse_level(&read_text(path)?.text);
            !is_shipped && !is_map(path) && (contents(path).is_none() || on_disk().is_ok_and(is_as_read))
        };
        Self { folder, own: path.filter(is_writable).map(|path| (path.to_owned(), contents(path))) }
    }

    /// The level as it was left, if its game would not take it so and the file has not been changed since.
    pub fn unfinished(&self, cabinet: Cabinet) -> Option<Level> {
        let (path, _) = self.own.as_ref().filter(|(_, known)| known.is_some())?;
        let (beside, age) = (beside(path), |path: &Path| path.metadata().and_then(|it| it.modified()).ok());
        Level::parse(&read_text(&beside).ok().filter(|_| age(&beside) >= age(path))?.text, cabinet.info.tiles)
            .ok()
    }

    /// Gives the file a name that the arcade does not read, if it is one that the editor may replace.
    pub fn discard(self) -> Result<Option<PathBuf>, Problem> {
        let Some((path, _)) = self.own.filter(|(path, known)| known.is_some() && contents(path) == *known)
        else {
            return Ok(None);
        };
        let new = unused_path(
            path.parent().unwrap_or(&path),
            &path.file_name().unwrap_or_default().to_string_lossy(),
            "deleted",
        );
        std::fs::rename(&path, &new).map_err(|error| Problem::new(error).in_file(path.display()))?;
        _ = std::fs::rename(beside(&path), beside(&new));
        Ok(Some(new))
    }

    /// Writes the `playable` form of a level, and beside it the level as it is if that differs. Gives the
    /// file, if it is a new one.
    pub fn save(&mut self, level: &Level, playable: &Level) -> Result<Option<PathBuf>, Problem> {
        let known = self.own.as_ref().filter(|(path, known)| contents(path) == *known);
        let (path, is_new) =
            match (known, self.own.as_ref().and_then(|(path, _)| path.parent()).or(self.folder.as_deref())) {
                (Some((path, known)), _) => (path.clone(), known.is_none()),
                (None, Some(folder)) => (unused_path(folder, "level", "txt"), true),
                (None, None) => {
                    return Err(Problem::new("there is no folder for levels: give one with `--data`"));
                }
            };
        let text = playable.to_string().into_bytes();
        write(&path, &text)?;
        self.own = Some((path.clone(), Some(text)));
        if level == playable {
            _ = std::fs::remove_file(beside(&path));
        } else {
            write(&beside(&path), level.to_string().as_bytes())?;
        }
        Ok(is_new.then_some(path))
    }
}

fn beside(path: &Path) -> PathBuf {
    path.with_added_extension(UNFINISHED)
}

/// A file that is there and cannot be read is like no other.
fn contents(path: &Path) -> Option<Vec<u8>> {
    path.symlink_metadata().is_ok().then(|| read(path, MOST_TEXT_BYTES).unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::GAMES;

    fn level(text: &str) -> Level {
        Level::parse(text, GAMES[0].info.tiles).unwrap()
    }

    /// Saves an edit of the file with this name and text, and gives what it then holds, and any new file's name.
    fn edit(name: &str, text: &str, meanwhile: Option<&str>) -> (String, Option<String>) {
        let (folder, snake) = (tempfile::tempdir().unwrap(), GAMES[0]);
        let path = folder.path().join(name);
        write(&path, text.as_bytes()).unwrap();
        let mut file = LevelFile::new(
            &Root::at(folder.path().into()),
            snake,
            &snake.info.modes[1],
            Some(&path),
            Some(&level("P")),
        );
        meanwhile.inspect(|text| write(&path, text.as_bytes()).unwrap());
        let new = file.save(&level("name: ../x\nP#"), &level("name: ../x\nP#")).unwrap();
        assert_eq!(file.save(&level("P##"), &level("P##")), Ok(None));
        (
            read_text(&path).unwrap().text,
            new.map(|new| new.strip_prefix(folder.path()).unwrap().display().to_string()),
        )
    }

    #[test]
    fn only_a_text_level_of_ones_own_that_nobody_else_has_changed_is_replaced() {
        let new = Some("assets/levels/snake/maze/level.txt".to_owned());
        assert_eq!(edit("mine.txt", "P", None), ("P##\n".into(), None));
        assert_eq!(edit("mine.txt", "P", Some("P.")), ("P.".into(), Some("level.txt".into())));
        assert_eq!(edit("assets/levels/snake/maze/08-coil.txt", "P", None), ("P".into(), new.clone()));
        assert_eq!(edit("spoilt.txt", "P?", None), ("P?".into(), new.clone()));
        assert_eq!(edit("mine.tmx", "<map/>", None), ("<map/>".into(), new.clone()));
        assert_eq!(edit("sent.txt", "CUBE1:x:END", None), ("CUBE1:x:END".into(), new));
    }

    #[test]
    fn a_level_that_cannot_be_played_yet_is_kept_until_it_can() {
        let (folder, snake) = (tempfile::tempdir().unwrap(), GAMES[0]);
        let path = folder.path().join("a.txt");
        let open = || {
            LevelFile::new(&Root::embedded(), snake, &snake.info.modes[1], Some(&path), Some(&level("P..")))
        };
        open().save(&level("P.1"), &level("P..")).unwrap();
        assert_eq!(open().unfinished(snake), Some(level("P.1")));
        open().save(&level("P11"), &level("P11")).unwrap();
        assert_eq!(open().unfinished(snake), None);
    }

    #[test]
    fn a_discarded_level_is_only_renamed() {
        let (folder, snake) = (tempfile::tempdir().unwrap(), GAMES[0]);
        let mut file =
            LevelFile::new(&Root::at(folder.path().into()), snake, &snake.info.modes[1], None, None);
        let path = file.save(&level("P#"), &level("P#")).unwrap().unwrap();
        let new = file.discard().unwrap().unwrap();
        assert!(
            !path.exists() && new.ends_with("level.txt.deleted") && read_text(&new).unwrap().text == "P#\n"
        );
    }
}
