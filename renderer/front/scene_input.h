// The input of the front end for one view.
#ifndef RENDERER_FRONT_SCENE_INPUT_H
#define RENDERER_FRONT_SCENE_INPUT_H

#include "renderer/front/batch_list.h"

// Everything is borrowed for the length of one public call.
typedef struct SceneInput {
    const Atlas *atlas;
    const DrawStates *draw_states;
    const wisp_options *options;
    const wisp_view *view;
    const Camera *camera;
    const wisp_entity *entities;
    size_t entity_count;
    const FrameLights *lights; // null for wisp_draw_casters, which lights nothing
    FrameTexels *frame;        // receives the instances and the entries
} SceneInput;

static inline uint32_t skinned_id(const SceneInput *input, const wisp_entity *entity) {
    return entity->skin > 0 ? skinned_sprite(input->atlas, entity).id : entity->animation.sprite.id;
}

// Returns null for an entity that draws nothing.
static inline const DrawState *draw_state_of(const SceneInput *input, const wisp_entity *entity) {
    const uint32_t id = skinned_id(input, entity), slot = id & HANDLE_INDEX_MASK;
    if (slot >= input->draw_states->count)
        return NULL;
    const DrawState *state = &input->draw_states->items[slot];
    return state->id == id && state->sprite && entity->alpha > 0 && entity->scale > 0 ? state
                                                                                      : NULL;
}

#endif
