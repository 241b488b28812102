// Captions under sprites in the world.
#include "engine/entities/stage.h"
#include "engine/view/panels.h"

static const float READING_UNITS = 290, FADING_UNITS = 60;

// The middle of its lower edge, as the view has it. False if that is behind the eye.
static bool find_foot(const Engine *engine, const wisp_view *view, const wisp_entity *entity,
                      vec2s *pixel) {
    const wisp_bounds bounds = exhibit_bounds(engine->services.library, entity->animation.sprite);
    const vec3s right = {{view->view[0], view->view[4], view->view[8]}};
    vec3s foot = glms_vec3_muladds(right, (bounds.right - bounds.left) / 2 * entity->scale,
                                   vector_of(entity->origin));
    foot.z -= bounds.down * entity->scale;
    const bool is_ahead = view_project(view, foot, pixel);
    pixel->y += engine->overlay.line_height / 2;
    return is_ahead;
}

static void add_exhibit_label(Engine *engine, const wisp_entity *entity, const char *name,
                              vec2s at) {
    const wisp_animation *animation = &entity->animation;
    const wisp_sprite_info *sprite = wisp_get_sprite(engine->services.library, animation->sprite);
    const float height = overlay_caption(&engine->overlay, at.x, at.y, name, TEXT_BRIGHT);
    if (!sprite || sprite->sequence_count == 1)
        return;
    const char *sequence =
        wisp_get_sequence(engine->services.library, animation->sprite, animation->frame)->name;
    char *caption =
        string_format("frame %d%s%s", animation->frame, *sequence ? ": " : "", sequence);
    overlay_caption(&engine->overlay, at.x, at.y + height, caption, TEXT_DIM);
    free(caption);
}

// It fades in as the eye comes near, unless a wall is between.
static void add_map_label(Engine *engine, const wisp_entity *entity, const char *label, vec2s at) {
    const Eye *eye = &engine->player.eye;
    const vec3s origin = vector_of(entity->origin);
    vec4s color = TEXT_BRIGHT;
    color.w =
        glm_clamp_zo((READING_UNITS - glms_vec3_distance(origin, eye->position)) / FADING_UNITS);
    if (color.w > 0 && eye_sees(eye, engine->map, origin))
        overlay_caption(&engine->overlay, at.x, at.y, label, color);
}

void panel_labels(Engine *engine, const wisp_view *view) {
    for (size_t i = 0; i < engine->entities.actors.count; i++) {
        const Actor *actor = &engine->entities.actors.items[i];
        const wisp_entity *entity = &engine->entities.drawn.items[i];
        vec2s at = {{0, 0}};
        if ((!actor->label && !actor->is_exhibit) || !find_foot(engine, view, entity, &at))
            continue;
        if (actor->label)
            add_map_label(engine, entity, actor->label, at);
        else
            add_exhibit_label(engine, entity, actor->name, at);
    }
}
