//! What passes between the arcade and the platform that it runs on.

use std::time::Duration;

use glam::Vec2;

use super::run::Replay;
use super::{Entry, Key, LevelEntry, Payload, Settings, TestFile};
use crate::games::kit::{Level, Sound};
use crate::sim::Ticks;

/// Something that the player did.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// A key or a mouse button went down.
    Press(Key),
    /// It came up.
    Release(Key),
    /// The pointer moved: (0, 0) is the top left of the picture and (1, 1) the bottom right.
    Pointer(Vec2),
    /// The wheel turned by this many notches, away from the player if positive.
    Wheel(i32),
    /// Something was typed.
    Text(String),
    /// Something happened on a gamepad.
    Pad(Pad, PadEvent),
    /// The window lost the keyboard.
    FocusLost,
    /// The system made the window fill the screen, or stop doing so.
    FullScreen(bool),
}

/// One of the gamepads, by a number that no other has while it is plugged in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pad(pub usize);

/// What can happen on a gamepad.
#[derive(Clone, Debug, PartialEq)]
pub enum PadEvent {
    /// A button went down.
    Press(Key),
    /// It came up.
    Release(Key),
    /// The stick moved: right is +x and up is +y.
    Stick(Vec2),
    /// It was unplugged.
    Lost,
}

/// Something that the arcade cannot do itself.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    /// Play a sound, raised by some semitones.
    Sound(Sound, i8),
    /// Store what has changed from the first of these settings to the second.
    SaveSettings(Box<[Settings; 2]>),
    /// Add a finished run to the stored records.
    SaveScore(Entry),
    /// Store a replay under a name such as `snake-classic-best`.
    KeepReplay(String, Box<Replay>),
    /// Write the run that [`Arcade::record_first_run`](super::Arcade::record_first_run) asked for.
    Record(Box<Replay>),
    /// Write a Rust test.
    SaveTest(TestFile),
    /// Save a picture of the screen.
    Screenshot,
    /// Save the seconds of a run that lead up to a tick, as a video.
    Clip(Box<Replay>, Ticks),
    /// Choose the file for the level that the editor has just opened, in a mode of the game at this place.
    EditLevel(usize, &'static str, Option<Box<LevelEntry>>),
    /// Write that level: as it is, and as the nearest one that its game takes.
    SaveLevel(Box<[Level; 2]>),
    /// Take that level's file out of the menus.
    DiscardLevel,
    /// Put a code on the clipboard.
    Copy(Payload),
    /// Hand the code on the clipboard to [`Arcade::open_payload`](super::Arcade::open_payload).
    Paste,
    /// End the program.
    Quit,
}

/// A group of files whose problems come and go together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    /// `shaders/`
    Shaders,
    /// `assets/`
    Assets,
    /// Assets that a game's view has asked for in vain.
    Missing,
    /// `assets/sound/`
    Sound,
    /// A file from the command line, or one dropped on the window.
    Opened,
}

/// What a frame costs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Statistics {
    /// From one frame to the next.
    pub frame: Duration,
    /// One tick of the game.
    pub tick: Duration,
    /// Drawing, if the adapter can time it.
    pub gpu: Option<Duration>,
    /// How many cubes were drawn.
    pub cubes: usize,
}

impl Statistics {
    /// Takes a frame's times into running averages, which change slowly enough to be read.
    pub fn add_frame(&mut self, frame: Duration, tick: Option<Duration>) {
        let average = |old: Duration, new: Duration| (old * 15 + new) / 16;
        self.frame = average(self.frame, frame);
        self.tick = average(self.tick, tick.unwrap_or(self.tick));
    }
}
