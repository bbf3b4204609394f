//! The system's window. It outlives a surface or a device that is lost.

use std::mem::replace;
use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::UVec2;
use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::event_loop::ActiveEventLoop;
use winit::window::Fullscreen;

use super::icon::icon;
use super::pace::RefreshRate;
use crate::arcade::{Arcade, Event};
use crate::games::kit::Message;
use crate::problem::Problem;

const TITLE: &str = "Cubecade";
const USUAL_SIZE: LogicalSize<u32> = LogicalSize::new(1280, 720);

pub(super) struct Window {
    pub native: Arc<winit::window::Window>,
    pub is_occluded: bool,
    pub size: UVec2,
    refresh_rate: RefreshRate,
    /// The messages of its title, and the tag of their language.
    caption: (Option<(&'static str, &'static str)>, String),
    takes_text: bool,
    /// What the system was last asked for, and what it last said. It may take its time.
    wants_full_screen: bool,
    is_full_screen: bool,
}

impl Window {
    pub fn open(event_loop: &ActiveEventLoop, size: Option<UVec2>) -> Result<Self, Problem> {
        let size = size.map_or(Size::from(USUAL_SIZE), |size| PhysicalSize::new(size.x, size.y).into());
        let attributes = winit::window::Window::default_attributes()
            .with_title(TITLE)
            .with_inner_size(size)
            .with_window_icon(icon());
        let native = event_loop
            .create_window(attributes)
            .map_err(|error| Problem::new(format!("cannot open a window: {error}")))?;
        let mut window = Self {
            native: Arc::new(native),
            is_occluded: false,
            size: UVec2::ZERO,
            refresh_rate: RefreshRate::default(),
            caption: (None, String::new()),
            takes_text: false,
            wants_full_screen: false,
            is_full_screen: false,
        };
        window.measure();
        Ok(window)
    }

    /// Asks the system again for the window's size.
    pub fn measure(&mut self) {
        self.size = <[u32; 2]>::from(self.native.inner_size()).into();
    }

    /// How often its screen refreshes.
    pub fn frame_period(&mut self, now: Instant) -> Duration {
        self.refresh_rate.period(now, || self.native.current_monitor()?.refresh_rate_millihertz())
    }

    pub fn is_hidden(&self) -> bool {
        self.is_occluded || self.size.min_element() == 0 || self.native.is_minimized() == Some(true)
    }

    /// Keeps the title and full screen in step with the arcade.
    pub fn follow(&mut self, arcade: &mut Arcade) {
        let (caption, language) = (arcade.caption(), arcade.language());
        if (self.caption.0, &*self.caption.1) != (caption, language.tag()) {
            self.caption = (caption, language.tag().into());
            let title =
                |(message, game)| language.say(Message::new(message).with("game", language.text(game)));
            self.native.set_title(&caption.map_or(TITLE.into(), title));
        }
        // An input method would swallow the keys of a game.
        if replace(&mut self.takes_text, arcade.wants_text()) != self.takes_text {
            self.native.set_ime_allowed(self.takes_text);
        }
        // The system changes full screen too, as with the green button of macOS.
        let is_full = self.native.fullscreen().is_some();
        if replace(&mut self.is_full_screen, is_full) != is_full
            && replace(&mut self.wants_full_screen, is_full) != is_full
        {
            arcade.handle(Event::FullScreen(is_full));
        }
        let wanted = arcade.settings().full_screen;
        if replace(&mut self.wants_full_screen, wanted) != wanted {
            self.native.set_fullscreen(wanted.then_some(Fullscreen::Borderless(None)));
        }
    }
}
