// A hero is never lost. Both of these are drawn after the other cubes, and before the hero's own.

struct HeroPoint {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat, either) colour: vec3f,
}

// A pale silhouette, drawn only where something is in front. It stands a little nearer than the
// hero, so that the ground that their feet touch does not count.
@vertex
fn silhouette_vertex(id: CornerId) -> HeroPoint {
    begin_stage();
    let position = deform(cube_corner(id));
    let nearer = position + normalize(frame.eye - position) * 0.12;
    return HeroPoint(frame.clip_from_world * vec4f(nearer, 1.0), vec3f(0.62, 0.85, 0.95));
}

// An outline by inverted hull: the far faces of cubes that are a little too large. They are
// set back, so that one part of a figure draws no line on another.
@vertex
fn outline_vertex(id: CornerId) -> HeroPoint {
    const PIXELS = 1.4;
    begin_stage();
    let corner = cube_corner(id);
    let position = deform(corner);
    let width = depth_of(position) * frame.slope.y * PIXELS / 360.0;
    let swollen = position + rotate(corner.cube.rotation, sign(corner.local)) * width;
    let further = swollen + normalize(swollen - frame.eye) * 0.22;
    return HeroPoint(frame.clip_from_world * vec4f(further, 1.0), vec3f(0.006, 0.006, 0.02));
}

@fragment
fn hero_fragment(point: HeroPoint) -> @location(0) vec4f {
    return for_picture(point.colour);
}
