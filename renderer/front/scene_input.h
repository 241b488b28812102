// The input of the front end for one view.
#ifndef RENDERER_FRONT_SCENE_INPUT_H
#define RENDERER_FRONT_SCENE_INPUT_H

#include "renderer/front/batch_list.h"

// Everything is borrowed for the length of one public call.
typedef struct SceneInput {
    const Atlas *atlas;
    const DrawStates *draw_states;
    const wisp_options *options;
    const wisp_view *view; // its sets are up to date
    const Camera *camera;
    const wisp_entity *entities;
    size_t entity_count;
    const FrameLights *lights; // null for wisp_draw_casters, which lights nothing
    FrameTexels *frame;        // receives the instances and the entries
} SceneInput;

// Returns null for an entity that draws nothing.
static inline const DrawState *draw_state_of(const SceneInput *input, const wisp_entity *entity) {
    return has_substance(entity) ? find_draw_state(input->draw_states, input->atlas, entity) : NULL;
}

#endif
