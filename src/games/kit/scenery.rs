//! What the still things of a level are built with.

use glam::{Vec3, vec3};

use super::Palette;
use crate::scene::{Colour, Cube, Paint, Role};
use crate::sim::Random;

/// The cubes of a game's [`scenery`](super::Game::scenery) in the making.
pub struct Scenery<'a> {
    /// The paints of the setting.
    pub palette: &'a Palette,
    /// Its own dice. With the same seed, the same scenery is built every time.
    pub random: Random,
    /// What has been built so far.
    pub cubes: Vec<Cube>,
}

impl<'a> Scenery<'a> {
    /// With nothing built yet.
    pub fn new(palette: &'a Palette, seed: u64) -> Self {
        Self { palette, random: Random::new(seed), cubes: Vec::new() }
    }

    /// A paint that a setting may leave out.
    pub fn optional(&self, name: &str) -> Option<Paint> {
        self.palette.paints.get(name).copied()
    }

    /// A slightly lighter or darker tone of a paint.
    pub fn vary(&mut self, paint: Paint, amount: f32) -> Paint {
        let toward = if self.random.chance(0.4) { Colour::WHITE } else { Colour::BLACK };
        paint.mix(toward, self.random.between(0.0, amount))
    }

    /// Stands a box on a point, and gives the middle of its top.
    pub fn stack(&mut self, foot: Vec3, size: Vec3, paint: Paint) -> Vec3 {
        self.cubes.push(Cube::new(foot + Vec3::Y * size.y / 2.0, size, paint));
        foot + Vec3::Y * size.y
    }

    /// Stacks square blocks, each a width, a height and the name of a paint, and gives the middle of their top.
    /// Each has a tone of its own, unless it is seen through.
    pub fn tower(&mut self, mut foot: Vec3, role: Role, blocks: &[(f32, f32, &str)]) -> Vec3 {
        for &(width, height, name) in blocks {
            let paint = self.palette[name];
            let paint = if paint.material.sees_behind() { paint } else { self.vary(paint, 0.05) };
            self.cubes
                .push(Cube::new(foot + Vec3::Y * height / 2.0, vec3(width, height, width), paint).role(role));
            foot.y += height;
        }
        foot
    }

    /// A random step along the ground, of at most so much each way.
    pub fn nudge(&mut self, most: f32) -> Vec3 {
        vec3(self.random.between(-most, most), 0.0, self.random.between(-most, most))
    }
}
