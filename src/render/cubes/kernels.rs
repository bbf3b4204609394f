//! The compute shaders of `shaders/cull/kernels.wgsl`, and the layouts of what they and the vertex shaders read.

use std::sync::OnceLock;

use wgpu::{BindGroupLayout, BindingType, BufferBindingType, ComputePipeline, ShaderStages};

/// The tiles of the depth pyramid's two levels are `1 << FINE` and `1 << COARSE` samples square.
pub const FINE: u32 = 2;
pub const COARSE: u32 = 5;

/// What a round knows of the depth buffer.
#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    Unread,
    OneSample,
    FourSamples,
}

/// What all the cubes on a device share.
pub struct Kernels {
    device: wgpu::Device,
    /// A page, to a vertex shader.
    pub drawing: BindGroupLayout,
    /// A page, to the kernels.
    pub page: BindGroupLayout,
    /// A dispatch cannot write to the buffer that it is launched from, so that has a group of its own.
    pub commands: BindGroupLayout,
    /// For each [`Depth`]. Most scenes need only the first, so each is compiled when it is first used.
    compiled: [OnceLock<Compiled>; 3],
}

pub struct Compiled {
    pub view: BindGroupLayout,
    pub pick_clusters: ComputePipeline,
    pub choose_faces: ComputePipeline,
    pub share_out: ComputePipeline,
    pub list_faces: ComputePipeline,
    /// The fine tiles, and the coarse.
    pub pyramid: Option<[ComputePipeline; 2]>,
}

const CUBES: BindingType = BindingType::Texture {
    sample_type: wgpu::TextureSampleType::Uint,
    view_dimension: wgpu::TextureViewDimension::D2,
    multisampled: false,
};
const READ: BindingType = buffer(BufferBindingType::Storage { read_only: true });
const WRITE: BindingType = buffer(BufferBindingType::Storage { read_only: false });

impl Kernels {
    pub fn new(device: &wgpu::Device) -> Self {
        Self {
            device: device.clone(),
            drawing: drawing_layout(device),
            page: layout(device, "page", ShaderStages::COMPUTE, &[CUBES, WRITE, WRITE, WRITE, WRITE]),
            commands: layout(device, "commands", ShaderStages::COMPUTE, &[WRITE]),
            compiled: Default::default(),
        }
    }

    pub fn get(&self, depth: Depth) -> &Compiled {
        self.compiled[depth as usize].get_or_init(|| self.compile(depth))
    }

    fn compile(&self, depth: Depth) -> Compiled {
        let (device, multisampled) = (&self.device, depth == Depth::FourSamples);
        // Plain numbers are the one way that GL allows a single sample to be read.
        let sample_type = if multisampled {
            wgpu::TextureSampleType::Depth
        } else {
            wgpu::TextureSampleType::Float { filterable: false }
        };
        let source = wgpu::ShaderSource::Wgsl(source(depth).into());
        let module =
            device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some("cull"), source });
        let texture = BindingType::Texture { sample_type, view_dimension: Default::default(), multisampled };
        let view = layout(
            device,
            "view",
            ShaderStages::COMPUTE,
            &[buffer(BufferBindingType::Uniform), WRITE, WRITE, texture],
        );
        let groups = [Some(&view), Some(&self.page), Some(&self.commands)];
        let kernel = |name, group_count| {
            let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                bind_group_layouts: &groups[..group_count],
                ..Default::default()
            });
            device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: Some(name),
                layout: Some(&layout),
                module: &module,
                entry_point: Some(name),
                compilation_options: Default::default(),
                cache: None,
            })
        };
        Compiled {
            pick_clusters: kernel("pick_clusters", 3),
            choose_faces: kernel("choose_faces", 2),
            share_out: kernel("share_out", 3),
            list_faces: kernel("list_faces", 2),
            pyramid: (depth != Depth::Unread).then(|| [kernel("fine_tiles", 1), kernel("coarse_tiles", 1)]),
            view,
        }
    }
}

pub fn drawing_layout(device: &wgpu::Device) -> BindGroupLayout {
    layout(device, "cubes", ShaderStages::VERTEX, &[CUBES, READ])
}

/// A bind group whose bindings are numbered from 0.
pub fn group<const N: usize>(
    device: &wgpu::Device,
    layout: &BindGroupLayout,
    resources: [wgpu::BindingResource; N],
) -> wgpu::BindGroup {
    let entries = Vec::from_iter(
        (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }),
    );
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: Some("cubes"), layout, entries: &entries })
}

/// A buffer of zeros for shaders to use.
pub fn storage(device: &wgpu::Device, label: &str, size: usize) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: Some(label),
        size: size as u64,
        usage: wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::COPY_SRC,
        mapped_at_creation: false,
    })
}

fn layout(
    device: &wgpu::Device,
    label: &str,
    visibility: ShaderStages,
    types: &[BindingType],
) -> BindGroupLayout {
    let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
    let entries = Vec::from_iter((0..).zip(types).map(entry));
    device
        .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: Some(label), entries: &entries })
}

const fn buffer(ty: BufferBindingType) -> BindingType {
    BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None }
}

fn source(depth: Depth) -> String {
    let samples = match depth {
        Depth::FourSamples => include_str!("../../../shaders/cull/four_samples.wgsl"),
        _ => include_str!("../../../shaders/cull/one_sample.wgsl"),
    };
    let has_depth = depth != Depth::Unread;
    let constants = format!("const HAS_DEPTH = {has_depth}; const FINE = {FINE}u; const COARSE = {COARSE}u;");
    [
        include_str!("../../../shaders/cube.wgsl"),
        include_str!("../../../shaders/cull/kernels.wgsl"),
        samples,
        &constants,
    ]
    .concat()
}

#[cfg(test)]
pub(in crate::render) fn kernel_sources() -> [String; 3] {
    [Depth::Unread, Depth::OneSample, Depth::FourSamples].map(source)
}
