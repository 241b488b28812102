// Outputs the factor by which shadows dim a world that the host has drawn.
uniform vec2 u_darkening; // x: the map light to assume; y: the depth where nothing was drawn
uniform ivec4 u_viewport; // the first and last pixel whose depth is known
layout(location = 0) out vec4 o_color;

// Returns the change in position for one pixel's step. It uses the neighbour that is nearer in
// space, which is the more likely to lie on the same surface.
vec3 surface_step(vec3 offset, ivec2 pixel, ivec2 along) {
    ivec2 previous = max(pixel - along, u_viewport.xy), next = min(pixel + along, u_viewport.zw);
    vec3 before = offset - scene_offset(previous), after = scene_offset(next) - offset;
    return pixel == previous || (pixel != next && length(after) < length(before)) ? after : before;
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    if (texelFetch(u_depth, pixel, 0).r == u_darkening.y)
        discard;
    vec3 offset = scene_offset(pixel), position = u_eye + offset;
    vec3 normal = facing_eye(offset, surface_step(offset, pixel, ivec2(1, 0)),
                             surface_step(offset, pixel, ivec2(0, 1)));
    LightSum sum = sum_lights(position, u_light_counts.y);
    vec3 shaded = u_darkening.x * surface_sun_light(position, normal) + sum.light -
                  surface_blocked_light(position, normal, sum.cubes);
    vec3 unshaded = u_darkening.x + sum.light;
    vec3 factor = max(shaded, 1e-3) / max(unshaded, 1e-3); // a light may be negative
    float unfogged = fog_transmittance(gl_FragCoord.xy, depth_of(position));
    o_color = vec4(mix(vec3(1.0), factor, unfogged), 1.0);
}
