//! The arcade around the games: screens and menus, a run of a game, effects, the inspector.
//!
//! It is handed what was loaded and what the player does, and asks for all else by [`Request`].
//! So the whole of it, menus included, runs in a test with no window.
//!
//! Data flows one way: the `router` turns an [`Event`] into intents for the highest `screen`, which
//! changes itself and what is `shared`, and the `view` draws the result.

mod archive;
mod commands;
mod content;
mod control;
mod daily;
mod editor;
mod effects;
mod ghost;
mod input;
mod inspector;
mod key;
mod key_map;
mod lobby;
mod looks;
mod menu;
mod messages;
mod notices;
mod party;
mod payload;
mod plan;
mod play;
mod podium;
mod presenter;
mod progress;
mod records;
mod roster;
mod router;
pub mod run;
mod screen;
mod session;
mod settings;
mod shared;
mod stack;
mod view;
mod viewer;

pub use content::{Content, GameContent, LevelEntry};
pub use control::{Control, Side};
pub use daily::Daily;
pub use inspector::TestFile;
pub use key::{Device, Key};
pub use key_map::KeyMap;
pub use messages::{Event, Pad, PadEvent, Request, Statistics, Topic};
pub use payload::Payload;
pub use plan::{Plan, Trial};
pub use presenter::Presenter;
#[cfg(all(test, feature = "desktop"))]
pub(crate) use records::tests as test_records;
pub use records::{Entry, Records, best_replay_name};
pub use settings::Settings;
pub use viewer::Viewer;

use std::collections::BTreeMap;
use std::time::Duration;

use self::commands::Command;
use self::editor::Editor;
use self::lobby::Lobby;
use self::play::{Phase, Play};
use self::roster::Roster;
use self::router::{Receivers, Router};
use self::run::Replay;
use self::screen::{Intent, Time, Transition};
use self::session::Session;
use self::shared::Shared;
use self::stack::Stack;
use self::view::View;
use crate::games::kit::{Language, Level, Message, Seat, Skill};
use crate::problem::Problem;
use crate::scene::{Parameter, Quality, Scene};
use crate::sim::{FixedTimestep, Seconds, Ticks};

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

/// Frames go on for this long after anything happens, so that what eases can come to rest.
const AWAKE: Ticks = Seconds(0.6).ticks();

/// Everything between the devices and the scene.
pub struct Arcade {
    /// What the statistics overlay shows.
    pub statistics: Statistics,
    router: Router,
    screens: Stack,
    shared: Shared,
    view: View,
    /// The screens' clock, which goes on while a game is paused.
    timestep: FixedTimestep,
    awake_for: Ticks,
}

impl Arcade {
    /// The arcade at its first menu. It needs at least one game.
    pub fn new(content: Content, saved: Saved, seed: u64) -> Result<Self, Problem> {
        let (shared, (statistics, router, view, timestep)) =
            (Shared::new(content, saved, seed)?, Default::default());
        Ok(Self {
            statistics,
            router,
            screens: Stack(Lobby::with([], &shared)),
            shared,
            view,
            timestep,
            awake_for: AWAKE,
        })
    }

    /// Takes something that the player did.
    pub fn handle(&mut self, event: Event) {
        let may_change_keys = matches!(event, Event::Press(_) | Event::Pad(_, PadEvent::Press(_)));
        self.route(|router, to| router.route(event, to));
        if may_change_keys {
            self.shared.show_keys();
        }
    }

    /// Lets real time pass, and says how many ticks of the game that played.
    pub fn update(&mut self, elapsed: Duration) -> u32 {
        let (time, before) =
            (Time { elapsed, ticks: self.timestep.owed(elapsed) }, self.shared.session.run.status().tick);
        let is_active = self.is_active();
        let Self { router, screens, shared, view, .. } = self;
        shared.notices.age(Ticks(time.ticks));
        shared.session.age += elapsed.as_secs_f32();
        router.update(time, &mut Receivers { screens, shared, view });
        view.ease(elapsed.as_secs_f32(), screens, shared);
        let told = shared.notices.problems.entry(Topic::Missing).or_default();
        if told.len() != shared.content.art.count_missing() {
            *told = shared.content.art.missing();
        }
        self.awake_for = if is_active { AWAKE } else { self.awake_for - Ticks(time.ticks) };
        (self.shared.session.run.status().tick - before).0
    }

    /// The frame, for a picture whose width is `aspect` times its height.
    pub fn view(&mut self, aspect: f32) -> &Scene {
        self.view.draw(aspect, &mut self.screens, &mut self.shared, self.statistics)
    }

