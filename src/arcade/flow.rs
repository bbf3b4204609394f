//! The screens, and the way from one to the next: starting, ending and leaving a run.

use std::time::Duration;

use super::records::{Aid, best_replay_name};
use super::run::{Driver, Replay};
use super::session::{Ending, Session};
use super::{Arcade, MENUS, Plan, Request, Timer};
use crate::games::kit::{Info, Outcome, Sound};
use crate::problem::Problem;
use crate::sim::{Button, Seconds, Ticks};

/// The length of one beat of a countdown.
pub(super) const BEAT: Seconds = Seconds(0.7);
/// How long the end of a game is left in plain sight.
const BEFORE_RESULTS: Seconds = Seconds(0.9);
const BETWEEN_DEMOS: Seconds = Seconds(2.0);
/// The first rewind of a run voids its score, so it needs the key held for this long.
const REWIND_HOLD: Seconds = Seconds(0.35);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Screen {
    Home,
    /// The modes of the game on show.
    Modes,
    /// The levels of the mode on show.
    Levels,
    Scores,
    /// The tables of each level of the mode on show.
    LevelScores,
    Replays,
    Settings,
    Keys,
    /// Waiting for the new key of a button, which the game at this place has.
    Rebind(Button, usize),
    /// With the number that is showing.
    Countdown(u8),
    /// A game or a replay, with no menu.
    Playing,
    Paused,
    Results,
    /// A model on a turntable.
    Viewer,
}

impl Arcade {
    /// Leaves whatever is on screen, and counts down to a run.
    pub fn play(&mut self, plan: Plan) {
        self.start(plan, 3);
    }

    /// Leaves whatever is on screen, and plays a replay back.
    pub fn watch(&mut self, replay: &Replay) -> Result<(), Problem> {
        self.replace_session(Session::watching(replay, &self.content)?);
        self.go(Screen::Playing);
        Ok(())
    }

    /// Asks for the run in progress to be kept, before it is left or the program ends.
    pub fn leave(&mut self) {
        let Session { run, kept, .. } = &mut self.session;
        // What was rewound over still counts, until something else has been played in its place.
        if *run.driver() != Driver::Replay && run.input_log().end() > *kept {
            run.seek(run.input_log().end());
            if !run.status().outcome.is_over() || self.session.kept == Ticks(0) {
                self.keep_replay(false);
            }
        }
    }

    /// Has the first run that plays a tick handed over in a [`Request::Record`].
    pub fn record_first_run(&mut self) {
        self.is_recording = true;
    }

