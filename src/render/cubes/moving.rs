//! Moving cubes: culled, and then packed straight into the upload, on all cores.

use std::sync::Mutex;

use rayon::prelude::*;

use super::faces::Faces;
use super::job::{CUBES_PER_JOB, Workers};
use super::occlusion::Occlusion;
use super::packed::Packed;
use super::page::{Page, Pages};
use super::sight::Sight;
use crate::scene::Cube;

/// There is room for at least this many.
const FEWEST: usize = 256;

/// The pages that moving cubes are sent to.
#[derive(Default)]
pub struct Moving {
    pub pages: Vec<Page>,
}

impl Moving {
    /// Uploads the cubes that may show, and the list of their faces.
    pub fn cull(
        &mut self,
        cubes: &[Cube],
        sight: &Sight,
        occlusion: &Occlusion,
        workers: &mut Workers,
        pages: &mut Pages,
        encoder: &mut wgpu::CommandEncoder,
    ) {
        self.pages.truncate(cubes.len().div_ceil(pages.most_cubes));
        for (index, cubes) in cubes.chunks(pages.most_cubes).enumerate() {
            if self.pages.get(index).is_none_or(|page| page.capacity() < cubes.len()) {
                // As much room to grow as 48 bytes a cube allows.
                let capacity = (cubes.len() + cubes.len() / 16).max(FEWEST).min(pages.most_cubes);
                self.pages.truncate(index);
                self.pages.push(pages.empty_page(capacity));
            }
            let mut jobs = &[][..];
            pages.upload_cubes(encoder, &self.pages[index], |slots| {
                // Each job takes the next free slots, once it knows how many it needs.
                let (capacity, free) = (slots.len(), Mutex::new(slots));
                let take = |count: usize| {
                    let mut free = free.lock().expect("no job panics");
                    (capacity - free.len(), free.split_off(..count).expect("every cube has a slot"))
                };
                jobs = workers.share(cubes.par_chunks(CUBES_PER_JOB), |cubes, job| {
                    job.cull(
                        cubes,
                        std::slice::from_ref(&(0..cubes.len())),
                        |_| Faces::ALL,
                        sight,
                        occlusion,
                    );
                    job.sort_by_tile(cubes, sight);
                    let (first, slots) = take(job.kept().len());
                    slots.write_iter(job.kept().map(|number| Packed::bytes(&cubes[number])));
                    job.list(|place, _| first as u32 + place);
                });
                take(0).0
            });
            pages.upload_faces(encoder, &mut self.pages[index], jobs);
        }
    }
}
