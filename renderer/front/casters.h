// The front end for shadows. The light takes the camera's place, and each caster goes once into
// every tile of a shadow map that it touches, so that a whole map is one batch.
#ifndef RENDERER_FRONT_CASTERS_H
#define RENDERER_FRONT_CASTERS_H

#include "renderer/front/scene_input.h"
#include "renderer/front/sun.h"
#include "renderer/front/visible_sprite.h"

#include <wisp/shadow.h>

enum { CUBE_FACES = 6 };

// Kept from frame to frame, as a Scene is.
typedef struct CasterLists {
    SunShadow sun;
    QuadList into_sun, into_cubes, into_host;
} CasterLists;

static inline int32_t cube_side(const wisp_options *options) {
    return (int32_t)options->shadow_size / 2;
}

// These give false when memory runs out. The first fills into_sun and into_cubes.
bool casters_build(CasterLists *casters, const SceneInput *input);
// The input's camera is the light's.
bool casters_build_for_host(CasterLists *casters, const SceneInput *input);
void casters_free(CasterLists *casters);

#endif
