// Draws a tile of a painted level, without filtering or light.
uniform sampler2DArray u_pages;

in vec3 v_texel; // xy: the texel; z: the distance in front of the eye
flat in vec4 v_bounds;
flat in float v_page;
layout(location = 0) out vec4 o_color;

void main() {
    o_color = texelFetch(u_pages, ivec3(clamp(v_texel.xy, v_bounds.xy, v_bounds.zw), v_page), 0);
#if DEPTH_SPLIT
    if (is_on_wrong_side(gl_FragCoord.xy, v_texel.z))
        discard;
#endif
#if FOG
    o_color = fogged(o_color, gl_FragCoord.xy, v_texel.z);
#endif
}
