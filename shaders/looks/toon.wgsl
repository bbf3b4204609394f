// A comic book: flat tones, dotted shadows and ink outlines. Shows `sunlight` and `outline_at`.

var<private> ink = 3.0; // slider 0 to 8
var<private> dots = 0.5; // slider 0 to 1

fn surface(s: Surface) -> vec3f {
    let sun = smoothstep(0.35, 0.65, sunlight(s));
    let in_sun = s.colour * select(0.85, 1.25, dot(s.normal, frame.toward_sun) > 0.6) + 0.02;

    // Shadows are violet, and printed with a slanted screen of dots.
    let page = s.screen * frame.resolution / frame.resolution.y * 85.0;
    let dotted = 1.0 - smoothstep(0.22, 0.36, length(fract(vec2f(page.x + page.y, page.x - page.y)) - 0.5));
    let in_shade = (s.colour * vec3f(0.45, 0.42, 0.7) + vec3f(0.01, 0.0, 0.03)) * (1.0 - dotted * dots);

    let colour = select(mix(in_shade, in_sun, sun), s.colour * 1.6, s.material == GLOW);
    return fogged(flashed(colour, s), s);
}

// A burst of rays from the middle of the panel.
fn sky(direction: vec3f) -> vec3f {
    let across = vec2f(dot(direction, frame.right), dot(direction, frame.up));
    let wave = sin(atan2(across.y, across.x) * 18.0 + frame.seconds * 0.3);
    let ray = saturate(wave * length(across) / (18.0 * frame.pixel_size) + 0.5);
    return mix(sky_gradient(direction), frame.horizon * 1.1 + 0.03, ray * 0.4);
}

fn post(uv: vec2f) -> vec3f {
    let line = outline_at(uv, ink) * saturate(ink) * mix(1.0, 0.6, backdrop_at(uv));
    return mix(colour_at(uv), rgb(0x17102b), line);
}
