//! Shader text that is put together from several files, and knows where each part of it came from.

use std::ops::Range;

use crate::problem::Problem;
use crate::source::Source;

/// Some bytes of a text, and what to put in their place.
pub(super) type Edit = (Range<usize>, String);

#[derive(Clone, Default)]
pub(super) struct Joined<'a> {
    pub text: String,
    /// In order.
    pieces: Vec<Piece<'a>>,
}

#[derive(Clone, Copy)]
struct Piece<'a> {
    start: usize,
    /// A file and an offset in it. What we wrote ourselves has none.
    origin: Option<(&'a Source, usize)>,
    /// If not, all of the piece stands for that one place.
    is_verbatim: bool,
}

impl<'a> Joined<'a> {
    /// Adds text of our own.
    pub fn write(&mut self, text: &str) {
        self.push(text, None, false);
    }

    /// Adds text that stands for a place in a file.
    pub fn stand_in(&mut self, text: &str, origin: (&'a Source, usize)) {
        self.push(text, Some(origin), false);
    }

    /// Adds a file, with edits that do not overlap.
    pub fn add(&mut self, source: &'a Source, mut edits: Vec<Edit>) {
        edits.sort_by_key(|(range, _)| range.start);
        let mut copied = 0;
        for (range, new) in edits {
            self.push(&source.text[copied..range.start], Some((source, copied)), true);
            self.stand_in(&new, (source, range.start));
            copied = range.end;
        }
        self.push(&source.text[copied..], Some((source, copied)), true);
        self.stand_in("\n", (source, source.text.len()));
    }

    /// Adds a file of WGSL. A line follows that is only valid between declarations, so a file that
    /// breaks off is caught at its own end.
    pub fn add_wgsl(&mut self, source: &'a Source, edits: Vec<Edit>) {
        self.add(source, edits);
        self.stand_in("alias end_of_file_", (source, source.text.len()));
        self.text += &format!("{} = f32;\n", xxhash_rust::xxh3::xxh3_64(source.path.as_bytes()));
    }

    pub fn append(&mut self, other: &Self) {
        let shift = self.text.len();
        self.pieces.extend(other.pieces.iter().map(|piece| Piece { start: piece.start + shift, ..*piece }));
        self.text += &other.text;
    }

    /// The file, and the offset in it, that a byte of the text came from.
    pub fn origin(&self, offset: usize) -> Option<(&'a Source, usize)> {
        let piece = self.pieces[..self.pieces.partition_point(|piece| piece.start <= offset)].last()?;
        let (source, start) = piece.origin?;
        Some((source, start + if piece.is_verbatim { offset - piece.start } else { 0 }))
    }

    /// A problem at a byte of the text, if that came from a file.
    pub fn problem(&self, offset: usize, cause: &str) -> Option<Problem> {
        let (Source { path, text }, offset) = self.origin(offset)?;
        let problem = match offset < text.len() {
            true => Problem::at(text, offset, cause),
            false => {
                Problem::at(text, text.trim_end().len(), "the file ends too soon: is a `}` or a `;` missing?")
            }
        };
        Some(problem.in_file(path))
    }

    fn push(&mut self, text: &str, origin: Option<(&'a Source, usize)>, is_verbatim: bool) {
        self.pieces.push(Piece { start: self.text.len(), origin, is_verbatim });
        self.text += text;
    }
}

/// Where a slice of `text` lies in it.
pub(super) fn range_of(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}
