//! The winit loop. A frame is: swapchain, devices, ticks, requests, scene, pixels.
//!
//! The wait for the swapchain can last a whole refresh, so it comes first. winit then hands over
//! the keys that were pressed meanwhile, and only after those does it ask for the frame.

use std::panic::{self, AssertUnwindSafe};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoopProxy};
use winit::window::WindowId;

use super::audio::Audio;
use super::clip::ClipWriter;
use super::devices::Devices;
use super::display::Display;
use super::looks::Looks;
use super::pace::FramePacer;
use super::watcher::Watcher;
use super::window::Window;
use super::{Wakeup, WindowOptions, log};
use crate::arcade::{Arcade, Topic};
use crate::files::LevelFile;
use crate::games::kit::Message;
use crate::problem::Problem;
use crate::render::DEFAULT_LOOK;

/// A driver that is being reset refuses to open for a while. It gets this many tries, this far apart.
const REOPENINGS: (usize, Duration) = (20, Duration::from_millis(500));
/// An adapter that is lost more often than this, within this time, is given up on.
const MOST_LOSSES: (usize, Duration) = (3, Duration::from_secs(60));

pub(super) struct App {
    pub arcade: Arcade,
    pub options: WindowOptions,
    pub proxy: EventLoopProxy<Wakeup>,
    pub audio: Audio,
    pub looks: Looks,
    pub watcher: Option<Watcher>,
    /// How many times the assets have been sent for. Only the last answer counts.
    pub loadings: u64,
    /// The thread that is writing a screenshot.
    pub writing: Option<JoinHandle<()>>,
    pub clip: Option<ClipWriter>,
    /// Where the editor's level goes.
    pub level_file: Option<LevelFile>,
    pub clipboard: Option<arboard::Clipboard>,
    pub display: Option<Display>,
    window: Option<Window>,
    /// When the display was lost lately.
    losses: Vec<Instant>,
    /// Why the loop ended.
    pub outcome: Result<(), Problem>,
    devices: Devices,
    pace: FramePacer,
}

impl App {
    pub fn new(arcade: Arcade, options: WindowOptions, proxy: EventLoopProxy<Wakeup>) -> Self {
        let mut app = Self {
            audio: Audio::open(&options.root),
            arcade,
            options,
            proxy,
            looks: Looks::default(),
            watcher: None,
            loadings: 0,
            writing: None,
            clip: None,
            level_file: None,
            clipboard: None,
            display: None,
            window: None,
            losses: Vec::new(),
            outcome: Ok(()),
            devices: Devices::default(),
            pace: FramePacer::new(Instant::now()),
        };
        app.start_watching();
        app.reload_shaders();
        app.reload_sound();
        app
    }

    /// Shows what is wrong with some files, and prints it for those who watch the terminal.
    pub fn report(&mut self, topic: Topic, problems: Vec<Problem>) {
        problems.iter().for_each(log);
        self.arcade.set_problems(topic, problems);
    }

    /// Opens the adapter, and first the window if there is none.
    fn open_display(&mut self, event_loop: &ActiveEventLoop) -> Result<(), Problem> {
        let window = match &self.window {
            Some(window) => window,
            None => self.window.insert(Window::open(event_loop, self.options.size)?),
        };
        let mut display = Display::open(window, event_loop, self.proxy.clone())?;
        display.governor.choose(self.arcade.quality());
        let problem = self.looks.compile_now(&mut display, &self.arcade)?;
        self.display = Some(display);
        self.show_look(problem);
        Ok(())
    }

    /// Makes a new display in place of one that was lost.
    fn recover(&mut self, cause: &str, event_loop: &ActiveEventLoop) -> Result<(), Problem> {
        let ((most_losses, lately), (tries, pause)) = (MOST_LOSSES, REOPENINGS);
        self.losses.retain(|then| then.elapsed() < lately);
        self.losses.push(Instant::now());
        if self.losses.len() > most_losses {
            return Err(Problem::new(format!("the graphics adapter keeps failing: {cause}")));
        }
        log(format!("opening the graphics adapter again: {cause}"));
        // A look that never finishes a frame has the system reset the adapter every time.
        if self.losses.len() > 1 && self.arcade.look() != DEFAULT_LOOK {
            self.arcade.notify(Message::new("notice-adapter-failed").with("look", self.arcade.look()));
            self.arcade.try_look(DEFAULT_LOOK);
        }
        // A window has one surface at a time, and DirectX one device for each adapter.
        self.display = None;
        for _ in 1..tries {
            if self.open_display(event_loop).is_ok() {
                return Ok(());
            }
            thread::sleep(pause);
        }
        self.open_display(event_loop)
    }

    fn show_look(&mut self, problem: Option<Problem>) {
        if let Some(pipelines) = self.display.as_ref().and_then(Display::pipelines) {
            self.arcade.set_parameters(pipelines.look(), pipelines.parameters());
        }
        self.report(Topic::Shaders, problem.into_iter().collect());
    }

