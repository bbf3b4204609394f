//! How cubes get to the screen. They stay on the GPU, where compute shaders list the faces that may
//! show, and the vertex shader builds them from that list. `docs/geometry.md` tells the story.

mod clusters;
mod culler;
mod faces;
mod kernels;
mod moving;
mod packed;
mod page;
mod still;
mod view;

pub use view::{Culling, Round, View};

use std::sync::Arc;

use wgpu::util::{BufferInitDescriptor, DeviceExt, StagingBelt};

use super::Gpu;
use super::readback::Readback;
use crate::problem::Problem;
use crate::scene::{Batch, Cube};
use culler::Culler;
use kernels::Kernels;
use packed::Packed;
use page::{FACES_PER_INSTANCE, Page};

/// Looking for hidden cubes costs a little for each sample, and pays when there is a cube for so many.
const SAMPLES_PER_CUBE: usize = 32;
/// Small uploads share staging buffers of this size.
const STAGING_BYTES: u64 = 32 << 10;

/// The cubes of a scene on the GPU, drawn with the caller's pipeline.
///
/// Call [`update`](Cubes::update) once a frame. Then for each of a view's [`rounds`](Cubes::rounds),
/// [`cull`](Cubes::cull), begin a pass and [`draw`](Cubes::draw). The pipeline has no vertex buffers and
/// draws a triangle list, with the corners that `shaders/cube.wgsl` gives.
pub struct Cubes {
    gpu: Gpu,
    kernels: Arc<Kernels>,
    culler: Culler,
    /// A run of quads.
    indices: wgpu::Buffer,
    /// Memory that the CPU writes and the GPU copies from, used again when the GPU is done.
    belt: StagingBelt,
    still: Vec<(Batch, Vec<Page>)>,
    moving: Vec<Page>,
    culling: Culling,
    /// Whether this frame has a batch that the last had not.
    has_new_batch: bool,
    uploaded: u64,
    readback: Readback,
    drawn: u32,
}

impl Cubes {
    /// The bind group that `shaders/cube.wgsl` uses.
    pub const GROUP: u32 = 1;

    /// Holds no cubes yet.
    pub fn new(gpu: &Gpu) -> Self {
        Self::with_kernels(gpu, Arc::new(Kernels::new(&gpu.device)))
    }

    /// Another that holds no cubes, and shares this one's compiled shaders.
    #[must_use]
    pub fn sibling(&self) -> Self {
        Self::with_kernels(&self.gpu, self.kernels.clone())
    }

    fn with_kernels(gpu: &Gpu, kernels: Arc<Kernels>) -> Self {
        let quad = |face: u16| [0, 1, 2, 2, 1, 3].map(|corner| face * 4 + corner);
        let indices = gpu.device.create_buffer_init(&BufferInitDescriptor {
            label: Some("run of faces"),
            contents: bytemuck::cast_slice(&Vec::from_iter((0..FACES_PER_INSTANCE as u16).map(quad))),
            usage: wgpu::BufferUsages::INDEX,
        });
        Self {
            gpu: gpu.clone(),
            culler: Culler::new(&gpu.device, kernels.clone()),
            kernels,
            indices,
            belt: StagingBelt::new(gpu.device.clone(), STAGING_BYTES),
            still: Vec::new(),
            moving: Vec::new(),
            culling: Culling::default(),
            has_new_batch: false,
            uploaded: 0,
            readback: Readback::new(&gpu.device, size_of::<u32>() as u64),
            drawn: 0,
        }
    }

    /// What a pipeline has at [`Cubes::GROUP`].
    pub fn layout(device: &wgpu::Device) -> wgpu::BindGroupLayout {
        kernels::drawing_layout(device)
    }

    /// Begins a frame with these still `batches` and moving `cubes`. `encoder` has to be submitted.
    pub fn update(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        batches: &[Batch],
        cubes: &[Cube],
        culling: Culling,
    ) {
        // A page's list has room for as many faces as the culling leaves.
        if std::mem::replace(&mut self.culling, culling) != culling {
            self.still.clear();
            self.moving.clear();
        }
        self.keep_batches(batches);
        let most = Page::most_cubes(&self.gpu.device);
        self.moving.truncate(cubes.len().div_ceil(most));
        for (index, cubes) in cubes.chunks(most).enumerate() {
            if self.moving.get(index).is_none_or(|page| page.capacity() < cubes.len()) {
                let capacity = moving::room_for(cubes.len()).min(most);
                self.moving.truncate(index);
                self.moving.push(Page::new(&self.gpu.device, &self.kernels, capacity, culling));
            }
            moving::upload(&mut self.belt, encoder, &mut self.moving[index], cubes);
        }
        self.uploaded += (cubes.len() * size_of::<Packed>()) as u64;
        self.belt.discard_free_chunks();
        self.belt.finish_and_recall_on_submit(encoder);
    }

