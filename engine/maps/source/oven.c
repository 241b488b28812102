#include "engine/maps/source/oven.h"

enum { DIRT_RAYS = 48 };
static const float LIFT = 0.25F; // of a sample off its face, and of a ray's end off its light
// Levels that are not worth a ray. Patches are many, and their light adds up.
static const float FAINTEST = 0.25F, FAINTEST_BOUNCE = 0.01F;
static const float WALL_ALBEDO = 0.5F;
static const float BRIGHTEST_PATCH =
    4096; // or the spot just under a lamp would stand for a whole patch

typedef struct Sample {
    vec3s point;
    uint32_t luxel;
    uint32_t turn; // its number among the luxel's samples
    float weight;  // its share of the luxel, less what dirt takes
} Sample;

// One style's light on a face.
typedef struct Glow {
    uint32_t style;
    float strength; // in all, to choose between styles
    vec3s *luxels;
} Glow;

typedef struct Tray {
    const Oven *oven;
    const BspFace *face;
    vec3s normal;
    Extent extent;
    size_t luxel_count;
    ARRAY(Sample) samples;  // without those that are inside walls
    uint8_t *sample_counts; // of each luxel
    vec3s *least;           // of each luxel
    ARRAY(Glow) glows;      // the first is the steady one
} Tray;

static Trace cast(const Oven *oven, vec3s from, vec3s to) {
    Trace nearest = {.fraction = 1};
    const Extent span = extent_with((Extent){from, from}, to);
    for (size_t i = 0; i < oven->casters.count; i++) {
        const BspModel *model = &oven->bsp->models.items[oven->casters.items[i]];
        if (i > 0 && !extents_meet(model->extent, span, 0))
            continue;
        const Trace trace = bsp_trace_model(oven->bsp, model, HULL_POINT, from, to);
        nearest = trace.fraction < nearest.fraction ? trace : nearest;
    }
    return nearest;
}

static bool is_in_wall(const Bsp *bsp, vec3s point) {
    const int32_t contents = bsp_leaf_at(bsp, point)->contents;
    return contents == CONTENTS_SOLID || contents == CONTENTS_SKY;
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
    if (is_in_wall(bsp, inside))
        return false;
    if (cast(tray->oven, inside, *point).fraction < 1)
        *point = inside;
    return true;
}

static void place_samples(Tray *tray, float units, int32_t across) {
    const BspFace *face = tray->face;

    const vec3s middle = bsp_face_middle(tray->oven->bsp, face);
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

// Darkens corners by how near the walls about each luxel are.
static void weigh_samples(Tray *tray) {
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
            const Trace trace = cast(tray->oven, from, glms_vec3_add(from, ways[i]));
            closed += trace.is_sky ? 0 : (1 - trace.fraction) / DIRT_RAYS;
        }
        for (size_t i = 0; i < count; i++)
            samples[i].weight = fmaxf(1 - dirt * closed, 0) / (float)count;
    }
}

static bool may_reach(const Light *light, const Bsp *bsp, const BspFace *face, Extent extent) {
    if (light->falloff == FALLOFF_SUN)
        return glms_vec3_dot(light->direction, bsp_face_normal(bsp, face)) < 1e-3F;
    const float faintest = light->falloff == FALLOFF_BOUNCE ? FAINTEST_BOUNCE : FAINTEST;
    const vec3s nearest = glms_vec3_minv(glms_vec3_maxv(light->origin, extent.least), extent.most);
    const float height = bsp_height_over(bsp, face->plane, light->origin);
    return (face->faces_back ? -height : height) > -LIFT &&
           fabsf(light_level_at(light, glms_vec3_distance(nearest, light->origin))) >= faintest;
}

static float sun_on(const Tray *tray, const Light *sun, vec3s point) {
    const Extent world = tray->oven->bsp->models.items[0].extent;
    const float far =
        glms_vec3_distance(world.least, world.most) + glms_vec3_distance(point, world.most);
    const Trace trace = cast(tray->oven, point, glms_vec3_muladds(sun->direction, -far, point));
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
        cast(tray->oven, point, glms_vec3_muladds(way, distance - LIFT, point)).fraction < 1)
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
    return level >= FAINTEST_BOUNCE && cast(tray->oven, point, patch->origin).fraction == 1 ? level
                                                                                            : 0;
}

static Glow *glow_of(Tray *tray, uint32_t style) {
    for (size_t i = 0; i < tray->glows.count; i++)
        if (tray->glows.items[i].style == style)
            return &tray->glows.items[i];
    MUST_PUSH(tray->glows,
              (Glow){.style = style, .luxels = must(calloc(tray->luxel_count, sizeof(vec3s)))});
    return &tray->glows.items[tray->glows.count - 1];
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
        glow = glow ? glow : glow_of(tray, light->style);
        glow->luxels[sample->luxel] =
            glms_vec3_muladds(light->color, share, glow->luxels[sample->luxel]);
        glow->strength += share;
    }
}

// A luxel that is wholly inside a wall takes its neighbours' light, or it would draw a dark edge.
static vec3s luxel_of(const Tray *tray, const Glow *glow, int32_t luxel) {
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

static void write_glow(const Tray *tray, const Glow *glow, Writer *out) {
    const float range = tray->oven->lighting->settings.range,
                gamma = tray->oven->lighting->settings.gamma;
    for (size_t i = 0; i < tray->luxel_count; i++) {
        vec3s light = glms_vec3_maxv(luxel_of(tray, glow, (int32_t)i),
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

static Tray make_tray(const Oven *oven, const BspFace *face, size_t luxels) {
    Tray tray = {oven, face, bsp_face_normal(oven->bsp, face), bsp_face_extent(oven->bsp, face),
                 .luxel_count = luxels};
    tray.sample_counts = must(calloc(luxels, sizeof *tray.sample_counts));
    tray.least = must(calloc(luxels, sizeof *tray.least));
    glow_of(&tray, 0);
    return tray;
}

static void free_tray(Tray *tray) {
    for (size_t i = 0; i < tray->glows.count; i++)
        free(tray->glows.items[i].luxels);
    free(tray->glows.items);
    free(tray->samples.items);
    free(tray->sample_counts);
    free(tray->least);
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
    Tray coarse = make_tray(tray->oven, &wide, (size_t)wide.luxels[0] * wide.luxels[1]);
    place_samples(&coarse, tray->oven->bsp->luxel_units * BOUNCE_STRIDE, 1);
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
                luxel_of(&coarse, coarse.glows.items, near[1] * wide.luxels[0] + near[0]), weight,
                *light);
    }
    free_tray(&coarse);
}

Lights oven_find_patches(const Oven *oven, const BspFace *face, float spacing) {
    Spots spots = bsp_face_spots(oven->bsp, face, spacing);
    Tray tray = make_tray(oven, face, spots.count);
    for (uint32_t i = 0; i < spots.count; i++) {
        const vec3s point = glms_vec3_muladds(tray.normal, LIFT, spots.items[i]);
        tray.sample_counts[i] = !is_in_wall(oven->bsp, point);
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
    free_tray(&tray);
    free(spots.items);
    return patches;
}

Writer oven_bake_face(const Oven *oven, const BspFace *face, uint32_t model) {
    Tray tray = make_tray(oven, face, (size_t)face->luxels[0] * face->luxels[1]);
    for (size_t i = 0; i < tray.luxel_count; i++)
        tray.least[i] = oven->lighting->models[model].least;
    place_samples(&tray, oven->bsp->luxel_units, oven->across);
    weigh_samples(&tray);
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
    free_tray(&tray);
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
