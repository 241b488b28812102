// What moves a quad once it has turned to a camera: leaning, a flare's size, and pinning a shadow
// to the feet that the viewer sees. shaders/sprite_pose.glsl has the same rules, and explains them.
#ifndef RENDERER_FRONT_POSE_H
#define RENDERER_FRONT_POSE_H

#include "renderer/front/camera.h"

static inline float lean_of(const wisp_sprite_info *info) {
    return is_upright(info->orientation) ? (float)info->lean : 0;
}

// Returns the radius of a sphere around the origin that holds the sprite however far it leans.
static inline float leaning_radius(const wisp_sprite_info *info) {
    return info->bounds.radius +
           (lean_of(info) > 0 ? GLM_SQRT2f * fabsf(feet_below_origin(info)) : 0);
}

// Returns the same for the quads that cast its shadows, or 0 if it casts none.
float pinned_radius(const Sprite *sprite);

// Returns the entity's scale as the camera sees it, which differs only for a flare.
float scale_seen(const Camera *camera, const wisp_entity *entity);

// Returns the plane in which the eye sees the entity's image, before any mirroring.
QuadPlane plane_seen(const Camera *camera, const wisp_entity *entity, const wisp_sprite_info *info);

// Returns Stance.foot of the entity's sequence, as it is drawn.
static inline float stance_foot(const wisp_entity *entity, const Sprite *sprite) {
    const float foot = sprite_sequence(sprite, entity->animation.frame)->stance.foot;
    return entity->flags & WISP_ENTITY_MIRRORED ? -foot : foot;
}

// Moves the plane that a caster turns to a light, so that its shadow starts at the feet which the
// viewer sees. Returns the camera that picks the caster's rotation.
const Camera *pin_to_feet(QuadPlane *plane, const Camera *light, const Camera *viewer,
                          const wisp_entity *entity, const Sprite *sprite);

#endif
