// View space has X to the right, Y up and Z toward the eye. Shadows and occlusion are read
// from the depths of the visible surface, which costs far less than more rays.
#include "tools/art/kit/raymarch.h"

#include "tools/art/kit/bones.h"
#include "tools/art/kit/checked.h"
#include "tools/art/kit/noise.h"

#include <stdlib.h>

enum {
    SUPERSAMPLING = 2, // rays across a pixel
    TILE_SIZE = 4,     // rays across a tile
    MAX_STEPS = 48,
};

// A primitive with its transform from view space, and its bounding segment in view space.
typedef struct ViewPrimitive {
    const SdfPrimitive *source;
    mat4s to_bone;
    vec3s from, to;
} ViewPrimitive;

// The primitives that a tile's rays can hit, in the model's order.
typedef struct ScreenTile {
    const ViewPrimitive *primitives[MAX_PRIMITIVES];
    size_t count;
    float front, back;
} ScreenTile;

typedef struct SdfHit {
    const ViewPrimitive *primitive; // null where the ray missed
    vec3s at, normal;
} SdfHit;

// What each ray hit, top row first.
typedef struct HitBuffer {
    int32_t width, height;
    float zoom; // rays per unit
    vec2s origin;
    SdfHit *hits;
} HitBuffer;

static float tile_distance(const ScreenTile *tile, vec3s at, const ViewPrimitive **nearest) {
    float distance = 1000;
    for (size_t i = 0; i < tile->count; i++) {
        const ViewPrimitive *in_view = tile->primitives[i];
        const SdfStyle *style = &in_view->source->style;
        const float to_primitive =
            sdf_primitive_distance(in_view->source, bone_point(in_view->to_bone, at));
        const float sign = style->is_subtracted ? -1 : 1, to_others = sign * distance;
        const float overlap = glm_max(style->blend_radius - fabsf(to_primitive - to_others), 0);
        if (to_primitive < to_others)
            *nearest = in_view;
        distance = sign * (glm_min(to_primitive, to_others) -
                           overlap * overlap / (4 * style->blend_radius + 1e-6F));
    }
    return distance;
}

static SdfHit march(const ScreenTile *tile, vec2s ray, float precision) {
    SdfHit hit = {.at = V3(ray.x, ray.y, tile->front)};
    float distance = INFINITY;
    for (int step = 0; step < MAX_STEPS && distance > precision; step++) {
        distance = tile_distance(tile, hit.at, &hit.primitive);
        hit.at.z -= distance;
        if (hit.at.z < tile->back)
            return (SdfHit){0};
    }
    const ViewPrimitive *ignored;
    distance = tile_distance(tile, hit.at, &ignored);
    for (int axis = 0; axis < 3; axis++) {
        vec3s beside = hit.at;
        beside.raw[axis] += precision;
        hit.normal.raw[axis] = tile_distance(tile, beside, &ignored) - distance;
    }
    hit.normal = glms_vec3_normalize(hit.normal);
    return hit;
}

static vec2s ray_at(const HitBuffer *buffer, float x, float y) {
    return V2((x - buffer->origin.x) / buffer->zoom, (buffer->origin.y - y) / buffer->zoom);
}

static void march_tile(HitBuffer *buffer, const ViewPrimitive *primitives, size_t count,
                       int32_t left, int32_t top) {
    static ScreenTile tile;
    tile.count = 0;
    tile.front = -INFINITY;
    tile.back = INFINITY;
    const vec2s middle =
        ray_at(buffer, (float)left + TILE_SIZE / 2.0F, (float)top + TILE_SIZE / 2.0F);
    for (const ViewPrimitive *each = primitives; each < primitives + count; each++) {
        const float bound = each->source->bound + 1.25F * each->source->style.blend_radius +
                            TILE_SIZE / buffer->zoom;
        if (distance_to_line(middle, glms_vec2(each->from), glms_vec2(each->to)) < bound) {
            tile.primitives[tile.count++] = each;
            tile.front = fmaxf(tile.front, fmaxf(each->from.z, each->to.z) + bound);
            tile.back = fminf(tile.back, fminf(each->from.z, each->to.z) - bound);
        }
    }
    for (int32_t y = top; tile.count > 0 && y < MIN(top + TILE_SIZE, buffer->height); y++)
        for (int32_t x = left; x < MIN(left + TILE_SIZE, buffer->width); x++)
            buffer->hits[y * buffer->width + x] =
                march(&tile, ray_at(buffer, (float)x + 0.5F, (float)y + 0.5F), 0.2F / buffer->zoom);
}

