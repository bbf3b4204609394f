//! The keys that no binding changes.

use super::Key;

/// What the arcade itself can be told. The keys of retry and rewind are in the key map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Command {
    Pause,
    Retry,
    Rewind,
    StopRewinding,
    Inspect,
    NextLook,
    Statistics,
    Sliders,
    FullScreen,
    Screenshot,
    Clip,
    Edit,
    CopyCode,
    Paste,
}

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

pub(super) fn command(key: &Key) -> Option<Command> {
    Some(match key.0.as_ref() {
        "Escape" | "KeyP" | "PadStart" => Command::Pause,
        "F1" => Command::Inspect,
        "F2" | "PadSelect" => Command::NextLook,
        "F3" => Command::Statistics,
        "F4" => Command::Sliders,
        "F9" => Command::Clip,
        "F11" => Command::FullScreen,
        "F12" => Command::Screenshot,
        _ => return None,
    })
}

/// These give way to whatever a player has bound to their keys.
pub(super) fn spare_command(key: &Key) -> Option<Command> {
    Some(match key.0.as_ref() {
        "F5" => Command::Edit,
        "F6" => Command::CopyCode,
        "F7" => Command::Paste,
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
