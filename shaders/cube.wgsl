// Where every vertex comes from. There is no mesh: compute shaders list the faces worth drawing, and
// `cube_corner` builds each corner from the vertex's number. See docs/geometry.md.

// A cube is two texels, as src/render/cubes/packed.rs writes it. Some drivers fetch them much faster than from a buffer.
@group(1) @binding(0) var packed_cubes: texture_2d<u32>;
// Each is a cube's number times 16, plus its face: 0, 1 and 2 for +x, +y and +z, or 4 more for their
// opposites. Face 3 has no area, and fills the list's last instance.
@group(1) @binding(1) var<storage> listed_faces: array<u32>;

// These two match src/render/cubes/page.rs.
const FACES_PER_INSTANCE = 1024u;
const CUBES_PER_ROW = 256u;

struct Cube {
    centre: vec3f,
    size: vec3f,
    rotation: vec4f,
    // Linear.
    colour: vec3f,
    material: u32,
    // Water is liquid glass, and lava is liquid and glows.
    liquid: bool,
    role: u32,
    mood: u32,
    // From 0 to 1.
    health: f32,
    flash: f32,
}

// One of the four corners of a face.
struct Corner {
    // In the world.
    position: vec3f,
    normal: vec3f,
    // The same before the cube is turned, from its centre.
    local: vec3f,
    local_normal: vec3f,
    // From 0 to 1 across the face, which is `face_size` cells and runs along `tangent` and `bitangent`.
    uv: vec2f,
    face_size: vec2f,
    tangent: vec3f,
    bitangent: vec3f,
    cube: Cube,
}

struct CornerId {
    @builtin(vertex_index) vertex: u32,
    @builtin(instance_index) instance: u32,
}

fn rotate(q: vec4f, v: vec3f) -> vec3f {
    return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

fn linear_from_srgb(c: vec3f) -> vec3f {
    return select(pow((c + 0.055) / 1.055, vec3f(2.4)), c / 12.92, c <= vec3f(0.04045));
}

fn unpack_cube(index: u32) -> Cube {
    let texel = vec2u(index % CUBES_PER_ROW * 2u, index / CUBES_PER_ROW);
    let first = textureLoad(packed_cubes, texel, 0);
    let second = textureLoad(packed_cubes, texel + vec2u(1u, 0u), 0);
    let short_size = vec3u(second.z, second.z >> 16u, second.w) & vec3u(0xffffu);
    let paint = unpack4x8unorm(first.w);
    let kind = first.w >> 24u;
    var cube: Cube;
    cube.centre = bitcast<vec3f>(first.xyz);
    // Widens floats of 5 exponent and 11 fraction bits.
    cube.size = bitcast<vec3f>((short_size << vec3u(12u)) + (112u << 23u));
    cube.rotation = vec4f(unpack2x16snorm(second.x), unpack2x16snorm(second.y));
    cube.colour = linear_from_srgb(paint.rgb);
    cube.material = kind & 7u;
    cube.liquid = (kind & 8u) != 0u;
    cube.role = kind >> 4u;
    cube.health = unpack4x8unorm(second.w).z;
    cube.mood = (second.w >> 24u) & 7u;
    cube.flash = f32(second.w >> 27u) / 31.0;
    return cube;
}

fn cube_corner(id: CornerId) -> Corner {
    let listed = listed_faces[id.instance * FACES_PER_INSTANCE + id.vertex / 4u];
    let face = listed & 7u;
    let cube = unpack_cube(listed >> 4u);

    // The face's three directions. Flipping `across` with the normal keeps the corners anticlockwise.
    let axis = vec3f(vec3u(face & 3u) == vec3u(0u, 1u, 2u));
    let side = 1.0 - 2.0 * f32(face >> 2u);
    let across = axis.zxy * side;
    let up = axis.yzx;

    var corner: Corner;
    corner.uv = vec2f(f32(id.vertex & 1u), f32((id.vertex >> 1u) & 1u));
    corner.local_normal = axis * side;
    corner.local = (corner.local_normal * 0.5 + across * (corner.uv.x - 0.5) + up * (corner.uv.y - 0.5)) * cube.size;
    corner.face_size = vec2f(dot(axis.zxy, cube.size), dot(up, cube.size));
    corner.position = cube.centre + rotate(cube.rotation, corner.local);
    corner.normal = rotate(cube.rotation, corner.local_normal);
    corner.tangent = rotate(cube.rotation, across);
    corner.bitangent = rotate(cube.rotation, up);
    corner.cube = cube;
    return corner;
}
