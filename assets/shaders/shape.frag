#version 330
// Coverage from the signed distance to a rounded box.
// A software renderer pays for every branch at every pixel, so this is compiled once for each PASS:
// large shapes and crowds take one that leaves out what they do not need.
#define PASS 0

#define ANY 0
#define PLAIN 1
#define IMAGE 2
#define COPY 3
#define FLAT 4

const float STRIPED = 1.0, ARC = 2.0, MASK = 5.0, TAU = 6.2831853;

uniform sampler2D picture;

in vec4 at;
in vec4 tint;
flat in vec4 size;
flat in vec4 edge;
flat in vec4 pattern;

out vec4 result;

float cover() {
    vec2 beyond = abs(at.xy) - size.xy;
#if PASS == ANY
    beyond.y = (beyond.y - edge.y * at.x) * edge.z;
#endif
    float gap = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - size.z;
    if (size.w > 0.0) gap = max(gap, -gap - size.w);
#if PASS == ANY
    if (edge.w == STRIPED || edge.w == ARC) {
        // Stripes count along a direction, an arc's dashes round the centre. z shifts them; w is their share.
        float count = dot(at.xy, pattern.xy);
        float pitch = inversesqrt(dot(pattern.xy, pattern.xy));
        if (edge.w == ARC) {
            count = atan(at.y, at.x) / TAU * pattern.x;
            pitch = length(at.xy) * TAU / pattern.x;
        }
        gap = max(gap, (abs(fract(count - pattern.z + 0.5) - 0.5) - 0.5 * pattern.w) * pitch);
    }
#endif
    float inside = clamp(0.5 - gap * edge.x, 0.0, 1.0);
    return inside * inside * (3.0 - 2.0 * inside);
}

void main() {
#if PASS == FLAT
    result = tint;
#elif PASS == COPY
    result = texture(picture, at.zw) * tint.a;
#elif PASS == IMAGE
    vec4 texel = texture(picture, at.zw);
    result = vec4(texel.rgb, 1.0) * tint * texel.a * cover();
#elif PASS == PLAIN
    result = tint * cover();
#else
    if (edge.w == MASK) result = tint * textureLod(picture, at.zw, 0.0).r;
    else result = tint * cover();
#endif
}
