//! What grows on the ground. A setting grows whatever its palette has paints for.

use glam::{Quat, Vec3, vec3};

use super::Builder;
use super::things::GOLD;
use crate::scene::{Colour, Cube, Paint};

impl Builder<'_> {
    /// Small things on the top of one cell, between the plane of play and `back`.
    pub(super) fn undergrowth(&mut self, top: Vec3, back: f32) {
        let foot =
            top + vec3(self.scenery.random.between(-0.3, 0.3), 0.0, self.scenery.random.between(-0.8, -0.55));
        let height = self.scenery.random.between(0.2, 0.42);
        match self.scenery.random.below(10) {
            0..=3 if let Some(paint) = self.scenery.optional("tuft") => {
                for (x, share) in [(-0.11, 0.6), (0.0, 1.0), (0.11, 0.75)] {
                    self.scenery.stack(foot + Vec3::X * x, vec3(0.07, height * share, 0.07), paint);
                }
            }
            4..=6 if let Some(paint) = self.scenery.optional("flower") => {
                let petals = if self.scenery.random.chance(0.4) { Colour::WHITE.into() } else { paint };
                let head = self.scenery.stack(foot, vec3(0.05, height, 0.05), self.scenery.palette["turf"]);
                let petals =
                    Cube::new(head, vec3(0.19, 0.19, 0.06), petals).turned(Quat::from_rotation_z(0.8));
                self.scenery.cubes.extend([petals, Cube::even(head, 0.08, GOLD)]);
            }
            4..=5 if let Some(paint) = self.scenery.optional("mushroom") => {
                let head =
                    self.scenery.stack(foot, vec3(0.08, height * 0.7, 0.08), self.scenery.palette["trunk"]);
                self.scenery.stack(head, vec3(0.26, 0.1, 0.26), paint);
            }
            7 if back < -1.0 => {
                let foot = foot.with_z(back + 0.7);
                let paint = self.scenery.optional("leaves").unwrap_or(self.scenery.palette["turf"]);
                self.mound(foot, vec3(1.0, 0.5, 0.8) * (0.5 + height), paint);
            }
            0 if let Some(paint) = self.scenery.optional("needles") => self.pine(foot, 0.2, paint),
            _ => {}
        }
    }

    /// The setting's tall plant, about three cells high at a scale of one.
    pub(super) fn tree(&mut self, foot: Vec3, scale: f32) {
        if let Some(paint) = self.scenery.optional("leaves") {
            self.broadleaf(foot, scale, paint);
        } else if let Some(paint) = self.scenery.optional("needles") {
            self.pine(foot, scale, paint);
        } else if let Some(paint) = self.scenery.optional("crystal") {
            self.crystals(foot, scale, paint);
        }
    }

    /// A box with a smaller one on top and one at each side: a bush, a drift or a cloud.
    pub(super) fn mound(&mut self, foot: Vec3, size: Vec3, paint: Paint) {
        let top = self.scenery.stack(foot, size * vec3(0.75, 0.7, 1.0), paint);
        let shift = Vec3::X * size.x * self.scenery.random.between(-0.12, 0.12);
        self.scenery.stack(top + shift, size * vec3(0.45, 0.3, 0.7), paint.mix(Colour::WHITE, 0.08));
        for side in [-0.45, 0.45] {
            let height = self.scenery.random.between(0.3, 0.5);
            self.scenery.stack(foot + Vec3::X * side * size.x, size * vec3(0.3, height, 0.7), paint);
        }
    }

    fn broadleaf(&mut self, foot: Vec3, scale: f32, paint: Paint) {
        let trunk = vec3(0.34, self.scenery.random.between(1.3, 1.9), 0.34) * scale;
        let fork = self.scenery.stack(foot, trunk, self.scenery.palette["trunk"]);
        let paint = paint.mix(GOLD.colour, self.scenery.random.between(0.0, 0.55).powi(2));
        self.mound(fork, vec3(2.2, 1.7, 1.5) * scale, paint);
        let offset = vec3(self.scenery.random.between(-0.5, 0.5), 0.3, 0.65) * scale;
        self.scenery.cubes.push(Cube::even(fork + offset, 0.75 * scale, paint.mix(Colour::WHITE, 0.1)));
    }

    fn pine(&mut self, foot: Vec3, scale: f32, paint: Paint) {
        let paint = self.scenery.vary(paint, 0.15);
        let mut top = self.scenery.stack(foot, vec3(0.3, 0.5, 0.3) * scale, self.scenery.palette["trunk"]);
        for width in [1.6, 1.2, 0.8, 0.42] {
            top = self.scenery.stack(top, vec3(width, 0.55, width) * scale, paint);
            top = self.scenery.stack(
                top,
                vec3(width * 0.85, 0.12, width * 0.85) * scale,
                self.scenery.palette["turf"],
            );
        }
    }

    fn crystals(&mut self, foot: Vec3, scale: f32, paint: Paint) {
        let other = self.scenery.optional("mushroom").unwrap_or(paint).colour;
        let paint = paint.mix(other, self.scenery.random.between(0.0, 0.9).powi(2));
        for (lean, length) in [(0.05, 1.7), (0.55, 1.1), (-0.5, 0.9)] {
            let turn = Quat::from_rotation_z(lean + self.scenery.random.between(-0.12, 0.12))
                * Quat::from_rotation_y(0.7);
            let (size, paint) =
                (vec3(0.28, length, 0.28) * scale, paint.mix(Colour::BLACK, lean.abs() * 0.5));
            self.scenery
                .cubes
                .push(Cube::new(foot + turn * Vec3::Y * size.y * 0.42, size, paint).turned(turn));
            self.scenery.cubes.push(
                Cube::new(foot + turn * Vec3::Y * size.y * 0.95, size * vec3(0.5, 0.2, 0.5), paint)
                    .turned(turn),
            );
        }
    }
}
