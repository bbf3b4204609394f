//! The arcade around the games: screens and menus, a run of a game, effects, the inspector.
//!
//! It is handed what was loaded and what the player does, and asks for all else by [`Request`].
//! So the whole of it, menus included, runs in a test with no window.

mod commands;
mod content;
mod effects;
mod flow;
mod input;
mod inspector;
mod key;
mod key_map;
mod menu;
mod messages;
mod presenter;
mod records;
pub mod run;
mod session;
mod settings;
mod view;
mod viewer;

pub use content::{Content, GameContent, LevelEntry};
pub use inspector::TestFile;
pub use key::{Device, Key};
pub use key_map::KeyMap;
pub use messages::{Event, Request, Statistics, Topic};
pub use presenter::Presenter;
#[cfg(all(test, feature = "desktop"))]
pub(crate) use records::tests as test_records;
pub use records::{Entry, Records, best_replay_name};
pub use session::Plan;
pub use settings::Settings;
pub use viewer::Viewer;

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use flow::Screen;
use input::InputState;
use inspector::Inspector;
use menu::Step;
use run::Replay;
use session::Session;
use view::Canvas;

use crate::games::kit::Sound;
use crate::problem::{Problem, unknown};
use crate::scene::Parameter;
use crate::sim::{FixedTimestep, Owner, Random, Seconds, Timers};
use crate::source::fold;

/// What the user had stored.
#[derive(Clone, Debug, Default)]
pub struct Saved {
    /// Their settings.
    pub settings: Settings,
    /// Their scores and best times.
    pub records: Records,
    /// The last run of each mode and the best on each level, by the names that [`Request::KeepReplay`] gave.
    pub replays: BTreeMap<String, Replay>,
}

/// What the menus wait for. Their queue runs on real time, also while a game is paused.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Timer {
    Count,
    ShowResults,
    NextDemo,
    /// The rewind key has been held for long enough to be meant.
    Rewind,
    Repeat(Step),
    DropNotice,
    /// Pending for a moment after anything happens, so that what eases can come to rest.
    Awake,
}

const MENUS: Owner = Owner::new(0);
const NOTICE_TIME: Seconds = Seconds(5.0);

/// Everything between the devices and the scene.
pub struct Arcade {
    /// What the statistics overlay shows.
    pub statistics: Statistics,
    content: Content,
    saved: Saved,
    /// The game on screen: the one being played, or a demonstration behind the menus.
    session: Session,
    /// The open screens from the bottom, each with its cursor. There is always one.
    screens: Vec<(Screen, usize)>,
    inspector: Option<Inspector>,
    /// There is one exactly while its screen is open.
    viewer: Option<Viewer>,
    input: InputState,
    canvas: Canvas,
    timers: Timers<Timer>,
    timestep: FixedTimestep,
    /// Gives each run its seed.
    seeds: Random,
    look: String,
    looks: Vec<String>,
    /// The look's sliders, each with the value that its file gives.
    parameters: Vec<(Parameter, f32)>,
    notices: Vec<String>,
    problems: BTreeMap<Topic, Vec<Problem>>,
    requests: VecDeque<Request>,
    /// Whether the run on screen, or else the next, is to be [recorded](Request::Record).
    is_recording: bool,
}

impl Arcade {
    /// The arcade at its first menu. It needs at least one game.
    pub fn new(content: Content, saved: Saved, seed: u64) -> Result<Self, Problem> {
        let first = content.games.first().ok_or_else(|| Problem::new("the arcade has no games"))?;
        let session = Session::demo(Plan::new(0, &first.cabinet.info.modes[0], None), &content, seed)?;
        let mut arcade = Self {
            statistics: Statistics::default(),
            look: saved.settings.look.clone(),
            content,
            saved,
            session,
            screens: Vec::new(),
            inspector: None,
            viewer: None,
            input: InputState::default(),
            canvas: Canvas::default(),
            timers: Timers::default(),
            timestep: FixedTimestep::default(),
            seeds: Random::new(seed),
            looks: Vec::new(),
            parameters: Vec::new(),
            notices: Vec::new(),
            problems: BTreeMap::new(),
            requests: VecDeque::with_capacity(256),
            is_recording: false,
        };
        arcade.go(Screen::Home);
        arcade.update_view_state();
        Ok(arcade)
    }

    /// Lets real time pass, and says how many ticks of the game that played.
    pub fn update(&mut self, elapsed: Duration) -> u32 {
        for _ in 0..self.timestep.owed(elapsed) {
            self.timers.advance();
            while let Some((_, timer)) = self.timers.pop() {
                self.fire(timer);
            }
            if self.timers.now().0.is_multiple_of(20) {
                self.problems.insert(Topic::Missing, self.content.art.missing());
            }
        }
        self.ease(elapsed);
        self.advance(elapsed)
    }

    /// The oldest thing that it has asked for and not yet been given.
    pub fn next_request(&mut self) -> Option<Request> {
        self.requests.pop_front()
    }

