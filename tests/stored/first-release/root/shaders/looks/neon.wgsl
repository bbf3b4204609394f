// Glowing edges in the dark. Shows `edge_line`, roles, and that light brighter than white blooms.

var<private> glow = 0.6; // slider 0 to 2
var<private> tube = 1.3; // slider 0.5 to 4

fn surface(s: Surface) -> vec3f {
    // The cube's own hue, at full strength.
    let hue = pow((s.colour + 0.002) / (strongest(s.colour) + 0.002), vec3f(1.8));
    let is_set = s.role <= WALL && s.material != GLOW;
    let set_hue = mix(select(rgb(0xff2bd6), rgb(0x4a3cff), s.role != WALL), hue, 0.12);

    let line = select(hue * 3.0, set_hue * select(0.7, 1.9, s.role == WALL), is_set);
    let fill = select(s.colour * 0.55, set_hue * 0.015 + s.colour * 0.005, is_set) * (0.7 + 0.4 * s.normal.y);
    let face = select(fill, s.colour * 1.8, s.material == GLOW);
    // Scenery is dimmer, so that it keeps behind the game.
    let strength = select(1.0, 0.4, is_set && s.role == SCENERY);
    return flashed(mix(face, line, edge_line(s, tube) * strength), s) * (1.0 - 0.9 * fog_amount(s));
}

fn sky(direction: vec3f) -> vec3f {
    let dusk = pow(1.0 - abs(direction.y), 5.0);
    return mix(rgb(0x07031a), rgb(0x4a0d55), dusk) + starlight(direction) * 0.6;
}

fn post(uv: vec2f) -> vec3f {
    return colour_at(uv) + bloom_at(uv) * glow;
}
