// Panels, lines and letters. Each is a quad, measured in pixels: see src/render/overlay.rs.

struct OverlayQuad {
    @location(0) middle_and_axis: vec4f,
    @location(1) half_size_and_form: vec4f,
    @location(2) colour: vec4f,
    @location(3) upper_rows: vec4u,
    @location(4) lower_rows: vec4u,
    @location(5) swell: vec2f,
}

struct OverlayPoint {
    @builtin(position) clip: vec4f,
    // From the quad's middle.
    @location(0) at: vec2f,
    @location(1) @interpolate(flat, either) half_size_and_form: vec4f,
    @location(2) @interpolate(flat, either) colour: vec4f,
    @location(3) @interpolate(flat, either) upper_rows: vec4u,
    @location(4) @interpolate(flat, either) lower_rows: vec4u,
    @location(5) @interpolate(flat, either) swell: vec2f,
}

@vertex
fn overlay_vertex(@builtin(vertex_index) index: u32, quad: OverlayQuad) -> OverlayPoint {
    let corner = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0 - 1.0;
    let at = corner * (quad.half_size_and_form.xy + quad.swell + 1.0);
    let axis = quad.middle_and_axis.zw;
    let pixel = quad.middle_and_axis.xy + axis * at.x + vec2f(-axis.y, axis.x) * at.y;
    let clip = vec4f((pixel / given_frame.resolution * 2.0 - 1.0) * vec2f(1.0, -1.0), 0.0, 1.0);
    let colour = select(quad.colour.rgb, linear_from_srgb(quad.colour.rgb), TARGET_ENCODES);
    return OverlayPoint(clip, at, quad.half_size_and_form, vec4f(colour, quad.colour.a), quad.upper_rows, quad.lower_rows, quad.swell);
}

// Opacity is meant as paint programs mean it, blended in sRGB. A target that blends in linear
// light gets the opacity that comes nearest to that over a middling background.
fn covering(colour: vec4f, coverage: f32) -> vec4f {
    let opacity = colour.a * coverage;
    if !TARGET_ENCODES {
        return vec4f(colour.rgb, opacity);
    }
    const BEHIND = 0.4;
    let own = brightness(colour.rgb);
    return vec4f(colour.rgb, opacity * (2.0 * BEHIND + opacity * (own - BEHIND)) / (own + BEHIND));
}

// A box with round corners. Its form is their radius.
@fragment
fn panel_fragment(point: OverlayPoint) -> @location(0) vec4f {
    let radius = point.half_size_and_form.z;
    let beyond = abs(point.at) - point.half_size_and_form.xy + radius;
    let outside = length(max(beyond, vec2f(0.0))) + min(max(beyond.x, beyond.y), 0.0) - radius;
    return covering(point.colour, saturate(0.5 - outside));
}

// Whether the dots before, at and after `column` are lit, in a row of a letter.
fn three_dots(point: OverlayPoint, column: i32, row: i32) -> vec3f {
    let eight = select(point.upper_rows, point.lower_rows, (row & 8) != 0);
    let four = select(eight.xy, eight.zw, (row & 4) != 0);
    let two = select(four.x, four.y, (row & 2) != 0);
    let one = select(0u, (two >> u32((row & 1) * 16)) & 0xffffu, row >= 0 && row < 16);
    let shifted = (one << 8u) >> u32(22 - clamp(column, -7, 22));
    return vec3f(vec3i(vec3u(shifted >> 2u, shifted >> 1u, shifted) & vec3u(1u)));
}

// A letter. Its form is the size of a dot. A pixel takes the share of it that lit dots cover,
// which keeps strokes even at any size; an outline is the same letter with swollen dots.
@fragment
fn letter_fragment(point: OverlayPoint) -> @location(0) vec4f {
    let dot_size = point.half_size_and_form.zw;
    let at = (point.at + point.half_size_and_form.xy) / dot_size;
    let reach = dot_size * 0.5 + point.swell + 0.5;
    let across = saturate(reach.x - abs(fract(at.x) - vec3f(-0.5, 0.5, 1.5)) * dot_size.x);
    let down = saturate(reach.y - abs(fract(at.y) - vec3f(-0.5, 0.5, 1.5)) * dot_size.y);
    let cell = vec2i(floor(at));
    let rows = mat3x3f(
        three_dots(point, cell.x, cell.y - 1),
        three_dots(point, cell.x, cell.y),
        three_dots(point, cell.x, cell.y + 1),
    );
    return covering(point.colour, saturate(dot(rows * down, across)));
}
