//! A cube as the GPU holds it. `unpack_cube` in `shaders/cube.wgsl` is the other half.

use bytemuck::{Pod, Zeroable};
use glam::Vec4;

use crate::scene::{Cube, Material};

/// A cube in 32 bytes.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Packed {
    centre: [f32; 3],
    rgb: [u8; 3],
    /// Three bits of material, one for a liquid, and three of role.
    kind: u8,
    rotation: [i16; 4],
    size: [u16; 3],
    health: u8,
    /// Three bits of mood, and five of flash.
    state: u8,
}

impl Packed {
    /// The bytes to upload for a cube.
    #[inline]
    pub fn bytes(cube: &Cube) -> [u8; size_of::<Self>()] {
        const LIQUID: u8 = 8;
        let material = match cube.material {
            Material::Water => Material::Glass as u8 | LIQUID,
            Material::Lava => Material::Glow as u8 | LIQUID,
            solid => solid as u8,
        };
        bytemuck::cast(Self {
            centre: cube.centre.into(),
            rgb: cube.rgb,
            kind: material | (cube.role as u8) << 4,
            rotation: (Vec4::from(cube.rotation) * f32::from(i16::MAX)).to_array().map(|part| part as i16),
            size: cube.size.to_array().map(short_length),
            health: cube.health,
            state: cube.mood as u8 | cube.flash & !0b111,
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
