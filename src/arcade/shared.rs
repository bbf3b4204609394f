//! What all screens share: what was loaded and stored, the run on screen, and the way out to the platform.

use std::collections::VecDeque;

use super::archive::Archive;
use super::control::Control;
use super::editor::Document;

use super::looks::{LookChoice, cycled};
use super::notices::Notices;
use super::party::Party;
use super::roster::{Controller, Port, Roster};
use super::session::Session;
use super::view::Hint;
use super::{Content, Device, Key, Plan, Request, Saved, Settings};
use crate::games::kit::{Info, Language, Message, ModeInfo, Seat, Sound};
use crate::problem::Problem;
use crate::sim::{Button, Player, Random, Ticks};

pub(super) struct Shared {
    pub content: Content,
    pub saved: Saved,
    /// The game on screen: the one being played, or a demonstration behind the menus.
    pub session: Session,
    /// Who has joined, for the modes that take several.
    pub roster: Roster,
    /// The controller whose button for joining was pressed last.
    pub last_joiner: Option<Controller>,
    pub party: Option<Party>,
    /// The level in the editor.
    pub document: Option<Document>,
    /// The day whose challenges are offered, once the platform has told it.
    pub today: Option<jiff::civil::Date>,
    /// The language of the command line, until the player chooses one, and that of the system.
    pub asked_language: Option<String>,
    pub locale: String,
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
        let mut shared = Self {
            content,
            session,
            roster: Roster::default(),
            last_joiner: None,
            party: None,
            document: None,
            today: None,
            asked_language: None,
            locale: String::new(),
            looks: LookChoice::default(),
            notices: Notices::default(),
            requests: VecDeque::with_capacity(256),
            device: Device::default(),
            is_recording: false,
            seeds: Random::new(seed),
            saved,
        };
        shared.looks.present.clone_from(&shared.saved.settings.look);
        shared.choose_language();
        Ok(shared)
    }

    pub fn language(&self) -> &Language {
        &self.content.art.language
    }

    /// The message with this name.
    pub fn text<'a>(&'a self, name: &'a str) -> &'a str {
        self.language().text(name)
    }

    /// Takes up the first language that there is of those that are wanted.
    pub fn choose_language(&mut self) {
        let wanted = self.asked_language.iter().chain(&self.saved.settings.language).chain([&self.locale]);
        let language =
            wanted.map(String::as_str).chain([Language::ENGLISH]).find_map(|tag| self.content.language(tag));
        self.content.art.language = language.cloned().unwrap_or_default();
        self.session.presenter.repaint();
        self.show_keys();
    }

    /// Shows a message for a few seconds.
    pub fn notify(&mut self, message: Message) {
        self.notices.add(self.language().say(message));
    }

    /// The same, in place of any others.
    pub fn notify_only(&mut self, message: Message) {
        self.notices.lines.clear();
        self.notify(message);
    }

    /// Who would play a mode now. Bots make up the number that it needs.
    pub fn seats_for(&mut self, mode: &ModeInfo) -> Vec<Seat> {
        if *mode.players().start() > 1 {
            self.roster.fill(*mode.players().start());
        }
        let has_company = self.roster.0.len() > 1 && *mode.players().end() > 1;
        let alone = Seat { name: String::new(), colour: self.saved.settings.colours()[0], bot: None };
        if has_company { self.roster.seats(&self.saved.settings) } else { vec![alone] }
    }

    /// Who has the controls of the run on screen.
    pub fn players(&self) -> &Roster {
        if self.session.plan.seats.len() > 1 && self.session.is_players() {
            &self.roster
        } else {
            &self.session.roster
        }
    }

    /// Whether one key starts the run again. Among several, it would be hit by accident.
    pub fn has_quick_retry(&self) -> bool {
        self.party.is_none() && (self.session.is_replay() || self.players().persons().count() < 2)
    }

    /// A seed for something that is drawn by lot.
    pub fn seed(&mut self) -> u64 {
        self.seeds.below(usize::MAX) as u64
    }

    /// The game on screen.
    pub fn game(&self) -> &'static Info {
        self.session.run.setup().cabinet.info
    }

    /// Those of its buttons that a key presses, and for whom.
    pub fn buttons(&self, source: Port, key: &Key) -> Vec<(Player, Button)> {
        let pressed = |(player, side)| {
            self.saved.settings.keys.buttons(key, side, self.game()).into_iter().map(move |it| (player, it))
        };
        self.players().users_of(source).flat_map(pressed).collect()
    }

    /// Whose a device's stick and pointer are. Two who share the keyboard have none.
    pub fn steers(&self, source: Port) -> Option<Player> {
        self.players().users_of(source).find(|(_, side)| side.is_none()).map(|(player, _)| player)
    }

    /// The key of retry or rewind, if it has one on the device in use.
    pub fn hint<'a>(&'a self, control: Control, does: &'a str) -> Option<Hint<'a>> {
        self.saved.settings.keys.label(control, self.device).map(|key| Hint::new([key], does))
    }

    /// Tells its view which keys to show.
    pub fn show_keys(&mut self) {
        let (game, roster) = (self.game(), self.players().clone());
        self.session.presenter.set_keys(
            &self.saved.settings.keys,
            game,
            &roster,
            self.device,
            &self.content.art.language,
        );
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

    /// Has a slider stored where it stands.
    pub fn keep_slider(&mut self, index: usize) {
        match self.looks.take_setting(index) {
            Some((key, Some(kept))) => {
                self.change_settings(|settings| _ = settings.sliders.insert(key, kept))
            }
            Some((key, None)) => self.change_settings(|settings| _ = settings.sliders.remove(&key)),
            None => {}
        }
    }

    pub fn cycle_look(&mut self, by: i32) {
        let look = cycled(&self.looks.names, &self.looks.present, by);
        self.change_settings(|settings| settings.look.clone_from(&look));
        self.looks.present = look;
    }

    /// Puts a run on screen with a fresh seed, and says whether it could.
    pub fn begin(&mut self, plan: Plan, make: fn(Plan, &Content, u64) -> Result<Session, Problem>) -> bool {
        let seed = self.seed();
        let made = make(plan, &self.content, seed);
        made.map(|session| self.replace_session(session))
            .map_err(|problem| self.notify((&problem).into()))
            .is_ok()
    }

    pub fn replace_session(&mut self, session: Session) {
        self.archive().keep_unfinished();
        self.is_recording &= self.session.run.input_log().end() == Ticks(0);
        self.party.take_if(|_| !session.plan.is_party_round);
        self.session = session;
    }

    /// Has the editor's level saved if it has changed, and says whether it had.
    pub fn settle_draft(&mut self) -> bool {
        let request = self.document.as_mut().and_then(|document| document.settle(&self.content, &self.saved));
        request.map(|request| self.requests.push_back(request)).is_some()
    }

    pub fn archive(&mut self) -> Archive<'_> {
        let Self { session, saved, requests, content, is_recording, .. } = self;
        Archive { session, saved, requests, content, is_recording: *is_recording }
    }
}
