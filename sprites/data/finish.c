#include "sprites/data/finish.h"

#include "sprites/data/stance.h"
#include "sprites/data/timeline.h"

#include <math.h>

// Gives the part of an image that counts toward some bounds.
typedef wisp_rect ImagePart(const Sprite *sprite, const Image *image);

static wisp_rect whole_part(const Sprite *sprite, const Image *image) {
    (void)sprite;
    return (wisp_rect){0, 0, image->info.width, image->info.height};
}

// A faint halo or a black background must not count in the height, or the sprite would float.
static wisp_rect visible_part(const Sprite *sprite, const Image *image) {
    const VisibleRows rows = image->visible[sprite->info.blend];
    return (wisp_rect){image->trim.x, rows.first, rows.first < rows.end ? image->trim.width : 0,
                       rows.end - rows.first};
}

static void widen_bounds(wisp_bounds *bounds, const Sprite *sprite, Cell cell, ImagePart *part) {
    const wisp_image_info *image = &sprite->images.items[cell.image].info;
    const wisp_rect rect = part(sprite, &sprite->images.items[cell.image]);
    if (rect.width == 0)
        return;
    const double pixel_width = sprite->info.scale, pixel_height = pixel_width * sprite->info.aspect;
    const float left = (float)((image->origin[0] - rect.x) * pixel_width);
    const float right = (float)((rect.x + rect.width - image->origin[0]) * pixel_width);
    const float up = (float)((image->origin[1] - rect.y) * pixel_height);
    const float down = (float)((rect.y + rect.height - image->origin[1]) * pixel_height);
    bounds->left = fmaxf(bounds->left, cell.flipped ? right : left);
    bounds->right = fmaxf(bounds->right, cell.flipped ? left : right);
    bounds->up = fmaxf(bounds->up, up);
    bounds->down = fmaxf(bounds->down, down);
}

static wisp_bounds measure_bounds(const Sprite *sprite, ImagePart *part) {
    wisp_bounds bounds = {-INFINITY, -INFINITY, -INFINITY, -INFINITY, 0};
    for (size_t i = 0; i < sprite->images.count; i++)
        widen_bounds(&bounds, sprite, (Cell){.image = (uint16_t)i}, part);
    for (size_t i = 0; i < sprite->sequences.count; i++) {
        const Sequence *sequence = &sprite->sequences.items[i];
        for (uint32_t cell = 0; cell < sequence->info.rotations * sequence->info.steps; cell++)
            if (sequence->cells[cell].flipped)
                widen_bounds(&bounds, sprite, sequence->cells[cell], part);
    }
    bounds.radius = hypotf(fmaxf(bounds.left, bounds.right), fmaxf(bounds.up, bounds.down));
    return bounds;
}

bool sprite_finish(Sprite *sprite, Report *report) {
    for (size_t i = 0; i < sprite->sequences.count; i++)
        if (!timeline_build(&sprite->sequences.items[i], sprite->images.items, report))
            return false;
    for (size_t i = 0; i < sprite->images.count; i++)
        sprite->images.items[i].info.name = sprite->images.items[i].name;
    for (size_t i = 0; i < sprite->sequences.count; i++)
        sprite->sequences.items[i].stance = measure_stance(sprite, &sprite->sequences.items[i]);
    sprite->info.scale = sprite->scale / sprite->resolution[0];
    sprite->info.aspect = sprite->aspect * sprite->resolution[0] / sprite->resolution[1];
    sprite->info.bounds = measure_bounds(sprite, whole_part);
    const wisp_bounds visible = measure_bounds(sprite, visible_part);
    sprite->info.visible = visible.up > -INFINITY ? visible : sprite->info.bounds;
    sprite->info.image_count = (uint32_t)sprite->images.count;
    sprite->info.sequence_count = (uint32_t)sprite->sequences.count;
    sprite->info.layer_count = (uint32_t)sprite->layers.count;
    sprite->info.skin_count = (uint32_t)sprite->skins.count;
    sprite->info.skins = (const char *const *)sprite->skins.items;
    sprite->info.region_count = (uint32_t)sprite->regions.count;
    return true;
}
