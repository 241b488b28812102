// The camera.
#ifndef ENGINE_VIEW_EYE_H
#define ENGINE_VIEW_EYE_H

#include "engine/maps/map.h"

typedef struct Eye {
    vec3s position;
    vec3s angles;  // pitch, yaw, roll
    float lag;     // how far below its position the view still is, after a stair or a jump
    bool is_fixed; // by `camera`
} Eye;

// Turns an entity's frame (X forward, Y left, Z up) into the world's.
mat4s eye_rotation(vec3s angles);
vec3s eye_forward(const Eye *eye);
// Whether no wall is between it and a thing at that point, which may itself lie on a wall.
bool eye_sees(const Eye *eye, const Map *map, vec3s point);
// In degrees. Looking stops short of straight up and down.
void eye_turn(Eye *eye, float pitch, float yaw);

// Fills the matrices for the view's viewport. `fov` is in degrees across a 4:3 picture. A painted
// level is seen side-on instead, around the eye's X and Z.
void eye_fill_view(const Eye *eye, const Map *map, double fov, wisp_view *view);
mat4s view_projection_of(const wisp_view *view);
// In pixels from the top left. False for a point behind the eye.
bool view_project(const wisp_view *view, vec3s point, vec2s *pixel);

static inline vec3s vector_of(const float *xyz) {
    return (vec3s){{xyz[0], xyz[1], xyz[2]}};
}

#endif
