//! The numbers that every shader gets each frame, and where the sun's shadow map looks.

use bytemuck::{Pod, Zeroable};
use glam::camera::rh::{proj::directx::orthographic, view::look_at_quat};
use glam::{Mat4, UVec2, Vec2, Vec3, Vec4};

use super::look::MOST_PARAMETERS;
use crate::scene::{Camera, Parameter, Scene, Setting};

/// `Frame` in `shaders/frame.wgsl`, which names the parts.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct FrameUniforms {
    pub clip_from_world: Mat4,
    pub sun_from_world: Mat4,
    vectors: [Vec4; 11],
    pairs: [Vec2; 4],
    sliders: [f32; MOST_PARAMETERS],
}

impl FrameUniforms {
    /// For a world drawn at `picture` pixels and shown at `screen`, with a shadow map `shadow_side` across.
    pub fn new(
        scene: &Scene,
        parameters: &[Parameter],
        screen: UVec2,
        picture: UVec2,
        shadow_side: u32,
    ) -> Self {
        let Scene { camera, setting, .. } = scene;
        let aspect = screen.x as f32 / screen.y as f32;
        let slope = camera.slope(aspect);
        let toward_sun = setting.toward_sun.normalize_or(Setting::default().toward_sun.normalize());
        let (sun_from_world, shadow_texel) = sun_view(camera, aspect, toward_sun, shadow_side);
        let mut sliders = [0.0; MOST_PARAMETERS];
        for (slider, declared) in sliders.iter_mut().zip(parameters) {
            let chosen = scene.parameters.iter().find(|chosen| chosen.name == declared.name);
            *slider = chosen.unwrap_or(declared).value.clamp(declared.least, declared.most);
        }
        Self {
            clip_from_world: camera.clip_from_world(aspect),
            sun_from_world,
            vectors: [
                camera.eye().extend(scene.seconds),
                (camera.rotation * Vec3::X).extend(scene.seconds_left.unwrap_or(-1.0)),
                (camera.rotation * Vec3::Y).extend(camera.distance),
                (camera.rotation * Vec3::NEG_Z).extend(shadow_texel),
                toward_sun.extend(setting.fog_distance.max(Camera::NEAR)),
                setting.sun.linear().extend(setting.clouds.clamp(0.0, 1.0)),
                setting.sky_light.linear().extend(setting.stars.clamp(0.0, 1.0)),
                setting.ground_light.linear().extend(2.0 * slope.y / picture.y as f32),
                setting.zenith.linear().extend(0.0),
                setting.horizon.linear().extend(0.0),
                setting.nadir.linear().extend(0.0),
            ],
            pairs: [screen.as_vec2(), scene.pointer, slope, Vec2::ZERO],
            sliders,
        }
    }
}

/// The sun's view of what is around the camera's target, and the width of one of its texels in cells.
///
/// Its size changes only in steps and it moves only by whole texels, so shadows keep still while
/// the camera moves.
fn sun_view(camera: &Camera, aspect: f32, toward_sun: Vec3, side: u32) -> (Mat4, f32) {
    /// Ground that slopes away is seen further than the plane through the target.
    const MARGIN: f32 = 1.25;
    const SIZES_PER_DOUBLING: f32 = 4.0;
    /// How far toward the sun and away from it cubes count, in radii.
    const DEPTH: f32 = 3.0;
    let in_view = (camera.slope(aspect).length() * camera.distance * MARGIN).max(1.0);
    let radius = ((in_view.log2() * SIZES_PER_DOUBLING).ceil() / SIZES_PER_DOUBLING).exp2();
    let texel = 2.0 * radius / side as f32;
    // With world x level in the map, the edges of upright cubes mostly follow its rows.
    let up = toward_sun.cross(Vec3::X).normalize_or(Vec3::Y);
    let turn = look_at_quat(toward_sun, Vec3::ZERO, up);
    let middle = (turn * camera.target / texel).round() * texel;
    let reversed = orthographic(-radius, radius, -radius, radius, radius * DEPTH, -radius * DEPTH);
    (reversed * Mat4::from_rotation_translation(turn, -middle), texel)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_point_keeps_its_place_within_a_shadow_texel_as_the_camera_follows() {
        let within_texel = |x: f32| {
            let camera = Camera::orbiting(Vec3::new(x, x * 0.3, 1.0), x * 9.0, 40.0, 20.0);
            let (sun_from_world, _) = sun_view(&camera, 1.5, Vec3::new(0.6, 0.8, 0.0), 1024);
            (sun_from_world.project_point3(Vec3::new(1.3, 0.2, 2.7)).truncate() * 512.0).fract_gl()
        };
        for step in 1..50 {
            assert!(within_texel(step as f32 * 0.137).abs_diff_eq(within_texel(0.0), 0.01), "step {step}");
        }
    }

    #[test]
    fn nearer_the_sun_is_greater_depth_from_any_direction() {
        for toward_sun in [Vec3::Y, Vec3::X, Vec3::NEG_Z] {
            let (sun_from_world, _) = sun_view(&Camera::default(), 1.0, toward_sun, 1024);
            let [far, near] = [-2.0, 2.0].map(|along| sun_from_world.project_point3(toward_sun * along).z);
            assert!(0.0 < far && far < near && near < 1.0, "{far} and {near} toward {toward_sun}");
        }
    }
}
