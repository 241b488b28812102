// A 2D picture, which sprite.frag shades. Each instance is a Quad of renderer/front/quads.h.
layout(location = 0) in vec4 a_to_screen;
layout(location = 1) in vec4 a_box;
layout(location = 2) in vec4 a_color;
layout(location = 3) in vec2 a_blend; // x: the next image's weight; y: the mip level
layout(location = 4) in uint a_shading;
layout(location = 5) in vec4 a_to_page;
layout(location = 6) in vec4 a_bounds;
layout(location = 7) in vec4 a_samples;
layout(location = 8) in float a_layer;
layout(location = 9) in vec4 a_next_to_page;
layout(location = 10) in vec4 a_next_bounds;
layout(location = 11) in vec4 a_next_samples;
layout(location = 12) in float a_next_layer;

out vec2 v_uv, v_next_uv;
flat out float v_layer, v_next_layer, v_fade, v_level;
flat out vec4 v_color, v_bounds, v_next_bounds, v_samples, v_next_samples;
flat out uint v_flags;

void main() {
    vec2 corner =
        vec2((gl_VertexID & 1) != 0 ? a_box.z : a_box.x, gl_VertexID >= 2 ? a_box.w : a_box.y);
    gl_Position = u_view_projection * vec4(corner * a_to_screen.xy + a_to_screen.zw, 0.0, 1.0);
    v_color = a_color;
    v_fade = a_blend.x;
    v_level = a_blend.y;
    v_flags = a_shading;
    v_uv = corner * a_to_page.xy + a_to_page.zw;
    v_layer = a_layer;
    v_bounds = a_bounds;
    v_samples = a_samples;
    v_next_uv = corner * a_next_to_page.xy + a_next_to_page.zw;
    v_next_layer = a_next_layer;
    v_next_bounds = a_next_bounds;
    v_next_samples = a_next_samples;
}
