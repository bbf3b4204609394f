// Bloom: what glows is shrunk step by step, then grown back, each size blended over the next.

// The mean of four smooth samples around `uv`.
fn blurred(map: texture_2d<f32>, uv: vec2f) -> vec4f {
    let texel = 1.0 / vec2f(textureDimensions(map));
    let other = vec2f(texel.x, -texel.y);
    return 0.25 * (textureSampleLevel(map, smooth_sampler, uv + texel, 0.0)
        + textureSampleLevel(map, smooth_sampler, uv - texel, 0.0)
        + textureSampleLevel(map, smooth_sampler, uv + other, 0.0)
        + textureSampleLevel(map, smooth_sampler, uv - other, 0.0));
}

@fragment
fn bloom_start_fragment(point: ScreenPoint) -> @location(0) vec4f {
    let found = blurred(picture_map, point.uv);
    return vec4f(saturate(found.rgb * found.rgb * found.a * 3.0), 1.0);
}

// Here `bloom_map` is the step before. On the way back, alpha is the share of the wider halo.
@fragment
fn bloom_step_fragment(point: ScreenPoint) -> @location(0) vec4f {
    return vec4f(blurred(bloom_map, point.uv).rgb, 0.62);
}
