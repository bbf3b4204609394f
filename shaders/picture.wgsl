// The finished world, as a look's `post` reads it. `uv` runs from (0, 0) at the top left to (1, 1).

// The picture keeps square roots of light, which spends its eight bits where the eye needs them.
// Its alpha is how much a pixel blooms.
fn for_picture(light: vec3f) -> vec4f {
    const BLOOMS_FROM = 1.2;
    let excess = max(strongest(light) - BLOOMS_FROM, 0.0);
    return vec4f(sqrt(tone_mapped(light)), excess / (excess + 0.5));
}

// A `surface` that has asked for the picture is see-through: see passes/see_through.wgsl.
var<private> has_looked_behind: bool;

fn colour_at(uv: vec2f) -> vec3f {
    has_looked_behind = true;
    let root = textureSampleLevel(picture_map, smooth_sampler, uv, 0.0).rgb;
    return root * root;
}

// The halo of everything that is brighter than white. Add it to `colour_at`.
fn bloom_at(uv: vec2f) -> vec3f {
    let halo = textureSampleLevel(bloom_map, smooth_sampler, uv, 0.0).rgb;
    return halo * (1.25 - 0.35 * halo);
}

// What `post` returned a frame ago.
fn previous_at(uv: vec2f) -> vec3f {
    return textureSampleLevel(previous_map, smooth_sampler, uv, 0.0).rgb;
}

// The depth of the sky.
const SKY_DEPTH = 10000.0;

// How far in front of the eye the nearest cube is, in cells.
fn depth_at(uv: vec2f) -> f32 {
    let size = vec2f(textureDimensions(depth_map));
    let nearness = textureLoad(depth_map, vec2i(clamp(uv * size, vec2f(0.0), size - 1.0)), 0).r;
    return NEAR_PLANE / max(nearness, NEAR_PLANE / SKY_DEPTH);
}

// The role and the material of the sky.
const NOTHING = 255u;

// The role and the material of the nearest cube.
fn kinds_at(uv: vec2f) -> vec2u {
    let size = vec2f(textureDimensions(kind_map));
    let found = textureLoad(kind_map, vec2i(clamp(uv * size, vec2f(0.0), size - 1.0)), 0).rg;
    return NOTHING - vec2u(round(found * 255.0));
}

fn role_at(uv: vec2f) -> u32 {
    return kinds_at(uv).x;
}

fn material_at(uv: vec2f) -> u32 {
    return kinds_at(uv).y;
}

// The point of the world that is seen there.
fn position_at(uv: vec2f) -> vec3f {
    let size = vec2f(textureDimensions(depth_map));
    let middle = (clamp(floor(uv * size), vec2f(0.0), size - 1.0) + 0.5) / size;
    return frame.eye + ray_through(middle) * depth_at(middle);
}

// The way that the face there looks. It is worked out from depth, which is exact since faces are flat.
fn normal_at(uv: vec2f) -> vec3f {
    let size = vec2f(textureDimensions(depth_map));
    let middle = (floor(uv * size) + 0.5) / size;
    return normalize(cross(along_face(middle, vec2f(0.0, 1.0) / size), along_face(middle, vec2f(1.0, 0.0) / size)));
}

// The step through the world for a step over the screen, taken on the side that stays on the same face.
fn along_face(uv: vec2f, offset: vec2f) -> vec3f {
    let here = position_at(uv);
    let ahead = position_at(uv + offset) - here;
    let behind = here - position_at(uv - offset);
    let ahead_is_nearer = all(uv + offset < vec2f(1.0)) && dot(ahead, ahead) < dot(behind, behind);
    return select(behind, ahead, ahead_is_nearer || any(uv < offset));
}

// 1 on the silhouettes and folds of the world, in a line `pixels` wide on a 720-line screen.
// Across a flat face nearness changes evenly, so a line goes wherever it bends.
fn outline_at(uv: vec2f, pixels: f32) -> f32 {
    let size = vec2f(textureDimensions(depth_map));
    let reach = max(round(pixels * size.y / 1440.0), 1.0);
    let depth = depth_at(uv);
    let ways = array(vec2f(1.0, 0.0), vec2f(0.0, 1.0), vec2f(1.0, 1.0), vec2f(1.0, -1.0));
    const WAYS = array(2, 4, 4)[QUALITY];
    var bent = 0.0;
    for (var way = 0; way < WAYS; way++) {
        let offset = ways[way] * reach / size;
        let bend = depth / depth_at(uv + offset) + depth / depth_at(uv - offset) - 2.0;
        bent += smoothstep(0.2, 1.0, abs(bend) / (reach * frame.pixel_size));
    }
    let off_rim = all(abs(uv - 0.5) < 0.5 - reach / size);
    return saturate(bent * 1.3 / f32(WAYS)) * f32(off_rim);
}

// 0 where the game is played, rising to 1 in the scenery well behind it.
fn backdrop_at(uv: vec2f) -> f32 {
    return smoothstep(1.2, 1.5, depth_at(uv) / frame.focus);
}

// 1 in the middle of the screen, falling to 0 in its corners.
fn vignette_at(uv: vec2f) -> f32 {
    let off_middle = 2.0 * dot(uv - 0.5, uv - 0.5);
    return 1.0 - off_middle * off_middle;
}

fn standard_post(uv: vec2f) -> vec3f {
    let colour = colour_at(uv);
    let bloomed = colour + bloom_at(uv) * (1.0 - colour) * (1.0 - 0.8 * strongest(colour));
    // Corners deepen in colour as they darken, where plain darkening would turn them grey.
    return bloomed * mix(0.45 + 0.45 * bloomed, vec3f(1.0), vignette_at(uv));
}
