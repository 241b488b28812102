#include "renderer/front/pose.h"

// shaders/sprite_pose.glsl and shaders/lighting.glsl have the same numbers.
static const float FLARE_DISTANCE = 200, LEAST_SHADOW_WIDTH = 0.4F, SIDE_LIGHT = 1e-3F;

float pinned_radius(const Sprite *sprite) {
    const wisp_sprite_info *info = &sprite->info;
    float growth = 0;
    for (size_t i = 0; info->shadow && i < sprite->sequences.count; i++) {
        const Stance stance = sprite->sequences.items[i].stance;
        growth =
            fmaxf(growth, stance.is_wide ? (hypotf(1, LEAST_SHADOW_WIDTH) - 1) * info->bounds.radius
                                         : GLM_SQRT2f * fabsf(stance.foot) * (float)info->scale);
    }
    return info->shadow ? info->bounds.radius + growth : 0;
}

float scale_seen(const Camera *camera, const wisp_entity *entity) {
    const bool grows =
        (entity->flags & (WISP_ENTITY_FLARE | WISP_ENTITY_NO_FALLOFF)) == WISP_ENTITY_FLARE &&
        !camera->is_orthographic;
    return grows ? entity->scale * glms_vec3_norm(toward_entity(camera, entity)) / FLARE_DISTANCE
                 : entity->scale;
}

QuadPlane plane_seen(const Camera *camera, const wisp_entity *entity,
                     const wisp_sprite_info *info) {
    QuadAxes axes = camera_orient_quad(camera, info->orientation, entity);
    const float scale = scale_seen(camera, entity);
    vec3s origin = vec3_of(entity->origin);
    const vec3s ray = info->orientation == WISP_ORIENT_FACING_UPRIGHT
                          ? toward_entity(camera, entity)
                          : camera->forward;
    if (lean_of(info) > 0 && ray.z < 0) {
        const vec3s back = glms_vec3_cross(axes.up, axes.right);
        const float ahead = glms_vec3_dot(ray, back);
        const float angle = lean_of(info) * atan2f(-ray.z, fabsf(ahead));
        const vec3s up = glms_vec3_muladds(back, ahead < -1e-4F ? -sinf(angle) : sinf(angle),
                                           glms_vec3_scale(axes.up, cosf(angle)));
        origin =
            glms_vec3_muladds(glms_vec3_sub(up, axes.up), feet_below_origin(info) * scale, origin);
        axes.up = up;
    }
    const float width = (float)info->scale * scale;
    return (QuadPlane){origin, glms_vec3_scale(axes.right, width),
                       glms_vec3_scale(axes.up, -width * (float)info->aspect)};
}

static vec3s reflected(vec3s vector, vec3s normal) {
    return glms_vec3_muladds(normal, -2 * glms_vec3_dot(vector, normal), vector);
}

const Camera *pin_to_feet(QuadPlane *plane, const Camera *light, const Camera *viewer,
                          const wisp_entity *entity, const Sprite *sprite) {
    const wisp_orientation orientation = sprite->info.orientation;
    const vec3s ray = toward_entity(light, entity);
    if (orientation == WISP_ORIENT_ORIENTED || ray.x * ray.x + ray.y * ray.y <= 1e-8F)
        return light;
    const Sequence *sequence = sprite_sequence(sprite, entity->animation.frame);
    const vec3s seen =
        camera_orient_quad(
            viewer, is_upright(orientation) ? orientation : WISP_ORIENT_PARALLEL_UPRIGHT, entity)
            .right;
    const vec3s lit =
        camera_orient_quad(light, is_upright(orientation) ? orientation : WISP_ORIENT_PARALLEL,
                           entity)
            .right;
    const float cosine = glms_vec3_dot(seen, lit),
                width = (float)sprite->info.scale * entity->scale;
    const bool is_behind = cosine < -SIDE_LIGHT;
    if (sequence->stance.is_wide) {
        const float lack = fmaxf(LEAST_SHADOW_WIDTH - fabsf(cosine), 0);
        plane->right =
            glms_vec3_scale(glms_vec3_muladds(lit, is_behind ? -lack : lack, seen), width);
        return viewer;
    }
    if (is_behind && sequence->info.rotations == 1) {
        plane->right = reflected(plane->right, lit);
        plane->down = reflected(plane->down, lit);
    }
    const float foot = stance_foot(entity, sprite);
    plane->origin = glms_vec3_muladds(glms_vec3_sub(glms_vec3_scale(seen, width), plane->right),
                                      foot, plane->origin);
    return light;
}
