// From an eye in Quake's terms to a view.
#include "common/library_names.h"

#include <cglm/struct.h>
#include <string.h>
#include <wisp/quake.h>

enum { FORWARD, LEFT, UP };

static mat3s axes_of(const wisp_quake_eye *eye) {
    mat3s axes;
    memcpy(&axes, eye->axes, sizeof axes);
    if (glms_vec3_norm2(axes.col[FORWARD]) > 0)
        return axes;
    mat4s turn = glms_rotate_z(glms_mat4_identity(), glm_rad(eye->angles[1]));
    turn = glms_rotate_x(glms_rotate_y(turn, glm_rad(eye->angles[0])), glm_rad(eye->angles[2]));
    return glms_mat4_pick3(turn);
}

static void write_view_matrix(float view[16], const wisp_quake_eye *eye) {
    const mat3s axes = axes_of(eye);
    const vec3s rows[] = {glms_vec3_negate(axes.col[LEFT]), axes.col[UP],
                          glms_vec3_negate(axes.col[FORWARD])};
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++) {
            view[4 * column + row] = rows[row].raw[column];
            view[12 + row] -= rows[row].raw[column] * eye->origin[column];
        }
    view[15] = 1;
}

static void write_projection(float projection[16], const wisp_quake_eye *eye) {
    const float aspect = (float)eye->viewport[2] / (float)eye->viewport[3];
    const float fov_x = eye->fov_x == 0 && eye->fov_y == 0 ? 90 : eye->fov_x;
    const float across = tanf(glm_rad(fov_x) / 2), down = tanf(glm_rad(eye->fov_y) / 2);
    const float near_plane = eye->near_plane > 0 ? eye->near_plane : 4;
    const float ratio = eye->far_plane > 0 ? near_plane / eye->far_plane : 0;
    projection[0] = 1 / (across > 0 ? across : down * aspect);
    projection[5] = 1 / (down > 0 ? down : across / aspect);
    projection[10] = -(1 + ratio) / (1 - ratio);
    projection[11] = -1;
    projection[14] = -2 * near_plane / (1 - ratio);
}

wisp_view wisp_quake_make_view(const wisp_quake_eye *eye) {
    wisp_view view = {0};
    if (!eye)
        return view;
    view.time = eye->time;
    memcpy(view.viewport, eye->viewport, sizeof view.viewport);
    write_view_matrix(view.view, eye);
    write_projection(view.projection, eye);
    return view;
}
