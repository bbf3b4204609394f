// The cubes and the sky, through the look's `deform`, `surface` and `sky`.

@vertex
fn shadow_vertex(id: CornerId) -> @builtin(position) vec4f {
    load_sliders();
    return frame.sun_from_world * vec4f(deform(cube_corner(id)), 1.0);
}

@vertex
fn depth_vertex(id: CornerId) -> @builtin(position) vec4f {
    load_sliders();
    return frame.clip_from_world * vec4f(deform(cube_corner(id)), 1.0);
}

// A `Surface`, packed tightly: on a software adapter every one of these costs.
struct FacePoint {
    @builtin(position) clip: vec4f,
    @location(0) position_and_u: vec4f,
    @location(1) v: f32,
    @location(2) @interpolate(flat, either) normal_and_width: vec4f,
    @location(3) @interpolate(flat, either) tangent_and_height: vec4f,
    @location(4) @interpolate(flat, either) colour_and_flash: vec4f,
    @location(5) @interpolate(flat, either) centre_and_health: vec4f,
    @location(6) @interpolate(flat, either) kinds: vec3u,
}

fn face_point(corner: Corner) -> FacePoint {
    let cube = corner.cube;
    let position = deform(corner);
    return FacePoint(
        frame.clip_from_world * vec4f(position, 1.0),
        vec4f(position, corner.uv.x),
        corner.uv.y,
        vec4f(corner.normal, corner.face_size.x),
        vec4f(corner.tangent, corner.face_size.y),
        vec4f(cube.colour, cube.flash),
        vec4f(cube.centre, cube.health),
        vec3u(cube.material, cube.role, cube.mood),
    );
}

fn surface_of(point: FacePoint) -> Surface {
    var s: Surface;
    s.position = point.position_and_u.xyz;
    s.normal = point.normal_and_width.xyz;
    s.uv = vec2f(point.position_and_u.w, point.v);
    s.size = vec2f(point.normal_and_width.w, point.tangent_and_height.w);
    s.tangent = point.tangent_and_height.xyz;
    s.bitangent = cross(s.normal, s.tangent);
    s.centre = point.centre_and_health.xyz;
    s.colour = point.colour_and_flash.rgb;
    s.material = point.kinds.x;
    s.role = point.kinds.y;
    s.mood = point.kinds.z;
    s.health = point.centre_and_health.w;
    s.flash = point.colour_and_flash.w;
    s.screen = point.clip.xy * (frame.pixel_size * 0.5 / frame.slope);
    return s;
}

@vertex
fn cube_vertex(id: CornerId) -> FacePoint {
    load_sliders();
    return face_point(cube_corner(id));
}

@fragment
fn cube_fragment(point: FacePoint) -> @location(0) vec4f {
    load_sliders();
    return for_picture(surface(surface_of(point)));
}

@fragment
fn sky_fragment(point: ScreenPoint) -> @location(0) vec4f {
    load_sliders();
    let grain = (dither_at(point.clip.xy) - 0.5) / 255.0;
    return for_picture(sky(normalize(ray_through(point.uv)))) + vec4f(vec3f(grain), 0.0);
}
