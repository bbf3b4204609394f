//! The synthesiser: a note is a wave, through a filter, under an envelope.

use std::array;
use std::f32::consts::{PI, TAU};
use std::sync::LazyLock;

use strum::VariantArray;

/// Samples a second.
pub const RATE: f32 = 48_000.0;
/// Pitch and loudness are worked out once in this many samples.
pub const BLOCK: usize = 64;
/// How long a block lasts.
pub const BLOCK_SECONDS: f32 = BLOCK as f32 / RATE;
/// Left and right samples.
pub type Block = [[f32; 2]; BLOCK];

/// A sound that starts or stops faster than these would click.
const LEAST_ATTACK_SECONDS: f32 = 0.004;
const LEAST_RELEASE_SECONDS: f32 = 0.012;
const VIBRATO_HERTZ: f32 = 5.5;
const LOWEST_HERTZ: f32 = 25.0;
const HIGHEST_HERTZ: f32 = 16_000.0;
/// Where the filter stands when closed, as a multiple of the note's frequency.
const LEAST_BRIGHT: f32 = 2.0;
const FILTER_DAMPING: f32 = 1.2;
const INAUDIBLE: f32 = 0.001;
const TABLE_BITS: u32 = 10;
const TABLE_SIZE: usize = 1 << TABLE_BITS;
const OCTAVES: usize = 8;

/// The shape of a sound.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Deserialize, VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum Wave {
    Sine,
    Triangle,
    #[default]
    Square,
    Pulse,
    Saw,
    Noise,
}

impl Wave {
    /// What the `n`th harmonic adds, at an angle through the cycle.
    fn harmonic(self, n: usize, angle: f32) -> f32 {
        let (is_odd, n) = (n % 2 == 1, n as f32);
        match self {
            Self::Sine if n == 1.0 => angle.sin(),
            Self::Triangle if is_odd => (n * angle).cos() / (n * n),
            Self::Square if is_odd => (n * angle).sin() / n,
            Self::Pulse => (n * PI / 4.0).sin() * (n * angle).cos() / n,
            Self::Saw => 0.8 * (n * angle).sin() / n,
            _ => 0.0,
        }
    }
}

/// One cycle of each wave with 1, 2, 4 and more harmonics. A note takes the richest that stays
/// within hearing, so nothing aliases.
pub static TABLES: LazyLock<Vec<[[f32; TABLE_SIZE]; OCTAVES]>> = LazyLock::new(|| {
    let table = |wave: Wave, octave: usize| {
        let angle = |i| TAU * i as f32 / TABLE_SIZE as f32;
        array::from_fn(|i| (1..=1 << octave).map(|n| wave.harmonic(n, angle(i))).sum())
    };
    Wave::VARIANTS.iter().map(|&wave| array::from_fn(|octave| table(wave, octave))).collect()
});

/// How a note sounds. Times are in seconds and intervals in semitones.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tone {
    pub wave: Wave,
    pub volume: f32,
    pub attack: f32,
    /// How long it takes to halve.
    pub decay: f32,
    pub release: f32,
    /// How far it glides while it is held.
    pub slide: f32,
    pub vibrato: f32,
    /// How many harmonics the filter lets by at full loudness. It closes as the note dies.
    pub bright: f32,
    pub pan: f32,
    /// How loud its repeat is.
    pub echo: f32,
}

/// A note in a [`Piece`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Note {
    pub start: f32,
    pub seconds: f32,
    /// A MIDI number: 69 is 440 Hz.
    pub pitch: u8,
    pub tone: Tone,
}

/// An effect or a tune.
#[derive(Debug, Default, PartialEq)]
pub struct Piece {
    /// In the order that they start.
    pub notes: Vec<Note>,
    /// When it starts over, if it does.
    pub loop_seconds: Option<f32>,
}

impl Piece {
    /// Orders the notes and adds their echoes, which come from the other side.
    pub fn new(mut notes: Vec<Note>, echo_seconds: f32, loop_seconds: Option<f32>) -> Self {
        let echo = |note: &Note| Note {
            start: (note.start + echo_seconds) % loop_seconds.unwrap_or(f32::INFINITY),
            tone: Tone { volume: note.tone.volume * note.tone.echo, pan: -note.tone.pan, ..note.tone },
            ..*note
        };
        let echoes: Vec<Note> = notes.iter().filter(|note| note.tone.echo > 0.0).map(echo).collect();
        notes.extend(echoes);
        notes.sort_by(|a, b| a.start.total_cmp(&b.start));
        Self { notes, loop_seconds }
    }

