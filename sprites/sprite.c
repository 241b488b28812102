#include "sprites/sprite.h"

#include "sprites/timeline.h"

#include <math.h>
#include <stdlib.h>

Sprite *sprite_create(void) {
    Sprite *sprite = malloc(sizeof *sprite);
    if (sprite)
        *sprite = (Sprite){
            .info = {.blend = WISP_BLEND_ALPHA, .orientation = WISP_ORIENT_PARALLEL, .scale = 1}};
    return sprite;
}

void sprite_destroy(Sprite *sprite) {
    if (!sprite)
        return;
    sprite_drop_pixels(sprite);
    free(sprite->images.items);
    sequences_free(&sprite->sequences);
    sprite_free_regions(sprite);
    free(sprite->regions.items);
    warnings_free(&sprite->warnings);
    free(sprite);
}

void sprite_drop_pixels(Sprite *sprite) {
    for (size_t i = 0; i < sprite->images.count; i++) {
        Image *image = &sprite->images.items[i];
        free(image->pixels);
        image->pixels = NULL;
        image->info.pixels = NULL;
    }
}

void sprite_free_regions(Sprite *sprite) {
    while (sprite->regions.count > 0)
        free((char *)sprite->regions.items[--sprite->regions.count].name);
}

void sequences_free(Sequences *sequences) {
    for (size_t i = 0; i < sequences->count; i++) {
        free((char *)sequences->items[i].info.name);
        free(sequences->items[i].cells);
        free(sequences->items[i].beats);
    }
    free(sequences->items);
    *sequences = (Sequences){0};
}

Image *sprite_add_image(Sprite *sprite, int32_t width, int32_t height, Report *report) {
    const Image image = {
        .info = {.width = width,
                 .height = height,
                 .origin = {width / 2.0, height / 2.0},
                 .duration_ms = DEFAULT_DURATION_MS},
        .pixels = calloc((size_t)width * height, sizeof(Rgba)),
    };
    if (image.pixels && ARRAY_PUSH(sprite->images, image))
        return &sprite->images.items[sprite->images.count - 1];
    free(image.pixels);
    report_no_memory(report);
    return NULL;
}

Sequence *sequences_add(Sequences *sequences, const wisp_sequence_info *info, Report *report) {
    const uint32_t stored = stored_views(info->rotations, info->mirror);
    Sequence sequence = {.info = *info, .steps = (info->to - info->from + 1) / stored};
    sequence.info.name = text_copy(info->name ? info->name : "");
    sequence.cells = malloc((size_t)info->rotations * sequence.steps * sizeof(Cell));
    if (!sequence.info.name || !sequence.cells || !ARRAY_PUSH(*sequences, sequence)) {
        free((char *)sequence.info.name);
        free(sequence.cells);
        report_no_memory(report);
        return NULL;
    }
    for (uint32_t view = 0; view < info->rotations; view++) {
        const bool flipped = view >= stored;
        const uint32_t block = flipped ? info->rotations - view : view;
        for (uint32_t step = 0; step < sequence.steps; step++)
            sequence.cells[view * sequence.steps + step] =
                (Cell){(uint16_t)(info->from + block * sequence.steps + step), flipped};
    }
    return &sequences->items[sequences->count - 1];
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
        for (uint32_t cell = 0; cell < sequence->info.rotations * sequence->steps; cell++)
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
    sprite->info.region_count = (uint32_t)sprite->regions.count;
    return true;
}
