//! Sound effects and music, synthesised as they play from the text files in `assets/sound/`.
//!
//! Those files become scores in a `bank`. [`Audio`] leaves wishes for the `mixer`, which plays
//! the scores on the `synth` whenever the `device` asks for more.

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
use mixer::Wishes;

/// The loudspeaker. With no sound device it is silent. No call waits for the audio thread.
pub struct Audio {
    bank: Bank,
    wishes: Arc<Wishes>,
    /// Wakes the device from a silence. Dropping it closes the device.
    alarm: mpsc::SyncSender<()>,
}

impl Audio {
    /// Opens the default device in the background, at full volume and with no music. A faulty
    /// file gives way to its embedded copy; [`Audio::reload`] and [`check`] say what is wrong.
    pub fn open(root: &Root) -> Self {
        let mut bank = Bank::embedded();
        bank.load(root);
        let wishes = Arc::new(Wishes::new(&bank));
        let (alarm, woken) = mpsc::sync_channel(1);
        let heard = Arc::clone(&wishes);
        thread::spawn(move || device::run(&heard, &woken));
        Self { bank, wishes, alarm }
    }

    /// Reads the files again. One with a problem keeps its last good contents.
    pub fn reload(&mut self, root: &Root) -> Vec<Problem> {
        let problems = self.bank.load(root);
        self.wishes.set_bank(&self.bank);
        problems
    }

    /// Starts an effect, raised by some semitones. Any number may be asked for at once.
    pub fn play(&self, sound: Sound, semitones: i8) {
        self.wake_if(self.wishes.play(sound, semitones));
    }

    /// Fades to the tune of this name, or to silence. A name with no tune gets the menu's.
    pub fn set_music(&self, name: Option<&str>) {
        self.wake_if(self.wishes.set_music(name));
    }

    /// Sets how loud things seem, each from 0 to 1.
    pub fn set_volumes(&self, music: f32, effects: f32) {
        self.wake_if(self.wishes.set_volumes(music, effects));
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
    Bank::embedded().load(root)
}
