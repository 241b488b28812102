#include "engine/maps/light/face_samples.h"

#include "engine/maps/bsp/face.h"

FaceSamples face_samples_create(const LightBaker *baker, const BspFace *face, size_t luxels) {
    FaceSamples samples = {baker, face, bsp_face_normal(baker->bsp, face),
                           bsp_face_extent(baker->bsp, face), .luxel_count = luxels};
    samples.sample_counts = must(calloc(luxels, sizeof *samples.sample_counts));
    samples.min_light = must(calloc(luxels, sizeof *samples.min_light));
    face_samples_lightmap(&samples, 0);
    return samples;
}

void face_samples_free(FaceSamples *samples) {
    for (size_t i = 0; i < samples->lightmaps.count; i++)
        free(samples->lightmaps.items[i].luxels);
    free(samples->lightmaps.items);
    free(samples->points.items);
    free(samples->sample_counts);
    free(samples->min_light);
}

StyleLightmap *face_samples_lightmap(FaceSamples *samples, uint32_t style) {
    for (size_t i = 0; i < samples->lightmaps.count; i++)
        if (samples->lightmaps.items[i].style == style)
            return &samples->lightmaps.items[i];
    MUST_PUSH(samples->lightmaps,
              (StyleLightmap){.style = style,
                              .luxels = must(calloc(samples->luxel_count, sizeof(vec3s)))});
    return &samples->lightmaps.items[samples->lightmaps.count - 1];
}

vec3s face_samples_luxel(const FaceSamples *samples, const StyleLightmap *lightmap, int32_t luxel) {
    if (samples->sample_counts[luxel] > 0)
        return lightmap->luxels[luxel];
    const int32_t width = samples->face->luxels[0];
    vec3s sum = glms_vec3_zero();
    float count = 0;
    for (int32_t i = 0; i < 9; i++) {
        const int32_t x = luxel % width + i % 3 - 1, y = luxel / width + i / 3 - 1;
        if (x < 0 || y < 0 || x == width || y == samples->face->luxels[1] ||
            !samples->sample_counts[y * width + x])
            continue;
        sum = glms_vec3_add(sum, lightmap->luxels[y * width + x]);
        count++;
    }
    return glms_vec3_divs(sum, fmaxf(count, 1));
}

// Finds the point for a sample, and returns false if it is inside a wall. A lightmap overhangs the
// edges of its face. A sample out there keeps its place if nothing lies between it and the face, so
// that neighbouring faces agree. Otherwise it moves onto the face, so that no light leaks through
// walls.
static bool place_sample(const FaceSamples *samples, vec3s center, float u, float v, vec3s *point) {
    const Bsp *bsp = samples->baker->bsp;
    const vec3s wanted = bsp_face_point(bsp, samples->face, u, v);
    vec3s inside = bsp_face_nearest(bsp, samples->face, wanted);
    inside = glms_vec3_muladds(glms_vec3_normalize(glms_vec3_sub(center, inside)), SURFACE_OFFSET,
                               inside);
    inside = glms_vec3_muladds(samples->normal, SURFACE_OFFSET, inside);
    *point = glms_vec3_muladds(samples->normal, SURFACE_OFFSET, wanted);
    if (contents_are_opaque(bsp_leaf_at(bsp, inside)->contents))
        return false;
    if (baker_trace(samples->baker, inside, *point).fraction < 1)
        *point = inside;
    return true;
}

void face_samples_place(FaceSamples *samples, float units, int32_t samples_per_side) {
    const BspFace *face = samples->face;
    const vec3s center = bsp_face_center(samples->baker->bsp, face);
    if (baker_uses_one_sample(samples->baker, face)) { // the other luxels take this one's light
        const uint32_t luxel =
            (uint32_t)(face->luxels[1] / 2 * face->luxels[0] + face->luxels[0] / 2);
        MUST_PUSH(
            samples->points,
            (LightSample){glms_vec3_muladds(samples->normal, SURFACE_OFFSET, center), luxel, 0, 1});
        samples->sample_counts[luxel] = 1;
        return;
    }
    for (int32_t luxel = 0; luxel < (int32_t)samples->luxel_count; luxel++) {
        const int32_t x = face->first_luxel[0] + luxel % face->luxels[0];
        const int32_t y = face->first_luxel[1] + luxel / face->luxels[0];
        for (int32_t i = 0; i < samples_per_side * samples_per_side; i++) {
            const int32_t column = i % samples_per_side, row = i / samples_per_side;
            LightSample sample = {
                .luxel = (uint32_t)luxel, .index = samples->sample_counts[luxel], .weight = 1};
            if (!place_sample(samples, center,
                              (x - 0.5F + (column + 0.5F) / samples_per_side) * units,
                              (y - 0.5F + (row + 0.5F) / samples_per_side) * units, &sample.point))
                continue;
            MUST_PUSH(samples->points, sample);
            samples->sample_counts[luxel]++;
        }
    }
}

void face_samples_weigh(FaceSamples *samples) {
    const float dirt = samples->baker->lighting->settings.dirt;
    vec3s directions[DIRT_RAYS];
    for (uint32_t i = 0; dirt > 0 && i < DIRT_RAYS; i++)
        directions[i] = glms_vec3_scale(spread_direction(samples->normal, 0.1F, i, DIRT_RAYS),
                                        samples->baker->lighting->settings.dirt_depth);
    for (size_t first = 0, count; first < samples->points.count; first += count) {
        LightSample *luxel_samples = &samples->points.items[first];
        count = samples->sample_counts[luxel_samples->luxel];
        float occlusion = 0;
        for (size_t i = 0; dirt > 0 && i < DIRT_RAYS; i++) {
            const vec3s from = luxel_samples[i % count].point;
            const Trace trace =
                baker_trace(samples->baker, from, glms_vec3_add(from, directions[i]));
            occlusion += trace.is_sky ? 0 : (1 - trace.fraction) / DIRT_RAYS;
        }
        for (size_t i = 0; i < count; i++)
            luxel_samples[i].weight = fmaxf(1 - dirt * occlusion, 0) / (float)count;
    }
}
