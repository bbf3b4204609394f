// A projection in the air. Shows `SEE_THROUGH`, and a monster's mood and health.

const SEE_THROUGH = true;

var<private> density = 1.0; // slider 0.2 to 3

fn surface(s: Surface) -> vec3f {
    var tint = mix(rgb(0x18c8d8), s.colour, select(0.9, 0.08, s.role <= WALL && s.material != GLOW));
    if s.role == MONSTER {
        // Amber while it is calm and red once it is after you, fading as it is hurt.
        let angry = s.mood == CHASE || s.mood == COMBAT;
        tint = select(rgb(0xffb020), rgb(0xff2848), angry) * (0.3 + 0.7 * s.health);
    }
    let bands = 0.75 + 0.25 * sin(s.screen.y * 750.0 - frame.seconds * 4.0);
    let in_play = s.role > WALL || s.material == GLOW;
    let body = select(select(0.0005, 0.012, s.role == WALL), 0.22, in_play);
    let edge = select(select(0.008, 0.2, s.role == WALL), 1.2, in_play) * edge_line(s, 0.8);
    // The far sides of a cube are fainter than the near ones.
    let side = select(0.1, 1.0, dot(s.normal, frame.eye - s.position) > 0.0);
    return (tint + s.flash) * (body * bands + edge) * side * density * (1.0 - fog_amount(s));
}

fn sky(direction: vec3f) -> vec3f {
    return rgb(0x03141c) * (0.3 + pow(dot(direction, frame.forward), 14.0));
}
