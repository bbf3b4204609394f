//! The last good contents of `assets/sound/`.

use std::collections::{BTreeMap, HashMap};
use std::hash::{DefaultHasher, Hasher};
use std::sync::Arc;

use toml::Spanned;

use super::instrument::Instrument;
use super::synth::Piece;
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
    /// Every effect that can be asked for.
    pub sounds: Arc<[Sound]>,
    instruments: BTreeMap<String, Instrument>,
    effects: HashMap<Sound, Arc<Piece>>,
    tunes: BTreeMap<u64, Arc<Piece>>,
}

impl Bank {
    /// What the program comes with.
    pub fn shipped(root: &Root) -> Self {
        let own = root.games().iter().flat_map(|game| game.sounds).copied().map(Sound::Own);
        let mut bank = Self { sounds: Sound::shared().chain(own).collect(), ..Self::default() };
        bank.load(&root.shipped());
        bank
    }

    /// Reads the files. What is faulty, or left out of a TOML file, stays as it was.
    pub fn load(&mut self, root: &Root) -> Vec<Problem> {
        let read = |name: &str| root.text(&format!("{FOLDER}/{name}"));
        let mut problems = Vec::new();
        let games = root.games().iter().filter(|game| !game.sounds.is_empty());
        let own = games.map(|game| {
            (format!("{}.toml", game.name), game.sounds.iter().copied().map(Sound::Own).collect())
        });
        for (file, sounds) in
            [("effects.toml".to_owned(), Vec::from_iter(Sound::shared()))].into_iter().chain(own)
        {
            let load = |text: &str| {
                self.effects.extend(parse_effects(text, &sounds)?);
                let missing =
                    sounds.iter().find(|sound| !self.effects.contains_key(sound)).map(|sound| sound.name());
                missing.map_or(Ok(()), |name| {
                    Err(Problem::new(format!(
                        "the sound `{name}` is missing: add a line such as `{name} = [{{ notes = \"c5\" }}]`"
                    )))
                })
            };
            problems.extend(read(&file).and_then(|source| source.parse(load)).err());
        }
        match read("instruments.toml").and_then(|source| source.parse(parse_toml::<BTreeMap<String, _>>)) {
            Ok(all) => self.instruments.extend(all.into_iter().map(|(name, it)| (name.to_lowercase(), it))),
            Err(problem) => problems.push(problem),
        }
        let mut last_good = std::mem::take(&mut self.tunes);
        for (file, source) in root.sources(FOLDER, EXTENSION) {
            let key = tune_key(&file[..file.len() - EXTENSION.len() - 1]);
            let mut piece = last_good.remove(&key);
            match source.and_then(|source| source.parse(|text| tune::parse(text, &self.instruments))) {
                // An unchanged tune stays the same value, so that the mixer plays on.
                Ok(new) if piece.as_deref() == Some(&new) => {}
                Ok(new) => piece = Some(Arc::new(new)),
                Err(problem) => problems.push(problem),
            }
            self.tunes.extend(piece.map(|piece| (key, piece)));
        }
        problems
    }

    pub fn effect(&self, sound: Sound) -> Option<&Arc<Piece>> {
        self.effects.get(&sound)
    }

    /// The tune with this key, or else the default one.
    pub fn tune(&self, key: u64) -> Option<&Arc<Piece>> {
        self.tunes.get(&key).or_else(|| self.tunes.get(&tune_key(DEFAULT_TUNE)))
    }
}

/// A tune's name, in either case, as a number, which reaches the audio thread with no allocation.
pub fn tune_key(name: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    name.bytes().for_each(|byte| hasher.write_u8(byte.to_ascii_lowercase()));
    hasher.finish()
}

fn parse_effects(text: &str, sounds: &[Sound]) -> Result<Vec<(Sound, Arc<Piece>)>, Problem> {
    let effect = |(name, layers): (Spanned<String>, Vec<Instrument>)| {
        let problem = |cause| Problem::at(text, name.span().start, cause);
        let names = || sounds.iter().map(|sound| sound.name());
        let index = names().position(|known| known.eq_ignore_ascii_case(name.as_ref()));
        let index = index.ok_or_else(|| problem(unknown("sound", name.as_ref(), names())))?;
        if layers.len() > MOST_LAYERS {
            return Err(problem(format!("this has more than the limit of {MOST_LAYERS} layers")));
        }
        let notes = layers.iter().flat_map(Instrument::phrase).collect();
        Ok((sounds[index], Arc::new(Piece::new(notes, ECHO_SECONDS, None))))
    };
    parse_toml::<BTreeMap<_, _>>(text)?.into_iter().map(effect).collect()
}
