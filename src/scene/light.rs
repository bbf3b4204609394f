//! A light that a game places itself. Cubes that glow need none: they give light as they are.

use glam::Vec3;

use super::Colour;

/// A point light. Walls of still cubes stop it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    /// Where it is.
    pub position: Vec3,
    /// Linear, and as bright as the light is: sunlight is about 1.
    pub colour: Vec3,
    /// How far it carries, in cells.
    pub reach: f32,
}

impl Light {
    /// A light that is `brightness` times the colour, close by.
    pub fn new(position: Vec3, colour: Colour, brightness: f32, reach: f32) -> Self {
        Self { position, colour: colour.linear() * brightness, reach }
    }
}
