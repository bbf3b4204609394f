//! A batch of still cubes: sorted and uploaded once, and after that only searched.

use rayon::prelude::*;

use super::faces::{self, Faces};
use super::job::{CUBES_PER_JOB, Workers};
use super::occlusion::Occlusion;
use super::page::{Page, Pages};
use super::sight::Sight;
use super::tree::{CLUSTER, Tree};
use crate::scene::{Batch, Cube};

/// A batch that is ready to draw.
pub struct Still {
    pub batch: Batch,
    parts: Vec<(Tree, Page)>,
}

impl Still {
    pub fn new(batch: &Batch, pages: &Pages) -> Self {
        let (cubes, open) = (batch.cubes(), faces::uncovered(batch.cubes()));
        // Buried cubes get trees of their own, which most views dismiss at the root.
        let (buried, outer): (Vec<usize>, Vec<usize>) = (0..cubes.len())
            .filter(|&number| is_finite(&cubes[number]))
            .partition(|&number| open[number] == Faces::NONE);
        let parts = outer.chunks(pages.most_cubes).chain(buried.chunks(pages.most_cubes)).map(|numbers| {
            let tree = Tree::new(numbers, cubes, &open);
            let page = pages.page_of(&tree.cubes);
            (tree, page)
        });
        Self { batch: batch.clone(), parts: parts.collect() }
    }

    pub fn pages(&self) -> impl Iterator<Item = &Page> {
        self.parts.iter().map(|(_, page)| page)
    }

    /// Uploads the list of faces that may show, and adds the large cubes among them to `occlusion`.
    pub fn cull(
        &mut self,
        sight: &Sight,
        occlusion: &mut Occlusion,
        workers: &mut Workers,
        pages: &mut Pages,
        encoder: &mut wgpu::CommandEncoder,
    ) {
        for (tree, page) in &mut self.parts {
            tree.search(sight, occlusion);
            let jobs = workers.share(tree.found().par_chunks(CUBES_PER_JOB / CLUSTER), |clusters, job| {
                job.cull(&tree.cubes, clusters, |number| tree.open[number], sight, occlusion);
                job.list(|_, number| number);
            });
            pages.upload_faces(encoder, page, jobs);
        }
    }
}

/// One cube that is not would spoil the bounds of all the others.
fn is_finite(cube: &Cube) -> bool {
    cube.centre.is_finite() && cube.size.is_finite() && cube.rotation.is_finite()
}
