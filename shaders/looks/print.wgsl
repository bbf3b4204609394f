// A woodblock print. Shows images: a texture on the cubes, paper over the screen, and a table of inks.

#image grain "print/grain.png"
#image paper "print/paper.png" data
#image inks "print/inks.png" table

var<private> carving = 0.6; // slider 0 to 1

fn surface(s: Surface) -> vec3f {
    let on_face = vec2f(dot(s.position, s.tangent), dot(s.position, s.bitangent));
    let cut = grain_at(on_face * 0.3).r;
    let light = 0.5 + 0.5 * sunlight(s) + 0.12 * s.normal.y + strongest(surroundings(s).rgb) * 0.3;
    let carved = mix(1.0, cut, carving * select(0.3, 1.0, s.role <= WALL));
    return fogged(flashed(s.colour * select(light * carved, 1.2, s.material == GLOW), s), s);
}

fn post(uv: vec2f) -> vec3f {
    let colour = colour_at(uv);
    let fibre = paper_at(uv * frame.resolution / frame.resolution.y * 2.5).r;
    // Across the table is hue, and down it is lightness, above as many rows for greys.
    let hue = atan2(1.732 * (colour.g - colour.b), 2.0 * colour.r - colour.g - colour.b + 1e-5) / 6.28319 + 0.5;
    let is_grey = min(colour.r, min(colour.g, colour.b)) > 0.62 * strongest(colour);
    let lightness = clamp(brightness(colour) * 1.1 + (fibre - 0.5) * 0.12, 0.02, 0.98);
    let ink = inks_at(vec2f(hue, (lightness + f32(is_grey)) / 2.0)).rgb;
    let line = outline_at(uv, 2.0) * mix(0.85, 0.3, backdrop_at(uv));
    return mix(ink, rgb(0x23203a), line) * (0.82 + 0.3 * fibre);
}
