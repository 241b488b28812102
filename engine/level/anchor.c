#include "engine/level/anchor.h"

static const wisp_bounds PLACEHOLDER_BOUNDS = {16, 16, 16, 16, 23};
static const float DECAL_GAP = 0.25F; // in units; it keeps a flat sprite in front of its surface

wisp_bounds visible_bounds(const wisp_library *library, wisp_sprite sprite) {
    const wisp_sprite_info *info = wisp_get_sprite(library, sprite);
    return info ? info->visible : PLACEHOLDER_BOUNDS;
}

wisp_bounds entity_bounds(const wisp_library *library, const wisp_entity *entity) {
    const wisp_bounds bounds = visible_bounds(library, entity->animation.sprite);
    const float scale = entity->scale;
    return (wisp_bounds){bounds.left * scale, bounds.right * scale, bounds.up * scale,
                         bounds.down * scale, bounds.radius * scale};
}

static bool is_oriented(const wisp_library *library, const wisp_entity *entity) {
    const wisp_sprite_info *info = wisp_get_sprite(library, entity->animation.sprite);
    return info && info->orientation == WISP_ORIENT_ORIENTED;
}

// Returns the way from the origin to the foot of an upright sprite. An origin in the middle half of
// the art is taken to be above the foot, since the artist may have put it there.
static vec3s way_to_foot(const wisp_library *library, const wisp_entity *entity, float view_yaw) {
    const wisp_bounds bounds = entity_bounds(library, entity);
    const float quarter = (bounds.left + bounds.right) / 4;
    const float across = CLAMP(0, quarter - bounds.left, bounds.right - quarter);
    const float yaw = glm_rad(is_oriented(library, entity) ? entity->angles[1] : view_yaw);
    return (vec3s){{across * sinf(yaw), -across * cosf(yaw), -bounds.down}};
}

bool anchor_is_flat(const Anchor *anchor, const wisp_library *library, const wisp_entity *entity) {
    return anchor->is_set && (anchor->lies_flat || !is_floor(anchor->normal)) &&
           is_oriented(library, entity);
}

// An oriented quad is seen from the front by an eye that has the quad's own angles.
static vec3s lay_flat(const Anchor *anchor, wisp_bounds bounds, wisp_entity *entity) {
    const vec3s normal = anchor->normal;
    const float level = hypotf(normal.x, normal.y);
    const vec3s angles = {{glm_deg(atan2f(normal.z, level)),
                           level > 1e-3F ? glm_deg(atan2f(-normal.y, -normal.x)) : anchor->view_yaw,
                           anchor->turn}};
    glm_vec3_copy((float *)angles.raw, entity->angles);
    const vec3s to_middle = {{DECAL_GAP, (bounds.left - bounds.right) / 2, //
                              (bounds.up - bounds.down) / 2}};
    return glms_vec3_sub(anchor->point, glms_mat4_mulv3(rotation_of(angles), to_middle, 0));
}

void anchor_place(const Anchor *anchor, const wisp_library *library, wisp_entity *entity) {
    const wisp_bounds bounds = entity_bounds(library, entity);
    vec3s foot = anchor->point;
    if (!is_floor(anchor->normal)) { // far enough out to turn without cutting into the surface
        const float half_width = (bounds.left + bounds.right) / 2;
        const float half_height = (bounds.up + bounds.down) / 2;
        const float upright = fabsf(anchor->normal.z);
        const float reach =
            half_height * upright + half_width * sqrtf(fmaxf(1 - upright * upright, 0));
        foot = glms_vec3_muladds(anchor->normal, reach, foot);
        foot.z -= half_height;
    }
    vec3s origin = anchor_is_flat(anchor, library, entity)
                       ? lay_flat(anchor, bounds, entity)
                       : glms_vec3_sub(foot, way_to_foot(library, entity, anchor->view_yaw));
    if (anchor->is_from_class)
        origin = (vec3s){{foot.x, foot.y, foot.z + bounds.down}};
    glm_vec3_copy(origin.raw, entity->origin);
}

Anchor anchor_under(const wisp_library *library, const wisp_entity *entity, float view_yaw) {
    return (Anchor){
        .is_set = true,
        .point = glms_vec3_add(vector_of(entity->origin), way_to_foot(library, entity, view_yaw)),
        .normal = {{0, 0, 1}},
        .view_yaw = view_yaw};
}

float fitted_scale(const wisp_library *library, wisp_sprite sprite, Fit fit) {
    const wisp_sprite_info *info = wisp_get_sprite(library, sprite);
    if (!info || info->has_own_size)
        return 1;
    if (fit.chosen_scale > 0)
        return fit.chosen_scale;
    const float size =
        fmaxf(info->visible.left + info->visible.right, info->visible.up + info->visible.down);
    return CLAMP(size, SMALLEST_FIT, fit.largest) / size;
}
