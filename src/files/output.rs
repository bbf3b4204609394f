//! Files that a command is asked to write. One may replace only an earlier output of its own kind,
//! which is known by a mark inside it, so a slip on the command line destroys nobody's work.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use glam::UVec2;

use super::manifest::digest_of_text;
use super::{disk, has_extension};
use crate::arcade::run::Replay;
use crate::problem::Problem;

/// What our pictures say in a text chunk or a comment, near their start.
pub const MAKER: &str = "Written by Cubecade";
const MARK_WITHIN: u64 = 256;
/// A video's comment follows its index, which grows with its length.
const VIDEOS_MARK_WITHIN: u64 = 16 << 20;

/// What an [`Output`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Format {
    /// A recorded run.
    Replay,
    /// A picture.
    Png,
    /// An animation.
    Gif,
    /// An MP4 or a WebM.
    Video,
    /// Inputs by tick.
    Script,
    /// A Rust test.
    Test,
}

/// A path that has been found fit to write to.
#[derive(Clone, Debug)]
pub struct Output {
    path: PathBuf,
    format: Format,
}

impl Output {
    /// Tests a path, so that a fault shows before the long work and not after it.
    pub fn new(path: &Path, format: Format) -> Result<Self, Problem> {
        let output = Self { path: path.to_owned(), format };
        let (is_picture, extension) = (matches!(format, Format::Png | Format::Gif), format.to_string());
        if is_picture && path.extension().is_some() && !has_extension(path, &extension) {
            let cause =
                format!("this option writes a {}: end the name in .{extension}", extension.to_uppercase());
            return Err(Problem::new(cause).in_file(path.display()));
        }
        if format == Format::Video && !has_extension(path, "mp4") && !has_extension(path, "webm") {
            let cause = "this option writes a video: end the name in .mp4 or .webm";
            return Err(Problem::new(cause).in_file(path.display()));
        }
        output.check_replaceable()?;
        disk::check_writable(path).map(|()| output)
    }

    /// Tests a path, if one was given.
    pub fn if_given(path: Option<&Path>, format: Format) -> Result<Option<Self>, Problem> {
        path.map(|path| Self::new(path, format)).transpose()
    }

    /// Where it goes.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes a replay, which carries its own mark.
    pub fn write(&self, bytes: &[u8]) -> Result<(), Problem> {
        self.stream(|file| file.write_all(bytes))
    }

    /// Has `fill` write it bit by bit. Until that has succeeded, any earlier file stays as it was.
    pub fn stream(&self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Problem> {
        self.check_replaceable()?;
        disk::stream(&self.path, fill)
    }

    /// Writes a script or a test, under a comment with its digest. Once edited, it is the user's own.
    pub fn write_text(&self, text: &str) -> Result<(), Problem> {
        self.write(format!("{}\n{text}", self.heading(text)).as_bytes())
    }

    /// Saves sRGBA pixels, given row by row from the top.
    pub fn write_png(&self, size: UVec2, rgba: &[u8]) -> Result<(), Problem> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, size.x, size.y);
        encoder.set_color(png::ColorType::Rgba);
        let marked = encoder.add_text_chunk("Software".into(), MAKER.into());
        let encoded = marked.and_then(|()| encoder.write_header()?.write_image_data(rgba));
        encoded.map_err(|error| Problem::new(error).in_file(self.path.display()))?;
        self.write(&bytes)
    }

    fn heading(&self, text: &str) -> String {
        let comment = if self.format == Format::Test { "//" } else { "#" };
        format!("{comment} {MAKER} ({:016x})", digest_of_text(text.as_bytes()))
    }

    fn check_replaceable(&self) -> Result<(), Problem> {
        let holds_something = self.path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
        if !holds_something || self.is_earlier_output() {
            return Ok(());
        }
        let cause = format!(
            "this file is not a {} as Cubecade wrote it, so it is left alone: choose another name, or delete it",
            self.format
        );
        Err(Problem::new(cause).in_file(self.path.display()))
    }

    fn is_earlier_output(&self) -> bool {
        let mut start = Vec::new();
        let within = if self.format == Format::Video { VIDEOS_MARK_WITHIN } else { MARK_WITHIN };
        _ = File::open(&self.path).and_then(|file| file.take(within).read_to_end(&mut start));
        let is_marked = start.windows(MAKER.len()).any(|part| part == MAKER.as_bytes());
        let is_unedited = |text: &str| {
            text.split_once('\n').is_some_and(|(first, rest)| first.trim_end() == self.heading(rest))
        };
        match self.format {
            Format::Replay => start.starts_with(Replay::MAGIC),
            Format::Png => is_marked && start.starts_with(b"\x89PNG"),
            Format::Gif => is_marked && start.starts_with(b"GIF"),
            Format::Video => {
                is_marked && (start.starts_with(b"\x1a\x45\xdf\xa3") || start[4..].starts_with(b"ftyp"))
            }
            Format::Script | Format::Test => {
                disk::read_text(&self.path).is_ok_and(|source| is_unedited(&source.text))
            }
        }
    }
}