    /// The rounds in which a view is drawn. This is *two-pass occlusion culling*: what was seen in the last
    /// frame is drawn first, and hides most of the rest.
    pub fn rounds(&self, view: &View) -> &'static [Round] {
        use Round::{Remembered, Tested, Whole};
        let is_readable = view.depth.texture().usage().contains(wgpu::TextureUsages::TEXTURE_BINDING);
        let count: usize = self.pages().map(|page| page.count).sum();
        let is_crowded = count * SAMPLES_PER_CUBE >= view.size().element_product() as usize;
        if self.culling != Culling::Solid || !is_readable || !is_crowded {
            &[Whole]
        } else if self.has_new_batch || !self.culler.knows(view) {
            // With nothing to remember, a few clusters hide some of the next few, and so on.
            &[Remembered, Tested(64), Tested(32), Tested(16), Tested(8), Tested(4), Tested(2), Tested(1)]
        } else {
            &[Remembered, Tested(1)]
        }
    }

    /// Chooses what the next pass draws. `encoder` has to be submitted.
    pub fn cull(&mut self, encoder: &mut wgpu::CommandEncoder, view: &View, round: Round) {
        if !self.is_empty() {
            let pages = self.moving.iter().chain(self.still.iter().flat_map(|(_, pages)| pages));
            self.culler.cull(encoder, view, self.culling, round, pages);
        }
    }

    /// Draws what the last [`cull`](Cubes::cull) chose, with the pipeline that is set.
    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
        self.pages().for_each(|page| page.draw(pass));
    }

    /// Whether this frame has no cubes.
    pub fn is_empty(&self) -> bool {
        self.pages().next().is_none()
    }

    /// How many cubes the last view of a recent frame drew. It never waits: it gives the GPU's latest answer, and asks again.
    pub fn drawn_lately(&mut self) -> usize {
        self.drawn = self.readback.take::<u32>().unwrap_or(self.drawn);
        if self.readback.is_free() {
            let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
            self.readback.request(&mut encoder, &self.culler.drawn, self.culler.drawn.size());
            self.gpu.queue.submit([encoder.finish()]);
        }
        if self.is_empty() { 0 } else { self.drawn as usize }
    }

    /// How many cubes the last view drew. It waits for the GPU.
    pub fn drawn(&mut self) -> Result<usize, Problem> {
        self.readback = Readback::new(&self.gpu.device, self.culler.drawn.size());
        self.drawn_lately();
        while !self.readback.has_arrived() {
            self.gpu.wait(None)?;
        }
        Ok(self.drawn_lately())
    }

    /// How many bytes of moving cubes all frames so far have uploaded.
    pub fn uploaded(&self) -> u64 {
        self.uploaded
    }

    /// The GPU memory that the cubes take.
    pub fn bytes(&self) -> u64 {
        self.pages().map(Page::bytes).sum()
    }

    /// Moving cubes come first, as they mostly stand in front of still ones.
    fn pages(&self) -> impl Iterator<Item = &Page> {
        self.moving.iter().chain(self.still.iter().flat_map(|(_, pages)| pages))
    }

    /// Lets go of the batches that are no longer shown, and uploads those that are new.
    fn keep_batches(&mut self, batches: &[Batch]) {
        self.still.retain(|(batch, _)| batches.contains(batch));
        self.has_new_batch = false;
        for (place, batch) in batches.iter().enumerate() {
            let found = (place..self.still.len()).find(|&index| self.still[index].0 == *batch);
            let found = found.unwrap_or_else(|| {
                self.still.push((batch.clone(), still::pages(&self.gpu, &self.kernels, batch, self.culling)));
                self.has_new_batch = true;
                self.still.len() - 1
            });
            self.still.swap(place, found);
        }
        self.still.truncate(batches.len());
    }
}

#[cfg(test)]
pub(super) use kernels::kernel_sources;
