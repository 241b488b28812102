// Draws a world. Each visible material takes one draw call for each lighting variant that its
// surfaces need.
#ifndef RENDERER_BACK_WORLD_PASS_H
#define RENDERER_BACK_WORLD_PASS_H

#include "renderer/back/world_mesh.h"

// The host's list of surfaces.
typedef struct HostSurfaceList {
    const uint32_t *numbers; // null means the surfaces from 0 to count - 1
    size_t count;
} HostSurfaceList;

static inline uint32_t surface_at(HostSurfaceList list, size_t i) {
    return list.numbers ? list.numbers[i] : (uint32_t)i;
}

typedef enum SurfaceSelection {
    SELECT_OPAQUE,      // drawn in the list's order
    SELECT_TRANSLUCENT, // drawn in reverse order, far to near, because they blend
} SurfaceSelection;

// Fills the world's `drawn_indices` and `drawn_materials`. The list must be valid.
wisp_status world_pass_select(wisp_world *world, const FrameLighting *lighting,
                              HostSurfaceList list, SurfaceSelection selection);

// Draws the selected surfaces, with `features` added to those of each material. Adds its draw calls
// to *draws.
wisp_status world_pass_draw(RenderBackend *backend, const PassView *pass, wisp_world *world,
                            Features features, uint32_t *draws);

#endif
