// Builds shaders before they are needed. Many drivers finish a shader only at its first draw, for
// the state and the textures of that draw. So each is built by running the real pass, on stand-ins
// for the sprites and the shadow maps, into a viewport of no size.
#ifndef RENDERER_BACK_REHEARSAL_H
#define RENDERER_BACK_REHEARSAL_H

#include "renderer/back/world_mesh.h"

typedef enum RehearsedPass {
    REHEARSE_SPRITES, // cut-outs, blended sprites, or casters for the host
    REHEARSE_2D,
    REHEARSE_SHADOWS,
    REHEARSE_DARKENING,
    REHEARSE_WORLD,
    REHEARSE_TRANSLUCENT,
} RehearsedPass;

typedef struct Rehearsal {
    RehearsedPass pass;
    Features features; // of the sprites or the material, with FEATURE_FOG
    Features lighting; // FEATURES_LIGHTING
    wisp_filter filter;
    wisp_texture_mode texture_mode;
    bool has_world;
    uint32_t surface; // for the world's passes; any other with the same features would do
} Rehearsal;

typedef ARRAY(Rehearsal) Rehearsals;

// What the rehearsals draw with. Everything is borrowed.
typedef struct RehearsalInput {
    RenderBackend *backend;
    const ImageStore *store;
    TexelTable *table;
    const DrawState *stand_in; // any sprite
    const wisp_view *view;
    wisp_world *world; // may be null
} RehearsalInput;

// Expects the baseline state, and leaves the host's framebuffer bound.
wisp_status rehearsal_run(const RehearsalInput *input, const Rehearsal *rehearsal);

#endif
