// Drawing the blended sprites together with a world's clear surfaces and pictures.
#ifndef RENDERER_BACK_TRANSLUCENT_PASS_H
#define RENDERER_BACK_TRANSLUCENT_PASS_H

#include "renderer/back/lighting.h"
#include "renderer/back/world_pass.h"

typedef struct TranslucentWork {
    Backend *backend;
    const PassView *pass;
    Lighting *lighting;
    const QuadList *sprites; // one batch or none, far to near
    GLuint pages;
    wisp_world *world;
    SurfaceList surfaces;
    wisp_stats *stats; // gets the draw calls
} TranslucentWork;

wisp_status translucent_pass_draw(const TranslucentWork *work);

#endif
