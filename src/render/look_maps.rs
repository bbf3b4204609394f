//! A look's own textures, which have a bind group to themselves: its images, and then its buffers.

use glam::UVec2;
use wgpu::util::DeviceExt;
use wgpu::{AddressMode, BindGroup, FilterMode, Sampler, TextureFormat, TextureView};

use super::Gpu;
use super::look::{Buffer, Image, Sampling};
use super::targets::{FINE, flat, target};

pub(super) const GROUP: u32 = 2;
/// What the names of the group's variables start with.
pub(super) const PREFIX: &str = "look_";

/// The WGSL that declares `look_map_N` and `look_sampler_N`, for so many images and buffers.
pub(super) fn declarations(count: usize) -> String {
    let declare = |slot: usize| {
        format!(
            "@group({GROUP}) @binding({}) var {PREFIX}map_{slot}: texture_2d<f32>;
            @group({GROUP}) @binding({}) var {PREFIX}sampler_{slot}: sampler;\n",
            2 * slot,
            2 * slot + 1
        )
    };
    (0..count).map(declare).collect()
}

/// What is the same for any size of screen.
#[derive(Clone, Debug)]
pub(super) struct LookMaps {
    pub layout: wgpu::BindGroupLayout,
    /// That of the buffers: full floats, if the adapter can sample them smoothly.
    pub format: TextureFormat,
    images: Vec<(TextureView, Sampler)>,
    buffers: Vec<Buffer>,
    buffer_sampler: Sampler,
}

impl LookMaps {
    pub fn new(gpu: &Gpu, images: &[Image], buffers: &[Buffer]) -> Self {
        let entry = |binding: u32| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
            ty: match binding % 2 {
                0 => wgpu::BindingType::Texture {
                    sample_type: wgpu::TextureSampleType::Float { filterable: true },
                    view_dimension: wgpu::TextureViewDimension::D2,
                    multisampled: false,
                },
                _ => wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
            },
            count: None,
        };
        let entries = &Vec::from_iter((0..2 * (images.len() + buffers.len()) as u32).map(entry));
        let full = gpu.adapter.get_texture_format_features(TextureFormat::Rgba32Float).allowed_usages;
        let has_full_floats = gpu.device.features().contains(wgpu::Features::FLOAT32_FILTERABLE)
            && full.contains(wgpu::TextureUsages::RENDER_ATTACHMENT);
        Self {
            layout: gpu
                .device
                .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: Some("look"), entries }),
            format: if has_full_floats { TextureFormat::Rgba32Float } else { FINE },
            images: images.iter().map(|image| upload(gpu, image)).collect(),
            buffers: buffers.into(),
            buffer_sampler: sampler(&gpu.device, Sampling::Table),
        }
    }
}

fn upload(gpu: &Gpu, image: &Image) -> (TextureView, Sampler) {
    let format =
        if image.usage == Sampling::Data { TextureFormat::Rgba8Unorm } else { TextureFormat::Rgba8UnormSrgb };
    let (mip_level_count, texels) = image.with_mipmaps();
    let descriptor = wgpu::TextureDescriptor { mip_level_count, ..flat(&image.name, format, image.size) };
    let texture = gpu.device.create_texture_with_data(
        &gpu.queue,
        &descriptor,
        Default::default(),
        texels.as_flattened(),
    );
    (texture.create_view(&Default::default()), sampler(&gpu.device, image.usage))
}

fn sampler(device: &wgpu::Device, usage: Sampling) -> Sampler {
    let edge = if usage == Sampling::Table { AddressMode::ClampToEdge } else { AddressMode::Repeat };
    device.create_sampler(&wgpu::SamplerDescriptor {
        label: Some("look"),
        address_mode_u: edge,
        address_mode_v: edge,
        mag_filter: if usage == Sampling::Pixels { FilterMode::Nearest } else { FilterMode::Linear },
        min_filter: FilterMode::Linear,
        mipmap_filter: wgpu::MipmapFilterMode::Linear,
        ..Default::default()
    })
}

/// A look's buffers, for one size of screen. Each is two textures that take turns, so that it can
/// read its own last frame while it draws this one (ping-pong).
pub(super) struct Memory {
    pub screen: UVec2,
    pages: Vec<[TextureView; 2]>,
    /// For each turn, and each number of buffers that have been drawn so far.
    groups: [Vec<BindGroup>; 2],
}

impl Memory {
    pub fn new(device: &wgpu::Device, maps: &LookMaps, screen: UVec2) -> Self {
        let pair = |it: &Buffer| [(); 2].map(|()| target(device, &it.name, maps.format, it.size(screen)));
        let pages = Vec::from_iter(maps.buffers.iter().map(pair));
        let group = |turn: usize, drawn: usize| {
            let images = maps.images.iter().map(|(view, sampler)| (view, sampler));
            let latest = |index: usize| &pages[index][if index < drawn { turn } else { 1 - turn }];
            let all = images.chain((0..pages.len()).map(|index| (latest(index), &maps.buffer_sampler)));
            let resources = all.flat_map(|(view, sampler)| {
                [wgpu::BindingResource::TextureView(view), wgpu::BindingResource::Sampler(sampler)]
            });
            let entries =
                (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource });
            let entries = &Vec::from_iter(entries);
            device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: Some("look"),
                layout: &maps.layout,
                entries,
            })
        };
        let groups = [0, 1].map(|turn| (0..=pages.len()).map(|drawn| group(turn, drawn)).collect());
        Self { screen, pages, groups }
    }

    /// What a buffer is drawn into.
    pub fn page(&self, turn: usize, buffer: usize) -> &TextureView {
        &self.pages[buffer][turn]
    }

    /// What a pass reads, once so many buffers have been `drawn` in this frame.
    pub fn group(&self, turn: usize, drawn: usize) -> &BindGroup {
        &self.groups[turn][drawn]
    }
}
