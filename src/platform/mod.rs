//! The machine around the arcade: the window loop, input devices, audio, file watching and exports.

mod app;
pub mod audio;
mod capture;
mod clip;
mod compiler;

mod devices;
mod display;
mod film;
mod governor;
mod icon;
mod looks;
mod making;
mod pace;
mod reload;
mod requests;
mod shaders;
mod watcher;
mod window;

pub use capture::Capture;
pub use film::{Film, has_ffmpeg};
pub use shaders::load_shaders;

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};
use std::{fmt, panic};

use glam::UVec2;
use winit::event_loop::{EventLoop, EventLoopProxy};

use crate::arcade::{Arcade, Content};
use crate::files::{Output, Root, Store};
use crate::games::kit::Message;
use crate::problem::Problem;

const NO_DISPLAY: &str = "Cubecade needs a desktop with X11 or Wayland. On Debian or Ubuntu its libraries are \
    `sudo apt install libxkbcommon-x11-0 libxcursor1 libxi6`. With no screen, install `xvfb` and use \
    `xvfb-run`, or use `cubecade sim`, which opens no window.";

/// Where a window's files are, and how it opens.
#[derive(Clone, Debug)]
pub struct WindowOptions {
    /// Shaders and assets.
    pub root: Root,
    /// Settings, scores and replays.
    pub store: Store,
    /// The window's size in pixels, if not the usual one.
    pub size: Option<UVec2>,
    /// A file that is open from outside the root, and is read again when it changes.
    pub opened: Option<PathBuf>,
    /// The file for the level that the editor opens first, if that is a new one.
    pub new_level: Option<PathBuf>,
    /// Where the first run is saved.
    pub record: Option<Output>,
}

/// What other threads tell the window's.
enum Wakeup {
    Changed(watcher::Changes),
    /// The display's compiler has a result.
    Compiled,
    /// The outcome of the loading with this number.
    Loaded(u64, Box<Content>, Vec<Problem>),
    Notice(Message),
    /// Ctrl+C, or the system's own request to end.
    Quit,
}

/// Opens a window, and runs the arcade in it until the player quits.
pub fn run(arcade: Arcade, options: WindowOptions) -> Result<(), Problem> {
    let event_loop =
        event_loop().map_err(|cause| Problem::new(format!("cannot open a window: {cause}\n{NO_DISPLAY}")))?;
    quit_on_signals(event_loop.create_proxy());
    let mut app = app::App::new(arcade, options, event_loop.create_proxy());
    event_loop.run_app(&mut app).map_err(|error| Problem::new(format!("the window was lost: {error}")))?;
    app.outcome
}

/// Ctrl+C, SIGTERM and SIGHUP close the window, which saves the run. A further Ctrl+C, should that
/// take long, ends the program on the spot.
fn quit_on_signals(proxy: EventLoopProxy<Wakeup>) {
    const PATIENCE: Duration = Duration::from_secs(2);
    let mut first = None;
    let handled = ctrlc::set_handler(move || {
        if first.get_or_insert_with(Instant::now).elapsed() > PATIENCE {
            std::process::exit(130);
        }
        _ = proxy.send_event(Wakeup::Quit);
    });
    handled.unwrap_or_else(|error| log(format!("Ctrl+C will not save the run: {error}")));
}

/// Prints a line for those who watch the terminal. Unlike `eprintln!`, it does not end the game
/// when that terminal has been closed, or the log's disk is full.
fn log(line: impl fmt::Display) {
    _ = writeln!(io::stderr(), "{line}");
}

fn event_loop() -> Result<EventLoop<Wakeup>, String> {
    // Where the keyboard library is missing, winit panics.
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let built = panic::catch_unwind(|| EventLoop::with_user_event().build());
    panic::set_hook(hook);
    let built = built.map_err(|_| "libxkbcommon could not be loaded".to_owned())?;
    // winit's message begins with the place in its own source.
    built.map_err(|error| error.to_string().splitn(2, ": ").last().unwrap_or_default().to_owned())
}

/// The date in UTC, so that everyone has the same daily challenges at the same time.
pub fn today() -> jiff::civil::Date {
    jiff::tz::TimeZone::UTC.to_datetime(jiff::Timestamp::now()).date()
}
