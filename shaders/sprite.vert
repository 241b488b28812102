// Each instance is a Quad, and in some variants also a QuadExtra. See renderer/front/quads.h.
layout(location = 0) in vec3 a_origin;
layout(location = 1) in vec3 a_right;
layout(location = 2) in vec3 a_down;
layout(location = 3) in uint a_flags;
layout(location = 4) in vec4 a_rect;
layout(location = 5) in vec4 a_to_page;
layout(location = 6) in vec4 a_color;
layout(location = 7) in vec4 a_cuts;

out vec2 v_uv;
flat out float v_layer;
flat out vec4 v_color;

#if FADE || CLAMP
layout(location = 8) in vec4 a_bounds;
flat out vec4 v_bounds;
#endif
#if FADE
layout(location = 9) in vec4 a_next_bounds;
layout(location = 10) in vec4 a_next_to_page;
out vec2 v_next_uv;
flat out float v_next_layer;
flat out vec4 v_next_bounds;
flat out float v_fade;
#endif
#if FADE || SCREEN
layout(location = 11) in vec2 a_blend; // x: the next image's weight; y: the mip level
#endif
#if SCREEN
layout(location = 12) in vec4 a_samples;
layout(location = 13) in vec4 a_next_samples;
flat out vec4 v_samples, v_next_samples;
flat out float v_level;
#endif
#if FILTERS || ALPHA_TEST || RECEIVE
flat out uint v_flags;
#endif
#if FOG || SOFT || DEPTH_SPLIT
out float v_depth;
#endif
#if SOFT || RECEIVE
layout(location = 12) in vec4 a_map_light; // w is the soft distance
flat out vec4 v_map_light;
#endif
#if RECEIVE
layout(location = 13) in vec4 a_other_light; // w is the sprite's radius
flat out vec4 v_other_light;
flat out vec3 v_origin, v_normal;
out vec3 v_position;
#endif

// Returns a vertex of the triangle strip, which zigzags from the top of the quad to its bottom.
vec2 corner_of(int vertex) {
    bool is_right = (vertex & 1) != 0, is_bottom = vertex >= (OCTAGONS == 1 ? 4 : 2);
    vec2 corner = vec2(is_right ? a_rect.z : a_rect.x, is_bottom ? a_rect.w : a_rect.y);
#if OCTAGONS
    vec2 cuts = is_bottom ? a_cuts.zw : a_cuts.xy;
    vec2 inward =
        vec2(is_right ? -1.0 : 1.0, is_bottom ? -1.0 : 1.0) * (is_right ? cuts.y : cuts.x);
    corner += vertex < 2 || vertex > 5 ? vec2(inward.x, 0.0) : vec2(0.0, inward.y);
#endif
    return corner;
}

void main() {
    vec2 corner = corner_of(gl_VertexID);
    vec3 position = a_origin + a_right * corner.x + a_down * corner.y;
#if INTO_SUN || INTO_CUBES
    project_into_tile(position, int(a_color.r));
#else
    gl_Position = u_view_projection * vec4(position, 1.0);
#endif
    v_uv = corner * a_to_page.xy + a_to_page.zw;
    v_layer = float(a_flags & 0xfffu);
    v_color = a_color;
#if FADE || CLAMP
    v_bounds = a_bounds;
#endif
#if FADE
    v_next_uv = corner * a_next_to_page.xy + a_next_to_page.zw;
    v_next_layer = float(a_flags >> 12 & 0xfffu);
    v_next_bounds = a_next_bounds;
    v_fade = a_blend.x;
#endif
#if SCREEN
    v_samples = a_samples;
    v_next_samples = a_next_samples;
    v_level = a_blend.y;
#endif
#if FILTERS || ALPHA_TEST || RECEIVE
    v_flags = a_flags >> 24;
#endif
#if FOG || SOFT || DEPTH_SPLIT
    v_depth = depth_of(position);
#endif
#if SOFT || RECEIVE
    v_map_light = a_map_light;
#endif
#if RECEIVE
    v_other_light = a_other_light;
    v_origin = a_origin;
    v_normal = safe_unit(cross(a_right, a_down));
    v_position = position;
#endif
}
