//! The run that is on screen, and the passing of its time: at any speed, and backwards.

use std::time::Duration;

use glam::Vec3;

use super::records::{Aid, Entry, Laurels, Score, mode_key};
use super::roster::Roster;
use super::run::{Driver, Replay, Run};
use super::{Content, LevelEntry, Plan, Presenter, Request};
use crate::games::kit::{Art, Medal, Multiplayer, Outcome, Seat, Setup, Skill, Sound};
use crate::problem::Problem;
use crate::scene::Scene;
use crate::sim::{FixedTimestep, Seconds, Ticks};

/// How many ticks a rewind undoes in the time of one.
const REWIND_SPEED: u32 = 2;
/// A rewind starts no later than this after the end, however long the results have been showing.
const AFTERMATH: Seconds = Seconds(0.25);

/// A replay plays on for this long after its game's end, so that the end can be seen.
const ENCORE: Seconds = Seconds(1.2);

/// How a run ended up in the records.
#[derive(Clone, Debug)]
pub(super) struct Ending {
    pub tick: Ticks,
    pub entry: Entry,
    pub place: Option<usize>,
    pub is_best_time: bool,
    /// What it earned that the player did not have before.
    pub news: Laurels,
}

pub(super) struct Session {
    pub plan: Plan,
    pub run: Run,
    pub presenter: Presenter,
    /// Its seats with the usual keys, for a run that nobody has joined.
    pub roster: Roster,
    /// Set once the game's end has been dealt with.
    pub ending: Option<Ending>,
    /// Stopped by the inspector or a replay's controls.
    pub halted: bool,
    pub is_inspected: bool,
    /// The autopilot plays, for nobody's records.
    pub is_demo: bool,
    /// Real seconds since it came on screen.
    pub age: f32,
    /// Its speed under those, as a power of two.
    pub gear: i32,
    /// While the rewind key is held, the tick that it has got back to.
    pub rewinding: Option<Ticks>,
    /// The tick that it is on its way to, if that is too far for one frame.
    pub seeking: Option<Ticks>,
    pub was_rewound: bool,
    /// The greatest help that the run has had.
    pub aid: Option<Aid>,
    /// How long the run was when it was last kept as a replay.
    pub kept: Ticks,
    /// In a trial, where the player was after each tick.
    pub trail: Vec<Vec3>,
    timestep: FixedTimestep,
}

impl Session {
    pub fn new(plan: Plan, content: &Content, seed: u64) -> Result<Self, Problem> {
        let run = Run::recorded(plan.setup(content, seed)?, plan.driver.clone())?;
        Ok(Self { aid: plan.aid(run.setup(), content), ..Self::of(run, plan) })
    }

    pub fn demo(mut plan: Plan, content: &Content, seed: u64) -> Result<Self, Problem> {
        let rivals = if plan.mode.multiplayer == Multiplayer::Competitive { 3 } else { 0 };
        plan.seats = Seat::row(rivals, rivals, Skill::Normal);
        Ok(Self { is_demo: true, ..Self::of(Run::new(plan.setup(content, seed)?, Driver::Autopilot)?, plan) })
    }

    pub fn watching(replay: &Replay, content: &Content) -> Result<Self, Problem> {
        let run = Run::of_replay(replay, &content.cabinets())?;
        let plan = Plan::new(content.place_of(run.setup().cabinet), run.setup().mode, None);
        Ok(Self::of(run, plan))
    }

    fn of(run: Run, plan: Plan) -> Self {
        let (presenter, timestep) = Default::default();
        Self {
            roster: Roster::of(&run.setup().seats),
            plan,
            run,
            presenter,
            ending: None,
            halted: false,
            is_inspected: false,
            is_demo: false,
            age: 0.0,
            gear: 0,
            rewinding: None,
            seeking: None,
            was_rewound: false,
            aid: None,
            kept: Ticks(0),
            trail: Vec::new(),
            timestep,
        }
    }

    pub fn is_replay(&self) -> bool {
        *self.run.driver() == Driver::Replay
    }

    pub fn is_players(&self) -> bool {
        *self.run.driver() == Driver::Player
    }

    /// Whether a rewind would cost its score, and so has to be meant. A demonstration has no rewind.
    pub fn rewind_needs_hold(&self) -> Option<bool> {
        (!self.is_demo && !self.plan.is_party_round)
            .then_some(!(self.was_rewound || self.is_replay() || self.is_inspected))
    }

    /// Whether time stands still, even when no menu is in the way.
    pub fn is_still(&self) -> bool {
        self.rewinding.or(self.seeking).is_none() && (self.halted || self.is_at_end_of_replay())
    }

    pub fn is_at_end_of_replay(&self) -> bool {
        let status = self.run.status();
        let encore = if status.outcome.is_over() { ENCORE.ticks() } else { Ticks(0) };
        self.is_replay() && status.tick >= self.run.input_log().end() + encore
    }

    /// Whether its plan would now give another tuning or level.
    pub fn is_outdated(&self, content: &Content) -> bool {
        let differs =
            |new: Setup| new.tuning.to_string() != self.run.latest_tuning() || self.has_other_level(&new);
        !self.is_replay() && self.plan.setup(content, 0).is_ok_and(differs)
    }

    /// Plays on with the tuning that its plan now gives, if the game can. Says whether it could.
    pub fn retune(&mut self, content: &Content) -> bool {
        let is_under_way = self.run.status().tick > Ticks(0) && self.ending.is_none();
        let new = self.plan.setup(content, 0).ok().filter(|new| is_under_way && !self.has_other_level(new));
        let could = new.is_some_and(|new| self.run.retune(&new.tuning));
        self.aid = self.aid.max(could.then_some(Aid::Tuning));
        self.presenter.repaint();
        could
    }

