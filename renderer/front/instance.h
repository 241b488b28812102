// An instance is an entity as the vertex shader reads it. It depends on neither the time nor the
// view, and holds no atlas coordinates, so one that does not change can stay on the GPU.
#ifndef RENDERER_FRONT_INSTANCE_H
#define RENDERER_FRONT_INSTANCE_H

#include "renderer/front/image_table.h"
#include "renderer/front/visible_sprite.h"
#include "sprites/data/timeline.h"

// shaders/sprite_table.glsl unpacks it.
typedef struct Instance {
    float origin[3], scale;
    uint32_t start[2];       // when its sequence began, in ticks; the high word is first
    uint32_t sequence;       // the address of its SequenceHeader
    uint32_t yaw_and_flags;  // the yaw in 2^-20 turns, above the INSTANCE_* flags
    uint32_t color[2];       // see pack_color
    uint32_t light;          // see pack_light; with INSTANCE_STYLED, where its light parts are
    uint32_t pitch_and_roll; // each in 2^-16 turns; the roll is in the high half
} Instance;

enum { INSTANCE_TEXELS = sizeof(Instance) / sizeof(Texel) };
_Static_assert(sizeof(Instance) == 48, "an instance is three texels");

// The flags have twelve bits.
enum {
    INSTANCE_ONCE = 1 << 0,
    INSTANCE_MIRRORED = 1 << 1,
    INSTANCE_CASTS = 1 << 2,
    INSTANCE_STYLED = 1 << 3,
    INSTANCE_FLARE = 1 << 5,
    INSTANCE_NO_FALLOFF = 1 << 6,
    INSTANCE_YAW_SHIFT = 12,
};

_Static_assert((int)INSTANCE_FLARE == WISP_ENTITY_FLARE &&
                   (int)INSTANCE_NO_FALLOFF == WISP_ENTITY_NO_FALLOFF,
               "they are copied as they are");

// A reference to an instance is its address, shifted above these flags.
enum {
    REFERENCE_IN_TABLE = 1 << 0,    // it lies in the table, and not in the frame's texels
    REFERENCE_IS_LARGE = 1 << 1,    // it is worth cutting its corners off
    REFERENCE_IS_TILED = 1 << 2,    // it takes a quad for each cell of its PieceGrid
    REFERENCE_ADDS_LIGHTS = 1 << 3, // its `light` lacks the dynamic lights
    REFERENCE_SHIFT = 4,
};

// Times beyond about 125 years from zero stand still. NaN counts as the latest time.
static inline int64_t ticks_of(double seconds) {
    const double MAX_SECONDS = 4e9;
    return (int64_t)(MAX(MIN(seconds, MAX_SECONDS), -MAX_SECONDS) * TICKS_IN_SECOND);
}

// Each channel becomes a 16-bit float without a sign: 5 bits of exponent, from 2^-20, and 11 of
// mantissa. The lowest value stands for 0.
static inline void pack_color(uint32_t words[2], Float4 color) {
    FloatBits packed = float4_bits(float4_min(float4_max(color, 0x1p-20F), 4094));
    for (int i = 0; i < LANES; i++)
        packed.lanes[i] = (packed.lanes[i] - ((127 - 20) << 23) + (1 << 11)) >> 12;
    words[0] = packed.lanes[0] | packed.lanes[1] << 16;
    words[1] = packed.lanes[2] | packed.lanes[3] << 16;
}

// Red and green get 11 bits and blue 10, each from 0 to just under 2.
static inline uint32_t pack_light(Float4 light) {
    const Float4 held = float4_min(float4_max(light, 0), 1023 / 512.0F);
    const FloatBits packed = float4_round_to_bits(float4_mul(held, FLOAT4(1024, 1024, 512, 0)));
    return (packed.lanes[0] & 2047) | (packed.lanes[1] & 2047) << 11 | packed.lanes[2] << 22;
}

static inline int64_t start_of(const wisp_entity *entity, const Sprite *sprite,
                               const Sequence *sequence) {
    const wisp_phase phase =
        entity->flags & WISP_ENTITY_ONCE ? WISP_PHASE_SPAWN : sprite->info.phase;
    return ticks_of(timeline_start(sequence, phase, &entity->animation));
}

// `light` is the value of Instance.light.
static inline Instance make_instance(const wisp_entity *entity, const DrawState *state,
                                     uint32_t light) {
    const Sprite *sprite = state->sprite;
    const Sequence *sequence = sprite_sequence(sprite, entity->animation.frame);
    const uint64_t start = (uint64_t)start_of(entity, sprite, sequence);
    Float4 degrees = float4_of(entity->angles, 0);
    degrees =
        float4_sub(degrees, float4_scale(float4_round(float4_scale(degrees, 1 / 360.0F)), 360));
    const FloatBits angles = float4_round_to_bits(
        float4_mul(degrees, FLOAT4(0x1p16F / 360, 0x1p20F / 360, 0x1p16F / 360, 0)));
    const uint32_t flags = (entity->flags & WISP_ENTITY_ONCE ? INSTANCE_ONCE : 0) |
                           (entity->flags & WISP_ENTITY_MIRRORED ? INSTANCE_MIRRORED : 0) |
                           (entity->flags & (WISP_ENTITY_FLARE | WISP_ENTITY_NO_FALLOFF)) |
                           (casts_shadow(entity, sprite) ? INSTANCE_CASTS : 0);
    Instance instance = {{entity->origin[0], entity->origin[1], entity->origin[2]},
                         entity->scale,
                         {(uint32_t)(start >> 32), (uint32_t)start},
                         state->block.address +
                             (uint32_t)(sequence - sprite->sequences.items) * SEQUENCE_TEXELS,
                         angles.lanes[1] << INSTANCE_YAW_SHIFT | flags,
                         .light = light,
                         .pitch_and_roll = (angles.lanes[0] & 0xffff) | angles.lanes[2] << 16};
    pack_color(instance.color, premultiplied_tint(float4_of(entity->tint, 1), entity->alpha,
                                                  state->is_additive | is_added(entity)));
    return instance;
}

// A sprite whose `cut_size`, at its scale, is over the result covers so many pixels that shading
// its transparent corners would cost more than two more quads do. `nearest` is the least depth of
// its quad.
static inline float min_cut_size(const Camera *camera, float nearest) {
    const float MIN_PIXELS = 96; // the width plus the height
    return MIN_PIXELS / camera->pixels_per_unit * (camera->is_orthographic ? 1 : MAX(nearest, 0));
}

// Returns the REFERENCE_* flags that say how many quads an entity at this depth takes.
static inline uint32_t quad_flags_of(const Camera *camera, const DrawState *state, float scale,
                                     float depth) {
    return (state->cut_size * scale > min_cut_size(camera, depth - state->depth_radius * scale)) *
               REFERENCE_IS_LARGE |
           (state->needs & FEATURE_TILES ? REFERENCE_IS_TILED : 0);
}

#endif
