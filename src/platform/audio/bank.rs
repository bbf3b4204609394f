//! The last good contents of `assets/sound/`.

use std::collections::{BTreeMap, HashMap};
use std::hash::{DefaultHasher, Hasher};
use std::sync::Arc;

use strum::VariantArray;
use toml::Spanned;

use super::instrument::Instrument;
use super::synth::Score;
use super::tune;
use crate::files::Root;
use crate::games::kit::Sound;
use crate::problem::{Problem, parse_toml, unknown};

const FOLDER: &str = "assets/sound";
const EXTENSION: &str = "tune";
const DEFAULT_TUNE: &str = "menu";
const MOST_LAYERS: usize = 8;
const ECHO_SECONDS: f32 = 0.11;

/// Every effect and tune, ready to play.
#[derive(Clone, Default)]
pub struct Bank {
    instruments: BTreeMap<String, Instrument>,
    effects: HashMap<Sound, Arc<Score>>,
    tunes: BTreeMap<u64, Arc<Score>>,
}

impl Bank {
    /// What the program comes with.
    pub fn embedded() -> Self {
        let mut bank = Self::default();
        bank.load(&Root::embedded());
        bank
    }

    /// Reads the files. What is faulty, or left out of a TOML file, stays as it was.
    pub fn load(&mut self, root: &Root) -> Vec<Problem> {
        let read = |name| root.text(&format!("{FOLDER}/{name}"));
        let mut problems = Vec::new();
        match read("effects.toml").and_then(|source| source.parse(parse_effects)) {
            Ok(effects) => self.effects.extend(effects),
            Err(problem) => problems.push(problem),
        }
        match read("instruments.toml").and_then(|source| source.parse(parse_toml::<BTreeMap<String, _>>)) {
            Ok(all) => self.instruments.extend(all.into_iter().map(|(name, it)| (name.to_lowercase(), it))),
            Err(problem) => problems.push(problem),
        }
        let mut last_good = std::mem::take(&mut self.tunes);
        for (file, source) in root.sources(FOLDER, EXTENSION) {
            let key = tune_key(&file[..file.len() - EXTENSION.len() - 1]);
            let mut score = last_good.remove(&key);
            match source.and_then(|source| source.parse(|text| tune::parse(text, &self.instruments))) {
                // An unchanged tune stays the same value, so that the mixer plays on.
                Ok(new) if score.as_deref() == Some(&new) => {}
                Ok(new) => score = Some(Arc::new(new)),
                Err(problem) => problems.push(problem),
            }
            self.tunes.extend(score.map(|score| (key, score)));
        }
        problems
    }

    pub fn effect(&self, sound: Sound) -> Option<&Arc<Score>> {
        self.effects.get(&sound)
    }

    /// The tune with this key, or else the default one.
    pub fn tune(&self, key: u64) -> Option<&Arc<Score>> {
        self.tunes.get(&key).or_else(|| self.tunes.get(&tune_key(DEFAULT_TUNE)))
    }
}

/// A tune's name, in either case, as a number, which reaches the audio thread with no allocation.
pub fn tune_key(name: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    name.bytes().for_each(|byte| hasher.write_u8(byte.to_ascii_lowercase()));
    hasher.finish()
}

fn parse_effects(text: &str) -> Result<Vec<(Sound, Arc<Score>)>, Problem> {
    let effect = |(name, layers): (Spanned<String>, Vec<Instrument>)| {
        let problem = |cause| Problem::at(text, name.span().start, cause);
        let names = || Sound::VARIANTS.iter().map(<&str>::from);
        let index = names().position(|known| known.eq_ignore_ascii_case(name.as_ref()));
        let index = index.ok_or_else(|| problem(unknown("sound", name.as_ref(), names())))?;
        if layers.len() > MOST_LAYERS {
            return Err(problem(format!("this has more than the limit of {MOST_LAYERS} layers")));
        }
        let notes = layers.iter().flat_map(Instrument::phrase).collect();
        Ok((Sound::VARIANTS[index], Arc::new(Score::new(notes, ECHO_SECONDS, None))))
    };
    parse_toml::<BTreeMap<_, _>>(text)?.into_iter().map(effect).collect()
}
