#include "sprites/data/sprite.h"

#include "sprites/data/slab.h"
#include "sprites/data/timeline.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

Sprite *sprite_create(void) {
    Sprite *sprite = malloc(sizeof *sprite);
    if (sprite)
        *sprite = (Sprite){
            .info = {.blend = WISP_BLEND_ALPHA, .orientation = WISP_ORIENT_PARALLEL, .scale = 1}};
    return sprite;
}

Sprite *sprite_retain(Sprite *sprite) {
    sprite->holders++;
    return sprite;
}

void sprite_destroy(Sprite *sprite) {
    if (!sprite)
        return;
    if (sprite->holders > 0) {
        sprite->holders--;
        return;
    }
    sprite_drop_pixels(sprite);
    free(sprite->images.items);
    sequences_free(&sprite->sequences);
    for (size_t i = 0; i < sprite->regions.count; i++)
        free((char *)sprite->regions.items[i].name);
    free(sprite->regions.items);
    free(sprite->region_order.items);
    for (size_t i = 0; i < sprite->layers.count; i++)
        free((char *)sprite->layers.items[i].name);
    free(sprite->layers.items);
    sprite_free_skins(sprite);
    free(sprite->skins.items);
    warnings_free(&sprite->warnings);
    free(sprite);
}

uint64_t sprite_pixel_bytes(const Sprite *sprite) {
    uint64_t count = 0;
    for (size_t i = 0; i < sprite->images.count; i++) {
        const Image *image = &sprite->images.items[i];
        if (image->pixels)
            count += image->is_cropped ? (uint64_t)image->trim.width * (uint64_t)image->trim.height
                                       : (uint64_t)image->info.width * (uint64_t)image->info.height;
    }
    return count * sizeof(Rgba);
}

void sprite_join_backlog(Sprite *sprite, Backlog *backlog) {
    const uint64_t own = sprite_pixel_bytes(sprite),
                   others = atomic_fetch_add(&backlog->bytes, own);
    sprite->backlog = backlog;
    if (others > 0 && others + own > backlog->limit)
        sprite_drop_pixels(sprite);
}

void sprite_leave_backlog(Sprite *sprite) {
    if (sprite->backlog)
        sprite->backlog->bytes -= sprite_pixel_bytes(sprite);
    sprite->backlog = NULL;
}

void sprite_drop_pixels(Sprite *sprite) {
    sprite_leave_backlog(sprite);
    for (size_t i = 0; i < sprite->images.count; i++) {
        Image *image = &sprite->images.items[i];
        if (!image->is_external)
            free(image->pixels);
        image->pixels = NULL;
        image->info.pixels = NULL;
    }
    if (sprite->external.release)
        sprite->external.release(sprite->external.user, &sprite->external.file);
    sprite->external = (ExternalBuffer){0};
}

static bool are_alike(const Image *a, const Image *b) {
    return a->info.width == b->info.width && a->info.height == b->info.height &&
           memcmp(&a->trim, &b->trim, sizeof a->trim) == 0;
}

bool sprite_move_pixels(Sprite *to, Sprite *from) {
    bool fits = to->images.count == from->images.count;
    for (size_t i = 0; fits && i < to->images.count; i++)
        fits = are_alike(&to->images.items[i], &from->images.items[i]);
    if (!fits)
        return false;
    sprite_drop_pixels(to);
    sprite_leave_backlog(from);
    for (size_t i = 0; i < to->images.count; i++) {
        to->images.items[i].pixels = from->images.items[i].pixels;
        to->images.items[i].is_external = from->images.items[i].is_external;
        to->images.items[i].is_cropped = from->images.items[i].is_cropped;
        from->images.items[i].pixels = NULL;
    }
    to->external = from->external;
    from->external = (ExternalBuffer){0};
    return true;
}

bool image_holds(const Image *image, wisp_rect rect) {
    return MIN(rect.x, rect.y) >= 0 && MIN(rect.width, rect.height) > 0 &&
           rect.width <= image->info.width - rect.x && rect.height <= image->info.height - rect.y;
}

bool sprite_add_skin(Sprite *sprite, char *name, Report *report) {
    if (name && ARRAY_PUSH(sprite->skins, name))
        return true;
    free(name);
    return report_no_memory(report);
}

