// The view's space has X to the right, Y up and Z toward the eye. Shadows and occlusion are read
// from the depths of the visible surface, which costs far less than more rays.
#include "tools/art/kit/studio.h"

#include "tools/art/kit/noise.h"

#include <stdlib.h>

enum { FINENESS = 2, TILE = 4, MOST_STEPS = 48 }; // samples across a pixel, and across a tile

typedef struct Placed {
    const Part *part;
    mat4s to_bone;
    vec3s from, to;
} Placed;

// The parts that a tile's rays can meet, in the model's order.
typedef struct Tile {
    const Placed *parts[MOST_PARTS];
    size_t count;
    float front, back;
} Tile;

typedef struct Sample {
    const Placed *part; // null where the ray missed
    vec3s at, normal;
} Sample;

typedef struct Plate {
    int32_t width, height;
    float zoom; // samples to a unit
    vec2s origin;
    Sample *samples;
} Plate;

static float tile_distance(const Tile *tile, vec3s at, const Placed **nearest) {
    float distance = 1000;
    for (size_t i = 0; i < tile->count; i++) {
        const Placed *placed = tile->parts[i];
        const Tool *tool = &placed->part->tool;
        const float own = part_distance(placed->part, bone_point(placed->to_bone, at));
        const float sign = tool->is_knife ? -1 : 1, rest = sign * distance;
        const float overlap = glm_max(tool->melt - fabsf(own - rest), 0);
        if (own < rest)
            *nearest = placed;
        distance = sign * (glm_min(own, rest) - overlap * overlap / (4 * tool->melt + 1e-6F));
    }
    return distance;
}

static Sample march(const Tile *tile, vec2s ray, float precision) {
    Sample sample = {.at = V3(ray.x, ray.y, tile->front)};
    float distance = INFINITY;
    for (int step = 0; step < MOST_STEPS && distance > precision; step++) {
        distance = tile_distance(tile, sample.at, &sample.part);
        sample.at.z -= distance;
        if (sample.at.z < tile->back)
            return (Sample){0};
    }
    const Placed *ignored;
    distance = tile_distance(tile, sample.at, &ignored);
    for (int axis = 0; axis < 3; axis++) {
        vec3s beside = sample.at;
        beside.raw[axis] += precision;
        sample.normal.raw[axis] = tile_distance(tile, beside, &ignored) - distance;
    }
    sample.normal = glms_vec3_normalize(sample.normal);
    return sample;
}

static vec2s ray_at(const Plate *plate, float x, float y) {
    return V2((x - plate->origin.x) / plate->zoom, (plate->origin.y - y) / plate->zoom);
}

static void expose_tile(Plate *plate, const Placed *parts, size_t count, int32_t left,
                        int32_t top) {
    static Tile tile;
    tile.count = 0;
    tile.front = -INFINITY;
    tile.back = INFINITY;
    const vec2s middle = ray_at(plate, (float)left + TILE / 2.0F, (float)top + TILE / 2.0F);
    for (const Placed *each = parts; each < parts + count; each++) {
        const float reach = each->part->reach + 1.25F * each->part->tool.melt + TILE / plate->zoom;
        if (distance_to_line(middle, glms_vec2(each->from), glms_vec2(each->to)) < reach) {
            tile.parts[tile.count++] = each;
            tile.front = fmaxf(tile.front, fmaxf(each->from.z, each->to.z) + reach);
            tile.back = fminf(tile.back, fminf(each->from.z, each->to.z) - reach);
        }
    }
    for (int32_t y = top; tile.count > 0 && y < MIN(top + TILE, plate->height); y++)
        for (int32_t x = left; x < MIN(left + TILE, plate->width); x++)
            plate->samples[y * plate->width + x] =
                march(&tile, ray_at(plate, (float)x + 0.5F, (float)y + 0.5F), 0.2F / plate->zoom);
}

// The surface that shows in front of or behind a point; null for none.
static const Sample *sample_under(const Plate *plate, vec3s at) {
    const int32_t x = (int32_t)(plate->origin.x + at.x * plate->zoom);
    const int32_t y = (int32_t)(plate->origin.y - at.y * plate->zoom);
    const bool is_inside = x >= 0 && y >= 0 && x < plate->width && y < plate->height;
    const Sample *sample = is_inside ? &plate->samples[y * plate->width + x] : NULL;
    return sample && sample->part ? sample : NULL;
}

// The share of the sky that reaches a point.
static float openness(const Plate *plate, const Sample *sample) {
    enum { TAPS = 20 };
    vec2s way = V2(1, 0);
    float blocked = 0;
    for (int i = 0; i < TAPS; i++) {
        way = V2(-0.737F * way.x - 0.676F * way.y, 0.676F * way.x - 0.737F * way.y); // a spiral
        const Sample *other =
            sample_under(plate, along(sample->at, V3(way.x, way.y, 0), 0.4F + 0.15F * (float)i));
        if (other) {
            const vec3s offset = glms_vec3_sub(other->at, sample->at);
            const float length = glms_vec3_norm(offset) + 0.01F;
            blocked += glm_max(glms_vec3_dot(offset, sample->normal) / length - 0.1F, 0) *
                       ease(16, 4, length);
        }
    }
    return glm_clamp_zo(1 - 2.6F * blocked / TAPS);
}

