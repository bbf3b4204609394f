//! Sets of a cube's faces, and which of them a neighbour covers.

use std::ops::{BitAnd, BitOr};

use glam::{BVec4A, Quat};
use rayon::prelude::*;

use super::wide::each_axis;
use crate::scene::Cube;

/// Some of a cube's faces. Bits 0, 1 and 2 are +x, +y and +z, and their opposites are four bits up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Faces(u8);

const OPPOSITE: u32 = 4;

impl Faces {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(0b111 << OPPOSITE | 0b111);

    /// For each of four cubes, a face on each axis that is `shown`: at its `negative` end or its positive.
    #[inline]
    pub fn of_four(shown: [BVec4A; 3], negative: [BVec4A; 3]) -> [Self; 4] {
        // The product moves each of a mask's four bits into a byte of its own.
        let bytes = |mask: BVec4A| (mask.bitmask() * 0x0020_4081) & 0x0101_0101;
        let [x, y, z] = each_axis(|axis| {
            (bytes(shown[axis] & negative[axis]) << OPPOSITE | bytes(shown[axis] & !negative[axis])) << axis
        });
        let [a, b, c, d] = (x | y | z).to_le_bytes();
        [Self(a), Self(b), Self(c), Self(d)]
    }

    /// These faces or none.
    #[inline]
    pub fn only_if(self, condition: bool) -> Self {
        Self(self.0 * u8::from(condition))
    }

    /// Whether the face with this bit number is among them.
    #[inline]
    pub fn has(self, face: u32) -> bool {
        self.0 >> face & 1 != 0
    }

    /// Their bit numbers.
    #[inline]
    pub fn numbers(mut self) -> impl Iterator<Item = u32> {
        std::iter::from_fn(move || {
            let face = (self != Self::NONE).then(|| self.0.trailing_zeros())?;
            self.0 &= self.0 - 1;
            Some(face)
        })
    }
}

impl BitAnd for Faces {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Faces {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// Places are compared in steps this much finer than a cube, which forgives rounding but not a gap.
const STEPS_PER_CUBE: i32 = 4096;

/// An upright cube's size, and its centre in steps.
type Slot = ([u32; 3], [i32; 3]);

fn slot(cube: &Cube) -> Option<Slot> {
    let steps = cube.centre / cube.size.abs() * STEPS_PER_CUBE as f32;
    let in_range = steps.abs().cmplt(glam::Vec3::splat((i32::MAX / 2) as f32)).all();
    (in_range && cube.rotation == Quat::IDENTITY)
        .then(|| (cube.size.to_array().map(f32::to_bits), steps.round().as_ivec3().to_array()))
}

/// Each cube's faces, less those that lie against an upright cube of the same size, as voxels do.
pub fn uncovered(cubes: &[Cube]) -> Vec<Faces> {
    let mut slots: Vec<(Slot, u32)> =
        cubes.iter().zip(0..).filter_map(|(cube, number)| Some((slot(cube)?, number))).collect();
    slots.par_sort_unstable_by(|a, b| a.0.cmp(&b.0));
    let mut open = vec![Faces::ALL; cubes.len()];
    for axis in 0..3 {
        // The slots next door are in order too, so one pass over the list finds them all.
        let mut ahead = slots.iter().peekable();
        for &(mut next_door, number) in &slots {
            next_door.1[axis] += STEPS_PER_CUBE;
            while ahead.next_if(|(slot, _)| *slot < next_door).is_some() {}
            if let Some((_, neighbour)) = ahead.peek().filter(|(slot, _)| *slot == next_door) {
                open[number as usize].0 &= !(1 << axis);
                open[*neighbour as usize].0 &= !(1 << OPPOSITE << axis);
            }
        }
    }
    open
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;
    use crate::scene::Colour;

    fn open_faces(cubes: &[Cube]) -> u32 {
        uncovered(cubes).iter().map(|faces| faces.0.count_ones()).sum()
    }

    #[test]
    fn a_block_of_voxels_of_any_size_shows_only_its_outside() {
        for edge in [1.0, 0.1, 7.3] {
            let at = |i: i32| Vec3::new((i % 3) as f32, (i / 3 % 3) as f32, (i / 9) as f32) - 20.5;
            let block: Vec<_> = (0..27).map(|i| Cube::even(at(i) * edge, edge, Colour::WHITE)).collect();
            assert_eq!(open_faces(&block), 6 * 9, "{edge}");
        }
    }

    #[test]
    fn a_neighbour_that_is_apart_smaller_or_turned_covers_nothing() {
        let cube = |x, edge| Cube::even(Vec3::X * x, edge, Colour::WHITE);
        assert_eq!(open_faces(&[cube(0.0, 1.0), cube(1.0, 1.0)]), 10);
        for other in [cube(1.001, 1.0), cube(0.75, 0.5), cube(1.0, 1.0).turned(Quat::from_rotation_x(0.1))] {
            assert_eq!(open_faces(&[cube(0.0, 1.0), other]), 12, "{other:?}");
        }
    }
}
