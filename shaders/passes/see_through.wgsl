// For a look whose `surface` calls `colour_at`. Every cube is drawn twice: the world pass keeps the
// pixels that did not call it, and the glass pass, which can see those, keeps the rest.

@fragment
fn opaque_part_fragment(point: FacePoint) -> @location(0) vec4f {
    let colour = shaded(point);
    if has_looked_behind {
        discard;
    }
    return colour;
}

@fragment
fn clear_part_fragment(point: FacePoint) -> @location(0) vec4f {
    let colour = shaded(point);
    if !has_looked_behind {
        discard;
    }
    return colour;
}
