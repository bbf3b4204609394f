//! Menus: a page of items, a cursor, and what choosing an item does.

mod pages;

#[cfg(test)]
pub(super) use pages::capitalised;

use strum::VariantArray;

use super::flow::Screen;
use super::run::Replay;
use super::{Arcade, Key, KeyMap, Plan, Request, Settings};
use crate::games::kit::Sound;
use crate::scene::{Colour, Quality};
use crate::sim::Button;

/// A move in a menu, by any device.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Step {
    Up,
    Down,
    Left,
    Right,
    Choose,
    Back,
}

/// What a menu screen lists.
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
    ModeInfo(Plan),
    Play(Plan),
    /// Only has the scores in the tables of this name shown.
    Table(Plan, String),
    /// Has the best score of each level shown, and lists their tables.
    Tables(Plan),
    Watch(String),
    /// Plays back the run that has just ended.
    WatchAgain,
    Open(Screen),
    Close,
    Retry,
    Home,
    Quit,
    Bind(Button, usize, Key),
    ResetKeys,
    // Left and right adjust the rest.
    Look,
    Parameter(usize),
    Quality,
    FullScreen,
    Vsync,
    MusicVolume,
    EffectsVolume,
    ReducedMotion,
    GameSpeed,
}

impl Action {
    pub fn is_adjustable(&self) -> bool {
        use Action::*;
        matches!(
            self,
            Look | Parameter(_)
                | Quality
                | FullScreen
                | Vsync
                | MusicVolume
                | EffectsVolume
                | ReducedMotion
                | GameSpeed
        )
    }
}

impl Arcade {
    pub(super) fn has_menu(&self) -> bool {
        !matches!(self.screen(), Screen::Playing | Screen::Countdown(_) | Screen::Viewer)
    }

    /// The place of the cursor on a page, which may have shrunk since the cursor last moved.
    pub(super) fn cursor(&self, page: &Menu) -> usize {
        self.screens.last().map_or(0, |&(_, cursor)| cursor).min(page.items.len() - 1)
    }

    pub(super) fn navigate(&mut self, step: Step) {
        let Some(mut page) = self.page() else { return };
        let (cursor, count) = (self.cursor(&page), page.items.len());
        let action = page.items.swap_remove(cursor).action;
        match step {
            Step::Up => self.hover((cursor + count - 1) % count),
            Step::Down => self.hover((cursor + 1) % count),
            Step::Back => self.close(),
            Step::Left | Step::Right if !action.is_adjustable() => {}
            Step::Left | Step::Right | Step::Choose => {
                self.sound(Sound::Select);
                self.perform(action, if step == Step::Left { -1 } else { 1 });
            }
        }
    }

    pub(super) fn hover(&mut self, index: usize) {
        if self.screens.last_mut().is_some_and(|(_, cursor)| std::mem::replace(cursor, index) != index) {
            self.sound(Sound::Cursor);
            self.preview();
        }
    }

    /// Has the autopilot show whatever the cursor is on.
    pub(super) fn preview(&mut self) {
        let Some(mut page) = self.page().filter(|_| self.is_in_lobby()) else { return };
        let cursor = self.cursor(&page);
        if let Action::Game(plan)
        | Action::ModeInfo(plan)
        | Action::Play(plan)
        | Action::Table(plan, _)
        | Action::Tables(plan) = page.items.swap_remove(cursor).action
            && !plan.shows_the_same_as(&self.session.plan, &self.content)
        {
            self.demonstrate(plan);
        }
    }

    /// Does what an item says. A setting moves `by` one place, either way.
    pub(super) fn perform(&mut self, action: Action, by: i32) {
        let before = self.saved.settings.clone();
        let settings = &mut self.saved.settings;
        let percent =
            |value: &mut u8, least: u8| *value = (i32::from(*value) + by * 10).clamp(least.into(), 100) as u8;
        match action {
            Action::Game(plan) if self.content.games[plan.game].cabinet.info.modes.len() > 1 => {
                self.open(Screen::Modes, 0)
            }
            Action::Game(plan) | Action::ModeInfo(plan)
                if self.content.games[plan.game].levels(plan.mode).len() > 1 =>
            {
                self.open(Screen::Levels, self.first_unbeaten(&plan));
            }
            Action::Game(plan) | Action::ModeInfo(plan) | Action::Play(plan) => self.play(plan),
            Action::Table(..) => {}
            Action::Tables(_) => self.open(Screen::LevelScores, 0),
            Action::Watch(name) => self.show_replay(&self.saved.replays[&name].clone()),
            Action::WatchAgain => {
                let end =
                    self.session.ending.as_ref().map_or(self.session.run.input_log().end(), |it| it.tick);
                self.session.run.seek(end);
                self.show_replay(&self.session.run.replay());
            }
            Action::Open(screen) => self.open(screen, 0),
            Action::Close => self.close(),
            Action::Retry => self.retry(),
            Action::Home => self.go_home(),
            Action::Quit => self.requests.push_back(Request::Quit),
            Action::Bind(button, game, key) => {
                let game = self.content.games[game].cabinet.info;
                let before = settings.keys.buttons(&key, game);
                settings.keys.rebind(button, game, &key);
                for other in before.iter().filter(|_| !before.contains(&button)) {
                    let [button, other] = [button, *other].map(|it| it.name(game.buttons));
                    self.notify(format!("{} is now {button}, and no longer {other}", key.label()));
                }
                self.close();
            }
            Action::ResetKeys => settings.keys = KeyMap::default(),
            Action::Look => {
                self.look = cycled(&self.looks, &self.look, by);
                settings.look.clone_from(&self.look);
            }
            Action::Parameter(index) => {
                let (slider, _) = &mut self.parameters[index];
                let notch = (slider.most - slider.least) / 20.0;
                slider.value = (slider.value + notch * by as f32).min(slider.most).max(slider.least);
            }
            Action::Quality => {
                let choices: Vec<_> =
                    [None].into_iter().chain(Quality::VARIANTS.iter().copied().map(Some)).collect();
                settings.quality = cycled(&choices, &settings.quality, by);
            }
            Action::FullScreen => settings.full_screen ^= true,
            Action::Vsync => settings.vsync ^= true,
            Action::MusicVolume => percent(&mut settings.music_volume, 0),
            Action::EffectsVolume => percent(&mut settings.effects_volume, 0),
            Action::ReducedMotion => settings.reduced_motion ^= true,
            Action::GameSpeed => percent(&mut settings.game_speed, Settings::SLOWEST),
        }
        if self.saved.settings != before {
            self.update_view_state();
            self.requests.push_back(Request::SaveSettings(Box::new([before, self.saved.settings.clone()])));
        }
    }

    fn show_replay(&mut self, replay: &Replay) {
        if let Err(problem) = self.watch(replay) {
            self.notify(format!("That replay cannot be shown: {problem}"));
        }
    }
}

/// The choice `by` places after `present`, going round.
fn cycled<T: Clone + PartialEq>(choices: &[T], present: &T, by: i32) -> T {
    let place = choices.iter().position(|choice| choice == present).unwrap_or(0) as i32;
    let next = (place + by).checked_rem_euclid(choices.len() as i32);
    next.map_or(present, |next| &choices[next as usize]).clone()
}
