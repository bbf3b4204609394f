// The sky of a game's setting. Clouds and stars lie below as well as above, since most cameras look down.

// The sky's colour with no clouds, stars or sun. Fog and metal take it too.
fn sky_gradient(direction: vec3f) -> vec3f {
    let level = 1.0 - abs(direction.y);
    let squared = level * level;
    let above = mix(frame.zenith, frame.horizon, squared * squared * squared);
    return select(mix(frame.nadir, frame.horizon, squared), above, direction.y > 0.0);
}

// How much starlight comes from a direction, from 0 to 1.
fn starlight(direction: vec3f) -> f32 {
    const CELLS = 36.0;
    let cell = floor(direction * CELLS);
    let luck = random_at(cell.xy + cell.z * vec2f(101.0, 211.0));
    let dice = fract(luck * vec3f(17.0, 131.0, 1021.0));
    let star = normalize(cell + 0.3 + 0.4 * dice);
    let radius = 0.0005 + 0.0012 * dice.x * dice.x * dice.x;
    let disc = saturate((radius - distance(direction, star)) / frame.pixel_size + 0.5);
    let twinkle = abs(fract(frame.seconds * 0.2 + dice.y) * 2.0 - 1.0);
    return step(luck, 0.45) * disc * (0.15 + 0.85 * dice.z * dice.z) * (0.5 + 0.5 * twinkle);
}

// How thick the clouds are in a direction, from 0 to 1.
fn cloud_depth(direction: vec3f) -> f32 {
    let place = (direction.xz / (abs(direction.y) + 0.3) + frame.eye.xz * 0.004) * 3.2;
    let wind = vec2f(frame.seconds * 0.03, 0.0);
    var depth = 0.6 * noise_at(place + wind) + 0.28 * noise_at(place.yx * 2.3 + wind.yx * 1.6 + 7.0);
    depth += 0.12 * noise_at(place * 5.3 - wind);
    return depth * saturate(abs(direction.y) * 7.0 + 0.3);
}

fn standard_sky(direction: vec3f) -> vec3f {
    let facing_sun = saturate(dot(direction, frame.toward_sun));
    let halo = facing_sun * facing_sun * 0.02 / (1.06 - facing_sun);
    let disc = saturate((facing_sun - 0.9993) * 8000.0);
    let air = sky_gradient(direction);
    let clear = air + frame.sun * (halo + disc * 3.0) + starlight(direction) * frame.stars;

    // A cloud is a thin veil around a brighter heart, lit as far as the day is bright.
    let thickness = cloud_depth(direction) - mix(0.9, 0.25, sqrt(frame.clouds));
    let veil = smoothstep(-0.1, 0.0, thickness) * 0.12 + smoothstep(0.0, 0.02, thickness) * 0.25 + smoothstep(0.06, 0.09, thickness) * 0.25
        + smoothstep(0.08, 0.3, thickness) * 0.3;
    let cloud = frame.horizon * 0.6 + air * 0.3 + frame.sun * strongest(frame.horizon) * 0.7;
    return mix(clear, cloud, veil * saturate(frame.clouds * 20.0));
}
