// An entity as one camera sees it, be that the eye or a light, and its way into a batch.
#ifndef RENDERER_FRONT_SIGHTING_H
#define RENDERER_FRONT_SIGHTING_H

#include "renderer/front/lights.h"
#include "renderer/front/quads.h"

typedef struct Sighting {
    const wisp_entity *entity;
    const Camera *camera;
    Drawable drawable;
    Cell cell, next_cell;
    float fade; // the next cell's share; 0 without a crossfade
    float depth;
    wisp_filter filter;
    uint16_t shadow_tile; // of the shadow map, for a caster
    bool receives;        // shadows, of which the frame has some
} Sighting;

typedef ARRAY(Sighting) Sightings;

// The sprite is null for an entity that shows nothing.
static inline Drawable drawable_of(const Atlas *atlas, const wisp_entity *entity) {
    return entity->alpha > 0 && entity->scale > 0
               ? atlas_find(atlas,
                            library_skin(atlas->library, entity->animation.sprite, entity->skin))
               : (Drawable){0};
}

static inline float radius_of(const wisp_entity *entity, const Sprite *sprite) {
    return sprite->info.bounds.radius * entity->scale;
}

static inline wisp_blend blend_of(const wisp_entity *entity, const Sprite *sprite) {
    return entity->flags & WISP_ENTITY_ADDITIVE ? WISP_BLEND_ADDITIVE : sprite->info.blend;
}

static inline bool casts_shadow(const wisp_entity *entity, const Sprite *sprite) {
    return sprite->info.shadow && entity->alpha >= 1 && sprite->info.light.radius == 0 &&
           !(entity->flags & WISP_ENTITY_NO_SHADOW);
}

static inline Plane plane_of(const Camera *camera, const wisp_entity *entity,
                             const wisp_sprite_info *info) {
    const float pixel = (float)info->scale * entity->scale;
    const Axes axes = camera_turn_quad(camera, info->orientation, entity);
    return (Plane){vec3_of(entity->origin), glms_vec3_scale(axes.right, pixel),
                   glms_vec3_scale(axes.up, -pixel)};
}

// Picks the images by the clock and the rotation by the camera.
Sighting sighting_of(const SceneInput *input, const Camera *camera, const wisp_entity *entity,
                     Drawable drawable);

// Adds one batch, with `features` and the cheapest others that cover it. `order` picks `count`
// sightings; null takes the first ones. False when memory runs out.
bool sightings_batch(QuadList *list, const SceneInput *input, const Sighting *sightings,
                     const SortItem *order, size_t count, uint32_t features);

#endif
