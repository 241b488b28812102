// The front end for shadows. A light takes the camera's place. Each caster is added once for every
// tile of a shadow map (a cascade or a cube face) that it touches, so a whole map is one batch.
#ifndef RENDERER_FRONT_CASTERS_H
#define RENDERER_FRONT_CASTERS_H

#include "renderer/front/cube_maps.h"
#include "renderer/front/scene_input.h"
#include "renderer/front/sun.h"
#include "renderer/front/visible_sprite.h"

#include <wisp/shadow.h>

// The lists keep their memory from frame to frame.
typedef struct CasterLists {
    SunShadow sun;
    TexelBlock sun_patches; // the result of sun_list_patches, in the frame's texels
    CubeMaps cubes;
    BatchList into_sun, into_cubes, into_host;
    // A caster near the view that stands edge-on to the sun, or null. It lasts until the next sync.
    const Sprite *edge_on;
    // The casters of the list that is being built, each with its tile as the key.
    SortList items;
    ARRAY(EntryRun) runs;
    BatchNeeds needs;
} CasterLists;

// Returns the width of a cube face, in texels.
static inline int32_t cube_side(const wisp_options *options) {
    return (int32_t)options->shadow_size / 2;
}

// Fills `into_sun` and `into_cubes`. Returns false if memory runs out.
bool casters_build(CasterLists *casters, const SceneInput *input);
// Fills `into_host`, taking the input's camera as the light. `viewer` is as in BatchList. Returns
// false if memory runs out.
bool casters_build_for_host(CasterLists *casters, const SceneInput *input, const Camera *viewer);
void casters_free(CasterLists *casters);

#endif
