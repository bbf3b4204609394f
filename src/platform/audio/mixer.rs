//! Turns the game's commands into samples: a track for the music, one for each effect,
//! and a limiter.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicI16, AtomicU32, AtomicU64};
use std::sync::{Arc, LazyLock, Mutex};

use super::bank::{Bank, tune_key};
use super::synth::{BLOCK, BLOCK_SECONDS, Block, TABLES};
use super::track::Track;
use crate::games::kit::Sound;

/// No sample is larger.
pub const CEILING: f32 = 0.89;
const MUSIC_GAIN: f32 = 0.16;
const EFFECTS_GAIN: f32 = 0.6;
const FADE_SECONDS: f32 = 0.4;
const VOLUME_GLIDE_SECONDS: f32 = 0.05;
const LIMITER_RECOVERY_SECONDS: f32 = 0.5;
/// How much repeats quieten an effect.
const CROWDING: f32 = 0.3;
const NO_SOUND: i16 = i16::MIN;
const NO_TUNE: u64 = 0;
const SILENCE: Block = [[0.0; 2]; BLOCK];

/// What the game asks of the audio thread. A command overwrites the last of its kind, so there is no
/// queue for a crowd to fill, and says whether it is news.
pub struct Commands {
    /// Each sound, and its semitones if it is asked for.
    sounds: Vec<(Sound, AtomicI16)>,
    tune: AtomicU64,
    /// The bits of the music's gain and the effects'.
    gains: [AtomicU32; 2],
    new_bank: Mutex<Option<Bank>>,
    busy: AtomicBool,
}

impl Commands {
    pub fn new(bank: &Bank) -> Self {
        Self {
            sounds: bank.sounds.iter().map(|&sound| (sound, NO_SOUND.into())).collect(),
            tune: NO_TUNE.into(),
            gains: [1f32.to_bits(); 2].map(AtomicU32::new),
            new_bank: Mutex::new(Some(bank.clone())),
            busy: false.into(),
        }
    }

    pub fn set_bank(&self, bank: &Bank) {
        *self.new_bank.lock().expect("nothing panics while it holds the bank") = Some(bank.clone());
    }

    pub fn play(&self, sound: Sound, semitones: i8) -> bool {
        let command = self.sounds.iter().find(|(known, _)| *known == sound);
        command.is_some_and(|(_, command)| command.swap(semitones.into(), Relaxed) == NO_SOUND)
    }

    /// Drops the effects that were asked for while nothing could be heard.
    pub fn forget_effects(&self) {
        self.sounds.iter().for_each(|(_, command)| command.store(NO_SOUND, Relaxed));
    }

    pub fn set_music(&self, name: Option<&str>) -> bool {
        let key = name.map_or(NO_TUNE, tune_key);
        self.tune.swap(key, Relaxed) != key
    }

    pub fn set_volumes(&self, music: f32, effects: f32) -> bool {
        let set = |gain: &AtomicU32, volume: f32| {
            // A quarter of the amplitude seems about half as loud.
            let bits = if volume > 0.0 { volume.min(1.0).powi(2).to_bits() } else { 0 };
            gain.swap(bits, Relaxed) != bits
        };
        set(&self.gains[0], music) | set(&self.gains[1], effects)
    }

    /// Whether the mixer has had anything to play since this was last asked.
    pub fn was_busy(&self) -> bool {
        self.busy.swap(false, Relaxed)
    }
}

/// The audio thread's side.
pub struct Mixer {
    commands: Arc<Commands>,
    bank: Bank,
    music: Track,
    effects: Vec<Track>,
    music_gain: f32,
    effects_gain: f32,
    limiter_gain: f32,
    /// The limiter sees one block ahead, so that it has come down before a peak arrives.
    ahead: Block,
    ready: Block,
    samples_sent: usize,
}

impl Mixer {
    pub fn new(commands: Arc<Commands>) -> Self {
        LazyLock::force(&TABLES);
        Self {
            effects: commands.sounds.iter().map(|_| Track::new()).collect(),
            commands,
            bank: Bank::default(),
            music: Track::new(),
            music_gain: 0.0,
            effects_gain: 1.0,
            limiter_gain: 1.0,
            ahead: SILENCE,
            ready: SILENCE,
            samples_sent: 2 * BLOCK,
        }
    }

