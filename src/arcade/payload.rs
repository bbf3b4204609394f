//! What a code holds, and what becomes of one that is pasted.

use serde::{Deserialize, Serialize};

use super::play::Play;
use super::run::Replay;
use super::screen::Transition;
use super::shared::Shared;
use super::{LevelEntry, Plan, Request, Saved};
use crate::games::kit::{Cabinet, Level, Message, ModeInfo, Outcome};
use crate::problem::Problem;

/// A level with or without a run that wins it, or else a replay.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Payload {
    /// The game's name.
    pub game: String,
    /// The mode's name.
    pub mode: String,
    /// The level as text, unless this is a replay.
    pub level: Option<String>,
    /// A replay's file. Beside a level, it leaves its own out.
    pub replay: Option<Vec<u8>>,
}

impl Payload {
    /// A level, with the quickest of the player's best runs that wins it as it is now.
    pub fn of_level(cabinet: Cabinet, mode: &ModeInfo, level: &Level, saved: &Saved) -> Self {
        let bare = |run: &Replay| Replay { level: None, ..run.clone() }.abridged().to_bytes();
        let replay = saved.winning_run(cabinet, mode, level).map(bare);
        Self {
            game: cabinet.info.name.into(),
            mode: mode.name.into(),
            level: Some(level.to_string()),
            replay,
        }
    }

    /// A replay.
    pub fn of_replay(replay: Replay) -> Self {
        Self {
            game: replay.game.clone(),
            mode: replay.mode.clone(),
            level: None,
            replay: Some(replay.abridged().to_bytes()),
        }
    }

    /// Its run, if it has one.
    pub fn run(&self) -> Result<Option<Replay>, Problem> {
        let whole = |run: Replay| Replay { level: self.level.clone().or(run.level), ..run };
        self.replay.as_deref().map(|bytes| Replay::from_bytes(bytes).map(whole)).transpose()
    }

    /// Its level, or that of its replay.
    pub fn level_for(&self, cabinet: Cabinet) -> Result<Level, Problem> {
        if self.game != cabinet.info.name {
            return Err(Problem::new(format!(
                "this code is for `{}`, not for {}",
                self.game.escape_debug(),
                cabinet.info.name
            )));
        }
        let text = self.level.clone().or(self.run()?.and_then(|run| run.level));
        let level = cabinet.parse_level(&text.ok_or_else(|| Problem::new("this code holds no level"))?);
        level.map_err(|problem| Problem::new(problem.cause))
    }

    /// What is on screen: the replay, the level, or in a mode without levels the run so far.
    fn of_screen(Shared { session, saved, content, .. }: &Shared) -> Option<Self> {
        let setup = session.run.setup();
        match &setup.level {
            _ if session.is_replay() => Some(Self::of_replay(session.run.replay_as_recorded())),
            _ if session.is_demo && session.plan.level.as_ref().is_none_or(|listed| listed.shipped) => None,
            Some(level) => {
                let level =
                    session.plan.listed(content).map_or_else(|| level.clone(), LevelEntry::as_written);
                Some(Self::of_level(setup.cabinet, setup.mode, &level, saved))
            }
            None => Some(Self::of_replay(session.replay_so_far())),
        }
    }

    /// Plays its level against its run, or plays its replay back.
    pub(super) fn open(&self, shared: &mut Shared) -> Result<Transition, Problem> {
        let plan = match self.run()? {
            Some(replay) if self.level.is_none() => return Play::watch(&replay, shared),
            Some(run) => Plan::against(&run, &shared.content)?,
            None => {
                let cabinet = Cabinet::find(&shared.content.cabinets(), &self.game)?;
                let listed =
                    LevelEntry { file: String::new(), level: self.level_for(cabinet)?, shipped: false };
                Plan::new(shared.content.place_of(cabinet), cabinet.info.mode(&self.mode)?, Some(listed))
            }
        };
        Ok(Play::start(Plan { seats: shared.seats_for(plan.mode), ..plan }, 3, shared))
    }
}

impl Shared {
    /// Asks for the code of the editor's level, or else of what is on screen, to be copied.
    pub fn copy_code(&mut self) {
        self.settle_draft();
        let edited = self
            .document
            .as_ref()
            .map(|it| Payload::of_level(it.cabinet, it.mode, &it.playable, &self.saved));
        match edited.or_else(|| Payload::of_screen(self)) {
            Some(payload) => self.requests.push_back(Request::Copy(payload)),
            None => self.notify(Message::new("notice-no-level")),
        }
    }
}

impl Saved {
    /// The quickest of the best runs that wins a level. Its name, hint and models may have changed since.
    pub(super) fn winning_run(&self, cabinet: Cabinet, mode: &ModeInfo, level: &Level) -> Option<&Replay> {
        let (level, best) =
            (level.clone().for_play(), self.replays.iter().filter(|(name, _)| name.ends_with("-best")));
        let is_on_it =
            |text: &String| Level::parse(text, cabinet.info.tiles).is_ok_and(|its| its.for_play() == level);
        best.map(|(_, run)| run)
            .filter(|run| {
                (&*run.game, &*run.mode, run.outcome) == (cabinet.info.name, mode.name, Outcome::Won)
            })
            .filter(|run| run.level.as_ref().is_some_and(is_on_it))
            .min_by_key(|run| run.input_log.end())
    }
}
