//! Does what the arcade asks for: sounds, saves, screenshots and clips.

use std::any::Any;

use winit::event_loop::ActiveEventLoop;

use super::app::App;
use super::{Wakeup, log};
use crate::arcade::{Request, TestFile};
use crate::files::{self, Format, Output};
use crate::games::kit::Message;
use crate::problem::Problem;

impl App {
    pub(super) fn serve_requests(&mut self, event_loop: &ActiveEventLoop) {
        let (music, effects) = self.arcade.settings().volumes();
        self.audio.set_volumes(music, effects);
        while let Some(request) = self.arcade.next_request() {
            if let Err(problem) = self.serve(request, event_loop) {
                self.complain("notice-not-saved", &problem);
            }
        }
    }

    /// Tells the player of something that went wrong, and plays on.
    pub(super) fn complain(&mut self, consequence: &str, problem: &Problem) {
        log(problem);
        self.arcade.notify(Message::new(consequence).with("problem", problem));
    }

    /// Saves the run that led to a panic, and lets the panic go on.
    pub(super) fn leave_crash_replay(&self, panic: Box<dyn Any + Send>) -> ! {
        let replay = self.arcade.current().0.replay_to_the_end();
        let path =
            self.options.store.folder("replays").map(|folder| files::unused_path(&folder, "crash", "replay"));
        match path.and_then(|path| files::write(&path, &replay.to_bytes()).map(|()| path)) {
            Ok(path) => log(format!("The run that led to this is in {}", path.display())),
            Err(problem) => log(problem),
        }
        std::panic::resume_unwind(panic)
    }

    fn serve(&mut self, request: Request, event_loop: &ActiveEventLoop) -> Result<(), Problem> {
        let store = &self.options.store;
        match request {
            Request::Sound(sound, semitones) => self.audio.play(sound, semitones),
            Request::SaveSettings(change) => store.change_settings(&change[0], &change[1])?,
            Request::SaveScore(entry) => self.arcade.set_records(store.add_score(&entry)?),
            Request::KeepReplay(name, replay) => store.keep_replay(&name, &replay)?,
            Request::Record(replay) => {
                // It was asked for on the command line, so the exit status tells of a failure too.
                (self.options.record.iter().try_for_each(|file| file.write(&replay.to_bytes())))
                    .inspect_err(|problem| self.outcome = Err(problem.clone()))?;
            }
            Request::SaveTest(test) => self.save_test(&test)?,
            Request::Screenshot => self.save_screenshot()?,
            Request::Clip(replay, to) => self.save_clip(&replay, to)?,
            Request::EditLevel(game, mode, listed) => {
                self.choose_level_file(game, mode, listed.as_deref())?
            }
            Request::DiscardLevel => self.discard_level()?,
            Request::SaveLevel(forms) => self.save_level(&forms)?,
            Request::Copy(payload) => {
                self.copy(&payload).unwrap_or_else(|problem| self.complain("notice-not-copied", &problem))
            }
            Request::Paste => self.paste().unwrap_or_else(|problem| {
                self.complain(
                    "notice-not-opened",
                    &Problem::new(self.arcade.language().reason(&problem.cause)),
                )
            }),
            Request::Quit => event_loop.exit(),
        }
        Ok(())
    }

    /// Into `tests/` if the root is a checkout and the test can stand there, and else among the user's data.
    fn save_test(&mut self, test: &TestFile) -> Result<(), Problem> {
        let checkout =
            self.options.root.folder().filter(|root| test.stands_alone && root.join("Cargo.toml").is_file());
        let folder =
            checkout.map_or_else(|| self.options.store.folder("tests"), |root| Ok(root.join("tests")))?;
        let path = files::unused_path(&folder, &test.name, "rs");
        Output::new(&path, Format::Test)?.write_text(&test.text)?;
        let name = path.file_stem().unwrap_or_default().display();
        let notice = Message::new(match checkout {
            Some(_) => "notice-test-to-run",
            None if test.stands_alone => "notice-test-to-copy",
            None => "notice-test-to-paste",
        });
        self.arcade.notify(notice.with("name", name).with("path", path.display()));
        Ok(())
    }

    /// Encoding takes longer than a frame, so it has a thread.
    fn save_screenshot(&mut self) -> Result<(), Problem> {
        // The one before has to have taken its name before this one looks for a free one.
        self.finish_writing();
        let Some(display) = &mut self.display else { return Ok(()) };
        let (size, pixels) = display.photograph(&mut self.arcade)?;
        let game = self.arcade.current().0.setup().cabinet.info.name;
        let name = if self.arcade.shows_model() { "model" } else { game };
        let (path, proxy) =
            (files::unused_path(&self.options.store.folder("screenshots")?, name, "png"), self.proxy.clone());
        self.writing = Some(std::thread::spawn(move || {
            let written =
                Output::new(&path, Format::Png).and_then(|png| png.write_png(size, &pixels).map(|()| png));
            _ = proxy.send_event(Wakeup::Notice(outcome(written)));
        }));
        Ok(())
    }

    /// Waits for the screenshot that is being written, if there is one.
    pub(super) fn finish_writing(&mut self) {
        self.writing.take().map(std::thread::JoinHandle::join);
    }
}

/// What to tell the player of a file that has been written, or has not.
pub(super) fn outcome(written: Result<Output, Problem>) -> Message {
    match written {
        Ok(file) => Message::new("notice-saved").with("path", file.path().display()),
        Err(problem) => Message::new("notice-not-saved").with("problem", problem),
    }
}
