//! How cubes get to the screen.

mod packed;

use bytemuck::cast_slice;
use glam::{Mat4, UVec2};
use wgpu::util::{BufferInitDescriptor, DeviceExt};

use super::Gpu;
use crate::scene::Scene;
use packed::Packed;

const FACES_PER_INSTANCE: u32 = 1024;
const OPPOSITE_FACES: u32 = 0x10_0000;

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
pub struct Cubes {
    gpu: Gpu,
    layout: wgpu::BindGroupLayout,
    quads: wgpu::Buffer,
    bindings: Option<wgpu::BindGroup>,
    count: u32,
    culling: Culling,
}

impl Cubes {
    /// The bind group that `shaders/cube.wgsl` uses.
    pub const GROUP: u32 = 1;

    /// Holds no cubes yet.
    pub fn new(gpu: &Gpu) -> Self {
        let storage = |binding| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::VERTEX,
            ty: wgpu::BindingType::Buffer {
                ty: wgpu::BufferBindingType::Storage { read_only: true },
                has_dynamic_offset: false,
                min_binding_size: None,
            },
            count: None,
        };
        let layout = gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: Some("cubes"),
            entries: &[storage(0), storage(1)],
        });
        let quad = |face| [0, 1, 2, 2, 1, 3].map(|corner| face * 4 + corner);
        let indices: Vec<u16> = (0..FACES_PER_INSTANCE as u16).flat_map(quad).collect();
        let quads = gpu.device.create_buffer_init(&BufferInitDescriptor {
            label: Some("quads"),
            contents: cast_slice(&indices),
            usage: wgpu::BufferUsages::INDEX,
        });
        Self { gpu: gpu.clone(), layout, quads, bindings: None, count: 0, culling: Culling::Solid }
    }

    /// What a pipeline has at [`Cubes::GROUP`].
    pub fn layout(&self) -> &wgpu::BindGroupLayout {
        &self.layout
    }

    /// Chooses what the next pass draws, and records its upload. `encoder` has to be submitted.
    pub fn cull(&mut self, _encoder: &mut wgpu::CommandEncoder, scene: &Scene, view: &View) {
        let eye = view.clip_from_world.inverse().z_axis;
        let (mut cubes, mut faces) = (Vec::new(), Vec::new());
        for cube in scene.moving.iter().chain(scene.still.iter().flat_map(|batch| batch.cubes())) {
            let toward = cube.rotation.inverse() * (eye.truncate() - cube.centre * eye.w);
            let number = cubes.len() as u32;
            faces.extend((0..3).map(|axis| number * 8 + axis * 2 + u32::from(toward[axis as usize] < 0.0)));
            cubes.push(Packed::from(cube));
        }
        (self.count, self.culling) = (cubes.len() as u32, view.culling);
        self.bindings = (self.count > 0).then(|| {
            let usage = wgpu::BufferUsages::STORAGE;
            let [cubes, faces] = [cast_slice(&cubes), cast_slice(&faces)].map(|contents| {
                self.gpu.device.create_buffer_init(&BufferInitDescriptor { label: None, contents, usage })
            });
            self.gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: None,
                layout: &self.layout,
                entries: &[
                    wgpu::BindGroupEntry { binding: 0, resource: cubes.as_entire_binding() },
                    wgpu::BindGroupEntry { binding: 1, resource: faces.as_entire_binding() },
                ],
            })
        });
    }

    /// Draws what the last [`cull`](Cubes::cull) chose, with the pipeline that is set.
    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        let Some(bindings) = &self.bindings else { return };
        pass.set_bind_group(Self::GROUP, bindings, &[]);
        pass.set_index_buffer(self.quads.slice(..), wgpu::IndexFormat::Uint16);
        let (whole, rest) = (self.count * 3 / FACES_PER_INSTANCE, self.count * 3 % FACES_PER_INSTANCE);
        for &first in if self.culling == Culling::Solid { &[0][..] } else { &[OPPOSITE_FACES, 0] } {
            pass.draw_indexed(0..FACES_PER_INSTANCE * 6, 0, first..first + whole);
            pass.draw_indexed(0..rest * 6, 0, first + whole..first + whole + 1);
        }
    }

    /// How many cubes the last [`cull`](Cubes::cull) chose.
    pub fn drawn(&self) -> usize {
        self.count as usize
    }
}
