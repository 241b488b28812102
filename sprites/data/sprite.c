#include "sprites/data/sprite.h"

#include "common/allocator.h"

#include <assert.h>
#include <stdatomic.h>
#include <string.h>

Sprite *sprite_create(void) {
    Sprite *sprite = memory_allocate(sizeof *sprite);
    if (sprite)
        *sprite = (Sprite){.info = {.blend = WISP_BLEND_ALPHA,
                                    .orientation = WISP_ORIENT_PARALLEL,
                                    .compress = true},
                           .scale = 1,
                           .aspect = 1,
                           .resolution = {1, 1},
                           .normal_strength = 1,
                           .references = 1};
    return sprite;
}

Sprite *sprite_retain(Sprite *sprite) {
    assert(sprite->references > 0);
    sprite->references++;
    return sprite;
}

void sprite_leave_backlog(Sprite *sprite) {
    if (!sprite->backlog)
        return;
    assert(sprite->backlog->bytes >= sprite_pixel_bytes(sprite));
    sprite->backlog->bytes -= sprite_pixel_bytes(sprite);
    sprite->backlog = NULL;
}

void image_free_pixels(Image *image) {
    if (!image->is_external)
        memory_free(image->pixels);
    image->pixels = NULL;
    image->info.pixels = NULL;
}

void sprite_free_pixels(Sprite *sprite, size_t count) {
    sprite_leave_backlog(sprite);
    for (size_t i = 0; i < count; i++)
        image_free_pixels(&sprite->images.items[i]);
    if (sprite->external.release)
        sprite->external.release(sprite->external.user, &sprite->external.file);
    sprite->external = (ExternalBuffer){0};
}

static void free_pixels(Sprite *sprite) {
    sprite_free_pixels(sprite, sprite->images.count);
}

void sprite_release(Sprite *sprite) {
    assert(!sprite || sprite->references > 0);
    if (!sprite || --sprite->references > 0)
        return;
    free_pixels(sprite);
    for (size_t i = 0; i < sprite->images.count; i++)
        memory_free(sprite->images.items[i].name);
    memory_free(sprite->images.items);
    sequences_free(&sprite->sequences);
    for (size_t i = 0; i < sprite->regions.count; i++)
        memory_free((char *)sprite->regions.items[i].name);
    memory_free(sprite->regions.items);
    index_free(&sprite->region_index);
    for (size_t i = 0; i < sprite->layers.count; i++)
        memory_free((char *)sprite->layers.items[i].name);
    memory_free(sprite->layers.items);
    sprite_free_skins(sprite);
    memory_free(sprite->skins.items);
    warnings_free(&sprite->warnings);
    warnings_free(&sprite->notices);
    sprite_release(sprite->surface_map.sprite);
    if (sprite->decoded)
        sprite_release(sprite->decoded->sprite);
    memory_free(sprite->decoded);
    memory_free(sprite);
}

static void log_unless_known(const Warnings *messages, const Warnings *known, wisp_log_level level,
                             const wisp_host *host) {
    for (size_t i = 0; i < messages->count; i++)
        if (!known || !warnings_contain(known, messages->items[i]))
            host_log(host, level, "%s", messages->items[i]);
}

void sprite_log_messages(const Sprite *sprite, const Sprite *logged, const wisp_host *host) {
    log_unless_known(&sprite->warnings, logged ? &logged->warnings : NULL, WISP_LOG_WARNING, host);
    log_unless_known(&sprite->notices, logged ? &logged->notices : NULL, WISP_LOG_INFO, host);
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
        free_pixels(sprite);
}

bool sprites_have_same_shape(const Sprite *first, const Sprite *second) {
    bool is_same = first->images.count == second->images.count;
    for (size_t i = 0; is_same && i < first->images.count; i++) {
        const Image *a = &first->images.items[i], *b = &second->images.items[i];
        is_same = a->info.width == b->info.width && a->info.height == b->info.height &&
                  memcmp(&a->trim, &b->trim, sizeof a->trim) == 0;
    }
    return is_same;
}

static void release_lender(void *lender, const wisp_file *file) {
    (void)file;
    sprite_release(lender);
}

bool sprite_share_pixels(Sprite *to, Sprite *from) {
    if (!sprites_have_same_shape(to, from))
        return false;
    free_pixels(to);
    for (size_t i = 0; i < to->images.count; i++) {
        to->images.items[i].pixels = from->images.items[i].pixels;
        to->images.items[i].is_external = true;
        to->images.items[i].is_cropped = from->images.items[i].is_cropped;
    }
    Sprite *lender = from->external.release == release_lender ? from->external.user : from;
    to->external = (ExternalBuffer){.release = release_lender, .user = sprite_retain(lender)};
    return true;
}

