// The attributes are those of wisp_vertex.
layout(location = 0) in vec3 a_position;
layout(location = 1) in vec2 a_uv;
layout(location = 2) in vec2 a_light_uv;

// Neighbouring surfaces may be drawn by different variants, and must still meet without cracks.
invariant gl_Position;

#if SKY || SKY_BOX
out vec3 v_ray;
#else
out vec2 v_uv;
#endif
#if LIT || FENCE
out vec2 v_light_uv;
#endif
#if LIGHTS || SUN_SHADOW
out vec3 v_offset; // the vector from the eye
#endif
#if SKIPS_SUN
out vec2 v_in_cascade; // the first
#endif
#if FOG || INTO_TRANSLUCENT_DEPTH
out float v_depth;
#endif

void main() {
    gl_Position = u_view_projection * vec4(a_position, 1.0);
#if SKY
    v_ray = (a_position - u_eye) * vec3(1.0, 1.0, 3.0); // the dome is a flattened sphere
#elif SKY_BOX
    v_ray = a_position - u_eye;
#else
    v_uv = a_uv;
#endif
#if LIT || FENCE
    v_light_uv = a_light_uv;
#endif
#if LIGHTS || SUN_SHADOW
    v_offset = a_position - u_eye;
#endif
#if SKIPS_SUN
    v_in_cascade = to_cascade((u_sun_space * vec4(a_position, 1.0)).xyz, 0);
#endif
#if FOG || INTO_TRANSLUCENT_DEPTH
    v_depth = depth_of(a_position);
#endif
}
