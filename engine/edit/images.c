#include "engine/edit/images.h"

#include "common/rgba.h"

#include <cJSON.h>

bool editor_selection_pose(const Editor *editor, wisp_pose *pose) {
    const Entities *entities = &editor->level->entities;
    const size_t index = editor_selection(editor);
    if (index == INDEX_NONE)
        return false;
    const wisp_view view = editor_view(editor);
    wisp_entity entity = entities->drawn.items[index];
    entity.alpha = 1; // an invisible entity has images all the same
    entities_pose_held(entities, &entity, view.time);
    return wisp_get_pose(entities->library, &view, &entity, pose) == WISP_OK && pose->sprite.id;
}

static double step_seconds(const wisp_library *library, const wisp_animation *animation,
                           uint32_t step) {
    const double fps = wisp_get_sequence(library, animation->sprite, animation->frame)->fps;
    const int32_t image =
        wisp_get_sequence_image(library, animation->sprite, animation->frame, 0, step);
    return fps > 0 || image < 0
               ? 1 / fmax(fps, 1e-9)
               : wisp_get_image(library, animation->sprite, (uint32_t)image)->duration_ms / 1000;
}

// The moment is just past the step's start, where a crossfade still shows that image alone.
void editor_hold_step(Editor *editor, int64_t step) {
    Entities *entities = &editor->level->entities;
    wisp_animation animation = entities->drawn.items[editor_selection(editor)].animation;
    if ((uint32_t)animation.frame >=
        wisp_get_sprite(entities->library, animation.sprite)->sequence_count)
        animation.frame = 0;
    const wisp_sequence_info *sequence =
        wisp_get_sequence(entities->library, animation.sprite, animation.frame);
    const int64_t count = sequence->steps;
    const uint32_t wanted = (uint32_t)((step % count + count) % count);
    const bool runs_backward = sequence->direction == WISP_PLAY_REVERSE ||
                               sequence->direction == WISP_PLAY_PINGPONG_REVERSE;
    entities->is_held = true;
    entities->held_seconds = step_seconds(entities->library, &animation, wanted) / 1000;
    for (uint32_t i = 0; i < sequence->steps; i++)
        if (runs_backward ? i > wanted : i < wanted)
            entities->held_seconds += step_seconds(entities->library, &animation, i);
}

void editor_release_step(Editor *editor) {
    Entities *entities = &editor->level->entities;
    const size_t index = editor_selection(editor);
    if (entities->is_held)
        entities->drawn.items[index].animation.start =
            clock_time(&editor->level->clock) - entities->held_seconds;
    entities_publish(entities, index);
    entities->is_held = false;
}

static double setting_number(const wisp_library *library, wisp_sprite sprite, const char *key) {
    char *value = setting_value(library, sprite, key);
    const double number = strtod(value, NULL);
    free(value);
    return number;
}

// Settings count in the pixels of the sprite's file, and replacement images may have more of them.
static vec2s pixels_in_a_file_pixel(const wisp_library *library, wisp_sprite sprite) {
    const wisp_sprite_info *info = wisp_get_sprite(library, sprite);
    const double across = setting_number(library, sprite, "scale") / info->scale;
    return (vec2s){{(float)across,
                    (float)(across * setting_number(library, sprite, "aspect") / info->aspect)}};
}

static bool share_one_origin(const wisp_library *library, wisp_sprite sprite) {
    const double *first = wisp_get_image(library, sprite, 0)->origin;
    const wisp_image_info *image;
    for (uint32_t i = 1; (image = wisp_get_image(library, sprite, i)); i++)
        if (image->origin[0] != first[0] || image->origin[1] != first[1])
            return false;
    return true;
}

static bool set_and_free(Editor *editor, const char *key, char *json) {
    const bool is_set =
        editor_set_setting(editor, editor_selected_sprite(editor), key, json) == WISP_OK;
    free(json);
    return is_set;
}

bool editor_set_origin(Editor *editor, uint32_t image, vec2s point) {
    const wisp_library *library = editor->level->services->library;
    const wisp_sprite sprite = editor_selected_sprite(editor);
    const vec2s resolution = pixels_in_a_file_pixel(library, sprite);
    if (share_one_origin(library, sprite))
        return set_and_free(
            editor, "origin",
            string_format("[%g, %g]", point.x / resolution.x, point.y / resolution.y));
    const double *old = wisp_get_image(library, sprite, image)->origin;
    Writer list = {0};
    const wisp_image_info *each;
    for (uint32_t i = 0; (each = wisp_get_image(library, sprite, i)); i++)
        write_format(&list, "%s[%g, %g]", i ? ", " : "[",
                     (each->origin[0] + point.x - old[0]) / resolution.x,
                     (each->origin[1] + point.y - old[1]) / resolution.y);
    write_text(&list, "]");
    return set_and_free(editor, "origins", string_take(&list));
}

static bool read_pixel(const Editor *editor, uint32_t image, vec2s point, Rgba *pixel) {
    const wisp_library *library = editor->level->services->library;
    wisp_pose pose = {0};
    editor_selection_pose(editor, &pose);
    const wisp_image_info *info = wisp_get_image(library, pose.sprite, image);
    if (!info || point.x < 0 || point.y < 0 || point.x >= (float)info->width ||
        point.y >= (float)info->height)
        return log_error(editor_log(editor), "%g %g is outside the image", point.x, point.y);
    Rgba *pixels = calloc((size_t)info->width * (size_t)info->height, sizeof *pixels);
    if (!pixels)
        return log_error(editor_log(editor), "there is no memory to read the image");
    const bool is_read = wisp_read_image(library, pose.sprite, image, (uint8_t *)pixels) == WISP_OK;
    *pixel = pixels[(size_t)point.y * (size_t)info->width + (size_t)point.x];
    free(pixels);
    return is_read;
}

bool editor_set_key_color(Editor *editor, uint32_t image, vec2s point) {
    Rgba pixel;
    if (!read_pixel(editor, image, point, &pixel))
        return false;
    if (pixel.a == 0)
        return log_error(editor_log(editor), "that pixel is clear already");
    char *value =
        setting_value(editor->level->services->library, editor_selected_sprite(editor), "colorKey");
    cJSON *old = cJSON_Parse(value);
    const cJSON *tolerance = cJSON_GetObjectItem(old, "tolerance");
    char *json =
        string_format("{\"color\": \"#%02x%02x%02x\", \"tolerance\": %d}", pixel.r, pixel.g,
                      pixel.b, cJSON_IsNumber(tolerance) ? tolerance->valueint : 0);
    cJSON_Delete(old);
    free(value);
    return set_and_free(editor, "colorKey", json);
}
