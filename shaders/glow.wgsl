// The light that does not come straight from the sun: baked for what stands still, and tiled for what moves.
// See src/render/lighting/.

// The light volume is scaled down by this much, to fit eight bits.
const BRIGHTEST_GLOW = 4.0;
// Its alpha is 0 in a wall, and at least this in the open, however deep the cave.
const LEAST_OPEN = 0.2;

fn volume_at(position: vec3f) -> vec4f {
    return textureSampleLevel(light_volume, smooth_sampler, ((position - frame.volume_corner) * frame.volume_scale).xzy, 0.0);
}

// What surrounds a point in the open. Its colour is the light of still things that glow, and sunlight that has
// bounced. Its alpha is how much of the sky gets there.
fn surroundings_at(position: vec3f) -> vec4f {
    let found = volume_at(position);
    // The volume goes where the camera does. Fading by the camera's own place hides its steps.
    let away = abs(position - frame.eye - frame.forward * frame.focus);
    let trust = saturate(5.0 - 5.0 * strongest(away) / frame.volume_reach);
    return mix(vec4f(0.0, 0.0, 0.0, 1.0), vec4f(found.rgb * found.rgb * BRIGHTEST_GLOW, found.a), trust);
}

// The same for a face, which is looked at from a voxel away so that it does not shade itself.
fn surroundings(s: Surface) -> vec4f {
    let found = surroundings_at(s.position + s.normal * frame.volume_voxel);
    // A wall hides half of the sky from its own face, and `ambient_light` has allowed for that.
    let sky = max(found.a, LEAST_OPEN) * (1.15 - 0.15 * s.normal.y);
    return vec4f(found.rgb * (1.0 - 0.35 * s.normal.y), min(sky, 1.0));
}

// One of the moving lights, counted from 0 up to `frame.light_count`.
fn light(number: i32) -> Light {
    let place = textureLoad(light_map, vec2i(0, number), 0);
    return Light(place.xyz, place.w, textureLoad(light_map, vec2i(1, number), 0).rgb);
}

fn listed_at(index: i32) -> i32 {
    return i32(textureLoad(light_lists, vec2u(u32(index) % LIST_ROW, u32(index) / LIST_ROW), 0).r);
}

// 0 if a wall stands between two points, and else 1. It marches through the light volume.
fn clearance(start: vec3f, end: vec3f) -> f32 {
    let taps = min(ceil(distance(start, end) / frame.volume_voxel), 16.0);
    var clear = 1.0;
    for (var tap = 0; tap < 16; tap++) {
        // The last tap is left out, as a light may well touch a wall.
        if f32(tap) >= taps - 1.0 {
            break;
        }
        clear = min(clear, volume_at(mix(start, end, (f32(tap) + 0.5) / taps)).a / LEAST_OPEN);
    }
    return clear;
}

// The light that moving things shed on a point, if it faces along `normal`.
fn lamplight(s: Surface, normal: vec3f) -> vec3f {
    var sum = vec3f(0.0);
    if frame.light_count == 0 {
        return sum;
    }
    let tile = clamp(vec2i(s.screen * vec2f(TILES)), vec2i(0), TILES - 1);
    let first = listed_at(tile.y * TILES.x + tile.x);
    let end = listed_at(tile.y * TILES.x + tile.x + 1);
    for (var listed = 0; listed < MOST_LIGHTS; listed++) {
        if first + listed >= end {
            break;
        }
        let lamp = light(listed_at(first + listed));
        let way = lamp.position - s.position;
        let near = saturate(1.0 - dot(way, way) / (lamp.reach * lamp.reach));
        // A light has some size, so it wraps a little way round.
        let facing = saturate(dot(normal, way) * inverseSqrt(dot(way, way) + 0.01) * 0.75 + 0.25);
        let share = near * near * facing / (3.0 - 2.0 * near);
        if share * strongest(lamp.colour) > 0.004 {
            sum += lamp.colour * share * clearance(s.position + s.normal * frame.volume_voxel * 0.75, lamp.position);
        }
    }
    // Many lights together level off, so that a blast does not white out the fight.
    return sum / (1.0 + 0.6 * strongest(sum));
}
