//! Voxel models: pieces, and where each frame of an animation places them.
//!
//! A model is measured in voxels, with y up. Only the voxels that can be seen are kept.

mod detail;
mod merge;

pub use detail::Detail;

use glam::{Affine3A, IVec3, Vec3};

use super::{Cube, Paint};

/// The most voxels with a face in the open, in all of a model's frames together.
const MOST_SEEN: usize = 64 << 20;

/// A voxel's x, y and z in its piece, and the number of its paint.
pub type Voxel = [u8; 4];

/// A block of voxels, which a model may place many times.
#[derive(Clone, Debug)]
pub struct Piece {
    /// How many voxels it has, the buried ones included.
    voxels: usize,
    /// Those with a face in the open.
    shell: Vec<Voxel>,
    /// The least and the most of their coordinates.
    corners: [Vec3; 2],
}

impl Piece {
    /// A piece from each list of voxels, or the first fault. Only one list is held at a time. Glass buries only glass.
    pub fn all(
        lists: impl IntoIterator<Item = Result<Vec<Voxel>, String>>,
        paints: &[Paint; 256],
    ) -> Result<Vec<Self>, String> {
        // The largest piece with a rim of air.
        const SIDE: usize = 258;
        let index = |[x, y, z, _]: Voxel| {
            usize::from(x) + 1 + SIDE * (usize::from(y) + 1 + SIDE * (usize::from(z) + 1))
        };
        let densities = paints.map(|paint| if paint.material.sees_behind() { 1 } else { 2 });
        let (mut filled, mut seen) = (vec![0u8; SIDE.pow(3)], 0);
        let piece = |voxels: Result<Vec<Voxel>, String>| {
            let voxels = voxels?;
            voxels.iter().for_each(|&voxel| filled[index(voxel)] = densities[usize::from(voxel[3])]);
            let is_open = |&voxel: &Voxel| {
                let at = index(voxel);
                [1, SIDE, SIDE * SIDE]
                    .iter()
                    .any(|step| filled[at - step].min(filled[at + step]) < filled[at])
            };
            let shell: Vec<_> = voxels.iter().copied().filter(is_open).collect();
            voxels.iter().for_each(|&voxel| filled[index(voxel)] = 0);
            seen += shell.len();
            check_seen(seen)?;
            Ok(Self { voxels: voxels.len(), corners: corners(shell.iter().copied().map(position)), shell })
        };
        lists.into_iter().map(piece).collect()
    }
}

/// A piece in a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placed {
    /// Its place in the model's list.
    pub piece: usize,
    /// From a voxel's coordinates to its middle in the model. It turns by right angles only.
    pub transform: Affine3A,
}

/// A voxel model, which has at least one frame and one voxel.
#[derive(Clone, Debug)]
pub struct Model {
    pieces: Vec<Piece>,
    frames: Vec<Vec<Placed>>,
    paints: [Paint; 256],
    bounds: [Vec3; 2],
}

impl Model {
    /// How fast an animation plays.
    pub const FRAMES_A_SECOND: f32 = 8.0;

    /// A model whose `frames` place these `pieces`, or what is wrong with it.
    pub fn new(
        pieces: Vec<Piece>,
        mut frames: Vec<Vec<Placed>>,
        paints: [Paint; 256],
    ) -> Result<Self, String> {
        frames.iter_mut().for_each(|frame| frame.retain(|placed| pieces[placed.piece].voxels > 0));
        let seen = frames.iter().flatten().map(|at| pieces[at.piece].shell.len()).sum();
        if seen == 0 {
            return Err("it has no voxels, or they are all hidden".into());
        }
        check_seen(seen)?;
        let ends = |at: &Placed| pieces[at.piece].corners.map(|corner| at.transform.transform_point3(corner));
        let [least, most] = corners(frames.iter().flatten().flat_map(ends));
        Ok(Self { pieces, frames, paints, bounds: [least - 0.5, most + 0.5] })
    }

    /// How many voxels its first frame places.
    pub fn voxels(&self) -> usize {
        self.frames[0].iter().map(|placed| self.pieces[placed.piece].voxels).sum()
    }

    /// How many frames it has.
    pub fn frames(&self) -> usize {
        self.frames.len()
    }

    /// How many voxels wide, tall and deep a box round all its frames is.
    pub fn size(&self) -> IVec3 {
        (self.bounds[1] - self.bounds[0]).as_ivec3()
    }

    /// A frame as a cube for each voxel, `edge` long. The model stands on the origin.
    pub fn cubes(&self, frame: usize, edge: f32) -> Vec<Cube> {
        self.cubes_in_detail(frame, edge, &vec![Detail::Voxels; self.frames[frame].len()])
    }

    /// The voxels of a frame that can be seen, counted from the model's lowest corner, and their paints.
    fn seen(&self, frame: usize) -> impl Iterator<Item = (IVec3, u8)> {
        self.frames[frame].iter().flat_map(move |placed| {
            let cell = move |voxel| placed.transform.transform_point3(position(voxel)) - self.bounds[0];
            self.pieces[placed.piece].shell.iter().map(move |&voxel| (cell(voxel).as_ivec3(), voxel[3]))
        })
    }

    /// Where a point of the model is when that stands on the origin.
    fn standing(&self, point: Vec3) -> Vec3 {
        point - self.bounds[0] - (self.size().with_y(0) / 2).as_vec3()
    }

    /// The box of `size` voxels whose lowest one is `from`.
    fn block(&self, from: IVec3, size: IVec3, paint: u8, edge: f32) -> Cube {
        let centre = self.standing(self.bounds[0] + from.as_vec3() + size.as_vec3() / 2.0);
        Cube::new(centre * edge, size.as_vec3() * edge, self.paints[usize::from(paint)])
    }
}

