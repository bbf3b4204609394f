// A model on a table, seen through a close lens in warm light. Shows `depth_at`.

var<private> blur = 1.0; // slider 0 to 2
var<private> sharp_band = 0.15; // slider 0 to 0.5

fn post(uv: vec2f) -> vec3f {
    // Blur grows with distance from the camera's target, in depth and up and down the screen.
    let off_focus = abs(1.0 - frame.focus / depth_at(uv)) * 1.2 + abs(uv.y - 0.5) * 0.6;
    let radius = saturate((off_focus - sharp_band) * 2.5) * blur * 0.009 * frame.resolution.y / frame.resolution;

    const TAPS = array(4, 16, 40)[QUALITY];
    var sum = vec3f(0.0);
    for (var tap = 0; tap < TAPS; tap++) {
        sum += colour_at(uv + spiral_point(tap, TAPS, 0.0) * radius);
    }
    let colour = saturate(sum / f32(TAPS) + bloom_at(uv) * 0.5);
    let punchy = mix(colour, colour * colour * (3.0 - 2.0 * colour), 0.4);
    return punchy * vec3f(1.2, 1.03, 0.8) * mix(0.45, 1.0, vignette_at(uv));
}
