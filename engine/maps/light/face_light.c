#include "engine/maps/light/face_light.h"

#include "engine/maps/bsp/face.h"
#include "engine/maps/light/shading.h"

static const float WALL_ALBEDO = 0.5F;
// Without a limit, the bright spot right under a lamp would count for the whole area of a patch.
static const float MAX_PATCH_LEVEL = 4096;

static void write_lightmap(const FaceSamples *samples, const StyleLightmap *lightmap, Writer *out) {
    const float range = samples->baker->lighting->settings.range,
                gamma = samples->baker->lighting->settings.gamma;
    for (size_t i = 0; i < samples->luxel_count; i++) {
        vec3s light = glms_vec3_maxv(face_samples_luxel(samples, lightmap, (int32_t)i),
                                     lightmap->style == 0 ? samples->min_light[i] : GLMS_VEC3_ZERO);
        light = glms_vec3_scale(light, range / 255);
        // Light that is too bright is scaled down as a whole, so that it keeps its hue.
        light = glms_vec3_divs(light, fmaxf(glms_vec3_max(light), 1));
        for (int channel = 0; channel < 3; channel++)
            write_u8(out,
                     (uint32_t)lroundf(255 * (gamma == 1 ? light.raw[channel]
                                                         : powf(light.raw[channel], 1 / gamma))));
    }
}

static int compare_strengths(const void *first, const void *second) {
    const StyleLightmap *a = first, *b = second;
    return a->strength != b->strength ? (a->strength < b->strength ? 1 : -1)
                                      : (int)a->style - (int)b->style;
}

// Lights a coarser lightmap with the patches, and adds it to the face's by bilinear interpolation.
static void add_bounce(FaceSamples *samples) {
    const BspFace *face = samples->face;
    BspFace coarse_face = *face;
    for (int axis = 0; axis < 2; axis++) {
        coarse_face.first_luxel[axis] =
            (int32_t)floor((double)face->first_luxel[axis] / BOUNCE_STRIDE);
        coarse_face.luxels[axis] =
            1 - coarse_face.first_luxel[axis] +
            (int32_t)ceil((double)(face->first_luxel[axis] + face->luxels[axis] - 1) /
                          BOUNCE_STRIDE);
    }
    FaceSamples coarse = face_samples_create(samples->baker, &coarse_face,
                                             (size_t)coarse_face.luxels[0] * coarse_face.luxels[1]);
    face_samples_place(&coarse, samples->baker->bsp->luxel_units * BOUNCE_STRIDE, 1);
    for (size_t i = 0; i < samples->baker->patches.count; i++)
        shading_add_light(&coarse, &samples->baker->patches.items[i], 1);
    for (size_t i = 0; i < 4 * samples->points.count; i++) {
        const LightSample *sample = &samples->points.items[i / 4];
        const int32_t luxel[] = {(int32_t)sample->luxel % face->luxels[0],
                                 (int32_t)sample->luxel / face->luxels[0]};
        int32_t near[2];
        float weight = sample->weight;
        for (int axis = 0; axis < 2; axis++) {
            const float place = (float)(face->first_luxel[axis] + luxel[axis]) / BOUNCE_STRIDE -
                                (float)coarse_face.first_luxel[axis];
            near[axis] = (int32_t)place + (int32_t)(i >> axis & 1);
            weight *= 1 - fabsf(place - (float)near[axis]);
        }
        vec3s *light = &samples->lightmaps.items[0].luxels[sample->luxel];
        if (weight > 0)
            *light =
                glms_vec3_muladds(face_samples_luxel(&coarse, coarse.lightmaps.items,
                                                     near[1] * coarse_face.luxels[0] + near[0]),
                                  weight, *light);
    }
    face_samples_free(&coarse);
}

MapLights face_light_find_patches(const LightBaker *baker, const BspFace *face, float spacing) {
    FacePoints points = bsp_face_grid(baker->bsp, face, spacing);
    FaceSamples samples = face_samples_create(baker, face, points.count);
    for (uint32_t i = 0; i < points.count; i++) {
        const vec3s point = glms_vec3_muladds(samples.normal, SURFACE_OFFSET, points.items[i]);
        samples.sample_counts[i] = !contents_are_opaque(bsp_leaf_at(baker->bsp, point)->contents);
        if (samples.sample_counts[i])
            MUST_PUSH(samples.points, (LightSample){point, i, 1});
    }
    for (size_t i = 0; i < baker->lighting->lights.count; i++)
        shading_add_light(&samples, &baker->lighting->lights.items[i],
                          baker->lighting->lights.items[i].bounce);
    const float area = bsp_face_area(baker->bsp, face) / (float)points.count;
    MapLights patches = {0};
    for (size_t i = 0; i < samples.points.count; i++) {
        const vec3s light = glms_vec3_maxv(
            samples.lightmaps.items[0].luxels[samples.points.items[i].luxel], GLMS_VEC3_ZERO);
        const float level = glms_vec3_max(light);
        if (level >= MIN_LEVEL)
            MUST_PUSH(patches,
                      (MapLight){FALLOFF_BOUNCE, samples.points.items[i].point,
                                 glms_vec3_divs(light, level), samples.normal,
                                 .level = fminf(level, MAX_PATCH_LEVEL) * WALL_ALBEDO * area});
    }
    face_samples_free(&samples);
    free(points.items);
    return patches;
}

Writer face_light_bake(const LightBaker *baker, const BspFace *face, uint32_t model) {
    FaceSamples samples =
        face_samples_create(baker, face, (size_t)face->luxels[0] * face->luxels[1]);
    for (size_t i = 0; i < samples.luxel_count; i++)
        samples.min_light[i] = baker->lighting->models[model].min_light;
    face_samples_place(&samples, baker->bsp->luxel_units, baker->samples_per_side);
    face_samples_weigh(&samples);
    for (size_t i = 0; i < baker->lighting->lights.count; i++)
        shading_add_light(&samples, &baker->lighting->lights.items[i], 1);
    if (baker->patches.count > 0)
        add_bounce(&samples);

    // A face has room for the steady light and the three strongest styles.
    qsort(samples.lightmaps.items + 1, samples.lightmaps.count - 1, sizeof(StyleLightmap),
          compare_strengths);
    Writer out = {0};
    for (size_t i = 0; i < FACE_HEADER_BYTES; i++)
        write_u8(&out, i < samples.lightmaps.count ? samples.lightmaps.items[i].style : NO_STYLE);
    for (size_t i = 0; i < MIN(samples.lightmaps.count, FACE_STYLES); i++)
        write_lightmap(&samples, &samples.lightmaps.items[i], &out);
    face_samples_free(&samples);
    return out;
}

RayCount face_light_count_rays(const LightBaker *baker, const BspFace *face) {
    const Extent extent = bsp_face_extent(baker->bsp, face);
    // A ray misses the extents of most casters, so each adds only a little to its cost.
    const double ray = 1 + (double)baker->casters.count / 32;
    RayCount rays = {2 * ray, baker->lighting->settings.dirt > 0 ? DIRT_RAYS * ray : 0, 0};
    for (size_t i = 0; i < baker->lighting->lights.count; i++) {
        const MapLight *light = &baker->lighting->lights.items[i];
        if (light_may_reach(light, baker->bsp, face, extent))
            *(light->soft_index ? &rays.each_luxel : &rays.each_sample) += ray;
    }
    // About half of the patches face away, and need no ray.
    for (size_t i = 0; i < baker->patches.count; i++)
        rays.each_stride +=
            light_may_reach(&baker->patches.items[i], baker->bsp, face, extent) ? ray / 2 : 0;
    return rays;
}
