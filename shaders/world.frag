// Shades a world surface. Exactly one of the macros for the kinds of material is 1.
#if SKY_BOX
uniform samplerCube u_sky_box; // shares a unit with u_texture, so no variant may declare both
#else
uniform sampler2D u_texture, u_lightmap, u_far_sky;
#endif
uniform float u_phase; // runs from 0 to 1 over one period of a liquid's or a sky's motion
uniform float u_opacity;

#if SKY || SKY_BOX
in vec3 v_ray;
#else
in vec2 v_uv;
#endif
#if LIT || FENCE
in vec2 v_light_uv;
#endif
#if LIGHTS || SUN_SHADOW
in vec3 v_offset;
#endif
#if SKIPS_SUN
in vec2 v_in_cascade;
#endif
#if FOG || INTO_TRANSLUCENT_DEPTH
in float v_depth;
#endif
layout(location = 0) out vec4 o_color;

const float TAU = 6.28318531;

#if SKY
vec3 surface_color() {
    const float TILES_TO_HORIZON = 378.0 / 128.0;
    vec2 uv = safe_unit(v_ray).xy * TILES_TO_HORIZON;
    vec4 near = texture(u_texture, uv + 2.0 * u_phase);
    return near.rgb + texture(u_far_sky, uv + u_phase).rgb * (1.0 - near.a);
}
#elif SKY_BOX
vec3 surface_color() {
    return texture(u_sky_box, v_ray).rgb;
}
#elif LIQUID
vec3 surface_color() {
    return texture(u_texture, v_uv + 0.125 * sin(v_uv.yx * (TAU / 2.0) + TAU * u_phase)).rgb;
}
#else
vec3 surface_color() {
    vec4 texel = texture(u_texture, v_uv);
    vec3 light = texture(u_lightmap, v_light_uv).rgb * (255.0 / 128.0);
#if SKIPS_SUN
    if (may_be_in_sun_shadow(v_in_cascade))
        discard;
#endif
#if LIGHTS || (SUN_SHADOW && !SKIPS_SUN)
    vec3 position = u_eye + v_offset, normal = facing_eye(v_offset, dFdx(v_offset), dFdy(v_offset));
    LightSum sum = sum_lights(position, u_light_counts.y);
#if SUN_SHADOW && !SKIPS_SUN
    light *= surface_sun_light(position, normal);
#endif
#if SKIPS_CUBES
    if (sum.cubes != 0u)
        discard;
    light += sum.light;
#else
    light += sum.light - surface_blocked_light(position, normal, sum.cubes);
#endif
#endif
#if FENCE
    if (texel.a < 0.5)
        discard;
    return texel.rgb / texel.a * light;
#else
    return texel.rgb * mix(light, vec3(1.0), texel.a);
#endif
}
#endif

void main() {
    o_color = vec4(surface_color(), 1.0);
#if FOG && (SKY || SKY_BOX)
    o_color.rgb = mix(o_color.rgb, u_fog[0].rgb, 0.5); // true fog would hide the sky entirely
#elif FOG
    o_color = fogged(min(o_color, 1.0), gl_FragCoord.xy, v_depth);
#endif
#if INTO_TRANSLUCENT_DEPTH
    o_color = vec4(v_depth);
#elif TRANSLUCENT
    o_color = min(o_color, 1.0) * u_opacity;
#endif
}
