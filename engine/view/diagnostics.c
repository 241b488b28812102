#include "engine/view/diagnostics.h"

#include "engine/base/numbers.h"
#include "engine/view/memory_report.h"

enum { MOST_OUTLINED = 32, MOST_NAMED = 8, MOST_SLOTS = 4096 };

static const float FARTHEST_FLOOR = 512;
static const vec4s CANVAS_COLOR = {{1, 1, 1, 0.7F}}, VISIBLE_COLOR = {{0.3F, 1, 0.4F, 1}};
static const vec4s ORIGIN_COLOR = {{1, 0.3F, 0.3F, 1}}, FLOOR_COLOR = {{1, 0.85F, 0.2F, 1}};
static const vec4s OWNER_COLORS[MOST_NAMED] = {
    {{1, 0.35F, 0.3F, 1}}, {{0.3F, 0.9F, 0.4F, 1}}, {{0.35F, 0.6F, 1, 1}}, {{1, 0.85F, 0.2F, 1}},
    {{1, 0.4F, 0.9F, 1}},  {{0.2F, 0.95F, 1, 1}},   {{1, 0.6F, 0.15F, 1}}, {{0.7F, 0.55F, 1, 1}},
};

// Adds a line at the window's right edge, with row 0 at the top. Frees the text.
static void add_side_line(Overlay *overlay, size_t row, char *text, vec4s color) {
    const float width = (float)(count_characters(text) + 2) * overlay->glyph_width;
    const float y = (float)row * overlay->line_height;
    overlay_box(overlay, overlay->width - width, y, width, overlay->line_height, PANEL_COLOR);
    overlay_text(overlay, overlay->width - width + overlay->glyph_width, y, text, SIZE_MAX, color);
    free(text);
}

void panel_speeds(Screen *screen) {
    const wisp_stats *stats = wisp_get_stats(screen->renderer);
    char *lines[] = {
        string_format("frame %5.1f ms, front end %5.2f ms", screen->frame_seconds * 1000,
                      screen->front_end_ms),
        string_format("%u sprite%s in %u draw%s", stats->sprites, plural(stats->sprites),
                      stats->sprite_draws, plural(stats->sprite_draws)),
        string_format("%zu surface%s in %u draw%s", screen->surfaces.count,
                      plural(screen->surfaces.count), stats->world_draws,
                      plural(stats->world_draws)),
        string_format("%u shadow draw%s", stats->shadow_draws, plural(stats->shadow_draws)),
        string_format("%.1f of %.1f MiB on %u page%s", mebibytes(stats->texture_bytes),
                      mebibytes(stats->allocated_bytes), stats->pages, plural(stats->pages)),
    };
    const size_t first_row = MOST_NAMED + 2; // under the notices, and the names of r_showatlas
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        add_side_line(&screen->overlay, first_row + i, lines[i], TEXT_BRIGHT);
}

static void add_edge(Overlay *overlay, const wisp_view *view, vec3s from, vec3s to, vec4s color) {
    vec2s ends[2];
    if (view_project(view, from, &ends[0]) && view_project(view, to, &ends[1]))
        overlay_line(overlay, ends[0], ends[1], color);
}

// Draws a line from the sprite's origin to the floor, and says how far its lowest pixel floats.
static void add_floor(Overlay *overlay, const Map *map, const wisp_view *view, vec3s origin,
                      const wisp_quad *quad) {
    const float lowest = fminf(fminf(quad->visible[0][2], quad->visible[1][2]),
                               fminf(quad->visible[2][2], quad->visible[3][2]));
    const vec3s from = {{origin.x, origin.y, origin.z + 1}},
                to = {{origin.x, origin.y, origin.z - FARTHEST_FLOOR}};
    const float fraction = map_trace(map, HULL_POINT, from, to).fraction;
    const vec3s floor = glms_vec3_lerp(from, to, fraction);
    vec2s at;
    if (fraction == 1 || !view_project(view, floor, &at))
        return;
    add_edge(overlay, view, origin, floor, FLOOR_COLOR);
    const float gap = roundf((lowest - floor.z) * 2) / 2;
    char *text = gap == 0 ? string_copy("stands")
                          : string_format("%s %g", gap > 0 ? "floats" : "sinks", fabsf(gap));
    overlay_caption(overlay, at.x, at.y + 3 * overlay->dot, text, FLOOR_COLOR);
    free(text);
}

