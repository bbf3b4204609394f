//! How cubes get to the screen. For each pass the CPU lists the faces that may show, on all cores,
//! and the vertex shader builds them from that list. `docs/geometry.md` tells the story.

mod faces;
mod occlusion;
mod packed;
mod page;
mod sight;
mod tree;

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Mutex;

use glam::{Mat4, UVec2};
use rayon::prelude::*;

use super::Gpu;
use crate::scene::{Batch, Cube, Scene};
use faces::Faces;
use occlusion::Occlusion;
use packed::Packed;
use page::{Page, Pages};
use sight::Sight;
use tree::{CLUSTER, Tree};

/// How many cubes a thread takes at a time. A small scene is one job, and wakes no other thread.
const CUBES_PER_JOB: usize = 2048;
/// There is room for at least this many moving cubes.
const FEWEST_MOVING: usize = 256;

/// What a pass sees.
#[derive(Clone, Copy, Debug)]
pub struct View {
    /// Perspective or orthographic, with depth reversed: 1 is near and 0 is far.
    pub clip_from_world: Mat4,
    /// The pass's size in pixels.
    pub size: UVec2,
    /// The pass's samples per pixel.
    pub samples: u32,
    /// What may be left out.
    pub culling: Culling,
}

/// What a pass's shaders allow to be left out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Culling {
    /// Cubes are opaque and stay where they are: only faces that may show are drawn.
    #[default]
    Solid,
    /// Cubes hide nothing: all six faces of each one in view are drawn, the far ones first.
    SeeThrough,
    /// Vertices may go anywhere: all six faces of every cube are drawn.
    Off,
}

/// The cubes of a scene on the GPU, drawn with the caller's pipeline.
///
/// Call [`cull`](Cubes::cull) before each pass and [`draw`](Cubes::draw) within it. The pipeline has
/// no vertex buffers and draws a triangle list, with the corners that `shaders/cube.wgsl` gives.
pub struct Cubes {
    pages: Pages,
    still: Vec<Still>,
    moving: Vec<Page>,
    culling: Culling,
    drawn: usize,
    // The rest is kept only so that a steady frame allocates nothing.
    occlusion: Occlusion,
    clusters: Vec<Range<usize>>,
    jobs: Vec<Job>,
}

/// A batch that has been sorted and uploaded.
struct Still {
    batch: Batch,
    parts: Vec<(Tree, Page)>,
}

/// What a thread found among its share of the cubes.
#[derive(Default)]
struct Job {
    /// The cubes that may show, by number, and their faces.
    kept: Vec<(usize, Faces)>,
    /// The same for the GPU.
    listed: Vec<u32>,
}

impl Cubes {
    /// The bind group that `shaders/cube.wgsl` uses.
    pub const GROUP: u32 = 1;

