//! Sound effects and music, synthesised as they play from the text files in `assets/sound/`.
//!
//! Those files become pieces in a `bank`. [`Audio`] leaves commands for the `mixer`, which plays
//! the pieces on the `synth` whenever the `device` asks for more.

mod bank;
mod device;
mod instrument;
mod mixer;
mod synth;
#[cfg(test)]
mod tests;
mod track;
mod tune;

use std::sync::{Arc, mpsc};
use std::thread;

use crate::files::Root;
use crate::games::kit::Sound;
use crate::problem::Problem;
use bank::Bank;
use mixer::Commands;

/// The loudspeaker. With no sound device it is silent. No call waits for the audio thread.
pub struct Audio {
    bank: Bank,
    commands: Arc<Commands>,
    /// Wakes the device from a silence. Dropping it closes the device.
    alarm: mpsc::SyncSender<()>,
}

impl Audio {
    /// Opens the default device in the background, at full volume and with no music. A faulty
    /// file gives way to its embedded copy; [`Audio::reload`] and [`check`] say what is wrong.
    pub fn open(root: &Root) -> Self {
        let mut bank = Bank::shipped(root);
        bank.load(root);
        let commands = Arc::new(Commands::new(&bank));
        let (alarm, woken) = mpsc::sync_channel(1);
        let heard = Arc::clone(&commands);
        thread::spawn(move || device::run(&heard, &woken));
        Self { bank, commands, alarm }
    }

    /// Reads the files again. One with a problem keeps its last good contents.
    pub fn reload(&mut self, root: &Root) -> Vec<Problem> {
        let problems = self.bank.load(root);
        self.commands.set_bank(&self.bank);
        problems
    }

    /// Starts an effect, raised by some semitones. Any number may be asked for at once.
    pub fn play(&self, sound: Sound, semitones: i8) {
        self.wake_if(self.commands.play(sound, semitones));
    }

    /// Fades to the tune of this name, or to silence. A name with no tune gets the menu's.
    pub fn set_music(&self, name: Option<&str>) {
        self.wake_if(self.commands.set_music(name));
    }

    /// Sets how loud things seem, each from 0 to 1.
    pub fn set_volumes(&self, music: f32, effects: f32) {
        self.wake_if(self.commands.set_volumes(music, effects));
    }

    fn wake_if(&self, is_news: bool) {
        if is_news {
            // This fails if the alarm is ringing already, or there is no device to wake.
            self.alarm.try_send(()).ok();
        }
    }
}

/// Everything that is wrong with the sound files.
pub fn check(root: &Root) -> Vec<Problem> {
    Bank::shipped(root).load(root)
}
