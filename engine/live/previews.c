#include "engine/live/previews.h"

#include "engine/level/placing.h"
#include "engine/level/sprite_names.h"
#include "engine/services/sprite_lookup.h"

enum { MOST_ANNOUNCED = 10 }; // until the camera moves
static const float SAME_POSITION_UNITS = 24, SAME_DIRECTION_DEGREES = 10;

void previews_clear(Previews *previews) {
    free(previews->list.items);
    free(previews->pending.items);
    free(previews->withdrawn.items);
    free(previews->free_slots.items);
    index_free(&previews->by_sprite);
    index_free(&previews->by_first_file);
    *previews = (Previews){.level = previews->level, .notice_level = previews->notice_level};
}

void previews_add(Previews *previews, const char *name, const char *first_file) {
    Preview preview = {.is_one_file = is_sprite_file(name) && !is_frame_pattern(name)};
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
    if (count > 0 && preview->view == previews->view)
        MUST_PUSH(previews->free_slots, preview->slot);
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

static void follow_camera(Previews *previews) {
    const PlayerCamera *camera = &previews->level->player.camera;
    if (previews->view > 0 &&
        glms_vec3_distance(camera->position, previews->camera_position) <= SAME_POSITION_UNITS &&
        glms_vec3_distance(camera->angles, previews->camera_angles) <= SAME_DIRECTION_DEGREES)
        return;
    previews->camera_position = camera->position;
    previews->camera_angles = camera->angles;
    previews->view++;
    previews->slots_used = 0;
    previews->free_slots.count = 0;
}

// Takes the free slot that is nearest to the middle.
static uint32_t take_slot(Previews *previews) {
    IndexList *free_slots = &previews->free_slots;
    if (free_slots->count == 0)
        return previews->slots_used++;
    size_t best = 0;
    for (size_t i = 1; i < free_slots->count; i++)
        best = free_slots->items[i] < free_slots->items[best] ? i : best;
    const uint32_t slot = (uint32_t)free_slots->items[best];
    free_slots->items[best] = free_slots->items[--free_slots->count];
    return slot;
}

static void spawn(Previews *previews, Preview *preview) {
    Level *level = previews->level;
    follow_camera(previews);
    preview->view = previews->view;
    preview->slot = take_slot(previews);
    const wisp_library *library = level->services->library;
    const char *name = sprite_set_name(level->sprites, preview->sprite);
    const double time = clock_time(&level->clock);
    wisp_entity entity = wisp_make_entity(preview->sprite, time);
    face_camera(&entity, library, level->player.camera.angles.y);
    place_ahead_of_camera(level, &entity, preview->slot);
    char *base_name = sprite_base_name(name);
    entities_add(&level->entities, entity,
                 (EntityInfo){.name = base_name,
                              .framerate = preview_framerate(library, preview->sprite),
                              .since = time,
                              .is_preview = true});
    free(base_name);
    if (preview->slot < MOST_ANNOUNCED)
        log_write(&level->services->log, previews->notice_level, "%s has arrived", name);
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
