//! The one shape that the world is made of.

use std::sync::Arc;

use glam::{Mat3, Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::Colour;

/// A box with a place, a size, a turn and a paint, and what the game knows about it, for looks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cube {
    /// Its middle.
    pub centre: Vec3,
    /// The whole length of its edges, before it is turned.
    pub size: Vec3,
    /// Its turn about its middle.
    pub rotation: Quat,
    /// Its colour, in sRGB.
    pub rgb: [u8; 3],
    /// How it takes the light.
    pub material: Material,
    /// What it is to the player.
    pub role: Role,
    /// What its owner is doing.
    pub mood: Mood,
    /// Its owner's health, 255 when full.
    pub health: u8,
    /// How brightly it flashes from a hit, 0 for not at all.
    pub flash: u8,
}

impl Cube {
    /// An upright piece of scenery.
    pub fn new(centre: Vec3, size: Vec3, paint: impl Into<Paint>) -> Self {
        let Paint { colour: Colour([r, g, b, _]), material } = paint.into();
        let (role, mood) = (Role::Scenery, Mood::Idle);
        Self {
            centre,
            size,
            rotation: Quat::IDENTITY,
            rgb: [r, g, b],
            material,
            role,
            mood,
            health: 255,
            flash: 0,
        }
    }

    /// An upright piece of scenery whose edges are all `edge` long.
    pub fn even(centre: Vec3, edge: f32, paint: impl Into<Paint>) -> Self {
        Self::new(centre, Vec3::splat(edge), paint)
    }

    /// A line between two points, `width` cells thick. Like any cube it is hidden by what stands in front.
    pub fn line(from: Vec3, to: Vec3, width: f32, paint: impl Into<Paint>) -> Self {
        let (way, length) = (to - from).normalize_and_length();
        let cube = Self::new(from.midpoint(to), Vec3::new(length, width, width), paint);
        cube.turned(Quat::from_rotation_arc(Vec3::X, way)).role(Role::Effect)
    }

    /// Its colour.
    pub fn colour(&self) -> Colour {
        let [r, g, b] = self.rgb;
        Colour([r, g, b, u8::MAX])
    }

    /// The lowest and the highest corner of the upright box round it.
    pub fn bounds(&self) -> [Vec3; 2] {
        let half = Mat3::from_quat(self.rotation).abs() * self.size.abs() / 2.0;
        [self.centre - half, self.centre + half]
    }

    /// Whether all its numbers are.
    pub fn is_finite(&self) -> bool {
        self.centre.is_finite() && self.size.is_finite() && self.rotation.is_finite()
    }

    /// This cube, turned about its middle.
    #[must_use]
    pub fn turned(self, rotation: Quat) -> Self {
        Self { rotation, ..self }
    }

    /// This cube, in another role.
    #[must_use]
    pub fn role(self, role: Role) -> Self {
        Self { role, ..self }
    }
}

/// A colour and a material. In TOML it is `"#ff8800"`, or with a material `"#ff8800 glow"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Paint {
    /// The colour in white light.
    pub colour: Colour,
    /// How it takes the light.
    pub material: Material,
}

impl Paint {
    /// This paint with its colour `amount` of the way to `other`.
    #[must_use]
    pub fn mix(self, other: Colour, amount: f32) -> Self {
        Self { colour: self.colour.mix(other, amount), ..self }
    }
}

impl From<Colour> for Paint {
    fn from(colour: Colour) -> Self {
        Self { colour, material: Material::Matte }
    }
}

impl TryFrom<String> for Paint {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let (colour, material) = text.trim().split_once(char::is_whitespace).unwrap_or((&text, "matte"));
        let names = <Material as strum::VariantNames>::VARIANTS;
        let unknown = |_| crate::problem::unknown("material", material, names);
        Ok(Self {
            colour: colour.to_owned().try_into()?,
            material: material.trim().parse().map_err(unknown)?,
        })
    }
}

/// How a cube takes the light.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::EnumString, strum::VariantNames,
)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub enum Material {
    /// Stone, earth, cloth.
    #[default]
    Matte,
    /// Plastic, ice, scales: it has a highlight.
    Gloss,
    /// It mirrors the sky in its own colour.
    Metal,
    /// It lights what is around it, and blooms.
    Glow,
    /// It tints what is behind it, and mirrors.
    Glass,
    /// Liquid glass: it ripples, deepens and foams at the shore.
    Water,
    /// It glows, and flows.
    Lava,
}

impl Material {
    /// Whether it gives light.
    pub fn glows(self) -> bool {
        matches!(self, Self::Glow | Self::Lava)
    }

    /// Whether it is drawn last, with a view of what is behind it.
    pub fn sees_behind(self) -> bool {
        matches!(self, Self::Glass | Self::Water | Self::Lava)
    }
}

/// What a cube is to the player. Looks use it, for instance to set monsters apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Role {
    /// Only there to be seen.
    #[default]
    Scenery,
    /// Walked on.
    Floor,
    /// In the way.
    Wall,
    /// The player.
    Player,
    /// An enemy.
    Monster,
    /// Something to collect or reach.
    Pickup,
    /// Something that hurts.
    Hazard,
    /// A spark or a shard.
    Effect,
}

/// What a cube's owner is doing, as looks see it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Mood {
    /// Standing, or not alive at all.
    #[default]
    Idle,
    /// Wandering.
    Patrol,
    /// After the player.
    Chase,
    /// Attacking.
    Combat,
    /// Flinching.
    GotHit,
    /// Dying.
    Dead,
}

/// Cubes that never change. Clones share them, and are equal; batches made apart never are.
#[derive(Clone, Debug, Default)]
pub struct Batch(Arc<Vec<Cube>>);

impl Batch {
    /// Its cubes.
    pub fn cubes(&self) -> &[Cube] {
        &self.0
    }
}

impl From<Vec<Cube>> for Batch {
    fn from(cubes: Vec<Cube>) -> Self {
        Self(Arc::new(cubes))
    }
}

impl PartialEq for Batch {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_paint_is_a_colour_and_perhaps_a_material() {
        let paint = |text: &str| Paint::try_from(text.to_owned());
        assert_eq!(paint("#ffffff"), Ok(Colour::WHITE.into()));
        assert_eq!(paint("#ffffff  Glow").map(|paint| paint.material), Ok(Material::Glow));
        assert_eq!(paint("#ffffff glwo").unwrap_err(), "unknown material `glwo`: did you mean `glow`?");
    }
}