fn check_seen(voxels: usize) -> Result<(), String> {
    if voxels > MOST_SEEN {
        Err(format!("it has more surface voxels than the limit of {MOST_SEEN}"))
    } else {
        Ok(())
    }
}

fn position([x, y, z, _]: Voxel) -> Vec3 {
    Vec3::new(x.into(), y.into(), z.into())
}

/// The lowest and the highest corner of the box round some points.
pub(super) fn corners(points: impl Iterator<Item = Vec3>) -> [Vec3; 2] {
    points.fold([Vec3::MAX, Vec3::MIN], |[least, most], point| [least.min(point), most.max(point)])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::Colour;
    use crate::sim::Random;

    /// A solid block, whose paints are shades of blue. The last is glass.
    fn solid(side: u8, mut paint: impl FnMut(u8, u8, u8) -> u8) -> Model {
        let cells = (0..side).flat_map(|x| (0..side).flat_map(move |y| (0..side).map(move |z| (x, y, z))));
        let mut paints: [Paint; 256] = std::array::from_fn(|blue| Colour::hex(blue as u32).into());
        paints[255].material = crate::scene::Material::Glass;
        let pieces =
            Piece::all([Ok(cells.map(|(x, y, z)| [x, y, z, paint(x, y, z)]).collect())], &paints).unwrap();
        let placed = Placed { piece: 0, transform: Affine3A::from_translation(Vec3::splat(0.5)) };
        Model::new(pieces, vec![vec![placed]], paints).unwrap()
    }

    #[test]
    fn buried_voxels_are_counted_but_not_drawn() {
        let model = solid(4, |_, _, _| 0);
        assert_eq!((model.voxels(), model.cubes(0, 1.0).len()), (64, 56));
        let in_glass = solid(5, |x, y, z| if [x, y, z] == [2; 3] { 0 } else { 255 });
        assert_eq!(in_glass.cubes(0, 1.0).len(), 125 - 27 + 1);
    }

    #[test]
    fn a_block_in_two_colours_merges_into_two_boxes_whatever_is_inside_it() {
        let model = solid(6, |x, y, z| if [x, y, z] == [2, 2, 2] { 9 } else { y / 3 });
        let boxes: Vec<_> = model.boxes(10, 1.0)[0].iter().map(|cube| (cube.centre.y, cube.size)).collect();
        assert_eq!(boxes, [(1.5, Vec3::new(6.0, 3.0, 6.0)), (4.5, Vec3::new(6.0, 3.0, 6.0))]);
    }

    #[test]
    fn merging_leaves_every_seen_voxel_in_just_one_box_of_its_own_colour() {
        let mut random = Random::new(1);
        let model = solid(8, |_, _, _| random.below(2) as u8);
        let boxes = model.boxes(1000, 1.0).remove(0);
        for voxel in model.cubes(0, 1.0) {
            let holds = |cube: &&Cube| (voxel.centre - cube.centre).abs().cmplt(cube.size / 2.0).all();
            assert_eq!(boxes.iter().filter(holds).map(|cube| cube.rgb).collect::<Vec<_>>(), [voxel.rgb]);
        }
    }

    #[test]
    fn nothing_solid_is_merged_into_the_inside_of_glass() {
        let model = solid(7, |x, y, z| if [x, y, z] == [3; 3] { 0 } else { 255 });
        let cubes = model.boxes(100, 1.0).remove(0);
        let solids = cubes.iter().filter(|cube| !cube.material.sees_behind());
        assert_eq!(Vec::from_iter(solids.map(|cube| cube.size)), [Vec3::ONE]);
    }

    #[test]
    fn only_a_large_model_loses_detail_and_only_where_it_is_too_small_to_see() {
        let (small, large) = (solid(20, |_, _, _| 0), solid(219, |x, _, _| x % 2));
        assert_eq!(small.details(0, |_, _| 0.01), [Detail::Voxels]);
        let details = [3.0, 1.9, 0.7, 0.6, 0.3].map(|pixels| large.details(0, |_, _| pixels)[0]);
        assert_eq!(details[0], Detail::Voxels);
        assert_eq!(details[1..], [1, 1, 2, 4].map(Detail::Merged));
        let outline = |cubes: Vec<Cube>| corners(cubes.iter().flat_map(Cube::bounds));
        for detail in [1, 4, 256].map(Detail::Merged) {
            assert_eq!(outline(large.cubes_in_detail(0, 0.5, &[detail])), outline(large.cubes(0, 0.5)));
        }
    }

    #[test]
    fn close_up_to_a_vast_model_its_middle_has_voxels_and_the_rest_keeps_its_shape() {
        let Model { pieces, paints, .. } = solid(100, |_, _, _| 0);
        let in_a_row = |x: i32| Placed {
            piece: 0,
            transform: Affine3A::from_translation(Vec3::X * 100.0 * x as f32 + 0.5),
        };
        let details = Model::new(pieces, vec![(0..50).map(in_a_row).collect()], paints)
            .unwrap()
            .details(0, |_, _| 500.0);
        assert_eq!(
            [0, 25, 49].map(|piece| details[piece]),
            [Detail::Merged(1), Detail::Voxels, Detail::Merged(1)]
        );
    }

    #[test]
    fn a_model_too_intricate_for_its_boxes_gets_coarser_and_keeps_its_size() {
        let mut random = Random::new(1);
        let boxes = solid(31, |_, _, _| random.below(200) as u8).boxes(300, 1.0).remove(0);
        let [least, most] =
            corners(boxes.iter().flat_map(|at| [-0.5, 0.5].map(|way| at.centre + at.size * way)));
        assert!((50..=300).contains(&boxes.len()), "{}", boxes.len());
        assert_eq!(most - least, Vec3::splat(31.0));
    }
}
