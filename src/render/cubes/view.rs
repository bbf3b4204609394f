//! What a pass sees, and the rounds in which it is drawn.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, UVec2, Vec3, Vec4, Vec4Swizzles};

/// What a pass sees.
#[derive(Clone, Copy, Debug)]
pub struct View<'a> {
    /// Perspective or orthographic, with depth reversed: 1 is near and 0 is far.
    pub clip_from_world: Mat4,
    /// The pass's depth buffer, with one sample a pixel or four. If shaders can read it, hidden cubes are left out.
    pub depth: &'a wgpu::TextureView,
    /// Which of three memories holds what this view saw in the last frame.
    pub memory: u32,
}

impl View<'_> {
    pub(super) fn is_antialiased(&self) -> bool {
        self.depth.texture().sample_count() > 1
    }

    /// How many samples wide and high it is.
    pub(super) fn size(&self) -> UVec2 {
        let texture = self.depth.texture();
        UVec2::new(texture.width(), texture.height()) * texture.sample_count().isqrt()
    }
}

/// What a look's shaders allow to be left out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Culling {
    /// Cubes are opaque and stay where they are: only faces that may show are drawn.
    #[default]
    Solid,
    /// Cubes hide nothing: all six faces of each one in view are drawn.
    SeeThrough,
    /// Vertices may go anywhere: all six faces of every cube are drawn.
    Off,
}

/// A part of a view's cubes, which is culled and then drawn in a render pass of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Round {
    /// All that faces the view. There is no other round.
    Whole,
    /// What the view saw in the last frame.
    Remembered,
    /// What the depth buffer does not hide by now, of one cluster in so many.
    Tested(u32),
}

impl Round {
    /// Whether its pass has to clear the depth buffer.
    pub fn is_first(self) -> bool {
        !matches!(self, Self::Tested(_))
    }

    /// Whether it finishes the view.
    pub fn is_last(self) -> bool {
        matches!(self, Self::Whole | Self::Tested(1))
    }
}

/// `Sight` in `shaders/cull/kernels.wgsl`, which explains the fields.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Sight {
    screen_from_world: Mat4,
    sides: Mat4,
    near_plane: Vec4,
    eye: Vec4,
    right: Vec3,
    culling: u32,
    down: Vec3,
    round: u32,
    size: UVec2,
    stride: u32,
    memory: u32,
    axis: u32,
    backward: u32,
    padding: [u32; 2],
}

impl Sight {
    pub fn new(view: &View, culling: Culling, round: Round) -> Self {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| view.clip_from_world.row(row));
        let half = view.size().as_vec2() / 2.0;
        let plane = |plane: Vec4| plane / plane.xyz().length();
        let step = |row: Vec4| row.xyz() / row.xyz().length_squared();
        // The eye is the point that comes out with x, y and w all zero.
        let eye = view.clip_from_world.inverse().z_axis;
        let near_plane = plane(w - z);
        let axis = near_plane.xyz().abs().max_position();
        let (round, stride) = match round {
            Round::Whole => (0, 1),
            Round::Remembered => (1, 1),
            Round::Tested(stride) => (2, stride),
        };
        Self {
            screen_from_world: Mat4::from_cols((w + x) * half.x, (w - y) * half.y, z, w).transpose(),
            sides: Mat4::from_cols(plane(w + x), plane(w - x), plane(w + y), plane(w - y)).transpose(),
            near_plane,
            eye: if w.xyz() == Vec3::ZERO { eye.with_w(0.0) } else { eye / eye.w },
            right: step(x * half.x),
            culling: culling as u32,
            down: step(-y * half.y),
            round,
            size: view.size(),
            stride,
            memory: view.memory,
            axis: axis as u32,
            backward: (near_plane[axis] < 0.0).into(),
            padding: [0; _],
        }
    }
}
