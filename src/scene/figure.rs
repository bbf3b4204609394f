//! Figures made of cubes, and the keyframed motions that pose them.
//!
//! A figure stands on the origin and faces +z. Files measure it in sixteenths of a cell.

use std::collections::BTreeMap;

use glam::{EulerRot, Quat, Vec3};
use serde::Deserialize;

use super::{Cube, Mood, Paint, Role};
use crate::problem::{Problem, parse_toml};

const UNIT: f32 = 1.0 / 16.0;

/// A part that moves as one. The legs and the body hang from the root, the rest from the body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, strum::VariantArray)]
#[serde(rename_all = "snake_case")]
enum Bone {
    Root,
    LeftLeg,
    RightLeg,
    Body,
    Head,
    LeftArm,
    RightArm,
    Tail,
}

const BONES: &[Bone] = <Bone as strum::VariantArray>::VARIANTS;

impl Bone {
    fn parent(self) -> Option<Self> {
        match self {
            Self::Root => None,
            Self::LeftLeg | Self::RightLeg | Self::Body => Some(Self::Root),
            Self::Head | Self::LeftArm | Self::RightArm | Self::Tail => Some(Self::Body),
        }
    }
}

/// A bone's table in a figure's file.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Limb {
    #[serde(default)]
    pivot: Vec3,
    cubes: Vec<Piece>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Piece {
    at: Vec3,
    size: Vec3,
    paint: Paint,
    /// In degrees about x, y and z.
    #[serde(default)]
    turn: Vec3,
}

/// A hero or a monster.
#[derive(Clone, Debug, Default)]
pub struct Figure {
    pivots: [Vec3; BONES.len()],
    cubes: Vec<(Bone, Cube)>,
}

impl Figure {
    /// Reads a figure's file: a table for each bone, with its `pivot` and its `cubes`.
    pub fn parse(text: &str) -> Result<Self, Problem> {
        let mut figure = Self::default();
        for (bone, limb) in parse_toml::<BTreeMap<Bone, Limb>>(text)? {
            figure.pivots[bone as usize] = limb.pivot * UNIT;
            let cube = |piece: &Piece| {
                Cube::new(piece.at * UNIT, piece.size * UNIT, piece.paint).turned(degrees(piece.turn))
            };
            figure.cubes.extend(limb.cubes.iter().map(|piece| (bone, cube(piece))));
        }
        Ok(figure)
    }

    /// A figure that is one cube, a cell tall.
    pub fn block(paint: Paint) -> Self {
        Self { cubes: vec![(Bone::Body, Cube::even(Vec3::Y / 2.0, 1.0, paint))], ..Self::default() }
    }

    /// The paint of its largest cube, for shards and for standing in from afar.
    pub fn main_paint(&self) -> Paint {
        let volume = |cube: &Cube| cube.size.element_product();
        let largest = self.cubes.iter().map(|(_, cube)| cube).max_by(|a, b| volume(a).total_cmp(&volume(b)));
        largest.map_or(super::Colour::WHITE.into(), |&Cube { rgb: [r, g, b], material, .. }| Paint {
            colour: super::Colour([r, g, b, 255]),
            material,
        })
    }

    /// Its cubes, `seconds` into a motion.
    pub fn pose(&self, motion: &Motion, seconds: f32) -> impl Iterator<Item = Cube> + use<'_> {
        let mut joints = [Placement::default(); BONES.len()];
        for &bone in BONES {
            let own = motion.placement(bone, self.pivots[bone as usize], seconds);
            joints[bone as usize] = bone.parent().map_or(own, |parent| joints[parent as usize].after(own));
        }
        self.cubes.iter().map(move |&(bone, cube)| joints[bone as usize].place(cube))
    }
}

/// A clip's keyframes, which are evenly spaced over its length.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Motion {
    seconds: f32,
    /// Whether it goes round; if not, it holds its last key.
    #[serde(default)]
    loops: bool,
    /// In degrees about x, y and z.
    #[serde(default)]
    turn: BTreeMap<Bone, Vec<Vec3>>,
    #[serde(default)]
    shift: BTreeMap<Bone, Vec<Vec3>>,
    #[serde(default)]
    scale: BTreeMap<Bone, Vec<Vec3>>,
}

impl Motion {
    fn placement(&self, bone: Bone, pivot: Vec3, seconds: f32) -> Placement {
        let sample = |tracks: &BTreeMap<Bone, Vec<Vec3>>| self.sample(tracks.get(&bone)?, seconds);
        let rotation = sample(&self.turn).map_or(Quat::IDENTITY, degrees);
        let scale = sample(&self.scale).unwrap_or(Vec3::ONE);
        let shift = sample(&self.shift).unwrap_or_default() * UNIT;
        Placement { origin: pivot + shift - rotation * (pivot * scale), rotation, scale }
    }

