// The view and the fog, which every shader can use.
uniform mat4 u_view_projection;
uniform vec3 u_eye;
uniform vec4 u_depth_plane; // dot it with a point to get the distance in front of the eye
// 0: the colour, and in w the density for each world unit.
// 1: where linear fog starts, and how much it takes in each world unit after that.
// 2: for radial fog, the factors and the offsets from a pixel to the slopes of its ray.
uniform vec4 u_fog[3];

float depth_of(vec3 position) {
    return dot(u_depth_plane, vec4(position, 1.0));
}

// Returns the fraction of a colour that is left after this depth of fog.
float fog_transmittance(vec2 pixel, float depth) {
    depth *= length(vec3(pixel * u_fog[2].xy + u_fog[2].zw, 1.0));
    float optical_depth = u_fog[0].w * depth;
    return exp(-optical_depth * optical_depth) *
           clamp(1.0 - (depth - u_fog[1].x) * u_fog[1].y, 0.0, 1.0);
}

// The colour is premultiplied, so an additive sprite, whose alpha is 0, fades to nothing and not to
// the fog's colour.
vec4 fogged(vec4 color, vec2 pixel, float depth) {
    return vec4(mix(u_fog[0].rgb * color.a, color.rgb, fog_transmittance(pixel, depth)), color.a);
}

// Returns the unit vector, or zero for a zero vector, for which the built-in function is undefined.
vec3 safe_unit(vec3 vector) {
    return vector * inversesqrt(max(dot(vector, vector), 1e-30));
}

// Returns the normal, on the eye's side, of a surface that contains both directions. `offset` is
// the vector from the eye to the surface.
vec3 facing_eye(vec3 offset, vec3 first, vec3 second) {
    vec3 normal = safe_unit(cross(first, second));
    return dot(normal, offset) > 0.0 ? -normal : normal;
}

// The distance of the nearest translucent surface at each pixel, and which side of it is being
// drawn.
uniform sampler2D u_translucent_depth;
uniform bool u_draws_far_side;

bool is_on_wrong_side(vec2 pixel, float depth) {
    return (depth > texelFetch(u_translucent_depth, ivec2(pixel), 0).r) != u_draws_far_side;
}
