// One flat colour a face.

struct Frame {
    clip_from_world: mat4x4f,
    toward_sun: vec4f,
}
@group(0) @binding(0) var<uniform> frame: Frame;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat, either) colour: vec3f,
}

@vertex
fn vertex(id: CornerId) -> Varyings {
    let corner = cube_corner(id);
    let light = 0.35 + 0.65 * max(0.0, dot(corner.normal, frame.toward_sun.xyz));
    return Varyings(frame.clip_from_world * vec4f(corner.position, 1.0), corner.cube.colour * light);
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    return vec4f(in.colour, 1.0);
}
