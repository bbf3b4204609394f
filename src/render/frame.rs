//! The numbers that every shader gets each frame, and where the sun's shadow map looks.

use bytemuck::{Pod, Zeroable};
use glam::camera::rh::{proj::directx::orthographic, view::look_at_quat};
use glam::{Mat4, UVec2, Vec2, Vec3, Vec4};

use super::lighting::LightVolume;
use super::look::MOST_PARAMETERS;
use crate::scene::{Camera, Parameter, Scene, Setting};

/// `Frame` in `shaders/frame.wgsl`, which explains the fields.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct FrameUniforms {
    pub clip_from_world: Mat4,
    pub sun_from_world: Mat4,
    eye: Vec3,
    seconds: f32,
    right: Vec3,
    seconds_left: f32,
    up: Vec3,
    focus: f32,
    forward: Vec3,
    shadow_texel: f32,
    pub toward_sun: Vec3,
    fog_distance: f32,
    sun: Vec3,
    clouds: f32,
    sky_light: Vec3,
    stars: f32,
    ground_light: Vec3,
    pixel_size: f32,
    zenith: Vec3,
    delta: f32,
    horizon: Vec3,
    number: i32,
    nadir: Vec3,
    light_count: i32,
    volume_corner: Vec3,
    volume_reach: f32,
    volume_scale: Vec3,
    player_count: i32,
    resolution: Vec2,
    pointer: Vec2,
    slope: Vec2,
    volume_voxel: f32,
    padding: f32,
    /// The fourth number is 1 for a player who is there.
    player_places: [Vec4; 4],
    player_velocities: [Vec4; 4],
    sliders: [[f32; 4]; MOST_PARAMETERS / 4],
}

impl FrameUniforms {
    /// For a world drawn at `picture` pixels and shown at `screen`, with a shadow map `shadow_side` across.
    pub fn new(scene: &Scene, screen: UVec2, picture: UVec2, shadow_side: u32) -> Self {
        let Scene { camera, setting, players, .. } = scene;
        let aspect = screen.x as f32 / screen.y as f32;
        let slope = camera.slope(aspect);
        let toward_sun = setting.toward_sun.normalize_or(Setting::default().toward_sun.normalize());
        let (sun_from_world, shadow_texel) = sun_view(camera, aspect, toward_sun, shadow_side);
        Self {
            clip_from_world: camera.clip_from_world(aspect),
            sun_from_world,
            eye: camera.eye(),
            seconds: scene.seconds,
            right: camera.rotation * Vec3::X,
            seconds_left: scene.seconds_left.unwrap_or(-1.0),
            up: camera.rotation * Vec3::Y,
            focus: camera.distance,
            forward: camera.rotation * Vec3::NEG_Z,
            shadow_texel,
            toward_sun,
            fog_distance: setting.fog_distance.max(Camera::NEAR),
            sun: setting.sun.linear(),
            clouds: setting.clouds.clamp(0.0, 1.0),
            sky_light: setting.sky_light.linear(),
            stars: setting.stars.clamp(0.0, 1.0),
            ground_light: setting.ground_light.linear(),
            pixel_size: 2.0 * slope.y / picture.y as f32,
            zenith: setting.zenith.linear(),
            delta: 1.0 / 60.0,
            horizon: setting.horizon.linear(),
            nadir: setting.nadir.linear(),
            player_count: players.iter().rposition(Option::is_some).map_or(0, |last| last as i32 + 1),
            resolution: screen.as_vec2(),
            pointer: scene.pointer,
            slope,
            // One who is out of the game is far behind the camera.
            player_places: players.map(|place| {
                place.map_or((camera.eye() + camera.rotation * Vec3::splat(1e3)).extend(0.0), |it| {
                    it.extend(1.0)
                })
            }),
            ..Self::zeroed()
        }
    }

    /// Fills in what depends on the frame before.
    pub fn follow(&mut self, last: &Self) {
        /// A longer wait is a hitch, and a faster player has been put somewhere else.
        const LONGEST_DELTA: f32 = 0.25;
        const FASTEST: f32 = 100.0;
        (self.number, self.delta) =
            (last.number.wrapping_add(1), (self.seconds - last.seconds).clamp(0.0, LONGEST_DELTA));
        self.player_velocities = std::array::from_fn(|player| {
            let (now, before) = (self.player_places[player], last.player_places[player]);
            Some((now - before) * now.w / self.delta).filter(|it| it.length() < FASTEST).unwrap_or_default()
        });
    }

    pub fn set_lights(&mut self, volume: &LightVolume, count: usize) {
        (self.volume_corner, self.volume_voxel) = (volume.grid.corner, volume.grid.voxel);
        self.volume_scale = (volume.grid.size.as_vec3() * volume.grid.voxel).recip();
        (self.volume_reach, self.light_count) = (volume.reach, count as i32);
    }

    /// Each of a look's sliders is where the scene has `chosen`, or else where it is `declared`.
    pub fn set_sliders(&mut self, declared: &[Parameter], chosen: &[Parameter]) {
        for (slider, declared) in self.sliders.as_flattened_mut().iter_mut().zip(declared) {
            let chosen = chosen.iter().find(|chosen| chosen.name == declared.name);
            *slider = chosen.unwrap_or(declared).value.clamp(declared.least, declared.most);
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
