#include "engine/maps/source/tray.h"

static const float WALL_ALBEDO = 0.5F;
// Or the spot just under a lamp would stand for a whole patch.
static const float BRIGHTEST_PATCH = 4096;

static bool may_reach(const Light *light, const Bsp *bsp, const BspFace *face, Extent extent) {
    if (light->falloff == FALLOFF_SUN)
        return glms_vec3_dot(light->direction, bsp_face_normal(bsp, face)) < 1e-3F;
    if (!extents_meet(extent, (Extent){light->origin, light->origin}, light->reach))
        return false;
    const float height = bsp_height_over(bsp, face->plane, light->origin);
    return (face->faces_back ? -height : height) > -LIFT;
}

static float sun_on(const Tray *tray, const Light *sun, vec3s point) {
    const Extent world = tray->oven->bsp->models.items[0].extent;
    const float far =
        glms_vec3_distance(world.least, world.most) + glms_vec3_distance(point, world.most);
    const Trace trace =
        oven_cast(tray->oven, point, glms_vec3_muladds(sun->direction, -far, point));
    if (trace.fraction < 1 && !trace.is_sky)
        return 0;
    return sun->level *
           glm_lerp(1, fmaxf(-glms_vec3_dot(sun->direction, tray->normal), 0), sun->slant);
}

static float lamp_on(const Tray *tray, const Light *light, vec3s point) {
    const float distance = fmaxf(glms_vec3_distance(light->origin, point), LIFT);
    const vec3s way = glms_vec3_divs(glms_vec3_sub(light->origin, point), distance);
    const float aim = -glms_vec3_dot(way, light->direction);
    float level = aim < light->outer_cone ? 0 : light_level_at(light, distance);
    if (aim >= light->outer_cone && aim < light->inner_cone)
        level *= (aim - light->outer_cone) / (light->inner_cone - light->outer_cone);
    if (fabsf(level) < FAINTEST ||
        oven_cast(tray->oven, point, glms_vec3_muladds(way, distance - LIFT, point)).fraction < 1)
        return 0;
    return light->falloff == FALLOFF_LOCAL_MINIMUM
               ? level
               : level * glm_lerp(1, fmaxf(glms_vec3_dot(way, tray->normal), 0), light->slant);
}

static float patch_on(const Tray *tray, const Light *patch, vec3s point) {
    const vec3s way = glms_vec3_sub(point, patch->origin);
    const float leaving = glms_vec3_dot(way, patch->direction),
                arriving = -glms_vec3_dot(way, tray->normal);
    if (leaving <= 0 || arriving <= 0)
        return 0;
    const float level =
        light_level_at(patch, glms_vec3_norm(way)) * leaving * arriving / glms_vec3_norm2(way);
    return level >= FAINTEST_BOUNCE && oven_cast(tray->oven, point, patch->origin).fraction == 1
               ? level
               : 0;
}

static void shine(Tray *tray, const Light *light, float strength) {
    if (strength == 0 || !may_reach(light, tray->oven->bsp, tray->face, tray->extent))
        return;
    Glow *glow = NULL;
    for (size_t i = 0; i < tray->samples.count; i++) {
        const Sample *sample = &tray->samples.items[i];
        const uint32_t count = tray->sample_counts[sample->luxel];
        if (light->turn && light->turn % count != sample->turn)
            continue;
        const float level =
            (light->falloff == FALLOFF_SUN      ? sun_on
             : light->falloff == FALLOFF_BOUNCE ? patch_on
                                                : lamp_on)(tray, light, sample->point);
        if (level == 0)
            continue;
        if (light->falloff == FALLOFF_LOCAL_MINIMUM) {
            tray->least[sample->luxel] =
                glms_vec3_maxv(tray->least[sample->luxel], glms_vec3_scale(light->color, level));
            continue;
        }
        const float share = strength * level * sample->weight * (light->turn ? (float)count : 1);
        glow = glow ? glow : tray_glow(tray, light->style);
        glow->luxels[sample->luxel] =
            glms_vec3_muladds(light->color, share, glow->luxels[sample->luxel]);
        glow->strength += share;
    }
}

static void write_glow(const Tray *tray, const Glow *glow, Writer *out) {
    const float range = tray->oven->lighting->settings.range,
                gamma = tray->oven->lighting->settings.gamma;
    for (size_t i = 0; i < tray->luxel_count; i++) {
        vec3s light = glms_vec3_maxv(tray_luxel(tray, glow, (int32_t)i),
                                     glow->style == 0 ? tray->least[i] : GLMS_VEC3_ZERO);
        light = glms_vec3_scale(light, range / 255);
        light = glms_vec3_divs(light, fmaxf(glms_vec3_max(light), 1)); // too bright keeps its hue
        for (int channel = 0; channel < 3; channel++)
            write_u8(out,
                     (uint32_t)lroundf(255 * (gamma == 1 ? light.raw[channel]
                                                         : powf(light.raw[channel], 1 / gamma))));
    }
}

static int compare_glows(const void *first, const void *second) {
    const Glow *a = first, *b = second;
    return a->strength != b->strength ? (a->strength < b->strength ? 1 : -1)
                                      : (int)a->style - (int)b->style;
}

