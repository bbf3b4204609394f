//! Reads a `.tune` file: parts, each a few rows of bars. `docs/sound.md` describes the format.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::instrument::{Instrument, pitch, split_letter};
use super::synth::{Note, Piece};
use crate::problem::{Problem, unknown};

const MOST_BYTES: usize = 64 << 10;
const MOST_BARS_IN_A_PART: usize = 64;
const MOST_PARTS_PLAYED: usize = 64;
const MOST_NOTES: usize = 20_000;
const ECHO_BEATS: f32 = 0.75;
const CHORD_ROW: &str = "chords";
/// The semitones from a chord's root to its third, fifth and seventh, or else its octave.
#[rustfmt::skip]
const CHORDS: [(&str, [u8; 3]); 7] = [
    ("", [4, 7, 12]), ("m", [3, 7, 12]), ("7", [4, 7, 10]), ("m7", [3, 7, 10]),
    ("maj7", [4, 7, 11]), ("sus", [5, 7, 12]), ("dim", [3, 6, 12]),
];

/// A row's bars, each a list of steps. All words are slices of the file, so a problem can point at them.
type Bars<'a> = Vec<Vec<&'a str>>;
/// A root, and the intervals above it.
type Chord = (u8, [u8; 3]);

/// Turns a tune's text into notes.
pub fn parse(text: &str, instruments: &BTreeMap<String, Instrument>) -> Result<Piece, Problem> {
    if text.len() > MOST_BYTES {
        return Err(Problem::new(format!("it is larger than the limit of {} KiB", MOST_BYTES >> 10)));
    }
    let mut sheet = Sheet { text, instruments, tempo: 120, beats: 4, order: Vec::new(), parts: Vec::new() };
    text.split(['\n', '\r']).try_for_each(|line| sheet.read(line))?;
    sheet.piece()
}

struct Sheet<'a> {
    text: &'a str,
    instruments: &'a BTreeMap<String, Instrument>,
    tempo: u16,
    beats: u16,
    order: Vec<&'a str>,
    parts: Vec<Part<'a>>,
}

struct Part<'a> {
    name: &'a str,
    rows: Vec<(&'a str, Bars<'a>)>,
}

