#include "engine/level/stage.h"

#include "engine/level/placing.h"
#include "engine/maps/stage_map.h"

enum { MOST_IN_ONE_ROW = 6 };

// In units. The camera does not back away to show a layout that is larger than this.
static const float LARGEST_SIDE = 8192;

static float width_of(const wisp_library *library, const wisp_entity *entity) {
    const wisp_bounds bounds = sprite_bounds(library, entity->animation.sprite);
    return bounds.left + bounds.right;
}

// Stands the sprites side by side at the height `base`, centred on y = 0, each in a slot at least
// `narrowest` wide. Returns the row's width and height.
static vec2s lay_out_row(const wisp_library *library, wisp_entity *row, size_t count, float base,
                         float narrowest) {
    vec2s size = {{0, 0}};
    for (size_t i = 0; i < count; i++) {
        const wisp_bounds bounds = sprite_bounds(library, row[i].animation.sprite);
        size.x += fmaxf(width_of(library, &row[i]), narrowest);
        size.y = fmaxf(size.y, bounds.up + bounds.down);
    }
    const float gap = size.x / (float)count / 3;
    size.x += gap * (float)count;
    float y = (size.x - gap) / 2;
    for (size_t i = 0; i < count; i++) {
        const wisp_bounds bounds = sprite_bounds(library, row[i].animation.sprite);
        const float width = width_of(library, &row[i]), slot = fmaxf(width, narrowest);
        row[i].origin[1] = y - (slot - width) / 2 - bounds.left;
        row[i].origin[2] = base + bounds.down;
        y -= slot + gap;
    }
    return size;
}

// Small sprites among large ones need room for their labels, so each gets at least the mean width
// of the widest row.
static float narrowest_slot(const wisp_library *library, const wisp_entity *entities, size_t count,
                            size_t columns) {
    float row = 0, widest = 0;
    for (size_t i = 0; i < count; i++) {
        row = (i % columns > 0 ? row : 0) + width_of(library, &entities[i]);
        widest = fmaxf(widest, row);
    }
    return widest / (float)CLAMP(count, 1, columns);
}

Map *stage_lay_out(const wisp_library *library, wisp_entity *entities, size_t count) {
    const size_t columns = (size_t)fmax(MOST_IN_ONE_ROW, ceil(sqrt(2.0 * (double)count)));
    const float narrowest = narrowest_slot(library, entities, count, columns);
    vec2s size = {{0, 0}};
    for (size_t first = 0; first < count; first += columns) {
        const float base = size.y * 1.05F + (first > 0 ? size.x / 16 : 0); // room for the labels
        const vec2s row =
            lay_out_row(library, entities + first, MIN(columns, count - first), base, narrowest);
        size = (vec2s){{fmaxf(size.x, row.x), base + row.y}};
    }
    for (size_t i = 0; i < count; i++)
        face_camera(&entities[i], library, 0);
    return stage_map_create(fminf(size.x, LARGEST_SIDE), fminf(size.y, LARGEST_SIDE));
}

void stage_add(Level *level, wisp_entity entity, const char *file) {
    const double framerate = preview_framerate(level->services->library, entity.animation.sprite);
    entities_add(&level->entities, entity,
                 (EntityInfo){.name = (char *)text_base_name(file),
                              .framerate = framerate,
                              .is_on_stage = true});
}

void stage_step(Level *level, int32_t steps) {
    const double time = clock_time(&level->clock);
    for (size_t i = 0; i < level->entities.info.count; i++) {
        EntityInfo *info = &level->entities.info.items[i];
        wisp_animation *animation = &level->entities.drawn.items[i].animation;
        const wisp_sprite_info *sprite =
            wisp_get_sprite(level->services->library, animation->sprite);
        if (!info->is_on_stage || !sprite)
            continue;
        const int64_t count = sprite->sequence_count;
        animation->frame = (int32_t)((((int64_t)animation->frame + steps) % count + count) % count);
        animation->start = time;
        info->first_frame = animation->frame;
        info->framerate = 0;
        free(info->frame);
        info->frame = NULL;
        entities_publish(&level->entities, i);
    }
}