    /// When its last note is let go.
    pub fn seconds(&self) -> f32 {
        self.notes.iter().map(|note| note.start + note.seconds).fold(0.0, f32::max)
    }
}

/// The next number of a quick pseudo-random sequence.
pub fn scramble(number: u32) -> u32 {
    number.wrapping_mul(1_664_525).wrapping_add(1_013_904_223)
}

/// A note while it sounds.
pub struct Voice {
    note: Note,
    semitones: f32,
    age: f32,
    /// When it will have died away.
    end: f32,
    level: f32,
    /// How far through its cycle the wave is, or the state of the noise.
    phase: u32,
    filter: [f32; 2],
}

impl Voice {
    /// Starts a note, raised by some semitones and scaled by `gain`, from some point in its wave.
    pub fn new(mut note: Note, semitones: f32, gain: f32, phase: u32) -> Self {
        note.tone.volume *= gain;
        note.tone.release = note.tone.release.max(LEAST_RELEASE_SECONDS);
        let end = note.seconds + note.tone.release;
        Self { note, semitones, age: 0.0, end, level: 0.0, phase, filter: [0.0; 2] }
    }

    /// Ends it as soon as can be done without a click.
    pub fn cut(&mut self) {
        let Tone { release, .. } = &mut self.note.tone;
        let left = ((self.end - self.age) / *release).min(1.0);
        *release = LEAST_RELEASE_SECONDS;
        self.end = self.age + left * *release;
    }

    /// Adds its next block to `out`, and says whether there is more.
    pub fn add_to(&mut self, out: &mut Block) -> bool {
        self.age += BLOCK_SECONDS;
        let tone = self.note.tone;
        let fading =
            (-self.age / tone.decay).exp2() * ((self.end - self.age) / tone.release).clamp(0.0, 1.0).powi(2);
        let goes_on = fading > INAUDIBLE;
        let envelope =
            if goes_on { fading * (self.age / tone.attack.max(LEAST_ATTACK_SECONDS)).min(1.0) } else { 0.0 };

        let (hertz, is_noise) = (self.hertz(), tone.wave == Wave::Noise);
        let cutoff = if is_noise {
            hertz
        } else {
            (hertz * (LEAST_BRIGHT + tone.bright * envelope)).min(HIGHEST_HERTZ)
        };
        // A narrow band of noise holds less power than a wide one.
        let target = envelope * tone.volume * if is_noise { (HIGHEST_HERTZ / hertz).sqrt() } else { 1.0 };
        let octave = ((HIGHEST_HERTZ / hertz) as u32).max(1).ilog2() as usize;
        let table = &TABLES[tone.wave as usize][octave.min(OCTAVES - 1)];
        let stride = (hertz / RATE * u32::MAX as f32) as u32;
        let (left, right) = ((1.0 - tone.pan).min(1.0), (1.0 + tone.pan).min(1.0));

        // A state-variable filter: waves take its low pass, and noise its band pass.
        let tuning = (PI * cutoff / RATE).tan();
        let scale = 1.0 / (1.0 + tuning * (tuning + FILTER_DAMPING));
        let ([mut band_state, mut low_state], mut phase, mut level) = (self.filter, self.phase, self.level);
        let ramp = (target - level) / BLOCK as f32;
        for frame in out {
            let input = if is_noise {
                phase = scramble(phase);
                phase as i32 as f32 / i32::MAX as f32
            } else {
                phase = phase.wrapping_add(stride);
                let index = (phase >> (u32::BITS - TABLE_BITS)) as usize;
                let between = (phase << TABLE_BITS) as f32 / u32::MAX as f32;
                table[index] + between * (table[(index + 1) % TABLE_SIZE] - table[index])
            };
            let band = scale * (band_state + tuning * (input - low_state));
            let low = low_state + tuning * band;
            (band_state, low_state) = (2.0 * band - band_state, 2.0 * low - low_state);
            level += ramp;
            let sample = level * if is_noise { band } else { low };
            frame[0] += sample * left;
            frame[1] += sample * right;
        }
        (self.filter, self.phase, self.level) = ([band_state, low_state], phase, target);
        goes_on
    }

    fn hertz(&self) -> f32 {
        let Note { pitch, seconds, tone, .. } = self.note;
        let slide = tone.slide * (self.age / seconds).min(1.0);
        let vibrato = tone.vibrato * (TAU * VIBRATO_HERTZ * self.age).sin();
        let above_a = f32::from(pitch) - 69.0 + self.semitones + slide + vibrato;
        (440.0 * (above_a / 12.0).exp2()).clamp(LOWEST_HERTZ, HIGHEST_HERTZ)
    }
}
