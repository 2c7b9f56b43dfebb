#version 330
// Four vertices in a row carry the same rounded box. This stage wraps a tight quad round it and turns its
// sizes into pixels.

const float STRIPED = 1.0, BEVELLED = 3.0, PIECE = 4.0, RIBBON = 5.0;  // the kinds of game/ui/gfx/batch.py

uniform vec4 view;    // pixels to a unit, then the origin in pixels, then the fade
uniform vec2 target;  // its size in pixels

layout(location = 0) in vec4 place;   // the centre, then the unit vector along the width
layout(location = 1) in vec4 extent;  // half width and half height without the rounding, its radius, the stroke
layout(location = 2) in vec4 finish;  // blur, taper, kind, shade
layout(location = 3) in vec4 detail;  // depends on the kind
layout(location = 4) in vec4 colour;

out vec4 at;          // pixels from the centre along the shape's axes, then the place in the texture
out vec4 tint;        // premultiplied
out vec2 skin;        // the place in a picture that is laid over it, from the top left
flat out vec4 size;
flat out vec4 edge;   // 1 / the edge's width, the slope of the taper, its cosine, the kind
flat out vec4 pattern;

void main() {
    float scale = view.x;
    float kind = finish.z;
    size = extent * scale;
    float blur = finish.x * scale;
    float slope = size.y * (finish.y - 1.0) / max(2.0 * size.x, 1e-3);
    vec2 reach = vec2(size.x, size.y * max(1.0, finish.y)) + size.z + blur + 0.7;
    if (kind == RIBBON) reach.x = size.x;  // its pieces butt together
    if (kind > RIBBON) reach = size.xy;    // textures have their own margin

    vec2 share = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1);  // which corner this is
    vec2 local = (2.0 * share - 1.0) * reach;
    if (kind == PIECE) local = clamp(local, detail.xy * scale, detail.zw * scale);  // only between two corners
    float mitre = kind == RIBBON ? local.y * mix(detail.z, detail.w, share.x) : 0.0;
    vec2 offset = (local.x + mitre) * place.zw + local.y * vec2(-place.w, place.z);
    at = vec4(local, mix(detail.xw, detail.zy, share));
    skin = 0.5 + local / scale * detail.xy * vec2(1.0, -1.0);

    vec4 paint = colour / 255.0;
    paint.rgb *= 1.0 + finish.w * offset.y / max(abs(place.w) * reach.x + abs(place.z) * reach.y, 1.0);
    paint.a *= view.w * (kind == RIBBON ? mix(detail.x, detail.y, share.x) : 1.0);
    tint = vec4(paint.rgb * paint.a, paint.a);

    size.y += slope * size.x;  // now the half height at the middle
    if (kind == RIBBON) size.x += 2.0;
    edge = vec4(1.0 / (1.4 + 2.0 * blur), slope, inversesqrt(1.0 + slope * slope), kind);
    pattern = detail;
    if (kind == STRIPED) pattern.xy /= scale;
    if (kind == BEVELLED) pattern = vec4(place.zw, detail.z * scale, detail.w);
    gl_Position = vec4((place.xy * scale + view.yz + offset) / target * 2.0 - 1.0, 0.0, 1.0);
}
