// Projects a vertex into one tile of a shadow map, which is a cascade or a cube face.

#if INTO_SUN || INTO_CUBES
// The part of each tile to draw, in coordinates from -1 to 1.
#if INTO_SUN
uniform vec4 u_tile_bounds[CASCADES];
#else
uniform vec4 u_tile_bounds[MAX_CUBES * CUBE_FACES];
#endif
out vec3 v_from_light; // its length is the depth to store

void project_into_tile(vec3 position, int tile) {
#if INTO_SUN
    vec3 in_sun_space = (u_sun_space * vec4(position, 1.0)).xyz;
    vec3 point = vec3(to_cascade(in_sun_space, tile), 1.0);
    vec2 cell = vec2(tile, 0), cells = vec2(CASCADES, 1);
    float z = in_sun_space.z; // 0 to 1, which either clip control accepts
    v_from_light = vec3(0.0, 0.0, in_sun_space.z);
#else
    vec4 light = u_light_positions[tile / CUBE_FACES];
    vec3 point = to_cube_face(position - light.xyz, tile % CUBE_FACES);
    vec2 cell = vec2(tile % CUBE_FACES, u_light_colors[tile / CUBE_FACES].w);
    vec2 cells = vec2(CUBE_FACES, u_cube_size.y / u_cube_size.x);
    float z = point.z - 0.1; // a near plane 0.1 units from the light
    v_from_light = (position - light.xyz) / light.w;
#endif
    vec4 bounds = u_tile_bounds[tile];
    gl_Position = vec4((point.xy + (2.0 * cell + 1.0) * point.z) / cells - point.z, z, point.z);
    gl_ClipDistance[0] = point.x - bounds.x * point.z;
    gl_ClipDistance[1] = point.y - bounds.y * point.z;
    gl_ClipDistance[2] = bounds.z * point.z - point.x;
    gl_ClipDistance[3] = bounds.w * point.z - point.y;
}
#endif
