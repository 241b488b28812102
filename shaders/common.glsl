uniform mat4 u_view_projection;
uniform vec3 u_eye;
uniform vec4 u_depth_plane; // gives a point's distance in front of the eye
uniform vec4 u_fog;         // colour, and density per unit

float depth_of(vec3 position) {
    return dot(u_depth_plane, vec4(position, 1.0));
}

// The share of a colour that gets through.
float fog_transmittance(float depth) {
    float optical_depth = u_fog.w * depth;
    return exp(-optical_depth * optical_depth);
}

// The colour is premultiplied, so what hides nothing (an additive sprite) fades to nothing.
vec4 fogged(vec4 color, float depth) {
    return vec4(mix(u_fog.rgb * color.a, color.rgb, fog_transmittance(depth)), color.a);
}

// The built-in function is undefined for a zero vector.
vec3 safe_unit(vec3 vector) {
    return vector * inversesqrt(max(dot(vector, vector), 1e-30));
}

// The normal of a surface with these two directions in it, at this offset from the eye.
vec3 facing_eye(vec3 offset, vec3 first, vec3 second) {
    vec3 normal = safe_unit(cross(first, second));
    return dot(normal, offset) > 0.0 ? -normal : normal;
}

// The veil holds the depth of the nearest clear surface at each pixel.
uniform sampler2D u_translucent_depth;
uniform bool u_draws_far_side;

bool is_on_wrong_side(vec2 pixel, float depth) {
    return (depth > texelFetch(u_translucent_depth, ivec2(pixel), 0).r) != u_draws_far_side;
}
