#include "engine/hud/elements.h"

static Element *find(const Elements *elements, const char *name) {
    const size_t place = index_find(&elements->by_name, name_key(name));
    return place != NOWHERE ? &elements->list.items[place] : NULL;
}

static void append(Elements *elements, Element element) {
    MUST_PUSH(elements->list, element);
    index_push(&elements->by_name, element.name);
}

static void free_element(const Elements *elements, Element *element) {
    wisp_destroy_playback(elements->hud, element->playback);
    free((char *)element->look.region);
    *element = (Element){0};
}

static bool plays_the_same(const Elements *elements, const Element *old, const Element *fresh,
                           int32_t frame) {
    const wisp_playback_info *playing =
        old ? wisp_get_playback(elements->hud, old->playback) : NULL;
    return playing && old->sprite.id == fresh->sprite.id && old->clock == fresh->clock &&
           playing->frame == frame;
}

bool elements_set(Elements *elements, const char *name, const wisp_entity *entity,
                  const ElementKeys *keys) {
    wisp_hud *hud = elements->hud;
    Element fresh = {.name = name_key(name),
                     .sprite = entity->animation.sprite,
                     .clock = keys->clock,
                     .look = {.x = entity->origin[0],
                              .y = entity->origin[1],
                              .scale = entity->scale,
                              .region = keys->region ? string_copy(keys->region) : NULL,
                              .tint = {entity->tint[0], entity->tint[1], entity->tint[2]},
                              .alpha = entity->alpha},
                     .is_overlay = keys->is_overlay};
    if (wisp_create_playback(hud, fresh.sprite, fresh.clock, &fresh.playback) != WISP_OK)
        out_of_memory();
    wisp_picture trial;
    if (wisp_play(hud, fresh.playback, entity->animation.frame) == WISP_ERROR_ARGUMENT ||
        wisp_make_picture(hud, fresh.playback, NULL, &fresh.look, &trial) == WISP_ERROR_ARGUMENT) {
        free_element(elements, &fresh);
        return false;
    }
    Element *old = find(elements, name);
    if (plays_the_same(elements, old, &fresh, entity->animation.frame)) {
        const wisp_playback unused = fresh.playback;
        fresh.playback = old->playback;
        old->playback = unused;
    }
    wisp_set_playback_view(hud, fresh.playback, keys->view);
    wisp_set_playback_speed(hud, fresh.playback, keys->speed);
    wisp_pause_playback(hud, fresh.playback, keys->is_paused);
    if (old) {
        free_element(elements, old);
        *old = fresh;
    } else {
        append(elements, fresh);
    }
    return true;
}

static void close_gaps(Elements *elements) {
    const size_t count = elements->list.count;
    elements->list.count = elements->gaps = 0;
    index_free(&elements->by_name);
    for (size_t i = 0; i < count; i++)
        if (elements->list.items[i].playback.id)
            append(elements, elements->list.items[i]);
}

bool elements_remove(Elements *elements, const char *name) {
    Element *element = find(elements, name);
    if (!element)
        return false;
    free_element(elements, element);
    index_change(&elements->by_name, (size_t)(element - elements->list.items), (Hash){0});
    if (++elements->gaps > elements->list.count / 2)
        close_gaps(elements);
    return true;
}

void elements_clear(Elements *elements) {
    for (size_t i = 0; i < elements->list.count; i++)
        free_element(elements, &elements->list.items[i]);
    close_gaps(elements);
}

void elements_free(Elements *elements) {
    elements_clear(elements);
    free(elements->list.items);
}

void elements_draw(const Elements *elements, Overlay *overlay, bool is_overlay) {
    const wisp_screen screen =
        wisp_fit_screen((int32_t)overlay->width, (int32_t)overlay->height, elements->virtual_width,
                        elements->virtual_height, elements->scales_by_wholes);
    for (size_t i = 0; i < elements->list.count; i++) {
        const Element *element = &elements->list.items[i];
        if (element->playback.id && element->is_overlay == is_overlay)
            overlay_playback(overlay, elements->hud, element->playback, &screen, &element->look);
    }
}
