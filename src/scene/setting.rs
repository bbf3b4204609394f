//! The light and the air of a place.

use glam::Vec3;
use serde::Deserialize;

use super::Colour;

/// Sun, sky and fog: the `[setting]` table of a palette. What it leaves out is a clear day's.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Setting {
    /// The direction of the sun, of any length.
    pub toward_sun: Vec3,
    /// The colour of sunlight.
    pub sun: Colour,
    /// Light that falls from the sky, on faces that look up.
    pub sky_light: Colour,
    /// Light that comes back from the ground, on faces that look down.
    pub ground_light: Colour,
    /// The sky overhead.
    pub zenith: Colour,
    /// The sky at the horizon. Fog fades a cube into the sky that lies behind it.
    pub horizon: Colour,
    /// What lies below the horizon, where a camera that looks down sees no cube.
    pub nadir: Colour,
    /// How far behind the camera's target half of a cube's colour is lost in fog, in cells.
    pub fog_distance: f32,
    /// How much of the sky is cloud, from 0 to 1.
    pub clouds: f32,
    /// How bright the stars are, from 0 to 1.
    pub stars: f32,
}

impl Default for Setting {
    fn default() -> Self {
        Self {
            toward_sun: Vec3::new(0.4, 0.8, 0.45),
            sun: Colour::hex(0xfff1d8),
            sky_light: Colour::hex(0xa4c0e8),
            ground_light: Colour::hex(0x7d7062),
            zenith: Colour::hex(0x3f83dd),
            horizon: Colour::hex(0xc9e4f7),
            nadir: Colour::hex(0x6fa8dc),
            fog_distance: 60.0,
            clouds: 0.4,
            stars: 0.0,
        }
    }
}