impl<'a> Sheet<'a> {
    fn read(&mut self, line: &'a str) -> Result<(), Problem> {
        // A `#` straight after a letter is a sharp.
        let comment = line.match_indices('#').find(|&(at, _)| !line[..at].ends_with(char::is_alphabetic));
        let line = &line[..comment.map_or(line.len(), |(at, _)| at)];
        let mut bars = line.split('|').map(|bar| bar.split_whitespace().collect::<Vec<_>>());
        let head = bars.next().unwrap_or_default();
        let bars: Bars = bars.filter(|bar| !bar.is_empty()).collect();
        let keyword = head.first().map(|word| word.to_lowercase()).unwrap_or_default();
        match (keyword.as_str(), &head[..], bars.is_empty()) {
            (_, [], true) => {}
            ("tempo", [_, number], true) => self.tempo = self.number(number, 30..=300)?,
            ("beats", [_, number], true) => self.beats = self.number(number, 1..=16)?,
            ("play", [_, names @ ..], true) => self.order.extend(names),
            ("part", [_, name], true) => {
                self.require(self.part(name).is_err(), name, "there is already a part of this name")?;
                self.parts.push(Part { name, rows: Vec::new() });
            }
            (_, [name], false) => {
                let Some(Part { rows, .. }) = self.parts.last_mut() else {
                    return Err(self.problem(name, "a line such as `part a` must come before the first row"));
                };
                match rows.iter_mut().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
                    Some((_, earlier)) => earlier.extend(bars),
                    None => rows.push((name, bars)),
                }
            }
            _ => {
                let cause =
                    "expected `tempo N`, `beats N`, `play PARTS`, `part NAME` or `INSTRUMENT | BAR | BAR`";
                return Err(self.problem(line.trim_start(), cause));
            }
        }
        Ok(())
    }

    fn piece(&self) -> Result<Piece, Problem> {
        self.require(!self.parts.is_empty(), self.text, "a tune needs a part, such as `part a`")?;
        let written: Vec<&str> = self.parts.iter().map(|part| part.name).collect();
        let order = if self.order.is_empty() { &written } else { &self.order };
        let (mut notes, mut seconds) = (Vec::new(), 0.0);
        for (count, name) in order.iter().enumerate() {
            let cause = format_args!("the tune plays more than the limit of {MOST_PARTS_PLAYED} parts");
            self.require(count < MOST_PARTS_PLAYED, name, cause)?;
            seconds += self.perform(self.part(name)?, seconds, &mut notes)?;
        }
        Ok(Piece::new(notes, ECHO_BEATS * self.beat_seconds(), Some(seconds)))
    }

    /// Adds a part's notes from `start` on, and says how long it lasts.
    fn perform(&self, part: &Part, start: f32, notes: &mut Vec<Note>) -> Result<f32, Problem> {
        let length = part.rows.iter().map(|(_, bars)| bars.len()).max().unwrap_or(0);
        let cause = format_args!("a part has from 1 to {MOST_BARS_IN_A_PART} bars");
        self.require((1..=MOST_BARS_IN_A_PART).contains(&length), part.name, cause)?;
        let bar_seconds = self.beat_seconds() * f32::from(self.beats);
        let chords = part.rows.iter().find(|(name, _)| name.eq_ignore_ascii_case(CHORD_ROW));
        for (name, bars) in &part.rows {
            let cause =
                format_args!("this row's {} bars do not go evenly into the part's {length}", bars.len());
            self.require(length % bars.len() == 0, name, cause)?;
            if name.eq_ignore_ascii_case(CHORD_ROW) {
                bars.iter().flatten().try_for_each(|word| self.chord(word).map(drop))?;
                continue;
            }
            let instrument = self.instruments.get(&name.to_lowercase());
            let instrument = instrument
                .ok_or_else(|| self.problem(name, unknown("instrument", name, self.instruments.keys())))?;
            let mut held = notes.len();
            for (bar, steps) in bars.iter().cycle().take(length).enumerate() {
                let seconds = bar_seconds / steps.len() as f32;
                for (step, &word) in steps.iter().enumerate() {
                    if word == "-" {
                        notes[held..].iter_mut().for_each(|note| note.seconds += seconds);
                        continue;
                    }
                    held = notes.len();
                    let start = start + bar as f32 * bar_seconds + step as f32 * seconds;
                    let chords = chords.map(|(_, bars)| &bars[bar % bars.len()]);
                    let chord = chords.map(|chords| chords[step * chords.len() / steps.len()]);
                    let tone = instrument.tone();
                    if word.eq_ignore_ascii_case("x") {
                        notes.extend(
                            instrument.phrase().map(|note| Note { start: start + note.start, ..note }),
                        );
                    } else if word != "." {
                        for word in word.split('+') {
                            let pitches = self.pitches(word, chord, instrument.lowest())?;
                            notes.extend(pitches.into_iter().map(|pitch| Note {
                                start,
                                seconds,
                                pitch,
                                tone,
                            }));
                        }
                    }
                    let cause = format_args!("the tune has more than the limit of {MOST_NOTES} notes");
                    self.require(notes.len() <= MOST_NOTES, word, cause)?;
                }
            }
        }
        Ok(length as f32 * bar_seconds)
    }

    /// What a note's name, a chord's degree or `*` stands for.
    fn pitches(&self, word: &str, chord: Option<&str>, lowest: u8) -> Result<Vec<u8>, Problem> {
        if !word.starts_with(|first: char| first == '*' || first.is_ascii_digit()) {
            return Ok(vec![pitch(word).map_err(|cause| self.problem(word, cause))?]);
        }
        let chord = chord.ok_or_else(|| self.problem(word, "this needs a `chords` row in its part"))?;
        let (root, [third, fifth, seventh]) = self.chord(chord)?;
        let lift = |pitch: u8| lowest + (pitch + 12 - lowest % 12) % 12;
        let above_root = match word {
            "*" => {
                let tones = [0, third, fifth, seventh].into_iter().filter(|&interval| interval < 12);
                return Ok(tones.map(|interval| lift(root + interval)).collect());
            }
            "1" => 0,
            "3" => third,
            "5" => fifth,
            "7" => seventh,
            "8" => 12,
            "10" => 12 + third,
            "12" => 12 + fifth,
            _ => {
                return Err(
                    self.problem(word, "a chord's degrees are 1, 3, 5, 7, 8, 10 and 12, or * for all")
                );
            }
        };
        Ok(vec![lift(root) + above_root])
    }

    fn chord(&self, word: &str) -> Result<Chord, Problem> {
        let find = |word: &str| {
            let (root, kind) = split_letter(word)?;
            Some((root, CHORDS.iter().find(|(name, _)| *name == kind)?.1))
        };
        let cause = "this is not a chord such as C, F#m, G7, Am7, Bbmaj7, Dsus or Bdim";
        find(&word.to_lowercase()).ok_or_else(|| self.problem(word, cause))
    }

    fn part(&self, name: &str) -> Result<&Part<'a>, Problem> {
        let found = self.parts.iter().find(|part| part.name.eq_ignore_ascii_case(name));
        found.ok_or_else(|| self.problem(name, "there is no part of this name"))
    }

    fn number(&self, word: &str, range: RangeInclusive<u16>) -> Result<u16, Problem> {
        let cause = format_args!("this must be a whole number from {} to {}", range.start(), range.end());
        word.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| self.problem(word, cause))
    }

    fn beat_seconds(&self) -> f32 {
        60.0 / f32::from(self.tempo)
    }

    fn require(&self, holds: bool, word: &str, cause: impl std::fmt::Display) -> Result<(), Problem> {
        if holds { Ok(()) } else { Err(self.problem(word, cause)) }
    }

    fn problem(&self, word: &str, cause: impl std::fmt::Display) -> Problem {
        Problem::at_part(self.text, word, cause)
    }
}
