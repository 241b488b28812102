#include "engine/view/labels.h"

#include "engine/level/placing.h"

static const float READING_UNITS = 290, FADING_UNITS = 60;
enum { NAME_LINES = 2, FEWEST_COLUMNS = 4 };

typedef struct StageLabel {
    size_t index; // of its entity
    vec2s at;     // the middle of its top edge
} StageLabel;

typedef ARRAY(StageLabel) StageLabels;
typedef ARRAY(vec4s) LabelBoxes; // left, top, right and bottom, in pixels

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

static bool overlaps_any(const LabelBoxes *taken, vec4s box) {
    for (size_t i = 0; i < taken->count; i++) {
        const vec4s other = taken->items[i];
        if (box.x < other.z && other.x < box.z && box.y < other.w && other.y < box.w)
            return true;
    }
    return false;
}

// Adds one line of a label. Returns false, and adds nothing, if it would touch another.
static bool add_line(Overlay *overlay, LabelBoxes *taken, vec2s *at, const char *text, size_t count,
                     vec4s color) {
    const float half = (float)count * overlay->glyph_width / 2 + 2 * overlay->dot;
    const vec4s box = {{at->x - half, at->y, at->x + half, at->y + overlay->line_height}};
    if (box.z < 0 || box.x > overlay->width || box.w < 0 || box.y > overlay->height ||
        overlaps_any(taken, box))
        return false;
    MUST_PUSH(*taken, box);
    overlay_strip(overlay, at->x, at->y, text, count, color);
    at->y += overlay->line_height;
    return true;
}

// Wraps the text to that many columns, and shortens it to that many lines.
static bool add_wrapped(Overlay *overlay, LabelBoxes *taken, vec2s *at, const char *text,
                        size_t columns, size_t lines, vec4s color) {
    char *shown = shorten_text(text, columns * lines);
    const size_t length = count_characters(shown), needed = (length + columns - 1) / columns;
    const size_t each = needed > 0 ? (length + needed - 1) / needed : 0;
    bool has_room = true;
    for (const char *line = shown; has_room && *line; line = skip_characters(line, each))
        has_room = add_line(overlay, taken, at, line, MIN(each, count_characters(line)), color);
    free(shown);
    return has_room;
}

// A name that is too long for its lines loses its extension first.
static bool add_name(Overlay *overlay, LabelBoxes *taken, vec2s *at, const char *name,
                     size_t columns) {
    const char *dot = count_characters(name) > columns * NAME_LINES ? strrchr(name, '.') : NULL;
    char *shown = string_prefix(name, dot && dot > name ? (size_t)(dot - name) : strlen(name));
    const bool has_room = add_wrapped(overlay, taken, at, shown, columns, NAME_LINES, TEXT_BRIGHT);
    free(shown);
    return has_room;
}

// A label may be as wide as the distance to the nearer of its neighbours in the row.
static size_t columns_for(const Overlay *overlay, const StageLabels *labels, size_t index) {
    const vec2s at = labels->items[index].at;
    float room = overlay->width;
    for (size_t i = index > 0 ? index - 1 : 1; i <= index + 1 && i < labels->count; i += 2)
        if (fabsf(labels->items[i].at.y - at.y) < (NAME_LINES + 1) * overlay->line_height)
            room = fminf(room, fabsf(labels->items[i].at.x - at.x));
    return (size_t)fmaxf(room / overlay->glyph_width - 1, FEWEST_COLUMNS);
}

static void add_stage_labels(Overlay *overlay, const Level *level, const StageLabels *labels) {
    const wisp_library *library = level->services->library;
    LabelBoxes taken = {0};
    for (size_t i = 0; i < labels->count; i++) {
        const size_t index = labels->items[i].index, columns = columns_for(overlay, labels, i);
        const wisp_animation *animation = &level->entities.drawn.items[index].animation;
        const wisp_sprite_info *sprite = wisp_get_sprite(library, animation->sprite);
        vec2s at = labels->items[i].at;
        if (!add_name(overlay, &taken, &at, level->entities.info.items[index].name, columns) ||
            !sprite || sprite->sequence_count == 1)
            continue;
        const char *sequence =
            wisp_get_sequence(library, animation->sprite, animation->frame)->name;
        char *caption =
            string_format("frame %d%s%s", animation->frame, *sequence ? ": " : "", sequence);
        const size_t dropped = count_characters(caption) > columns ? strlen("frame ") : 0;
        add_wrapped(overlay, &taken, &at, caption + dropped, columns, 1, TEXT_DIM);
        free(caption);
    }
    free(taken.items);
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
    StageLabels staged = {0};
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
            MUST_PUSH(staged, (StageLabel){i, at});
    }
    add_stage_labels(overlay, level, &staged);
    free(staged.items);
}
