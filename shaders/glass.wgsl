// Glass, water and lava. They are drawn after all else, and see a copy of the picture so far.

// Only the glass pass sets this, so the compiler drops this whole file from the others.
var<private> in_glass_pass: bool;

// The colour of what is solid at a point of the screen, and in alpha its depth.
fn solid_at(uv: vec2f) -> vec4f {
    let size = vec2f(textureDimensions(picture_map));
    let found = textureLoad(picture_map, vec2i(clamp(uv * size, vec2f(0.0), size - 1.0)), 0);
    return vec4f(found.rgb * found.rgb, found.a + frame.focus);
}

// How far the eye's ray goes on past a point before it meets what is `solid`, in cells.
fn thickness(s: Surface, solid: vec4f) -> f32 {
    return max(solid.a / depth_of(s.position) - 1.0, 0.0) * distance(s.position, frame.eye);
}

// Refraction: what is behind a point, seen through a face that leans toward `normal`.
fn refracted(s: Surface, normal: vec3f, straight: vec4f) -> vec4f {
    let lean = (normal - s.normal) * min(thickness(s, straight), 1.0) * 0.6;
    let shift = vec2f(dot(lean, frame.right), -dot(lean, frame.up)) / (2.0 * depth_of(s.position) * frame.slope);
    let bent = solid_at(s.screen + shift);
    return select(straight, bent, bent.a > depth_of(s.position));
}

// Screen-space reflection: the ray is marched until it passes behind something in the picture.
// Where it finds nothing, and at low quality, it shows the sky.
fn reflected(s: Surface, way: vec3f) -> vec3f {
    const STEPS = array(0, 12, 24)[QUALITY];
    const GROWTH = array(1.0, 1.55, 1.25)[QUALITY];
    let sky = sky_gradient(vec3f(way.x, abs(way.y), way.z));
    var along = 0.25 * pow(GROWTH, dither_at(s.screen * frame.resolution));
    for (var tap = 0; tap < STEPS; tap++) {
        let point = s.position + way * along;
        let uv = on_screen(point);
        let solid = solid_at(uv);
        let past = depth_of(point) - solid.a;
        if past > 0.0 && past < along * (GROWTH - 0.9) + 0.3 && solid.a > depth_of(s.position) - 0.5 {
            let margin = 0.5 - abs(uv - 0.5);
            return mix(sky, solid.rgb, saturate(min(margin.x + 0.04, margin.y) * 12.0));
        }
        along *= GROWTH;
    }
    return sky;
}

// The share of light that a face mirrors: little head on, and nearly all at a glance.
fn fresnel(facing: f32) -> f32 {
    let grazing = 1.0 - saturate(facing);
    return 0.08 + 0.8 * grazing * grazing * grazing;
}

fn glass(s: Surface) -> vec3f {
    let normal = bevelled(s);
    let toward_eye = normalize(frame.eye - s.position);
    let sun = frame.sun * sunlight(s);
    let tint = mix(s.colour / max(strongest(s.colour), 0.3), vec3f(1.0), 0.2);
    let through = refracted(s, normal, solid_at(s.screen)).rgb * tint;
    // A little of it is cloudy, and its edges most of all, or it could not be seen.
    let cloudy = s.colour * (ambient_light(normal) * 0.7 + sun * saturate(dot(normal, frame.toward_sun)) + surroundings(s).rgb);
    let body = mix(through, cloudy, saturate(0.25 + 3.0 * (1.0 - dot(normal, s.normal))));
    let mirrored = reflected(s, reflect(-toward_eye, normal));
    return mix(body, mirrored, fresnel(dot(normal, toward_eye))) + sun * glint(normal, toward_eye);
}

// The slope of a few waves that cross each other.
fn ripples(point: vec2f) -> vec2f {
    let time = frame.seconds;
    let swell = sin(point.yx * vec2f(1.13, 0.87) + time * vec2f(0.7, -0.6));
    let at = point + swell * 0.45;
    let waves = cos(vec3f(dot(at, vec2f(1.1, 2.3)), dot(at, vec2f(-3.4, 1.9)), dot(at, vec2f(2.3, -5.9))) + time * vec3f(1.2, 1.7, 2.3));
    return vec2f(dot(waves, vec3f(0.2, -0.35, 0.12)), dot(waves, vec3f(0.45, 0.2, -0.3)));
}

fn water(s: Surface) -> vec3f {
    let toward_eye = normalize(frame.eye - s.position);
    // Far ripples flatten before they can flicker.
    let slope = ripples(s.position.xz) / (1.0 + 5.0 * pixel_width(s) / max(toward_eye.y, 0.05));
    let normal = normalize(s.normal + vec3f(slope.x, 0.0, slope.y) * 0.16);
    let sun = frame.sun * sunlight(s);
    let around = surroundings(s);
    let light = frame.sky_light * 0.7 * around.a + sun * saturate(dot(normal, frame.toward_sun)) + around.rgb + lamplight(s, normal);

    // Beer's law: each colour fades with the length of its way, and the water's own fades slowest.
    let straight = solid_at(s.screen);
    let bed = refracted(s, normal, straight);
    let clearness = exp(-thickness(s, bed) * (3.4 - 2.9 * sqrt(sqrt(s.colour / max(strongest(s.colour), 0.001)))));
    let caustics = saturate(1.0 - 3.0 * abs(slope.x + slope.y));
    let body = mix(s.colour * light * (0.9 + 0.2 * slope.y), bed.rgb * (0.9 + 0.8 * caustics * caustics * sun), clearness);

    let mirrored = reflected(s, reflect(-toward_eye, normal));
    let sparkle = sun * glint(normal, toward_eye) * 0.6;
    let depth = thickness(s, straight) * max(abs(toward_eye.y), 0.25);
    let foam = saturate((0.09 + 0.06 * slope.y - depth) * 30.0);
    return mix(mix(body, mirrored, fresnel(dot(normal, toward_eye))) + sparkle, light * 0.75, foam * 0.8);
}

// Dark plates drift on it, with hot cracks between them and along the shore.
fn lava(s: Surface) -> vec3f {
    let at = s.position.xz * 0.75 + s.position.y + vec2f(frame.seconds * 0.12, 0.0);
    let swirled = at + 0.35 * sin(at.yx * 1.7 + frame.seconds * vec2f(0.45, 0.35));
    let grain = noise_at(swirled) * 0.7 + noise_at(swirled.yx * 2.7 - frame.seconds * 0.15) * 0.3;
    let shore = saturate(1.0 - thickness(s, solid_at(s.screen)) * 2.0);
    let heat = max(saturate(1.0 - abs(grain - 0.5) * 4.5), shore);
    let crack = heat * heat * heat * heat;
    return s.colour * (0.22 + 1.8 * heat * heat) + (s.colour + strongest(s.colour) * vec3f(0.3, 0.55, 0.06)) * crack * crack;
}