void sprite_free_skins(Sprite *sprite) {
    while (sprite->skins.count > 0)
        free(sprite->skins.items[--sprite->skins.count]);
}

Image *sprite_add_image(Sprite *sprite, int32_t width, int32_t height, Report *report) {
    return sprite_take_image(sprite, width, height, calloc((size_t)width * height, sizeof(Rgba)),
                             report);
}

static Image *push_image(Sprite *sprite, int32_t width, int32_t height, Rgba *pixels,
                         bool is_external, Report *report) {
    const wisp_image_info info = {.width = width,
                                  .height = height,
                                  .origin = {width / 2.0, height / 2.0},
                                  .duration_ms = DEFAULT_DURATION_MS};
    if (pixels && ARRAY_PUSH(sprite->images, (Image){info, pixels, .is_external = is_external}))
        return &sprite->images.items[sprite->images.count - 1];
    if (!is_external)
        free(pixels);
    report_no_memory(report);
    return NULL;
}

Image *sprite_take_image(Sprite *sprite, int32_t width, int32_t height, Rgba *pixels,
                         Report *report) {
    return push_image(sprite, width, height, pixels, false, report);
}

Image *sprite_add_frame(Sprite *sprite, int32_t width, int32_t height, size_t total,
                        Report *report) {
    const size_t pixels = (size_t)width * height, index = sprite->images.count;
    // The first is left out: if it turns out to be the only one, a sheet may be cut from it.
    if (index == 1)
        sprite->external = slab_borrow((total - 1) * pixels * sizeof(Rgba));
    if (!sprite->external.release)
        return sprite_add_image(sprite, width, height, report);
    Rgba *slab = (Rgba *)sprite->external.file.data;
    return push_image(sprite, width, height, slab + (index - 1) * pixels, true, report);
}

static void widen_bounds(wisp_bounds *bounds, const Sprite *sprite, Cell cell) {
    const wisp_image_info *image = &sprite->images.items[cell.image].info;
    const double scale = sprite->info.scale;
    const float left = (float)(image->origin[0] * scale);
    const float right = (float)((image->width - image->origin[0]) * scale);
    const float up = (float)(image->origin[1] * scale);
    const float down = (float)((image->height - image->origin[1]) * scale);
    bounds->left = fmaxf(bounds->left, cell.flipped ? right : left);
    bounds->right = fmaxf(bounds->right, cell.flipped ? left : right);
    bounds->up = fmaxf(bounds->up, up);
    bounds->down = fmaxf(bounds->down, down);
}

static wisp_bounds measure_bounds(const Sprite *sprite) {
    wisp_bounds bounds = {-INFINITY, -INFINITY, -INFINITY, -INFINITY, 0};
    for (size_t i = 0; i < sprite->images.count; i++)
        widen_bounds(&bounds, sprite, (Cell){.image = (uint16_t)i});
    for (size_t i = 0; i < sprite->sequences.count; i++) {
        const Sequence *sequence = &sprite->sequences.items[i];
        for (uint32_t cell = 0; cell < sequence->info.rotations * sequence->info.steps; cell++)
            if (sequence->cells[cell].flipped)
                widen_bounds(&bounds, sprite, sequence->cells[cell]);
    }
    bounds.radius = hypotf(fmaxf(bounds.left, bounds.right), fmaxf(bounds.up, bounds.down));
    return bounds;
}

bool sprite_finish(Sprite *sprite, Report *report) {
    for (size_t i = 0; i < sprite->sequences.count; i++)
        if (!timeline_build(&sprite->sequences.items[i], sprite->images.items, report))
            return false;
    sprite->info.bounds = measure_bounds(sprite);
    sprite->info.image_count = (uint32_t)sprite->images.count;
    sprite->info.sequence_count = (uint32_t)sprite->sequences.count;
    sprite->info.layer_count = (uint32_t)sprite->layers.count;
    sprite->info.skin_count = (uint32_t)sprite->skins.count;
    sprite->info.skins = (const char *const *)sprite->skins.items;
    sprite->info.region_count = (uint32_t)sprite->regions.count;
    return true;
}
