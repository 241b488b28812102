// The world in a shadow map, one instance for each tile.
layout(location = 0) in vec3 a_position;
uniform int u_first_tile;

void main() {
    place_in_tile(a_position, u_first_tile + gl_InstanceID);
}
