//! A replay: all that a run started from, its inputs and its result, as one small file.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::InputLog;
use crate::games::kit::{Cabinet, Outcome, Seat, Setup, Status, Tuning, digest};
use crate::problem::Problem;
use crate::sim::{Input, Seconds, Ticks};

/// Raise it with any change to [`Replay`], [`InputLog`] or `Input`, and go on reading the older ones.
const VERSION: u16 = 2;

/// A recorded run. Its tuning and level are in it whole, so it plays the same after the assets change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    /// The game's name.
    pub game: String,
    /// The mode's name.
    pub mode: String,
    /// The seed.
    pub seed: u64,
    /// Every tuning value, as a file.
    pub tuning: String,
    /// The level as text, if there was one.
    pub level: Option<String>,
    /// The inputs and hashes.
    pub input_log: InputLog,
    /// How it stood at the end of the input log.
    pub outcome: Outcome,
    /// The score then.
    pub score: u32,
    /// Each tuning that was taken in mid-run, with the tick after which it was.
    pub retunes: Vec<(Ticks, String)>,
    /// Who played.
    pub seats: Vec<Seat>,
}

/// What a file of format 1 holds.
#[derive(Deserialize)]
struct FirstFormat {
    game: String,
    mode: String,
    seed: u64,
    tuning: String,
    level: Option<String>,
    end: Ticks,
    changes: Vec<(Ticks, Input)>,
    /// They are of that release's inner workings, so only its result can judge it.
    _hashes: Vec<(Ticks, u64)>,
    outcome: Outcome,
    score: u32,
}

impl From<FirstFormat> for Replay {
    fn from(
        FirstFormat { game, mode, seed, tuning, level, end, changes, outcome, score, .. }: FirstFormat,
    ) -> Self {
        let input_log = InputLog::of_one(end, changes);
        Self {
            game,
            mode,
            seed,
            tuning,
            level,
            input_log,
            outcome,
            score,
            retunes: Vec::new(),
            seats: Vec::new(),
        }
    }
}

impl Replay {
    /// What its file begins with.
    pub const MAGIC: &[u8] = b"CUBECADE REPLAY\n";
    /// The largest file that is read.
    pub const MOST_BYTES: u64 = 64 << 20;
    /// The longest run that is read: a day.
    pub const LONGEST: Ticks = Seconds(24.0 * 3600.0).ticks();

    /// How often a run can take new tuning before it has to start again.
    pub const MOST_RETUNES: usize = 1000;

    pub(super) fn new(
        setup: &Setup,
        input_log: InputLog,
        retunes: &[(Ticks, String)],
        status: Status,
    ) -> Self {
        Self {
            game: setup.cabinet.info.name.to_owned(),
            mode: setup.mode.name.to_owned(),
            seed: setup.seed,
            tuning: setup.tuning.to_string(),
            level: setup.level.as_ref().map(ToString::to_string),
            input_log,
            outcome: status.outcome,
            score: status.score,
            retunes: retunes.to_vec(),
            seats: setup.seats.clone(),
        }
    }

    /// The file: the magic line, the version, a digest of the rest, and this value in postcard's format.
    pub fn to_bytes(&self) -> Vec<u8> {
        let body = postcard::to_vec(self).expect("a replay is plain data");
        [Self::MAGIC, &VERSION.to_le_bytes(), &digest(&body).to_le_bytes(), &body].concat()
    }

    /// Reads a file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Problem> {
        let damaged = || Problem::new("this replay is damaged or cut short");
        let rest =
            bytes.strip_prefix(Self::MAGIC).ok_or_else(|| Problem::new("this is not a Cubecade replay"))?;
        let (&version, rest) = rest.split_first_chunk().ok_or_else(damaged)?;
        let (&sum, body) = rest.split_first_chunk().ok_or_else(damaged)?;
        let version = u16::from_le_bytes(version);
        if version > VERSION {
            return Err(Problem::new(format!(
                "this replay is in format {version}, from a newer Cubecade: this one reads up to {VERSION}"
            )));
        }
        if version == 0 || u64::from_le_bytes(sum) != digest(body) {
            return Err(damaged());
        }
        let read = match version {
            1 => postcard::from_bytes::<FirstFormat>(body).map(Self::from),
            _ => postcard::from_bytes(body),
        };
        let mut replay = read.map_err(|_| damaged())?;
        replay.seats.iter_mut().for_each(|seat| seat.name = Seat::tidy_name(&seat.name));
        if replay.retunes.len() > Self::MOST_RETUNES || !replay.retunes.is_sorted_by_key(|&(after, _)| after)
        {
            return Err(damaged());
        }

        if replay.input_log.end() > Self::LONGEST {
            return Err(Problem::new("this replay is longer than the limit of 24 hours"));
        }
        Ok(replay)
    }

    /// For a code: with only its last hash, since hashes cannot be packed.
    #[must_use]
    pub fn abridged(mut self) -> Self {
        self.input_log.abridge();
        self
    }

    /// How long it took, if it is a win.
    pub fn winning_time(&self) -> Option<Ticks> {
        (self.outcome == Outcome::Won).then_some(self.input_log.end())
    }

    /// Whether it scores more than another, or as much with a quicker win.
    pub fn beats(&self, other: &Self) -> bool {
        let merit = |run: &Self| (run.score, run.winning_time().map(Reverse));
        merit(self) > merit(other)
    }

    /// The name of its level, if it had one.
    pub fn level_name(&self) -> Option<&str> {
        self.level.as_ref()?.lines().next()?.strip_prefix("name: ")
    }

    /// What the run started from. A tuning value that the game no longer takes is left at its
    /// default: the hashes then tell whether that matters.
    pub fn setup(&self, cabinets: &[Cabinet]) -> Result<Setup, Problem> {
        let cabinet = Cabinet::find(cabinets, &self.game)?;
        let mut setup = Setup {
            mode: cabinet.info.mode(&self.mode)?,
            seed: self.seed,
            seats: self.seats.clone(),
            ..Setup::new(cabinet)
        };
        setup.tuning = Tuning::recalled(cabinet.info, &self.tuning);
        let level = self.level.as_deref().map(|text| cabinet.parse_level(text)).transpose();
        setup.level = level.map_err(|problem| {
            Problem::new(format!("its level no longer fits the game: {}", problem.cause))
        })?;
        Ok(setup)
    }
}
