//! Draws a [`Scene`] into any texture view.

mod cubes;
mod gpu;
mod offscreen;

pub use cubes::{Cubes, Culling, View};
pub use gpu::Gpu;
pub use offscreen::Offscreen;

use glam::UVec2;

use crate::problem::Problem;
use crate::scene::Scene;
use crate::source::Sources;

const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

/// Turns scenes into pixels.
pub struct Renderer {
    gpu: Gpu,
    cubes: Cubes,
    pipeline: wgpu::RenderPipeline,
    uniforms: wgpu::Buffer,
    bindings: wgpu::BindGroup,
    depth: Option<wgpu::TextureView>,
}

impl Renderer {
    /// A renderer for targets of `format`, with the files of `shaders/`.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, shaders: &Sources) -> Result<Self, Problem> {
        let device = &gpu.device;
        let cubes = Cubes::new(gpu);
        let text = |name: &str| shaders[name].clone().map(|source| source.text);
        let source = wgpu::ShaderSource::Wgsl((text("cube.wgsl")? + &text("plain.wgsl")?).into());
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let frame = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: None,
            entries: &[wgpu::BindGroupLayoutEntry {
                binding: 0,
                visibility: wgpu::ShaderStages::VERTEX,
                ty: wgpu::BindingType::Buffer {
                    ty: wgpu::BufferBindingType::Uniform,
                    has_dynamic_offset: false,
                    min_binding_size: None,
                },
                count: None,
            }],
        });
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&frame), Some(cubes.layout())],
            ..Default::default()
        });
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module: &module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            primitive: wgpu::PrimitiveState { cull_mode: Some(wgpu::Face::Back), ..Default::default() },
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH,
                depth_write_enabled: Some(true),
                depth_compare: Some(wgpu::CompareFunction::Greater),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module: &module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(format.into())],
            }),
            multiview_mask: None,
            cache: None,
        });
        let uniforms = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: 80,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let bindings = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &frame,
            entries: &[wgpu::BindGroupEntry { binding: 0, resource: uniforms.as_entire_binding() }],
        });
        Ok(Self { gpu: gpu.clone(), cubes, pipeline, uniforms, bindings, depth: None })
    }

    /// Draws a frame and submits it.
    pub fn draw(&mut self, scene: &Scene, target: &wgpu::TextureView) -> Option<wgpu::SubmissionIndex> {
        let extent = target.texture().size();
        let size = UVec2::new(extent.width, extent.height);
        self.depth.take_if(|depth| depth.texture().size() != extent);
        let depth = self.depth.get_or_insert_with(|| {
            let texture = self.gpu.device.create_texture(&wgpu::TextureDescriptor {
                label: Some("depth"),
                size: extent,
                mip_level_count: 1,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format: DEPTH,
                usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
                view_formats: &[],
                texture_binding_view_dimension: None,
            });
            texture.create_view(&Default::default())
        });
        let clip = scene.camera.clip_from_world(size.x as f32 / size.y as f32);
        let sun = scene.setting.toward_sun.normalize().extend(0.0);
        let uniforms = [clip.x_axis, clip.y_axis, clip.z_axis, clip.w_axis, sun];
        self.gpu.queue.write_buffer(&self.uniforms, 0, bytemuck::cast_slice(&uniforms));

        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let view = View { clip_from_world: clip, size, samples: 1, culling: Culling::Solid };
        self.cubes.cull(&mut encoder, scene, &view);
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: target,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
                    store: wgpu::StoreOp::Store,
                },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: depth,
                depth_ops: Some(wgpu::Operations {
                    load: wgpu::LoadOp::Clear(0.0),
                    store: wgpu::StoreOp::Discard,
                }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.bindings, &[]);
        self.cubes.draw(&mut pass);
        drop(pass);
        self.gpu.queue.submit([encoder.finish()])
    }
}
