// A pocket console: fat pixels in four shades of green. Shows `dither_at`.

var<private> rows = 240.0; // slider 100 to 360
var<private> dither = 0.6; // slider 0 to 1

// With four shades and no hues, the cast has to differ from the set in brightness.
fn surface(s: Surface) -> vec3f {
    let own = brightness(s.colour);
    var tone = own * own * 1.3;
    switch s.role {
        case SCENERY: { tone = mix(own, 0.85, 0.5); }
        case FLOOR: { tone = 0.3 + own * 0.7; }
        case WALL: { tone = 0.22 + own * 0.4; }
        default: {}
    }
    let light = 0.6 + 0.5 * sunlight(s) * dot(s.normal, frame.toward_sun);
    let shade = select(mix(tone * light, 0.95, fog_amount(s)), 1.0, s.material == GLOW);
    return flashed(vec3f(shade * shade), s);
}

fn sky(direction: vec3f) -> vec3f {
    return vec3f(select(1.1, 0.65, cloud_depth(direction) > 0.6));
}

fn post(uv: vec2f) -> vec3f {
    let dot_size = max(round(frame.resolution.y / rows), 1.0);
    let place = uv * frame.resolution / dot_size;
    let middle = (floor(place) * dot_size + floor(dot_size / 2.0) + 0.5) / frame.resolution;

    // A dot is inked when the one beside or above it is far behind.
    let next = vec2f(dot_size) / frame.resolution;
    let beside = max(depth_at(middle + vec2f(next.x, 0.0)), depth_at(middle - vec2f(next.x, 0.0)));
    let behind = max(beside, depth_at(middle - vec2f(0.0, next.y))) - depth_at(middle);
    let inked = behind > depth_at(middle) * 0.03 && backdrop_at(middle) < 0.5;

    let level = brightness(colour_at(middle)) * 3.3 + (dither_at(place) - 0.5) * dither + 0.3;
    let shades = array(rgb(0x0f2c1c), rgb(0x376b3a), rgb(0x8bb04a), rgb(0xd5e69a));
    let gap = any(fract(place) * dot_size < vec2f(1.0)) && dot_size > 2.0;
    return shades[select(clamp(i32(level), 0, 3), 0, inked)] * select(1.0, 0.88, gap);
}
