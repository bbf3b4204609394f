//! What a look and a quality level come to: which passes there are, and how large.

use glam::UVec2;

use super::Culling;
use crate::scene::Quality;

/// What a look asks of the renderer. A pass whose result it never reads is left out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Needs {
    pub bare: bool,
    /// It says `SEE_THROUGH`, so each face lightens what is behind it.
    pub lightens: bool,
    /// Its `surface` calls `colour_at`.
    pub looks_behind: bool,
    pub culling: Culling,
    pub world: bool,
    pub glass: bool,
    pub heroes: bool,
    pub shadows: bool,
    pub volume: bool,
    pub lights: bool,
    pub depth: bool,
    /// The world pass's own depth will not do, because it is wanted sooner or would have holes.
    pub early_depth: bool,
    /// Depth is read once the glass has been drawn.
    pub late_depth: bool,
    pub kinds: bool,
    pub occlusion: bool,
    pub bloom: bool,
    pub previous: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct PassPlan {
    pub needs: Needs,
    pub quality: Quality,
    pub samples: u32,
    pub shadow_side: u32,
    /// A larger screen gets a smaller picture of the world, stretched.
    most_pixels: u32,
}

impl PassPlan {
    pub fn new(needs: Needs, quality: Quality) -> Self {
        let (samples, shadow_side, most_pixels) = match quality {
            _ if needs.bare => (1, 1, u32::MAX),
            Quality::Low => (1, 768, 960 * 540),
            Quality::Medium => (4, 2048, 1920 * 1200),
            Quality::High => (4, 4096, u32::MAX),
        };
        Self { needs, quality, samples, shadow_side, most_pixels }
    }

    /// This plan with a share of the pixels that it would have on a screen.
    pub fn with_detail(self, share: f32, screen: UVec2) -> Self {
        match share < 1.0 && !self.needs.bare {
            true => Self {
                most_pixels: (self.most_pixels.min(screen.element_product()) as f32 * share) as u32,
                ..self
            },
            false => self,
        }
    }

    /// Not every adapter can read a depth buffer that has several samples a pixel.
    pub fn has_depth_pass(&self) -> bool {
        self.needs.depth && (self.needs.early_depth || self.samples > 1)
    }

    pub fn picture_size(&self, screen: UVec2) -> UVec2 {
        let scale = (self.most_pixels as f32 / screen.as_vec2().element_product()).sqrt().min(1.0);
        (screen.as_vec2() * scale).round().as_uvec2().max(UVec2::ONE)
    }
}
