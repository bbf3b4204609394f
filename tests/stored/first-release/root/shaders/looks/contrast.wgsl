// For low vision: a dark, quiet set, and a strong colour for each role. Hazards are striped too.

var<private> set_brightness = 1.0; // slider 0 to 3

fn surface(s: Surface) -> vec3f {
    let stripe = step(0.5, fract((s.position.x + s.position.y + s.position.z) * 2.0));
    var colour = s.colour / (strongest(s.colour) + 0.02);
    switch s.role {
        case SCENERY: { colour = s.colour * 0.02 * set_brightness + s.colour * f32(s.material == GLOW) * 0.3; }
        case FLOOR: { colour = vec3f(0.015 + 0.035 * brightness(s.colour)) * set_brightness; }
        case WALL: { colour = vec3f(0.16) * set_brightness; }
        case PLAYER: { colour = rgb(0x20e0ff); }
        case MONSTER: { colour = rgb(0xff4a10); }
        case HAZARD: { colour = rgb(0xffe000) * stripe; }
        // Pickups and effects keep their hue, since a game may depend on it.
        default: {}
    }
    // Eyes, letters and other black or white details are black.
    let is_detail = strongest(s.colour) < 0.03 || all(s.colour > vec3f(0.85));
    let detail = select(1.0, 0.03, is_detail && (s.role == PLAYER || s.role == MONSTER));
    return flashed(colour * detail * (0.8 + 0.3 * dot(s.normal, frame.toward_sun)), s);
}

fn sky(direction: vec3f) -> vec3f {
    return vec3f(0.0);
}

// A light rim sets each thing off from what is behind it.
fn post(uv: vec2f) -> vec3f {
    let colour = colour_at(uv);
    return mix(colour, min(colour * 6.0 + brightness(colour), vec3f(1.0)), outline_at(uv, 2.0) * mix(1.0, 0.3, backdrop_at(uv)));
}
