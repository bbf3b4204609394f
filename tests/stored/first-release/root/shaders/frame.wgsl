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
    horizon: vec3f,
    nadir: vec3f,
    // Of the screen, in pixels.
    resolution: vec2f,
    // From (0, 0) at the top left to (1, 1).
    pointer: vec2f,
    // Half the width and height of the view, one cell in front of the eye.
    slope: vec2f,
    sliders: array<vec4f, 4>,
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

// Every entry point starts with `begin_stage`, which fills this and the look's sliders from
// `given_frame`. The compiler keeps only the parts that are read.
var<private> frame: Frame;

// The way from the eye through a point of the screen, one cell deep.
fn ray_through(uv: vec2f) -> vec3f {
    let across = (uv * 2.0 - 1.0) * frame.slope;
    return frame.forward + frame.right * across.x - frame.up * across.y;
}

// A triangle that covers the screen, at the far end of the depth range.
struct ScreenPoint {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

fn screen_corner(index: u32) -> ScreenPoint {
    let uv = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0;
    return ScreenPoint(vec4f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), uv);
}

@vertex
fn screen_vertex(@builtin(vertex_index) index: u32) -> ScreenPoint {
    return screen_corner(index);
}
