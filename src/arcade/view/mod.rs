//! Puts the arcade in a scene: the lowest screen's world, the highest screen, and the tools and messages.

mod canvas;
mod messages;
pub(super) mod theme;
mod tools;

pub(super) use canvas::{Canvas, Hint, Spot};

use glam::Vec2;

use super::Statistics;
use super::shared::Shared;
use super::stack::Stack;
use crate::scene::{Colour, Rect, Scene};

/// How long the picture takes to come up from black after a cut, in seconds.
const FADE_IN: f32 = 0.25;

#[derive(Default)]
pub(super) struct View {
    pub shows_statistics: bool,
    pub shows_sliders: bool,
    /// What the user sees.
    shown: Canvas,
    /// For finding what the pointer is on.
    scratch: Canvas,
}

impl View {
    pub fn picture(&self) -> &Scene {
        &self.shown.scene
    }

    pub fn set_height(&mut self, pixels: u32) {
        self.shown.scene.height = Some(pixels);
    }

    /// Says how far it has moved.
    pub fn move_pointer(&mut self, to: Vec2) -> Vec2 {
        to - std::mem::replace(&mut self.shown.scene.pointer, to)
    }

    /// Moves on the looks' clock, and the world as it makes way for a panel.
    pub fn ease(&mut self, seconds: f32, screens: &Stack, shared: &Shared) {
        let (covered, is_calm) = (screens.top(shared).covered, shared.saved.settings.reduced_motion);
        self.shown.covered =
            if is_calm { covered } else { eased(self.shown.covered, covered, seconds / 0.05) };
        if screens.bottom(shared).is_running {
            self.shown.scene.seconds += seconds;
        }
    }

    /// The frame, for a picture whose width is `aspect` times its height.
    pub fn draw(
        &mut self,
        aspect: f32,
        screens: &mut Stack,
        shared: &mut Shared,
        statistics: Statistics,
    ) -> &Scene {
        let (canvas, is_calm) = (&mut self.shown, shared.saved.settings.reduced_motion);
        canvas.clear(aspect, shared.language());
        if !canvas.scene.parameters.iter().eq(shared.looks.sliders()) {
            canvas.scene.parameters = shared.looks.sliders().cloned().collect();
        }
        let view_state = &mut shared.session.presenter.view_state;
        (view_state.covered, view_state.calm) = (canvas.covered, is_calm);
        screens.0[0].draw_world(shared, &mut canvas.scene);

        let (overlay, dark) = (&mut canvas.scene.overlay, 1.0 - shared.session.age / FADE_IN);
        if screens.top(shared).is_menu {
            overlay.clear(aspect);
        }
        if dark > 0.0 && !is_calm {
            overlay.panel(Rect::new(Vec2::ZERO, overlay.size()), 0.0, Colour::BLACK.faded(dark * 0.5));
        }
        screens.highest().draw(shared, canvas);
        tools::draw(
            self.shows_statistics.then_some(statistics),
            self.shows_sliders.then_some(&shared.looks),
            canvas,
        );
        messages::draw(&shared.notices, canvas);
        &canvas.scene
    }

    /// Where the things that can be clicked are now, whether or not they have been shown yet.
    pub fn lay_out(&mut self, screens: &Stack, shared: &Shared) -> &Canvas {
        let (Canvas { scene, covered, .. }, canvas) = (&self.shown, &mut self.scratch);
        canvas.clear(scene.aspect(), shared.language());
        (canvas.scene.pointer, canvas.covered) = (scene.pointer, *covered);
        screens.highest().draw(shared, canvas);
        tools::draw(
            self.shows_statistics.then(Statistics::default),
            self.shows_sliders.then_some(&shared.looks),
            canvas,
        );
        canvas
    }
}

/// A value on its way to a goal, after so many half-lives.
pub(super) fn eased(value: f32, goal: f32, half_lives: f32) -> f32 {
    goal + (value - goal) * 0.5f32.powf(half_lives)
}
