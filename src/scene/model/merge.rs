//! Merges a model's voxels into few boxes.

use glam::IVec3;

use super::Model;
use crate::scene::Cube;

/// The most cells that are laid out for all of a model's frames together.
const MOST_CELLS: usize = 1 << 24;
/// A grid is no finer than this many cells for each box that may come of it.
const CELLS_PER_BOX: usize = 512;

impl Model {
    /// Each frame as at most `most` boxes, for voxels `edge` long. The model stands on the origin.
    /// One that would need more boxes is drawn with larger voxels.
    pub fn boxes(&self, most: usize, edge: f32) -> Vec<Vec<Cube>> {
        let room = (most * CELLS_PER_BOX).min(MOST_CELLS / self.frames()) as f32;
        let coarsen = |step: i32| step + 1 + step / 4;
        let mut step = 1;
        while Grid::size(self.size(), step).as_vec3().element_product() > room {
            step = coarsen(step);
        }
        let merged = |frame| loop {
            let mut grid = Grid::new(self.size(), step, self.seen(frame));
            // Behind glass nothing is out of sight.
            if !grid.cells.iter().any(|&cell| matches!(cell, Cell::Painted(paint) if self.paints[usize::from(paint)].material.sees_behind())) {
                grid.bury_the_inside();
            }
            let boxes: Vec<_> = grid.boxes().take(most + 1).collect();
            let cube = |&(from, size, paint): &(IVec3, IVec3, u8)| {
                self.block(from * step, (size * step).min(self.size() - from * step), paint, edge)
            };
            if boxes.len() <= most {
                return boxes.iter().map(cube).collect();
            }
            step = coarsen(step);
        };
        (0..self.frames()).map(merged).collect()
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Cell {
    /// Open air, or already in a box.
    Taken,
    /// Out of sight, so that a box of any paint may pass through it.
    Buried,
    Painted(u8),
}

/// Voxels in cells of `step` a side, with a rim of air.
pub(super) struct Grid {
    size: IVec3,
    cells: Vec<Cell>,
}

impl Grid {
    fn size(voxels: IVec3, step: i32) -> IVec3 {
        (voxels + step - 1) / step + 2
    }

    /// A grid for the voxels that can be `seen` of a block that is `size` large.
    pub fn new(size: IVec3, step: i32, seen: impl Iterator<Item = (IVec3, u8)>) -> Self {
        let size = Self::size(size, step);
        let mut grid = Self { size, cells: vec![Cell::Taken; size.element_product() as usize] };
        for (voxel, paint) in seen {
            let index = grid.index(voxel / step + 1);
            grid.cells[index] = Cell::Painted(paint);
        }
        grid
    }

    /// Air is what can be reached from a corner. A step off a row's end lands in the rim again.
    fn bury_the_inside(&mut self) {
        self.cells.iter_mut().filter(|cell| **cell == Cell::Taken).for_each(|cell| *cell = Cell::Buried);
        let strides = IVec3::AXES.map(|axis| self.index(axis));
        let mut front = std::collections::VecDeque::from([0usize]);
        while let Some(index) = front.pop_front() {
            for next in strides.into_iter().flat_map(|stride| [index + stride, index.wrapping_sub(stride)]) {
                if let Some(cell @ Cell::Buried) = self.cells.get_mut(next) {
                    *cell = Cell::Taken;
                    front.push_back(next);
                }
            }
        }
    }

    fn index(&self, cell: IVec3) -> usize {
        (cell.x + self.size.x * (cell.y + self.size.y * cell.z)) as usize
    }

    /// Each box's lowest cell, size and paint. A box grows as far as it can along x, then y, then z.
    pub fn boxes(mut self) -> impl Iterator<Item = (IVec3, IVec3, u8)> {
        cells(IVec3::ZERO, self.size).filter_map(move |from| {
            let Cell::Painted(paint) = self.cells[self.index(from)] else { return None };
            let fits = |cell| [Cell::Buried, Cell::Painted(paint)].contains(&self.cells[self.index(cell)]);
            let mut size = IVec3::ONE;
            for axis in IVec3::AXES {
                while cells(from + size * axis, size - size * axis + axis).all(fits) {
                    size += axis;
                }
            }
            for cell in cells(from, size) {
                let index = self.index(cell);
                self.cells[index] = Cell::Taken;
            }
            Some((from - 1, size, paint))
        })
    }
}

fn cells(from: IVec3, size: IVec3) -> impl Iterator<Item = IVec3> {
    let rows = (0..size.z).flat_map(move |z| (0..size.y).map(move |y| (y, z)));
    rows.flat_map(move |(y, z)| (0..size.x).map(move |x| from + IVec3::new(x, y, z)))
}
