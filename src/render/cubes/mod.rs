//! How cubes get to the screen. For each pass the CPU lists the faces that may show, on all cores,
//! and the vertex shader builds them from that list. `docs/geometry.md` tells the story.

mod faces;
mod footprint;
mod job;
mod moving;
mod occlusion;
mod packed;
mod page;
mod sight;
mod still;
mod tree;
mod wide;

use glam::{Mat4, UVec2};

use super::Gpu;
use crate::scene::{Batch, Cube};
use job::Workers;
use moving::Moving;
use occlusion::Occlusion;
use page::{Page, Pages};
use sight::Sight;
use still::Still;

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
    moving: Moving,
    culling: Culling,
    occlusion: Occlusion,
    workers: Workers,
}

impl Cubes {
    /// The bind group that `shaders/cube.wgsl` uses.
    pub const GROUP: u32 = 1;

    /// Holds no cubes yet.
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            pages: Pages::new(&gpu.device),
            still: Vec::new(),
            moving: Moving::default(),
            culling: Culling::default(),
            occlusion: Occlusion::default(),
            workers: Workers::default(),
        }
    }

    /// What a pipeline has at [`Cubes::GROUP`].
    pub fn layout(&self) -> &wgpu::BindGroupLayout {
        &self.pages.layout
    }

    /// Chooses what the next pass draws, of still `batches` and moving `cubes`, and records its upload.
    /// `encoder` has to be submitted.
    pub fn cull(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        batches: &[Batch],
        cubes: &[Cube],
        view: &View,
    ) {
        self.keep_batches(batches);
        self.culling = view.culling;
        let Self { pages, still, moving, occlusion, workers, .. } = self;
        let sight = Sight::new(view);
        let still_cubes: usize = batches.iter().map(|batch| batch.cubes().len()).sum();
        occlusion.clear(view.size, still_cubes + cubes.len());
        for still in still {
            still.cull(&sight, occlusion, workers, pages, encoder);
        }
        moving.cull(cubes, &sight, occlusion, workers, pages, encoder);
        pages.finish_uploads(encoder);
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
        self.all_pages().map(|page| page.drawn).sum()
    }

    /// How many bytes every [`cull`](Cubes::cull) so far has uploaded, but for still cubes themselves.
    pub fn uploaded(&self) -> u64 {
        self.pages.uploaded
    }

    /// The GPU memory that the cubes take.
    pub fn bytes(&self) -> u64 {
        self.all_pages().map(Page::bytes).sum()
    }

    /// Moving cubes come first, as they mostly stand in front of still ones.
    fn all_pages(&self) -> impl Iterator<Item = &Page> {
        self.moving.pages.iter().chain(self.still.iter().flat_map(Still::pages))
    }

    /// Uploads the batches that are new, and lets go of those that are no longer shown.
    fn keep_batches(&mut self, batches: &[Batch]) {
        for (place, batch) in batches.iter().enumerate() {
            let found = (place..self.still.len()).find(|&index| self.still[index].batch == *batch);
            let found = found.unwrap_or_else(|| {
                self.still.push(Still::new(batch, &self.pages));
                self.still.len() - 1
            });
            self.still.swap(place, found);
        }
        self.still.truncate(batches.len());
    }
}
