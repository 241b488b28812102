#include "engine/hud/elements.h"

#include "engine/level/sprite_names.h"

static void append(Elements *elements, HudElement element) {
    MUST_PUSH(elements->list, element);
    MUST(index_push(&elements->by_name, element.name));
    MUST(index_push(&elements->by_sprite, number_key(element.sprite.id)));
}

static void free_element(const Elements *elements, HudElement *element) {
    wisp_destroy_playback(elements->hud, element->playback);
    free((char *)element->keys.frame);
    free((char *)element->keys.region);
}

static void put(Elements *elements, size_t place, HudElement element) {
    elements->list.items[place] = element;
    index_change(&elements->by_name, place, element.name);
    index_change(&elements->by_sprite, place, number_key(element.sprite.id));
}

static bool is_playing(const Elements *elements, const HudElement *element, wisp_sprite sprite,
                       int32_t frame) {
    const wisp_playback_info *playing = wisp_get_playback(elements->hud, element->playback);
    return playing && element->sprite.id == sprite.id && playing->frame == frame;
}

// Returns false for an unknown frame, which the library logs.
static bool start_playback(const Elements *elements, HudElement *element, int32_t frame) {
    if (wisp_create_playback(elements->hud, element->sprite, element->keys.clock,
                             &element->playback) != WISP_OK)
        out_of_memory();
    return wisp_play(elements->hud, element->playback, frame) != WISP_ERROR_ARGUMENT;
}

static void apply_keys(const Elements *elements, const HudElement *element) {
    wisp_set_playback_view(elements->hud, element->playback, element->keys.view);
    wisp_set_playback_speed(elements->hud, element->playback, element->keys.speed);
    wisp_pause_playback(elements->hud, element->playback, element->keys.is_paused);
}

bool elements_set(Elements *elements, const char *name, const wisp_entity *entity,
                  ElementKeys keys) {
    keys.frame = keys.frame ? string_copy(keys.frame) : NULL;
    keys.region = keys.region ? string_copy(keys.region) : NULL;
    HudElement fresh = {.name = name_key(name),
                        .sprite = entity->animation.sprite,
                        .keys = keys,
                        .placement = {.x = entity->origin[0],
                                      .y = entity->origin[1],
                                      .scale = entity->scale,
                                      .region = keys.region,
                                      .tint = {entity->tint[0], entity->tint[1], entity->tint[2]},
                                      .alpha = entity->alpha}};
    wisp_picture trial;
    if (!start_playback(elements, &fresh, entity->animation.frame) ||
        wisp_make_picture(elements->hud, fresh.playback, NULL, &fresh.placement, &trial) ==
            WISP_ERROR_ARGUMENT) {
        free_element(elements, &fresh);
        return false;
    }
    const size_t place = index_find(&elements->by_name, fresh.name);
    if (place == INDEX_NONE) {
        apply_keys(elements, &fresh);
        append(elements, fresh);
        return true;
    }
    HudElement *old = &elements->list.items[place];
    if (old->keys.clock == keys.clock &&
        is_playing(elements, old, fresh.sprite, entity->animation.frame)) {
        const wisp_playback unused = fresh.playback;
        fresh.playback = old->playback;
        old->playback = unused;
    }
    apply_keys(elements, &fresh);
    free_element(elements, old);
    put(elements, place, fresh);
    return true;
}

void elements_replace_sprite(Elements *elements, wisp_sprite old, wisp_sprite sprite) {
    const IndexList showing = index_find_all(&elements->by_sprite, number_key(old.id));
    for (size_t i = 0; i < showing.count; i++) {
        HudElement element = elements->list.items[showing.items[i]];
        int32_t frame;
        if (!element.keys.frame ||
            !frame_number(elements->library, sprite, element.keys.frame, &frame))
            frame = 0;
        if (is_playing(elements, &element, sprite, frame))
            continue;
        wisp_destroy_playback(elements->hud, element.playback);
        element.sprite = sprite;
        start_playback(elements, &element, frame);
        apply_keys(elements, &element);
        put(elements, showing.items[i], element);
    }
    free(showing.items);
}

static void close_gaps(Elements *elements) {
    const size_t count = elements->list.count;
    elements->list.count = elements->gaps = 0;
    index_free(&elements->by_name);
    index_free(&elements->by_sprite);
    for (size_t i = 0; i < count; i++)
        if (elements->list.items[i].playback.id)
            append(elements, elements->list.items[i]);
}

bool elements_remove(Elements *elements, const char *name) {
    const size_t place = index_find(&elements->by_name, name_key(name));
    if (place == INDEX_NONE)
        return false;
    free_element(elements, &elements->list.items[place]);
    put(elements, place, (HudElement){0});
    if (++elements->gaps > elements->list.count / 2)
        close_gaps(elements);
    return true;
}

void elements_clear(Elements *elements) {
    for (size_t i = 0; i < elements->list.count; i++)
        free_element(elements, &elements->list.items[i]);
    elements->list.count = 0;
    close_gaps(elements);
}

void elements_free(Elements *elements) {
    elements_clear(elements);
    free(elements->list.items);
}

void elements_draw(const Elements *elements, Overlay *overlay, bool is_overlay) {
    const wisp_screen screen =
        wisp_fit_screen((int32_t)overlay->width, (int32_t)overlay->height, elements->virtual_width,
                        elements->virtual_height, elements->has_integer_scale);
    for (size_t i = 0; i < elements->list.count; i++) {
        const HudElement *element = &elements->list.items[i];
        if (element->playback.id && element->keys.is_overlay == is_overlay)
            overlay_playback(overlay, elements->hud, element->playback, &screen,
                             &element->placement);
    }
}
