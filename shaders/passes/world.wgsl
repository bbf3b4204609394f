// The cubes and the sky, through the look's `deform`, `surface` and `sky`.

@vertex
fn shadow_vertex(id: CornerId) -> @builtin(position) vec4f {
    begin_stage();
    return frame.sun_from_world * vec4f(deform(cube_corner(id)), 1.0);
}

@vertex
fn depth_vertex(id: CornerId) -> @builtin(position) vec4f {
    begin_stage();
    return frame.clip_from_world * vec4f(deform(cube_corner(id)), 1.0);
}

struct KindPoint {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat, either) kinds: vec2u,
}

// The depth pass, for a look that reads `role_at` or `material_at`.
@vertex
fn kind_vertex(id: CornerId) -> KindPoint {
    begin_stage();
    let corner = cube_corner(id);
    return KindPoint(frame.clip_from_world * vec4f(deform(corner), 1.0), vec2u(corner.cube.role, corner.cube.material));
}

@fragment
fn kind_fragment(point: KindPoint) -> @location(0) vec4f {
    return vec4f(vec2f(NOTHING - point.kinds) / 255.0, 0.0, 1.0);
}

// A `Surface`, packed for its way from the vertices to the pixels.
struct FacePoint {
    @builtin(position) clip: vec4f,
    @location(0) position_and_u: vec4f,
    @location(1) in_sun_view_and_v: vec4f,
    @location(2) @interpolate(flat, either) normal_and_width: vec4f,
    @location(3) @interpolate(flat, either) tangent_and_height: vec4f,
    @location(4) @interpolate(flat, either) colour_and_flash: vec4f,
    @location(5) @interpolate(flat, either) centre_and_health: vec4f,
    @location(6) @interpolate(flat, either) kinds: vec4u,
}

fn face_point(corner: Corner) -> FacePoint {
    let cube = corner.cube;
    let position = deform(corner);
    var point: FacePoint;
    point.clip = frame.clip_from_world * vec4f(position, 1.0);
    point.position_and_u = vec4f(position, corner.uv.x);
    point.in_sun_view_and_v = vec4f(seen_by_sun(position, corner.normal), corner.uv.y);
    point.normal_and_width = vec4f(corner.normal, corner.face_size.x);
    point.tangent_and_height = vec4f(corner.tangent, corner.face_size.y);
    point.colour_and_flash = vec4f(cube.colour, cube.flash);
    point.centre_and_health = vec4f(cube.centre, cube.health);
    point.kinds = vec4u(cube.material, cube.role, cube.mood, u32(cube.liquid));
    return point;
}

fn surface_of(point: FacePoint) -> Surface {
    var s: Surface;
    s.position = point.position_and_u.xyz;
    s.normal = point.normal_and_width.xyz;
    s.uv = vec2f(point.position_and_u.w, point.in_sun_view_and_v.w);
    s.size = vec2f(point.normal_and_width.w, point.tangent_and_height.w);
    s.tangent = point.tangent_and_height.xyz;
    s.bitangent = cross(s.normal, s.tangent);
    s.centre = point.centre_and_health.xyz;
    s.colour = point.colour_and_flash.rgb;
    s.material = point.kinds.x;
    s.role = point.kinds.y;
    s.mood = point.kinds.z;
    s.liquid = point.kinds.w != 0u;
    s.health = point.centre_and_health.w;
    s.flash = point.colour_and_flash.w;
    s.in_sun_view = point.in_sun_view_and_v.xyz;
    s.screen = point.clip.xy * (frame.pixel_size * 0.5 / frame.slope);
    return s;
}

@vertex
fn cube_vertex(id: CornerId) -> FacePoint {
    begin_stage();
    return face_point(cube_corner(id));
}

fn shaded(point: FacePoint) -> vec4f {
    begin_stage();
    return for_picture(surface(surface_of(point)));
}

@fragment
fn cube_fragment(point: FacePoint) -> @location(0) vec4f {
    return shaded(point);
}

// Copies the picture so far, for the glass pass to read. Depth goes in alpha, from the camera's
// target, which is where half floats are then finest.
@fragment
fn copy_fragment(point: ScreenPoint) -> @location(0) vec4f {
    begin_stage();
    return vec4f(textureLoad(picture_map, vec2i(point.clip.xy), 0).rgb, depth_at(point.uv) - frame.focus);
}

@fragment
fn glass_fragment(point: FacePoint) -> @location(0) vec4f {
    in_glass_pass = true;
    return shaded(point);
}

@fragment
fn sky_fragment(point: ScreenPoint) -> @location(0) vec4f {
    begin_stage();
    let grain = (dither_at(point.clip.xy) - 0.5) / 255.0;
    return for_picture(sky(normalize(ray_through(point.uv)))) + vec4f(vec3f(grain), 0.0);
}
