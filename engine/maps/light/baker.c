#include "engine/maps/light/baker.h"

#include "engine/maps/bsp/trace.h"

Trace baker_trace(const LightBaker *baker, vec3s from, vec3s to) {
    Trace nearest = {.fraction = 1};
    const Extent span = extent_with((Extent){from, from}, to);
    for (size_t i = 0; i < baker->casters.count; i++) {
        const BspModel *model = &baker->bsp->models.items[baker->casters.items[i]];
        if (i > 0 && !extents_overlap(model->extent, span, 0))
            continue;
        const Trace trace = bsp_trace_model(baker->bsp, model, from, to);
        nearest = trace.fraction < nearest.fraction ? trace : nearest;
    }
    return nearest;
}

bool baker_uses_one_sample(const LightBaker *baker, const BspFace *face) {
    return baker->is_preview && MAX(face->luxels[0], face->luxels[1]) <= 3;
}
