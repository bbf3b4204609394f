// Everything leaves a rainbow wake that drifts from the pointer. Shows `previous_at`, `frame.delta` and the pointer.

var<private> wake = 0.96; // slider 0 to 0.99
var<private> drift = 0.002; // slider 0 to 0.02

// The set is dusky, so that the wakes of the cast stand out.
fn surface(s: Surface) -> vec3f {
    let daylit = lit(s);
    let tint = select(vec3f(0.035, 0.018, 0.11), vec3f(0.16, 0.035, 0.14), s.role == WALL);
    let dusk = tint * brightness(daylit) * (1.0 + 0.4 * edge_line(s, 1.0));
    let colour = select(daylit * 1.5, dusk, s.role <= WALL && s.material != GLOW);
    return mix(flashed(colour, s), rgb(0x140a30), fog_amount(s));
}

// The sky reddens through the last ten seconds of a round.
fn sky(direction: vec3f) -> vec3f {
    let hurry = select(0.0, saturate(1.0 - frame.seconds_left / 10.0), frame.seconds_left >= 0.0);
    let mist = mix(rgb(0x3a2080), rgb(0x901838), hurry);
    return mix(rgb(0x0c0620), mist, smoothstep(0.3, 0.9, cloud_depth(direction))) + starlight(direction);
}

fn post(uv: vec2f) -> vec3f {
    // The sliders are for a sixtieth of a second, so the wake is as long on any screen.
    let sixtieths = frame.delta * 60.0;
    let before = previous_at(mix(uv, frame.pointer, drift * sixtieths));
    // The wake turns round the colour wheel as it fades. Dim things leave none.
    let turned = mix(before, before.gbr, 0.06 * sixtieths) * pow(wake + 1e-6, sixtieths) * smoothstep(0.1, 0.2, strongest(before));
    let now = standard_post(uv);
    return mix(max(now, turned), now, smoothstep(0.3, 0.45, strongest(now)));
}
