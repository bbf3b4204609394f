//! A choice of what to play, from which a run can be started again and again.

use std::sync::Arc;

use jiff::civil::Date;

use super::records::{Aid, best_replay_name, mode_key};
use super::run::{Driver, Replay};
use super::{Content, Daily, LevelEntry};
use crate::games::kit::{Language, ModeInfo, Multiplayer, Seat, Setup, Tuning};
use crate::problem::Problem;

/// A choice of what to play.
#[derive(Clone, Debug)]
pub struct Plan {
    /// The game's place in [`Content::games`].
    pub game: usize,
    /// One of its modes.
    pub mode: &'static ModeInfo,
    /// The level, if not the mode's first.
    pub level: Option<LevelEntry>,
    /// What is chosen of the mode's options, where that is not the usual: its name, and its `KEY=VALUE`s.
    pub choices: Vec<(&'static str, &'static [&'static str])>,
    /// The daily challenge that it is.
    pub daily: Option<Daily>,
    /// `KEY=VALUE`s to lay over the tuning.
    pub assignments: Vec<String>,
    /// With none, each run has a fresh seed.
    pub seed: Option<u64>,
    /// Who plays. With none, it is one person.
    pub seats: Vec<Seat>,
    /// What works the persons' controls.
    pub driver: Driver,
    /// The run to race against. With none, it may be the player's best.
    pub ghost: Option<Arc<Replay>>,
    /// Whether it counts toward a party.
    pub is_party_round: bool,
    /// How the editor tries its level out, if that is what this is.
    pub trial: Option<Trial>,
}

/// A run of the level in the editor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trial {
    /// A win of this goes into the level's code.
    FromTheStart,
    /// With the player moved there.
    FromTheCursor,
}

impl Plan {
    /// An ordinary run, for the player.
    pub fn new(game: usize, mode: &'static ModeInfo, level: Option<LevelEntry>) -> Self {
        Self {
            game,
            mode,
            level,
            choices: Vec::new(),
            daily: None,
            assignments: Vec::new(),
            seed: None,
            seats: Vec::new(),
            driver: Driver::Player,
            ghost: None,
            is_party_round: false,
            trial: None,
        }
    }

    /// A game's challenge for a day.
    pub fn daily(game: usize, date: Date, content: &Content) -> Self {
        let daily = Daily::new(&content.games[game], date);
        Self { daily: Some(daily.clone()), ..Self::new(game, daily.mode, daily.level) }
    }

    /// A run against a replay: on its level, with its choices or its tuning, and with its seed where that matters.
    pub fn against(replay: &Replay, content: &Content) -> Result<Self, Problem> {
        let setup = replay.setup(&content.cabinets())?;
        let (game, mode, changes) = (content.place_of(setup.cabinet), setup.mode, setup.tuning.changes());
        let entry = |level| {
            let listed =
                content.games[game].levels(mode).iter().find(|listed| listed.level == level).cloned();
            listed.unwrap_or(LevelEntry { file: String::new(), level, shipped: false })
        };
        Ok(Self {
            assignments: changes.lines().map(Into::into).collect(),
            seed: (!mode.has_ghost).then_some(replay.seed),
            ghost: Some(replay.clone().into()),
            ..Self::new(game, mode, setup.level.map(entry))
        })
    }

    /// Whether its runs go in the score tables. A contest is only about who wins it.
    pub(super) fn is_scored(&self) -> bool {
        !self.is_party_round && self.trial.is_none() && self.mode.multiplayer != Multiplayer::Competitive
    }

    /// What its scores are kept under: its mode's key, with each choice or the day after a `+`.
    pub(super) fn key(&self, content: &Content) -> String {
        let own = self
            .choices
            .iter()
            .map(|(name, _)| name.to_string())
            .chain(self.daily.iter().map(|daily| daily.date.to_string()));
        own.fold(mode_key(content.games[self.game].cabinet.info, self.mode), |key, part| key + "+" + &part)
    }