// Returns the hit of the ray that passes through a point, or null if that ray missed.
static const SdfHit *hit_under(const HitBuffer *buffer, vec3s at) {
    const int32_t x = (int32_t)(buffer->origin.x + at.x * buffer->zoom);
    const int32_t y = (int32_t)(buffer->origin.y - at.y * buffer->zoom);
    const bool is_inside = x >= 0 && y >= 0 && x < buffer->width && y < buffer->height;
    const SdfHit *hit = is_inside ? &buffer->hits[y * buffer->width + x] : NULL;
    return hit && hit->primitive ? hit : NULL;
}

// Screen-space ambient occlusion: returns the fraction of the ambient light that reaches a point.
static float ambient_visibility(const HitBuffer *buffer, const SdfHit *hit) {
    enum { TAPS = 20 };
    vec2s direction = V2(1, 0);
    float blocked = 0;
    for (int i = 0; i < TAPS; i++) {
        direction = V2(-0.737F * direction.x - 0.676F * direction.y,
                       0.676F * direction.x - 0.737F * direction.y); // golden angle
        const SdfHit *other = hit_under(
            buffer, add_scaled(hit->at, V3(direction.x, direction.y, 0), 0.4F + 0.15F * (float)i));
        if (other) {
            const vec3s offset = glms_vec3_sub(other->at, hit->at);
            const float length = glms_vec3_norm(offset) + 0.01F;
            blocked += glm_max(glms_vec3_dot(offset, hit->normal) / length - 0.1F, 0) *
                       smoothstep(16, 4, length);
        }
    }
    return glm_clamp_zo(1 - 2.6F * blocked / TAPS);
}

// A screen-space shadow: steps toward the light, which dims wherever the path is just behind the
// visible surface.
static float light_visibility(const HitBuffer *buffer, const SdfHit *hit, vec3s to_light) {
    float light = 1;
    for (int i = 1; i <= 16; i++) {
        const vec3s at =
            add_scaled(add_scaled(hit->at, hit->normal, 0.3F), to_light, 0.6F * (float)i);
        const SdfHit *other = hit_under(buffer, at);
        const float depth_behind = other ? other->at.z - at.z : 0;
        light *= 1 - 0.5F * smoothstep(0, 0.8F, depth_behind) * smoothstep(8, 4, depth_behind);
    }
    return light;
}

static float lambert(vec3s normal, vec3s to_light) {
    return glm_max(glms_vec3_dot(normal, to_light), 0);
}

static SdfSurface surface_at(const SdfHit *hit) {
    return hit->primitive->source->style.material(bone_point(hit->primitive->to_bone, hit->at));
}

