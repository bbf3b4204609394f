// Walls of cut crystal, at night. Shows a `surface` that sees what is behind it, and the list of lights.

var<private> tint = rgb(0x7fd8ff); // slider colour
var<private> bend = 1.0; // slider 0 to 3

fn surface(s: Surface) -> vec3f {
    let lights = surroundings(s).rgb + lamplight(s, s.normal);
    if s.role == WALL {
        // Each face is cut into four facets, which bend the view their own ways.
        let off = s.uv - 0.5;
        let facet = select(s.bitangent * sign(off.y), s.tangent * sign(off.x), abs(off.x) > abs(off.y));
        let behind = colour_at(on_screen(s.position + (facet * 0.3 - s.normal * 0.2) * bend));
        let shine = 0.06 + 0.3 * saturate(dot(s.normal + facet, frame.toward_sun)) + edge_line(s, 1.0) * 0.5;
        return (behind * 0.9 + shine * (0.6 + lights)) * tint;
    }
    let night = select(vec3f(1.0), vec3f(0.05, 0.08, 0.22), s.role < WALL && s.material != GLOW);
    let colour = s.colour * ((0.5 + 0.6 * sunlight(s)) * night + lights);
    return mix(flashed(colour * select(1.0, 1.5, s.material == GLOW), s), rgb(0x0a1030), fog_amount(s));
}

fn sky(direction: vec3f) -> vec3f {
    return mix(rgb(0x16205a), rgb(0x060818), abs(direction.y)) + starlight(direction);
}

// The brightest lights each get a four-pointed star.
fn post(uv: vec2f) -> vec3f {
    var colour = standard_post(uv);
    for (var number = 0; number < min(frame.light_count, 8); number++) {
        let lamp = light(number);
        let away = abs(uv - on_screen(lamp.position)) * frame.slope / frame.slope.y;
        colour += lamp.colour * saturate(0.6 - away.x * away.y * 9000.0 - length(away) * 9.0) * 0.4;
    }
    return colour;
}
