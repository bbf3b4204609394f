//! One run of a game: who plays it, what they pressed, and the way back to any tick.

mod input_log;
mod replay;
mod snapshots;

pub use input_log::InputLog;
pub use replay::Replay;

use glam::Vec3;
use snapshots::Snapshots;

use crate::games::kit::{AnyGame, Cabinet, Outcome, Setup, Status, Tuning};
use crate::problem::Problem;
use crate::sim::{Controls, Inputs, Player, Script, Ticks};

/// A recorded run is checked, and can be restored, this often.
const CHECK_PERIOD: u32 = Ticks::PER_SECOND;

/// Where the inputs of a run's persons come from. Its bots play for themselves.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Driver {
    /// [`Run::controls`].
    #[default]
    Player,
    /// A script, which works the same controls.
    Script(Script),
    /// The game's own autopilot, or among several a hard bot for each.
    Autopilot,
    /// The input log of a replay.
    Replay,
}

/// A game in progress.
pub struct Run {
    /// What each player is pressing.
    pub controls: [Controls; Player::MOST],
    setup: Setup,
    driver: Driver,
    game: Box<dyn AnyGame>,
    input_log: InputLog,
    /// Each tuning that it took in mid-run, as printed, with the tick after which it did.
    retunes: Vec<(Ticks, String)>,
    /// Only a recorded run has them.
    snapshots: Option<Snapshots>,
    /// The outcome and the score at the end of a replay's input log.
    result: Option<(Outcome, u32)>,
    parted: Option<Ticks>,
}

impl Run {
    /// A run that keeps no record of itself.
    pub fn new(mut setup: Setup, driver: Driver) -> Result<Self, Problem> {
        (setup.level, setup.seats) = (setup.level()?, setup.seats()?);
        let game = setup.start()?;
        Ok(Self {
            controls: Default::default(),
            setup,
            driver,
            game,
            input_log: InputLog::default(),
            retunes: Vec::new(),
            snapshots: None,
            result: None,
            parted: None,
        })
    }

    /// A run that can [`seek`](Self::seek) and be saved as a [`replay`](Self::replay).
    pub fn recorded(setup: Setup, driver: Driver) -> Result<Self, Problem> {
        let run = Self::new(setup, driver)?;
        Ok(Self {
            snapshots: Some(Snapshots::new(&*run.game)),
            input_log: InputLog::with_room(run.setup.seats.len()),
            ..run
        })
    }

