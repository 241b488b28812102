#include "engine/maps/light/shading.h"

#include "engine/maps/bsp/face.h"
#include "engine/maps/light/ray_packet.h"

// Shadow rays towards one light that are waiting to be traced.
typedef struct ShadowRays {
    FaceSamples *samples;
    const MapLight *light;
    float strength;
    RayPacket packet;
    const LightSample *sources[PACKET_RAYS]; // the sample that each ray starts from
    float levels[PACKET_RAYS];               // what that sample gets if the ray is not blocked
} ShadowRays;

bool light_may_reach(const MapLight *light, const Bsp *bsp, const BspFace *face, Extent extent) {
    if (light->falloff == FALLOFF_SUN)
        return glms_vec3_dot(light->direction, bsp_face_normal(bsp, face)) < 1e-3F;
    if (!extents_overlap(extent, (Extent){light->origin, light->origin}, light->range))
        return false;
    const float height = bsp_plane_distance(bsp, face->plane, light->origin);
    return (face->faces_back ? -height : height) > -SURFACE_OFFSET;
}

// A sun's level is the same for every point of a face, and so is `delta`, the way from a point to
// the end of its shadow ray.
static float sun_level(const FaceSamples *samples, const MapLight *sun, vec3s *delta) {
    const Extent all = extent_union(samples->baker->bsp->models.items[0].extent, samples->extent);
    // Twice the diagonal leaves the map even from a sample that overhangs its face.
    *delta = glms_vec3_scale(sun->direction, -2 * glms_vec3_distance(all.min, all.max));
    const float incidence = MAX(-glms_vec3_dot(sun->direction, samples->normal), 0);
    return sun->level * glm_lerp(1, incidence, sun->angle_scale);
}

// This function and the next return the level that a point gets if nothing is in the way.
static float point_light_level(const FaceSamples *samples, const MapLight *light, vec3s point,
                               vec3s *ray_end) {
    const vec3s offset = glms_vec3_sub(light->origin, point);
    const float length = glms_vec3_norm(offset), distance = MAX(length, SURFACE_OFFSET);
    const vec3s direction = glms_vec3_divs(offset, distance);
    const float aim = -glms_vec3_dot(direction, light->direction);
    if (aim < light->outer_cone)
        return 0;
    float level = light_level_at(light, distance);
    if (aim < light->inner_cone)
        level *= (aim - light->outer_cone) / (light->inner_cone - light->outer_cone);
    if (fabsf(level) < MIN_LEVEL)
        return 0;
    *ray_end = glms_vec3_muladds(direction, distance - SURFACE_OFFSET, point);
    const float incidence = glms_vec3_dot(direction, samples->normal);
    return light->falloff == FALLOFF_LOCAL_MINIMUM
               ? level
               : level * glm_lerp(1, MAX(incidence, 0), light->angle_scale);
}

static float patch_level(const FaceSamples *samples, const MapLight *patch, vec3s point) {
    const vec3s offset = glms_vec3_sub(patch->origin, point);
    const float leaving = -glms_vec3_dot(offset, patch->direction);
    const float arriving = glms_vec3_dot(offset, samples->normal);
    if (leaving <= 0 || arriving <= 0)
        return 0;
    const float level = light_level_at(patch, glms_vec3_norm(offset)) * leaving * arriving /
                        glms_vec3_norm2(offset);
    return level >= MIN_BOUNCE_LEVEL ? level : 0;
}

// Traces the waiting rays, and gives the light to the samples whose ray gets through.
static void flush_rays(ShadowRays *rays) {
    FaceSamples *samples = rays->samples;
    const MapLight light = *rays->light;
    RayPacket *packet = &rays->packet;
    ray_packet_trace(samples->baker, packet);
    const uint64_t reach_sky = light.falloff == FALLOFF_SUN ? packet->is_sky : 0;
    StyleLightmap *lightmap = NULL;
    for (uint32_t i = 0; i < packet->count; i++) {
        if (packet->fraction.rays[i] < 1 && !(reach_sky >> i & 1))
            continue;
        const uint32_t luxel = rays->sources[i]->luxel;
        if (light.falloff == FALLOFF_LOCAL_MINIMUM) {
            samples->min_light[luxel] = glms_vec3_maxv(
                samples->min_light[luxel], glms_vec3_scale(light.color, rays->levels[i]));
            continue;
        }
        // The one sample that a part of a soft light is traced from stands for its whole luxel.
        const float share = rays->strength * rays->levels[i] * rays->sources[i]->weight *
                            (light.soft_index ? (float)samples->sample_counts[luxel] : 1);
        lightmap = lightmap ? lightmap : face_samples_lightmap(samples, light.style);
        lightmap->luxels[luxel] = glms_vec3_muladds(light.color, share, lightmap->luxels[luxel]);
        lightmap->strength += share;
    }
    packet->count = 0;
}

void shading_add_light(FaceSamples *samples, const MapLight *light, float strength) {
    if (strength == 0 ||
        !light_may_reach(light, samples->baker->bsp, samples->face, samples->extent))
        return;
    ShadowRays rays; // left uninitialised, as clearing it would cost more than a small face's rays
    rays.samples = samples;
    rays.light = light;
    rays.strength = strength;
    rays.packet.count = 0;
    vec3s sun_delta = GLMS_VEC3_ZERO, ray_end = light->origin;
    float level = light->falloff == FALLOFF_SUN ? sun_level(samples, light, &sun_delta) : 0;
    for (size_t i = 0, step = 1; i < samples->points.count; i += step) {
        const LightSample *sample = &samples->points.items[i];
        if (light->soft_index) {
            step = samples->sample_counts[sample->luxel];
            sample += step > 1 ? light->soft_index % (uint32_t)step : 0;
        }
        if (light->falloff == FALLOFF_SUN)
            ray_end = glms_vec3_add(sample->point, sun_delta);
        else if (light->falloff == FALLOFF_BOUNCE)
            level = patch_level(samples, light, sample->point);
        else
            level = point_light_level(samples, light, sample->point, &ray_end);
        if (level == 0)
            continue;
        const uint32_t ray = ray_packet_add(&rays.packet, sample->point, ray_end);
        rays.sources[ray] = sample;
        rays.levels[ray] = level;
        if (rays.packet.count == PACKET_RAYS)
            flush_rays(&rays);
    }
    flush_rays(&rays);
}
