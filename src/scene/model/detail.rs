//! Levels of detail (LOD), for models whose voxels are too many to draw and too small to see.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;
use rayon::prelude::*;

use super::merge::Grid;
use super::{Model, Placed, position};
use crate::scene::Cube;

/// A frame with no more voxels in the open than this is always drawn voxel for voxel.
const FEW: usize = 1 << 18;
/// The edges between voxels that are narrower than so many pixels do not show.
const PIXELS_OF_A_VOXEL: f32 = 2.0;
/// A coarser cell is no wider than so many pixels.
const PIXELS_OF_A_CELL: f32 = 1.25;
/// Detail gives way until a frame has about this many cubes at most.
const MOST_CUBES: usize = 4 << 20;
const WIDEST_CELL: f32 = 256.0;

/// How a piece is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// A cube for each voxel.
    Voxels,
    /// In cells so many voxels wide, of which neighbours of one paint are one box.
    Merged(u16),
}

impl Detail {
    fn for_pixels(voxel: f32) -> Self {
        let widest = (PIXELS_OF_A_CELL / voxel).clamp(1.0, WIDEST_CELL) as u16;
        if voxel >= PIXELS_OF_A_VOXEL { Self::Voxels } else { Self::Merged(1 << widest.ilog2()) }
    }

    /// Roughly the most cubes that come of a surface of so many voxels.
    fn cubes(self, voxels: usize) -> usize {
        match self {
            Self::Voxels => voxels,
            Self::Merged(step) => voxels / (2 * usize::from(step).pow(2)),
        }
    }
}

impl Model {
    /// The detail for each piece of a frame. `pixels` says how wide a voxel may be on the screen within a
    /// sphere, which it gets as a centre and a radius. These are in voxels, with the model standing on the origin.
    pub fn details(&self, frame: usize, pixels: impl Fn(Vec3, f32) -> f32) -> Vec<Detail> {
        let sizes = |placed: &Placed| {
            let piece = &self.pieces[placed.piece];
            let [least, most] = piece.corners;
            let centre = self.standing(placed.transform.transform_point3(least.midpoint(most)));
            (piece.shell.len(), pixels(centre, least.distance(most) / 2.0 + 1.0))
        };
        let sizes = Vec::from_iter(self.frames[frame].iter().map(sizes));
        if sizes.iter().map(|(voxels, _)| voxels).sum::<usize>() <= FEW {
            return vec![Detail::Voxels; sizes.len()];
        }
        let scaled = |scale: f32| {
            sizes.iter().map(move |&(voxels, pixels)| (voxels, Detail::for_pixels(pixels * scale)))
        };
        let fits = |&scale: &f32| {
            scaled(scale).map(|(voxels, detail)| detail.cubes(voxels)).sum::<usize>() <= MOST_CUBES
        };
        let scale = (0..100).map(|step| 0.8f32.powi(step)).find(fits).unwrap_or(0.0);
        scaled(scale).map(|(_, detail)| detail).collect()
    }

    /// A frame with its pieces in these `details`, for voxels `edge` long. The model stands on the origin.
    pub fn cubes_in_detail(&self, frame: usize, edge: f32, details: &[Detail]) -> Vec<Cube> {
        let placed = || self.frames[frame].iter().zip(details);
        // A piece that is placed many times is merged once.
        let wanted = BTreeSet::from_iter(placed().map(|(placed, &detail)| (placed.piece, detail)));
        let boxes: BTreeMap<_, _> =
            wanted.into_par_iter().map(|key| (key, self.boxes_of(key.0, key.1))).collect();
        let boxes_of = |placed: &Placed, detail| &boxes[&(placed.piece, detail)];
        let mut cubes =
            Vec::with_capacity(placed().map(|(placed, &detail)| boxes_of(placed, detail).len()).sum());
        for (placed @ Placed { transform, .. }, &detail) in placed() {
            cubes.extend(boxes_of(placed, detail).iter().map(|&[first, last]| {
                let [from, to] = [first, last].map(|voxel| transform.transform_point3(position(voxel)));
                let size = (to - from).abs() + 1.0;
                Cube::new(
                    self.standing(from.midpoint(to)) * edge,
                    size * edge,
                    self.paints[usize::from(first[3])],
                )
            }));
        }
        cubes
    }

    /// The first and the last voxel of each of a piece's boxes.
    fn boxes_of(&self, piece: usize, detail: Detail) -> Vec<[super::Voxel; 2]> {
        let piece = &self.pieces[piece];
        let Detail::Merged(step) = detail else {
            return piece.shell.iter().map(|&voxel| [voxel; 2]).collect();
        };
        let ([least, most], step) = (piece.corners.map(|corner| corner.as_ivec3()), i32::from(step));
        let voxels = piece.shell.iter().map(|&voxel| (position(voxel).as_ivec3() - least, voxel[3]));
        let boxes = Grid::new(most - least + 1, step, voxels, &self.paints).boxes();
        let ends = boxes.map(|(from, size, paint)| {
            let ends = [least + from * step, most.min(least + (from + size) * step - 1)];
            ends.map(|end| [end.x as u8, end.y as u8, end.z as u8, paint])
        });
        ends.collect()
    }
}