    /// A run that plays a replay back.
    pub fn of_replay(replay: &Replay, cabinets: &[Cabinet]) -> Result<Self, Problem> {
        let run = Self::recorded(replay.setup(cabinets)?, Driver::Replay)?;
        let Replay { input_log, retunes, outcome, score, .. } = replay.clone();
        let mut run = Self { input_log, retunes, result: Some((outcome, score)), ..run };
        run.repeat_retunes();
        Ok(run)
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

    /// Where the first player is in the scene, if the game tells the inspector.
    pub fn whereabouts(&self) -> Option<Vec3> {
        self.game.subjects().first().map(|subject| subject.position)
    }

    /// The replay that it plays back, however far it has got.
    pub fn replay_as_recorded(&self) -> Replay {
        let so_far = self.replay_to_the_end();
        let (outcome, score) = self.result.unwrap_or((so_far.outcome, so_far.score));
        Replay { outcome, score, ..so_far }
    }

    /// The inputs and hashes so far, or all of a replay's.
    pub fn input_log(&self) -> &InputLog {
        &self.input_log
    }

    /// Each tuning that it has taken in mid-run so far, as printed, with the tick after which it did.
    pub fn retunes_up_to(&self, tick: Ticks) -> &[(Ticks, String)] {
        &self.retunes[..self.retunes.partition_point(|&(after, _)| after <= tick)]
    }

    /// The last tuning that it was given, as printed.
    pub fn latest_tuning(&self) -> String {
        self.retunes.last().map_or_else(|| self.setup.tuning.to_string(), |(_, printed)| printed.clone())
    }

    /// Plays on with other tuning, if the game can, and says whether it could. What had been played
    /// after this tick is forgotten.
    pub fn retune(&mut self, tuning: &Tuning) -> bool {
        let now = self.status().tick;
        let could = self.retunes_up_to(now).len() < Replay::MOST_RETUNES && self.game.retune(tuning);
        if could {
            self.input_log.cut(now);
            self.snapshots.iter_mut().for_each(|snapshots| snapshots.forget_after(now));
            self.retunes.retain(|&(after, _)| after <= now);
            self.retunes.push((now, tuning.to_string()));
        }
        could
    }

    /// How much room its input log and snapshots take.
    pub fn history_bytes(&self) -> usize {
        self.input_log.bytes() + self.snapshots.as_ref().map_or(0, Snapshots::bytes)
    }

    /// The first checked tick whose state was not the one on the input log.
    pub fn parted(&self) -> Option<Ticks> {
        self.parted
    }

    /// Plays one tick. After a rewind, what a player or the autopilot had done next is forgotten.
    pub fn tick(&mut self) {
        let now = self.status().tick;
        let next = now + Ticks(1);
        let input = match &self.driver {
            Driver::Replay => return self.play(self.input_log.input(next)),
            // A script does the same again, and its controls are still as the input log's end left them.
            Driver::Script(_) if now < self.input_log.end() => return self.play(self.input_log.input(next)),
            Driver::Player => self.game.with_bots(Inputs::take(&mut self.controls)),
            Driver::Autopilot => self.game.autopilot(),
            Driver::Script(script) => {
                script.apply(next, &mut self.controls);
                self.game.with_bots(Inputs::take(&mut self.controls))
            }
        };
        // A rewind does not undo the saving of a file.
        if let Some((_, latest)) = self.retunes.last().filter(|&&(after, _)| after > now) {
            self.retune(&Tuning::recalled(self.setup.cabinet.info, latest));
            self.retunes.retain(|&(after, _)| after <= now);
        }
        if let Some(snapshots) = &mut self.snapshots {
            snapshots.forget_after(now);
            self.input_log.record(next, input);
        }
        self.play(input);
    }

    /// Goes to a tick on the input log, if the run is recorded.
    pub fn seek(&mut self, tick: Ticks) {
        while !self.seek_for_a_frame(tick) {}
    }

    /// Goes as far toward that tick as there is time for in a frame, and says whether it is there.
    pub fn seek_for_a_frame(&mut self, tick: Ticks) -> bool {
        let (Some(snapshots), now, tick) =
            (&self.snapshots, self.status().tick, tick.min(self.input_log.end()))
        else {
            return true;
        };
        let stride = snapshots.ticks_a_frame();
        if tick < now || snapshots.taken_by(tick) > now {
            self.game.restore(snapshots.at_or_before(tick));
            self.repeat_retunes();
        }
        let stop = tick.min(self.status().tick + stride);
        while self.status().tick < stop {
            self.play(self.input_log.input(self.status().tick + Ticks(1)));
        }
        stop == tick
    }

    /// The latest tick up to `tick` that can be sought within a frame. For most games that is
    /// `tick`; a horde can only jump to its snapshots.
    pub fn within_reach(&self, tick: Ticks) -> Ticks {
        let heavy = self.snapshots.as_ref().filter(|snapshots| snapshots.are_heavy());
        heavy.map_or(tick, |snapshots| snapshots.taken_by(tick))
    }

    /// The run up to the present tick.
    pub fn replay(&self) -> Replay {
        let (status, mut input_log) = (self.status(), self.input_log.clone());
        input_log.cut(status.tick);
        input_log.check(status.tick, self.game.fingerprint());
        Replay::new(&self.setup, input_log, self.retunes_up_to(status.tick), status)
    }

    /// The run with every input so far, even that of a tick that panicked half way.
    pub fn replay_to_the_end(&self) -> Replay {
        Replay::new(&self.setup, self.input_log.clone(), &self.retunes, self.status())
    }

    /// Plays a replay's run to its end, and says where it first differs from the record.
    pub fn verify(&mut self) -> Result<(), Problem> {
        while self.status().tick < self.input_log.end() && self.parted.is_none() {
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

    fn play(&mut self, input: Inputs) {
        self.game.play(input);
        self.check();
        self.repeat_retunes();
    }

    /// Takes again the tunings that were taken after this tick. A snapshot is always from before them.
    fn repeat_retunes(&mut self) {
        let now = self.status().tick;
        for (_, printed) in self.retunes.iter().filter(|&&(after, _)| after == now) {
            self.game.retune(&Tuning::recalled(self.setup.cabinet.info, printed));
        }
    }

    /// Every so often, takes a snapshot and compares the game with the input log.
    fn check(&mut self) {
        let Status { tick: now, outcome, score, .. } = self.status();
        let Some(snapshots) = &mut self.snapshots else { return };
        let result = self.result.filter(|_| now == self.input_log.end());
        if !now.0.is_multiple_of(CHECK_PERIOD) && result.is_none() {
            return;
        }
        snapshots.take(&*self.game);
        if !self.input_log.check(now, self.game.fingerprint())
            || result.is_some_and(|it| it != (outcome, score))
        {
            self.parted.get_or_insert(now);
        }
    }
}

#[cfg(test)]
mod tests;