// Lights a coarser lightmap with the patches, and blends that up to this one.
static void add_bounce(Tray *tray) {
    const BspFace *face = tray->face;
    BspFace wide = *face;
    for (int axis = 0; axis < 2; axis++) {
        wide.first_luxel[axis] = (int32_t)floor((double)face->first_luxel[axis] / BOUNCE_STRIDE);
        wide.luxels[axis] =
            1 - wide.first_luxel[axis] +
            (int32_t)ceil((double)(face->first_luxel[axis] + face->luxels[axis] - 1) /
                          BOUNCE_STRIDE);
    }
    Tray coarse = tray_make(tray->oven, &wide, (size_t)wide.luxels[0] * wide.luxels[1]);
    tray_place_samples(&coarse, tray->oven->bsp->luxel_units * BOUNCE_STRIDE, 1);
    for (size_t i = 0; i < tray->oven->patches.count; i++)
        shine(&coarse, &tray->oven->patches.items[i], 1);
    for (size_t i = 0; i < 4 * tray->samples.count; i++) {
        const Sample *sample = &tray->samples.items[i / 4];
        const int32_t luxel[] = {(int32_t)sample->luxel % face->luxels[0],
                                 (int32_t)sample->luxel / face->luxels[0]};
        int32_t near[2];
        float weight = sample->weight;
        for (int axis = 0; axis < 2; axis++) {
            const float place = (float)(face->first_luxel[axis] + luxel[axis]) / BOUNCE_STRIDE -
                                (float)wide.first_luxel[axis];
            near[axis] = (int32_t)place + (int32_t)(i >> axis & 1);
            weight *= 1 - fabsf(place - (float)near[axis]);
        }
        vec3s *light = &tray->glows.items[0].luxels[sample->luxel];
        if (weight > 0)
            *light = glms_vec3_muladds(
                tray_luxel(&coarse, coarse.glows.items, near[1] * wide.luxels[0] + near[0]), weight,
                *light);
    }
    tray_free(&coarse);
}

Lights oven_find_patches(const Oven *oven, const BspFace *face, float spacing) {
    Spots spots = bsp_face_spots(oven->bsp, face, spacing);
    Tray tray = tray_make(oven, face, spots.count);
    for (uint32_t i = 0; i < spots.count; i++) {
        const vec3s point = glms_vec3_muladds(tray.normal, LIFT, spots.items[i]);
        tray.sample_counts[i] = !is_opaque(bsp_leaf_at(oven->bsp, point)->contents);
        if (tray.sample_counts[i])
            MUST_PUSH(tray.samples, (Sample){point, i, 0, 1});
    }
    for (size_t i = 0; i < oven->lighting->lights.count; i++)
        shine(&tray, &oven->lighting->lights.items[i], oven->lighting->lights.items[i].bounce);
    const float area = bsp_face_area(oven->bsp, face) / (float)spots.count;
    Lights patches = {0};
    for (size_t i = 0; i < tray.samples.count; i++) {
        const vec3s light =
            glms_vec3_maxv(tray.glows.items[0].luxels[tray.samples.items[i].luxel], GLMS_VEC3_ZERO);
        const float level = glms_vec3_max(light);
        if (level >= FAINTEST)
            MUST_PUSH(patches,
                      (Light){FALLOFF_BOUNCE, tray.samples.items[i].point,
                              glms_vec3_divs(light, level), tray.normal,
                              .level = fminf(level, BRIGHTEST_PATCH) * WALL_ALBEDO * area});
    }
    tray_free(&tray);
    free(spots.items);
    return patches;
}

Writer oven_bake_face(const Oven *oven, const BspFace *face, uint32_t model) {
    Tray tray = tray_make(oven, face, (size_t)face->luxels[0] * face->luxels[1]);
    for (size_t i = 0; i < tray.luxel_count; i++)
        tray.least[i] = oven->lighting->models[model].least;
    tray_place_samples(&tray, oven->bsp->luxel_units, oven->across);
    tray_weigh_samples(&tray);
    for (size_t i = 0; i < oven->lighting->lights.count; i++)
        shine(&tray, &oven->lighting->lights.items[i], 1);
    if (oven->patches.count > 0)
        add_bounce(&tray);

    // A face has room for the steady light and the three strongest styles.
    qsort(tray.glows.items + 1, tray.glows.count - 1, sizeof(Glow), compare_glows);
    Writer out = {0};
    for (size_t i = 0; i < FACE_HEADER_BYTES; i++)
        write_u8(&out, i < tray.glows.count ? tray.glows.items[i].style : NO_STYLE);
    for (size_t i = 0; i < MIN(tray.glows.count, FACE_STYLES); i++)
        write_glow(&tray, &tray.glows.items[i], &out);
    tray_free(&tray);
    return out;
}

RayCount oven_count_rays(const Oven *oven, const BspFace *face) {
    const Extent extent = bsp_face_extent(oven->bsp, face);
    const double ray = 1 + (double)oven->casters.count / 32; // most casters are passed by extent
    RayCount rays = {2 * ray, oven->lighting->settings.dirt > 0 ? DIRT_RAYS * ray : 0, 0};
    for (size_t i = 0; i < oven->lighting->lights.count; i++) {
        const Light *light = &oven->lighting->lights.items[i];
        if (may_reach(light, oven->bsp, face, extent))
            *(light->turn ? &rays.each_luxel : &rays.each_sample) += ray;
    }
    for (size_t i = 0; i < oven->patches.count; i++) // about half of them face away
        rays.each_stride +=
            may_reach(&oven->patches.items[i], oven->bsp, face, extent) ? ray / 2 : 0;
    return rays;
}
