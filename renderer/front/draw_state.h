// What the front end asks of each sprite, worked out once a frame and not once an entity.
#ifndef RENDERER_FRONT_DRAW_STATE_H
#define RENDERER_FRONT_DRAW_STATE_H

#include "renderer/front/quads.h"

// A cut-out's sort key is its bucket above its depth.
enum { BUCKET_SHIFT = 28, BUCKET_RECEIVES = 1 << BUCKET_SHIFT };

typedef struct DrawState {
    const Sprite *sprite; // null for one that shows nothing
    const ResidentSprite *resident;
    uint32_t id;         // the handle that has this look
    float radius, scale; // the sprite's
    float depth_radius;  // how much nearer than its origin it can come, at a scale of 1
    wisp_orientation orientation;
    uint32_t quad_flags;
    uint32_t features;   // that it may need of a batch
    uint32_t filter_bit; // 1 << filter
    uint32_t bucket;     // cut-outs that differ in it are drawn apart
    wisp_filter filter;  // in effect
    wisp_texture_mode mode;
    bool fades, is_cutout, is_additive, is_lit, receives;
} DrawState;

// Indexed like the library's assets.
typedef ARRAY(DrawState) DrawStates;

// `resident` may be null.
DrawState make_draw_state(const ResidentSprite *resident, const wisp_options *options);
// False when memory runs out.
bool draw_states_build(DrawStates *draw_states, const Atlas *atlas, const wisp_options *options);

// The sprite itself stands in for a skin that is still on its way.
wisp_sprite skinned_sprite(const Atlas *atlas, const wisp_entity *entity);

static inline float radius_of(const wisp_entity *entity, const DrawState *state) {
    return state->radius * entity->scale;
}

#endif
