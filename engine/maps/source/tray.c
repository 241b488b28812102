#include "engine/maps/source/tray.h"

bool oven_skimps_on(const Oven *oven, const BspFace *face) {
    return oven->is_rough && MAX(face->luxels[0], face->luxels[1]) <= 3;
}

Tray tray_make(const Oven *oven, const BspFace *face, size_t luxels) {
    Tray tray = {oven, face, bsp_face_normal(oven->bsp, face), bsp_face_extent(oven->bsp, face),
                 .luxel_count = luxels};
    tray.sample_counts = must(calloc(luxels, sizeof *tray.sample_counts));
    tray.least = must(calloc(luxels, sizeof *tray.least));
    tray_glow(&tray, 0);
    return tray;
}

void tray_free(Tray *tray) {
    for (size_t i = 0; i < tray->glows.count; i++)
        free(tray->glows.items[i].luxels);
    free(tray->glows.items);
    free(tray->samples.items);
    free(tray->sample_counts);
    free(tray->least);
}

Glow *tray_glow(Tray *tray, uint32_t style) {
    for (size_t i = 0; i < tray->glows.count; i++)
        if (tray->glows.items[i].style == style)
            return &tray->glows.items[i];
    MUST_PUSH(tray->glows,
              (Glow){.style = style, .luxels = must(calloc(tray->luxel_count, sizeof(vec3s)))});
    return &tray->glows.items[tray->glows.count - 1];
}

// A luxel that is wholly inside a wall takes its neighbours' light, or it would draw a dark edge.
vec3s tray_luxel(const Tray *tray, const Glow *glow, int32_t luxel) {
    if (tray->sample_counts[luxel] > 0)
        return glow->luxels[luxel];
    const int32_t width = tray->face->luxels[0];
    vec3s sum = glms_vec3_zero();
    float count = 0;
    for (int32_t i = 0; i < 9; i++) {
        const int32_t x = luxel % width + i % 3 - 1, y = luxel / width + i / 3 - 1;
        if (x < 0 || y < 0 || x == width || y == tray->face->luxels[1] ||
            !tray->sample_counts[y * width + x])
            continue;
        sum = glms_vec3_add(sum, glow->luxels[y * width + x]);
        count++;
    }
    return glms_vec3_divs(sum, fmaxf(count, 1));
}

Trace oven_cast(const Oven *oven, vec3s from, vec3s to) {
    Trace nearest = {.fraction = 1};
    const Extent span = extent_with((Extent){from, from}, to);
    for (size_t i = 0; i < oven->casters.count; i++) {
        const BspModel *model = &oven->bsp->models.items[oven->casters.items[i]];
        if (i > 0 && !extents_meet(model->extent, span, 0))
            continue;
        const Trace trace = bsp_trace_model(oven->bsp, model, from, to);
        nearest = trace.fraction < nearest.fraction ? trace : nearest;
    }
    return nearest;
}

// A lightmap overhangs its face. There a sample keeps its place if it can be reached from the
// face, so that neighbours agree; else it moves onto the face, so that no light comes through
// walls.
static bool place_sample(const Tray *tray, vec3s middle, float u, float v, vec3s *point) {
    const Bsp *bsp = tray->oven->bsp;
    const vec3s wanted = bsp_face_point(bsp, tray->face, u, v);
    vec3s inside = bsp_face_nearest(bsp, tray->face, wanted);
    inside = glms_vec3_muladds(glms_vec3_normalize(glms_vec3_sub(middle, inside)), LIFT, inside);
    inside = glms_vec3_muladds(tray->normal, LIFT, inside);
    *point = glms_vec3_muladds(tray->normal, LIFT, wanted);
    if (is_opaque(bsp_leaf_at(bsp, inside)->contents))
        return false;
    if (oven_cast(tray->oven, inside, *point).fraction < 1)
        *point = inside;
    return true;
}

void tray_place_samples(Tray *tray, float units, int32_t across) {
    const BspFace *face = tray->face;
    const vec3s middle = bsp_face_middle(tray->oven->bsp, face);
    if (oven_skimps_on(tray->oven, face)) { // the luxels around it take its light
        const uint32_t luxel =
            (uint32_t)(face->luxels[1] / 2 * face->luxels[0] + face->luxels[0] / 2);
        MUST_PUSH(tray->samples,
                  (Sample){glms_vec3_muladds(tray->normal, LIFT, middle), luxel, 0, 1});
        tray->sample_counts[luxel] = 1;
        return;
    }
    for (int32_t luxel = 0; luxel < (int32_t)tray->luxel_count; luxel++) {
        const int32_t x = face->first_luxel[0] + luxel % face->luxels[0];
        const int32_t y = face->first_luxel[1] + luxel / face->luxels[0];
        for (int32_t i = 0; i < across * across; i++) {
            const int32_t column = i % across, row = i / across;
            Sample sample = {
                .luxel = (uint32_t)luxel, .turn = tray->sample_counts[luxel], .weight = 1};
            if (!place_sample(tray, middle, (x - 0.5F + (column + 0.5F) / across) * units,
                              (y - 0.5F + (row + 0.5F) / across) * units, &sample.point))
                continue;
            MUST_PUSH(tray->samples, sample);
            tray->sample_counts[luxel]++;
        }
    }
}

void tray_weigh_samples(Tray *tray) {
    const float dirt = tray->oven->lighting->settings.dirt;
    vec3s ways[DIRT_RAYS];
    for (uint32_t i = 0; dirt > 0 && i < DIRT_RAYS; i++)
        ways[i] = glms_vec3_scale(spread_direction(tray->normal, 0.1F, i, DIRT_RAYS),
                                  tray->oven->lighting->settings.dirt_depth);
    for (size_t first = 0, count; first < tray->samples.count; first += count) {
        Sample *samples = &tray->samples.items[first];
        count = tray->sample_counts[samples->luxel];
        float closed = 0;
        for (size_t i = 0; dirt > 0 && i < DIRT_RAYS; i++) {
            const vec3s from = samples[i % count].point;
            const Trace trace = oven_cast(tray->oven, from, glms_vec3_add(from, ways[i]));
            closed += trace.is_sky ? 0 : (1 - trace.fraction) / DIRT_RAYS;
        }
        for (size_t i = 0; i < count; i++)
            samples[i].weight = fmaxf(1 - dirt * closed, 0) / (float)count;
    }
}