    /// Says how many pixels high its scenes are drawn.
    pub fn set_height(&mut self, pixels: u32) {
        self.view.set_height(pixels);
    }

    /// The oldest thing that it has asked for and not yet been given.
    pub fn next_request(&mut self) -> Option<Request> {
        self.shared.requests.pop_front()
    }

    /// Leaves whatever is on screen, and counts down to a run. Its seats, if it has other than those
    /// who have joined, take their place, with the names and colours of the settings.
    pub fn play(&mut self, mut plan: Plan) {
        let (least, Shared { roster, saved, .. }) = (*plan.mode.players().start(), &mut self.shared);
        if plan.seats.len() < least && least > 1 {
            plan.seats = Seat::row(least, least - 1, Skill::default());
        }
        if plan.seats.len() > 1 && plan.seats != roster.seats(&saved.settings) {
            *roster = Roster::of(&plan.seats);
            plan.seats = roster.seats(&saved.settings);
        }
        self.go(|shared| Play::start(plan, 3, shared));
    }

    /// Leaves whatever is on screen, and plays a replay back.
    pub fn watch(&mut self, replay: &Replay) -> Result<(), Problem> {
        Play::watch(replay, &mut self.shared).map(|transition| self.go(|_| transition))
    }

    /// Leaves whatever is on screen, and plays the level or the replay of a code.
    pub fn open_payload(&mut self, payload: &Payload) -> Result<(), Problem> {
        payload.open(&mut self.shared).map(|transition| self.go(|_| transition))
    }

    /// Leaves whatever is on screen, and opens a plan's level in the editor, or a new one if it has none.
    pub fn edit(&mut self, plan: Plan) {
        self.go(|shared| Editor::open(plan, None, shared));
    }

    /// Gives the editor its level as it was left, where that is not as its game would take it.
    pub fn set_draft(&mut self, level: Level) {
        if let Some(document) = &mut self.shared.document {
            document.draft.level = level;
        }
    }

    /// Leaves whatever is on screen, and shows a model.
    pub fn show_model(&mut self, viewer: Viewer) {
        self.go(|shared| Lobby::return_to([], shared));
        self.go(|_| Transition::reset(viewer));
    }

    /// Whether a model is on show.
    pub fn shows_model(&self) -> bool {
        self.screens.find::<Viewer>().is_some()
    }

    /// Takes a new version of the model on show, if one is.
    pub fn set_model(&mut self, new: Viewer) {
        if let Some(viewer) = self.screens.find_mut::<Viewer>() {
            viewer.replace_model(new);
        }
    }

    /// Asks for the run or the stroke in progress to be kept, before the program ends.
    pub fn leave(&mut self) {
        self.shared.settle_draft();
        self.shared.archive().keep_unfinished();
    }

    /// Has the first run that plays a tick handed over in a [`Request::Record`].
    pub fn record_first_run(&mut self) {
        self.shared.is_recording = true;
    }

    /// Whether the [`statistics`](Self::statistics) are on screen, and so worth gathering.
    pub fn shows_statistics(&self) -> bool {
        self.view.shows_statistics
    }

    /// Whether the picture stays as it is until the next event, so that none need be drawn.
    pub fn is_resting(&self) -> bool {
        self.awake_for == Ticks(0) && !self.is_active()
    }

    /// Has the picture drawn again, if it was [resting](Self::is_resting).
    pub fn wake(&mut self) {
        self.awake_for = AWAKE;
    }

    /// The present settings.
    pub fn settings(&self) -> &Settings {
        &self.shared.saved.settings
    }

    /// What was loaded.
    pub fn content(&self) -> &Content {
        &self.shared.content
    }

    /// The run on screen, and how it was chosen.
    pub fn current(&self) -> (&run::Run, &Plan) {
        (&self.shared.session.run, &self.shared.session.plan)
    }