    fn has_other_level(&self, new: &Setup) -> bool {
        new.level.is_some() && new.level != self.run.setup().level
    }

    /// Puts the run in an empty scene, between its last two ticks.
    pub fn view(&mut self, art: &Art, scene: &mut Scene) {
        let between = if self.is_still() || self.rewinding.or(self.seeking).is_some() {
            1.0
        } else {
            self.timestep.between()
        };
        self.presenter.view(&self.run, art, between, scene);
    }

    /// Plays the ticks that `elapsed` owes at `speed`, or undoes them.
    pub fn advance(&mut self, elapsed: Duration, speed: f32, art: &Art, mut play: impl FnMut(Sound, i8)) {
        if let Some(reached) = self.rewinding {
            let reached = reached - Ticks(self.timestep.owed(elapsed) * REWIND_SPEED);
            self.rewinding = Some(reached);
            return self.seek(self.run.within_reach(reached));
        } else if let Some(tick) = self.seeking {
            return self.seek(tick);
        }
        self.aid = self.aid.max((speed < 1.0).then_some(Aid::Slowed));
        let before = self.run.status();
        for _ in 0..self.timestep.owed_at(elapsed, speed * 2f32.powi(self.gear)) {
            // A run is scored on the very tick that it ends, however slow the frames are.
            if !self.is_still() && self.run.status().outcome == before.outcome {
                self.tick(art, &mut play);
            }
        }
    }

    pub fn tick(&mut self, art: &Art, play: impl FnMut(Sound, i8)) {
        if !self.is_at_end_of_replay() && self.seeking.is_none() {
            self.trail.truncate(self.run.status().tick.0 as usize);
            self.run.tick();
            self.trail.extend(self.plan.trial.and_then(|_| self.run.whereabouts()));
            self.presenter.follow(&self.run, art, play);
        }
    }

    pub fn start_rewinding(&mut self) {
        let now = self.run.status().tick;
        self.was_rewound |= now > Ticks(0);
        self.rewinding =
            Some(self.ending.as_ref().map_or(now, |ending| now.min(ending.tick + AFTERMATH.ticks())));
    }

    pub fn seek(&mut self, tick: Ticks) {
        self.was_rewound |= tick < self.run.status().tick;
        self.seeking = (!self.run.seek_for_a_frame(tick)).then_some(tick.min(self.run.input_log().end()));
        self.ending.take_if(|ending| tick < ending.tick);
    }

    /// Its replay, without what has been played on after the game's end.
    pub fn replay_to_its_end(&mut self) -> Replay {
        self.run.seek(self.ending.as_ref().map_or(self.run.input_log().end(), |ending| ending.tick));
        self.run.replay()
    }

    /// The same up to the present tick, and without going back to the end.
    pub fn replay_so_far(&self) -> Replay {
        let mut replay = self.run.replay();
        self.ending.iter().for_each(|ending| replay.input_log.cut(ending.tick));
        replay
    }

    /// Asks for a clip of what has just been played, if anything has. The results are left out.
    pub fn clip(&self) -> Option<Request> {
        let now = self.run.status().tick;
        let to = self.ending.as_ref().map_or(now, |ending| now.min(ending.tick + ENCORE.ticks()));
        (!self.is_demo && to > Ticks(0)).then(|| Request::Clip(Box::new(self.run.replay()), to))
    }

    /// How long the ghost that was chosen for it took to win.
    pub fn time_to_beat(&self) -> Option<Ticks> {
        self.plan.ghost.as_ref()?.winning_time()
    }

    /// The message that says why the run will not go in the main table, if it could have and will not.
    pub fn caveat(&self) -> Option<&'static str> {
        let caveat =
            if self.was_rewound { Some("aid-rewound") } else { self.aid.map(|aid| aid.messages()[1]) };
        caveat.filter(|_| self.plan.is_scored())
    }

    /// The run as it stands, for the records.
    pub fn entry(&self, content: &Content) -> Entry {
        let (setup, status, listed) = (self.run.setup(), self.run.status(), self.plan.listed(content));
        let level = listed.map(|listed| listed.level.name.clone());
        let score =
            Score { points: status.score, ticks: status.tick, outcome: status.outcome, level, aid: self.aid };
        let plain_mode = mode_key(setup.cabinet.info, setup.mode);
        Entry {
            mode: self.plan.key(content),
            plain_mode,
            level_key: listed.map(LevelEntry::key),
            score,
            laurels: self.laurels(content),
        }
    }

    /// What the run has earned. Company and a slower game take nothing from that, and a level of one's own earns only its medal.
    fn laurels(&self, content: &Content) -> Laurels {
        let (status, listed) = (self.run.status(), self.plan.listed(content));
        let mut tallies = self.run.game().tallies();
        tallies.push(("score", status.score));
        if self.aid > Some(Aid::Slowed) {
            return Laurels::default();
        }
        let won = listed.filter(|_| status.outcome == Outcome::Won && self.plan.daily.is_none());
        let medal =
            won.map(|won| won.level.par.map_or(Medal::Bronze, |par| par.medal(status.tick, status.score)));
        if listed.is_some_and(|listed| !listed.shipped) {
            return Laurels { medal, ..Laurels::default() };
        }
        let gems =
            tallies.iter().find(|(name, _)| *name == "gems" && won.is_some()).map_or(0, |&(_, gems)| gems);
        let challenges = content.games[self.plan.game].challenges.list.iter();
        let met =
            challenges.filter(|challenge| challenge.is_met(self.plan.mode.name, status.outcome, &tallies));
        Laurels { medal, gems, challenges: met.map(|challenge| challenge.name.clone()).collect() }
    }
}
