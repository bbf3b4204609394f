//! The arcade's pixel font: how wide text is, where it breaks, and which dots it lights.
//!
//! The letters are drawn in `font.txt`, in blocks: a line of characters, then their dots from the
//! top of the capitals down.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use glam::IVec2;
use unicode_normalization::UnicodeNormalization;

/// How many dots tall a capital is.
pub const CAPITAL_DOTS: u32 = 7;
/// How many dots tall a letter is with its tail.
pub const ALL_DOTS: u32 = 9;
/// The distance between lines that reads well, as a multiple of the text's size.
pub const LINE_SPACING: f32 = 12.0 / 7.0;
/// The empty dots between two letters.
const GAP_DOTS: u32 = 1;

const SPACE_DOTS: u32 = 4;
/// Room for characters that the renderer borrows from Unifont. Scripts from Hangul on are wide.
const NARROW_DOTS: u32 = 6;
const WIDE_DOTS: u32 = 11;
const FIRST_WIDE: char = '\u{1100}';

/// The picture of one character.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Glyph {
    /// In dots.
    pub width: u32,
    /// From the top, with the leftmost dot in the highest bit.
    pub rows: [u16; 16],
}

static GLYPHS: LazyLock<BTreeMap<char, Glyph>> = LazyLock::new(|| {
    let mut glyphs = BTreeMap::<char, Glyph>::new();
    let mut lines = include_str!("font.txt").lines();
    while let Some(heading) = lines.next() {
        for (row, line) in lines.by_ref().take_while(|line| !line.is_empty()).enumerate() {
            for (character, dots) in heading.chars().filter(|&c| c != ' ').zip(line.split_whitespace()) {
                let glyph = glyphs.entry(character).or_default();
                glyph.width = dots.len() as u32;
                glyph.rows[row] = dots.match_indices('#').map(|(column, _)| 0x8000 >> column).sum();
            }
        }
    }
    glyphs
});

/// A character's picture, if this font has one.
pub(crate) fn glyph(character: char) -> Option<&'static Glyph> {
    GLYPHS.get(&character)
}

/// Makes the hairlines of a borrowed glyph as heavy as our own strokes. Each grows a dot downward and
/// to the right, but never across the last dot of a gap.
#[cfg(feature = "desktop")]
pub(crate) fn embolden(rows: [u16; 16]) -> [u16; 16] {
    let row = |index: usize| rows.get(index).copied().unwrap_or(0);
    let taller = |index: usize| row(index) | row(index.wrapping_sub(1)) & !row(index + 1);
    let mut bold: [u16; 16] = std::array::from_fn(taller);
    // Thickened so, the flat ring at the foot of 정 would be the box of 점. It is drawn rounder instead.
    let ([.., top, _, sides, _, foot], inset) = (rows, |run: u16| run & run << 1 & run >> 1);
    if top == foot && inset(foot) != 0 && sides == (foot << 1 | foot >> 1) & !foot {
        let shoulders = foot & !inset(inset(foot));
        bold[11..].copy_from_slice(&[inset(foot), shoulders, sides, shoulders, inset(foot)]);
    }
    bold.map(|bits| bits | bits >> 1 & !(bits << 1))
}

/// How many dots a character takes, with the gap after it.
pub(crate) fn advance(character: char) -> u32 {
    match glyph(character) {
        Some(glyph) => glyph.width + GAP_DOTS,
        None if character.is_whitespace() => SPACE_DOTS,
        None if character < FIRST_WIDE => NARROW_DOTS,
        None => WIDE_DOTS,
    }
}

/// Each character of a line, and the dot at which it starts.
pub(crate) fn layout(text: &str) -> impl Iterator<Item = (u32, char)> {
    text.chars()
        .scan(0, |pen, character| Some((std::mem::replace(pen, *pen + advance(character)), character)))
}

/// The width of a line whose capitals are `size` tall. At a size of 7 that is its width in dots.
pub fn width(text: &str, size: f32) -> f32 {
    let dots = text.nfc().map(advance).sum::<u32>().saturating_sub(GAP_DOTS);
    dots as f32 * size / CAPITAL_DOTS as f32
}

