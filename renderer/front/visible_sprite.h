// An entity as one camera sees it, with the images that it shows. The camera may be a light. The
// vertex shader works this out for drawing, and this module for queries and the bounds of shadows.
#ifndef RENDERER_FRONT_VISIBLE_SPRITE_H
#define RENDERER_FRONT_VISIBLE_SPRITE_H

#include "renderer/front/draw_state.h"

typedef struct VisibleSprite {
    const wisp_entity *entity;
    const DrawState *state;
    Cell cell, next_cell;
    float fade; // the weight of `next_cell`; 0 without a crossfade
} VisibleSprite;

// Picks the sprite's cells from the time and the camera's position.
VisibleSprite make_visible_sprite(const Camera *camera, double time, const wisp_entity *entity,
                                  const DrawState *state);

// Returns the box that the sprite's quads cover in their plane, which is empty if it has none.
Box2 visible_sprite_box(const Camera *camera, const VisibleSprite *visible);

static inline bool may_cast(const wisp_entity *entity) {
    return entity->alpha >= 1 && !(entity->flags & (WISP_ENTITY_NO_SHADOW | WISP_ENTITY_FLARE));
}

// Whether the entity casts its own shape.
static inline bool casts_shadow(const wisp_entity *entity, const Sprite *sprite) {
    return sprite->info.shadow && sprite->info.light.radius == 0 && may_cast(entity);
}

// Whether the entity has a contact shadow, whatever the options are.
static inline bool has_own_contact_shadow(const wisp_entity *entity, const Sprite *sprite) {
    return sprite->info.contact_shadow && may_cast(entity);
}

static inline QuadPlane plane_of(const Camera *camera, const wisp_entity *entity,
                                 const DrawState *state) {
    const QuadAxes axes = state->orientation == WISP_ORIENT_PARALLEL && !camera->is_omnidirectional
                              ? (QuadAxes){camera->right, camera->up}
                              : camera_orient_quad(camera, state->orientation, entity);
    return (QuadPlane){vec3_of(entity->origin),
                       glms_vec3_scale(axes.right, state->pixel_width * entity->scale),
                       glms_vec3_scale(axes.up, state->pixel_height * entity->scale)};
}

// An oblong pixel is minified least along its longer side, and most along its shorter one.
static inline Sampling sampling_of(const Camera *camera, const wisp_entity *entity,
                                   const DrawState *state) {
    const float nearest =
        camera_depth(camera, vec3_of(entity->origin)) - state->depth_radius * entity->scale;
    const float minification = (camera->is_orthographic ? 1 : nearest) /
                               (camera->pixels_per_unit * state->pixel_length * entity->scale);
    return (Sampling){
        state->mode, minification,
        state->depth_radius > 0 ? INFINITY : minification * camera->anisotropy * state->elongation};
}

#endif
