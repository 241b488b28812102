// Finds the sprite whose visible pixel lies under the mouse, or in the way of a shot. Nothing here
// needs OpenGL, a renderer or a prepared frame.
//
// A sprite turns and picks its rotation by the view, so each call takes one. Only its matrices,
// viewport and time count. For a shot, pass the shooter's view, so that what was seen is what is
// hit.
#ifndef WISP_PICK_H
#define WISP_PICK_H

#include <wisp/renderer.h>

// A straight line through the world, from one point to another.
typedef struct wisp_ray {
    float from[3], to[3];
    uint32_t reserved[4];
} wisp_ray;

// The result of wisp_pick. After a miss, `fraction` is 1, `point` is the ray's end, and the rest is
// zero.
typedef struct wisp_hit {
    bool is_hit;
    uint32_t entity; // its index in the array
    float fraction;  // of the way along the ray, from 0 to 1
    float point[3];
    uint32_t image;   // the number of the image that was hit
    int32_t pixel[2]; // in that image, from its top left, as it is stored and not as it is mirrored
    uint32_t reserved[7];
} wisp_hit;

// What a view sees of an entity, from wisp_get_pose.
typedef struct wisp_pose {
    wisp_quad quad;
    wisp_sprite sprite; // the handle of the skin that shows, or null for the placeholder
    uint32_t view;      // which of the sequence's rotations shows
    uint32_t step;      // which of that view's images shows, as wisp_get_sequence_image counts them
    uint32_t reserved[5];
} wisp_pose;

// Returns the ray through a point of the view, in pixels from the viewport's top left. It starts
// at the eye, or for an orthographic view in the eye's plane, and is `length` world units long.
WISP_API wisp_ray wisp_make_ray(const wisp_view *view, float x, float y, float length);

// Finds the first visible pixel along the ray, from either side of a sprite. A pixel is visible if
// it passes the alpha test, or if a blended sprite shows at least 8/255 of it. A crossfade counts
// as the image that it leaves. The world is the host's to test: end the ray at the first wall.
//
// The first ray that crosses an image decodes it again, along with the next few, and the sprite
// then keeps one bit for each of their pixels. After WISP_ERROR_MEMORY, the result is as if the
// images that could not be decoded were solid.
WISP_API wisp_status wisp_pick(wisp_library *library, const wisp_view *view, const wisp_ray *ray,
                               const wisp_entity *entities, size_t count, wisp_hit *hit);

// Fills in where and how the view shows the entity. It returns WISP_ERROR_NOT_LOADED for an entity
// that draws nothing.
WISP_API wisp_status wisp_get_pose(wisp_library *library, const wisp_view *view,
                                   const wisp_entity *entity, wisp_pose *pose);

// Decodes one image into `pixels`, which has room for its width x height RGBA pixels. They are in
// straight alpha, top row first, and all that is wholly clear is zero. This suits an eyedropper; to
// read pixels often, load the sprite with WISP_LOAD_KEEP_PIXELS.
WISP_API wisp_status wisp_read_image(const wisp_library *library, wisp_sprite sprite,
                                     uint32_t index, uint8_t *pixels);

#endif