// Light is summed in linear space. Squaring and the square root stand in for a gamma of 2.
static vec3s shade(const HitBuffer *buffer, const SdfHit *hit, const SdfView *view) {
    const vec3s to_key_light = V3(-0.48F, 0.64F, 0.6F), to_rim_light = V3(0.84F, 0.36F, -0.4F);
    const vec3s on_bone = bone_point(hit->primitive->to_bone, hit->at);
    const SdfSurface surface = surface_at(hit);
    const vec3s bump = V3(noise(on_bone, 1), noise(glms_vec3_adds(on_bone, 7.5F), 1), 0);
    const vec3s normal = glms_vec3_normalize(add_scaled(hit->normal, bump, 2 * surface.bumpiness));
    const float ambient = ambient_visibility(buffer, hit),
                key_visibility = light_visibility(buffer, hit, to_key_light);
    const vec3s to_lamp = glms_vec3_sub(view->lamp, hit->at);

    vec3s light = times(mix(V3(0.1F, 0.07F, 0.06F), V3(0.2F, 0.23F, 0.3F), 0.5F + normal.y / 2),
                        ambient * ambient);
    light = add_scaled(light, V3(1.25F, 1.15F, 1),
                       lambert(normal, to_key_light) * key_visibility * (0.3F + 0.7F * ambient));
    light = add_scaled(light, V3(0.5F, 0.7F, 1), lambert(normal, to_rim_light) * ambient);
    light = add_scaled(light, view->lamp_color,
                       lambert(normal, glms_vec3_normalize(to_lamp)) /
                           (1 + glms_vec3_norm2(to_lamp) / 40));
    const vec3s halfway = glms_vec3_normalize(glms_vec3_add(to_key_light, V3(0, 0, 1)));
    const float specular =
        powf(lambert(normal, halfway), 12 + 50 * surface.gloss) * surface.gloss * key_visibility;
    vec3s energy = glms_vec3_mul(glms_vec3_mul(surface.color, surface.color), light);
    energy = add_scaled(energy, mix(surface.color, glms_vec3_one(), 0.5F), specular);
    return glms_vec3_clamp(glms_vec3_add(glms_vec3_sqrt(energy), surface.emission), 0, 1);
}

static void shade_and_downsample(FloatCanvas canvas, const HitBuffer *buffer, const SdfView *view) {
    for (int32_t i = 0; i < canvas.width * canvas.height; i++) {
        const int32_t x = i % canvas.width, y = i / canvas.width;
        FloatColor sum = glms_vec4_zero();
        bool emits = false;
        for (int32_t k = 0; k < SUPERSAMPLING * SUPERSAMPLING; k++) {
            const SdfHit *hit =
                &buffer->hits[(y * SUPERSAMPLING + k / SUPERSAMPLING) * buffer->width +
                              x * SUPERSAMPLING + k % SUPERSAMPLING];
            if (hit->primitive)
                sum = glms_vec4_add(sum, opaque(shade(buffer, hit, view)));
            emits |=
                hit->primitive && view->glow.pixels && glms_vec3_max(surface_at(hit).emission) > 0;
        }
        sum = glms_vec4_divs(sum, SUPERSAMPLING * SUPERSAMPLING);
        canvas_blend(canvas, x, y, sum);
        if (emits)
            canvas_blend(view->glow, x, y, sum);
    }
}

void raymarch_model(FloatCanvas canvas, const SdfModel *model, SdfView view) {
    const mat4s eye = bone_on(glms_mat4_identity(), glms_vec3_zero(), -view.pitch, view.yaw, 0);
    const mat4s view_matrix =
        glms_look(glms_vec3_zero(), bone_point(eye, V3(-1, 0, 0)), V3(0, 0, 1));
    static ViewPrimitive primitives[MAX_PRIMITIVES];
    for (size_t i = 0; i < model->count; i++) {
        const SdfPrimitive *primitive = &model->primitives[i];
        const mat4s bone = glms_mat4_mul(view_matrix, primitive->style.bone);
        primitives[i] =
            (ViewPrimitive){primitive, glms_mat4_inv(bone), bone_point(bone, primitive->from),
                            bone_point(bone, primitive->to)};
    }
    view.lamp = bone_point(view_matrix, view.lamp);
    HitBuffer buffer = {canvas.width * SUPERSAMPLING, canvas.height * SUPERSAMPLING,
                        view.zoom * SUPERSAMPLING, glms_vec2_scale(view.origin, SUPERSAMPLING),
                        NULL};
    buffer.hits = allocate((size_t)buffer.width * buffer.height, sizeof(SdfHit));
    for (int32_t top = 0; top < buffer.height; top += TILE_SIZE)
        for (int32_t left = 0; left < buffer.width; left += TILE_SIZE)
            march_tile(&buffer, primitives, model->count, left, top);
    shade_and_downsample(canvas, &buffer, &view);
    free(buffer.hits);
}
