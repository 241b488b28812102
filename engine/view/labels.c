#include "engine/view/labels.h"

#include "engine/level/placing.h"

static const float READING_UNITS = 290, FADING_UNITS = 60;

// Finds the middle of the sprite's lower edge in the picture. Fails if it is behind the camera.
static bool find_foot(const Level *level, const wisp_view *view, const wisp_entity *entity,
                      vec2s *pixel) {
    const wisp_bounds bounds = sprite_bounds(level->services->library, entity->animation.sprite);
    const vec3s right = {{view->view[0], view->view[4], view->view[8]}};
    vec3s foot = glms_vec3_muladds(right, (bounds.right - bounds.left) / 2 * entity->scale,
                                   vector_of(entity->origin));
    foot.z -= bounds.down * entity->scale;
    return view_project(view, foot, pixel);
}

static void add_stage_label(Overlay *overlay, const Level *level, const wisp_entity *entity,
                            const char *name, vec2s at) {
    const wisp_animation *animation = &entity->animation;
    const wisp_sprite_info *sprite = wisp_get_sprite(level->services->library, animation->sprite);
    const float height = overlay_caption(overlay, at.x, at.y, name, TEXT_BRIGHT);
    if (!sprite || sprite->sequence_count == 1)
        return;
    const char *sequence =
        wisp_get_sequence(level->services->library, animation->sprite, animation->frame)->name;
    char *caption =
        string_format("frame %d%s%s", animation->frame, *sequence ? ": " : "", sequence);
    overlay_caption(overlay, at.x, at.y + height, caption, TEXT_DIM);
    free(caption);
}

// A label fades in as the camera comes near, unless a wall hides the entity.
static void add_map_label(Overlay *overlay, const Level *level, const wisp_entity *entity,
                          const char *label, vec2s at) {
    const PlayerCamera *camera = &level->player.camera;
    const vec3s origin = vector_of(entity->origin);
    vec4s color = TEXT_BRIGHT;
    color.w =
        glm_clamp_zo((READING_UNITS - glms_vec3_distance(origin, camera->position)) / FADING_UNITS);
    if (color.w > 0 && camera_has_line_of_sight(camera, level->map, origin))
        overlay_caption(overlay, at.x, at.y, label, color);
}

void panel_labels(Overlay *overlay, const Level *level, const wisp_view *view) {
    for (size_t i = 0; i < level->entities.info.count; i++) {
        const EntityInfo *info = &level->entities.info.items[i];
        const wisp_entity *entity = &level->entities.drawn.items[i];
        vec2s at = {{0, 0}};
        if ((!info->label && !info->is_on_stage) || !find_foot(level, view, entity, &at))
            continue;
        at.y += overlay->line_height / 2;
        if (info->label)
            add_map_label(overlay, level, entity, info->label, at);
        else
            add_stage_label(overlay, level, entity, info->name, at);
    }
}
