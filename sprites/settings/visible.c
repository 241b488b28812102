#include "sprites/settings/visible.h"

#include <math.h>

static void add_image(VisibleExtent *extent, const Image *image, wisp_blend blend) {
    const VisibleRows rows = image->visible[blend];
    if (rows.first == rows.end)
        return;
    extent->top = fmin(extent->top, rows.first - image->info.origin[1]);
    const double bottom = rows.end - image->info.origin[1];
    if (bottom < extent->bottom)
        return;
    if (bottom > extent->bottom)
        *extent = (VisibleExtent){extent->top, bottom, INFINITY, -INFINITY};
    extent->feet_left = fmin(extent->feet_left, rows.feet_left - image->info.origin[0]);
    extent->feet_right = fmax(extent->feet_right, rows.feet_right - image->info.origin[0]);
}

bool measure_visible(const Sprite *sprite, VisibleExtent *extent) {
    *extent = (VisibleExtent){.top = INFINITY, .bottom = -INFINITY};
    for (size_t i = 0; i < sprite->images.count; i++)
        add_image(extent, &sprite->images.items[i], sprite->info.blend);
    return extent->top < extent->bottom;
}