    /// The game on screen.
    pub(super) fn game(&self) -> &'static Info {
        self.session.run.setup().cabinet.info
    }

    pub(super) fn screen(&self) -> Screen {
        self.screens.last().expect("a screen is always open").0
    }

    /// Whether the game on screen is only a demonstration.
    pub(super) fn is_in_lobby(&self) -> bool {
        matches!(self.screens[0].0, Screen::Home | Screen::Viewer)
    }

    /// Whether the game's time passes.
    pub(super) fn is_running(&self) -> bool {
        matches!(self.screens[0].0, Screen::Home | Screen::Playing | Screen::Results)
            && !self.session.is_still()
    }

    /// Closes every screen, and opens this one.
    pub(super) fn go(&mut self, screen: Screen) {
        self.screens.clear();
        self.open(screen, 0);
    }

    /// Opens a screen over the present one.
    pub(super) fn open(&mut self, screen: Screen, cursor: usize) {
        self.screens.push((screen, cursor));
        self.screen_changed();
    }

    /// Goes one screen back.
    pub(super) fn close(&mut self) {
        match self.screen() {
            Screen::Home => return,
            Screen::Paused if self.session.is_replay() || self.inspector.is_some() => {
                self.go(Screen::Playing)
            }
            Screen::Paused => return self.count(1),
            Screen::Results => self.go_home(),
            _ => {
                self.screens.pop();
                self.screen_changed();
            }
        }
        self.sound(Sound::Back);
    }

    pub(super) fn go_home(&mut self) {
        let Plan { game, mode, .. } = self.session.plan;
        self.demonstrate(Plan::new(game, mode, None));
        self.screens.clear();
        self.open(Screen::Home, game);
    }

    pub(super) fn pause(&mut self) {
        if matches!(self.screen(), Screen::Playing | Screen::Countdown(_)) {
            self.session.rewinding = None;
            self.timers.cancel_kind(MENUS, Timer::Rewind);
            self.go(Screen::Paused);
        }
    }

    /// The rewind key goes down.
    pub(super) fn ask_to_rewind(&mut self) {
        if self.session.was_rewound || self.session.is_replay() || self.inspector.is_some() {
            self.rewind();
        } else {
            self.timers.restart(MENUS, REWIND_HOLD, Timer::Rewind);
        }
    }

    pub(super) fn rewind(&mut self) {
        if self.screens.len() == 1 {
            self.go(Screen::Playing);
            self.session.start_rewinding();
        }
    }

    /// The rewind key comes up.
    pub(super) fn stop_rewinding(&mut self) {
        if self.timers.has(MENUS, Timer::Rewind) {
            self.timers.cancel_kind(MENUS, Timer::Rewind);
            self.notify("Hold the key to rewind. A rewound run is not scored.");
        } else if self.session.rewinding.take().is_some() {
            self.hand_over();
        }
    }

    /// Plays the same again, with the shortest countdown.
    pub(super) fn retry(&mut self) {
        if self.session.is_replay() {
            self.session.seek(Ticks(0));
            self.go(Screen::Playing);
        } else {
            self.start(self.session.plan.clone(), 1);
        }
    }

    /// Puts a demonstration behind the menus.
    pub(super) fn demonstrate(&mut self, plan: Plan) {
        match Session::demo(plan, &self.content, self.seeds.below(usize::MAX) as u64) {
            Ok(session) => self.replace_session(session),
            Err(problem) => self.notify(problem),
        }
    }

    pub(super) fn restart_if_outdated(&mut self) {
        self.wake();
        if !self.session.is_outdated(&self.content) {
            return;
        }
        let (plan, was_paused) = (self.session.plan.clone(), self.screens[0].0 == Screen::Paused);
        if self.is_in_lobby() {
            return self.demonstrate(plan);
        }
        if self.session.retune(&self.content) {
            return self.notify("Playing on with the changed tuning");
        }
        self.notify("Started again with the changed files");
        self.start(plan, 1);
        if was_paused {
            self.pause();
        }
    }

    pub(super) fn count_down(&mut self) {
        match self.screen() {
            Screen::Countdown(1) => {
                self.sound(Sound::Go);
                self.go(Screen::Playing);
            }
            Screen::Countdown(number) => self.count(number - 1),
            _ => {}
        }
    }

    /// Lets the game's time pass, and deals with its end. Says how many ticks were played.
    pub(super) fn advance(&mut self, elapsed: Duration) -> u32 {
        let (is_demo, mut played) = (self.is_in_lobby(), 0);
        if self.is_running() {
            self.steer();
            let is_players = *self.session.run.driver() == Driver::Player;
            let speed = if is_players { self.saved.settings.speed() } else { 1.0 };
            let sound = |sound, semitones| {
                self.requests.extend((!is_demo).then_some(Request::Sound(sound, semitones)))
            };
            played = self.session.advance(elapsed, speed, &self.content.art, sound);
        }
        if played > 0 {
            self.wake();
        }
        if !self.session.run.status().outcome.is_over() || self.session.is_replay() {
            return played;
        }
        if is_demo {
            self.set_once(BETWEEN_DEMOS, Timer::NextDemo);
        } else if self.session.ending.is_none() && self.session.rewinding.is_none() {
            self.finish();
        } else if self.awaits_results() {
            self.set_once(BEFORE_RESULTS, Timer::ShowResults);
        }
        played
    }

    pub(super) fn show_results(&mut self) {
        if self.awaits_results() {
            self.go(Screen::Results);
        }
    }

    /// Gives the game's view the player's keys and settings.
    pub(super) fn update_view_state(&mut self) {
        let (game, settings) = (self.game(), &self.saved.settings);
        self.session.presenter.set_keys(&settings.keys, game, self.input.device);
        self.session.presenter.view_state.calm = settings.reduced_motion;
    }

    fn awaits_results(&self) -> bool {
        let is_busy = self.inspector.is_some() || self.session.rewinding.is_some();
        self.screen() == Screen::Playing && self.session.ending.is_some() && !is_busy
    }

    fn set_once(&mut self, delay: Seconds, timer: Timer) {
        if !self.timers.has(MENUS, timer) {
            self.timers.set(MENUS, delay, timer);
        }
    }

    fn start(&mut self, plan: Plan, beats: u8) {
        match Session::new(plan, &self.content, self.seeds.below(usize::MAX) as u64) {
            Ok(session) => {
                self.replace_session(session);
                self.count(beats);
            }
            Err(problem) => self.notify(problem),
        }
    }

    fn count(&mut self, number: u8) {
        self.go(Screen::Countdown(number));
        self.sound(Sound::Count);
        self.timers.set(MENUS.state(), BEAT, Timer::Count);
    }

    fn replace_session(&mut self, session: Session) {
        self.leave();
        self.is_recording &= self.session.run.input_log().end() == Ticks(0);
        self.session = session;
        self.timers.cancel_kind(MENUS, Timer::Rewind);
        self.inspector = None;
        self.timers.cancel_kind(MENUS, Timer::NextDemo);
        self.timers.cancel_kind(MENUS, Timer::ShowResults);
        self.canvas.cut();
        self.update_view_state();
    }

    fn screen_changed(&mut self) {
        self.viewer.take_if(|_| self.screens[0].0 != Screen::Viewer);
        self.timers.cancel_all(MENUS.state());
        self.canvas.turn_page(self.screens.last().map_or(0, |&(_, cursor)| cursor));
        self.hand_over();
        self.preview();
        self.wake();
    }

    /// Puts a run that has just ended in the records.
    fn finish(&mut self) {
        let (entry, status) = (self.session.entry(&self.content), self.session.run.status());
        let mut ending = Ending { tick: status.tick, entry: entry.clone(), place: None, is_best_time: false };
        let counts = !self.session.was_rewound && (status.score > 0 || status.outcome == Outcome::Won);
        if counts {
            ending.is_best_time = self.saved.records.is_best_time(&entry);
            ending.place = self.saved.records.add(&entry);
            self.requests.push_back(Request::SaveScore(entry));
        }
        let is_best = ending.place == Some(0) && ending.entry.score.aid.is_none();
        self.sound(match status.outcome {
            _ if is_best && status.score > 0 => Sound::Record,
            Outcome::Lost => Sound::Lose,
            _ => Sound::Win,
        });
        self.keep_replay(counts && self.session.aid <= Some(Aid::Level));
        self.session.ending = Some(ending);
    }

    /// Keeps a person's run as the last of its mode and, if it `competes`, perhaps as its level's best.
    fn keep_replay(&mut self, competes: bool) {
        let Session { run, aid, kept, .. } = &mut self.session;
        if run.status().tick > Replay::LONGEST {
            return;
        }
        let replay = run.replay();
        *kept = replay.input_log.end();
        self.requests.extend(self.is_recording.then(|| Request::Record(Box::new(replay.clone()))));
        let last = (*run.driver() == Driver::Player).then(|| format!("{}-{}-last", replay.game, replay.mode));
        let is_new_best = |name: &String| self.saved.replays.get(name).is_none_or(|best| replay.beats(best));
        let best = competes.then(|| best_replay_name(&replay, aid.is_some())).filter(is_new_best);
        for name in last.into_iter().chain(best) {
            self.saved.replays.insert(name.clone(), replay.clone());
            self.requests.push_back(Request::KeepReplay(name, Box::new(replay.clone())));
        }
    }
}
