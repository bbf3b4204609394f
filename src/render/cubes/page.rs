//! As many cubes as one buffer may hold, or fewer, with all that it takes to cull and draw them.

use glam::UVec2;
use wgpu::util::{BufferInitDescriptor, DeviceExt};
use wgpu::{BindGroup, Buffer, BufferUsages};

use super::clusters::{CLUSTER, Cluster};
use super::kernels::{Compiled, Kernels, group, storage};
use super::packed::Packed;
use super::{Cubes, Culling};
use crate::render::targets::flat;

/// Faces are drawn as instances of a long run of quads, since very short instances draw slowly.
pub const FACES_PER_INSTANCE: usize = 1024;
/// The cubes are in a texture, at two texels each.
pub const CUBES_PER_ROW: usize = 256;
pub const ROWS: wgpu::TexelCopyBufferLayout = wgpu::TexelCopyBufferLayout {
    offset: 0,
    bytes_per_row: Some((CUBES_PER_ROW * size_of::<Packed>()) as u32),
    rows_per_image: None,
};
/// The clusters come after the number of cubes, at this offset.
pub const FIRST_CLUSTER: usize = 16;
/// `Commands` in `shaders/cull/kernels.wgsl`, and the offset of its dispatch.
const COMMANDS: [u32; 8] = [0, 0, 0, 0, 0, 0, 1, 1];
const DISPATCH: u64 = 20;

/// The buffers of group 1 in `shaders/cull/kernels.wgsl`, which says what is in them.
pub struct Page {
    pub cubes: wgpu::Texture,
    pub clusters: Buffer,
    pub marks: Buffer,
    list: Buffer,
    turns: Buffer,
    commands: Buffer,
    for_kernels: [BindGroup; 2],
    for_drawing: BindGroup,
    /// How many cubes it holds.
    pub count: usize,
}

impl Page {
    /// The most cubes in a page on this device.
    pub fn most_cubes(device: &wgpu::Device) -> usize {
        let limits = device.limits();
        let bytes = limits.max_buffer_size.min(limits.max_storage_buffer_binding_size) as usize;
        (bytes / size_of::<Packed>()).min(limits.max_texture_dimension_2d.min(8192) as usize * CUBES_PER_ROW)
            / CUBES_PER_ROW
            * CUBES_PER_ROW
    }

    /// An empty page with room for `capacity` cubes.
    pub fn new(device: &wgpu::Device, kernels: &Kernels, capacity: usize, culling: Culling) -> Self {
        let cluster_count = capacity.div_ceil(CLUSTER);
        let faces = capacity * if culling == Culling::Solid { 3 } else { 6 };
        let cubes = device.create_texture(&wgpu::TextureDescriptor {
            usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
            ..flat(
                "cubes",
                wgpu::TextureFormat::Rgba32Uint,
                UVec2::new(2 * CUBES_PER_ROW as u32, capacity.div_ceil(CUBES_PER_ROW) as u32),
            )
        });
        let list = storage(device, "faces", faces.next_multiple_of(FACES_PER_INSTANCE) * size_of::<u32>());
        let clusters = storage(device, "clusters", FIRST_CLUSTER + cluster_count * size_of::<Cluster>());
        let marks = storage(device, "marks", capacity * size_of::<u32>());
        let turns = storage(device, "turns", cluster_count * size_of::<[u32; 4]>());
        let commands = device.create_buffer_init(&BufferInitDescriptor {
            label: Some("commands"),
            contents: bytemuck::bytes_of(&COMMANDS),
            usage: BufferUsages::STORAGE | BufferUsages::INDIRECT,
        });
        let view = cubes.create_view(&Default::default());
        let (texels, faces) = (wgpu::BindingResource::TextureView(&view), list.as_entire_binding());
        let all = [
            texels.clone(),
            faces.clone(),
            clusters.as_entire_binding(),
            marks.as_entire_binding(),
            turns.as_entire_binding(),
        ];
        let for_kernels = [
            group(device, &kernels.page, all),
            group(device, &kernels.commands, [commands.as_entire_binding()]),
        ];
        let for_drawing = group(device, &kernels.drawing, [texels, faces]);
        Self { cubes, clusters, marks, list, turns, commands, for_kernels, for_drawing, count: 0 }
    }

    /// How many cubes fit.
    pub fn capacity(&self) -> usize {
        self.cubes.height() as usize * CUBES_PER_ROW
    }

    /// The GPU memory that it takes.
    pub fn bytes(&self) -> u64 {
        let buffers = [&self.clusters, &self.marks, &self.list, &self.turns].map(Buffer::size);
        (self.capacity() * size_of::<Packed>()) as u64 + buffers.iter().sum::<u64>()
    }

    /// Lists the faces for a round, whose bind group is set.
    pub fn cull(&self, pass: &mut wgpu::ComputePass, kernels: &Compiled) {
        let workgroups = self.count.div_ceil(CLUSTER).div_ceil(64) as u32;
        pass.set_bind_group(1, &self.for_kernels[0], &[]);
        pass.set_bind_group(2, &self.for_kernels[1], &[]);
        pass.set_pipeline(&kernels.pick_clusters);
        pass.dispatch_workgroups(workgroups, 1, 1);
        pass.set_pipeline(&kernels.choose_faces);
        pass.dispatch_workgroups_indirect(&self.commands, DISPATCH);
        pass.set_pipeline(&kernels.share_out);
        pass.dispatch_workgroups(1, 1, 1);
        pass.set_pipeline(&kernels.list_faces);
        pass.dispatch_workgroups(workgroups, 1, 1);
    }

    /// Draws the listed faces. Only the GPU knows how many they are.
    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        pass.set_bind_group(Cubes::GROUP, &self.for_drawing, &[]);
        pass.draw_indexed_indirect(&self.commands, 0);
    }
}
