// Colour and noise. Every colour in a shader is linear light unless it says otherwise.

// A colour as a paint program writes it: rgb(0xff8800).
fn rgb(code: u32) -> vec3f {
    return linear_from_srgb(unpack4x8unorm(code).zyx);
}

// How bright a colour seems, from 0 to 1 in even steps.
fn brightness(colour: vec3f) -> f32 {
    return sqrt(max(dot(colour, vec3f(0.2126, 0.7152, 0.0722)), 0.0));
}

fn strongest(colour: vec3f) -> f32 {
    return max(colour.r, max(colour.g, colour.b));
}

// Tone mapping: leaves most colours alone, and eases the brightest toward white.
fn tone_mapped(light: vec3f) -> vec3f {
    const KNEE = 0.78;
    let peak = max(strongest(light), KNEE);
    let over = peak - KNEE;
    let eased = KNEE + (1.0 - KNEE) * over / (over + 1.0 - KNEE);
    let excess = peak - eased;
    return mix(max(light, vec3f(0.0)) * (eased / peak), vec3f(eased), excess * excess / (excess * excess + 45.0));
}

// This follows the sRGB curve to within a fifth of a step, at far less cost than `pow`.
fn srgb_from_linear(colour: vec3f) -> vec3f {
    let root = sqrt(saturate(colour));
    let curve = -0.03701 + root * (1.44791 + root * (-0.94483 + root * (0.84266 - root * 0.30948)));
    return select(curve, colour * 12.92, colour < vec3f(0.0031308));
}

// What the target takes: linear light if it encodes sRGB by itself, and sRGB if not.
fn for_target(colour: vec3f) -> vec3f {
    return select(srgb_from_linear(colour), colour, TARGET_ENCODES);
}

// A number from 0 to 1 for each whole cell of a grid, the same on every adapter.
fn random_at(cell: vec2f) -> f32 {
    let whole = bitcast<vec2u>(vec2i(floor(cell)));
    var bits = (whole.x * 0x9e3779b1u) ^ (whole.y * 0x7feb352du + 0x68bc21ebu);
    bits = (bits ^ (bits >> 15u)) * 0x846ca68bu;
    return f32(i32(bits >> 8u)) / 16777216.0;
}

// `random_at`, blended smoothly between cells.
fn noise_at(point: vec2f) -> f32 {
    let part = fract(point);
    let ease = part * part * (3.0 - 2.0 * part);
    let low = mix(random_at(point), random_at(point + vec2f(1.0, 0.0)), ease.x);
    let high = mix(random_at(point + vec2f(0.0, 1.0)), random_at(point + 1.0), ease.x);
    return mix(low, high, ease.y);
}

// An ordered dither: sixteen even steps from 0 to 1, spread over each block of four by four pixels.
fn dither_at(pixel: vec2f) -> f32 {
    let at = vec2i(pixel);
    let crossed = at.x ^ at.y;
    let rank = (crossed & 1) * 8 + (at.y & 1) * 4 + (crossed & 2) + (at.y & 2) / 2;
    return (f32(rank) + 0.5) / 16.0;
}
