// The panels that answer "why is it slow", "why does it float" and "where did my memory go".
#include "engine/view/memory_report.h"
#include "engine/view/panels.h"

enum { MOST_OUTLINED = 32, MOST_NAMED = 8, MOST_SLOTS = 4096 };

static const float FARTHEST_FLOOR = 512;
static const vec4s CANVAS_COLOR = {{1, 1, 1, 0.7F}}, VISIBLE_COLOR = {{0.3F, 1, 0.4F, 1}};
static const vec4s ORIGIN_COLOR = {{1, 0.3F, 0.3F, 1}}, FLOOR_COLOR = {{1, 0.85F, 0.2F, 1}};
static const vec4s OWNER_COLORS[MOST_NAMED] = {
    {{1, 0.35F, 0.3F, 1}}, {{0.3F, 0.9F, 0.4F, 1}}, {{0.35F, 0.6F, 1, 1}}, {{1, 0.85F, 0.2F, 1}},
    {{1, 0.4F, 0.9F, 1}},  {{0.2F, 0.95F, 1, 1}},   {{1, 0.6F, 0.15F, 1}}, {{0.7F, 0.55F, 1, 1}},
};

// Frees the text. Row 0 is at the top of the window's right edge.
static void add_side_line(Overlay *overlay, size_t row, char *text, vec4s color) {
    const float width = (float)(count_characters(text) + 2) * overlay->glyph_width;
    const float y = (float)row * overlay->line_height;
    overlay_box(overlay, overlay->width - width, y, width, overlay->line_height, PANEL_COLOR);
    overlay_text(overlay, overlay->width - width + overlay->glyph_width, y, text, SIZE_MAX, color);
    free(text);
}

void panel_speeds(Engine *engine) {
    const wisp_stats *stats = wisp_get_stats(engine->renderer);
    char *lines[] = {
        string_format("frame %5.1f ms, front end %5.2f ms", engine->frame_seconds * 1000,
                      engine->front_end_ms),
        string_format("%u sprite%s in %u draw%s", stats->sprites, plural(stats->sprites),
                      stats->sprite_draws, plural(stats->sprite_draws)),
        string_format("%zu surface%s in %u draw%s", engine->surfaces.count,
                      plural(engine->surfaces.count), stats->world_draws,
                      plural(stats->world_draws)),
        string_format("%u shadow draw%s", stats->shadow_draws, plural(stats->shadow_draws)),
        string_format("%.1f of %.1f MiB on %u page%s", mebibytes(stats->texture_bytes),
                      mebibytes(stats->allocated_bytes), stats->pages, plural(stats->pages)),
    };
    const size_t first_row = MOST_NAMED + 2; // under the notices, and the names of r_showatlas
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        add_side_line(&engine->overlay, first_row + i, lines[i], TEXT_BRIGHT);
}

static void add_edge(Overlay *overlay, const wisp_view *view, vec3s from, vec3s to, vec4s color) {
    vec2s ends[2];
    if (view_project(view, from, &ends[0]) && view_project(view, to, &ends[1]))
        overlay_line(overlay, ends[0], ends[1], color);
}

// Draws the drop from its origin to the floor, and says how far above that its lowest pixel is.
static void add_floor(Engine *engine, const wisp_view *view, vec3s origin, const wisp_quad *quad) {
    const float lowest = fminf(fminf(quad->visible[0][2], quad->visible[1][2]),
                               fminf(quad->visible[2][2], quad->visible[3][2]));
    const vec3s from = {{origin.x, origin.y, origin.z + 1}},
                to = {{origin.x, origin.y, origin.z - FARTHEST_FLOOR}};
    const float fraction = map_trace(engine->map, HULL_POINT, from, to).fraction;
    const vec3s floor = glms_vec3_lerp(from, to, fraction);
    vec2s at;
    if (fraction == 1 || !view_project(view, floor, &at))
        return;
    add_edge(&engine->overlay, view, origin, floor, FLOOR_COLOR);
    const float gap = roundf((lowest - floor.z) * 2) / 2;
    char *text = gap == 0 ? string_copy("stands")
                          : string_format("%s %g", gap > 0 ? "floats" : "sinks", fabsf(gap));
    overlay_caption(&engine->overlay, at.x, at.y + 3 * engine->overlay.dot, text, FLOOR_COLOR);
    free(text);
}