    fn frame(&mut self, event_loop: &ActiveEventLoop) -> Result<(), Problem> {
        if let Some(cause) = self.display.as_ref().and_then(Display::loss).cloned() {
            self.recover(&cause, event_loop)?;
        }
        // A frame that the system asks for comes with no warning.
        self.acquire();
        self.devices.poll_gamepads(|event| self.arcade.handle(event));
        let start = Instant::now();
        let Some(period) = self.window.as_mut().map(|window| window.frame_period(start)) else {
            return Ok(());
        };
        let elapsed = self.pace.begin_frame(start, period);
        self.arcade.set_today(super::today());
        match panic::catch_unwind(AssertUnwindSafe(|| self.arcade.update(elapsed))) {
            Ok(ticks) => self.arcade.statistics.add_frame(elapsed, start.elapsed().checked_div(ticks)),
            Err(panic) => self.leave_crash_replay(panic),
        }
        self.serve_requests(event_loop);

        let (Some(window), Some(display)) = (&mut self.window, &mut self.display) else { return Ok(()) };
        window.follow(&mut self.arcade);
        display.governor.choose(self.arcade.quality());
        display.govern(elapsed, period);
        self.looks.follow(display, &self.arcade);
        panic::catch_unwind(AssertUnwindSafe(|| display.draw(window, &mut self.arcade)))
            .unwrap_or_else(|panic| self.leave_crash_replay(panic));
        if let Some(display) = &mut self.display
            && let Some(problem) = Looks::drop_runaway(display)?
        {
            self.show_look(Some(problem));
        }
        Ok(())
    }

    fn acquire(&mut self) {
        if let (Some(window), Some(display)) = (&mut self.window, &mut self.display) {
            display.acquire(window, self.arcade.settings().vsync);
        }
    }

    fn stop_on(&mut self, result: Result<(), Problem>, event_loop: &ActiveEventLoop) {
        if result.is_err() {
            self.outcome = result;
            event_loop.exit();
        }
    }
}

impl ApplicationHandler<Wakeup> for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.display.is_none() {
            let opened = self.open_display(event_loop);
            self.stop_on(opened, event_loop);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(window) = &mut self.window else { return };
        match event {
            WindowEvent::CloseRequested => event_loop.exit(),
            // The system asks for frames too. While the window is resized that is all that runs.
            WindowEvent::RedrawRequested => {
                let drawn = self.frame(event_loop);
                self.stop_on(drawn, event_loop);
            }
            WindowEvent::Occluded(is_occluded) => {
                window.is_occluded = is_occluded;
                self.arcade.wake();
            }
            WindowEvent::Resized(_) | WindowEvent::Moved(_) | WindowEvent::ScaleFactorChanged { .. } => {
                window.measure();
                self.arcade.wake();
            }
            WindowEvent::DroppedFile(path) => self.open_file(path),
            event => {
                let events = [Devices::typed(&event), self.devices.translate(event, window.size)];
                events.into_iter().flatten().for_each(|event| self.arcade.handle(event));
            }
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, wakeup: Wakeup) {
        match wakeup {
            Wakeup::Changed(changes) => self.reload(changes),
            Wakeup::Compiled => {
                if let Some(display) = &mut self.display
                    && let Some(compiled) = display.compiler.take()
                {
                    let problem = compiled.map(|pipelines| display.set_pipelines(pipelines)).err();
                    self.show_look(problem);
                }
            }
            Wakeup::Loaded(number, content, problems) if number == self.loadings => {
                self.arcade.set_content(*content);
                self.report(Topic::Assets, problems);
            }
            Wakeup::Loaded(..) => {}
            Wakeup::Quit => event_loop.exit(),
            Wakeup::Notice(notice) => self.arcade.notify(notice),
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.devices.poll_gamepads(|event| self.arcade.handle(event));
        let Some(window) = &self.window else { return };
        let (now, is_hidden) = (Instant::now(), window.is_hidden());
        self.audio.set_music(self.arcade.music().filter(|_| !is_hidden));
        if is_hidden || self.arcade.is_resting() {
            self.pace.rest(now);
        } else if self.pace.is_due(now) {
            window.native.request_redraw();
            self.acquire();
        }
        event_loop.set_control_flow(ControlFlow::WaitUntil(self.pace.wake_at(now)));
    }

    /// On macOS, Quit comes straight here and the loop never returns.
    fn exiting(&mut self, event_loop: &ActiveEventLoop) {
        self.arcade.leave();
        self.serve_requests(event_loop);
        self.finish_writing();
        // This hands what was copied to the desktop's clipboard manager.
        self.clipboard = None;
        self.clip.take().map(|clip| clip.thread.join());
        // The surface has to go while the connection to the display server is still open.
        (self.display, self.window) = (None, None);
    }
}
