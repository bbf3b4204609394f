//! The arcade's own keys, which no binding changes, and what they do.

use super::flow::Screen;
use super::menu::{Action, Step};
use super::{Arcade, Key, Request};
use crate::sim::{Seconds, Ticks};

/// How far the arrow keys seek in a replay.
const SEEK_STEP: Seconds = Seconds(5.0);
const GEARS: std::ops::RangeInclusive<i32> = -3..=3;

/// What a key does whatever the bindings say. These keys cannot be bound.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Command {
    Pause,
    Retry,
    Rewind,
    Inspect,
    NextLook,
    Statistics,
    Sliders,
    FullScreen,
    Screenshot,
}

pub(super) fn command(key: &Key) -> Option<Command> {
    Some(match key.0.as_ref() {
        "Escape" | "KeyP" | "PadStart" => Command::Pause,
        "KeyR" => Command::Retry,
        "Backspace" | "PadLT" => Command::Rewind,
        "F1" => Command::Inspect,
        "F2" | "PadSelect" => Command::NextLook,
        "F3" => Command::Statistics,
        "F4" => Command::Sliders,
        "F11" => Command::FullScreen,
        "F12" => Command::Screenshot,
        _ => return None,
    })
}

pub(super) fn menu_step(key: &Key) -> Option<Step> {
    Some(match key.0.as_ref() {
        "ArrowUp" | "KeyW" | "PadUp" => Step::Up,
        "ArrowDown" | "KeyS" | "PadDown" => Step::Down,
        "ArrowLeft" | "KeyA" | "PadLeft" => Step::Left,
        "ArrowRight" | "KeyD" | "PadRight" => Step::Right,
        "Enter" | "NumpadEnter" | "Space" | "PadSouth" => Step::Choose,
        "Escape" | "PadEast" | "MouseRight" => Step::Back,
        _ => return None,
    })
}

impl Arcade {
    pub(super) fn obey(&mut self, command: Command) {
        match command {
            Command::NextLook => {
                self.perform(Action::Look, 1);
                self.notices.clear();
                self.notify(format!("Look: {}", self.look));
            }
            Command::FullScreen => self.perform(Action::FullScreen, 1),
            Command::Statistics => self.canvas.shows_statistics ^= true,
            Command::Sliders => self.canvas.shows_sliders ^= true,
            Command::Screenshot => self.requests.push_back(Request::Screenshot),
            _ if self.is_in_lobby() || self.screens.len() > 1 => {}
            Command::Pause if self.screen() == Screen::Paused => self.close(),
            Command::Pause => self.pause(),
            Command::Retry => self.retry(),
            Command::Rewind => self.ask_to_rewind(),
            Command::Inspect => self.toggle_inspector(),
        }
    }

    /// The keys of the inspector and of a replay. Says whether `key` was one.
    pub(super) fn control_time(&mut self, key: &Key) -> bool {
        let (is_replay, is_inspecting) = (self.session.is_replay(), self.inspector.is_some());
        if self.screen() != Screen::Playing || !(is_replay || is_inspecting) {
            return false;
        }
        let (now, session) = (self.session.run.status().tick, &mut self.session);
        let shift = |gear: i32, by: i32| (gear + by).clamp(*GEARS.start(), *GEARS.end());
        match (key.0.as_ref(), menu_step(key).filter(|_| is_replay)) {
            (_, Some(Step::Choose)) if session.is_at_end_of_replay() => session.seek(Ticks(0)),
            ("KeyP", _) | (_, Some(Step::Choose)) => session.halted ^= true,
            ("Equal", _) | (_, Some(Step::Up)) => session.gear = shift(session.gear, 1),
            ("Minus", _) | (_, Some(Step::Down)) => session.gear = shift(session.gear, -1),
            (_, Some(Step::Left)) => session.seek(now - SEEK_STEP.ticks()),
            (_, Some(Step::Right)) => session.seek(now + SEEK_STEP.ticks()),
            ("Period", _) => {
                session.halted = true;
                session.tick(&self.content.art, |sound, pitch| {
                    self.requests.push_back(Request::Sound(sound, pitch))
                });
            }
            ("Comma", _) => {
                session.halted = true;
                session.seek(now - Ticks(1));
            }
            ("Tab", _) if is_inspecting => self.inspect_next(),
            ("KeyT", _) if is_inspecting => self.export_test(),
            ("Escape", _) if is_inspecting => self.toggle_inspector(),
            _ => return false,
        }
        true
    }
}
