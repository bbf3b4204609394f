//! What the players are holding. Only the router changes it.

use glam::{Vec2, vec2};

use super::Key;
use super::commands::{Step, menu_step};
use super::roster::Port;
use super::shared::Shared;
use super::view::Spot;
use crate::sim::{Button, Player};

#[derive(Debug, Default)]
pub(super) struct InputState {
    pub held: Vec<(Port, Key)>,
    /// Each gamepad's. The keyboard's leans toward the pointer while the mouse leads the hero.
    sticks: Vec<Stick>,
    /// What the mouse went down on, while it is held.
    pub dragging: Option<Spot>,
}

#[derive(Clone, Copy, Debug)]
struct Stick {
    source: Port,
    tilt: Vec2,
    leaning: Option<Arrow>,
}

/// What a stick stands in for, in a game and in a menu.
pub(super) type Arrow = (Button, Step);

impl InputState {
    pub fn holds(&self, key: &Key) -> bool {
        self.held.iter().any(|(_, held)| held == key)
    }

    pub fn is_held(&self, player: Player, button: Button, shared: &Shared) -> bool {
        self.sticks_of(player, shared).any(|stick| stick.leaning.is_some_and(|(arrow, _)| arrow == button))
            || self.held.iter().any(|(source, key)| shared.buttons(*source, key).contains(&(player, button)))
    }

    /// A player's stick in the game.
    pub fn steering(&self, player: Player, shared: &Shared) -> Vec2 {
        self.sticks_of(player, shared).map(|stick| stick.tilt).sum()
    }

    fn sticks_of(&self, player: Player, shared: &Shared) -> impl Iterator<Item = &Stick> {
        self.sticks.iter().filter(move |stick| shared.steers(stick.source) == Some(player))
    }

    /// Where all sticks and the menus' arrows point together: right is +x and up is +y.
    pub fn tilt(&self) -> Vec2 {
        let pull = |step| f32::from(self.held.iter().any(|(_, key)| menu_step(key) == Some(step)));
        let sticks: Vec2 = self.sticks.iter().map(|stick| stick.tilt).sum();
        sticks + vec2(pull(Step::Right) - pull(Step::Left), pull(Step::Up) - pull(Step::Down))
    }

    /// 1 while a key is held that zooms in, and -1 for one that zooms out.
    pub fn zoom(&self) -> f32 {
        let pull = |(_, key): &(Port, Key)| match key.0.as_ref() {
            "Equal" | "NumpadAdd" | "PadRB" => 1.0,
            "Minus" | "NumpadSubtract" | "PadLB" => -1.0,
            _ => 0.0,
        };
        self.held.iter().map(pull).sum()
    }

    /// The devices that hold or tilt anything.
    pub fn sources(&self) -> Vec<Port> {
        self.held
            .iter()
            .map(|(source, _)| *source)
            .chain(self.sticks.iter().map(|stick| stick.source))
            .collect()
    }

    /// Tilts a stick, which leans on the nearest arrow until the tilt clearly leaves it. Gives the arrows
    /// that it leant on before and after.
    pub fn steer(&mut self, source: Port, tilt: Vec2) -> [Option<Arrow>; 2] {
        const ARROWS: [(Arrow, Vec2); 4] = [
            ((Button::Up, Step::Up), Vec2::Y),
            ((Button::Down, Step::Down), Vec2::NEG_Y),
            ((Button::Left, Step::Left), Vec2::NEG_X),
            ((Button::Right, Step::Right), Vec2::X),
        ];
        let old = self.sticks.extract_if(.., |stick| stick.source == source).last();
        let (before, tilt) = (old.and_then(|stick| stick.leaning), tilt.clamp_length_max(1.0));
        let pulls = ARROWS
            .map(|(arrow, way)| (arrow, tilt.dot(way) + if before == Some(arrow) { 0.15 } else { 0.0 }));
        let strongest = pulls.into_iter().max_by(|a, b| a.1.total_cmp(&b.1));
        let leaning = strongest.filter(|&(_, pull)| pull > 0.55).map(|(arrow, _)| arrow);
        self.sticks.extend((tilt != Vec2::ZERO).then_some(Stick { source, tilt, leaning }));
        [before, leaning]
    }
}