bool sprite_move_pixels(Sprite *to, Sprite *from) {
    if (!sprites_have_same_shape(to, from))
        return false;
    free_pixels(to);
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

Sprite *sprite_detach_pixels(Sprite *sprite) {
    Sprite *detached = sprite_create();
    if (detached && ARRAY_RESERVE(detached->images, sprite->images.count)) {
        for (size_t i = 0; i < sprite->images.count; i++) {
            const Image *image = &sprite->images.items[i];
            detached->images.items[i] = (Image){image->info, .trim = image->trim};
        }
        detached->images.count = sprite->images.count;
        sprite_move_pixels(detached, sprite);
    } else {
        sprite_release(detached);
        detached = NULL;
    }
    free_pixels(sprite);
    return detached;
}

bool image_set_name(Image *image, const char *name, Report *report) {
    memory_free(image->name);
    image->name = text_copy(name);
    return image->name || report_no_memory(report);
}

bool image_contains_rect(const Image *image, wisp_rect rect) {
    return MIN(rect.x, rect.y) >= 0 && MIN(rect.width, rect.height) > 0 &&
           rect.width <= image->info.width - rect.x && rect.height <= image->info.height - rect.y;
}

bool sprite_add_skin(Sprite *sprite, char *name, Report *report) {
    if (name && ARRAY_PUSH(sprite->skins, name))
        return true;
    memory_free(name);
    return report_no_memory(report);
}

void sprite_free_skins(Sprite *sprite) {
    while (sprite->skins.count > 0)
        memory_free(sprite->skins.items[--sprite->skins.count]);
}

Image *sprite_add_image(Sprite *sprite, int32_t width, int32_t height, Report *report) {
    return sprite_take_image(sprite, width, height,
                             memory_zeroed((size_t)width * height, sizeof(Rgba)), report);
}

Image *sprite_add_empty_image(Sprite *sprite, int32_t width, int32_t height, Report *report) {
    const wisp_image_info info = {.width = width,
                                  .height = height,
                                  .origin = {width / 2.0, height / 2.0},
                                  .duration_ms = DEFAULT_DURATION_MS};
    if (ARRAY_PUSH(sprite->images, (Image){.info = info}))
        return &sprite->images.items[sprite->images.count - 1];
    report_no_memory(report);
    return NULL;
}

Image *sprite_take_image(Sprite *sprite, int32_t width, int32_t height, Rgba *pixels,
                         Report *report) {
    Image *image = pixels ? sprite_add_empty_image(sprite, width, height, report) : NULL;
    if (image) {
        image->pixels = pixels;
        return image;
    }
    memory_free(pixels);
    report_no_memory(report);
    return NULL;
}

Image sprite_remove_still(Sprite *sprite) {
    assert(sprite->images.count == 1 && !sprite->images.items[0].is_external);
    sequences_free(&sprite->sequences);
    sprite->repeat = 0;
    sprite->images.count = 0;
    memory_free(sprite->images.items[0].name);
    sprite->images.items[0].name = NULL;
    return sprite->images.items[0];
}

bool count_region(size_t *tried, Report *report) {
    if (++*tried > MAX_REGIONS)
        report_warn(report, "\"regions\" past the limit of %d are left out", MAX_REGIONS);
    return *tried <= MAX_REGIONS;
}

bool sprite_contains_rect(const Sprite *sprite, wisp_rect rect) {
    for (size_t i = 0; i < sprite->images.count; i++)
        if (image_contains_rect(&sprite->images.items[i], rect))
            return true;
    return false;
}

wisp_region_info *sprite_find_region(const Sprite *sprite, const char *name) {
    const size_t position = index_find(&sprite->region_index, exact_name_key(name));
    return position == INDEX_NONE ? NULL : &sprite->regions.items[position];
}

bool sprite_set_region(Sprite *sprite, const char *name, wisp_rect rect, Report *report) {
    const size_t count = sprite->regions.count;
    wisp_region_info *known = sprite_find_region(sprite, name);
    if (known)
        known->rect = rect;
    if (known || !count_region(&(size_t){count}, report))
        return true;
    char *copy = text_copy(name);
    if (!copy || !ARRAY_RESERVE(sprite->regions, count + 1) ||
        !index_push(&sprite->region_index, exact_name_key(name))) {
        memory_free(copy);
        return report_no_memory(report);
    }
    sprite->regions.items[sprite->regions.count++] = (wisp_region_info){copy, rect};
    return true;
}
