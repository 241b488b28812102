// Covers boxes of a shadow map. Each is one of the frame's texels.
layout(location = 0) in uint a_vertex; // four for each quad of a run

uniform uvec4 u_batch; // the address of the first box, their number, and the map's size

void main() {
    uint index = uint(gl_InstanceID) * RUN_QUADS + (a_vertex >> 2);
    vec4 box = index < u_batch.y ? floats_of(u_frame, u_batch.x + index) : vec4(0.0);
    vec2 corner =
        vec2((a_vertex & 1u) != 0u ? box.z : box.x, (a_vertex & 2u) != 0u ? box.w : box.y);
    gl_Position = vec4(2.0 * corner / vec2(u_batch.zw) - 1.0, 0.5, 1.0);
}