static void add_bounds(Engine *engine, const wisp_view *view, const wisp_entity *entity,
                       bool is_aimed_at) {
    Overlay *overlay = &engine->overlay;
    wisp_quad quad;
    vec2s at;
    if (wisp_get_entity_quad(engine->renderer, entity, &quad) != WISP_OK ||
        !view_project(view, vector_of(entity->origin), &at))
        return;
    for (int i = 0; i < 4; i++) {
        add_edge(overlay, view, vector_of(quad.corners[i]), vector_of(quad.corners[(i + 1) % 4]),
                 CANVAS_COLOR);
        add_edge(overlay, view, vector_of(quad.visible[i]), vector_of(quad.visible[(i + 1) % 4]),
                 VISIBLE_COLOR);
    }
    if (is_aimed_at)
        add_floor(engine, view, vector_of(entity->origin), &quad);
    const float dot = overlay->dot;
    overlay_box(overlay, at.x - 3 * dot, at.y, 7 * dot, dot, ORIGIN_COLOR);
    overlay_box(overlay, at.x, at.y - 3 * dot, dot, 7 * dot, ORIGIN_COLOR);
}

typedef struct Candidate {
    float distance;
    const wisp_entity *entity;
} Candidate;

static int compare_candidates(const void *first, const void *second) {
    const Candidate *a = first, *b = second;
    return (a->distance > b->distance) - (a->distance < b->distance);
}

// Only the nearest that are in sight: more could not be told apart.
void panel_bounds(Engine *engine, const wisp_view *view, const wisp_entity *entities,
                  size_t count) {
    const vec3s eye = engine->player.eye.position;
    const vec3s forward = eye_forward(&engine->player.eye);
    ARRAY(Candidate) ahead = {0};
    for (size_t i = 0; i < count; i++) {
        const vec3s way = glms_vec3_sub(vector_of(entities[i].origin), eye);
        if (entities[i].animation.sprite.id && glms_vec3_dot(way, forward) > 0)
            MUST_PUSH(ahead, (Candidate){glms_vec3_norm(way), &entities[i]});
    }
    if (ahead.count > 0)
        qsort(ahead.items, ahead.count, sizeof *ahead.items, compare_candidates);
    const wisp_entity *seen[MOST_OUTLINED], *aimed_at = NULL;
    size_t seen_count = 0;
    float best_aim = 0;
    for (size_t i = 0; i < MIN(ahead.count, MOST_OUTLINED); i++) {
        const wisp_entity *entity = ahead.items[i].entity;
        if (!eye_sees(&engine->player.eye, engine->map, vector_of(entity->origin)))
            continue;
        const float aim = glms_vec3_dot(glms_vec3_sub(vector_of(entity->origin), eye), forward) /
                          ahead.items[i].distance;
        aimed_at = aim > best_aim ? entity : aimed_at;
        best_aim = fmaxf(aim, best_aim);
        seen[seen_count++] = entity;
    }
    for (size_t i = 0; i < seen_count; i++)
        add_bounds(engine, view, seen[i], seen[i] == aimed_at);
    free(ahead.items);
}

static void add_frame(Overlay *overlay, const wisp_atlas_slot *slot, vec4s color) {
    overlay_box(overlay, slot->x, slot->y, slot->width, 1, color);
    overlay_box(overlay, slot->x, slot->y + slot->height - 1, slot->width, 1, color);
    overlay_box(overlay, slot->x, slot->y, 1, slot->height, color);
    overlay_box(overlay, slot->x + slot->width - 1, slot->y, 1, slot->height, color);
}

// Frames the slots of the largest sprites, each in the colour of its name.
void panel_atlas(Engine *engine, const wisp_view *view) {
    Overlay *overlay = &engine->overlay;
    const SpriteCosts costs = memory_report(engine);
    const size_t named = MIN(costs.count, MOST_NAMED);
    wisp_atlas_slot *slots = must(calloc(MOST_SLOTS, sizeof *slots));
    for (size_t i = 0; i < named; i++) {
        const size_t count = wisp_get_atlas_slots(engine->renderer, costs.items[i].held->sprite,
                                                  view->viewport, slots, MOST_SLOTS);
        for (size_t k = 0; k < MIN(count, MOST_SLOTS); k++)
            add_frame(overlay, &slots[k], OWNER_COLORS[i]);
    }
    for (size_t i = 0; i < named; i++)
        add_side_line(overlay, i,
                      string_format("%s %6.2f MiB", text_base_name(costs.items[i].held->name),
                                    mebibytes(costs.items[i].memory.bytes)),
                      OWNER_COLORS[i]);
    add_side_line(overlay, named,
                  string_format("all %zu %6.2f MiB", costs.count,
                                mebibytes(wisp_get_stats(engine->renderer)->texture_bytes)),
                  TEXT_BRIGHT);
    free(slots);
    free(costs.items);
}
