// Sun, lights, glass, fog and bloom. A look gets these for whatever it leaves out, so this file
// only spells them out: copy it to start one of your own. See docs/shaders.md.

var<private> exposure = 1.0; // slider 0.5 to 2
var<private> saturation = 1.0; // slider 0 to 1.5

fn surface(s: Surface) -> vec3f {
    return fogged(flashed(lit(s), s), s) * exposure;
}

fn sky(direction: vec3f) -> vec3f {
    return standard_sky(direction) * exposure;
}

fn post(uv: vec2f) -> vec3f {
    let colour = standard_post(uv);
    let grey = brightness(colour) * brightness(colour);
    return mix(vec3f(grey), colour, saturation);
}
