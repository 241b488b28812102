// The debug view of the shadow maps. Casters are orange, in proportion to the light that they
// block. In a cube face the world is grey by distance, and in a cascade the used part is blue.
uniform vec3 u_grid; // the top left corner, and the side of one cube face, in pixels
layout(location = 0) out vec4 o_color;

const vec3 EMPTY = vec3(0.08), CASTER = vec3(1.0, 0.6, 0.1), IN_USE = vec3(0.1, 0.17, 0.35);

vec3 cascade_color(int cascade, vec2 point) {
#if SUN_SHADOW
    if (is_near_casters(2.0 * point - 1.0, cascade)) {
        vec4 casters = texelFetch(u_sun, ivec2((point + vec2(cascade, 0)) * u_cascades[0].w), 0);
        return mix(IN_USE, CASTER, casters.b < 1.0 ? 1.0 : 1.0 - casters.a);
    }
#endif
    return EMPTY;
}

vec3 face_color(ivec2 cell, vec2 point) {
    vec2 place = vec2(cell.x, u_light_colors[min(cell.y, MAX_CUBES - 1)].w);
    vec4 casters = texelFetch(u_cubes, ivec2((point + place) * u_cube_size.x), 0);
    bool is_opaque_caster = casters.r == casters.b && casters.r < 1.0;
    float blocked = casters.r < casters.b ? 1.0 - casters.a : float(is_opaque_caster);
    return mix(mix(vec3(0.8), EMPTY, casters.b), CASTER, blocked);
}

void main() {
    vec2 grid = vec2(gl_FragCoord.x - u_grid.x, u_grid.y - gl_FragCoord.y) / u_grid.z;
    bool is_cascade = grid.y < 2.0; // a cascade is shown twice as large as a cube face
    vec2 scaled = is_cascade ? grid / 2.0 : grid - vec2(0.0, 2.0);
    ivec2 cell = ivec2(scaled);
    vec2 point = vec2(fract(scaled.x), 1.0 - fract(scaled.y));
    bool is_face = CUBE_SHADOWS == 1 && cell.y < u_light_counts.x;
    if (grid.x >= float(CUBE_FACES) || !(is_cascade || is_face))
        discard;
    bool is_border = any(lessThan(point * u_grid.z, vec2(1.0)));
    vec3 color = is_cascade ? cascade_color(cell.x, point) : face_color(cell, point);
    o_color = vec4(is_border ? vec3(0.4) : color, 1.0);
}
