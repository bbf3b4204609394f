//! Puts the arcade in a scene: the game, and over it the menus, keys and messages.

mod canvas;
mod column;
mod messages;
mod play;
mod scores;
pub(super) mod theme;
mod tools;

pub(super) use canvas::{Canvas, Hint, Spot};

use std::time::Duration;

use glam::Vec2;

use super::Arcade;
use super::flow::Screen;
use super::inspector;
use crate::scene::{Colour, Rect, Scene};

/// How long the picture takes to come up from black after a cut, in seconds.
const FADE_IN: f32 = 0.25;

impl Arcade {
    /// The frame, for a picture whose width is `aspect` times its height.
    pub fn view(&mut self, aspect: f32) -> &Scene {
        self.canvas.clear(aspect);
        self.session.presenter.view_state.footer = self.footer();
        self.session.presenter.view_state.held =
            matches!(self.screens[0].0, Screen::Paused | Screen::Countdown(_));
        let (session, scene) = (&mut self.session, &mut self.canvas.scene);
        if !scene.parameters.iter().eq(self.parameters.iter().map(|(slider, _)| slider)) {
            scene.parameters = self.parameters.iter().map(|(slider, _)| slider.clone()).collect();
        }
        session.presenter.view_state.covered = self.canvas.covered;
        let between = session.between();
        match &mut self.viewer {
            Some(viewer) => viewer.view(scene),
            None => session.presenter.view(&session.run, &self.content.art, between, scene),
        }

        let page = self.page();
        if page.is_some() {
            self.canvas.scene.overlay.clear(aspect);
        }
        let dark = 1.0 - self.canvas.since_cut / FADE_IN;
        if dark > 0.0 && !self.saved.settings.reduced_motion {
            let overlay = &mut self.canvas.scene.overlay;
            overlay.panel(Rect::new(Vec2::ZERO, overlay.size()), 0.0, Colour::BLACK.faded(dark * 0.5));
        }
        match (page, self.screen()) {
            (Some(page), _) => self.view_menu(&page),
            (None, Screen::Countdown(number)) => self.view_countdown(number),
            (None, Screen::Viewer) => self.view_viewer(),
            (None, _) => self.view_play(),
        }
        self.view_tools();
        self.view_messages();
        &self.canvas.scene
    }

    /// Moves on whatever glides.
    pub(super) fn ease(&mut self, elapsed: Duration) {
        let covered = match self.screen() {
            Screen::Playing if self.inspector.is_some() => -inspector::WIDTH,
            Screen::Playing | Screen::Countdown(_) | Screen::Viewer => 0.0,
            _ => column::WIDTH,
        };
        let cursor = self.screens.last().map_or(0, |&(_, cursor)| cursor);
        let is_running = self.is_running();
        self.canvas.ease(elapsed.as_secs_f32(), covered, cursor, self.saved.settings.reduced_motion);
        self.ease_viewer(elapsed.as_secs_f32());
        if is_running {
            self.canvas.scene.seconds += elapsed.as_secs_f32();
        }
    }
}
