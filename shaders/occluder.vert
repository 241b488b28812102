// Draws the world into a shadow map, with one instance for each tile.
layout(location = 0) in vec3 a_position;
uniform int u_first_tile;

void main() {
    project_into_tile(a_position, u_first_tile + gl_InstanceID);
}
