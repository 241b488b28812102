#include "engine/maps/painted/solid.h"

#include "common/array.h"

#include <stdlib.h>

bool solid_from_pixels(CollisionMask *solid, const Rgba *pixels, int32_t width, int32_t height) {
    *solid = (CollisionMask){.width = width,
                             .height = height,
                             .columns = (width + BLOCK_SIDE - 1) / BLOCK_SIDE,
                             .rows = (height + BLOCK_SIDE - 1) / BLOCK_SIDE};
    solid->blocks = calloc((size_t)solid->columns * solid->rows, sizeof(SolidBlock *));
    for (int32_t y = 0; solid->blocks && y < height; y++) {
        for (int32_t x = 0; x < width; x++) {
            if (pixels[(size_t)y * width + x].a == 0)
                continue;
            SolidBlock **block = &solid->blocks[y / BLOCK_SIDE * solid->columns + x / BLOCK_SIDE];
            *block = *block ? *block : calloc(1, sizeof **block);
            if (!*block)
                return false;
            (*block)->rows[y % BLOCK_SIDE] |= (uint64_t)1 << x % BLOCK_SIDE;
        }
    }
    return solid->blocks != NULL;
}

void solid_free(CollisionMask *solid) {
    for (int32_t i = 0; solid->blocks && i < solid->columns * solid->rows; i++)
        free(solid->blocks[i]);
    free(solid->blocks);
    *solid = (CollisionMask){0};
}

bool solid_blocks(const CollisionMask *solid, wisp_rect box) {
    if (box.x < 0 || box.x > solid->width - box.width)
        return true;
    for (int32_t y = MAX(box.y, 0); y < MIN(box.y + box.height, solid->height); y++) {
        for (int32_t x = box.x; x < box.x + box.width; x++) {
            const SolidBlock *block =
                solid->blocks[y / BLOCK_SIDE * solid->columns + x / BLOCK_SIDE];
            if (block && block->rows[y % BLOCK_SIDE] >> x % BLOCK_SIDE & 1)
                return true;
        }
    }
    return false;
}

bool body_is_blocked(const Body *body, const CollisionMask *solid, int32_t right, int32_t down) {
    const wisp_rect box = body->box;
    return solid_blocks(solid, (wisp_rect){box.x + right, box.y + down, box.width, box.height});
}

static bool try_step(Body *body, const CollisionMask *solid, int32_t right, int32_t down) {
    if (body_is_blocked(body, solid, right, down))
        return false;
    body->box.x += right;
    body->box.y += down;
    return true;
}

void body_move(Body *body, const CollisionMask *solid, float seconds) {
    for (int axis = 0; axis < 2; axis++) {
        const float distance = body->remainder[axis] + body->speed[axis] * seconds;
        const int32_t pixels = (int32_t)distance, step = distance < 0 ? -1 : 1;
        body->remainder[axis] = distance - (float)pixels;
        bool is_free = true;
        for (int32_t moved = 0; is_free && moved != pixels; moved += step)
            is_free = axis == 0 ? try_step(body, solid, step, 0) || try_step(body, solid, step, -1)
                                : try_step(body, solid, 0, step);
        if (!is_free)
            body->speed[axis] = body->remainder[axis] = 0;
    }
}
