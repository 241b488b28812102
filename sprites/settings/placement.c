#include "sprites/settings/placement.h"

#include "sprites/settings/images.h"
#include "sprites/settings/visible.h"

const char *const ORIGIN_NAMES[] = {"center", "top", "bottom", "feet", NULL};

static bool read_origin_choice(const Value *value, OriginChoice *origin) {
    static const char allowed[] = "[x, y], \"center\", \"top\", \"bottom\" or \"feet\"";
    const char *word = cJSON_GetStringValue(value->json);
    origin->kind = ORIGIN_POINT;
    if (!word)
        return value_numbers(value, allowed, 2, origin->point);
    for (size_t i = 0; ORIGIN_NAMES[i]; i++) {
        origin->kind = (OriginKind)(ORIGIN_CENTER + i);
        if (text_equal_nocase(word, ORIGIN_NAMES[i]))
            return true;
    }
    return value_reject(value, "%s, not \"%.40s\"", allowed, word);
}

void settings_read_origin(const Value *value, Settings *settings) {
    OriginChoice origin = {0};
    if (!read_origin_choice(value, &origin))
        return;
    settings->is_origin_outranked = settings->this_layer.has_origins;
    settings->this_layer.has_origin = true;
    if (!settings->is_origin_outranked)
        settings->origin = origin;
}

void settings_read_origins(const Value *value, Settings *settings) {
    if (!has_one_for_each_image(value, settings->sprite, "one [x, y]"))
        return;
    size_t index = 0;
    for (const cJSON *item = value->json->child; item; item = item->next) {
        const Value point = value_item(value, item, index++);
        if (!value_numbers(&point, "[x, y]", 2, (double[2]){0}))
            return;
    }
    settings->origin = (OriginChoice){ORIGIN_LIST, .list = value->json};
    settings->this_layer.has_origins = true;
    settings->is_origin_outranked = settings->this_layer.has_origin;
}

void settings_read_scale(const Value *value, Settings *settings) {
    settings->sprite->scale = value->number;
    settings->this_layer.has_scale = settings->sprite->info.has_own_size = true;
    settings->is_scale_outranked = settings->this_layer.has_height;
    if (!settings->is_scale_outranked)
        settings->height = 0;
}

void settings_read_height(const Value *value, Settings *settings) {
    settings->height = value->number;
    settings->this_layer.has_height = settings->sprite->info.has_own_size = true;
    settings->is_scale_outranked = settings->this_layer.has_scale;
}

void settings_read_aspect(const Value *value, Settings *settings) {
    settings->sprite->aspect = value->number;
}

cJSON *settings_write_scale(const Sprite *sprite) {
    return cJSON_CreateNumber(sprite->scale);
}

cJSON *settings_write_aspect(const Sprite *sprite) {
    return cJSON_CreateNumber(sprite->aspect);
}

// The point is in the pixels of the sprite's file.
static void set_origin(const Sprite *sprite, size_t image, double x, double y) {
    sprite->images.items[image].info.origin[0] = x * sprite->resolution[0];
    sprite->images.items[image].info.origin[1] = y * sprite->resolution[1];
}

static void set_listed_origins(const Sprite *sprite, const cJSON *list) {
    size_t image = 0;
    for (const cJSON *point = list->child; point; point = point->next)
        set_origin(sprite, image++, point->child->valuedouble, point->child->next->valuedouble);
}

// Puts each origin halfway across its image, and this fraction of the way down.
static void center_origins(const Sprite *sprite, double fraction_down) {
    for (size_t i = 0; i < sprite->images.count; i++) {
        wisp_image_info *image = &sprite->images.items[i].info;
        image->origin[0] = image->width / 2.0;
        image->origin[1] = image->height * fraction_down;
    }
}

static bool has_own_origins(const Sprite *sprite) {
    for (size_t i = 0; i < sprite->images.count; i++) {
        const wisp_image_info *image = &sprite->images.items[i].info;
        if (image->origin[0] != image->width / 2.0 || image->origin[1] != image->height / 2.0)
            return true;
    }
    return false;
}

// Every origin moves by the same distance, so the images keep their places relative to each other.
// Images of different sizes that have no origins of their own are first stood on one line.
static void move_origins_to_feet(Settings *settings) {
    const Sprite *sprite = settings->sprite, *first_skin = settings->first_skin;
    if (first_skin) {
        for (size_t i = 0; i < MIN(sprite->images.count, first_skin->images.count); i++)
            memcpy(sprite->images.items[i].info.origin, first_skin->images.items[i].info.origin,
                   sizeof(double[2]));
        return;
    }
    if (!has_own_origins(sprite))
        center_origins(sprite, 1);
    VisibleExtent extent;
    settings->is_invisible = !measure_visible(sprite, &extent);
    for (size_t i = 0; !settings->is_invisible && i < sprite->images.count; i++) {
        double *origin = sprite->images.items[i].info.origin;
        origin[0] += (extent.feet_left + extent.feet_right) / 2;
        origin[1] += extent.bottom;
    }
}

static void apply_origin(Settings *settings) {
    const Sprite *sprite = settings->sprite;
    const OriginChoice *origin = &settings->origin;
    switch (origin->kind) {
    case ORIGIN_FROM_FILE:
        break;
    case ORIGIN_CENTER:
        center_origins(sprite, 0.5);
        break;
    case ORIGIN_TOP:
        center_origins(sprite, 0);
        break;
    case ORIGIN_BOTTOM:
        center_origins(sprite, 1);
        break;
    case ORIGIN_FEET:
        move_origins_to_feet(settings);
        break;
    case ORIGIN_POINT:
        for (size_t i = 0; i < sprite->images.count; i++)
            set_origin(sprite, i, origin->point[0], origin->point[1]);
        break;
    case ORIGIN_LIST:
        set_listed_origins(sprite, origin->list);
        break;
    }
}

static void apply_lift(const Settings *settings) {
    // A format's default for `lift` must not move an origin that the user has placed.
    if (!settings->lifts || (!settings->has_lift && settings->origin.kind != ORIGIN_FROM_FILE))
        return;
    for (size_t i = 0; i < settings->sprite->images.count; i++) {
        Image *image = &settings->sprite->images.items[i];
        image->info.origin[1] = MAX(image->info.origin[1], image->trim.y + image->trim.height);
    }
}

static void apply_height(Settings *settings) {
    Sprite *sprite = settings->sprite;
    if (settings->first_skin) {
        sprite->scale = settings->first_skin->scale;
        return;
    }
    VisibleExtent extent;
    settings->is_invisible = !measure_visible(sprite, &extent);
    if (settings->is_invisible)
        return;
    const double rows = (extent.bottom - extent.top) / sprite->resolution[1];
    const double scale = settings->height / (rows * sprite->aspect);
    sprite->scale = CLAMP(scale, SMALLEST_POSITIVE_SETTING, LARGEST_SETTING);
}

void settings_place_images(Settings *settings) {
    apply_origin(settings);
    apply_lift(settings);
    if (settings->height > 0)
        apply_height(settings);
}
