//! The winit loop. A frame is: devices, ticks, requests, scene, pixels.

use std::panic::{self, AssertUnwindSafe};
use std::thread::JoinHandle;
use std::time::Instant;

use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoopProxy};
use winit::window::WindowId;

use super::audio::Audio;
use super::devices::Devices;
use super::display::Display;
use super::looks::Looks;
use super::pace::Pace;
use super::watcher::Watcher;
use super::{Desk, Message};
use crate::arcade::{Arcade, Topic};
use crate::problem::Problem;

pub(super) struct App {
    pub arcade: Arcade,
    pub desk: Desk,
    pub proxy: EventLoopProxy<Message>,
    pub audio: Audio,
    pub looks: Looks,
    pub watcher: Option<Watcher>,
    /// How many times the assets have been sent for. Only the last answer counts.
    pub loadings: u64,
    /// The thread that is writing a screenshot.
    pub writing: Option<JoinHandle<()>>,
    pub display: Option<Display>,
    /// Why the loop ended.
    pub outcome: Result<(), Problem>,
    devices: Devices,
    pace: Pace,
}

impl App {
    pub fn new(arcade: Arcade, desk: Desk, proxy: EventLoopProxy<Message>) -> Self {
        let (audio, looks) = (Audio::open(&desk.root), Looks::new(proxy.clone()));
        let (devices, pace) = (Devices::default(), Pace::new(Instant::now()));
        let mut app = Self {
            arcade,
            desk,
            proxy,
            audio,
            looks,
            watcher: None,
            loadings: 0,
            writing: None,
            display: None,
            outcome: Ok(()),
            devices,
            pace,
        };
        app.start_watching();
        app.reload_shaders();
        app.reload_sound();
        app
    }

    /// Shows what is wrong with some files, and prints it for those who watch the terminal.
    pub fn report(&mut self, topic: Topic, problems: Vec<Problem>) {
        problems.iter().for_each(|problem| eprintln!("{problem}"));
        self.arcade.set_problems(topic, problems);
    }

    /// Opens the window if there is none, and the adapter if there is none or it was lost.
    fn open_display(&mut self, event_loop: &ActiveEventLoop) -> Result<(), Problem> {
        let mut display = match self.display.take() {
            Some(lost) => lost.reopen(event_loop)?,
            None => Display::open(event_loop, self.desk.size)?,
        };
        let problem = self.looks.compile_now(&mut display, &self.arcade)?;
        self.display = Some(display);
        self.show_look(problem);
        Ok(())
    }

    fn show_look(&mut self, problem: Option<Problem>) {
        self.arcade.set_parameters(self.display.as_ref().map_or(&[], Display::parameters));
        self.report(Topic::Shaders, problem.into_iter().collect());
    }

    fn frame(&mut self, event_loop: &ActiveEventLoop) -> Result<(), Problem> {
        if self.display.as_ref().is_some_and(Display::is_lost) {
            self.open_display(event_loop)?;
        }
        let Some(period) = self.display.as_ref().map(Display::frame_period) else { return Ok(()) };
        let start = Instant::now();
        let elapsed = self.pace.begin_frame(start, period);
        match panic::catch_unwind(AssertUnwindSafe(|| self.arcade.update(elapsed))) {
            Ok(ticks) => self.arcade.statistics.add_frame(elapsed, start.elapsed().checked_div(ticks)),
            Err(panic) => self.leave_crash_replay(panic),
        }
        self.run_errands(event_loop);

        let Some(display) = &mut self.display else { return Ok(()) };
        display.apply(&self.arcade);
        self.looks.follow(display, &self.arcade);
        panic::catch_unwind(AssertUnwindSafe(|| display.draw(&mut self.arcade)))
            .map_err(|panic| self.leave_crash_replay(panic))
    }

    fn stop_on(&mut self, result: Result<(), Problem>, event_loop: &ActiveEventLoop) {
        if result.is_err() {
            self.outcome = result;
            event_loop.exit();
        }
    }
}

impl ApplicationHandler<Message> for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.display.is_none() {
            let opened = self.open_display(event_loop);
            self.stop_on(opened, event_loop);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(display) = &mut self.display else { return };
        match event {
            WindowEvent::CloseRequested => event_loop.exit(),
            // The system asks for frames too. While the window is resized that is all that runs.
            WindowEvent::RedrawRequested => {
                let drawn = self.frame(event_loop);
                self.stop_on(drawn, event_loop);
            }
            WindowEvent::Occluded(is_occluded) => {
                display.is_occluded = is_occluded;
                self.arcade.wake();
            }
            WindowEvent::Resized(_) | WindowEvent::Moved(_) | WindowEvent::ScaleFactorChanged { .. } => {
                display.measure();
                self.arcade.wake();
            }
            WindowEvent::DroppedFile(path) => self.open_file(path),
            event => self
                .devices
                .translate(event, display.size())
                .into_iter()
                .for_each(|event| self.arcade.handle(event)),
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, message: Message) {
        match message {
            Message::Changed(changes) => self.reload(changes),
            Message::Compiled(number, compiled) => {
                if let Some(display) = self.display.as_mut().filter(|_| self.looks.is_latest(number)) {
                    let problem = compiled.map(|pipelines| display.set_pipelines(pipelines)).err();
                    self.show_look(problem);
                }
            }
            Message::Loaded(number, content, problems) if number == self.loadings => {
                self.arcade.set_content(*content);
                self.report(Topic::Assets, problems);
            }
            Message::Loaded(..) => {}
            Message::Notice(notice) => self.arcade.notify(notice),
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.devices.poll_gamepads(|event| self.arcade.handle(event));
        let Some(display) = &self.display else { return };
        let (now, is_hidden) = (Instant::now(), display.is_hidden());
        self.audio.set_music(self.arcade.music().filter(|_| !is_hidden));
        if is_hidden || self.arcade.is_resting() {
            self.pace.rest(now);
        } else if self.pace.is_due(now) {
            display.request_frame();
        }
        event_loop.set_control_flow(ControlFlow::WaitUntil(self.pace.wake_at(now)));
    }

    fn exiting(&mut self, event_loop: &ActiveEventLoop) {
        self.arcade.leave();
        self.run_errands(event_loop);
        self.finish_writing();
        // The surface has to go while the connection to the display server is still open.
        self.display = None;
    }
}
