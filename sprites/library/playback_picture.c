// Places what a playback shows on a virtual screen.
#include "sprites/library/playback.h"

#include "common/writer.h"

#include <math.h>

enum { PLACEHOLDER_SIDE = 32 };

wisp_screen wisp_fit_screen(int32_t viewport_width, int32_t viewport_height, float virtual_width,
                            float virtual_height, bool whole_multiples) {
    const float width = (float)MAX(viewport_width, 1), height = (float)MAX(viewport_height, 1);
    if (!(virtual_width > 0 && virtual_height > 0))
        return (wisp_screen){.width = width, .height = height, .scale = 1};
    float scale = fminf(width / virtual_width, height / virtual_height);
    scale = whole_multiples && scale > 1 ? floorf(scale) : scale;
    // The safe area begins on a pixel's edge, so that hard texels come out even.
    const float left = floorf(fmaxf(width - virtual_width * scale, 0) / 2 + 1e-3F);
    const float top = floorf(fmaxf(height - virtual_height * scale, 0) / 2 + 1e-3F);
    return (wisp_screen){.width = virtual_width,
                         .height = virtual_height,
                         .scale = scale,
                         .margin_x = left / scale,
                         .margin_y = top / scale};
}

wisp_element wisp_make_element(float x, float y) {
    return (wisp_element){.x = x, .y = y, .scale = 1, .tint = {1, 1, 1}, .alpha = 1};
}

static void log_unknown_region(const wisp_hud *hud, Playback *playback, const Sprite *sprite,
                               const char *name) {
    const Hash key = hash_text((Hash){0}, name);
    if (hash_equal(key, playback->last_bad_region))
        return;
    playback->last_bad_region = key;
    Writer known = {0};
    for (size_t i = 0; i < sprite->regions.count; i++)
        write_format(&known, "%s%s", i ? ", " : "", sprite->regions.items[i].name);
    host_log(&hud->library->host, WISP_LOG_ERROR,
             "%s: there is no region \"%s\"; it has %s (wisp_make_picture: element->region)",
             sprite->info.name, name, known.size ? writer_text(&known) : "none");
    writer_free(&known);
}

static wisp_picture place(const wisp_screen *screen, const wisp_element *element,
                          wisp_sprite sprite, float width, float height) {
    const wisp_screen pixels = {.scale = 1};
    screen = screen ? screen : &pixels;
    const float scale = screen->scale * element->scale;
    return (wisp_picture){
        .sprite = sprite,
        .x = element->x * screen->scale + roundf(screen->margin_x * screen->scale),
        .y = element->y * screen->scale + roundf(screen->margin_y * screen->scale),
        .width = width * scale,
        .height = height * scale,
        .color = {element->tint[0], element->tint[1], element->tint[2], element->alpha}};
}

wisp_status wisp_make_picture(wisp_hud *hud, wisp_playback playback, const wisp_screen *screen,
                              const wisp_element *element, wisp_picture *picture) {
    if (picture)
        *picture = (wisp_picture){0};
    if (!element || !picture)
        return REFUSE_ARGUMENT(hud_host(hud), "%s is null", element ? "picture" : "element");
    Playback *found = hud_playback(hud, playback);
    const PlaybackFrame shown = playback_frame(hud, found);
    if (!shown.sprite) {
        if (found && found->sprite.id)
            *picture = place(screen, element, found->sprite, PLACEHOLDER_SIDE, PLACEHOLDER_SIDE);
        return WISP_ERROR_NOT_LOADED;
    }
    const wisp_region_info *region =
        element->region ? sprite_find_region(shown.sprite, element->region) : NULL;
    if (element->region && !region) {
        log_unknown_region(hud, found, shown.sprite, element->region);
        return WISP_ERROR_ARGUMENT;
    }
    const wisp_image_info *image = &shown.sprite->images.items[shown.cell.image].info;
    const wisp_rect part = region ? region->rect : (wisp_rect){0, 0, image->width, image->height};
    const double scale = shown.sprite->info.scale;
    *picture = place(screen, element, found->sprite, (float)(part.width * scale),
                     (float)(part.height * scale * shown.sprite->info.aspect));
    picture->source = region ? part : (wisp_rect){0};
    picture->image = shown.cell.image;
    picture->next_image = shown.next_cell.image;
    picture->fade = shown.progress;
    picture->mirrored = shown.cell.flipped;
    return WISP_OK;
}
