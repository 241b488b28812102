// Keeps the draw states and the image table in step with the atlas. Only the sprites that have
// changed cost anything.
#ifndef RENDERER_FRONT_SPRITE_STATES_H
#define RENDERER_FRONT_SPRITE_STATES_H

#include "renderer/front/draw_state.h"

// Takes the atlas's list of changes. If memory runs out, it returns false, and the states must not
// be used until a later call succeeds.
bool draw_states_update(DrawStates *states, TexelTable *table, Atlas *atlas,
                        const wisp_options *options);

#endif
