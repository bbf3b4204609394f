// A draughtsman's plan: white lines on blue, with hatched shadows.

var<private> pen = 2.0; // slider 1 to 6
var<private> hatching = 0.5; // slider 0 to 1

const PAPER = vec3f(0.008, 0.07, 0.3);
const CHALK = vec3f(0.85, 0.93, 1.0);

// 1 on lines a pixel wide wherever `along` is whole.
fn ruled(along: f32) -> f32 {
    return saturate(1.0 - abs(fract(along + 0.5) - 0.5) / fwidth(along));
}

fn surface(s: Surface) -> vec3f {
    let page = s.screen * frame.resolution / frame.resolution.y;
    let hatch = ruled((page.x + page.y) * 110.0) * (1.0 - sunlight(s)) * hatching * 0.5;
    // What matters to the game is washed in with its own colour.
    let in_play = s.role > WALL || s.material == GLOW;
    let wash = select(PAPER * (0.9 + 0.35 * s.normal.y + 0.5 * brightness(s.colour)), s.colour * 0.9 + PAPER * 0.1, in_play);
    let drawn = mix(wash, CHALK, max(hatch, edge_line(s, 0.6) * 0.22));
    return mix(flashed(drawn, s), PAPER, fog_amount(s));
}

// Squared paper.
fn sky(direction: vec3f) -> vec3f {
    let page = vec2f(dot(direction, frame.right), dot(direction, frame.up)) / (dot(direction, frame.forward) * frame.slope.y);
    let fine = max(ruled(page.x * 20.0), ruled(page.y * 20.0));
    let bold = max(ruled(page.x * 4.0), ruled(page.y * 4.0));
    return mix(PAPER, CHALK, fine * 0.03 + bold * 0.09);
}

fn post(uv: vec2f) -> vec3f {
    let pressure = mix(1.0, 0.15, backdrop_at(uv));
    return mix(colour_at(uv), CHALK, outline_at(uv, pen) * pressure) * mix(0.6, 1.0, vignette_at(uv));
}
