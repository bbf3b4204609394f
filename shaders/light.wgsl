// How a cube takes the light, in pieces that a look's `surface` can pick from.

// A point on a face of a cube.
struct Surface {
    position: vec3f,
    normal: vec3f,
    // From 0 to 1 across the face, which is `size` cells and runs along `tangent` and `bitangent`.
    uv: vec2f,
    size: vec2f,
    tangent: vec3f,
    bitangent: vec3f,
    // The cube's own.
    centre: vec3f,
    colour: vec3f,
    material: u32,
    liquid: bool,
    role: u32,
    mood: u32,
    health: f32,
    flash: f32,
    // Where on the screen, from (0, 0) at the top left to (1, 1).
    screen: vec2f,
    // For `sunlight`.
    in_sun_view: vec3f,
}

// The width of a pixel at this point, in cells.
fn pixel_width(s: Surface) -> f32 {
    return depth_of(s.position) * frame.pixel_size;
}

// How far the nearest edges of the face are, along u and along v, in cells.
fn to_edges(s: Surface) -> vec2f {
    return max(0.5 - abs(s.uv - 0.5), vec2f(0.0)) * s.size;
}

// 1 on a line `pixels` wide inside the face's edges, and 0 elsewhere. Pixels are those of a 720-line screen.
fn edge_line(s: Surface, pixels: f32) -> f32 {
    let away = to_edges(s) / max(fwidth(s.uv) * s.size, vec2f(1e-6));
    let width = pixels * frame.slope.y / (360.0 * frame.pixel_size);
    return saturate(width + 0.5 - min(away.x, away.y)) * saturate(width);
}

// The normal of a cube with rounded edges. They flatten as they grow too small to see.
fn bevelled(s: Surface) -> vec3f {
    let width = min(0.07, 0.16 * min(s.size.x, s.size.y));
    let seen = max(width, 1.5 * pixel_width(s));
    let slope = saturate(1.0 - to_edges(s) / seen) * select(vec2f(-0.8), vec2f(0.8), s.uv > vec2f(0.5));
    return normalize(s.normal + (s.tangent * slope.x + s.bitangent * slope.y) * (width / seen));
}

// How far a shadow's edge is blurred, in cells.
fn shadow_softness() -> f32 {
    return select(max(frame.shadow_texel * 1.2, 0.045), 0.0, QUALITY == LOW);
}

// Where a point lies in the shadow map. Lifting it off its face keeps the face from shadowing itself.
fn seen_by_sun(position: vec3f, normal: vec3f) -> vec3f {
    let lifted = position + normal * (frame.shadow_texel * 1.5 + shadow_softness());
    return (frame.sun_from_world * vec4f(lifted, 1.0)).xyz;
}

// How much of the sun reaches this point: 0 in shadow, 1 in the open.
fn sunlight(s: Surface) -> f32 {
    const TAPS = array(1, 6, 16)[QUALITY];
    let seen = s.in_sun_view;
    let uv = seen.xy * vec2f(0.5, -0.5) + 0.5;
    var reached = 0.0;
    if TAPS == 1 {
        reached = textureSampleCompareLevel(shadow_map, shadow_sampler, uv, seen.z);
    } else {
        let spread = shadow_softness() / (frame.shadow_texel * f32(textureDimensions(shadow_map).x));
        // The taps go from the rim inward. If the first four agree, no shadow's edge is near.
        var taken = 0.0;
        for (var tap = 0; tap < TAPS; tap++) {
            if tap == 4 && (reached == 0.0 || reached == 4.0) {
                break;
            }
            let offset = spiral_point(TAPS - 1 - tap, TAPS, 0.0) * spread;
            reached += textureSampleCompareLevel(shadow_map, shadow_sampler, uv + offset, seen.z);
            taken += 1.0;
        }
        reached /= taken;
    }
    let beyond_map = saturate(max(abs(seen.x), abs(seen.y)) * 10.0 - 9.0);
    return max(reached, beyond_map) * saturate(dot(s.normal, frame.toward_sun) * 10.0);
}

// One of `count` points that fill a disc evenly, as seeds fill a sunflower.
fn spiral_point(index: i32, count: i32, turn: f32) -> vec2f {
    let angle = f32(index) * 2.39996 + turn * 6.28319;
    return vec2f(cos(angle), sin(angle)) * sqrt((f32(index) + 0.5) / f32(count));
}

// How much of the sky this point sees: less than 1 in caves, in corners and where cubes meet.
fn openness(s: Surface) -> f32 {
    return surroundings(s).a * contact(s);
}

