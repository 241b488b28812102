// An entity as one camera sees it, be that the eye or a light.
#ifndef RENDERER_FRONT_SIGHTING_H
#define RENDERER_FRONT_SIGHTING_H

#include "renderer/front/looks.h"

typedef struct Sighting {
    const wisp_entity *entity;
    const Look *look;
    Cell cell, next_cell;
    float fade; // the next cell's share; 0 without a crossfade
} Sighting;

// Picks the images by the clock and the rotation by the camera, for sightings that have their
// entity and look.
void sightings_animate(Sighting *sightings, size_t count, const Camera *camera, double time);

static inline Sighting sighting_of(const Camera *camera, double time, const wisp_entity *entity,
                                   const Look *look) {
    Sighting sighting = {.entity = entity, .look = look};
    sightings_animate(&sighting, 1, camera, time);
    return sighting;
}

// Adds its images, in that shape, to the last batch. False when memory runs out.
bool sighting_add(QuadList *list, const Store *store, const Camera *camera,
                  const Sighting *sighting, const Shape *shape);

static inline bool casts_shadow(const wisp_entity *entity, const Sprite *sprite) {
    return sprite->info.shadow && entity->alpha >= 1 && sprite->info.light.radius == 0 &&
           !(entity->flags & WISP_ENTITY_NO_SHADOW);
}

static inline Plane plane_of(const Camera *camera, const wisp_entity *entity, const Look *look) {
    const float pixel = look->scale * entity->scale;
    const Axes axes = look->orientation == WISP_ORIENT_PARALLEL && !camera->looks_all_round
                          ? (Axes){camera->right, camera->up}
                          : camera_turn_quad(camera, look->orientation, entity);
    return (Plane){vec3_of(entity->origin), glms_vec3_scale(axes.right, pixel),
                   glms_vec3_scale(axes.up, -pixel)};
}

static inline Detail detail_of(const Camera *camera, const wisp_entity *entity, const Look *look) {
    const float nearest =
        camera_depth(camera, vec3_of(entity->origin)) - look->lean * entity->scale;
    const float shrink = (camera->is_orthographic ? 1 : nearest) /
                         (camera->pixels_per_unit * look->scale * entity->scale);
    return (Detail){look->mode, shrink, look->lean > 0 ? INFINITY : shrink * camera->anisotropy};
}

#endif
