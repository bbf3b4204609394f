// The game lies under water, and the players stir ink into it. Shows buffers that read their own last frame.

#buffer flow 192x108
#buffer dye 0.5

var<private> ink = rgb(0xff2f8f); // slider colour
var<private> murk = 0.85; // slider 0 to 1

// A fluid in one pass: xy is its velocity, in screens a second, and z its pressure.
fn flow(uv: vec2f) -> vec4f {
    let step = vec3f(1.0 / flow_size(), 0.0);
    let start = uv - flow_at(uv).xy * frame.delta;
    let right = flow_at(start + step.xz);
    let left = flow_at(start - step.xz);
    let below = flow_at(start + step.zy);
    let above = flow_at(start - step.zy);
    // Pressure rises where the fluid converges, and pushes it apart again.
    let divergence = right.x - left.x + below.y - above.y;
    let pressure = (right.z + left.z + below.z + above.z - divergence) * 0.249;
    var velocity = flow_at(start).xy - vec2f(right.z - left.z, below.z - above.z) * 0.25;
    velocity += ripples(uv * vec2f(7.0, 4.0)) * frame.delta * 0.05;
    for (var player = 0; player < frame.player_count; player++) {
        let place = player_place(player);
        // Ink squirts out behind a player who moves, and round and round from one who stands.
        let wake = (on_screen(place) - on_screen(place + player_velocity(player) * 0.1)) * 12.0;
        let squirt = vec2f(cos(frame.seconds * 2.2) * 0.3, sin(frame.seconds * 2.2) * 0.5);
        velocity = mix(velocity, wake + squirt, touch(uv, place));
    }
    return vec4f(velocity * exp(-0.35 * frame.delta), pressure, 0.0);
}

// The colour of the ink, and in alpha how thick it is. It drifts with the flow.
fn dye(uv: vec2f) -> vec4f {
    var found = dye_at(uv - flow_at(uv).xy * frame.delta) * exp(-0.45 * frame.delta);
    for (var player = 0; player < frame.player_count; player++) {
        let hue = mix(ink, ink.brg, 0.5 + 0.5 * sin(frame.seconds * 1.5 + f32(player) * 2.0));
        found = mix(found, vec4f(hue, 1.0), touch(uv, player_place(player)) * saturate(frame.delta * 40.0));
    }
    return found;
}

fn touch(uv: vec2f, place: vec3f) -> f32 {
    return saturate(1.0 - length((uv - on_screen(place)) * frame.slope / frame.slope.y) * 17.0);
}

fn post(uv: vec2f) -> vec3f {
    let seen = standard_post(uv + flow_at(uv).xy * 0.02);
    if role_at(uv) >= PLAYER && role_at(uv) < NOTHING {
        return standard_post(uv);
    }
    let drop = dye_at(uv);
    return mix(seen, seen * rgb(0x2858a8) * 0.6, sqrt(murk)) * (1.0 - drop.a * 0.8) + drop.rgb * 1.3;
}
