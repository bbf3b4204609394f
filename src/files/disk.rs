//! Reading within a limit and writing all or nothing, with failures that name the file.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use crate::problem::Problem;
use crate::source::Source;

/// The largest shader, level, map or script that is read.
pub const MOST_TEXT_BYTES: u64 = 16 << 20;
/// The largest TOML file of `assets/`, which takes a hundred times its size to parse.
pub(super) const MOST_TOML_BYTES: u64 = 1 << 20;

/// Reads a file of at most `most_bytes`.
pub fn read(path: &Path, most_bytes: u64) -> Result<Vec<u8>, Problem> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(most_bytes.saturating_add(1)).read_to_end(&mut bytes))
        .map_err(|error| Problem::new(format!("cannot read it: {error}")).in_file(path.display()))?;
    if bytes.len() as u64 > most_bytes {
        let cause = format!("it is larger than the limit of {} MiB", most_bytes >> 20);
        return Err(Problem::new(cause).in_file(path.display()));
    }
    Ok(bytes)
}

/// Reads a UTF-8 text file.
pub fn read_text(path: &Path) -> Result<Source, Problem> {
    text(&path.display().to_string(), &read(path, MOST_TEXT_BYTES)?)
}

pub(super) fn text(path: &str, bytes: &[u8]) -> Result<Source, Problem> {
    str::from_utf8(bytes).map(|text| Source::new(path, text)).map_err(|error| {
        let cause = "this is not UTF-8 text: save the file as UTF-8";
        Problem::at(&String::from_utf8_lossy(bytes), error.valid_up_to(), cause).in_file(path)
    })
}

/// Replaces a file in one step, making its folder if need be. If that fails the old file stays.
/// Only a plain file is ever replaced: a link is followed, and a device or a pipe is written to.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    stream(path, |file| file.write_all(bytes))
}

/// As [`write`], for what `fill` writes bit by bit. A [`Problem`] inside its error comes out as it is.
pub(super) fn stream(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Problem> {
    let attempt = || {
        if path.exists() && !path.is_file() {
            return fill(&mut File::create(path)?);
        }
        let mut file = open_replacement(path)?;
        fill(&mut file)?;
        file.commit()
    };
    attempt().map_err(|error| error.downcast().unwrap_or_else(|error| cannot_write(path, &error)))
}

/// Refuses a path that [`write`] would, as far as that can be told without writing.
pub(super) fn check_writable(path: &Path) -> Result<(), Problem> {
    let attempt = || match path.metadata() {
        Ok(found) if found.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        Ok(found) if !found.is_file() => Ok(()),
        _ => open_replacement(path)?.discard(),
    };
    attempt().map_err(|error| cannot_write(path, &error))
}

fn open_replacement(path: &Path) -> io::Result<AtomicWriteFile> {
    path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    AtomicWriteFile::open(path.canonicalize().as_deref().unwrap_or(path))
}

pub(super) fn cannot_write(path: &Path, error: &io::Error) -> Problem {
    Problem::new(format!("cannot write it: {error}")).in_file(path.display())
}

/// `STEM.EXTENSION`, `STEM_2.EXTENSION` and so on, in `folder`.
pub fn numbered_paths(folder: &Path, stem: &str, extension: &str) -> impl Iterator<Item = PathBuf> {
    let numbered = (2..).map(move |number| format!("{stem}_{number}"));
    [stem.to_owned()].into_iter().chain(numbered).map(move |stem| folder.join(format!("{stem}.{extension}")))
}

/// The first of the [`numbered_paths`] that `folder` does not hold.
pub fn unused_path(folder: &Path, stem: &str, extension: &str) -> PathBuf {
    numbered_paths(folder, stem, extension)
        .find(|path| !path.exists())
        .expect("there are more numbers than files")
}

/// Refuses a name such as `snake.toml.txt`, which Notepad and TextEdit make of `snake.toml`.
pub(super) fn check_extension(path: impl AsRef<Path>) -> Result<(), Problem> {
    let (path, meant) = (path.as_ref(), path.as_ref().file_stem().unwrap_or_default());
    let is_meant = |extension: &&str| has_extension(meant, extension);
    if has_extension(path, "txt") && ["toml", "wgsl", "glsl", "tune", "tmx", "tsx", "tx"].iter().any(is_meant)
    {
        let cause = format!("its name has an extra `.txt`: rename it to `{}`", meant.display());
        return Err(Problem::new(cause).in_file(path.display()));
    }
    Ok(())
}

/// Whether a file's name ends in a dot and `extension`, in either letter case.
pub fn has_extension(path: impl AsRef<Path>, extension: &str) -> bool {
    path.as_ref().extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_past_its_limit_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/big");
        write(&path, &vec![0; (1 << 20) + 1]).unwrap();
        assert_eq!(read(&path, 1 << 20).unwrap_err().cause, "it is larger than the limit of 1 MiB");
        assert_eq!(read(&path, 2 << 20).unwrap().len(), (1 << 20) + 1);
    }

    #[test]
    #[cfg(unix)]
    fn a_link_or_a_pipe_is_written_through_and_stays_what_it_is() {
        use std::os::unix::fs::{FileTypeExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let [file, link, pipe] = ["file", "link", "pipe"].map(|name| folder.path().join(name));
        write(&file, b"old").unwrap();
        symlink(&file, &link).unwrap();
        write(&link, b"new").unwrap();
        assert_eq!((link.is_symlink(), read(&file, 9).unwrap()), (true, b"new".into()));

        assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        let mut other_end = File::options().read(true).write(true).open(&pipe).unwrap();
        write(&pipe, b"!").unwrap();
        assert!(pipe.metadata().unwrap().file_type().is_fifo());
        assert_eq!(other_end.read(&mut [0; 9]).unwrap(), 1);
    }

    #[test]
    fn text_loses_its_byte_order_mark_and_other_encodings_are_named() {
        assert_eq!(text("a", b"\xef\xbb\xbfhi").unwrap().text, "hi");
        let problem = text("a", b"ok\ncaf\xe9").unwrap_err();
        assert_eq!(problem.to_string(), "a:2:4: this is not UTF-8 text: save the file as UTF-8");
    }
}
