//! An instrument as the TOML files describe it, and the names of notes.

use serde::Deserialize;

use super::synth::{Note, Tone, Wave};

const MOST_NOTES: usize = 32;

/// A tune's instrument, or one layer of an effect. `docs/sound.md` explains the keys.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Instrument {
    wave: Wave,
    notes: Pitches,
    step: Option<Within<0, 2>>,
    volume: Option<Within<0, 1>>,
    attack: Within<0, 2>,
    decay: Option<Within<0, 10>>,
    release: Within<0, 2>,
    slide: Within<-60, 60>,
    vibrato: Within<0, 12>,
    bright: Option<Within<0, 50>>,
    pan: Within<-1, 1>,
    echo: Within<0, 1>,
}

impl Instrument {
    /// How its notes sound.
    pub fn tone(&self) -> Tone {
        Tone {
            wave: self.wave,
            volume: self.volume.map_or(0.5, |volume| volume.0),
            attack: self.attack.0,
            decay: self.decay.map_or(f32::INFINITY, |decay| decay.0),
            release: self.release.0,
            slide: self.slide.0,
            vibrato: self.vibrato.0,
            bright: self.bright.map_or(8.0, |bright| bright.0),
            pan: self.pan.0,
            echo: self.echo.0,
        }
    }

    /// Its own notes, one a step.
    pub fn phrase(&self) -> impl Iterator<Item = Note> {
        let (seconds, tone) = (self.step.map_or(0.1, |step| step.0), self.tone());
        let note = move |step: usize, pitch: u8| Note { start: step as f32 * seconds, seconds, pitch, tone };
        self.notes.0.iter().enumerate().filter_map(move |(step, pitch)| Some(note(step, (*pitch)?)))
    }

    /// Its first note, from which it plays chords upwards.
    pub fn lowest(&self) -> u8 {
        const MIDDLE_C: u8 = 60;
        self.phrase().next().map_or(MIDDLE_C, |note| note.pitch)
    }
}

/// A number from `LEAST` to `MOST`.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(try_from = "f32")]
struct Within<const LEAST: i8, const MOST: i8>(f32);

impl<const LEAST: i8, const MOST: i8> TryFrom<f32> for Within<LEAST, MOST> {
    type Error = String;

    fn try_from(number: f32) -> Result<Self, String> {
        let fits = (LEAST.into()..=MOST.into()).contains(&number);
        fits.then_some(Self(number)).ok_or_else(|| format!("this must be from {LEAST} to {MOST}"))
    }
}

/// Notes and rests, written as `"c5 . e5"`.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "String")]
struct Pitches(Vec<Option<u8>>);

impl TryFrom<String> for Pitches {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        if text.split_whitespace().nth(MOST_NOTES).is_some() {
            return Err(format!("there are more than the limit of {MOST_NOTES} notes"));
        }
        let step = |word| (word != ".").then(|| pitch(word)).transpose();
        text.split_whitespace().map(step).collect::<Result<_, _>>().map(Self)
    }
}

/// The MIDI number of a note such as `c4`, `F#3` or `bb5`.
pub fn pitch(word: &str) -> Result<u8, String> {
    let number = |word: &str| {
        let (semitones, octave) = split_letter(word)?;
        Some(12 * octave.parse::<u8>().ok().filter(|&octave| octave <= 9)? + semitones)
    };
    number(&word.to_lowercase()).ok_or_else(|| {
        format!("`{:.20}` is not a note such as c4, f#3 or bb5", word.escape_debug().to_string())
    })
}

/// The pitch in octave 0 of the small letter, with its sharp or flat, that starts `word`; and the rest.
pub fn split_letter(word: &str) -> Option<(u8, &str)> {
    let (letter, rest) = word.split_at_checked(1)?;
    let natural = 12 + "c d ef g a b".find(letter)? as u8;
    Some(match rest.split_at_checked(1) {
        Some(("#", rest)) => (natural + 1, rest),
        Some(("b", rest)) => (natural - 1, rest),
        _ => (natural, rest),
    })
}
