//! Which of a still cube's faces a neighbour covers.

use glam::Quat;
use rayon::prelude::*;

use crate::scene::Cube;

/// A set of faces has +x, +y and +z in its first three bits, and their opposites in the next three.
pub const ALL_FACES: u8 = 0b111_111;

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

/// Each cube's faces that lie against an upright cube of the same size, as voxels do.
pub fn covered(cubes: &[Cube]) -> Vec<u8> {
    let mut slots: Vec<(Slot, u32)> =
        cubes.iter().zip(0..).filter_map(|(cube, number)| Some((slot(cube)?, number))).collect();
    slots.par_sort_unstable_by(|a, b| a.0.cmp(&b.0));
    let mut covered = vec![0; cubes.len()];
    for axis in 0..3 {
        // The slots next door are in order too, so one pass over the list finds them all.
        let mut ahead = slots.iter().peekable();
        for &(mut next_door, number) in &slots {
            next_door.1[axis] += STEPS_PER_CUBE;
            while ahead.next_if(|(slot, _)| *slot < next_door).is_some() {}
            if let Some((_, neighbour)) = ahead.peek().filter(|(slot, _)| *slot == next_door) {
                covered[number as usize] |= 1 << axis;
                covered[*neighbour as usize] |= 1 << (axis + 3);
            }
        }
    }
    covered
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;
    use crate::scene::Colour;

    fn open_faces(cubes: &[Cube]) -> u32 {
        covered(cubes).iter().map(|faces| 6 - faces.count_ones()).sum()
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
