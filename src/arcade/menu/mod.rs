//! A menu screen: a page of items, and a cursor.

mod action;
mod adjustment;
mod celebration;
mod column;
mod pages;
mod scores;
mod seats;
mod typing;

use self::action::Action;
use self::pages::MenuBuilder;
use self::typing::{Field, is_for_typing};
use super::commands::{Command, Step, command};
use super::control::{Control, Side};
use super::key_map::Refusal;
use super::lobby::Lobby;
use super::play::Play;
use super::roster::Controller;
use super::screen::{Activity, Intent, Screen, Time, Transition, User};
use super::session::Session;
use super::shared::Shared;
use super::view::{Canvas, Spot, eased};
use super::{Key, Plan};
use crate::games::kit::{Message, Sound};
use crate::scene::Colour;
use crate::sim::Player;

/// Which menu it is. Its items are made afresh from what is shared, whenever they are needed.
#[derive(Clone, Debug)]
pub(super) enum MenuId {
    Home,
    /// Of the game at this place.
    Modes(usize),
    /// Of the same.
    Options(usize),
    Levels(Plan),
    Daily,
    Challenges,
    Scores,
    /// Of the levels under this key.
    LevelScores(Plan, String),
    Replays,
    Settings,
    /// Of a player alone, or of a side of the keyboard.
    Keys(Option<Side>),
    /// The keys of a control, which the game at this place has.
    Control(Control, usize),
    /// It waits for a key for that control, in place of this one or else beside its others.
    Rebind(Control, usize, Option<Key>),
    /// Where people join.
    Players(Purpose),
    Seat(Player),
    Typing(Field),
    /// The way into the editor.
    Make,
    /// Of the level in the editor.
    Draft,
    Rules,
    Paused,
    Results,
    /// Of the party.
    Standings,
}

/// What people join for.
#[derive(Clone, Debug)]
pub(super) enum Purpose {
    /// The cooperative modes of the page below.
    Company,
    Contest(Box<Plan>),
    Party,
}

/// What a page lists. It has at least one item.
pub(super) struct Menu {
    pub title: String,
    pub items: Vec<Item>,
}

pub(super) struct Item {
    pub label: String,
    /// Shown at the right.
    pub value: String,
    /// Shown below the list while the cursor is on it.
    pub help: String,
    pub colour: Option<Colour>,
    pub action: Action,
}

pub(super) struct MenuScreen {
    pub page: MenuId,
    cursor: usize,
    /// The first row of a long menu that shows.
    scroll: usize,
    /// Where the cursor is drawn, in rows.
    highlight: f32,
    /// Seconds since it came up.
    age: f32,
}

impl MenuScreen {
    pub fn new(page: MenuId, cursor: usize) -> Self {
        Self { page, cursor, scroll: 0, highlight: cursor as f32, age: 0.0 }
    }

    /// With the cursor on the way to the run on screen.
    pub fn at_present_run(page: MenuId, shared: &Shared) -> Self {
        let present = &shared.session.plan;
        let leads_there = |item: &Item| match &item.action {
            Action::Game(plan) => plan.game == present.game,
            Action::Mode(plan) => plan.mode.name == present.mode.name,
            action => action.plan().is_some_and(|plan| plan.shows_the_same_as(present, &shared.content)),
        };
        let cursor = MenuBuilder::of(shared).menu(&page).items.iter().position(leads_there);
        Self::new(page, cursor.unwrap_or(0))
    }

    /// Its items, and the place of the cursor among them. They may have become fewer since it last moved.
    pub fn menu(&self, shared: &Shared) -> (Menu, usize) {
        let menu = MenuBuilder::of(shared).menu(&self.page);
        let cursor = self.cursor.min(menu.items.len() - 1);
        (menu, cursor)
    }

    fn step(&mut self, step: Step, user: User, shared: &mut Shared) -> Transition {
        let (mut menu, cursor) = self.menu(shared);
        let (count, action) = (menu.items.len(), menu.items.swap_remove(cursor).action);
        match (step, action) {
            (Step::Up, _) => self.move_to((cursor + count - 1) % count, user, shared),
            (Step::Down, _) => self.move_to((cursor + 1) % count, user, shared),
            (Step::Back, _) if matches!(self.page, MenuId::Home) => {}
            (Step::Back, _) if matches!(self.page, MenuId::Standings) => {
                self.move_to(count - 1, user, shared)
            }
            (Step::Choose, _) if matches!(self.page, MenuId::Typing(_)) => return Transition::Pop,
            (Step::Back, _) => {
                shared.sound(Sound::Back);
                return if let MenuId::Results = self.page {
                    Lobby::return_to([], shared)
                } else {
                    Transition::Pop
                };
            }
            (_, Action::Adjust(setting)) => {
                shared.sound(Sound::Select);
                setting.adjust(if step == Step::Left { -1 } else { 1 }, shared);
            }
            (Step::Choose, action) => {
                shared.sound(Sound::Select);
                return action.perform(shared);
            }
            (Step::Left | Step::Right, _) => {}
        }
        Transition::Stay
    }

