//! The bind group that every pass shares, as `shaders/frame.wgsl` declares it.

use super::Cubes;
use super::frame::FrameUniforms;
use super::gpu::{ALARM_FEATURE, Gpu};
use super::lighting::{LightTiles, LightVolume};
use super::look_maps;

/// The group's number. The cubes have the next.
pub(super) const GROUP: u32 = 0;
/// The [alarm](super::loops) comes after the slots, on an adapter with this feature.
pub(super) const ALARM_BINDING: u32 = SLOTS.len() as u32;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Uniform,
    Sampler,
    ComparingSampler,
    Shadow,
    /// Floats of 32 bits. For depth, that is the one way of reading it that GL allows.
    Unfiltered,
    Colour,
    Volume,
    Integers,
    Alarm,
}

/// By binding number.
const SLOTS: [(&str, Kind); 13] = [
    ("given_frame", Kind::Uniform),
    ("smooth_sampler", Kind::Sampler),
    ("shadow_sampler", Kind::ComparingSampler),
    ("shadow_map", Kind::Shadow),
    ("depth_map", Kind::Unfiltered),
    ("occlusion_map", Kind::Colour),
    ("picture_map", Kind::Colour),
    ("bloom_map", Kind::Colour),
    ("previous_map", Kind::Colour),
    ("kind_map", Kind::Colour),
    ("light_volume", Kind::Volume),
    ("light_map", Kind::Unfiltered),
    ("light_lists", Kind::Integers),
];

/// The textures that a pass may read. A pass cannot read what it writes, so it gets a blank there.
#[derive(Clone, Copy)]
pub(super) struct Maps<'a> {
    pub shadow: &'a wgpu::TextureView,
    pub depth: &'a wgpu::TextureView,
    pub occlusion: &'a wgpu::TextureView,
    pub picture: &'a wgpu::TextureView,
    pub bloom: &'a wgpu::TextureView,
    pub previous: &'a wgpu::TextureView,
    pub kinds: &'a wgpu::TextureView,
}

pub(super) fn layout(device: &wgpu::Device) -> wgpu::BindGroupLayout {
    use wgpu::{BindingType, SamplerBindingType, TextureSampleType};
    let texture = |sample_type| BindingType::Texture {
        sample_type,
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    };

    let entry = |(binding, (_, kind))| wgpu::BindGroupLayoutEntry {
        binding,
        visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
        ty: match kind {
            Kind::Uniform => BindingType::Buffer {
                ty: wgpu::BufferBindingType::Uniform,
                has_dynamic_offset: false,
                min_binding_size: wgpu::BufferSize::new(size_of::<FrameUniforms>() as u64),
            },
            Kind::Sampler => BindingType::Sampler(SamplerBindingType::Filtering),
            Kind::ComparingSampler => BindingType::Sampler(SamplerBindingType::Comparison),
            Kind::Shadow => texture(TextureSampleType::Depth),
            Kind::Unfiltered => texture(TextureSampleType::Float { filterable: false }),
            Kind::Colour => texture(TextureSampleType::Float { filterable: true }),
            Kind::Volume => BindingType::Texture {
                sample_type: TextureSampleType::Float { filterable: true },
                view_dimension: wgpu::TextureViewDimension::D3,
                multisampled: false,
            },
            Kind::Integers => texture(TextureSampleType::Uint),
            Kind::Alarm => BindingType::Buffer {
                ty: wgpu::BufferBindingType::Storage { read_only: false },
                has_dynamic_offset: false,
                min_binding_size: None,
            },
        },
        count: None,
    };
    let alarm = device.features().contains(ALARM_FEATURE).then_some(("alarm", Kind::Alarm));
    let entries: Vec<_> = (0..).zip(SLOTS.into_iter().chain(alarm)).map(entry).collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: Some("frame"),
        entries: &entries,
    })
}

/// The parts of the group that are the same for every pass.
pub(super) struct Bindings {
    pub frame: wgpu::Buffer,
    pub alarm: wgpu::Buffer,
    pub volume: LightVolume,
    pub lights: LightTiles,
    layout: wgpu::BindGroupLayout,
    samplers: [wgpu::Sampler; 2],
}

