#include "engine/hud/elements.h"

static Element *find(const Elements *elements, const char *name) {
    for (size_t i = 0; i < elements->list.count; i++)
        if (text_equal(elements->list.items[i].name, name))
            return &elements->list.items[i];
    return NULL;
}

static void free_element(const Elements *elements, Element *element) {
    wisp_destroy_playback(elements->hud, element->playback);
    free(element->name);
    free((char *)element->look.region);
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
    Element fresh = {.name = string_copy(name),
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
        MUST_PUSH(elements->list, fresh);
    }
    return true;
}

bool elements_remove(Elements *elements, const char *name) {
    const size_t before = elements->list.count;
    for (size_t i = before; i-- > 0;) {
        if (!name || text_equal(elements->list.items[i].name, name)) {
            free_element(elements, &elements->list.items[i]);
            ARRAY_REMOVE(elements->list, i);
        }
    }
    return !name || elements->list.count < before;
}

void elements_free(Elements *elements) {
    elements_remove(elements, NULL);
    free(elements->list.items);
}

void elements_draw(const Elements *elements, Overlay *overlay, bool is_overlay) {
    const wisp_screen screen =
        wisp_fit_screen((int32_t)overlay->width, (int32_t)overlay->height, elements->virtual_width,
                        elements->virtual_height, elements->scales_by_wholes);
    for (size_t i = 0; i < elements->list.count; i++) {
        const Element *element = &elements->list.items[i];
        if (element->is_overlay == is_overlay)
            overlay_playback(overlay, elements->hud, element->playback, &screen, &element->look);
    }
}