    /// Whether the [`statistics`](Self::statistics) are on screen, and so worth gathering.
    pub fn shows_statistics(&self) -> bool {
        self.canvas.shows_statistics
    }

    /// Whether the picture stays as it is until the next event, so that none need be drawn.
    pub fn is_resting(&self) -> bool {
        self.timers.is_empty() && !self.is_running()
    }

    /// The present settings.
    pub fn settings(&self) -> &Settings {
        &self.saved.settings
    }

    /// What was loaded.
    pub fn content(&self) -> &Content {
        &self.content
    }

    /// The run on screen, and how it was chosen.
    pub fn current(&self) -> (&run::Run, &Plan) {
        (&self.session.run, &self.session.plan)
    }

    /// The name of the tune to play.
    pub fn music(&self) -> Option<&'static str> {
        match self.screens[0].0 {
            Screen::Countdown(_) | Screen::Playing => Some(self.session.run.setup().cabinet.info.name),
            Screen::Paused | Screen::Results | Screen::Viewer => None,
            _ => Some("menu"),
        }
    }

    /// In a few words, what is going on: the game, and what holds it up. The menus have no caption.
    pub fn caption(&self) -> Option<(&'static str, &'static str)> {
        let state = match self.screens[0].0 {
            Screen::Countdown(_) => ", get ready",
            Screen::Playing if self.inspector.is_some() => ", inspector",
            Screen::Playing if self.session.is_replay() => ", replay",
            Screen::Playing => "",
            Screen::Paused => ", paused",
            Screen::Results => ", results",
            _ => return None,
        };
        Some((self.session.run.setup().cabinet.info.title, state))
    }

    /// The name of the look to draw with.
    pub fn look(&self) -> &str {
        &self.look
    }

    /// Draws with another look for now, and leaves the settings alone.
    pub fn try_look(&mut self, name: &str) {
        name.clone_into(&mut self.look);
    }

    /// Says which looks there are. If the present one is gone, the first takes its place.
    pub fn set_looks(&mut self, names: Vec<String>) {
        let alike = || names.iter().find(|name| fold(name) == fold(&self.look));
        let found = names.iter().find(|&name| *name == self.look).or_else(alike);
        if found.is_none() {
            self.notify(unknown("look", &self.look, &names));
        }
        if let Some(name) = found.or(names.first()) {
            self.look.clone_from(name);
        }
        self.looks = names;
    }

    /// Says which sliders the look has. One that its file still starts at the same value stays put.
    pub fn set_parameters(&mut self, parameters: &[Parameter]) {
        let slider = |new: &Parameter| {
            let same =
                self.parameters.iter().find(|(old, start)| old.name == new.name && *start == new.value);
            let value = same.map_or(new.value, |(old, _)| old.value.min(new.most).max(new.least));
            (Parameter { value, ..new.clone() }, new.value)
        };
        self.parameters = parameters.iter().map(slider).collect();
        self.wake();
    }

    /// Takes files that were read again. A run whose level has changed starts over, as does one that
    /// cannot take its new tuning in its stride.
    pub fn set_content(&mut self, content: Content) {
        self.content = content;
        self.session.presenter.repaint();
        self.restart_if_outdated();
    }

    /// Takes a new version of the level that is being played from a file outside the root.
    pub fn set_loose_level(&mut self, listed: LevelEntry) {
        self.session.plan.level = Some(listed);
        self.restart_if_outdated();
    }

    /// Takes the records as they are on disk, where another copy of the arcade may have added some.
    pub fn set_records(&mut self, records: Records) {
        self.saved.records = records;
    }

    /// Shows what is wrong with some files, until this is called with nothing.
    pub fn set_problems(&mut self, topic: Topic, problems: Vec<Problem>) {
        self.problems.insert(topic, problems);
        self.wake();
    }

    /// Shows a message for a few seconds.
    pub fn notify(&mut self, message: impl ToString) {
        const MOST_NOTICES: usize = 3;
        self.notices.push(message.to_string());
        self.notices.dedup();
        self.notices.drain(..self.notices.len().saturating_sub(MOST_NOTICES));
        self.timers.restart(MENUS, NOTICE_TIME, Timer::DropNotice);
    }

    /// Has the picture drawn again, if it was [resting](Self::is_resting).
    pub fn wake(&mut self) {
        self.timers.restart(MENUS, Seconds(0.6), Timer::Awake);
    }

    fn fire(&mut self, timer: Timer) {
        match timer {
            Timer::Count => self.count_down(),
            Timer::ShowResults => self.show_results(),
            Timer::NextDemo => self.demonstrate(self.session.plan.clone()),
            Timer::Rewind => self.rewind(),
            Timer::Repeat(step) => self.navigate(step),
            Timer::DropNotice => {
                self.notices.clear();
                self.wake();
            }
            Timer::Awake => {}
        }
    }

    fn sound(&mut self, sound: Sound) {
        self.requests.push_back(Request::Sound(sound, 0));
    }
}

#[cfg(test)]
mod tests;
