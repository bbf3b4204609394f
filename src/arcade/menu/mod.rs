//! A menu screen: a page of items, a cursor, and what choosing an item does.

mod column;
mod pages;
mod scores;

#[cfg(test)]
pub(super) use pages::capitalised;
use strum::VariantArray;

use self::pages::MenuBuilder;
use super::commands::{Command, Step, command};
use super::key_map::Control;
use super::lobby::Lobby;
use super::looks::cycled;
use super::play::Play;
use super::run::Replay;
use super::screen::{Activity, Intent, Screen, Time, Transition, User};
use super::session::Session;
use super::shared::Shared;
use super::view::{Canvas, Spot, eased};
use super::{Key, KeyMap, Plan, Request, Settings};
use crate::games::kit::Sound;
use crate::scene::{Colour, Quality};

/// Which menu it is. Its items are made afresh from what is shared, whenever they are needed.
#[derive(Clone, Debug)]
pub(super) enum MenuId {
    Home,
    /// Of the game at this place.
    Modes(usize),
    Levels(Plan),
    Scores,
    LevelScores(Plan),
    Replays,
    Settings,
    Keys,
    /// The keys of a control, which the game at this place has.
    Control(Control, usize),
    /// It waits for a key for that control, in place of this one or else beside its others.
    Rebind(Control, usize, Option<Key>),
    Paused,
    Results,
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

#[derive(Clone, Debug)]
pub(super) enum Action {
    /// Asks for the mode, then the level, and plays; a question with one answer is not asked.
    Game(Plan),
    Mode(Plan),
    Play(Plan),
    /// Only has the scores in the tables of this name shown.
    Table(Plan, String),
    /// Has the best score of each level shown, and lists their tables.
    Tables(Plan),
    Watch(String),
    /// Plays back the run that has just ended.
    WatchAgain,
    Open(MenuId),
    Close,
    Retry,
    /// Leaves the run for the main menu, with these pages over it.
    Leave(Vec<MenuId>),
    Quit,
    ResetKeys,
    /// Left and right adjust it too.
    Adjust(Setting),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Setting {
    Look,
    Slider(usize),
    Quality,
    FullScreen,
    Vsync,
    MusicVolume,
    EffectsVolume,
    ReducedMotion,
    GameSpeed,
}

impl Action {
    fn is_adjustable(&self) -> bool {
        matches!(self, Self::Adjust(_))
    }

    /// What the autopilot shows while the cursor is on it.
    fn plan(&self) -> Option<&Plan> {
        match self {
            Self::Game(plan)
            | Self::Mode(plan)
            | Self::Play(plan)
            | Self::Table(plan, _)
            | Self::Tables(plan) => Some(plan),
            _ => None,
        }
    }

    fn perform(self, shared: &mut Shared) -> Transition {
        let open = |page, cursor| Transition::push(MenuScreen::new(page, cursor));
        let games = &shared.content.games;
        match self {
            Self::Game(plan) if games[plan.game].cabinet.info.modes.len() > 1 => {
                open(MenuId::Modes(plan.game), 0)
            }
            Self::Game(plan) | Self::Mode(plan) if games[plan.game].levels(plan.mode).len() > 1 => {
                open(MenuId::Levels(plan.clone()), MenuBuilder::of(shared).first_unbeaten(&plan))
            }
            Self::Game(plan) | Self::Mode(plan) | Self::Play(plan) => Play::start(plan, 3, shared),
            Self::Tables(plan) => open(MenuId::LevelScores(plan), 0),
            Self::Open(page) => open(page, 0),
            Self::Close => Transition::Pop,
            Self::Retry => Play::retry(shared),
            Self::Leave(pages) => Lobby::return_to(pages, shared),
            Self::Watch(name) => watch(&shared.saved.replays[&name].clone(), shared),
            Self::WatchAgain => watch(&shared.session.replay_to_its_end(), shared),
            Self::Quit => {
                shared.requests.push_back(Request::Quit);
                Transition::Stay
            }
            Self::ResetKeys => {
                shared.change_settings(|settings| settings.keys = KeyMap::default());
                Transition::Stay
            }
            Self::Table(..) | Self::Adjust(_) => Transition::Stay,
        }
    }
}

fn watch(replay: &Replay, shared: &mut Shared) -> Transition {
    Play::watch(replay, shared).unwrap_or_else(|problem| {
        shared.notices.add(format!("That replay cannot be shown: {problem}"));
        Transition::Stay
    })
}

impl Setting {
    /// Moves it `by` one place, either way.
    fn adjust(self, by: i32, shared: &mut Shared) {
        let percent =
            |value: &mut u8, least: u8| *value = (i32::from(*value) + by * 10).clamp(least.into(), 100) as u8;
        let qualities: Vec<_> =
            [None].into_iter().chain(Quality::VARIANTS.iter().copied().map(Some)).collect();
        match self {
            Self::Look => shared.cycle_look(by),
            Self::Slider(index) => shared.looks.nudge(index, by),
            Self::Quality => shared.change_settings(|it| it.quality = cycled(&qualities, &it.quality, by)),
            Self::FullScreen => shared.change_settings(|it| it.full_screen ^= true),
            Self::Vsync => shared.change_settings(|it| it.vsync ^= true),
            Self::MusicVolume => shared.change_settings(|it| percent(&mut it.music_volume, 0)),
            Self::EffectsVolume => shared.change_settings(|it| percent(&mut it.effects_volume, 0)),
            Self::ReducedMotion => shared.change_settings(|it| it.reduced_motion ^= true),
            Self::GameSpeed => shared.change_settings(|it| percent(&mut it.game_speed, Settings::SLOWEST)),
        }
    }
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
            (&Intent::Step(step), _) => return Some(self.step(step, user, shared)),
            (&Intent::Wheel(notches), _) if notches != 0 => {
                return Some(self.step(if notches > 0 { Step::Up } else { Step::Down }, user, shared));
            }
            (&Intent::Click(Some(Spot::Item(index))), _) => {
                self.move_to(index, user, shared);
                return Some(self.step(Step::Choose, user, shared));
            }
            (Intent::Command(Command::Pause), MenuId::Paused) => return Some(Transition::Pop),
            (Intent::Command(Command::Retry), _) if is_over_a_run => return Some(Play::retry(shared)),
            (Intent::Command(Command::Rewind | Command::Inspect), _) if is_over_a_run => {
                return Some(Transition::Pass);
            }
            (&Intent::Hover(Spot::Item(index)), _) => self.move_to(index, user, shared),
            (Intent::Shown, _) => {
                self.age = 0.0;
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
        Activity { covered: column::WIDTH, is_menu: true, ..Activity::default() }
    }
}

/// Takes the key that a [`MenuId::Rebind`] has waited for.
fn rebind(control: Control, game: usize, old: Option<&Key>, key: &Key, shared: &mut Shared) -> Transition {
    if command(key) == Some(Command::Pause) && key.0 != "KeyP" {
        return Transition::Pop;
    }
    let (game, mut keys) = (shared.content.games[game].cabinet.info, shared.saved.settings.keys.clone());
    match keys.rebind(control, game, old, key) {
        Ok(robbed) => {
            for other in robbed {
                shared.notices.add(format!(
                    "{} is now {}, and no longer {}",
                    key.label(),
                    control.name(game),
                    other.name(game)
                ));
            }
            shared.change_settings(|settings| settings.keys = keys);
            Transition::Pop
        }
        Err(refusal) => {
            shared.notices.replace(format!("{refusal}: press another"));
            Transition::Stay
        }
    }
}
