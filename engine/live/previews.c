#include "engine/live/previews.h"

#include "engine/hud/ui_scale.h"
#include "engine/level/dropping.h"
#include "engine/level/placing.h"
#include "engine/level/sprite_names.h"
#include "engine/services/sprite_lookup.h"

enum { MOST_ANNOUNCED = 10 };                   // until the camera moves
static const float WIDEST_AVOIDED_PANEL = 0.4F; // of the picture; a wider one cannot be avoided
static const float SAME_POSITION_UNITS = 24, SAME_DIRECTION_DEGREES = 10;

void previews_clear(Previews *previews) {
    free(previews->list.items);
    free(previews->pending.items);
    free(previews->withdrawn.items);
    free(previews->spawned.items);
    index_free(&previews->by_sprite);
    index_free(&previews->by_first_file);
    *previews = (Previews){previews->level, previews->display, previews->cvars,
                           .notice_level = previews->notice_level};
}

void previews_add(Previews *previews, const char *name, const char *first_file, bool is_dropped) {
    Preview preview = {.is_one_file = is_sprite_file(name) && !is_frame_pattern(name),
                       .is_dropped = is_dropped};
    sprite_set_load(previews->level->sprites, name, WISP_LOAD_ON_DEMAND, &preview.sprite);
    MUST_PUSH(previews->pending, previews->list.count);
    MUST_PUSH(previews->list, preview);
    MUST(index_push(&previews->by_sprite, number_key(preview.sprite.id)));
    MUST(index_push(&previews->by_first_file, name_key(first_file)));
}

// An entity that the user has edited is theirs, and stays.
static void withdraw(Previews *previews, size_t place) {
    Preview *preview = &previews->list.items[place];
    Entities *entities = &previews->level->entities;
    IndexList showing = index_find_all(&entities->by_sprite, number_key(preview->sprite.id));
    size_t count = 0;
    for (size_t i = 0; i < showing.count; i++) {
        const EntityInfo *info = &entities->info.items[showing.items[i]];
        if (info->is_preview && !info->is_edited)
            showing.items[count++] = showing.items[i];
    }
    showing.count = count;
    entities_remove(entities, &showing);
    free(showing.items);
    MUST_PUSH(previews->withdrawn, preview->sprite);
    preview->sprite = (wisp_sprite){0};
    index_change(&previews->by_sprite, place, (Hash){0});
    index_change(&previews->by_first_file, place, (Hash){0});
}

// A file such as an atlas says what its parts are, which are the files that it reads after itself.
// A folder or a pattern is only a guess at what belongs together, so it displaces no later preview.
void previews_note_load(Previews *previews, wisp_sprite sprite) {
    const size_t place = index_find(&previews->by_sprite, number_key(sprite.id));
    const wisp_library *library = previews->level->services->library;
    const char *file;
    for (uint32_t i = 0; place != INDEX_NONE && (file = wisp_get_file(library, sprite, i)); i++) {
        const IndexList parts = index_find_all(&previews->by_first_file, name_key(file));
        for (size_t k = 0; k < parts.count; k++) {
            const size_t part = parts.items[k];
            if (previews->list.items[part].sprite.id != sprite.id &&
                (previews->list.items[place].is_one_file ? i > 0 : part < place))
                withdraw(previews, part);
        }
        free(parts.items);
    }
}

// A crowd of arrivals would otherwise bury every other message.
static bool should_announce(Previews *previews) {
    const PlayerCamera *camera = &previews->level->player.camera;
    if (glms_vec3_distance(camera->position, previews->camera.position) > SAME_POSITION_UNITS ||
        glms_vec3_distance(camera->angles, previews->camera.angles) > SAME_DIRECTION_DEGREES) {
        previews->camera = *camera;
        previews->announced = 0;
    }
    return previews->announced++ < MOST_ANNOUNCED;
}

static void announce(const Previews *previews, const wisp_entity *entity, const char *base_name,
                     bool is_whole) {
    const Level *level = previews->level;
    Log *log = &level->services->log;
    const wisp_bounds bounds = visible_bounds(level->services->library, entity->animation.sprite);
    const float side = fmaxf(bounds.left + bounds.right, bounds.up + bounds.down);
    log_write(log, previews->notice_level, "%s has arrived",
              sprite_set_name(level->sprites, entity->animation.sprite));
    if (entity->scale != 1)
        log_write(log, previews->notice_level, "%s is scaled by %.3g, from %.0f to %.0f units",
                  base_name, entity->scale, side, side * entity->scale);
    if (!is_whole)
        log_write(log, previews->notice_level,
                  "%s is %.0f units across, and no place in sight has room for all of it",
                  base_name, side * entity->scale);
}

static void spawn(Previews *previews, const Preview *preview) {
    Level *level = previews->level;
    const Display *display = previews->display;
    const double time = clock_time(&level->clock);
    wisp_entity entity = wisp_make_entity(preview->sprite, time);
    EntityInfo info = {.name = sprite_base_name(sprite_set_name(level->sprites, preview->sprite)),
                       .framerate = preview_framerate(level->services->library, preview->sprite),
                       .since = time,
                       .is_preview = true};
    const float panel = PANEL_UNITS * ui_scale(display->width, display->height);
    const DropView view = {display->width, display->height,
                           panel < (float)display->width * WIDEST_AVOIDED_PANEL ? panel : 0,
                           previews->cvars->fov};
    const bool is_whole = place_dropped(level, view, &entity, &info);
    entities_add(&level->entities, entity, info);
    MUST_PUSH(previews->spawned, level->entities.last_id);
    previews->has_dropped |= preview->is_dropped;
    if (should_announce(previews))
        announce(previews, &entity, info.name, is_whole);
    free(info.name);
}

void previews_update(Previews *previews) {
    const wisp_library *library = previews->level->services->library;
    IndexList *pending = &previews->pending;
    size_t kept = 0;
    for (size_t i = 0; i < pending->count; i++) {
        Preview *preview = &previews->list.items[pending->items[i]];
        if (!sprite_set_name(previews->level->sprites, preview->sprite))
            continue;
        if (wisp_get_state(library, preview->sprite) != WISP_STATE_READY) {
            pending->items[kept++] = pending->items[i];
            continue;
        }
        previews_note_load(previews, preview->sprite); // One that was loaded before has no event.
        spawn(previews, preview);
    }
    pending->count = kept;
}
