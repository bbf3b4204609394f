//! What the player is holding. Only the router changes it.

use glam::{Vec2, vec2};

use super::Key;
use super::commands::{Step, menu_step};
use super::shared::Shared;
use super::view::Spot;
use crate::sim::Button;

#[derive(Debug, Default)]
pub(super) struct InputState {
    pub held: Vec<Key>,
    pub stick: Vec2,
    /// The game's stick: as the gamepad's is, or toward the pointer while the mouse leads the hero.
    pub steering: Vec2,
    /// The arrow that the steering stands in for.
    pub leaning: Option<(Button, Step)>,
    /// What the mouse went down on, while it is held.
    pub dragging: Option<Spot>,
}

impl InputState {
    pub fn is_held(&self, button: Button, shared: &Shared) -> bool {
        self.leaning.is_some_and(|(arrow, _)| arrow == button)
            || self.held.iter().any(|key| shared.buttons(key).contains(&button))
    }

    /// Where the stick and the menus' arrows point together: right is +x and up is +y.
    pub fn tilt(&self) -> Vec2 {
        let pull = |step| f32::from(self.held.iter().any(|key| menu_step(key) == Some(step)));
        self.stick + vec2(pull(Step::Right) - pull(Step::Left), pull(Step::Up) - pull(Step::Down))
    }

    /// 1 while a key is held that zooms in, and -1 for one that zooms out.
    pub fn zoom(&self) -> f32 {
        let pull = |key: &Key| match key.0.as_ref() {
            "Equal" | "NumpadAdd" | "PadRB" => 1.0,
            "Minus" | "NumpadSubtract" | "PadLB" => -1.0,
            _ => 0.0,
        };
        self.held.iter().map(pull).sum()
    }

    /// Steers, and leans on the nearest arrow until the tilt clearly leaves it.
    pub fn steer(&mut self, tilt: Vec2) {
        const ARROWS: [((Button, Step), Vec2); 4] = [
            ((Button::Up, Step::Up), Vec2::Y),
            ((Button::Down, Step::Down), Vec2::NEG_Y),
            ((Button::Left, Step::Left), Vec2::NEG_X),
            ((Button::Right, Step::Right), Vec2::X),
        ];
        self.steering = tilt.clamp_length_max(1.0);
        let pulls = ARROWS.map(|(arrow, way)| {
            (arrow, self.steering.dot(way) + if self.leaning == Some(arrow) { 0.15 } else { 0.0 })
        });
        let strongest = pulls.into_iter().max_by(|a, b| a.1.total_cmp(&b.1));
        self.leaning = strongest.filter(|&(_, pull)| pull > 0.55).map(|(arrow, _)| arrow);
    }
}
