// One flat colour a face, on black. It is the fastest look, and the one that benchmarks use.

const BARE = true;

fn surface(s: Surface) -> vec3f {
    return s.colour * (0.35 + 0.65 * max(0.0, dot(s.normal, frame.toward_sun)));
}
