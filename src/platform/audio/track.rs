//! A track plays one piece at a time, with a voice for each note that is sounding.

use std::sync::Arc;

use super::synth::{BLOCK_SECONDS, Block, Piece, Voice, scramble};

const MOST_VOICES: usize = 32;
/// An effect starts again no sooner than this, nor before this share of it has been heard.
const REPEAT_SECONDS: f32 = 0.06;
const REPEAT_SHARE: f32 = 1.0 / 3.0;
/// The count of repeats halves in this time.
const REST_SECONDS: f32 = 0.3;

pub struct Track {
    piece: Option<Arc<Piece>>,
    semitones: f32,
    gain: f32,
    repeats_at_start: f32,
    blocks_played: u32,
    next_note: usize,
    voices: Vec<Voice>,
    /// Notes start at random in their waves, so that their peaks and offsets do not add up.
    phase: u32,
}

impl Track {
    pub fn new() -> Self {
        Self {
            piece: None,
            semitones: 0.0,
            gain: 1.0,
            repeats_at_start: 0.0,
            blocks_played: 0,
            next_note: 0,
            voices: Vec::with_capacity(MOST_VOICES),
            phase: 0,
        }
    }

    /// Cuts what is sounding, and starts a piece from the top.
    pub fn start(&mut self, piece: Option<&Arc<Piece>>, semitones: f32, gain: f32) {
        self.voices.iter_mut().for_each(Voice::cut);
        self.repeats_at_start = 1.0 + self.repeats();
        (self.piece, self.semitones, self.gain) = (piece.cloned(), semitones, gain);
        (self.blocks_played, self.next_note) = (0, 0);
    }

    pub fn is_playing(&self, piece: Option<&Arc<Piece>>) -> bool {
        piece.map(Arc::as_ptr) == self.piece.as_ref().map(Arc::as_ptr)
    }

    /// How many times it was started of late.
    pub fn repeats(&self) -> f32 {
        self.repeats_at_start * (-self.seconds() / REST_SECONDS).exp2()
    }

    pub fn may_repeat(&self) -> bool {
        self.piece
            .as_ref()
            .is_none_or(|piece| self.seconds() >= REPEAT_SECONDS.max(REPEAT_SHARE * piece.seconds()))
    }

    /// Adds its next block to `out`, and says whether there was anything in it.
    pub fn add_to(&mut self, out: &mut Block) -> bool {
        self.blocks_played = self.blocks_played.saturating_add(1);
        if let Some(piece) = &self.piece {
            let now = self.seconds();
            while let Some(&note) = piece.notes.get(self.next_note).filter(|note| note.start < now) {
                self.next_note += 1;
                if self.voices.len() < MOST_VOICES {
                    self.phase = scramble(self.phase).swap_bytes();
                    self.voices.push(Voice::new(note, self.semitones, self.gain, self.phase));
                }
            }
            if piece.loop_seconds.is_some_and(|end| now >= end) {
                (self.blocks_played, self.next_note) = (0, 0);
            }
        }
        let is_sounding = !self.voices.is_empty();
        if is_sounding {
            self.voices.retain_mut(|voice| voice.add_to(out));
        }
        is_sounding
    }

    fn seconds(&self) -> f32 {
        self.blocks_played as f32 * BLOCK_SECONDS
    }
}
