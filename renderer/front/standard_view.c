#include "renderer/front/standard_view.h"

#include <cglm/struct.h>
#include <string.h>

static vec3s row_of(mat4s matrix, int row) {
    return (vec3s){{matrix.raw[0][row], matrix.raw[1][row], matrix.raw[2][row]}};
}

// The last row of a perspective projection is the distance in front of the eye.
static bool is_perspective(mat4s projection) {
    return glms_vec3_norm2(row_of(projection, 3)) > 0;
}

static bool is_standard(mat4s projection, bool reversed_depth) {
    if (projection.m01 != 0 || projection.m10 != 0)
        return false;
    if (is_perspective(projection))
        return projection.m03 == 0 && projection.m13 == 0 && projection.m23 < 0 &&
               projection.m33 == 0;
    return projection.m02 == 0 && projection.m12 == 0 &&
           (reversed_depth ? projection.m22 >= 0 : projection.m22 <= 0);
}

static vec3s unit_across(vec3s vector, vec3s forward) {
    return glms_vec3_normalize(
        glms_vec3_sub(vector, glms_vec3_scale(forward, glms_vec3_dot(vector, forward))));
}

// Returns the matrix from the standard eye's space to that of the projection.
static mat4s find_eye(mat4s projection, bool reversed_depth) {
    const bool has_apex = is_perspective(projection);
    const vec3s forward = glms_vec3_normalize(
        has_apex ? row_of(projection, 3)
                 : glms_vec3_scale(row_of(projection, 2), reversed_depth ? -1 : 1));
    // The eye is the point whose x, y and w on the screen are all 0.
    const mat3s rows = {
        .col = {row_of(projection, 0), row_of(projection, 1), row_of(projection, 3)}};
    const vec3s eye =
        has_apex ? glms_mat3_mulv(glms_mat3_inv(glms_mat3_transpose(rows)),
                                  (vec3s){{-projection.m30, -projection.m31, -projection.m33}})
                 : glms_vec3_zero();
    return (mat4s){.col = {glms_vec4(unit_across(row_of(projection, 0), forward), 0),
                           glms_vec4(unit_across(row_of(projection, 1), forward), 0),
                           glms_vec4(glms_vec3_negate(forward), 0), glms_vec4(eye, 1)}};
}

wisp_view standard_view(const wisp_view *view) {
    wisp_view standard = *view;
    mat4s to_eye, projection;
    memcpy(&to_eye, view->view, sizeof to_eye);
    memcpy(&projection, view->projection, sizeof projection);
    if (is_standard(projection, view->reversed_depth))
        return standard;
    const bool has_apex = is_perspective(projection);
    const mat4s eye = find_eye(projection, view->reversed_depth);
    to_eye = glms_mat4_mul(glms_mat4_inv(eye), to_eye);
    projection = glms_mat4_mul(projection, eye);
    // Rounding must not leave it looking unlike a standard one.
    projection.m01 = projection.m10 = 0;
    if (has_apex)
        projection.m03 = projection.m13 = projection.m33 = 0;
    else
        projection.m02 = projection.m12 = 0;
    memcpy(standard.view, &to_eye, sizeof standard.view);
    memcpy(standard.projection, &projection, sizeof standard.projection);
    return standard;
}
