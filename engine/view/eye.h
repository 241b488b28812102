// The free-flying camera.
#ifndef ENGINE_VIEW_EYE_H
#define ENGINE_VIEW_EYE_H

#include "engine/maps/map.h"

typedef enum Action {
    ACTION_FORWARD,
    ACTION_BACK,
    ACTION_MOVE_LEFT,
    ACTION_MOVE_RIGHT,
    ACTION_MOVE_UP,
    ACTION_MOVE_DOWN,
    ACTION_TURN_LEFT,
    ACTION_TURN_RIGHT,
    ACTION_LOOK_UP,
    ACTION_LOOK_DOWN,
    ACTION_SPEED,
    ACTION_COUNT,
} Action;

typedef struct Eye {
    vec3s position;
    vec3s angles;  // pitch, yaw, roll
    bool is_fixed; // by `camera`
    bool is_stopped_by_walls;
    uint32_t held[ACTION_COUNT]; // how many keys hold each
} Eye;

vec3s eye_forward(const Eye *eye);
// In degrees. Looking stops short of straight up and down.
void eye_turn(Eye *eye, float pitch, float yaw);
// Acts on what is held, for this long.
void eye_fly(Eye *eye, const Map *map, float speed, float seconds);

// Fills the matrices and the viewport. `fov` is in degrees across a 4:3 picture.
void eye_fill_view(const Eye *eye, double fov, int32_t width, int32_t height, wisp_view *view);
mat4s view_projection_of(const wisp_view *view);

#endif
