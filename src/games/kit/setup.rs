//! All that decides a run, apart from its inputs.

use super::{AnyGame, Cabinet, Game, Level, ModeInfo, Seat, Skill, Start, Tuning};
use crate::problem::{Problem, unknown};
use crate::sim::Named;

/// A game with its mode, seed, tuning and level.
#[derive(Clone, Debug)]
pub struct Setup {
    /// The game.
    pub cabinet: Cabinet,
    /// One of its modes.
    pub mode: &'static ModeInfo,
    /// For its random numbers.
    pub seed: u64,
    /// Its numbers.
    pub tuning: Tuning,
    /// The level, if not the mode's first.
    pub level: Option<Level>,
    /// Who plays. With none, as few persons as the mode takes.
    pub seats: Vec<Seat>,
}

impl Setup {
    /// The game as it comes: its first mode, seed 1 and the default tuning.
    pub fn new(cabinet: Cabinet) -> Self {
        Self {
            cabinet,
            mode: &cabinet.info.modes[0],
            seed: 1,
            tuning: Tuning::defaults(cabinet.info),
            level: None,
            seats: Vec::new(),
        }
    }

    /// The game before its first tick.
    pub fn start(&self) -> Result<Box<dyn AnyGame>, Problem> {
        (self.cabinet.start)(self)
    }

    /// The level that is played, if the mode is played on one.
    pub fn level(&self) -> Result<Option<Level>, Problem> {
        let info = self.cabinet.info;
        match (self.mode.has_levels, &self.level) {
            (false, None) => Ok(None),
            (true, Some(chosen)) => Ok(Some(chosen.clone())),
            (true, None) => {
                info.first_level(self.mode)?.parse(|text| self.cabinet.parse_level(text)).map(Some)
            }
            (false, Some(_)) => {
                let (game, mode) = (info.name, self.mode.name);
                let other = info.modes.iter().find(|mode| mode.has_levels);
                let advice = other.map_or(String::new(), |other| format!(": try `--mode {}`", other.name));
                Err(Problem::new(format!("{game}'s `{mode}` mode is not played on a level{advice}")))
            }
        }
    }

    /// Who plays, if the mode takes so many.
    pub fn seats(&self) -> Result<Vec<Seat>, Problem> {
        let (info, allowed) = (self.cabinet.info, self.mode.players());
        if self.seats.is_empty() {
            return Ok(Seat::row(*allowed.start(), 0, Skill::default()));
        } else if allowed.contains(&self.seats.len()) {
            return Ok(self.seats.clone());
        }
        let takes = match allowed.into_inner() {
            (_, 1) => "one player".into(),
            (least, most) => format!("{least} to {most} players"),
        };
        let other = info.modes.iter().find(|mode| mode.players().contains(&self.seats.len()));
        let advice = other.map_or(String::new(), |other| format!(": try `--mode {}`", other.name));
        Err(Problem::new(format!("{}'s `{}` mode is for {takes}{advice}", info.name, self.mode.name)))
    }

    pub(super) fn build<G: Game>(&self) -> Result<G, Problem> {
        let (tuning, level) = (self.tuning.read::<G>()?, self.level()?.unwrap_or_default().for_play());
        let kinds = G::kinds(&tuning);
        if let Some((_, kind)) = level.kinds.iter().find(|(_, kind)| !kinds.contains(kind)) {
            return Err(Problem::new(unknown("kind", kind, kinds)));
        }
        let mode = G::Mode::named(self.mode.name);
        let mode = mode.ok_or_else(|| Problem::new(unknown("mode", self.mode.name, G::Mode::NAMES)))?;
        Ok(G::new(Start { mode, seed: self.seed, players: self.seats()?.len(), tuning, level }))
    }
}
