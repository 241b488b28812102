// The life of a wisp_quake: its creation, its maps and its frames.
#include "common/allocator.h"
#include "renderer/arguments.h"
#include "renderer/front/camera.h"
#include "renderer/quake/cvars.h"
#include "renderer/quake/state.h"
#include "sprites/platform/platform.h"

#include <string.h>
#include <wisp/shaders.h>
#include <wisp/shadow.h>

#define QUAKE_CALL(quake) ((PublicCall){&(quake)->host, __func__})

wisp_status wisp_quake_create(const wisp_quake_desc *desc, wisp_quake **quake) {
    if (quake)
        *quake = NULL;
    const PublicCall call = {desc ? desc->host : NULL, __func__};
    if (!CHECK_NOT_NULL(call, desc) || !CHECK_NOT_NULL(call, desc->host) ||
        !CHECK_NOT_NULL(call, quake) || !CHECK_RESERVED(call, desc->reserved))
        return WISP_ERROR_ARGUMENT;
    wisp_quake *made = memory_zeroed(1, sizeof *made);
    if (!made)
        return WISP_ERROR_MEMORY;
    *made = (wisp_quake){.host = *desc->host,
                         .desc = *desc,
                         .options = wisp_default_options(),
                         .entities = {.white = 1},
                         .forward = {1}};
    made->desc.host = &made->host;
    const wisp_status status = models_create(&made->models, &made->host);
    if (status == WISP_OK)
        *quake = made;
    else
        wisp_quake_destroy(made);
    return status;
}

void wisp_quake_destroy(wisp_quake *quake) {
    if (!quake)
        return;
    wisp_quake_stop_video(quake, false);
    quake_entities_free(&quake->entities);
    models_free(&quake->models);
    memory_free(quake->map_name);
    memory_free(quake);
}

wisp_library *wisp_quake_library(wisp_quake *quake) {
    return quake->models.library;
}

wisp_renderer *wisp_quake_renderer(wisp_quake *quake) {
    return quake->renderer;
}

wisp_options *wisp_quake_options(wisp_quake *quake) {
    return &quake->options;
}

void wisp_quake_set_white(wisp_quake *quake, float white) {
    if (white == quake->entities.white)
        return;
    quake->entities.white = white;
    quake->has_frame = false;
    quake_drop_set(&quake->entities, quake->renderer);
}

void wisp_quake_stop_video(wisp_quake *quake, bool is_context_gone) {
    if (quake->renderer && is_context_gone)
        wisp_forget_context(quake->renderer);
    quake_drop_set(&quake->entities, quake->renderer);
    wisp_destroy_renderer(quake->renderer);
    quake->renderer = NULL;
    quake->has_video_failed = quake->has_frame = false;
}

bool wisp_quake_is_replaced(const wisp_quake *quake, const char *name) {
    return name && replacements_have(quake->models.replacements, name);
}

// A folder or a pattern has no ending to go by. A name with another ending is never looked for, so
// that a game's own models cost no listing of folders.
bool wisp_quake_takes_model(wisp_quake *quake, const char *name, const void *head, size_t size) {
    if (!name || !*name || *name == '*')
        return false;
    return wisp_quake_is_replaced(quake, name) || wisp_takes_file(name, head, size) ||
           (!head && !strchr(text_base_name(name), '.') &&
            wisp_inspect_name(quake->models.library, name) == WISP_NAME_SPRITE);
}

wisp_status wisp_quake_precache(wisp_quake *quake, const char *name, float mins[3], float maxs[3]) {
    const float PLACEHOLDER_RADIUS = 32;
    if (!CHECK_NOT_NULL(QUAKE_CALL(quake), name))
        return WISP_ERROR_ARGUMENT;
    QuakeModel *model = models_find(&quake->models, name);
    if (!model)
        return WISP_ERROR_MEMORY;
    model->is_precached = true;
    const wisp_sprite_info *info = wisp_get_sprite(quake->models.library, model->sprite);
    const float radius =
        (info ? info->bounds.radius : PLACEHOLDER_RADIUS) * model->replacement.scale;
    for (int i = 0; mins && maxs && i < 3; i++) {
        mins[i] = model->replacement.offset[i] - radius;
        maxs[i] = model->replacement.offset[i] + radius;
    }
    return model->status;
}

static void forget_added(QuakeEntities *entities) {
    entities->drawn.count = entities->numbers.count = entities->lights.count = 0;
}

void wisp_quake_new_map(wisp_quake *quake, const char *name) {
    QuakeEntities *entities = &quake->entities;
    const bool is_same = name && quake->map_name && text_equal_nocase(name, quake->map_name);
    memory_free(quake->map_name);
    quake->map_name = name ? text_copy(name) : NULL;
    quake_remove_statics(entities, quake->renderer, true, !is_same);
    for (size_t i = 0; i < entities->statics.count; i++)
        models_find(&quake->models, entities->statics.items[i].entity.model)->is_precached = true;
    models_drop_unused(&quake->models);
    forget_added(entities);
    entities->histories.count = 0;
    quake->has_frame = false;
    quake->is_map_new = true;
}

static bool check_quake_entity(PublicCall call, const wisp_quake_entity *entity) {
    return CHECK_NOT_NULL(call, entity) && CHECK_NOT_NULL(call, entity->model) &&
           CHECK_RANGE(call, entity->number, 0, MAX_ENTITY_NUMBER) &&
           CHECK_RESERVED(call, entity->reserved);
}

wisp_status wisp_quake_add_static(wisp_quake *quake, const wisp_quake_entity *entity) {
    if (!check_quake_entity(QUAKE_CALL(quake), entity))
        return WISP_ERROR_ARGUMENT;
    return quake_add_static(&quake->entities, &quake->models, (StaticEntity){*entity, false})
               ? WISP_OK
               : WISP_ERROR_MEMORY;
}

