// Building shaders while a level loads. A renderer otherwise builds each when it first needs it,
// which can stall that frame for a fifth of a second.
#ifndef WISP_SHADERS_H
#define WISP_SHADERS_H

#include <wisp/world.h>

// The flags of wisp_build_shaders, for the passes that not every host makes.
enum {
    WISP_BUILD_DARKENING = 1 << 0, // wisp_darken_frame
    WISP_BUILD_CASTERS = 1 << 1,   // wisp_draw_casters
    WISP_BUILD_UNORDERED = 1 << 2, // wisp_draw_weighted and wisp_draw_additive
    WISP_BUILD_FLARES = 1 << 3,    // entities with WISP_ENTITY_FLARE
};

// Builds every shader that frames can need with the loaded sprites, the present options and the
// world, which may be null. It leaves out only the view of the shadow maps. It first syncs the
// sprites, and leaves no frame prepared. Bind the framebuffer that the frames are drawn into, which
// stays unchanged.
//
// Of the view it reads whether it has fog and sets, and what it says of the framebuffer. If frames
// differ in those, call it for each kind. What is already built costs almost nothing.
//
// With a null `remaining` it does all of the work. Otherwise it does one step, and gives the number
// of steps that are left, so that the host can show progress and call it again. A step that fails
// is logged, and counts as done.
WISP_API wisp_status wisp_build_shaders(wisp_renderer *renderer, const wisp_view *view,
                                        wisp_world *world, uint32_t flags, uint32_t *remaining);

#endif
