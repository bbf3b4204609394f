// The fastest way to draw, for a look that says `const BARE = true;`: its `surface` runs once a
// face, and that colour goes straight to the screen.

struct BareFace {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat, either) colour: vec3f,
}

@vertex
fn bare_vertex(id: CornerId) -> BareFace {
    begin_stage();
    let point = face_point(cube_corner(id));
    // Adapters differ on which corner speaks for a face, so all four give its middle.
    var s = surface_of(point);
    let off_middle = (s.uv - 0.5) * s.size;
    s.position -= s.tangent * off_middle.x + s.bitangent * off_middle.y;
    s.uv = vec2f(0.5);
    s.screen = vec2f(0.5);
    return BareFace(point.clip, for_target(surface(s)));
}

@fragment
fn bare_fragment(face: BareFace) -> @location(0) vec4f {
    return vec4f(face.colour, 1.0);
}