wisp_status wisp_quake_add_entity(wisp_quake *quake, const wisp_quake_entity *entity) {
    if (!check_quake_entity(QUAKE_CALL(quake), entity))
        return WISP_ERROR_ARGUMENT;
    return quake_add_entity(&quake->entities, &quake->models, entity) ? WISP_OK : WISP_ERROR_MEMORY;
}

wisp_status wisp_quake_add_light(wisp_quake *quake, const float origin[3], float radius,
                                 const float color[3]) {
    const float FULL_LIGHT = 128;
    if (!CHECK_NOT_NULL(QUAKE_CALL(quake), origin))
        return WISP_ERROR_ARGUMENT;
    wisp_light light = {{origin[0], origin[1], origin[2]}, radius, .shadow = true};
    for (int i = 0; i < 3; i++)
        light.color[i] = (color ? color[i] : 1) * radius / FULL_LIGHT;
    return ARRAY_PUSH(quake->entities.lights, light) ? WISP_OK : WISP_ERROR_MEMORY;
}

static wisp_status start_video(wisp_quake *quake) {
    if (quake->renderer || quake->has_video_failed)
        return quake->renderer ? WISP_OK : WISP_ERROR_OPENGL;
    const wisp_renderer_desc desc = {
        .library = quake->models.library, .load_gl = quake->desc.load_gl, .user = quake->host.user};
    const wisp_status status = wisp_create_renderer(&desc, &quake->renderer);
    quake->has_video_failed = status != WISP_OK;
    quake->is_map_new = true;
    return status;
}

// Reads one sprite's files at a time, so that a frame never pays for many.
static void check_next_file(wisp_quake *quake) {
    const double PAUSE_SECONDS = 0.05;
    if (quake->models.all.count == 0 || clock_seconds() < quake->next_check_time)
        return;
    quake->next_check_time = clock_seconds() + PAUSE_SECONDS;
    const wisp_sprite sprite =
        quake->models.all.items[quake->next_checked++ % quake->models.all.count].sprite;
    if (wisp_get_state(quake->models.library, sprite) == WISP_STATE_READY &&
        wisp_count_pending_loads(quake->models.library) == 0)
        wisp_refresh_sprite(quake->models.library, sprite);
}

static wisp_status update_renderer(wisp_quake *quake) {
    if (quake_apply_cvars(&quake->desc, &quake->options))
        check_next_file(quake);
    while (wisp_poll_load(quake->models.library, NULL))
        continue;
    return wisp_set_options(quake->renderer, &quake->options);
}

static void remember_eye(wisp_quake *quake, const wisp_view *view) {
    const float DIMMEST = 0.25F;
    const Camera camera = camera_from_view(view);
    memcpy(quake->eye, camera.eye.raw, sizeof quake->eye);
    memcpy(quake->forward, camera.forward.raw, sizeof quake->forward);
    float rgb[3] = {1, 1, 1};
    if (view->map_light)
        view->map_light(view->user, quake->eye, rgb);
    quake->eye_light = fmaxf((rgb[0] + rgb[1] + rgb[2]) / 3, DIMMEST);
}

static wisp_status prepare(wisp_quake *quake, wisp_view view) {
    QuakeEntities *entities = &quake->entities;
    wisp_status status = start_video(quake);
    if (status == WISP_OK)
        status = update_renderer(quake);
    if (status != WISP_OK)
        return status;
    if (!quake_update_entities(entities, &quake->models, quake->renderer, view.time))
        return WISP_ERROR_MEMORY;
    if (!view.map_light && !view.styled_light) {
        view.map_light = quake->desc.map_light;
        view.user = quake->host.user;
    }
    view.lights = entities->lights.items;
    view.light_count = entities->lights.count;
    view.sets = &entities->set;
    view.set_count = 1;
    // This uploads all of a map's sprites too, so that none is missing from its first frames.
    if (quake->is_map_new && wisp_build_shaders(quake->renderer, &view, NULL, WISP_BUILD_DARKENING,
                                                NULL) == WISP_ERROR_ARGUMENT)
        return WISP_ERROR_ARGUMENT;
    quake->is_map_new = false;
    status =
        wisp_prepare_frame(quake->renderer, &view, entities->drawn.items, entities->drawn.count);
    quake->has_frame = status == WISP_OK || (status == WISP_ERROR_MEMORY &&
                                             wisp_get_stats(quake->renderer)->sprites > 0);
    if (quake->has_frame)
        remember_eye(quake, &view);
    return status;
}

wisp_status wisp_quake_prepare_frame(wisp_quake *quake, const wisp_view *view) {
    quake->has_frame = false;
    const wisp_status status =
        CHECK_NOT_NULL(QUAKE_CALL(quake), view) ? prepare(quake, *view) : WISP_ERROR_ARGUMENT;
    forget_added(&quake->entities);
    return status;
}

wisp_status wisp_quake_draw_opaque(wisp_quake *quake) {
    if (!quake->has_frame)
        return WISP_OK;
    wisp_status status = wisp_draw_shadows(quake->renderer, NULL);
    if (status == WISP_OK)
        status = wisp_darken_frame(quake->renderer, quake->eye_light);
    const wisp_status drawn = wisp_draw_cutouts(quake->renderer);
    return status != WISP_OK ? status : drawn;
}

wisp_status wisp_quake_draw_blended(wisp_quake *quake) {
    return quake->has_frame ? wisp_draw_blended(quake->renderer) : WISP_OK;
}
