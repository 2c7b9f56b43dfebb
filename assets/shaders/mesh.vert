#version 330
// One corner of a quad of a mesh (game/ui/gfx/mesh_pen.py). Quads that share a corner give it the same numbers,
// so they meet with no crack and no overlap.
#define PASS 0

#define LIT_MESH 12

uniform vec4 view;    // pixels to a unit, then the origin in pixels, then the fade
uniform vec2 target;  // its size in pixels

layout(location = 0) in vec4 place;   // the mesh's origin, then the unit vector along its x axis
layout(location = 1) in vec4 extent;  // the corner in the mesh's frame, then along and out from its edge's middle
layout(location = 2) in vec4 finish;  // half the edge's length, how far it is grown; the stroke and blur, or a picture's scale
layout(location = 3) in vec4 detail;  // stripes so far, their pitch and share; if lit, the slope, gloss and shade
layout(location = 4) in vec4 colour;

out vec4 at;
out vec4 tint;
out vec2 skin;
flat out vec4 size;
flat out vec4 edge;
flat out vec4 pattern;

vec2 turned(vec2 local) {
    return local.x * place.zw + local.y * vec2(-place.w, place.z);
}

void main() {
    float scale = view.x;
    vec2 offset = turned(extent.xy);
    vec4 paint = colour / 255.0;
    paint.a *= view.w;
#if PASS >= LIT_MESH
    paint.rgb *= 1.0 + detail.w * offset.y;
    at = vec4(extent.zw * scale, turned(detail.xy));
    pattern = vec4(0.0, 0.0, 0.0, detail.z);
#else
    at = vec4(extent.zw * scale, detail.x, 0.0);
    pattern = vec4(detail.y * scale, detail.z, 0.0, 0.0);
#endif
    tint = vec4(paint.rgb * paint.a, paint.a);
    vec2 soft = PASS >= LIT_MESH ? vec2(0.0) : finish.zw;
    skin = 0.5 + extent.xy * finish.zw * vec2(1.0, -1.0);
    size = vec4(finish.x, 0.0, finish.y, soft.x) * scale;
    edge = vec4(1.0 / (1.4 + 2.0 * soft.y * scale), 0.0, 1.0, 0.0);
    gl_Position = vec4(((place.xy + offset) * scale + view.yz) / target * 2.0 - 1.0, 0.0, 1.0);
}
