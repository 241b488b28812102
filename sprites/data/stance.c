#include "sprites/data/stance.h"

#include <math.h>

// A gap in an image's base parts two feet if the image is less than this many times as high.
enum { GAPS_IN_HEIGHT = 16 };

Stance measure_stance(const Sprite *sprite, const Sequence *sequence) {
    const wisp_orientation orientation = sprite->info.orientation;
    // The part of the base that all images share, in pixels to the right of the origin.
    double left = -INFINITY, right = INFINITY;
    bool has_two_feet = false;
    for (size_t i = 0; i < (size_t)sequence->info.rotations * sequence->info.steps; i++) {
        const Cell cell = sequence->cells[i];
        const Image *image = &sprite->images.items[cell.image];
        const VisibleRows rows = image->visible[sprite->info.blend];
        if (rows.first == rows.end)
            continue;
        const double from = rows.base_left - image->info.origin[0];
        const double to = rows.base_right - image->info.origin[0];
        left = fmax(left, cell.flipped ? -to : from);
        right = fmin(right, cell.flipped ? -from : to);
        has_two_feet |= rows.base_gap * GAPS_IN_HEIGHT > rows.end - rows.first;
    }
    if (isinf(left) || (!is_upright(orientation) && orientation != WISP_ORIENT_PARALLEL))
        return (Stance){0};
    // The views of a sequence can share only a foot that is on the axis which they turn about.
    const bool turns = sequence->info.rotations > 1;
    const bool shares_foot = turns ? left <= 0 && right >= 0 : left <= right;
    if (is_upright(orientation) && (has_two_feet || !shares_foot))
        return (Stance){.is_wide = true};
    const double middle = (left + right) / 2;
    return (Stance){.foot = turns || fabs(middle) <= (right - left) / 4 ? 0 : (float)middle};
}
