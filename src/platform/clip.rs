//! Saves the last seconds of play as a clip. They are played again from the run's inputs on another
//! thread, so nothing is recorded meanwhile and the game goes on.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::thread::{self, JoinHandle};

use glam::UVec2;

use super::app::App;
use super::{Capture, Film, Wakeup, has_ffmpeg, requests};
use crate::arcade::run::{Replay, Run};
use crate::files::{self, Format, Output};
use crate::games::kit::Message;
use crate::problem::Problem;
use crate::render::{Offscreen, Pipelines};
use crate::sim::{Seconds, Ticks};

const LENGTH: Seconds = Seconds(10.0);

/// A clip that is being written.
pub(super) struct ClipWriter {
    pub thread: JoinHandle<()>,
    percent: Arc<AtomicU32>,
}

impl App {
    /// Starts on a clip that ends at a tick, or says how far the last one has got.
    pub(super) fn save_clip(&mut self, replay: &Replay, to: Ticks) -> Result<(), Problem> {
        if let Some(ClipWriter { percent, .. }) = self.clip.as_ref().filter(|clip| !clip.thread.is_finished())
        {
            self.arcade.notify(Message::new("notice-clip-progress").with("percent", percent.load(Relaxed)));
            return Ok(());
        }
        let Some(display) = &self.display else { return Ok(()) };
        let (gpu, shaders, proxy) = (display.gpu.clone(), self.looks.shaders().clone(), self.proxy.clone());
        let (look, quality) = (self.arcade.look().to_owned(), display.governor.quality());
        let (art, sliders) = (self.arcade.content().art.clone(), self.arcade.sliders());
        let run = Run::of_replay(replay, &self.arcade.content().cabinets())?;
        let (folder, name) = (self.options.store.folder("clips")?, run.setup().cabinet.info.name);
        let percent = Arc::new(AtomicU32::new(0));
        let (from, done) = (to - LENGTH.ticks(), Arc::clone(&percent));
        let write = move || {
            let is_video = has_ffmpeg();
            let (format, extension) = if is_video { (Format::Video, "mp4") } else { (Format::Gif, "gif") };
            let size = if is_video && !gpu.is_software() { Capture::PICTURE } else { UVec2::new(640, 360) };
            let output = Output::new(&files::unused_path(&folder, name, extension), format)?;
            let pipelines = Pipelines::new(&gpu, Offscreen::FORMAT, &shaders, &look, quality)?;
            let progress = &|ticks: Ticks| done.store(100 * ticks.0 / (to - from).0.max(1), Relaxed);
            let film =
                Film { capture: Capture::new(&gpu, pipelines, sliders, art, size)?, run, from, to, progress };
            if is_video { film.write_video(&output) } else { film.write_gif(&output) }.map(|()| output)
        };
        let thread = thread::spawn(move || _ = proxy.send_event(Wakeup::Notice(requests::outcome(write()))));
        self.clip = Some(ClipWriter { thread, percent });
        self.arcade.notify(Message::new("notice-clip-begun"));
        Ok(())
    }
}
