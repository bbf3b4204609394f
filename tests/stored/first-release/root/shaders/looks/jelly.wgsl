// A world of wobbling sweets. Shows `deform`, and changing a surface before it is lit.

var<private> wobble = 0.1; // slider 0 to 0.3
var<private> speed = 3.0; // slider 0 to 8

// The push depends on the place alone, so corners that touch stay together.
fn deform(corner: Corner) -> vec3f {
    let at = corner.position;
    return at + sin(at.yzx * 1.3 + at.zxy * 0.8 + frame.seconds * speed) * wobble;
}

fn surface(s: Surface) -> vec3f {
    // Each face bulges like a cushion.
    let bulge = pow(abs(s.uv * 2.0 - 1.0), vec2f(3.0)) * sign(s.uv - 0.5);
    var sweet = s;
    sweet.normal = normalize(s.normal + (s.tangent * bulge.x + s.bitangent * bulge.y) * 0.8);
    sweet.colour = s.colour / sqrt(strongest(s.colour) + 0.05) * 0.85;

    let toward_eye = normalize(frame.eye - s.position);
    let sun = sunlight(s);
    let body = sweet.colour * (0.5 + 0.7 * sun * saturate(dot(sweet.normal, frame.toward_sun)));
    let glint = pow(saturate(dot(sweet.normal, normalize(toward_eye + frame.toward_sun))), 120.0) * (0.15 + 0.6 * sun);
    let rim = pow(1.0 - saturate(dot(sweet.normal, toward_eye)), 3.0) * vec3f(0.35, 0.2, 0.3);
    let colour = select(body + glint + rim, lit(sweet), s.material == GLOW);
    return mix(flashed(colour, s), sky(-toward_eye), fog_amount(s));
}

fn sky(direction: vec3f) -> vec3f {
    let swirl = sin(direction.x * 14.0 + direction.y * 20.0 + sin(direction.x * 9.0 + frame.seconds * 0.4) * 1.5);
    return mix(rgb(0xffa3cf), rgb(0xffd9c2), smoothstep(-0.6, 0.6, swirl));
}