// Screen-space ambient occlusion (SSAO): the fine part of `openness`, which low quality leaves out.
fn contact(s: Surface) -> f32 {
    if QUALITY == LOW {
        return 1.0;
    }
    // The map is grainy in blocks of four by four: average one, leaving out what lies off this face's plane.
    let size = vec2f(textureDimensions(occlusion_map));
    let normal = s.normal / (pixel_width(s) * 3.0 + 0.02);
    let steps = vec2f(dot(frame.right, normal), -dot(frame.up, normal)) * 2.0 * frame.slope / size;
    let plane = vec4f(steps, dot(ray_through(0.5 / size), normal), dot(s.position - frame.eye, normal));
    let first = floor(s.screen * size - 1.5);
    var sum = vec2f(0.01);
    for (var row = 0; row < 4; row++) {
        let left = first + vec2f(0.0, f32(row));
        sum += contact_tap(left, plane) + contact_tap(left + vec2f(1.0, 0.0), plane)
            + contact_tap(left + vec2f(2.0, 0.0), plane) + contact_tap(left + vec2f(3.0, 0.0), plane);
    }
    return sum.x / sum.y;
}

// A texel's openness times its weight, and that weight. For a texel at a depth, the distance from
// the `plane` is `dot((texel, 1), plane.xyz) * depth - plane.w`.
fn contact_tap(place: vec2f, plane: vec4f) -> vec2f {
    let texel = clamp(place, vec2f(0.0), vec2f(textureDimensions(occlusion_map)) - 1.0);
    let found = textureLoad(occlusion_map, vec2i(texel), 0);
    return vec2f(found.r, 1.0) * saturate(2.0 - abs(dot(vec3f(texel, 1.0), plane.xyz) * found.g - plane.w));
}

// Light from the sky and the ground on a face that looks along `normal`.
fn ambient_light(normal: vec3f) -> vec3f {
    return mix(frame.ground_light, frame.sky_light, normal.y * 0.4 + 0.6);
}

// The sun's highlight on a smooth face.
fn glint(normal: vec3f, toward_eye: vec3f) -> f32 {
    let aligned = saturate(dot(normal, normalize(toward_eye + frame.toward_sun)));
    return aligned * 0.0004 / ((1.02 - aligned) * (1.02 - aligned));
}

// The point's colour in all the light that falls on it, by its material.
fn lit(s: Surface) -> vec3f {
    if !in_glass_pass {
        return opaque(s);
    } else if s.material == GLOW {
        return lava(s);
    } else if s.liquid {
        return water(s);
    }
    return glass(s);
}

fn opaque(s: Surface) -> vec3f {
    let normal = bevelled(s);
    let toward_eye = normalize(frame.eye - s.position);
    let facing = saturate(dot(normal, toward_eye));
    let around = surroundings(s);
    let touching = contact(s);
    let open = around.a * touching;
    let sun = frame.sun * sunlight(s);
    // A little light from the eye's side sets apart the faces that the sun misses.
    let ambient = ambient_light(normal) * (0.5 + 0.3 * facing) * open;
    let direct = sun * saturate(dot(normal, frame.toward_sun)) * (0.5 + 0.52 * open);
    let glowing = around.rgb * touching + lamplight(s, normal);
    // At night, what is in play gets a fill light, so that it is never lost in the dark.
    let share = select(f32(s.role == PLAYER || s.role == PICKUP), 0.12, s.role == MONSTER);
    let fill = saturate(0.7 - frame.sun.g) * share * facing;
    // Even a dark paint, or one of the opposite hue, shows the colour of a light near by.
    let matte = s.colour * (ambient + direct + fill) + (s.colour * 0.9 + 0.04) * glowing;

    let highlight = sun * glint(normal, toward_eye);
    let mirrored = sky_gradient(reflect(-toward_eye, normal)) * open;
    let grazing = (1.0 - facing) * (1.0 - facing);
    let gloss = matte + mirrored * (0.015 + 0.3 * grazing * grazing) + highlight * 0.8;
    let metal = matte * 0.7 + s.colour * (mirrored * 0.35 + strongest(mirrored) * 0.3 + highlight * 2.5) + highlight * 0.3;

    // Tone mapping levels bright light, so what glows shows its shape by a paler heart on each face.
    let middle = 4.0 * s.uv * (1.0 - s.uv);
    let heart = saturate(middle.x * middle.y) * facing;
    let glow = s.colour * (1.0 + facing + heart + 0.4 * normal.y) + strongest(s.colour) * heart * (0.3 + 0.2 * normal.y);

    let shiny = select(gloss, metal, s.material == METAL);
    return select(select(shiny, matte, s.material == MATTE), glow, s.material == GLOW);
}

// `colour`, whitened while the cube flashes from a hit.
fn flashed(colour: vec3f, s: Surface) -> vec3f {
    return mix(colour, vec3f(1.4, 1.3, 1.2), s.flash * 0.75);
}

// How much of this point is lost in fog, from 0 to 1. Fog starts at the camera's target.
fn fog_amount(s: Surface) -> f32 {
    let behind = max(depth_of(s.position) - frame.focus, 0.0) / frame.fog_distance;
    return 1.0 - 1.0 / (1.0 + behind * (0.5 + 0.5 * behind));
}

// `colour`, faded into the sky behind it.
fn fogged(colour: vec3f, s: Surface) -> vec3f {
    return mix(colour, sky_gradient(normalize(s.position - frame.eye)), fog_amount(s));
}

fn standard_surface(s: Surface) -> vec3f {
    return fogged(flashed(lit(s), s), s);
}

fn standard_deform(corner: Corner) -> vec3f {
    return corner.position;
}