    /// Holds no cubes yet.
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            pages: Pages::new(&gpu.device),
            still: Vec::new(),
            moving: Vec::new(),
            culling: Culling::default(),
            drawn: 0,
            occlusion: Occlusion::default(),
            clusters: Vec::new(),
            jobs: Vec::new(),
        }
    }

    /// What a pipeline has at [`Cubes::GROUP`].
    pub fn layout(&self) -> &wgpu::BindGroupLayout {
        &self.pages.layout
    }

    /// Chooses what the next pass draws, and records its upload. `encoder` has to be submitted.
    pub fn cull(&mut self, encoder: &mut wgpu::CommandEncoder, scene: &Scene, view: &View) {
        let sight = Sight::new(view);
        (self.culling, self.drawn) = (view.culling, 0);
        self.occlusion.clear(view.size);
        self.keep_batches(encoder, &scene.still);
        self.cull_still(encoder, &sight);
        self.cull_moving(encoder, &scene.moving, &sight);
        self.pages.finish_uploads(encoder);
    }

    /// Draws what the last [`cull`](Cubes::cull) chose, with the pipeline that is set.
    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        if self.culling != Culling::Solid {
            self.pages.draw(pass, self.all_pages(), true);
        }
        self.pages.draw(pass, self.all_pages(), false);
    }

    /// How many cubes the last [`cull`](Cubes::cull) chose.
    pub fn drawn(&self) -> usize {
        self.drawn
    }

    /// The GPU memory that the cubes take.
    pub fn bytes(&self) -> u64 {
        self.all_pages().map(Page::bytes).sum()
    }

    /// Moving cubes come first, as they mostly stand in front of still ones.
    fn all_pages(&self) -> impl Iterator<Item = &Page> {
        self.moving.iter().chain(self.still.iter().flat_map(|still| &still.parts).map(|(_, page)| page))
    }

    /// Uploads the batches that are new, and lets go of those that are no longer shown.
    fn keep_batches(&mut self, encoder: &mut wgpu::CommandEncoder, batches: &[Batch]) {
        for (place, batch) in batches.iter().enumerate() {
            let found = (place..self.still.len()).find(|&index| self.still[index].batch == *batch);
            let found = found.unwrap_or_else(|| {
                self.still.push(Still::new(batch, &mut self.pages, encoder));
                self.still.len() - 1
            });
            self.still.swap(place, found);
        }
        self.still.truncate(batches.len());
    }

    fn cull_still(&mut self, encoder: &mut wgpu::CommandEncoder, sight: &Sight) {
        for (tree, page) in self.still.iter_mut().flat_map(|still| &mut still.parts) {
            self.clusters.clear();
            tree.search(sight, &mut self.occlusion, &mut self.clusters);
            let shares = self.clusters.par_chunks(CUBES_PER_JOB / CLUSTER);
            let jobs = first_jobs(&mut self.jobs, shares.len());
            shares.zip(&mut *jobs).for_each(|(clusters, job)| {
                let members =
                    clusters.iter().cloned().flatten().map(|number| (number, &tree.members[number]));
                job.keep(members.map(|(number, (cube, open))| (number, cube, *open)), sight, &self.occlusion);
                job.kept.iter().for_each(|&(number, faces)| faces.list(number, &mut job.listed));
            });
            self.drawn += jobs.iter().map(|job| job.kept.len()).sum::<usize>();
            self.pages.upload_faces(encoder, page, jobs.iter().map(|job| &job.listed[..]));
        }
    }

    fn cull_moving(&mut self, encoder: &mut wgpu::CommandEncoder, cubes: &[Cube], sight: &Sight) {
        let most = self.pages.most_cubes;
        self.moving.truncate(cubes.len().div_ceil(most));
        for (index, cubes) in cubes.chunks(most).enumerate() {
            if self.moving.get(index).is_none_or(|page| page.capacity() < cubes.len()) {
                // Room to grow, within 48 bytes a cube for all but small scenes.
                let capacity = (cubes.len() + cubes.len() / 16).max(FEWEST_MOVING).min(most);
                self.moving.truncate(index);
                self.moving.push(self.pages.page(capacity));
            }
            let shares = cubes.par_chunks(CUBES_PER_JOB);
            let jobs = first_jobs(&mut self.jobs, shares.len());
            self.pages.upload_cubes(encoder, &self.moving[index], |slots| {
                // Only cubes that may show are packed. Each job takes the next free slots for its own.
                let (capacity, free) = (slots.len(), Mutex::new(slots));
                let take = |count: usize| {
                    let mut free = free.lock().expect("no job panics");
                    (capacity - free.len(), free.split_off(..count).expect("every cube has a slot"))
                };
                shares.zip(&mut *jobs).for_each(|(cubes, job)| {
                    job.keep(
                        cubes.iter().enumerate().map(|(number, cube)| (number, cube, Faces::ALL)),
                        sight,
                        &self.occlusion,
                    );
                    let (first, slots) = take(job.kept.len());
                    slots.write_iter(job.kept.iter().map(|&(number, _)| Packed::bytes(&cubes[number])));
                    (first..).zip(&job.kept).for_each(|(slot, (_, faces))| faces.list(slot, &mut job.listed));
                });
                let taken = take(0).0;
                self.drawn += taken;
                taken
            });
            self.pages.upload_faces(encoder, &mut self.moving[index], jobs.iter().map(|job| &job.listed[..]));
        }
    }
}

impl Still {
    fn new(batch: &Batch, pages: &mut Pages, encoder: &mut wgpu::CommandEncoder) -> Self {
        let (mut cubes, most) = (Cow::from(batch.cubes()), pages.most_cubes);
        // One cube that is not a number would spoil the bounds of all the others.
        let finite =
            |cube: &Cube| cube.centre.is_finite() && cube.size.is_finite() && cube.rotation.is_finite();
        if !cubes.iter().all(finite) {
            cubes.to_mut().retain(finite);
        }
        let open = faces::uncovered(&cubes);
        let parts = cubes.chunks(most).zip(open.chunks(most)).map(|(cubes, open)| {
            let (tree, page) = (Tree::new(cubes, open), pages.page(cubes.len()));
            pages.upload_cubes(encoder, &page, |slots| {
                slots.write_iter(tree.members.iter().map(|(cube, _)| Packed::bytes(cube)));
                cubes.len()
            });
            (tree, page)
        });
        Self { batch: batch.clone(), parts: parts.collect() }
    }
}

impl Job {
    /// Starts again with those of `cubes` that may show. Each comes with its number and open faces.
    fn keep<'a>(
        &mut self,
        cubes: impl Iterator<Item = (usize, &'a Cube, Faces)>,
        sight: &Sight,
        occlusion: &Occlusion,
    ) {
        self.kept.clear();
        self.listed.clear();
        let seen = cubes.map(|(number, cube, open)| (number, sight.faces(&cube.into(), open, occlusion)));
        seen.filter(|&(_, faces)| faces != Faces::NONE).for_each(|kept| self.kept.push(kept));
    }
}

fn first_jobs(jobs: &mut Vec<Job>, count: usize) -> &mut [Job] {
    jobs.resize_with(count.max(jobs.len()), Job::default);
    &mut jobs[..count]
}
