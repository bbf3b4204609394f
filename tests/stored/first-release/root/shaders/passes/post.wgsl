// From the world's picture to the screen, through the look's `post`.

@fragment
fn post_fragment(point: ScreenPoint) -> @location(0) vec4f {
    begin_stage();
    return vec4f(for_target(post(point.uv)), 1.0);
}

struct KeptColour {
    @location(0) shown: vec4f,
    @location(1) kept: vec4f,
}

// The same, for a look that reads `previous_at`.
@fragment
fn post_and_keep_fragment(point: ScreenPoint) -> KeptColour {
    begin_stage();
    let colour = saturate(post(point.uv));
    return KeptColour(vec4f(for_target(colour), 1.0), vec4f(colour, 1.0));
}
