// Contact darkening: how much of the space over each point is taken by other cubes.

// Writes openness and depth, at half size. `openness` in light.wgsl smooths the grain away.
@fragment
fn occlusion_fragment(point: ScreenPoint) -> @location(0) vec4f {
    const TAPS = array(1, 8, 16)[QUALITY];
    const REACH = 1.1;
    const STRENGTH = 8.0;
    begin_stage();
    // The middle of a half-size pixel lies between pixels of the depth map: settle on one.
    let uv = point.uv - 0.25 / vec2f(textureDimensions(depth_map));
    let here = position_at(uv);
    let normal = normal_at(uv);
    let depth = depth_at(uv);
    let reach = REACH / (2.0 * depth * frame.slope);
    let turn = dither_at(point.clip.xy);
    var taken = 0.0;
    for (var tap = 0; tap < TAPS; tap++) {
        let spot = normalize(spiral_point(tap, TAPS, turn)) * (f32(tap) + fract(turn * 4.0)) / f32(TAPS);
        let offset = position_at(uv + spot * reach) - here;
        let away = length(offset) + 1e-4;
        taken += saturate((dot(offset, normal) - 0.01) / away - 0.1) * saturate(1.5 - away / REACH);
    }
    return vec4f(1.0 / (1.0 + STRENGTH * taken / f32(TAPS)), depth, 0.0, 1.0);
}
