// The set melts into a warm haze, and all that is in play stays sharp. Shows a blur in two passes, and `role_at`.

#buffer across 0.25
#buffer down 0.25

var<private> blur = 1.0; // slider 0 to 2
var<private> warmth = rgb(0xffc9a0); // slider colour

// A Gaussian blur can be done in one direction and then the other: twice 13 taps, in place of 169.
fn weight(tap: i32) -> f32 {
    return exp(-f32(tap * tap) / 18.0);
}

fn across(uv: vec2f) -> vec4f {
    var sum = vec4f(0.0);
    for (var tap = -6; tap <= 6; tap++) {
        sum += vec4f(standard_post(uv + vec2f(f32(tap) * blur * 0.002, 0.0)), 1.0) * weight(tap);
    }
    return sum / sum.a;
}

fn down(uv: vec2f) -> vec4f {
    var sum = vec4f(0.0);
    for (var tap = -6; tap <= 6; tap++) {
        sum += across_at(uv + vec2f(0.0, f32(tap) * blur * 0.0035)) * weight(tap);
    }
    return sum / sum.a;
}

fn post(uv: vec2f) -> vec3f {
    let sharp = standard_post(uv);
    let soft = down_at(uv).rgb;
    let role = role_at(uv);
    let melt = select(select(0.0, 0.45, role <= WALL), 1.0, role == SCENERY || role == NOTHING);
    // The blurred picture is also screened over the sharp one, as a diffusion filter does.
    let colour = mix(sharp, soft, melt);
    return colour + (1.0 - colour) * (soft * 0.6 + 0.08) * warmth * (0.25 + 0.75 * melt);
}
