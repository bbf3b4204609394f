//! One run of a game: who plays it, what they pressed, and the way back to any tick.

mod replay;
mod snapshots;
mod tape;

pub use replay::Replay;
pub use tape::Tape;

use snapshots::Snapshots;

use crate::games::kit::{AnyGame, Cabinet, Outcome, Setup, Status};
use crate::problem::Problem;
use crate::sim::{Controls, Input, Script, Ticks};

/// A recorded run is checked, and can be restored, this often.
const CHECK_PERIOD: u32 = Ticks::PER_SECOND;

/// Where a run's inputs come from.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Driver {
    /// [`Run::controls`].
    #[default]
    Player,
    /// A script, which works the same controls.
    Script(Script),
    /// The game's own autopilot.
    Autopilot,
    /// The tape of a replay.
    Tape,
}

/// A game in progress.
pub struct Run {
    /// What the player is pressing.
    pub controls: Controls,
    setup: Setup,
    driver: Driver,
    game: Box<dyn AnyGame>,
    tape: Tape,
    /// Only a recorded run has them.
    snapshots: Option<Snapshots>,
    /// The outcome and the score at the end of a replay's tape.
    result: Option<(Outcome, u32)>,
    parted: Option<Ticks>,
}

impl Run {
    /// A run that keeps no record of itself.
    pub fn new(mut setup: Setup, driver: Driver) -> Result<Self, Problem> {
        setup.level = setup.level()?;
        let game = setup.start()?;
        Ok(Self {
            controls: Controls::default(),
            setup,
            driver,
            game,
            tape: Tape::default(),
            snapshots: None,
            result: None,
            parted: None,
        })
    }

    /// A run that can [`seek`](Self::seek) and be saved as a [`replay`](Self::replay).
    pub fn recorded(setup: Setup, driver: Driver) -> Result<Self, Problem> {
        let run = Self::new(setup, driver)?;
        Ok(Self { snapshots: Some(Snapshots::new(&*run.game)), tape: Tape::with_room(), ..run })
    }

    /// A run that plays a replay back.
    pub fn of_replay(replay: &Replay, cabinets: &[Cabinet]) -> Result<Self, Problem> {
        let run = Self::recorded(replay.setup(cabinets)?, Driver::Tape)?;
        Ok(Self { tape: replay.tape.clone(), result: Some((replay.outcome, replay.score)), ..run })
    }

    /// What it started from.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Who plays it.
    pub fn driver(&self) -> &Driver {
        &self.driver
    }

    /// The game as it is now.
    pub fn game(&self) -> &dyn AnyGame {
        &*self.game
    }

    /// How it stands.
    pub fn status(&self) -> Status {
        self.game.status()
    }

    /// The inputs and hashes so far, or all of a replay's.
    pub fn tape(&self) -> &Tape {
        &self.tape
    }

    /// How much room its tape and snapshots take.
    pub fn history_bytes(&self) -> usize {
        self.tape.bytes() + self.snapshots.as_ref().map_or(0, Snapshots::bytes)
    }

    /// The first checked tick whose state was not the one on the tape.
    pub fn parted(&self) -> Option<Ticks> {
        self.parted
    }

    /// Plays one tick. After a rewind, what a player or the autopilot had done next is forgotten.
    pub fn tick(&mut self) {
        let now = self.status().tick;
        let next = now + Ticks(1);
        let input = match &self.driver {
            Driver::Tape => return self.play(self.tape.input(next)),
            // A script does the same again, and its controls are still as the tape's end left them.
            Driver::Script(_) if now < self.tape.end() => return self.play(self.tape.input(next)),
            Driver::Player => self.controls.take(),
            Driver::Autopilot => self.game.autopilot(),
            Driver::Script(script) => {
                script.apply(next, &mut self.controls);
                self.controls.take()
            }
        };
        if let Some(snapshots) = &mut self.snapshots {
            snapshots.forget_after(now);
            self.tape.record(next, input);
        }
        self.play(input);
    }

    /// Goes to a tick on the tape, if the run is recorded.
    pub fn seek(&mut self, tick: Ticks) {
        let (Some(snapshots), now, tick) = (&self.snapshots, self.status().tick, tick.min(self.tape.end()))
        else {
            return;
        };
        let (taken, saved) = snapshots.at_or_before(tick);
        if tick < now || taken > now {
            self.game.restore(saved);
        }
        while self.status().tick < tick {
            self.play(self.tape.input(self.status().tick + Ticks(1)));
        }
    }

    /// The latest tick up to `tick` that can be sought within a frame. For most games that is
    /// `tick`; a horde can only jump to its snapshots.
    pub fn within_reach(&self, tick: Ticks) -> Ticks {
        let heavy = self.snapshots.as_ref().filter(|snapshots| snapshots.are_heavy());
        heavy.map_or(tick, |snapshots| snapshots.at_or_before(tick).0)
    }

    /// The run up to the present tick.
    pub fn replay(&self) -> Replay {
        let (status, mut tape) = (self.status(), self.tape.clone());
        tape.cut(status.tick);
        tape.check(status.tick, self.game.fingerprint());
        Replay::new(&self.setup, tape, status)
    }

    /// The run with every input so far, even that of a tick that panicked half way.
    pub fn replay_to_the_end(&self) -> Replay {
        Replay::new(&self.setup, self.tape.clone(), self.status())
    }

    /// Plays a replay's run to its end, and says where it first differs from the record.
    pub fn verify(&mut self) -> Result<(), Problem> {
        while self.status().tick < self.tape.end() && self.parted.is_none() {
            self.tick();
        }
        match self.parted {
            Some(tick) => Err(Problem::new(format!(
                "tick {} is the first checked tick that differs from the record: the rules have changed since it was made",
                tick.0
            ))),
            None => Ok(()),
        }
    }

    fn play(&mut self, input: Input) {
        self.game.step(input);
        let Status { tick: now, outcome, score, .. } = self.status();
        let Some(snapshots) = &mut self.snapshots else { return };
        let result = self.result.filter(|_| now == self.tape.end());
        if !now.0.is_multiple_of(CHECK_PERIOD) && result.is_none() {
            return;
        }
        snapshots.take(&*self.game);
        if !self.tape.check(now, self.game.fingerprint()) || result.is_some_and(|it| it != (outcome, score)) {
            self.parted.get_or_insert(now);
        }
    }
}

#[cfg(test)]
mod tests;