    fn sample(&self, keys: &[Vec3], seconds: f32) -> Option<Vec3> {
        let last = keys.len().checked_sub(1)?;
        let progress = (seconds / self.seconds).max(0.0);
        let position =
            if self.loops { progress.fract() * keys.len() as f32 } else { progress.min(1.0) * last as f32 };
        let (index, part) = ((position as usize).min(last), position.fract());
        Some(keys[index].lerp(keys[(index + 1) % keys.len()], part * part * (3.0 - 2.0 * part)))
    }
}

/// A stretch, then a turn, then a move.
#[derive(Clone, Copy, Debug)]
struct Placement {
    origin: Vec3,
    rotation: Quat,
    scale: Vec3,
}

impl Default for Placement {
    fn default() -> Self {
        Self { origin: Vec3::ZERO, rotation: Quat::IDENTITY, scale: Vec3::ONE }
    }
}

impl Placement {
    fn point(&self, point: Vec3) -> Vec3 {
        self.origin + self.rotation * (point * self.scale)
    }

    /// A cube cannot be sheared, so a turned one is stretched along its own edges.
    fn stretch(&self, turned: Quat) -> Vec3 {
        if self.scale == Vec3::splat(self.scale.x) {
            return self.scale;
        }
        Vec3::from_array(Vec3::AXES.map(|edge| (turned * edge * self.scale).length()))
    }

    fn after(&self, inner: Self) -> Self {
        let scale = inner.scale * self.stretch(inner.rotation);
        Self { origin: self.point(inner.origin), rotation: self.rotation * inner.rotation, scale }
    }

    fn place(&self, cube: Cube) -> Cube {
        let size = cube.size * self.stretch(cube.rotation);
        Cube { centre: self.point(cube.centre), size, rotation: self.rotation * cube.rotation, ..cube }
    }
}

/// Where a figure stands, and what looks should know of it.
#[derive(Clone, Copy, Debug)]
pub struct Stance {
    /// The point between its feet.
    pub feet: Vec3,
    /// Unturned, it faces +z.
    pub rotation: Quat,
    /// Its size, with any squash and stretch.
    pub scale: Vec3,
    /// What it is to the player.
    pub role: Role,
    /// What it is doing.
    pub mood: Mood,
    /// From 0 to 1.
    pub health: f32,
    /// From 0 to 1.
    pub flash: f32,
}

impl Stance {
    /// Unhurt and at full size, turned toward `facing`.
    pub fn new(feet: Vec3, facing: Vec3, role: Role) -> Self {
        let rotation = Quat::from_rotation_y(facing.x.atan2(facing.z));
        Self { feet, rotation, scale: Vec3::ONE, role, mood: Mood::Idle, health: 1.0, flash: 0.0 }
    }

    /// Takes a cube of a posed figure into the world.
    pub fn place(&self, cube: Cube) -> Cube {
        let Self { feet, rotation, scale, role, mood, health, flash } = *self;
        let (health, flash) = ((health * 255.0) as u8, (flash * 255.0) as u8);
        Cube { role, mood, health, flash, ..Placement { origin: feet, rotation, scale }.place(cube) }
    }
}

fn degrees(angles: Vec3) -> Quat {
    let Vec3 { x, y, z } = angles.map(f32::to_radians);
    Quat::from_euler(EulerRot::YXZ, y, x, z)
}

#[cfg(test)]
mod tests {
    use super::*;

    const ARM: &str =
        "[left_arm]\npivot = [0, 16, 0]\ncubes = [{ at = [0, 0, 0], size = [4, 4, 4], paint = '#ffffff' }]";

    fn hand(motion: &str, seconds: f32) -> Vec3 {
        Figure::parse(ARM).unwrap().pose(&parse_toml(motion).unwrap(), seconds).next().unwrap().centre
    }

    #[test]
    fn a_limb_turns_about_its_pivot_and_holds_the_last_key() {
        let raise = "seconds = 1\nturn.left_arm = [[0, 0, 0], [-90, 0, 0]]";
        assert!(hand(raise, 0.0).abs_diff_eq(Vec3::ZERO, 1e-5));
        assert!(hand(raise, 5.0).abs_diff_eq(Vec3::new(0.0, 1.0, 1.0), 1e-5));
    }

    #[test]
    fn a_limb_follows_the_body_round_a_loop() {
        let bob = "seconds = 2\nloops = true\nshift.body = [[0, 0, 0], [0, 16, 0]]";
        assert_eq!([0.5, 1.0, 2.0, 3.0].map(|seconds| hand(bob, seconds).y), [0.5, 1.0, 0.0, 1.0]);
    }

    #[test]
    fn a_figure_faces_where_its_stance_says() {
        let nose = Cube::even(Vec3::Z, 0.1, crate::scene::Colour::WHITE);
        assert!(
            Stance::new(Vec3::Y, Vec3::X, Role::Player)
                .place(nose)
                .centre
                .abs_diff_eq(Vec3::X + Vec3::Y, 1e-5)
        );
    }
}
