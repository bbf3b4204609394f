//! Levels of detail (LOD), for models whose voxels are too many to draw and too small to see.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;
use rayon::prelude::*;

use super::merge::Grid;
use super::{Model, Piece, Placed, position};
use crate::scene::Cube;

/// A frame with no more voxels in the open than this is always drawn voxel for voxel.
const FEW: usize = 1 << 18;
/// The edges between voxels that are narrower than so many pixels do not show.
const PIXELS_OF_A_VOXEL: f32 = 2.0;
/// A coarser cell is no wider than so many pixels.
const PIXELS_OF_A_CELL: f32 = 1.25;
/// At most so many voxels get a cube each, from the model's middle outward. The rest are merged.
const MOST_VOXELS: usize = 2 << 20;
/// A frame that would have more cubes than this gets wider cells, even if that shows.
const MOST_CUBES: usize = 6 << 20;
const WIDEST_CELL: u16 = 256;

/// How a piece is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// A cube for each voxel.
    Voxels,
    /// In cells so many voxels wide, of which neighbours of one paint are one box.
    Merged(u16),
}

impl Detail {
    /// The widest cells that do not show, where a voxel is so many pixels wide.
    fn merged(pixels: f32) -> Self {
        let widest = ((PIXELS_OF_A_CELL / pixels) as u16).clamp(1, WIDEST_CELL);
        Self::Merged(1 << widest.ilog2())
    }

    fn with_wider_cells(self) -> Self {
        match self {
            Self::Voxels => self,
            Self::Merged(step) => Self::Merged((step * 2).min(WIDEST_CELL)),
        }
    }
}

impl Model {
    /// The detail for each piece of a frame. `pixels` says how wide a voxel may be on the screen within a
    /// sphere, which it gets as a centre and a radius. These are in voxels, with the model standing on the origin.
    pub fn details(&self, frame: usize, pixels: impl Fn(Vec3, f32) -> f32) -> Vec<Detail> {
        let placed = &self.frames[frame];
        let mut details = vec![Detail::Voxels; placed.len()];
        if placed.iter().map(|it| self.pieces[it.piece].shell.len()).sum::<usize>() <= FEW {
            return details;
        }
        let centre = |it: &Placed| {
            let [least, most] = self.pieces[it.piece].corners;
            self.standing(it.transform.transform_point3(least.midpoint(most)))
        };
        let mut outward = Vec::from_iter(placed.iter().zip(&mut details));
        outward.sort_by_cached_key(|(it, _)| centre(it).length() as u32);
        let mut room = MOST_VOXELS;
        for (it, detail) in outward {
            let Piece { shell, corners: [least, most], .. } = &self.pieces[it.piece];
            let pixels = pixels(centre(it), least.distance(*most) / 2.0 + 1.0);
            if pixels >= PIXELS_OF_A_VOXEL && shell.len() <= room {
                room -= shell.len();
            } else {
                *detail = Detail::merged(pixels);
            }
        }
        details
    }

    /// A frame with its pieces in these `details`, for voxels `edge` long. The model stands on the origin.
    pub fn cubes_in_detail(&self, frame: usize, edge: f32, details: &[Detail]) -> Vec<Cube> {
        let placed = || self.frames[frame].iter().zip(details);
        // A piece that is placed many times is merged once.
        let wanted = BTreeSet::from_iter(placed().map(|(placed, &detail)| (placed.piece, detail)));
        let boxes: BTreeMap<_, _> =
            wanted.into_par_iter().map(|key| (key, self.boxes_of(key.0, key.1))).collect();
        let boxes_of = |placed: &Placed, detail| &boxes[&(placed.piece, detail)];
        let count = placed().map(|(placed, &detail)| boxes_of(placed, detail).len()).sum();
        let coarser = Vec::from_iter(details.iter().map(|detail| detail.with_wider_cells()));
        if count > MOST_CUBES && coarser != details {
            drop(boxes);
            return self.cubes_in_detail(frame, edge, &coarser);
        }
        let mut cubes = Vec::with_capacity(count);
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
        // No box passes through the inside here, as its hidden faces would be drawn over again and again.
        let boxes = Grid::new(most - least + 1, step, voxels).boxes();
        let ends = boxes.map(|(from, size, paint)| {
            let ends = [least + from * step, most.min(least + (from + size) * step - 1)];
            ends.map(|end| [end.x as u8, end.y as u8, end.z as u8, paint])
        });
        ends.collect()
    }
}
