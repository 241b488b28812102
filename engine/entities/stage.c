#include "engine/entities/stage.h"

#include "engine/maps/stage_map.h"

enum { MOST_IN_ONE_ROW = 6, SINGLE_FRAMES_PER_SECOND = 10 };

static const wisp_bounds PLACEHOLDER_BOUNDS = {16, 16, 16, 16, 23};
static const float LONGEST_REACH = 8192; // beyond this an exhibit is cropped, not stepped back from

void entity_face_eye(wisp_entity *entity, const wisp_library *library, float eye_yaw) {
    const wisp_sprite_info *sprite = wisp_get_sprite(library, entity->animation.sprite);
    // An oriented quad reads the right way round to one who looks the way that it does.
    const bool is_oriented = sprite && sprite->orientation == WISP_ORIENT_ORIENTED;
    entity->angles[1] = fmodf(eye_yaw + (is_oriented ? 0.0F : 180.0F), 360);
}

double showing_framerate(const wisp_library *library, wisp_sprite sprite) {
    const wisp_sprite_info *info = wisp_get_sprite(library, sprite);
    for (uint32_t i = 0; info && i < info->sequence_count; i++) {
        const wisp_sequence_info *sequence = wisp_get_sequence(library, sprite, (int32_t)i);
        if (sequence->duration != 0 || *sequence->name || sequence->rotations > 1)
            return 0;
    }
    return info && info->sequence_count > 1 ? SINGLE_FRAMES_PER_SECOND : 0;
}

wisp_bounds exhibit_bounds(const wisp_library *library, wisp_sprite sprite) {
    const wisp_sprite_info *info = wisp_get_sprite(library, sprite);
    return info ? info->bounds : PLACEHOLDER_BOUNDS;
}

// Side by side, each standing on its row's base, centred on y = 0. Returns the row's size.
static vec2s lay_out_row(const wisp_library *library, wisp_entity *row, size_t count, float base) {
    vec2s size = {{0, 0}};
    for (size_t i = 0; i < count; i++) {
        const wisp_bounds bounds = exhibit_bounds(library, row[i].animation.sprite);
        size.x += bounds.left + bounds.right;
        size.y = fmaxf(size.y, bounds.up + bounds.down);
    }
    const float gap = size.x / (float)count / 3;
    size.x += gap * (float)count;
    float y = (size.x - gap) / 2;
    for (size_t i = 0; i < count; i++) {
        const wisp_bounds bounds = exhibit_bounds(library, row[i].animation.sprite);
        row[i].origin[1] = y - bounds.left;
        row[i].origin[2] = base + bounds.down;
        y -= bounds.left + bounds.right + gap;
    }
    return size;
}

static vec2s lay_out(const wisp_library *library, wisp_entity *exhibits, size_t count) {
    const size_t columns = (size_t)fmax(MOST_IN_ONE_ROW, ceil(sqrt(2.0 * (double)count)));
    vec2s size = {{0, 0}};
    for (size_t first = 0; first < count; first += columns) {
        const float base = size.y * 1.05F + (first > 0 ? size.x / 16 : 0); // room for the labels
        const vec2s row = lay_out_row(library, exhibits + first, MIN(columns, count - first), base);
        size = (vec2s){{fmaxf(size.x, row.x), base + row.y}};
    }
    return size;
}

bool stage_open(Engine *engine, const char *const *files, size_t count, Lookup lookup) {
    const wisp_library *library = engine->services.library;
    const size_t lines = engine->services.log.written;
    wisp_entity *exhibits = must(calloc(count, sizeof *exhibits));
    for (size_t i = 0; i < count; i++) // side by side on the workers
        exhibits[i] = wisp_make_entity(engine_request_sprite(engine, files[i], lookup), 0);
    engine_await_sprites(engine);
    bool loaded_all = true;
    for (size_t i = 0; i < count; i++) {
        loaded_all &= wisp_get_sprite(library, exhibits[i].animation.sprite) != NULL;
        entity_face_eye(&exhibits[i], library, 0);
    }
    engine->file_failed |= !loaded_all && !engine->is_quitting;
    const vec2s size = lay_out(library, exhibits, count);
    const bool entered = engine_enter_map(
        engine, stage_map_create(fminf(size.x, LONGEST_REACH), fminf(size.y, LONGEST_REACH)));
    if (entered)
        engine_retire_notices(engine, lines);
    for (size_t i = 0; entered && i < count; i++) {
        entities_add(&engine->entities, exhibits[i],
                     (Actor){.name = (char *)text_base_name(files[i]),
                             .framerate = showing_framerate(library, exhibits[i].animation.sprite),
                             .is_exhibit = true});
    }
    engine_release_sprites(engine);
    free(exhibits);
    return entered && loaded_all;
}

void stage_step(Engine *engine, int32_t steps) {
    const double time = clock_time(&engine->clock);
    for (size_t i = 0; i < engine->entities.actors.count; i++) {
        Actor *actor = &engine->entities.actors.items[i];
        wisp_animation *animation = &engine->entities.drawn.items[i].animation;
        const wisp_sprite_info *sprite =
            wisp_get_sprite(engine->services.library, animation->sprite);
        if (!actor->is_exhibit || !sprite)
            continue;
        const int64_t count = sprite->sequence_count;
        animation->frame = (int32_t)((((int64_t)animation->frame + steps) % count + count) % count);
        animation->start = time;
        actor->first_frame = animation->frame;
        actor->framerate = 0;
        free(actor->frame);
        actor->frame = NULL;
    }
}
