// Writes the world's depth into a cube map, or into the sun's receiver depths.
in vec3 v_from_light;
layout(location = 0) out vec4 o_color;

void main() {
    float depth = length(v_from_light);
#if INTO_SUN
    // The world does not block the sun, or nothing indoors would cast a shadow. It only records the
    // first surface behind the nearest and the farthest caster, where their shadows end.
    vec4 casters = texelFetch(u_sun, ivec2(gl_FragCoord.xy), 0);
    vec2 caster_depths = vec2(casters.r, 1.0 - casters.g) - CONTACT_UNITS / SUN_DEPTH_UNITS;
    o_color = vec4(mix(vec2(1.0), vec2(depth), step(caster_depths, vec2(depth))), 1.0, 1.0);
#else
    o_color = vec4(1.0, 1.0, depth, 1.0);
#endif
}
