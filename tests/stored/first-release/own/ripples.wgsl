// Every hook, sliders, and a loop.

var<private> ripple = 0.01; // slider 0 to 0.05
var<private> sag = 0.01; // slider 0 to 0.1

fn deform(corner: Corner) -> vec3f {
    let away = corner.position - frame.eye;
    return corner.position - vec3f(0.0, away.x * away.x * sag * corner.cube.health, 0.0);
}

fn surface(s: Surface) -> vec3f {
    var painted = s;
    if s.role == MONSTER && s.mood == CHASE && fract(s.position.y) > s.health {
        painted.colour = rgb(0xff60a0) * noise_at(s.uv * 9.0);
    }
    let rim = edge_line(s, 2.0) * sunlight(s) * openness(s) * bevelled(s).y;
    return fogged(flashed(lit(painted) + rim, s), s);
}

fn sky(direction: vec3f) -> vec3f {
    return sky_gradient(direction) + starlight(direction) * cloud_depth(direction);
}

fn post(uv: vec2f) -> vec3f {
    var sum = vec3f(0.0);
    for (var tap = 0; tap < 4; tap++) {
        sum += standard_post(uv + sin(distance(uv, frame.pointer) * 40.0 - frame.seconds) * ripple * f32(tap));
    }
    let ink = outline_at(uv, 2.0) * (1.0 - backdrop_at(uv));
    return mix(sum / 4.0, previous_at(uv), 0.2) * (1.0 - ink) * vignette_at(uv);
}
