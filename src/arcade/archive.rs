//! Puts runs in the score tables, and keeps their replays.

use std::collections::VecDeque;

use super::plan::Trial;
use super::records::Aid;
use super::run::{Driver, Replay};
use super::session::{Ending, Session};
use super::{Content, Request, Saved};
use crate::games::kit::{Outcome, Sound};
use crate::sim::Ticks;

pub(super) struct Archive<'a> {
    pub session: &'a mut Session,
    pub saved: &'a mut Saved,
    pub requests: &'a mut VecDeque<Request>,
    pub content: &'a Content,
    pub is_recording: bool,
}

impl Archive<'_> {
    /// Enters a run that has just ended.
    pub fn finish(&mut self) {
        let (entry, status) = (self.session.entry(self.content), self.session.run.status());
        let mut ending = Ending {
            tick: status.tick,
            entry: entry.clone(),
            place: None,
            is_best_time: false,
            news: Default::default(),
        };
        let counts = self.session.plan.is_scored()
            && !self.session.was_rewound
            && (status.score > 0 || status.outcome == Outcome::Won);
        if counts {
            ending.is_best_time = self.saved.records.is_best_time(&entry);
            ending.news = self.saved.records.news(&entry);
            ending.place = self.saved.records.add(&entry);
            self.requests.push_back(Request::SaveScore(entry));
        }
        let is_best = ending.place == Some(0) && ending.entry.score.aid.is_none();
        let fanfare = match status.outcome {
            _ if is_best && status.score > 0 || !ending.news.challenges.is_empty() => Sound::Record,
            Outcome::Lost if !self.session.plan.is_party_round => Sound::Lose,
            _ => Sound::Win,
        };
        self.requests.push_back(Request::Sound(fanfare, 0));
        let proves = self.session.plan.trial == Some(Trial::FromTheStart)
            && status.outcome == Outcome::Won
            && !self.session.was_rewound;
        self.keep_replay((counts || proves) && self.session.aid <= Some(Aid::Level));
        self.session.ending = Some(ending);
    }

    /// Keeps a run that is about to be left.
    pub fn keep_unfinished(&mut self) {
        let Session { run, kept, .. } = self.session;
        // What was rewound over still counts, until something else has been played in its place.
        if *run.driver() != Driver::Replay && run.input_log().end() > *kept {
            run.seek(run.input_log().end());
            if !run.status().outcome.is_over() || *kept == Ticks(0) {
                self.keep_replay(false);
            }
        }
    }

    /// Keeps a person's run as the last of its mode and, if it `competes`, perhaps as its level's best.
    fn keep_replay(&mut self, competes: bool) {
        let is_players = self.session.is_players();
        let Session { run, kept, plan, .. } = self.session;
        if run.status().tick > Replay::LONGEST {
            return;
        }
        let replay = run.replay();
        *kept = replay.input_log.end();
        self.requests.extend(self.is_recording.then(|| Request::Record(Box::new(replay.clone()))));
        let last = is_players.then(|| format!("{}-{}-last", replay.game, replay.mode));
        let gives_way =
            |best: &Replay| replay.beats(best) || plan.trial.is_some() && best.level != replay.level;
        let best = competes
            .then(|| plan.best_name(self.content))
            .filter(|name| self.saved.replays.get(name).is_none_or(gives_way));
        for name in last.into_iter().chain(best) {
            self.saved.replays.insert(name.clone(), replay.clone());
            self.requests.push_back(Request::KeepReplay(name, Box::new(replay.clone())));
        }
    }
}