static float unshadowed(const Plate *plate, const Sample *sample, vec3s to_light) {
    float light = 1;
    for (int i = 1; i <= 16; i++) {
        const vec3s at = along(along(sample->at, sample->normal, 0.3F), to_light, 0.6F * (float)i);
        const Sample *other = sample_under(plate, at);
        const float buried = other ? other->at.z - at.z : 0;
        light *= 1 - 0.5F * ease(0, 0.8F, buried) * ease(8, 4, buried);
    }
    return light;
}

static float facing(vec3s normal, vec3s to_light) {
    return glm_max(glms_vec3_dot(normal, to_light), 0);
}

// Light is summed in proportion to its energy, and the square root brings it back for the screen.
static vec3s shade(const Plate *plate, const Sample *sample, const Shot *shot) {
    const vec3s key = V3(-0.48F, 0.64F, 0.6F), rim = V3(0.84F, 0.36F, -0.4F);
    const vec3s on_bone = bone_point(sample->part->to_bone, sample->at);
    const Finish finish = sample->part->part->tool.material(on_bone);
    const vec3s bump = V3(noise(on_bone, 1), noise(glms_vec3_adds(on_bone, 7.5F), 1), 0);
    const vec3s normal = glms_vec3_normalize(along(sample->normal, bump, 2 * finish.lumps));
    const float open = openness(plate, sample), sun = unshadowed(plate, sample, key);
    const vec3s to_lamp = glms_vec3_sub(shot->lamp, sample->at);

    vec3s light =
        times(mix(V3(0.1F, 0.07F, 0.06F), V3(0.2F, 0.23F, 0.3F), 0.5F + normal.y / 2), open * open);
    light = along(light, V3(1.25F, 1.15F, 1), facing(normal, key) * sun * (0.3F + 0.7F * open));
    light = along(light, V3(0.5F, 0.7F, 1), facing(normal, rim) * open);
    light =
        along(light, shot->lamp_color,
              facing(normal, glms_vec3_normalize(to_lamp)) / (1 + glms_vec3_norm2(to_lamp) / 40));
    const vec3s halfway = glms_vec3_normalize(glms_vec3_add(key, V3(0, 0, 1)));
    const float glint = powf(facing(normal, halfway), 12 + 50 * finish.gloss) * finish.gloss * sun;
    vec3s energy = glms_vec3_mul(glms_vec3_mul(finish.color, finish.color), light);
    energy = along(energy, mix(finish.color, glms_vec3_one(), 0.5F), glint);
    return glms_vec3_clamp(glms_vec3_add(glms_vec3_sqrt(energy), finish.glow), 0, 1);
}

static void develop(Image image, const Plate *plate, const Shot *shot) {
    for (int32_t i = 0; i < image.width * image.height; i++) {
        const int32_t x = i % image.width, y = i / image.width;
        Paint sum = glms_vec4_zero();
        for (int32_t k = 0; k < FINENESS * FINENESS; k++) {
            const Sample *sample = &plate->samples[(y * FINENESS + k / FINENESS) * plate->width +
                                                   x * FINENESS + k % FINENESS];
            if (sample->part)
                sum = glms_vec4_add(sum, opaque(shade(plate, sample, shot)));
        }
        image_put(image, x, y, glms_vec4_divs(sum, FINENESS * FINENESS));
    }
}

void studio_shoot(Image image, const Model *model, Shot shot) {
    const mat4s eye = bone_on(glms_mat4_identity(), glms_vec3_zero(), -shot.pitch, shot.yaw, 0);
    const mat4s view = glms_look(glms_vec3_zero(), bone_point(eye, V3(-1, 0, 0)), V3(0, 0, 1));
    static Placed parts[MOST_PARTS];
    for (size_t i = 0; i < model->count; i++) {
        const Part *part = &model->parts[i];
        const mat4s bone = glms_mat4_mul(view, part->tool.bone);
        parts[i] = (Placed){part, glms_mat4_inv(bone), bone_point(bone, part->from),
                            bone_point(bone, part->to)};
    }
    shot.lamp = bone_point(view, shot.lamp);
    Plate plate = {image.width * FINENESS, image.height * FINENESS, shot.zoom * FINENESS,
                   glms_vec2_scale(shot.origin, FINENESS), NULL};
    plate.samples = allocate((size_t)plate.width * plate.height, sizeof(Sample));
    for (int32_t top = 0; top < plate.height; top += TILE)
        for (int32_t left = 0; left < plate.width; left += TILE)
            expose_tile(&plate, parts, model->count, left, top);
    develop(image, &plate, &shot);
    free(plate.samples);
}