    fn move_to(&mut self, index: usize, user: User, shared: &mut Shared) {
        // From where the list is drawn now, so that it does not slip under the pointer.
        self.scroll = column::first_row(self, self.menu(shared).1, user.picture.overlay.size(), shared);
        if std::mem::replace(&mut self.cursor, index) != index {
            shared.sound(Sound::Cursor);
            self.preview(shared);
        }
    }

    /// Has the autopilot show whatever the cursor is on.
    fn preview(&self, shared: &mut Shared) {
        let (menu, cursor) = self.menu(shared);
        if let Some(plan) = menu.items[cursor].action.plan()
            && shared.session.is_demo
            && !plan.shows_the_same_as(&shared.session.plan, &shared.content)
        {
            shared.begin(plan.clone(), Session::demo);
        }
    }
}

impl Screen for MenuScreen {
    fn handle(&mut self, intent: &Intent, user: User, shared: &mut Shared) -> Option<Transition> {
        let is_over_a_run = matches!(self.page, MenuId::Paused | MenuId::Results);
        match (intent, &self.page) {
            (Intent::Key(key), &MenuId::Rebind(control, game, ref old)) => {
                return Some(rebind(control, game, old.as_ref(), key, shared));
            }
            (&Intent::Join(controller), MenuId::Players(_)) if shared.roster.join(controller) => {
                shared.sound(Sound::Checkpoint)
            }
            (Intent::Text(text), MenuId::Typing(field)) => field.add(text, shared),
            (Intent::Key(key), MenuId::Typing(field)) if key.0 == "Backspace" => field.rub_out(shared),
            (Intent::Key(key), MenuId::Typing(_)) if is_for_typing(key) => {}
            (&Intent::Step(step), _) => return Some(self.step(step, user, shared)),
            (&Intent::Wheel(notches), _) if notches != 0 => {
                return Some(self.step(if notches > 0 { Step::Up } else { Step::Down }, user, shared));
            }
            (&Intent::Click(Some(Spot::Item(index))), _) => {
                self.move_to(index, user, shared);
                return Some(self.step(Step::Choose, user, shared));
            }
            (Intent::Command(Command::Pause), MenuId::Paused | MenuId::Draft) => {
                return Some(Transition::Pop);
            }
            (Intent::Command(Command::Retry), _) if is_over_a_run => return Some(Play::retry(shared)),
            (Intent::Command(Command::Rewind | Command::Inspect), _) if is_over_a_run => {
                return Some(Transition::Pass);
            }
            (&Intent::Hover(Spot::Item(index)), _) => self.move_to(index, user, shared),
            (Intent::Shown, _) => {
                self.age = 0.0;
                if let MenuId::Players(purpose) = &self.page {
                    seat_the_host(purpose, shared);
                }
                self.preview(shared);
            }
            _ => return None,
        }
        Some(Transition::Stay)
    }

    fn update(&mut self, time: Time, _: User, shared: &mut Shared) -> Transition {
        let (seconds, cursor) = (time.elapsed.as_secs_f32(), self.cursor as f32);
        self.age += seconds;
        self.highlight = if shared.saved.settings.reduced_motion {
            cursor
        } else {
            eased(self.highlight, cursor, seconds / 0.025)
        };
        Transition::Stay
    }

    fn draw(&self, shared: &Shared, canvas: &mut Canvas) {
        column::draw(self, shared, canvas);
    }

    fn activity(&self, _: &Shared) -> Activity {
        Activity {
            covered: column::WIDTH,
            is_menu: true,
            wants_text: matches!(self.page, MenuId::Typing(_)),
            ..Activity::default()
        }
    }
}

/// Whoever has come to an empty table sits down, and bots make up the number that a contest needs.
fn seat_the_host(purpose: &Purpose, shared: &mut Shared) {
    if shared.roster.persons().next().is_none() {
        shared.roster.join(shared.last_joiner.unwrap_or(Controller::Keyboard(Side::Right)));
    }
    if !matches!(purpose, Purpose::Company) {
        shared.roster.fill(2);
    }
}

/// Takes the key that a [`MenuId::Rebind`] has waited for.
fn rebind(control: Control, game: usize, old: Option<&Key>, key: &Key, shared: &mut Shared) -> Transition {
    if command(key) == Some(Command::Pause) && key.0 != "KeyP" {
        return Transition::Pop;
    }
    let (game, mut keys) = (shared.content.games[game].cabinet.info, shared.saved.settings.keys.clone());
    let language = shared.language().clone();
    let about = |message| Message::new(message).with("key", key.shown(&language));
    match keys.rebind(control, game, old, key) {
        Ok(robbed) => {
            for other in robbed {
                let message = about("notice-key-moved").with("now", control.label(game, &language));
                shared.notify(message.with("before", other.label(game, &language)));
            }
            shared.change_settings(|settings| settings.keys = keys);
            Transition::Pop
        }
        Err(refusal) => {
            shared.notify_only(match refusal {
                Refusal::Unfit => about("notice-key-unfit"),
                Refusal::OnlyKeyOf(other) => {
                    about("notice-key-needed").with("button", other.label(game, &language))
                }
            });
            Transition::Stay
        }
    }
}
