//! A cube as the GPU holds it. `unpack_cube` in `shaders/cube.wgsl` is the other half.

use bytemuck::{Pod, Zeroable};
use glam::Vec4;

use crate::scene::Cube;

/// Packing moves no corner by more than this share of the cube's size.
pub const PACKING_ERROR: f32 = 0.001;

/// A cube in 32 bytes.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Packed {
    centre: [f32; 3],
    rgb: [u8; 3],
    /// Two bits of material, three of role and three of mood.
    kind: u8,
    rotation: [i16; 4],
    size: [u16; 3],
    health: u8,
    flash: u8,
}

impl Packed {
    /// The bytes to upload for a cube.
    #[inline]
    pub fn bytes(cube: &Cube) -> [u8; size_of::<Self>()] {
        bytemuck::cast(Self {
            centre: cube.centre.into(),
            rgb: cube.rgb,
            kind: cube.material as u8 | (cube.role as u8) << 2 | (cube.mood as u8) << 5,
            rotation: (Vec4::from(cube.rotation) * f32::from(i16::MAX)).to_array().map(|part| part as i16),
            size: cube.size.to_array().map(short_length),
            health: cube.health,
            flash: cube.flash,
        })
    }
}

/// A length as a float of 5 exponent and 11 fraction bits. It is rounded up, so that no crack opens
/// between cubes that touch.
fn short_length(length: f32) -> u16 {
    const DROPPED_BITS: u32 = 12;
    const SMALLEST: u32 = 112 << 23;
    let bits = length.abs().to_bits().saturating_sub(SMALLEST);
    bits.div_ceil(1 << DROPPED_BITS).min(u16::MAX.into()) as u16
}
