uniform mat4 u_view_projection;
uniform vec4 u_depth_plane; // gives a point's distance in front of the eye
uniform vec4 u_fog;         // colour, and density per unit

float depth_of(vec3 position) {
    return dot(u_depth_plane, vec4(position, 1.0));
}

// The colour is premultiplied, so what hides nothing (an additive sprite) fades to nothing.
vec4 fogged(vec4 color, float depth) {
    float thickness = u_fog.w * depth;
    return vec4(mix(u_fog.rgb * color.a, color.rgb, exp(-thickness * thickness)), color.a);
}
