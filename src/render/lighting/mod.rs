//! The light that does not come straight from the sun. `shaders/glow.wgsl` reads it.
//!
//! What stands still is baked into a volume of voxels, so any amount of it costs a pixel one sample.
//! What moves is point lights, listed by the tiles of the screen that they touch.

mod bake;
mod tiles;
mod volume;

pub(super) use tiles::{LIST_ROW, LightTiles, MOST_LIGHTS, TILES};
pub(super) use volume::LightVolume;

use glam::{Vec3, Vec3Swizzles};

use crate::scene::Cube;

/// How bright lights seem under a sun of this linear colour. The eye adapts: by day a torch is faint.
fn exposure(sun: Vec3) -> f32 {
    1.0 / (1.0 + 4.5 * sun.dot(Vec3::new(0.2126, 0.7152, 0.0722)).powi(2))
}

/// The area of a cube's largest face, which is what it shines with.
fn area(cube: &Cube) -> f32 {
    let size = cube.size.abs();
    (size * size.yzx()).max_element()
}