    /// What its best run is kept under. For a level that was pasted that is its cells, and never its name.
    pub(super) fn best_name(&self, content: &Content) -> String {
        let listed = self.listed(content);
        let name = listed.map(|it| {
            if it.file.is_empty() && self.trial.is_none() { it.key() } else { it.level.name.clone() }
        });
        best_replay_name(&self.key(content), name.as_deref(), listed.is_some_and(|it| !it.shipped))
    }

    /// What the players have to do. A party's round may have a message of its own, which ends in `-party`.
    pub(super) fn goal<'a>(&self, language: &'a Language) -> &'a str {
        let in_party = || language.get(&format!("{}-party", self.mode.goal));
        let twist = || language.get(&format!("{}-help", self.daily.as_ref()?.twist.as_ref()?.name));
        self.is_party_round.then(in_party).flatten().or_else(twist).unwrap_or(language.text(self.mode.goal))
    }

    /// Its level as it is now: the content's copy if there is one.
    pub(super) fn listed<'a>(&'a self, content: &'a Content) -> Option<&'a LevelEntry> {
        let levels = content.games[self.game].levels(self.mode);
        match &self.level {
            Some(own) => levels.iter().find(|listed| listed.file == own.file).or(Some(own)),
            None => levels.first(),
        }
    }

    /// The plan for the level after this one, if there is one.
    pub(super) fn next_level(&self, content: &Content) -> Option<Self> {
        let (levels, file) = (content.games[self.game].levels(self.mode), &self.listed(content)?.file);
        let next = levels
            .iter()
            .skip_while(|listed| listed.file != *file)
            .nth(1)
            .filter(|_| self.daily.is_none())?;
        Some(Self { level: Some(next.clone()), ghost: None, ..self.clone() })
    }

    /// Whether both are of the same game, mode and level.
    pub(super) fn shows_the_same_as(&self, other: &Self, content: &Content) -> bool {
        let key =
            |plan: &Self| (plan.game, plan.mode.name, plan.listed(content).map(|listed| listed.file.clone()));
        key(self) == key(other)
    }

    /// What sets its runs apart from ordinary ones, before they have begun.
    pub(super) fn aid(&self, setup: &Setup, content: &Content) -> Option<Aid> {
        let usual = self.varied(Tuning::defaults(setup.cabinet.info));
        match self.driver {
            Driver::Autopilot => Some(Aid::Autopilot),
            _ if setup.seats.iter().all(|seat| seat.bot.is_some()) => Some(Aid::Autopilot),
            Driver::Script(_) | Driver::Replay => Some(Aid::Script),
            Driver::Player if !usual.is_ok_and(|usual| usual.to_string() == setup.tuning.to_string()) => {
                Some(Aid::Tuning)
            }
            Driver::Player if self.seed.is_some() => Some(Aid::Seed),
            Driver::Player if setup.seats.len() > 1 => Some(Aid::Company),
            Driver::Player => self.listed(content).filter(|listed| !listed.shipped).map(|_| Aid::Level),
        }
    }

    pub(super) fn setup(&self, content: &Content, fresh_seed: u64) -> Result<Setup, Problem> {
        let level = self.listed(content).map(|listed| listed.level.clone());
        let seed = self.seed.or(self.daily.as_ref().map(|daily| daily.seed)).unwrap_or(fresh_seed);
        let mut setup = content.games[self.game].setup(self.mode, level, seed);
        (setup.tuning, setup.seats) = (self.varied(setup.tuning)?, self.seats.clone());
        self.assignments.iter().try_for_each(|assignment| setup.tuning.set(assignment))?;
        Ok(setup)
    }

    /// A tuning with its choices and its twist.
    fn varied(&self, mut tuning: Tuning) -> Result<Tuning, Problem> {
        let chosen = self.choices.iter().flat_map(|(_, assignments)| assignments.iter().copied());
        chosen
            .chain(self.daily.iter().flat_map(Daily::assignments))
            .try_for_each(|assignment| tuning.set(assignment))?;
        Ok(tuning)
    }
}
