#version 330
// Coverage from the signed distance to a rounded box, or to one edge of a mesh.
// A software renderer pays for every branch at every pixel, so this is compiled once for each PASS:
// large shapes and crowds take one that leaves out what they do not need.
#define PASS 0

#define ANY 0
#define PLAIN 1
#define IMAGE 2
#define COPY 3
#define FLAT 4
#define LIT 5
#define SPOTLIGHT 6
#define OPAQUE 7
#define SKIN 8
#define DECAL 9
#define TILES 10
#define MESH 11
#define LIT_MESH 12
#define SKIN_MESH 13

const float STRIPED = 1.0, ARC = 2.0, MASK = 6.0, TAU = 6.2831853;

const vec3 LAMP = vec3(-0.33, 0.52, 0.79), GLINT = vec3(-0.33, 0.47, 0.819);  // unit vectors, z to the eye

uniform sampler2D picture;
uniform vec4 view;  // w is the fade

in vec4 at;
in vec4 tint;
in vec2 skin;  // the place in its picture
flat in vec4 size;
flat in vec4 edge;
flat in vec4 pattern;

out vec4 result;

float cover() {
    vec2 beyond = abs(at.xy) - size.xy;
#if PASS == ANY
    beyond.y = (beyond.y - edge.y * at.x) * edge.z;
#endif
#if PASS >= MESH
    float gap = length(max(beyond, 0.0)) * sign(at.y) - size.z;
#else
    float gap = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - size.z;
#endif
    if (size.w > 0.0) gap = max(gap, -gap - size.w);
#if PASS == MESH
    if (pattern.x > 0.0) gap = max(gap, (abs(fract(at.z + 0.5) - 0.5) - 0.5 * pattern.y) * pattern.x);
#endif
#if PASS == ANY
    if (edge.w == STRIPED || edge.w == ARC) {
        // Stripes count along a direction, an arc's dashes round the centre. z shifts them; w is their share.
        float count = dot(at.xy, pattern.xy);
        float pitch = inversesqrt(dot(pattern.xy, pattern.xy));
        if (edge.w == ARC) {
            count = at.xy == vec2(0.0) ? 0.0 : atan(at.y, at.x) / TAU * pattern.x;  // atan(0, 0) is undefined
            pitch = length(at.xy) * TAU / pattern.x;
        }
        gap = max(gap, (abs(fract(count - pattern.z + 0.5) - 0.5) - 0.5 * pattern.w) * pitch);
    }
#endif
    float inside = clamp(0.5 - gap * edge.x, 0.0, 1.0);
    return inside * inside * (3.0 - 2.0 * inside);
}

// The picture, whose alpha is premultiplied, over the tint.
vec4 skinned() {
    vec4 texel = texture(picture, skin);
    return texel * view.w + tint * (1.0 - texel.a);
}

// The surface curves down over the last pattern.z pixels before the edge. pattern.xy is its axis, w its gloss.
vec4 lit(vec4 paint) {
#if PASS >= LIT_MESH
    vec2 slope = at.zw;
#else
    vec2 slope = max(abs(at.xy) - size.xy - size.z + pattern.z, 0.0) * sign(at.xy) / max(pattern.z, 0.001);
    slope = slope.x * pattern.xy + slope.y * vec2(-pattern.y, pattern.x);
#endif
    vec3 normal = vec3(slope, sqrt(max(1.0 - dot(slope, slope), 0.0)));
    float light = dot(normal, LAMP) - LAMP.z;
    vec3 colour = paint.rgb * (1.0 + light * vec3(0.44, 0.42, 0.33));  // shade is a little blue
    float glint = clamp(dot(normal, GLINT) * 12.0 - 11.0, 0.0, 1.0);
    return vec4(mix(colour, paint.aaa, glint * glint * pattern.w), paint.a);
}

// From the tint at the middle to the pattern's colour at the corners, dithered so that it shows no bands.
vec4 spotlight() {
    vec2 from_lamp = at.xy / size.xy - vec2(0.0, 0.15);
    float dim = 1.0 - 1.0 / (1.0 + dot(from_lamp, from_lamp) * 0.55);
    float dither = fract(dot(gl_FragCoord.xy, vec2(0.25, 0.5))) - 0.5;
    return vec4(mix(tint.rgb, pattern.rgb / 255.0 * tint.a, min(dim * 1.85, 1.0)) + dither / 255.0, tint.a);
}

void main() {
#if PASS == FLAT || PASS == OPAQUE
    result = tint;
#elif PASS == COPY
    result = texture(picture, at.zw) * tint.a;
#elif PASS == IMAGE
    vec4 texel = texture(picture, at.zw);
    result = vec4(texel.rgb, 1.0) * tint * texel.a * cover();
#elif PASS == SPOTLIGHT
    result = spotlight();
#elif PASS == LIT || PASS == LIT_MESH
    result = lit(tint) * cover();
#elif PASS == SKIN || PASS == SKIN_MESH
    result = lit(skinned()) * cover();
#elif PASS == DECAL
    result = skinned() * cover();
#elif PASS == TILES
    result = texture(picture, skin) * view.w;
#elif PASS == PLAIN || PASS == MESH
    result = tint * cover();
#else
    if (edge.w == MASK) result = tint * textureLod(picture, at.zw, 0.0).r;
    else result = tint * cover();
#endif
}