impl Bindings {
    pub fn new(gpu: &Gpu) -> Self {
        let device = &gpu.device;
        let frame = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("frame"),
            size: size_of::<FrameUniforms>() as u64,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let samplers = [None, Some(wgpu::CompareFunction::GreaterEqual)].map(|compare| {
            let filter = wgpu::FilterMode::Linear;
            device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: filter,
                min_filter: filter,
                compare,
                // There are no mipmaps, and saying so makes a software adapter sample much faster.
                lod_max_clamp: 0.0,
                ..Default::default()
            })
        });
        let alarm = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("alarm"),
            size: size_of::<u32>() as u64,
            usage: wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        Self {
            frame,
            alarm,
            volume: LightVolume::new(gpu),
            lights: LightTiles::new(device),
            layout: layout(device),
            samplers,
        }
    }

    pub fn group(&self, device: &wgpu::Device, label: &str, maps: Maps) -> wgpu::BindGroup {
        let Maps { shadow, depth, occlusion, picture, bloom, previous, kinds } = maps;
        let resources = [self.frame.as_entire_binding()]
            .into_iter()
            .chain(self.samplers.iter().map(wgpu::BindingResource::Sampler))
            .chain(
                [shadow, depth, occlusion, picture, bloom, previous, kinds, &self.volume.view]
                    .map(wgpu::BindingResource::TextureView),
            )
            .chain([&self.lights.map, &self.lights.list_map].map(wgpu::BindingResource::TextureView))
            .chain(device.features().contains(ALARM_FEATURE).then(|| self.alarm.as_entire_binding()));
        let entries: Vec<_> = (0..)
            .zip(resources)
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
            .collect();
        device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some(label),
            layout: &self.layout,
            entries: &entries,
        })
    }
}

/// Says what is wrong if a shader's variable is bound to something that the renderer does not put there.
pub(super) fn check(module: &naga::Module, global: &naga::GlobalVariable) -> Result<(), String> {
    use naga::{AddressSpace, ImageClass, TypeInner};
    let Some(naga::ResourceBinding { group, binding }) = global.binding else { return Ok(()) };
    let (name, inner) = (global.name.as_deref().unwrap_or_default(), &module.types[global.ty].inner);
    let slot = (0..).zip(SLOTS).find(|(_, (slot, _))| *slot == name);
    let Some((right_binding, (_, kind))) = slot else {
        let is_cubes = group == Cubes::GROUP
            && matches!(
                (binding, global.space),
                (0, AddressSpace::Handle) | (1, AddressSpace::Storage { .. })
            );
        return (is_cubes || group == look_maps::GROUP && name.starts_with(look_maps::PREFIX))
            .then_some(())
            .ok_or(format!("the renderer has no `{name}` at @group({group}) @binding({binding})"));
    };
    if (group, binding) != (GROUP, right_binding) {
        return Err(format!("`{name}` must be at @group({GROUP}) @binding({right_binding})"));
    }
    let fits = match *inner {
        TypeInner::Struct { span, .. } => {
            kind == Kind::Uniform
                && global.space == AddressSpace::Uniform
                && span as usize == size_of::<FrameUniforms>()
        }
        TypeInner::Sampler { comparison } => {
            kind == if comparison { Kind::ComparingSampler } else { Kind::Sampler }
        }
        TypeInner::Image { class: ImageClass::Depth { multi: false }, .. } => kind == Kind::Shadow,
        TypeInner::Image { dim: naga::ImageDimension::D3, .. } => kind == Kind::Volume,
        TypeInner::Image {
            class: ImageClass::Sampled { kind: naga::ScalarKind::Uint, multi: false },
            ..
        } => kind == Kind::Integers,
        TypeInner::Image { class: ImageClass::Sampled { multi: false, .. }, .. } => {
            matches!(kind, Kind::Unfiltered | Kind::Colour)
        }
        _ => false,
    };
    fits.then_some(()).ok_or(format!("the type of `{name}` is not that of what the renderer binds there"))
}
