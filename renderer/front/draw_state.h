// A draw state holds what the front end needs to know of a sprite under the current options. It is
// worked out once a frame for each sprite, which saves doing so for each entity.
#ifndef RENDERER_FRONT_DRAW_STATE_H
#define RENDERER_FRONT_DRAW_STATE_H

#include "renderer/front/quads.h"

// A cut-out's sort key has its bucket in the top bits, and its depth below them.
enum { BUCKET_SHIFT = 28, BUCKET_RECEIVES = 1 << BUCKET_SHIFT };

typedef struct DrawState {
    const Sprite *sprite; // null if the handle draws nothing
    const ResidentSprite *resident;
    uint32_t id;  // the handle that this state belongs to
    float radius; // of the sprite's bounds
    // The size of a pixel in world units. The height is negative, as rows go down and a quad's axis
    // up.
    float pixel_width, pixel_height;
    float pixel_length; // the longer of a pixel's sides
    float elongation;   // the longer side over the shorter one
    float depth_radius; // how much nearer than its origin the quad can come, at scale 1
    wisp_orientation orientation;
    uint32_t quad_flags;
    uint32_t features;   // the Feature bits that its batch may need
    uint32_t filter_bit; // 1 << filter
    uint32_t bucket;     // cut-outs with different buckets go into different batches
    wisp_filter filter;  // the result of filter_in_effect
    wisp_texture_mode mode;
    bool fades, is_cutout, is_additive, is_lit, receives;
} DrawState;

// The array is indexed by the library's slot numbers.
typedef ARRAY(DrawState) DrawStates;

// A null `resident` gives a state that draws nothing.
DrawState make_draw_state(const ResidentSprite *resident, const wisp_options *options);
// Rebuilds the state of every slot. Returns false if memory runs out.
bool draw_states_build(DrawStates *draw_states, const Atlas *atlas, const wisp_options *options);

// Returns the handle of the entity's skin, or of its base sprite until that skin is uploaded.
wisp_sprite skinned_sprite(const Atlas *atlas, const wisp_entity *entity);

static inline float radius_of(const wisp_entity *entity, const DrawState *state) {
    return state->radius * entity->scale;
}

#endif