    /// Writes the next samples, left and right in turn.
    pub fn fill(&mut self, mut samples: &mut [f32]) {
        self.take_commands();
        while !samples.is_empty() {
            if self.samples_sent == 2 * BLOCK {
                self.mix();
                self.samples_sent = 0;
            }
            let ready = &self.ready.as_flattened()[self.samples_sent..];
            let (now, later) = samples.split_at_mut(ready.len().min(samples.len()));
            now.copy_from_slice(&ready[..now.len()]);
            self.samples_sent += now.len();
            samples = later;
        }
    }

    fn take_commands(&mut self) {
        if let Some(bank) = self.commands.new_bank.try_lock().ok().and_then(|mut bank| bank.take()) {
            self.bank = bank;
        }
        let crowd: f32 = self.effects.iter().map(Track::repeats).sum();
        for ((sound, command), track) in self.commands.sounds.iter().zip(&mut self.effects) {
            let semitones = command.swap(NO_SOUND, Relaxed);
            if semitones != NO_SOUND && track.may_repeat() {
                // A sound that keeps repeating sinks into the crowd, and a rare one stands out of it.
                let gain = (1.0 + track.repeats() * crowd * CROWDING).sqrt().recip();
                track.start(self.bank.effect(*sound), semitones.into(), gain);
            }
        }
    }

    fn mix(&mut self) {
        let [music_gain, effects_gain] =
            self.commands.gains.each_ref().map(|gain| f32::from_bits(gain.load(Relaxed)));
        let key = self.commands.tune.load(Relaxed);
        let tune = self.bank.tune(key).filter(|_| key != NO_TUNE && music_gain > 0.0);
        let is_wanted = self.music.is_playing(tune);
        if !is_wanted && self.music_gain == 0.0 {
            self.music.start(tune, 0.0, 1.0);
        }

        let (mut music, mut effects) = (SILENCE, SILENCE);
        let mut is_sounding = self.music.add_to(&mut music);
        for track in &mut self.effects {
            is_sounding |= track.add_to(&mut effects);
        }
        let music_target = if is_wanted && tune.is_some() { music_gain } else { 0.0 };
        let music_gains = glide(&mut self.music_gain, music_target, FADE_SECONDS);
        let effects_gains = glide(&mut self.effects_gain, effects_gain, VOLUME_GLIDE_SECONDS);
        let mut mixed = SILENCE;
        if is_sounding || tune.is_some() {
            self.commands.busy.store(true, Relaxed);
            add(&mut mixed, &music, music_gains.map(|gain| gain * MUSIC_GAIN));
            add(&mut mixed, &effects, effects_gains.map(|gain| gain * EFFECTS_GAIN));
        }
        self.limit(mixed);
    }

    fn limit(&mut self, next: Block) {
        let mut peak = 0.0;
        for block in [&self.ahead, &next] {
            for sample in block.as_flattened() {
                peak = sample.abs().max(peak);
            }
        }
        let before = self.limiter_gain;
        self.limiter_gain =
            (before + BLOCK_SECONDS / LIMITER_RECOVERY_SECONDS).min(CEILING / peak.max(CEILING));
        self.ready = SILENCE;
        add(&mut self.ready, &self.ahead, [before, self.limiter_gain]);
        self.ahead = next;
    }
}

/// Moves `gain` a block's worth towards `target`, and gives it before and after.
fn glide(gain: &mut f32, target: f32, seconds_for_all: f32) -> [f32; 2] {
    let (before, most) = (*gain, BLOCK_SECONDS / seconds_for_all);
    *gain = target.clamp(before - most, before + most);
    [before, *gain]
}

/// Adds `block` to `out` under a gain that ramps from one value to another.
fn add(out: &mut Block, block: &Block, [from, to]: [f32; 2]) {
    for i in 0..BLOCK {
        let gain = from + (to - from) * (i + 1) as f32 / BLOCK as f32;
        out[i][0] += block[i][0] * gain;
        out[i][1] += block[i][1] * gain;
    }
}