static void add_bounds(Screen *screen, const Map *map, const wisp_view *view,
                       const wisp_entity *entity, bool is_aimed_at) {
    Overlay *overlay = &screen->overlay;
    wisp_quad quad;
    vec2s at;
    if (wisp_get_entity_quad(screen->renderer, entity, &quad) != WISP_OK ||
        !view_project(view, vector_of(entity->origin), &at))
        return;
    for (int i = 0; i < 4; i++) {
        add_edge(overlay, view, vector_of(quad.corners[i]), vector_of(quad.corners[(i + 1) % 4]),
                 CANVAS_COLOR);
        add_edge(overlay, view, vector_of(quad.visible[i]), vector_of(quad.visible[(i + 1) % 4]),
                 VISIBLE_COLOR);
    }
    if (is_aimed_at)
        add_floor(overlay, map, view, vector_of(entity->origin), &quad);
    const float dot = overlay->dot;
    overlay_box(overlay, at.x - 3 * dot, at.y, 7 * dot, dot, ORIGIN_COLOR);
    overlay_box(overlay, at.x, at.y - 3 * dot, dot, 7 * dot, ORIGIN_COLOR);
}

typedef struct SpriteAhead {
    float distance;
    const wisp_entity *entity;
} SpriteAhead;

static int compare_distances(const void *first, const void *second) {
    const SpriteAhead *a = first, *b = second;
    return (a->distance > b->distance) - (a->distance < b->distance);
}

// Only the nearest sprites are outlined, because more outlines could not be told apart.
void panel_bounds(Screen *screen, const Level *level, const wisp_view *view) {
    const wisp_entity *entities = level->entities.drawn.items;
    const size_t count = level->entities.drawn.count;
    const vec3s position = level->player.camera.position;
    const vec3s forward = camera_forward(&level->player.camera);
    ARRAY(SpriteAhead) ahead = {0};
    for (size_t i = 0; i < count; i++) {
        const vec3s offset = glms_vec3_sub(vector_of(entities[i].origin), position);
        if (entities[i].animation.sprite.id && glms_vec3_dot(offset, forward) > 0)
            MUST_PUSH(ahead, (SpriteAhead){glms_vec3_norm(offset), &entities[i]});
    }
    if (ahead.count > 0)
        qsort(ahead.items, ahead.count, sizeof *ahead.items, compare_distances);
    const wisp_entity *seen[MOST_OUTLINED], *aimed_at = NULL;
    size_t seen_count = 0;
    float best_aim = 0;
    for (size_t i = 0; i < MIN(ahead.count, MOST_OUTLINED); i++) {
        const wisp_entity *entity = ahead.items[i].entity;
        if (!camera_has_line_of_sight(&level->player.camera, level->map, vector_of(entity->origin)))
            continue;
        const float aim =
            glms_vec3_dot(glms_vec3_sub(vector_of(entity->origin), position), forward) /
            ahead.items[i].distance;
        aimed_at = aim > best_aim ? entity : aimed_at;
        best_aim = fmaxf(aim, best_aim);
        seen[seen_count++] = entity;
    }
    for (size_t i = 0; i < seen_count; i++)
        add_bounds(screen, level->map, view, seen[i], seen[i] == aimed_at);
    free(ahead.items);
}

static void outline_slot(Overlay *overlay, const wisp_atlas_slot *slot, vec4s color) {
    overlay_box(overlay, slot->x, slot->y, slot->width, 1, color);
    overlay_box(overlay, slot->x, slot->y + slot->height - 1, slot->width, 1, color);
    overlay_box(overlay, slot->x, slot->y, 1, slot->height, color);
    overlay_box(overlay, slot->x + slot->width - 1, slot->y, 1, slot->height, color);
}

void panel_atlas(Screen *screen, const SpriteSet *sprites, const wisp_view *view) {
    Overlay *overlay = &screen->overlay;
    const SpriteCosts costs = memory_report(screen->renderer, sprites);
    const size_t named = MIN(costs.count, MOST_NAMED);
    wisp_atlas_slot *slots = must(calloc(MOST_SLOTS, sizeof *slots));
    for (size_t i = 0; i < named; i++) {
        const size_t count = wisp_get_atlas_slots(screen->renderer, costs.items[i].held->sprite,
                                                  view->viewport, slots, MOST_SLOTS);
        for (size_t k = 0; k < MIN(count, MOST_SLOTS); k++)
            outline_slot(overlay, &slots[k], OWNER_COLORS[i]);
    }
    for (size_t i = 0; i < named; i++)
        add_side_line(overlay, i,
                      string_format("%s %6.2f MiB", text_base_name(costs.items[i].held->name),
                                    mebibytes(costs.items[i].memory.bytes)),
                      OWNER_COLORS[i]);
    add_side_line(overlay, named,
                  string_format("all %zu %6.2f MiB", costs.count,
                                mebibytes(wisp_get_stats(screen->renderer)->texture_bytes)),
                  TEXT_BRIGHT);
    free(slots);
    free(costs.items);
}
