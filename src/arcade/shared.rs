//! What all screens share: what was loaded and stored, the run on screen, and the way out to the platform.

use std::collections::VecDeque;

use super::archive::Archive;
use super::key_map::Control;
use super::looks::{LookChoice, cycled};
use super::notices::Notices;
use super::session::Session;
use super::view::Hint;
use super::{Content, Device, Key, Plan, Request, Saved, Settings};
use crate::games::kit::{Info, Sound};
use crate::problem::Problem;
use crate::sim::{Button, Random, Ticks};

pub(super) struct Shared {
    pub content: Content,
    pub saved: Saved,
    /// The game on screen: the one being played, or a demonstration behind the menus.
    pub session: Session,
    pub looks: LookChoice,
    pub notices: Notices,
    pub requests: VecDeque<Request>,
    /// What the player last touched, which decides the keys that are shown.
    pub device: Device,
    /// Whether the run on screen, or else the next, is to be [recorded](Request::Record).
    pub is_recording: bool,
    /// Gives each run its seed.
    seeds: Random,
}

impl Shared {
    pub fn new(content: Content, saved: Saved, seed: u64) -> Result<Self, Problem> {
        let first = content.games.first().ok_or_else(|| Problem::new("the arcade has no games"))?;
        let session = Session::demo(Plan::new(0, &first.cabinet.info.modes[0], None), &content, seed)?;
        let (mut looks, notices, device, is_recording): (LookChoice, _, _, _) = Default::default();
        looks.present.clone_from(&saved.settings.look);
        let (requests, seeds) = (VecDeque::with_capacity(256), Random::new(seed));
        Ok(Self { content, saved, session, looks, notices, requests, device, is_recording, seeds })
    }

    /// The game on screen.
    pub fn game(&self) -> &'static Info {
        self.session.run.setup().cabinet.info
    }

    /// Those of its buttons that a key presses.
    pub fn buttons(&self, key: &Key) -> Vec<Button> {
        self.saved.settings.keys.buttons(key, self.game())
    }

    /// The key of retry or rewind, if it has one on the device in use.
    pub fn hint<'a>(&'a self, control: Control, does: &'a str) -> Option<Hint<'a>> {
        self.saved.settings.keys.label(control, self.device).map(|key| Hint::new([key], does))
    }

    /// Tells its view which keys to show.
    pub fn show_keys(&mut self) {
        let game = self.game();
        self.session.presenter.set_keys(&self.saved.settings.keys, game, self.device);
    }

    pub fn sound(&mut self, sound: Sound) {
        self.requests.push_back(Request::Sound(sound, 0));
    }

    /// Has whatever `change` does to the settings stored.
    pub fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        let before = self.saved.settings.clone();
        change(&mut self.saved.settings);
        if self.saved.settings != before {
            self.requests.push_back(Request::SaveSettings(Box::new([before, self.saved.settings.clone()])));
        }
    }

    pub fn cycle_look(&mut self, by: i32) {
        let look = cycled(&self.looks.names, &self.looks.present, by);
        self.change_settings(|settings| settings.look.clone_from(&look));
        self.looks.present = look;
    }

    /// Puts a run on screen with a fresh seed, and says whether it could.
    pub fn begin(&mut self, plan: Plan, make: fn(Plan, &Content, u64) -> Result<Session, Problem>) -> bool {
        let made = make(plan, &self.content, self.seeds.below(usize::MAX) as u64);
        made.map(|session| self.replace_session(session)).map_err(|problem| self.notices.add(problem)).is_ok()
    }

    pub fn replace_session(&mut self, session: Session) {
        self.archive().keep_unfinished();
        self.is_recording &= self.session.run.input_log().end() == Ticks(0);
        self.session = session;
    }

    pub fn archive(&mut self) -> Archive<'_> {
        let Self { session, saved, requests, content, is_recording, .. } = self;
        Archive { session, saved, requests, content, is_recording: *is_recording }
    }
}
