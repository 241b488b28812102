#include "engine/maps/light/face_light.h"

#include "engine/maps/bsp/face.h"
#include "engine/maps/light/face_samples.h"

static const float WALL_ALBEDO = 0.5F;
// Without a limit, the bright spot right under a lamp would count for the whole area of a patch.
static const float MAX_PATCH_LEVEL = 4096;

static bool may_reach(const MapLight *light, const Bsp *bsp, const BspFace *face, Extent extent) {
    if (light->falloff == FALLOFF_SUN)
        return glms_vec3_dot(light->direction, bsp_face_normal(bsp, face)) < 1e-3F;
    if (!extents_overlap(extent, (Extent){light->origin, light->origin}, light->range))
        return false;
    const float height = bsp_plane_distance(bsp, face->plane, light->origin);
    return (face->faces_back ? -height : height) > -SURFACE_OFFSET;
}

static float sun_level(const FaceSamples *samples, const MapLight *sun, vec3s point) {
    const Extent world = samples->baker->bsp->models.items[0].extent;
    const float far =
        glms_vec3_distance(world.least, world.most) + glms_vec3_distance(point, world.most);
    const Trace trace =
        baker_trace(samples->baker, point, glms_vec3_muladds(sun->direction, -far, point));
    if (trace.fraction < 1 && !trace.is_sky)
        return 0;
    return sun->level *
           glm_lerp(1, fmaxf(-glms_vec3_dot(sun->direction, samples->normal), 0), sun->angle_scale);
}

static float point_light_level(const FaceSamples *samples, const MapLight *light, vec3s point) {
    const float distance = fmaxf(glms_vec3_distance(light->origin, point), SURFACE_OFFSET);
    const vec3s direction = glms_vec3_divs(glms_vec3_sub(light->origin, point), distance);
    const float aim = -glms_vec3_dot(direction, light->direction);
    float level = aim < light->outer_cone ? 0 : light_level_at(light, distance);
    if (aim >= light->outer_cone && aim < light->inner_cone)
        level *= (aim - light->outer_cone) / (light->inner_cone - light->outer_cone);
    if (fabsf(level) < MIN_LEVEL ||
        baker_trace(samples->baker, point,
                    glms_vec3_muladds(direction, distance - SURFACE_OFFSET, point))
                .fraction < 1)
        return 0;
    return light->falloff == FALLOFF_LOCAL_MINIMUM
               ? level
               : level * glm_lerp(1, fmaxf(glms_vec3_dot(direction, samples->normal), 0),
                                  light->angle_scale);
}

static float patch_level(const FaceSamples *samples, const MapLight *patch, vec3s point) {
    const vec3s direction = glms_vec3_sub(point, patch->origin);
    const float leaving = glms_vec3_dot(direction, patch->direction),
                arriving = -glms_vec3_dot(direction, samples->normal);
    if (leaving <= 0 || arriving <= 0)
        return 0;
    const float level = light_level_at(patch, glms_vec3_norm(direction)) * leaving * arriving /
                        glms_vec3_norm2(direction);
    return level >= MIN_BOUNCE_LEVEL &&
                   baker_trace(samples->baker, point, patch->origin).fraction == 1
               ? level
               : 0;
}

static void add_light(FaceSamples *samples, const MapLight *light, float strength) {
    if (strength == 0 || !may_reach(light, samples->baker->bsp, samples->face, samples->extent))
        return;
    StyleLightmap *lightmap = NULL;
    for (size_t i = 0; i < samples->points.count; i++) {
        const LightSample *sample = &samples->points.items[i];
        const uint32_t count = samples->sample_counts[sample->luxel];
        if (light->soft_index && light->soft_index % count != sample->index)
            continue;
        const float level =
            (light->falloff == FALLOFF_SUN      ? sun_level
             : light->falloff == FALLOFF_BOUNCE ? patch_level
                                                : point_light_level)(samples, light, sample->point);
        if (level == 0)
            continue;
        if (light->falloff == FALLOFF_LOCAL_MINIMUM) {
            samples->min_light[sample->luxel] = glms_vec3_maxv(
                samples->min_light[sample->luxel], glms_vec3_scale(light->color, level));
            continue;
        }
        const float share =
            strength * level * sample->weight * (light->soft_index ? (float)count : 1);
        lightmap = lightmap ? lightmap : face_samples_lightmap(samples, light->style);
        lightmap->luxels[sample->luxel] =
            glms_vec3_muladds(light->color, share, lightmap->luxels[sample->luxel]);
        lightmap->strength += share;
    }
}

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
        add_light(&coarse, &samples->baker->patches.items[i], 1);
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
            MUST_PUSH(samples.points, (LightSample){point, i, 0, 1});
    }
    for (size_t i = 0; i < baker->lighting->lights.count; i++)
        add_light(&samples, &baker->lighting->lights.items[i],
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
        add_light(&samples, &baker->lighting->lights.items[i], 1);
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
        if (may_reach(light, baker->bsp, face, extent))
            *(light->soft_index ? &rays.each_luxel : &rays.each_sample) += ray;
    }
    // About half of the patches face away, and need no ray.
    for (size_t i = 0; i < baker->patches.count; i++)
        rays.each_stride +=
            may_reach(&baker->patches.items[i], baker->bsp, face, extent) ? ray / 2 : 0;
    return rays;
}
