// What the front end asks of each sprite, worked out once a frame and not once an entity.
#ifndef RENDERER_FRONT_LOOKS_H
#define RENDERER_FRONT_LOOKS_H

#include "renderer/front/quads.h"

// A cut-out's sort key is its bucket above its depth.
enum { BUCKET_SHIFT = 28, BUCKET_RECEIVES = 1 << BUCKET_SHIFT };

typedef struct Look {
    const Sprite *sprite; // null for one that shows nothing
    const Resident *resident;
    uint32_t id;         // the handle that has this look
    float radius, scale; // the sprite's
    float lean;          // how much nearer than its origin it can come, at a scale of 1
    wisp_orientation orientation;
    uint32_t quad_flags;
    uint32_t features;   // that it may need of a batch
    uint32_t filter_bit; // 1 << filter
    uint32_t bucket;     // cut-outs that differ in it are drawn apart
    wisp_filter filter;  // in effect
    wisp_texture_mode mode;
    bool fades, is_cutout, is_additive, is_lit, receives;
} Look;

// Indexed like the library's assets.
typedef ARRAY(Look) Looks;

// What the front end works from.
typedef struct SceneInput {
    const Atlas *atlas;
    const Looks *looks;
    const wisp_options *options;
    const wisp_view *view;
    const Camera *camera;
    const wisp_entity *entities;
    size_t entity_count;
    const struct Lights *lights; // null for casters
} SceneInput;

// `resident` may be null.
Look look_from_resident(const Resident *resident, const wisp_options *options);
// False when memory runs out.
bool looks_build(Looks *looks, const Atlas *atlas, const wisp_options *options);

// The sprite itself stands in for a skin that is still on its way.
wisp_sprite worn_sprite(const Atlas *atlas, const wisp_entity *entity);

static inline uint32_t worn_id(const SceneInput *input, const wisp_entity *entity) {
    return entity->skin > 0 ? worn_sprite(input->atlas, entity).id : entity->animation.sprite.id;
}

// Null for an entity that shows nothing.
static inline const Look *look_of(const SceneInput *input, const wisp_entity *entity) {
    const uint32_t id = worn_id(input, entity), slot = id & HANDLE_INDEX_MASK;
    if (slot >= input->looks->count)
        return NULL;
    const Look *look = &input->looks->items[slot];
    return look->id == id && look->sprite && entity->alpha > 0 && entity->scale > 0 ? look : NULL;
}

static inline float radius_of(const wisp_entity *entity, const Look *look) {
    return look->radius * entity->scale;
}

#endif
