#include "sprites/settings/images.h"

#include "common/writer.h"

static void set_origin(Image *image, const double origin[2]) {
    image->info.origin[0] = origin[0];
    image->info.origin[1] = origin[1];
}

void settings_read_origin(const Value *value, Settings *settings) {
    double origin[2];
    if (!value_numbers(value, "[x, y]", 2, origin))
        return;
    settings->is_origin_unused = settings->has_origins;
    if (settings->has_origins)
        return;
    for (size_t i = 0; i < settings->sprite->images.count; i++)
        set_origin(&settings->sprite->images.items[i], origin);
    // A format's default for `lift` must not move an origin that the user has placed.
    settings->lifts &= settings->has_lift;
}

static bool has_one_for_each_image(const Value *list, const Sprite *sprite, const char *what) {
    return (cJSON_IsArray(list->json) &&
            (size_t)cJSON_GetArraySize(list->json) == sprite->images.count) ||
           value_reject(list, "a list of %s for each of the %zu images", what,
                        sprite->images.count);
}

// If `images` is null, this only checks the list.
static bool copy_origins(const Value *list, Image *images) {
    size_t index = 0;
    const cJSON *item;
    cJSON_ArrayForEach (item, list->json) {
        const Value value = value_item(list, item, index);
        double origin[2];
        if (!value_numbers(&value, "[x, y]", 2, origin))
            return false;
        if (images)
            set_origin(&images[index], origin);
        index++;
    }
    return true;
}

void settings_read_origins(const Value *value, Settings *settings) {
    if (has_one_for_each_image(value, settings->sprite, "one [x, y]") && copy_origins(value, NULL))
        settings->has_origins = copy_origins(value, settings->sprite->images.items);
    settings->is_origin_unused |= settings->has_origins;
    settings->lifts &= settings->has_lift || !settings->has_origins;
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

static void read_region(const Value *value, Sprite *sprite) {
    double box[4];
    if (!value_numbers(value, "[x, y, width, height]", 4, box))
        return;
    const wisp_rect rect = {(int32_t)box[0], (int32_t)box[1], (int32_t)box[2], (int32_t)box[3]};
    const wisp_image_info *first = &sprite->images.items[0].info;
    if (are_whole_within(box, 4, 0, MAX_SIDE) && sprite_contains_rect(sprite, rect))
        sprite_set_region(sprite, value->json->string, rect, value->report);
    else
        value_reject(value, "whole pixels inside the %dx%d image", first->width, first->height);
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
static bool add_region(cJSON *object, const wisp_region_info *region) {
    Writer name = {0};
    for (const char *next = region->name; *next;)
        write_utf8(&name, text_next_character(&next));
    const int box[] = {region->rect.x, region->rect.y, region->rect.width, region->rect.height};
    const bool added =
        !name.failed && json_add(object, writer_text(&name), cJSON_CreateIntArray(box, 4));
    writer_free(&name);
    return added;
}

cJSON *settings_write_regions(const Sprite *sprite) {
    cJSON *object = cJSON_CreateObject();
    for (size_t i = 0; object && i < sprite->regions.count; i++) {
        if (!add_region(object, &sprite->regions.items[i])) {
            cJSON_Delete(object);
            return NULL;
        }
    }
    return object;
}
