// The game, seen through a window on a wet day. This is plain Shadertoy: the game is iChannel0.

vec3 dice(vec2 cell) {
    uvec2 bits = uvec2(ivec2(cell) + 1000);
    uint mixed = (bits.x * 1597334677u ^ bits.y * 3812015801u) * 2246822519u;
    return vec3(uvec3(mixed >> 8, mixed >> 16, mixed >> 24) & 255u) / 255.0;
}

// A drop is a lens. xy is how far it bends the view, and z how much of the pixel it covers.
vec3 drop(vec2 offset, float radius) {
    float inside = 1.0 - smoothstep(radius * 0.8, radius, length(offset));
    return vec3(-offset * 2.5, 1.0) * inside;
}

// Beads that gather and dry, one in each cell of a grid.
vec3 beads(vec2 at) {
    vec3 luck = dice(floor(at * 16.0));
    float life = fract(luck.z + iTime * 0.08);
    vec2 offset = (fract(at * 16.0) - 0.25 - 0.5 * luck.xy) / 16.0;
    return drop(offset, 0.001 + 0.014 * luck.x * min(life * 30.0, 1.0) * (1.0 - life));
}

// Runners, one in each column. Each wipes a clear trail behind it.
vec3 runners(vec2 at, float columns) {
    vec3 luck = dice(vec2(floor(at.x * columns), columns));
    float fallen = iTime * (0.08 + 0.14 * luck.x) + luck.y * 9.0;
    float above = at.y - (1.3 - 1.8 * fract(fallen + 0.03 * sin(fallen * 28.0)));
    float aside = (fract(at.x * columns) - 0.5) / columns + 0.008 * sin(at.y * 23.0 + luck.z * 6.0) * sin(at.y * 9.0);
    vec3 head = drop(vec2(aside, above * 0.75), 0.018);
    float trail = step(0.0, above) * max(1.0 - above * 2.2, 0.0) * (1.0 - smoothstep(0.005, 0.012, abs(aside)));
    return head + vec3(-aside * 1.2, 0.0, 0.8) * trail * (1.0 - head.z);
}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 at = fragCoord / iResolution.y;
    vec3 water = beads(at) + runners(at, 5.0) + runners(at + 3.1, 8.0);
    vec2 uv = (at + water.xy) * iResolution.y / iResolution.xy;

    // The glass is misted toward its edges, but not where it is wet.
    vec2 middle = fragCoord / iResolution.xy - 0.5;
    float mist = smoothstep(0.03, 0.35, dot(middle, middle)) * (1.0 - min(water.z, 1.0));
    vec3 colour = vec3(0.0);
    for (int tap = 0; tap < 8; tap++) {
        float angle = float(tap) * 2.4;
        colour += texture(iChannel0, uv + vec2(cos(angle), sin(angle) * 1.8) * sqrt(float(tap)) * mist * 0.003).rgb / 8.0;
    }
    colour = mix(colour * vec3(0.78, 0.85, 0.95), vec3(0.62, 0.68, 0.76), 0.05 + mist * 0.3);
    fragColor = vec4(colour + water.y * 4.0, 1.0);
}
