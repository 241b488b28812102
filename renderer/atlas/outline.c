#include "renderer/atlas/outline.h"

#include "sprites/data/rows.h"

enum { ALONG_X, ALONG_Y, ALONG_SUM, ALONG_DIFFERENCE };

// The smallest cut, as a fraction of the box's shorter side. A smaller one saves under 1% of the
// pixels.
static const float MIN_CUT = 0.125F;

void texel_bounds_add_row(TexelBounds *bounds, const Rgba *texels, int32_t count, int32_t x,
                          int32_t y, int32_t side) {
    const VisibleSpan span = find_visible_span(texels, count);
    if (span.first == span.end)
        return;
    const int32_t left = x + span.first * side, right = x + span.end * side, bottom = y + side;
    const TexelBounds row = {{left, y, left + y, left - bottom},
                             {right, bottom, right + bottom, right - y}};
    const bool is_first = bounds->min[ALONG_X] == bounds->max[ALONG_X];
    for (int i = 0; i < 4; i++) {
        bounds->min[i] = is_first ? row.min[i] : MIN(bounds->min[i], row.min[i]);
        bounds->max[i] = is_first ? row.max[i] : MAX(bounds->max[i], row.max[i]);
    }
}

// Returns how far a corner of `box` lies outside the same corner of `inner`, as the sum of the
// horizontal and vertical distances.
static float overhang(Box2 inner, Box2 box, int corner) {
    return (corner & 1 ? box.right - inner.right : inner.left - box.left) +
           (corner & 2 ? box.bottom - inner.bottom : inner.top - box.top);
}

float outline_max_cut(const Outline *outline, Box2 box, int corner) {
    return (float)outline->cuts[corner] + overhang(outline->box, box, corner);
}

Outline outline_cut(Box2 box, const float cuts[CORNERS]) {
    const float width = box.right - box.left, height = box.bottom - box.top;
    Outline outline = {.box = box};
    for (int i = 0; i < CORNERS; i++) {
        const float room =
            MIN(width - (float)outline.cuts[i ^ 1], height - (float)outline.cuts[i ^ 2]);
        const float cut = MIN(cuts[i], MIN(room, UINT16_MAX));
        outline.cuts[i] = cut > 0 && cut >= MIN_CUT * MIN(width, height) ? (uint16_t)cut : 0;
    }
    return outline;
}

Outline outline_of(const TexelBounds *bounds, float margin, float scale, Box2 limits) {
    const int32_t left = bounds->min[ALONG_X], right = bounds->max[ALONG_X];
    const int32_t top = bounds->min[ALONG_Y], bottom = bounds->max[ALONG_Y];
    const Box2 whole = {((float)left - margin) * scale, ((float)top - margin) * scale,
                        ((float)right + margin) * scale, ((float)bottom + margin) * scale};
    const Box2 box = box_intersection(whole, limits);
    if (left == right || box_is_empty(box))
        return (Outline){0};
    float cuts[CORNERS] = {(float)(bounds->min[ALONG_SUM] - left - top),
                           (float)(right - top - bounds->max[ALONG_DIFFERENCE]),
                           (float)(bounds->min[ALONG_DIFFERENCE] - left + bottom),
                           (float)(right + bottom - bounds->max[ALONG_SUM])};
    for (int i = 0; i < CORNERS; i++)
        cuts[i] = cuts[i] * scale + overhang(whole, box, i);
    return outline_cut(box, cuts);
}
