// How `kernels.wgsl` reads a depth buffer that has one sample in the middle of each pixel.

@group(0) @binding(3) var depth_map: texture_2d<f32>;

const SAMPLE_SPREAD = 0.0;

fn place_of(sample: vec2i) -> vec2f {
    return vec2f(sample) + 0.5;
}

fn depth_of(sample: vec2i) -> f32 {
    return textureLoad(depth_map, sample, 0).r;
}
