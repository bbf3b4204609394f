// How `kernels.wgsl` reads an antialiased depth buffer: as a picture twice as wide and high. The standard pattern
// has a sample in each quarter of a pixel, and is turned a little.

@group(0) @binding(3) var depth_map: texture_depth_multisampled_2d;

// How far a sample is from the middle of its quarter.
const SAMPLE_SPREAD = 0.25;

fn place_of(sample: vec2i) -> vec2f {
    let side = vec2f(sample & vec2i(1)) * 2.0 - 1.0;
    return vec2f(sample) + 0.5 + vec2f(-side.y, side.x) * SAMPLE_SPREAD;
}

fn depth_of(sample: vec2i) -> f32 {
    return textureLoad(depth_map, sample >> vec2u(1u), (sample.x & 1) + 2 * (sample.y & 1));
}