    /// The name of the tune to play.
    pub fn music(&self) -> Option<&'static str> {
        self.screens.bottom(&self.shared).music
    }

    /// The messages for the window's title, and for the game's, which that is given. The menus have none.
    pub fn caption(&self) -> Option<(&'static str, &'static str)> {
        Some((self.screens.bottom(&self.shared).caption?, self.shared.game().title))
    }

    /// Whether something is being typed.
    pub fn wants_text(&self) -> bool {
        self.screens.top(&self.shared).wants_text
    }

    /// The language in use.
    pub fn language(&self) -> &Language {
        self.shared.language()
    }

    /// Says what the system's locale is. Its language is used unless the settings have another.
    pub fn set_locale(&mut self, locale: String) {
        self.shared.locale = locale;
        self.shared.choose_language();
    }

    /// Says what day it is, for the daily challenges. Until then there are none.
    pub fn set_today(&mut self, date: jiff::civil::Date) {
        self.shared.today = Some(date);
    }

    /// Uses another language for now, and leaves the settings alone.
    pub fn try_language(&mut self, tag: &str) {
        self.shared.asked_language = Some(tag.into());
        self.shared.choose_language();
    }

    /// The name of the look to draw with.
    pub fn look(&self) -> &str {
        &self.shared.looks.present
    }

    /// Draws with another look for now, and leaves the settings alone.
    pub fn try_look(&mut self, name: &str) {
        name.clone_into(&mut self.shared.looks.present);
    }

    /// Says which looks there are. If the present one is gone, the first takes its place.
    pub fn set_looks(&mut self, names: Vec<String>) {
        self.shared.looks.set_names(names).unwrap_or_else(|lost| self.notify(lost));
    }

    /// Says which look is being drawn, and which sliders it has.
    pub fn set_parameters(&mut self, look: &str, parameters: &[Parameter]) {
        self.shared.looks.set_sliders(look, parameters, &self.shared.saved.settings);
        self.wake();
    }

    /// Those sliders, where they stand.
    pub fn sliders(&self) -> Vec<Parameter> {
        self.shared.looks.sliders().cloned().collect()
    }

    /// Moves some of a look's sliders for now, and leaves the settings alone.
    pub fn try_sliders(&mut self, look: &str, sliders: &[Parameter]) {
        let asked = sliders.iter().map(|slider| (format!("{look}.{}", slider.name), slider.value));
        self.shared.looks.asked_sliders.extend(asked);
    }

    /// The quality to draw at, unless it is to suit the adapter.
    pub fn quality(&self) -> Option<Quality> {
        self.shared.looks.asked_quality.or(self.settings().quality)
    }

    /// Draws at another quality for now, and leaves the settings alone.
    pub fn try_quality(&mut self, quality: Option<Quality>) {
        self.shared.looks.asked_quality = quality;
    }

    /// Takes files that were read again. A run whose level has changed starts over, as does one that
    /// cannot take its new tuning in its stride.
    pub fn set_content(&mut self, content: Content) {
        self.shared
            .document
            .iter_mut()
            .for_each(|document| document.catch_up(&self.shared.content, &content));
        self.shared.content = content;
        self.shared.notices.problems.remove(&Topic::Missing);
        self.shared.choose_language();
        self.catch_up();
    }

    /// Takes a new version of the level that is being played from a file outside the root.
    pub fn set_loose_level(&mut self, listed: LevelEntry) {
        self.shared.session.plan.level = Some(listed);
        self.catch_up();
    }

    /// Takes the records as they are on disk, where another copy of the arcade may have added some.
    pub fn set_records(&mut self, records: Records) {
        self.shared.saved.records = records;
    }

    /// Shows what is wrong with some files, until this is called with nothing.
    pub fn set_problems(&mut self, topic: Topic, problems: Vec<Problem>) {
        self.shared.notices.problems.insert(topic, problems);
        self.wake();
    }

    /// Shows a message for a few seconds.
    pub fn notify(&mut self, message: Message) {
        self.shared.notify(message);
    }

    fn is_active(&self) -> bool {
        let world = self.screens.bottom(&self.shared);
        world.is_running
            || world.is_waiting
            || self.router.is_waiting()
            || !self.shared.notices.lines.is_empty()
    }

    fn route(&mut self, act: impl FnOnce(&mut Router, &mut Receivers)) {
        let Self { router, screens, shared, view, .. } = self;
        act(router, &mut Receivers { screens, shared, view });
        self.wake();
    }

    fn go(&mut self, transition: impl FnOnce(&mut Shared) -> Transition) {
        self.route(|router, to| router.apply(transition(to.shared), to));
    }

    /// Brings the run on screen up to date with its files.
    fn catch_up(&mut self) {
        self.wake();
        let Shared { session, content, .. } = &mut self.shared;
        let plan = session.plan.clone();
        if !session.is_outdated(content) || self.screens.find::<podium::Podium>().is_some() {
        } else if session.is_demo {
            self.shared.begin(plan, Session::demo);
        } else if session.retune(content) {
            self.notify(Message::new("notice-retuned"));
        } else {
            let was_paused = self.screens.find::<Play>().is_some_and(|play| play.phase() == Phase::Paused);
            self.notify(Message::new("notice-restarted"));
            self.go(|shared| Play::start(plan, 1, shared));
            if was_paused && self.screens.0.len() == 1 {
                self.route(|router, to| _ = router.offer(Intent::Command(Command::Pause), to));
            }
        }
    }
}

#[cfg(test)]
mod tests;
