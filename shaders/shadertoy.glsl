#version 450
// What comes before each tab of a Shadertoy look. src/render/look/shadertoy.rs turns the whole into
// WGSL, calls `cubecade_begin`, and puts the real thing in place of the two empty functions.

vec3 iResolution;
float iTime;
float iTimeDelta;
float iFrameRate;
float iSampleRate;
int iFrame;
vec4 iMouse;
vec4 iDate;
float iChannelTime[4];
vec3 iChannelResolution[4];
vec4 cubecade_pixel;
vec4 cubecade_colour;

// `uv` and `pointer` run from the top left, where Shadertoy starts at the bottom.
void cubecade_begin(vec2 uv, vec2 size, vec2 pointer, float seconds, float delta, int number, mat4x2 channels) {
    iResolution = vec3(size, 1.0);
    iTime = seconds;
    iTimeDelta = delta;
    iFrameRate = delta > 0.0 ? 1.0 / delta : 60.0;
    iSampleRate = 44100.0;
    iFrame = number;
    iMouse = vec4(vec2(pointer.x, 1.0 - pointer.y) * size, 0.0, 0.0);
    iDate = vec4(0.0, 0.0, 0.0, seconds);
    iChannelTime = float[4](seconds, seconds, seconds, seconds);
    iChannelResolution = vec3[4](vec3(channels[0], 1.0), vec3(channels[1], 1.0), vec3(channels[2], 1.0), vec3(channels[3], 1.0));
    cubecade_pixel = vec4(floor(vec2(uv.x, 1.0 - uv.y) * size) + 0.5, 0.5, 1.0);
}

vec4 cubecade_end() { return cubecade_colour; }

vec4 cubecade_sample(int channel, vec2 uv) { return vec4(0.0); }
vec4 cubecade_load(int channel, ivec2 texel) { return vec4(0.0); }

// A channel is only a number, so that it can be handed to a function.
vec4 cubecade_texture(int channel, vec2 uv) { return cubecade_sample(channel, vec2(uv.x, 1.0 - uv.y)); }
vec4 cubecade_texture(int channel, vec2 uv, float level) { return cubecade_texture(channel, uv); }
vec4 cubecade_texture(int channel, vec2 uv, vec2 dx, vec2 dy) { return cubecade_texture(channel, uv); }
ivec2 cubecade_size(int channel, int level) { return ivec2(iChannelResolution[channel].xy); }
vec4 cubecade_fetch(int channel, ivec2 texel, int level) {
    return cubecade_load(channel, ivec2(texel.x, cubecade_size(channel, 0).y - 1 - texel.y));
}

// What GLSL ES has and naga lacks. src/render/look/dialect.rs has the rest.
mat2 cubecade_mat2(vec4 v) { return mat2(v.x, v.y, v.z, v.w); }
mat2 cubecade_mat2(float v) { return mat2(v); }
mat2 cubecade_mat2(mat2 m) { return m; }
mat2 cubecade_mat2(mat3 m) { return mat2(m[0].xy, m[1].xy); }
mat2 cubecade_mat2(mat4 m) { return mat2(m[0].xy, m[1].xy); }
float cubecade_modf(float v, out float whole) { whole = trunc(v); return v - whole; }
vec2 cubecade_modf(vec2 v, out vec2 whole) { whole = trunc(v); return v - whole; }
vec3 cubecade_modf(vec3 v, out vec3 whole) { whole = trunc(v); return v - whole; }
vec4 cubecade_modf(vec4 v, out vec4 whole) { whole = trunc(v); return v - whole; }
#define modf cubecade_modf
#define buffer cubecade_buffer
#define shared cubecade_shared

#define sampler2D int
#define iChannel0 0
#define iChannel1 1
#define iChannel2 2
#define iChannel3 3
#define texture cubecade_texture
#define texture2D cubecade_texture
#define textureLod cubecade_texture
#define textureGrad cubecade_texture
#define textureSize cubecade_size
#define texelFetch cubecade_fetch
#define gl_FragCoord cubecade_pixel
#define dFdy(value) (-dFdy(value))
#define HW_PERFORMANCE 1
