#include "engine/maps/light/face_samples.h"

#include "engine/maps/bsp/face.h"
#include "engine/maps/light/ray_packet.h"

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

// Samples whose final place is not known yet. A lightmap overhangs the edges of its face. A sample
// out there keeps its place if nothing lies between it and the face, so that neighbouring faces
// agree. Otherwise it moves onto the face, so that no light leaks through walls.
typedef struct PendingSamples {
    RayPacket packet; // a ray from each `on_face` to its `wanted`
    struct {
        vec3s on_face, wanted;
        uint32_t luxel;
    } items[PACKET_RAYS];
} PendingSamples;

// Adds the pending samples to the face's, except those that are inside a wall.
static void add_pending(FaceSamples *samples, PendingSamples *pending) {
    RayPacket *packet = &pending->packet;
    ray_packet_trace(samples->baker, packet);
    for (uint32_t i = 0; i < packet->count; i++) {
        const vec3s on_face = pending->items[i].on_face;
        const uint32_t luxel = pending->items[i].luxel;
        // Being inside a brush entity does not count, as the world's faces run on behind those.
        if ((packet->starts_solid >> i & 1) &&
            contents_are_opaque(bsp_leaf_at(samples->baker->bsp, on_face)->contents))
            continue;
        const vec3s point = packet->fraction.rays[i] < 1 ? on_face : pending->items[i].wanted;
        MUST_PUSH(samples->points, (LightSample){point, luxel, 1});
        samples->sample_counts[luxel]++;
    }
    packet->count = 0;
}

// `point` is in the face's plane, and `center` is the face's center.
static void queue_sample(FaceSamples *samples, PendingSamples *pending, vec3s center, vec3s point,
                         uint32_t luxel) {
    vec3s on_face = bsp_face_nearest(samples->baker->bsp, samples->face, point);
    on_face = glms_vec3_muladds(glms_vec3_normalize(glms_vec3_sub(center, on_face)), SURFACE_OFFSET,
                                on_face);
    on_face = glms_vec3_muladds(samples->normal, SURFACE_OFFSET, on_face);
    const vec3s wanted = glms_vec3_muladds(samples->normal, SURFACE_OFFSET, point);
    const uint32_t ray = ray_packet_add(&pending->packet, on_face, wanted);
    pending->items[ray].on_face = on_face;
    pending->items[ray].wanted = wanted;
    pending->items[ray].luxel = luxel;
    if (pending->packet.count == PACKET_RAYS)
        add_pending(samples, pending);
}

// Takes every other bit of a six-bit number, which gives one coordinate of a Morton code.
static int32_t morton_coordinate(int32_t code) {
    return (code & 1) | (code >> 1 & 2) | (code >> 2 & 4);
}

void face_samples_place(FaceSamples *samples, float units, int32_t samples_per_side) {
    const BspFace *face = samples->face;
    const vec3s center = bsp_face_center(samples->baker->bsp, face);
    if (baker_uses_one_sample(samples->baker, face)) { // the other luxels take this one's light
        const uint32_t luxel =
            (uint32_t)(face->luxels[1] / 2 * face->luxels[0] + face->luxels[0] / 2);
        MUST_PUSH(
            samples->points,
            (LightSample){glms_vec3_muladds(samples->normal, SURFACE_OFFSET, center), luxel, 1});
        samples->sample_counts[luxel] = 1;
        return;
    }
    // The luxels are visited in tiles, and in Morton order within a tile, so that the samples of a
    // packet lie close together.
    enum { TILE_SIDE = 8, TILE_LUXELS = TILE_SIDE * TILE_SIDE };
    const int32_t columns = (face->luxels[0] + TILE_SIDE - 1) / TILE_SIDE;
    const int32_t rows = (face->luxels[1] + TILE_SIDE - 1) / TILE_SIDE;
    PendingSamples pending;
    pending.packet.count = 0;
    for (int32_t i = 0; i < columns * rows * TILE_LUXELS; i++) {
        const int32_t tile = i / TILE_LUXELS;
        const int32_t x = tile % columns * TILE_SIDE + morton_coordinate(i);
        const int32_t y = tile / columns * TILE_SIDE + morton_coordinate(i >> 1);
        if (x >= face->luxels[0] || y >= face->luxels[1])
            continue;
        for (int32_t k = 0; k < samples_per_side * samples_per_side; k++) {
            const int32_t column = k % samples_per_side, row = k / samples_per_side;
            const float u = face->first_luxel[0] + x - 0.5F + (column + 0.5F) / samples_per_side;
            const float v = face->first_luxel[1] + y - 0.5F + (row + 0.5F) / samples_per_side;
            queue_sample(samples, &pending, center,
                         bsp_face_point(samples->baker->bsp, face, u * units, v * units),
                         (uint32_t)(y * face->luxels[0] + x));
        }
    }
    add_pending(samples, &pending);
}

// Adds to `occlusion` how enclosed each of these luxels is, from 0 to 1. `firsts` has the first
// sample of each, and the rays start from a luxel's samples in turn.
static void measure_occlusion(const FaceSamples *samples, LightSample *const *firsts,
                              uint32_t count, float *occlusion) {
    const float depth = samples->baker->lighting->settings.dirt_depth;
    RayPacket packet;
    for (uint32_t ray = 0; ray < DIRT_RAYS; ray++) {
        const vec3s delta =
            glms_vec3_scale(spread_direction(samples->normal, 0.1F, ray, DIRT_RAYS), depth);
        packet.count = 0;
        for (uint32_t i = 0; i < count; i++) {
            const vec3s from = firsts[i][ray % samples->sample_counts[firsts[i]->luxel]].point;
            ray_packet_add(&packet, from, glms_vec3_add(from, delta));
        }
        ray_packet_trace(samples->baker, &packet);
        for (uint32_t i = 0; i < count; i++)
            occlusion[i] += packet.is_sky >> i & 1 ? 0 : (1 - packet.fraction.rays[i]) / DIRT_RAYS;
    }
}

void face_samples_weigh(FaceSamples *samples) {
    const float dirt = samples->baker->lighting->settings.dirt;
    for (size_t next = 0; next < samples->points.count;) {
        LightSample *firsts[PACKET_RAYS];
        float occlusion[PACKET_RAYS] = {0};
        uint32_t luxels = 0;
        for (; luxels < PACKET_RAYS && next < samples->points.count; luxels++) {
            firsts[luxels] = &samples->points.items[next];
            next += samples->sample_counts[firsts[luxels]->luxel];
        }
        if (dirt > 0)
            measure_occlusion(samples, firsts, luxels, occlusion);
        for (uint32_t i = 0; i < luxels; i++) {
            const uint32_t count = samples->sample_counts[firsts[i]->luxel];
            for (uint32_t k = 0; k < count; k++)
                firsts[i][k].weight = fmaxf(1 - dirt * occlusion[i], 0) / (float)count;
        }
    }
}
