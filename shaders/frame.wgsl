// What the renderer hands to every shader. It matches src/render/frame.rs and bindings.rs.

struct Frame {
    clip_from_world: mat4x4f,
    sun_from_world: mat4x4f,
    eye: vec3f,
    seconds: f32,
    // The camera's axes.
    right: vec3f,
    // Negative when the round has no clock.
    seconds_left: f32,
    up: vec3f,
    // From the eye to the camera's target, in cells.
    focus: f32,
    forward: vec3f,
    // The width of a texel of the shadow map, in cells.
    shadow_texel: f32,
    // The game's setting. Colours are linear.
    toward_sun: vec3f,
    fog_distance: f32,
    sun: vec3f,
    clouds: f32,
    sky_light: vec3f,
    stars: f32,
    ground_light: vec3f,
    // The size of a pixel of the world's picture, in cells, one cell in front of the eye.
    pixel_size: f32,
    zenith: vec3f,
    // The seconds since the frame before.
    delta: f32,
    horizon: vec3f,
    // From 0, when the look begins or the screen changes size.
    number: i32,
    nadir: vec3f,
    light_count: i32,
    // The light volume: its lowest corner, how far from the camera's target it holds, and one over its size.
    volume_corner: vec3f,
    volume_reach: f32,
    volume_scale: vec3f,
    player_count: i32,
    // Of the screen, in pixels.
    resolution: vec2f,
    // From (0, 0) at the top left to (1, 1).
    pointer: vec2f,
    // Half the width and height of the view, one cell in front of the eye.
    slope: vec2f,
    // The width of a voxel of the light volume, in cells.
    volume_voxel: f32,
    player_places: array<vec4f, 4>,
    player_velocities: array<vec4f, 4>,
    sliders: array<vec4f, 12>,
}

// A point light. Its colour is as bright as the light is.
struct Light {
    position: vec3f,
    reach: f32,
    colour: vec3f,
}

@group(0) @binding(0) var<uniform> given_frame: Frame;
@group(0) @binding(1) var smooth_sampler: sampler;
@group(0) @binding(2) var shadow_sampler: sampler_comparison;
@group(0) @binding(3) var shadow_map: texture_depth_2d;
@group(0) @binding(4) var depth_map: texture_2d<f32>;
@group(0) @binding(5) var occlusion_map: texture_2d<f32>;
@group(0) @binding(6) var picture_map: texture_2d<f32>;
@group(0) @binding(7) var bloom_map: texture_2d<f32>;
@group(0) @binding(8) var previous_map: texture_2d<f32>;
@group(0) @binding(9) var kind_map: texture_2d<f32>;
@group(0) @binding(10) var light_volume: texture_3d<f32>;
// The lights in view, the brightest first, at two texels each.
@group(0) @binding(11) var light_map: texture_2d<f32>;
// Numbers, row after row: where each tile's list of lights starts, and then those lists.
@group(0) @binding(12) var light_lists: texture_2d<u32>;

// Every entry point starts with `begin_stage`, which fills this and the look's sliders from
// `given_frame`. The compiler keeps only the parts that are read.
var<private> frame: Frame;

// The way from the eye through a point of the screen, one cell deep.
fn ray_through(uv: vec2f) -> vec3f {
    let across = (uv * 2.0 - 1.0) * frame.slope;
    return frame.forward + frame.right * across.x - frame.up * across.y;
}

// How far in front of the eye a point of the world is, in cells.
fn depth_of(position: vec3f) -> f32 {
    return dot(position - frame.eye, frame.forward);
}

// Where on the screen a point of the world is seen.
fn on_screen(position: vec3f) -> vec2f {
    let clip = frame.clip_from_world * vec4f(position, 1.0);
    return clip.xy / max(clip.w, NEAR_PLANE) * vec2f(0.5, -0.5) + 0.5;
}

// Where a player is, counted from 0 up to `frame.player_count`.
fn player_place(player: i32) -> vec3f {
    return given_frame.player_places[player].xyz;
}

// In cells a second.
fn player_velocity(player: i32) -> vec3f {
    return given_frame.player_velocities[player].xyz;
}

// A triangle that covers the screen, at the far end of the depth range.
struct ScreenPoint {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn screen_vertex(@builtin(vertex_index) index: u32) -> ScreenPoint {
    let uv = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0;
    return ScreenPoint(vec4f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), uv);
}
