// A draw state holds what the front end needs to know of a sprite under the current options. It is
// worked out when the sprite changes, which saves doing so for each entity.
#ifndef RENDERER_FRONT_DRAW_STATE_H
#define RENDERER_FRONT_DRAW_STATE_H

#include "renderer/front/features.h"
#include "renderer/front/image_quad.h"
#include "renderer/front/texel_table.h"

// Cut-outs in different buckets go into different batches. A cut-out's sort key has its bucket in
// the top bits, and its depth below them. All blended sprites are in one more bucket.
enum { BUCKET_RECEIVES = 1, BUCKET_BLENDED = 12, BUCKET_COUNT, BUCKET_SHIFT = 28 };

typedef struct DrawState {
    const Sprite *sprite; // null if the handle draws nothing
    const ResidentSprite *resident;
    uint32_t id;  // the handle that this state belongs to
    float radius; // of a sphere that holds its quad in any pose, and its shadow's quad
    // The size of a pixel in world units. The height is negative, as rows go down and a quad's axis
    // up.
    float pixel_width, pixel_height;
    float pixel_length; // the longer of a pixel's sides
    float elongation;   // the longer side over the shorter one
    float depth_radius; // how much nearer than its origin the quad can come, at scale 1
    float cut_size; // the width plus the height of its largest outline with cuts, in world units
    wisp_orientation orientation;
    uint32_t shading; // SHADING_*
    BatchNeeds needs;
    uint32_t bucket;    // of its cut-outs
    wisp_filter filter; // the result of filter_in_effect
    wisp_texture_mode mode;
    bool fades, is_cutout, is_additive, is_lit, has_normals, receives;
    TexelBlock block; // its description in the table; see image_table.h
    // DrawStates.revision when it last changed in a way that its instances depend on. A move within
    // the atlas is no such change.
    uint64_t revision;
    uint64_t version;         // differs from that of every other state, and whenever its texels may
    uint64_t sprite_revision; // the library's, for `sprite`
} DrawState;

// The state of each of the library's slots. sprite_states.h keeps them up to date.
typedef struct DrawStates {
    DrawState *items;
    size_t count, capacity;
    uint64_t revision, version;
    // What the states were made with.
    wisp_texture_mode texture_mode;
    wisp_interpolation interpolation;
    const AtlasEntry *entries;
} DrawStates;

// A null `resident` gives a state that draws nothing. The state is not in the table.
DrawState make_draw_state(const ResidentSprite *resident, const wisp_options *options);

// Returns the handle of the entity's skin, or of its base sprite until that skin is uploaded.
wisp_sprite skinned_sprite(const Atlas *atlas, const wisp_entity *entity);

// Returns the state of the entity's sprite and skin, or null if that draws nothing.
static inline const DrawState *find_draw_state(const DrawStates *states, const Atlas *atlas,
                                               const wisp_entity *entity) {
    const uint32_t id =
        entity->skin > 0 ? skinned_sprite(atlas, entity).id : entity->animation.sprite.id;
    const uint32_t slot = id & HANDLE_INDEX_MASK;
    return slot < states->count && states->items[slot].id == id && states->items[slot].sprite
               ? &states->items[slot]
               : NULL;
}

static inline bool has_substance(const wisp_entity *entity) {
    return entity->alpha > 0 && entity->scale > 0;
}

static inline float radius_of(const wisp_entity *entity, const DrawState *state) {
    return state->radius * entity->scale;
}

static inline bool is_added(const wisp_entity *entity) {
    return entity->flags & (WISP_ENTITY_ADDITIVE | WISP_ENTITY_FLARE);
}

static inline uint32_t bucket_of(const wisp_entity *entity, const DrawState *state) {
    const bool is_opaque = state->is_cutout & (entity->alpha >= 1) & !is_added(entity);
    return is_opaque ? state->bucket : BUCKET_BLENDED;
}

#endif
