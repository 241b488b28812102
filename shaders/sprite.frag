// Texels and the result are premultiplied.
uniform sampler2DArray u_pages;

in vec2 v_uv;
flat in float v_layer;
flat in vec4 v_color;
out vec4 o_color;

#if FADE || CLAMP
flat in vec4 v_bounds;
#endif
#if FADE
in vec2 v_next_uv;
flat in float v_next_layer;
flat in vec4 v_next_bounds;
flat in float v_fade;
#endif
#if FILTERS
uniform sampler2DArray u_pages_nearest, u_pages_linear;
flat in uint v_filter;
#endif
#if CUT
flat in uint v_cut;
#endif
#if FOG
in float v_depth;
#endif

const float CUT_ALPHA = 0.25;

vec4 fetch(vec2 uv, float layer) {
#if FILTERS
    // The branch is the same all over a quad, so derivatives hold inside it.
    if (v_filter == 1u)
        return texture(u_pages_nearest, vec3(uv, layer));
    if (v_filter == 2u)
        return texture(u_pages_linear, vec3(uv, layer));
#endif
    return texture(u_pages, vec3(uv, layer));
}

#if FADE
// A fading quad covers both images, so each is clear outside its own bounds. The margin, a
// hundredth of a texel on a default page, keeps rounding from clearing the quad's own edge.
vec4 fetch_within(vec2 uv, float layer, vec4 bounds) {
    const float MARGIN = 5e-6;
    vec2 inside = step(bounds.xy - MARGIN, uv) * step(uv, bounds.zw + MARGIN);
    return fetch(uv, layer) * (inside.x * inside.y);
}
#endif

vec4 sprite_texel() {
#if FADE
    return mix(fetch_within(v_uv, v_layer, v_bounds),
               fetch_within(v_next_uv, v_next_layer, v_next_bounds), v_fade);
#elif CLAMP
    return fetch(clamp(v_uv, v_bounds.xy, v_bounds.zw), v_layer);
#else
    return fetch(v_uv, v_layer);
#endif
}

void main() {
    vec4 texel = sprite_texel();
#if CUTOUT
    if (texel.a < CUT_ALPHA)
        discard;
    texel = vec4(texel.rgb / texel.a, 1.0);
#elif CUT
    if (v_cut != 0u)
        texel = texel.a < CUT_ALPHA ? vec4(0.0) : vec4(texel.rgb / texel.a, 1.0);
#endif
    o_color = texel * v_color;
#if FOG
    o_color = fogged(o_color, v_depth);
#endif
}
