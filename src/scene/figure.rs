//! Figures made of cubes, and where they stand.
//!
//! A figure stands on the origin and faces +z. Files measure it in sixteenths of a cell.

mod motion;

use std::collections::BTreeMap;

use glam::{EulerRot, Quat, Vec3};
use serde::Deserialize;
use toml::Spanned;

pub use motion::Motion;

use super::model::{Model, corners};
use super::{Cube, Mood, Paint, Role};
use crate::problem::{Problem, parse_measures};

const UNIT: f32 = 1.0 / 16.0;
/// The most cubes in a frame of a figure, of which there may be a crowd.
const MOST_CUBES: usize = 1024;
/// The most in all the frames of a piece of scenery.
const MOST_SCENERY_CUBES: usize = 1 << 16;
/// A model may be this many times as wide as the figure that it replaces.
const OVERHANG: f32 = 1.5;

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
    cubes: Vec<Spanned<Piece>>,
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

/// A hero, a monster or a piece of scenery.
#[derive(Clone, Debug, Default)]
pub struct Figure {
    pivots: [Vec3; BONES.len()],
    /// Only a model has more than one.
    frames: Vec<Vec<(Bone, Cube)>>,
    /// The lowest and the highest corner of its cubes, at rest.
    bounds: [Vec3; 2],
}

impl Figure {
    /// Reads a figure's file: a table for each bone, with its `pivot` and its `cubes`.
    pub fn parse(text: &str) -> Result<Self, Problem> {
        let (mut pivots, mut cubes) = (Self::default().pivots, Vec::new());
        for (bone, limb) in parse_measures::<BTreeMap<Bone, Limb>>(text)? {
            pivots[bone as usize] = limb.pivot * UNIT;
            for piece in limb.cubes {
                let (offset, Piece { at, size, paint, turn }) = (piece.span().start, piece.into_inner());
                if size.min_element() <= 0.0 {
                    return Err(Problem::at(text, offset, "each side of a cube's `size` must be above zero"));
                } else if cubes.len() == MOST_CUBES {
                    return Err(Problem::at(
                        text,
                        offset,
                        format!("a figure has at most {MOST_CUBES} cubes"),
                    ));
                }
                cubes.push((bone, Cube::new(at * UNIT, size * UNIT, paint).turned(degrees(turn))));
            }
        }
        if cubes.is_empty() {
            return Err(Problem::at(text, 0, "a figure needs a bone, such as `[body]`, with some `cubes`"));
        }
        Ok(Self { pivots, ..Self::of(vec![cubes]) })
    }

    /// Whether a figure's file may have a table with this name.
    pub fn has_bone(name: &str) -> bool {
        Bone::deserialize(toml::Value::from(name)).is_ok()
    }

    /// A model, scaled to take this figure's place. It is all body, and so clips move it as a whole.
    #[must_use]
    pub fn replaced_by(&self, model: &Model) -> Self {
        let (room, voxels) = (self.size(), model.size().as_vec3());
        let edge = (room.y / voxels.y).min(room.x.max(room.z) * OVERHANG / voxels.x.max(voxels.z));
        Self::rigid(model.boxes(MOST_CUBES, edge), Vec3::Y * self.bounds[0].y)
    }

    /// A model as scenery, a cell tall.
    pub fn scenery(model: &Model) -> Self {
        let most = (MOST_SCENERY_CUBES / model.frames()).max(MOST_CUBES);
        Self::rigid(model.boxes(most, 1.0 / model.size().y as f32), Vec3::ZERO)
    }

    fn rigid(frames: Vec<Vec<Cube>>, foot: Vec3) -> Self {
        let body = |cube: Cube| (Bone::Body, Cube { centre: cube.centre + foot, ..cube });
        Self::of(frames.into_iter().map(|cubes| cubes.into_iter().map(body).collect()).collect())
    }

    fn of(frames: Vec<Vec<(Bone, Cube)>>) -> Self {
        let ends = |(_, cube): &(Bone, Cube)| [-0.5, 0.5].map(|way| cube.centre + cube.size * way);
        Self { bounds: corners(frames.iter().flatten().flat_map(ends)), frames, ..Self::default() }
    }

    /// How wide, tall and deep it is at rest.
    pub fn size(&self) -> Vec3 {
        self.bounds[1] - self.bounds[0]
    }

    /// Whether it has frames of its own, which play whatever its motion is.
    pub fn is_animated(&self) -> bool {
        self.frames.len() > 1
    }

    /// A figure that is one cube, a cell tall.
    pub fn block(paint: Paint) -> Self {
        Self::rigid(vec![vec![Cube::even(Vec3::Y / 2.0, 1.0, paint)]], Vec3::ZERO)
    }

    /// The paint of its largest cube, for shards and for standing in from afar.
    pub fn main_paint(&self) -> Paint {
        let volume = |cube: &Cube| cube.size.element_product();
        let largest = self.cubes(0.0).map(|(_, cube)| cube).max_by(|a, b| volume(a).total_cmp(&volume(b)));
        largest.map_or(super::Colour::WHITE.into(), |cube| Paint {
            colour: cube.colour(),
            material: cube.material,
        })
    }

    /// Its cubes, `seconds` into a motion.
    pub fn pose(&self, motion: &Motion, seconds: f32) -> impl Iterator<Item = Cube> + use<'_> {
        let mut joints = [Placement::default(); BONES.len()];
        for &bone in BONES {
            let own = motion.placement(bone, self.pivots[bone as usize], seconds);
            joints[bone as usize] = bone.parent().map_or(own, |parent| joints[parent as usize].after(own));
        }
        self.cubes(seconds).map(move |&(bone, cube)| joints[bone as usize].place(cube))
    }

    fn cubes(&self, seconds: f32) -> std::slice::Iter<'_, (Bone, Cube)> {
        let frame = ((seconds * Model::FRAMES_A_SECOND) as usize).checked_rem(self.frames.len());
        frame.map_or(&[][..], |frame| &self.frames[frame]).iter()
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
        Figure::parse(ARM).unwrap().pose(&parse_measures(motion).unwrap(), seconds).next().unwrap().centre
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
    fn numbers_that_cannot_be_drawn_are_refused_where_they_stand() {
        let fault = |from, to| Figure::parse(&ARM.replace(from, to)).unwrap_err().to_string();
        assert_eq!(fault("16", "nan"), "2:13: this must be a number from -100000 to 100000");
        assert_eq!(fault("4, 4]", "0, 4]"), "3:10: each side of a cube's `size` must be above zero");
        let still = Motion::parse_all("[idle]\nseconds = 0").unwrap_err();
        assert_eq!(still.to_string(), "1:2: a clip's `seconds` must be above zero");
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
