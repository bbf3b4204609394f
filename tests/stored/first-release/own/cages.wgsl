// Holes, and what `post` can read of the world.

fn surface(s: Surface) -> vec3f {
    if s.role == WALL && all(to_edges(s) > vec2f(0.12)) {
        discard;
    }
    return standard_surface(s) * select(1.0, 2.0, s.material == GLOW && QUALITY > LOW);
}

fn post(uv: vec2f) -> vec3f {
    let slope = select(normal_at(uv).y, 1.0, depth_at(uv) >= SKY_DEPTH);
    let grain = dither_at(uv * frame.resolution) / 255.0 + fract(position_at(uv).y) * 0.01;
    return (colour_at(uv) + bloom_at(uv)) * (0.7 + 0.3 * slope) + grain * brightness(frame.sun);
}