/// Breaks text into lines no wider than `width`: at line ends, between words, and inside a word
/// that is too long for a line of its own.
pub fn wrap(text: &str, size: f32, width: f32) -> impl Iterator<Item = &str> {
    let room = (width * CAPITAL_DOTS as f32 / size + 0.001) as u32;
    text.lines().flat_map(move |paragraph| {
        let mut rest = Some(paragraph);
        std::iter::from_fn(move || {
            let text = rest?;
            let (line, after) = text.split_at(first_break(text, room));
            rest = Some(after.trim_start()).filter(|after| !after.is_empty());
            Some(line.trim_end())
        })
    })
}

/// The byte at which the first line of `text` ends. A line holds at least one character.
fn first_break(text: &str, room: u32) -> usize {
    let (mut dots, mut last_space) = (0, None);
    for (at, character) in text.char_indices() {
        if character == ' ' && at > 0 {
            last_space = Some(at);
        }
        dots += advance(character);
        if dots - GAP_DOTS > room && at > 0 {
            return last_space.unwrap_or(at);
        }
    }
    text.len()
}

/// The lit dots of a line, for building it out of cubes. x counts from its left end and y up from
/// its foot, so a capital fills rows 0 to 6. Characters that the font lacks leave a gap.
pub fn dots(text: &str) -> impl Iterator<Item = IVec2> {
    let top = CAPITAL_DOTS as i32 - 1;
    layout(text).filter_map(|(left, character)| Some((left, glyph(character)?))).flat_map(
        move |(left, glyph)| {
            (0..).zip(glyph.rows).flat_map(move |(row, bits)| {
                let lit = (0..glyph.width).filter(move |column| bits << column & 0x8000 != 0);
                lit.map(move |column| IVec2::new((left + column) as i32, top - row))
            })
        },
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_printable_character_has_a_picture_of_its_own() {
        let mut seen = std::collections::BTreeSet::new();
        for character in ('!'..='~').chain("←↑→↓♥★●○◀▶▲▼■✓×·…°–".chars()) {
            assert!(glyph(character).is_some_and(|glyph| seen.insert(glyph.rows)), "{character}");
        }
    }

    #[cfg(feature = "desktop")]
    #[test]
    fn emboldening_thickens_strokes_and_keeps_narrow_gaps_open() {
        let mut rows = [0; 16];
        (rows[1], rows[3]) = (0b1010_0000, 0b1000_0000);
        assert_eq!(embolden(rows)[..6], [0, 0b1011_0000, 0b0011_0000, 0b1100_0000, 0b1100_0000, 0]);
    }

    #[cfg(feature = "desktop")]
    #[test]
    fn a_final_ring_is_never_taken_for_a_final_box() {
        let bold = |syllable| match unifont::get_glyph(syllable) {
            Some(unifont::Glyph::Fullwidth(rows)) => embolden(*rows),
            _ => panic!("{syllable} is a wide glyph"),
        };
        for (ring, square) in [('정', '점'), ('동', '돔'), ('승', '슴'), ('왕', '왐'), ('행', '햄')]
        {
            let differing = bold(ring).into_iter().zip(bold(square)).map(|(a, b)| (a ^ b).count_ones());
            assert!(differing.sum::<u32>() >= 16, "{ring} and {square}");
        }
    }

    #[test]
    fn digits_are_equally_wide_so_that_a_score_does_not_jitter() {
        assert!(('1'..='9').all(|digit| advance(digit) == advance('0')));
        assert!(advance('i') < advance('m'));
    }

    #[test]
    fn dots_stand_on_the_foot_of_the_line_and_span_its_width() {
        let corners = |text| (dots(text).reduce(IVec2::min).unwrap(), dots(text).reduce(IVec2::max).unwrap());
        assert_eq!(corners("H H"), (IVec2::ZERO, IVec2::new(width("H H", 7.0) as i32 - 1, 6)));
        assert_eq!(corners("p"), (IVec2::new(0, -2), IVec2::new(4, 4)));
        assert!(dots("L").any(|dot| dot == IVec2::new(4, 0)));
    }

    #[test]
    fn lines_break_at_line_ends_then_between_words_then_anywhere() {
        let lines = |text, like| wrap(text, 10.0, width(like, 10.0)).collect::<Vec<_>>();
        assert_eq!(lines("one one one\r\n\r\ntwo", "one one"), ["one one", "one", "", "two"]);
        assert_eq!(lines("한글한글한", "한글"), ["한글", "한글", "한"]);
        assert_eq!(lines("ab", ""), ["a", "b"]);
    }
}
