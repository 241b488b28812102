// Asks the host for the map's light at a point.
#ifndef RENDERER_FRONT_MAP_LIGHT_H
#define RENDERER_FRONT_MAP_LIGHT_H

#include "common/array.h"
#include "renderer/front/float4.h"

#include <wisp/renderer.h>

#define FULL_MAP_LIGHT float4_all(1)

typedef struct LightParts {
    wisp_light_part items[WISP_MAX_LIGHT_PARTS];
    uint32_t count;
} LightParts;

// The view must have a styled_light.
static inline LightParts light_parts_at(const wisp_view *view, const float origin[3]) {
    LightParts parts = {0};
    const uint32_t count = view->styled_light(view->user, origin, parts.items);
    parts.count = MIN(count, WISP_MAX_LIGHT_PARTS);
    return parts;
}

// Returns the light at the view's time.
static inline Float4 map_light_of(const wisp_view *view, const float origin[3]) {
    if (view->map_light) {
        float rgb[3] = {1, 1, 1};
        view->map_light(view->user, origin, rgb);
        return float4_of(rgb, 1);
    }
    if (!view->styled_light)
        return FULL_MAP_LIGHT;
    const LightParts parts = light_parts_at(view, origin);
    Float4 sum = float4_all(0);
    for (const wisp_light_part *part = parts.items; part < parts.items + parts.count; part++) {
        const Float4 style = part->style < view->light_style_count
                                 ? float4_of(view->light_styles + (size_t)3 * part->style, 0)
                                 : FULL_MAP_LIGHT;
        sum = float4_add(sum, float4_mul(float4_of(part->color, 0), style));
    }
    return sum;
}

#endif
