// A picture tube: curved glass, scan lines and coloured phosphors. A look can be `post` alone.

var<private> curve = 0.06; // slider 0 to 0.3
var<private> scan_lines = 0.6; // slider 0 to 1
var<private> fringe = 1.0; // slider 0 to 4

fn post(uv: vec2f) -> vec3f {
    let off_middle = uv * 2.0 - 1.0;
    let bent = off_middle * (1.0 + curve * off_middle.yx * off_middle.yx);
    let at = bent * 0.5 + 0.5;

    // The three beams miss each other a little.
    let miss = vec2f(fringe * 0.0011, 0.0);
    let beams = vec3f(colour_at(at + miss).r, colour_at(at).g, colour_at(at - miss).b) + bloom_at(at) * 0.6;

    let row = at.y * 180.0;
    let line = 1.0 + scan_lines * (0.7 * cos(row * 6.28319) - 0.1);
    let stripe = floor(uv.x * frame.resolution.x / ceil(frame.resolution.y / 1080.0)) % 3.0;
    let phosphors = select(vec3f(0.85), vec3f(1.3), vec3f(stripe) == vec3f(0.0, 1.0, 2.0));

    // The tube has round corners, and dims toward its rim.
    let to_rim = 0.06 - length(max(abs(bent) - 0.94, vec2f(0.0)));
    let glass = saturate(to_rim * 200.0) * mix(0.5, 1.0, saturate(to_rim * 17.0)) * mix(0.45, 1.0, vignette_at(uv));
    return (beams * 1.1 + 0.004) * line * phosphors * glass;
}
