#include "renderer/atlas/outline.h"

#include "sprites/data/rows.h"

enum { ALONG_X, ALONG_Y, ALONG_SUM, ALONG_DIFFERENCE };

// Of the box's shorter side. A smaller cut saves under a hundredth of the pixels.
static const float LEAST_CUT = 0.125F;

void hull_add_row(Hull *hull, const Rgba *texels, int32_t count, int32_t x, int32_t y,
                  int32_t side) {
    const VisibleSpan span = find_visible_span(texels, count);
    if (span.first == span.end)
        return;
    const int32_t left = x + span.first * side, right = x + span.end * side, bottom = y + side;
    const Hull row = {{left, y, left + y, left - bottom},
                      {right, bottom, right + bottom, right - y}};
    const bool is_first = hull->least[ALONG_X] == hull->most[ALONG_X];
    for (int i = 0; i < 4; i++) {
        hull->least[i] = is_first ? row.least[i] : MIN(hull->least[i], row.least[i]);
        hull->most[i] = is_first ? row.most[i] : MAX(hull->most[i], row.most[i]);
    }
}

// How far the corner of `box` lies outside that of `inner`, across and down added up.
static float overhang(Box inner, Box box, int corner) {
    return (corner & 1 ? box.right - inner.right : inner.left - box.left) +
           (corner & 2 ? box.bottom - inner.bottom : inner.top - box.top);
}

float outline_spares(const Outline *outline, Box box, int corner) {
    return (float)outline->cuts[corner] + overhang(outline->box, box, corner);
}

Outline outline_cut(Box box, const float cuts[CORNERS]) {
    const float width = box.right - box.left, height = box.bottom - box.top;
    Outline outline = {.box = box};
    for (int i = 0; i < CORNERS; i++) {
        const float room =
            MIN(width - (float)outline.cuts[i ^ 1], height - (float)outline.cuts[i ^ 2]);
        const float cut = MIN(cuts[i], MIN(room, UINT16_MAX));
        outline.cuts[i] = cut > 0 && cut >= LEAST_CUT * MIN(width, height) ? (uint16_t)cut : 0;
    }
    return outline;
}

Outline outline_of(const Hull *hull, float margin, float scale, Box limits) {
    const int32_t left = hull->least[ALONG_X], right = hull->most[ALONG_X];
    const int32_t top = hull->least[ALONG_Y], bottom = hull->most[ALONG_Y];
    const Box whole = {((float)left - margin) * scale, ((float)top - margin) * scale,
                       ((float)right + margin) * scale, ((float)bottom + margin) * scale};
    const Box box = box_within(whole, limits);
    if (left == right || box_is_empty(box))
        return (Outline){0};
    float cuts[CORNERS] = {(float)(hull->least[ALONG_SUM] - left - top),
                           (float)(right - top - hull->most[ALONG_DIFFERENCE]),
                           (float)(hull->least[ALONG_DIFFERENCE] - left + bottom),
                           (float)(right + bottom - hull->most[ALONG_SUM])};
    for (int i = 0; i < CORNERS; i++)
        cuts[i] = cuts[i] * scale + overhang(whole, box, i);
    return outline_cut(box, cuts);
}
