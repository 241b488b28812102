// The attributes are those of PictureVertex in renderer/back/pictures.c.
layout(location = 0) in vec3 a_position;
layout(location = 1) in vec2 a_uv;
layout(location = 2) in vec4 a_slot; // x, y, width and height
layout(location = 3) in float a_page;

out vec3 v_texel; // xy: the texel; z: the distance in front of the eye
flat out vec4 v_bounds;
flat out float v_page;

void main() {
    gl_Position = u_view_projection * vec4(a_position, 1.0);
    v_texel = vec3(a_slot.xy + a_uv * a_slot.zw, depth_of(a_position));
    v_bounds = vec4(a_slot.xy, a_slot.xy + a_slot.zw - 1.0);
    v_page = a_page;
}
