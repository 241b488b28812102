// The player's camera, and the view matrices that it gives the renderer.
#ifndef ENGINE_LEVEL_PLAYER_CAMERA_H
#define ENGINE_LEVEL_PLAYER_CAMERA_H

#include "engine/maps/map.h"

typedef struct PlayerCamera {
    vec3s position;
    vec3s angles; // pitch, yaw and roll, in degrees
    // The view is this many units below the position, and catches up to smooth a stair or a jump.
    float lag;
    bool is_fixed; // by the `camera` command, so that keys and mouse do not move it
} PlayerCamera;

// Returns the rotation from an entity's axes (X forward, Y left, Z up) to the world's.
mat4s rotation_of(vec3s angles);
vec3s camera_forward(const PlayerCamera *camera);
// Whether no wall hides the point. The last tenth of the way is not tested, so that a point that
// lies on a wall counts as visible.
bool camera_has_line_of_sight(const PlayerCamera *camera, const Map *map, vec3s point);
// Turns by so many degrees. The pitch stops short of straight up and straight down.
void camera_turn(PlayerCamera *camera, float pitch, float yaw);

// Fills the view's matrices for its viewport. `fov` is in degrees across a 4:3 picture. A painted
// level gets an orthographic side view instead, centred on the camera's X and Z.
void camera_fill_view(const PlayerCamera *camera, const Map *map, double fov, wisp_view *view);
mat4s view_projection_of(const wisp_view *view);
// Gives pixels from the top left. Returns false for a point behind the camera.
bool view_project(const wisp_view *view, vec3s point, vec2s *pixel);

static inline vec3s vector_of(const float *xyz) {
    return (vec3s){{xyz[0], xyz[1], xyz[2]}};
}

#endif
