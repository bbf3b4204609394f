//! The textures that a frame passes through, and what each pass may read of them.

use glam::UVec2;
use wgpu::{BindGroup, TextureFormat, TextureUsages, TextureView};

use super::bindings::{Bindings, Maps};
use super::plan::PassPlan;

pub(super) const DEPTH: TextureFormat = TextureFormat::Depth32Float;
/// The world is tone mapped as it is drawn, so eight bits do, and bright edges antialias well.
pub(super) const PICTURE: TextureFormat = TextureFormat::Rgba8Unorm;
pub(super) const OCCLUSION: TextureFormat = TextureFormat::Rg16Float;
pub(super) const KINDS: TextureFormat = TextureFormat::Rg8Unorm;
/// With eight bits a halo would have rings, a trail would never quite fade, and water would have no depth.
pub(super) const FINE: TextureFormat = TextureFormat::Rgba16Float;

/// Bloom shrinks the picture until it is this few pixels high, so a halo is as wide on any screen.
const SMALLEST_BLOOM: u32 = 16;

/// All the textures for one plan and one size of screen. Those that the plan has no use for are one pixel.
pub(super) struct Targets {
    pub plan: PassPlan,
    pub screen: UVec2,
    pub picture_size: UVec2,
    pub shadow: TextureView,
    pub depth: TextureView,
    pub kinds: TextureView,
    pub occlusion: TextureView,
    pub picture: TextureView,
    /// What the world is drawn into when it has several samples a pixel.
    pub samples: Option<TextureView>,
    /// It is `depth` itself, if that has no pass of its own.
    pub world_depth: TextureView,
    /// A copy of the picture, for glass to see.
    pub behind: TextureView,
    /// Each is half the size of the one before.
    pub blooms: Vec<TextureView>,
    /// One keeps this frame while the other has the last. They take turns.
    pub kept: [TextureView; 2],
    /// For a pass to read in place of what it writes.
    blank: TextureView,
    blank_depth: TextureView,
}

/// What each pass reads.
pub(super) struct PassInputs {
    pub nothing: BindGroup,
    pub occlusion: BindGroup,
    pub world: BindGroup,
    pub glass: BindGroup,
    /// One for each of the [`Targets::blooms`].
    pub blooms: Vec<BindGroup>,
    /// The finished picture, for the passes between it and `post`.
    pub picture: BindGroup,
    /// For each turn of [`Targets::kept`].
    pub post: [BindGroup; 2],
}

impl Targets {
    /// The frames that `old` kept for `previous_at` carry over, if only the world's picture has changed size.
    pub fn new(device: &wgpu::Device, plan: PassPlan, screen: UVec2, old: Option<Self>) -> Self {
        let (needs, size) = (plan.needs, plan.picture_size(screen));
        let map = |label, needed: bool, format, size| {
            target(device, label, format, if needed { size } else { UVec2::ONE })
        };
        let attachment = |label, format| {
            let (sample_count, mut usage) = (plan.samples, TextureUsages::RENDER_ATTACHMENT);
            // Culling reads depth, but on GL it cannot if there are several samples a pixel.
            let is_readable = sample_count == 1 || device.adapter_info().backend != wgpu::Backend::Gl;
            usage.set(TextureUsages::TEXTURE_BINDING, format == DEPTH && is_readable);
            let texture = device.create_texture(&wgpu::TextureDescriptor {
                sample_count,
                usage,
                ..flat(label, format, size)
            });
            texture.create_view(&Default::default())
        };
        let depth = map("depth", needs.depth, DEPTH, size);
        let is_shared = needs.depth && !plan.has_depth_pass();
        let halves = std::iter::successors(Some(size / 4), |size| {
            Some(size / 2).filter(|half| half.y >= SMALLEST_BLOOM)
        });
        Self {
            plan,
            screen,
            picture_size: size,
            shadow: map("shadow", needs.shadows, DEPTH, UVec2::splat(plan.shadow_side)),
            world_depth: if is_shared { depth.clone() } else { attachment("world's depth", DEPTH) },
            depth,
            kinds: map("roles and materials", needs.kinds, KINDS, size),
            occlusion: map("occlusion", needs.occlusion, OCCLUSION, size / 2),
            picture: map("picture", !needs.bare, PICTURE, size),
            samples: (plan.samples > 1).then(|| attachment("picture's samples", PICTURE)),
            behind: map("behind glass", needs.glass, FINE, size),
            blooms: halves.map(|size| map("bloom", needs.bloom, FINE, size)).collect(),
            kept: match old.filter(|old| (old.screen, old.plan.needs) == (screen, needs)) {
                Some(old) => old.kept,
                None => [(); 2].map(|()| map("previous frame", needs.previous, FINE, screen)),
            },
            blank: map("blank", false, PICTURE, size),
            blank_depth: map("blank depth", false, DEPTH, size),
        }
    }

    pub fn inputs(&self, device: &wgpu::Device, bindings: &Bindings) -> PassInputs {
        let Self { shadow, depth, kinds, occlusion, picture, behind, blooms, kept, blank, .. } = self;
        let none = Maps {
            shadow: &self.blank_depth,
            depth: blank,
            occlusion: blank,
            picture: blank,
            bloom: blank,
            previous: blank,
            kinds: blank,
        };
        let world = Maps {
            shadow,
            occlusion,
            kinds,
            depth: if self.plan.has_depth_pass() { depth } else { blank },
            ..none
        };
        let post =
            |turn: usize| Maps { depth, picture, bloom: &blooms[0], previous: &kept[1 - turn], ..world };
        let group = |label, maps| bindings.group(device, label, maps);
        PassInputs {
            nothing: group("nothing", none),
            occlusion: group("occlusion", Maps { depth, ..none }),
            world: group("world", world),
            glass: group("glass", Maps { picture: behind, ..world }),
            blooms: blooms.iter().map(|bloom| group("bloom", Maps { bloom, ..none })).collect(),
            picture: group("picture", Maps { picture, depth, ..none }),
            post: [0, 1].map(|turn| group("post", post(turn))),
        }
    }
}

/// A plain 2D texture for shaders to read.
pub(super) fn flat(label: &str, format: TextureFormat, size: UVec2) -> wgpu::TextureDescriptor<'_> {
    wgpu::TextureDescriptor {
        label: Some(label),
        size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
        texture_binding_view_dimension: None,
    }
}

/// A texture that one pass draws and others read.
pub(super) fn target(device: &wgpu::Device, label: &str, format: TextureFormat, size: UVec2) -> TextureView {
    let size = size.clamp(UVec2::ONE, UVec2::splat(device.limits().max_texture_dimension_2d));
    let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
    device
        .create_texture(&wgpu::TextureDescriptor { usage, ..flat(label, format, size) })
        .create_view(&Default::default())
}
