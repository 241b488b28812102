#include "sprites/settings/images.h"

#include "common/writer.h"

#include <math.h>

bool has_one_for_each_image(const Value *list, const Sprite *sprite, const char *what) {
    return (cJSON_IsArray(list->json) &&
            (size_t)cJSON_GetArraySize(list->json) == sprite->images.count) ||
           value_reject(list, "a list of %s for each of the %zu images", what,
                        sprite->images.count);
}

void settings_read_durations(const Value *value, Settings *settings) {
    const Sprite *sprite = settings->sprite;
    if (!has_one_for_each_image(value, sprite, "milliseconds, one"))
        return;
    size_t index = 0;
    const cJSON *item;
    cJSON_ArrayForEach (item, value->json) {
        const Value duration = value_item(value, item, index);
        value_positive(&duration, &sprite->images.items[index++].info.duration_ms);
    }
}

// Multiplies the rectangle's edges, and keeps at least one pixel between them.
static wisp_rect scaled_rect(wisp_rect rect, double across, double down) {
    const double right = fmax(round((rect.x + rect.width) * across), 1);
    const double bottom = fmax(round((rect.y + rect.height) * down), 1);
    const double left = fmin(round(rect.x * across), right - 1);
    const double top = fmin(round(rect.y * down), bottom - 1);
    return (wisp_rect){(int32_t)left, (int32_t)top, (int32_t)(right - left),
                       (int32_t)(bottom - top)};
}

// Converts a rectangle from the pixels of the images to those of the sprite's file.
static wisp_rect in_file_pixels(const Sprite *sprite, wisp_rect rect) {
    return scaled_rect(rect, 1 / sprite->resolution[0], 1 / sprite->resolution[1]);
}

static void read_region(const Value *value, Sprite *sprite) {
    double box[4];
    if (!value_numbers(value, "[x, y, width, height]", 4, box))
        return;
    const wisp_rect given = {(int32_t)box[0], (int32_t)box[1], (int32_t)box[2], (int32_t)box[3]};
    const bool is_valid =
        are_whole_within(box, 2, 0, MAX_SIDE) && are_whole_within(box + 2, 2, 1, MAX_SIDE);
    const wisp_rect rect = is_valid
                               ? scaled_rect(given, sprite->resolution[0], sprite->resolution[1])
                               : (wisp_rect){0};
    const wisp_image_info *first = &sprite->images.items[0].info;
    const wisp_rect whole = in_file_pixels(sprite, (wisp_rect){0, 0, first->width, first->height});
    if (sprite_contains_rect(sprite, rect))
        sprite_set_region(sprite, value->json->string, rect, value->report);
    else
        value_reject(value, "whole pixels inside the %dx%d image", whole.width, whole.height);
}

void settings_read_regions(const Value *value, Settings *settings) {
    Sprite *sprite = settings->sprite;
    if (!cJSON_IsObject(value->json)) {
        value_reject(value, "an object, such as {\"name\": [x, y, width, height]}");
        return;
    }
    const cJSON *member;
    size_t tried = 0;
    cJSON_ArrayForEach (member, value->json) {
        const Value region = value_member(value, member);
        if (count_region(&tried, value->report))
            read_region(&region, sprite);
    }
}

// A name from an Aseprite file may be any bytes, and JSON must be UTF-8.
static bool add_region(cJSON *object, const Sprite *sprite, const wisp_region_info *region) {
    Writer name = {0};
    for (const char *next = region->name; *next;)
        write_utf8(&name, text_next_character(&next));
    const wisp_rect rect = in_file_pixels(sprite, region->rect);
    const int box[] = {rect.x, rect.y, rect.width, rect.height};
    const bool added =
        !name.failed && json_add(object, writer_text(&name), cJSON_CreateIntArray(box, 4));
    writer_free(&name);
    return added;
}

cJSON *settings_write_regions(const Sprite *sprite) {
    cJSON *object = cJSON_CreateObject();
    for (size_t i = 0; object && i < sprite->regions.count; i++) {
        if (!add_region(object, sprite, &sprite->regions.items[i])) {
            cJSON_Delete(object);
            return NULL;
        }
    }
    return object;
}
