//! Runs a round of culling: it tells the kernels what the view sees, and builds the depth pyramid.

use std::sync::Arc;

use glam::UVec2;
use wgpu::util::StagingBelt;
use wgpu::{BindGroup, Buffer, TextureFormat, TextureView};

use super::kernels::{COARSE, Depth, FINE, Kernels, group, storage};
use super::moving::write;
use super::page::Page;
use super::view::{Culling, Round, Sight, View};
use crate::render::targets::target;

pub struct Culler {
    device: wgpu::Device,
    kernels: Arc<Kernels>,
    belt: StagingBelt,
    sight: Buffer,
    /// How many cubes the last view has drawn.
    pub drawn: Buffer,
    /// For a round that reads no depth.
    blind: Option<BindGroup>,
    /// For each of the views' memories, its depth buffer and the group that has that and its pyramid.
    seeing: [Option<(TextureView, BindGroup)>; 3],
}

impl Culler {
    pub fn new(device: &wgpu::Device, kernels: Arc<Kernels>) -> Self {
        let sight = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("sight"),
            size: size_of::<Sight>() as u64,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let drawn = storage(device, "cubes drawn", size_of::<u32>());
        let belt = StagingBelt::new(device.clone(), size_of::<Sight>() as u64);
        Self { device: device.clone(), kernels, belt, sight, drawn, blind: None, seeing: Default::default() }
    }

    /// Whether the last frame of this view was culled against the same depth buffer.
    pub fn knows(&self, view: &View) -> bool {
        self.seeing[view.memory as usize].as_ref().is_some_and(|(depth, _)| depth == view.depth)
    }

    pub fn cull<'a>(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        view: &View,
        culling: Culling,
        round: Round,
        pages: impl Iterator<Item = &'a Page>,
    ) {
        write(&mut self.belt, encoder, &self.sight, &Sight::new(view, culling, round));
        self.belt.finish_and_recall_on_submit(encoder);
        if round.is_first() {
            encoder.clear_buffer(&self.drawn, 0, None);
        }
        let kernels = self.kernels.get(match round {
            Round::Whole => Depth::Unread,
            _ if view.is_antialiased() => Depth::FourSamples,
            _ => Depth::OneSample,
        });
        let tiles = |shift: u32| view.size().map(|samples| samples.div_ceil(1 << shift));
        let group = |depth: &TextureView, tiles: u32| {
            let pyramid = storage(&self.device, "depth pyramid", tiles as usize * size_of::<f32>());
            let [sight, drawn, pyramid] = [&self.sight, &self.drawn, &pyramid].map(Buffer::as_entire_binding);
            group(
                &self.device,
                &kernels.view,
                [sight, drawn, pyramid, wgpu::BindingResource::TextureView(depth)],
            )
        };
        let group = if round == Round::Whole {
            self.blind.get_or_insert_with(|| {
                group(&target(&self.device, "blank", TextureFormat::R8Unorm, UVec2::ONE), 1)
            })
        } else {
            let seeing = &mut self.seeing[view.memory as usize];
            seeing.take_if(|(depth, _)| depth != view.depth);
            let count = tiles(FINE).element_product() + tiles(COARSE).element_product();
            &mut seeing.get_or_insert_with(|| (view.depth.clone(), group(view.depth, count))).1
        };

        let mut pass = encoder
            .begin_compute_pass(&wgpu::ComputePassDescriptor { label: Some("cull"), timestamp_writes: None });
        pass.set_bind_group(0, &*group, &[]);
        for (kernel, shift) in
            kernels.pyramid.iter().flatten().zip([FINE, COARSE]).filter(|_| !round.is_first())
        {
            pass.set_pipeline(kernel);
            pass.dispatch_workgroups(tiles(shift).x.div_ceil(8), tiles(shift).y.div_ceil(8), 1);
        }
        pages.for_each(|page| page.cull(&mut pass, kernels));
    }
}
