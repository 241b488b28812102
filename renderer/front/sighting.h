// An entity as one camera sees it, be that the eye or a light, and its way into the last batch of a
// list. The calls that add give false when memory runs out.
#ifndef RENDERER_FRONT_SIGHTING_H
#define RENDERER_FRONT_SIGHTING_H

#include "renderer/front/lights.h"

typedef struct Sighting {
    const wisp_entity *entity;
    const Look *look;
    Cell cell, next_cell;
    float fade; // the next cell's share; 0 without a crossfade
} Sighting;

static inline bool casts_shadow(const wisp_entity *entity, const Sprite *sprite) {
    return sprite->info.shadow && entity->alpha >= 1 && sprite->info.light.radius == 0 &&
           !(entity->flags & WISP_ENTITY_NO_SHADOW);
}

static inline Plane plane_of(const Camera *camera, const wisp_entity *entity, const Look *look) {
    const wisp_orientation orientation = look->sprite->info.orientation;
    const float pixel = look->scale * entity->scale;
    const Axes axes = orientation == WISP_ORIENT_PARALLEL && !camera->looks_all_round
                          ? (Axes){camera->right, camera->up}
                          : camera_turn_quad(camera, orientation, entity);
    return (Plane){vec3_of(entity->origin), glms_vec3_scale(axes.right, pixel),
                   glms_vec3_scale(axes.up, -pixel)};
}

// Picks the images by the clock and the rotation by the camera.
Sighting sighting_of(const Camera *camera, double time, const wisp_entity *entity,
                     const Look *look);

// Adds the entities that `order` picks, all of which show, as the eye sees them.
bool sightings_add(QuadList *list, const SceneInput *input, const SortItem *order, size_t count,
                   bool has_shadows);
// For one tile of a shadow map.
bool sighting_add_caster(QuadList *list, const Store *store, const Camera *camera,
                         const Sighting *sighting, uint32_t tile);

#endif
