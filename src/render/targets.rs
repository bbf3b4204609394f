//! The textures that a frame passes through, and what each pass may read of them.

use glam::UVec2;
use wgpu::{TextureFormat, TextureUsages, TextureView};

use super::bindings::{Bindings, Maps};
use super::shader::Needs;
use crate::scene::Quality;

pub(super) const DEPTH: TextureFormat = TextureFormat::Depth32Float;
/// The world is tone mapped as it is drawn, so eight bits do, and bright edges antialias well.
pub(super) const PICTURE: TextureFormat = TextureFormat::Rgba8Unorm;
pub(super) const OCCLUSION: TextureFormat = TextureFormat::Rg16Float;
/// Bloom and the previous frame. With eight bits a halo would have rings, and a trail would never quite fade.
pub(super) const FINE: TextureFormat = TextureFormat::Rgba16Float;

/// Bloom shrinks the picture until it is this few pixels high, so a halo is as wide on any screen.
const SMALLEST_BLOOM: u32 = 16;

/// What a look and a quality level come to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct PassPlan {
    pub needs: Needs,
    pub samples: u32,
    pub shadow_side: u32,
    /// A larger screen gets a smaller picture of the world, stretched.
    most_pixels: u32,
    /// Only low quality gives up pixels for speed: the others were chosen for their looks.
    may_shrink: bool,
}

impl PassPlan {
    pub fn new(needs: Needs, quality: Quality) -> Self {
        let (samples, shadow_side, most_pixels) = match quality {
            _ if needs.bare => (1, 1, u32::MAX),
            Quality::Low => (1, 768, 960 * 540),
            Quality::Medium => (4, 2048, 1920 * 1200),
            Quality::High => (4, 4096, u32::MAX),
        };
        Self { needs, samples, shadow_side, most_pixels, may_shrink: quality == Quality::Low && !needs.bare }
    }

    /// This plan with a share of its pixels, if it may shrink.
    pub fn with_detail(self, share: f32) -> Self {
        if self.may_shrink {
            Self { most_pixels: (self.most_pixels as f32 * share) as u32, ..self }
        } else {
            self
        }
    }

    fn picture_size(&self, screen: UVec2) -> UVec2 {
        let scale = (self.most_pixels as f32 / screen.as_vec2().element_product()).sqrt().min(1.0);
        (screen.as_vec2() * scale).round().as_uvec2().max(UVec2::ONE)
    }
}

/// Where a pass draws, and what it reads.
pub(super) struct PassTargets {
    pub view: TextureView,
    pub inputs: wgpu::BindGroup,
}

/// All the textures for one plan and one size of screen. Those that the plan has no use for are one pixel.
pub(super) struct Targets {
    pub plan: PassPlan,
    pub screen: UVec2,
    pub picture_size: UVec2,
    pub shadow: PassTargets,
    pub depth: PassTargets,
    pub occlusion: PassTargets,
    pub world: PassTargets,
    pub world_depth: TextureView,
    /// What the world is drawn into when it has several samples a pixel.
    pub world_samples: Option<TextureView>,
    /// From the picture down to the smallest size, and back up.
    pub bloom_down: Vec<PassTargets>,
    pub bloom_up: Vec<PassTargets>,
    /// Each keeps the frame for the other to read. They change places every frame.
    pub post: [PassTargets; 2],
}

impl Targets {
    /// The frames that `old` kept for `previous_at` carry over, if only the world's picture has changed size.
    pub fn new(
        device: &wgpu::Device,
        bindings: &Bindings,
        plan: PassPlan,
        screen: UVec2,
        old: Option<Self>,
    ) -> Self {
        let (needs, size) = (plan.needs, plan.picture_size(screen));
        let map = |needed: bool, format, size| {
            let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
            texture(device, format, if needed { size } else { UVec2::ONE }, 1, usage)
        };
        let attachment =
            |format| texture(device, format, size, plan.samples, TextureUsages::RENDER_ATTACHMENT);
        let target = |view: &TextureView, maps: Maps| PassTargets {
            view: view.clone(),
            inputs: bindings.group(device, maps),
        };

        let shadow = &map(needs.shadows, DEPTH, UVec2::splat(plan.shadow_side));
        let depth = &map(needs.depth, DEPTH, size);
        let occlusion = &map(needs.occlusion, OCCLUSION, size / 2);
        let picture = &map(!needs.bare, PICTURE, size);
        let kept = match old.filter(|old| (old.screen, old.plan.needs) == (screen, needs)) {
            Some(old) => old.post.map(|target| target.view),
            None => [(); 2].map(|()| map(needs.previous, FINE, screen)),
        };
        let halves = std::iter::successors(Some(size / 4), |size| {
            Some(size / 2).filter(|half| half.y >= SMALLEST_BLOOM)
        });
        let blooms: Vec<_> = halves.map(|size| map(needs.bloom, FINE, size)).collect();

        let (no_depth, blank) = (&map(false, DEPTH, size), &map(false, PICTURE, size));
        let none = Maps {
            shadow: no_depth,
            depth: blank,
            occlusion: blank,
            picture: blank,
            bloom: blank,
            previous: blank,
        };
        let for_world = Maps { shadow, depth, occlusion, ..none };
        let bloom_step = |from, to| target(to, Maps { bloom: from, ..none });
        Self {
            plan,
            screen,
            picture_size: size,
            shadow: target(shadow, none),
            depth: target(depth, none),
            occlusion: target(occlusion, Maps { depth, ..none }),
            world: target(picture, for_world),
            world_depth: attachment(DEPTH),
            world_samples: (plan.samples > 1).then(|| attachment(PICTURE)),
            bloom_down: [target(&blooms[0], Maps { picture, ..none })]
                .into_iter()
                .chain(blooms.array_windows().map(|[large, small]| bloom_step(large, small)))
                .collect(),
            bloom_up: blooms.array_windows().rev().map(|[large, small]| bloom_step(small, large)).collect(),
            post: [0, 1].map(|turn| {
                target(
                    &kept[turn],
                    Maps { picture, bloom: &blooms[0], previous: &kept[1 - turn], ..for_world },
                )
            }),
        }
    }
}

fn texture(
    device: &wgpu::Device,
    format: TextureFormat,
    size: UVec2,
    sample_count: u32,
    usage: TextureUsages,
) -> TextureView {
    let size = size.clamp(UVec2::ONE, UVec2::splat(device.limits().max_texture_dimension_2d));
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
        texture_binding_view_dimension: None,
    });
    texture.create_view(&Default::default())
}
