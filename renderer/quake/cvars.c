#include "renderer/quake/cvars.h"

#include "common/array.h"

#include <math.h>

typedef enum QuakeCvarId {
    QUAKE_INTERPOLATION,
    QUAKE_MEMORY,
    QUAKE_MEMORY_TOTAL,
    QUAKE_COMPRESS,
    QUAKE_SHADOWS,
    QUAKE_CONTACT,
    QUAKE_PITCH,
    QUAKE_YAW,
    QUAKE_DARKNESS,
    QUAKE_MAX_DEPTH,
    QUAKE_SHADOW_LIGHTS,
    QUAKE_SHADOW_SIZE,
    QUAKE_AUTORELOAD,
    QUAKE_CVAR_COUNT
} QuakeCvarId;

#define CVAR(name, usual, lowest, highest, help)                                                   \
    { {name, #usual, help}, usual, lowest, highest }

static const struct {
    wisp_quake_cvar_info info;
    double usual, lowest, highest;
} CVARS[QUAKE_CVAR_COUNT] = {
    [QUAKE_INTERPOLATION] =
        CVAR("r_interpolation", 1, 0, 2,
             "Crossfades: 0 none, 1 for sprites with the interpolate setting, 2 for all"),
    [QUAKE_MEMORY] = CVAR("r_sprite_memory", 64, 0, 1 << 20,
                          "MiB for one sprite; a larger one is reduced until it fits"),
    [QUAKE_MEMORY_TOTAL] = CVAR("r_sprite_memory_total", 1024, 0, 1 << 20,
                                "MiB for all sprites; the largest are reduced first"),
    [QUAKE_COMPRESS] =
        CVAR("r_sprite_compress", 1, 0, 2,
             "Compresses sprites: 0 never, 1 to fit memory if that beats halving, 2 always"),
    [QUAKE_SHADOWS] = CVAR("r_shadows", 1, 0, 1, "The sprites' top-down shadow"),
    [QUAKE_CONTACT] =
        CVAR("r_shadow_contact", 0, 0, 1, "Gives upright casters a soft patch under their feet"),
    [QUAKE_PITCH] = CVAR("r_shadow_pitch", -90, -90, 0,
                         "How steeply the top-down light falls: -90 is straight down"),
    [QUAKE_YAW] =
        CVAR("r_shadow_yaw", 0, -360, 360, "The way that the top-down light travels when slanted"),
    [QUAKE_DARKNESS] = CVAR("r_shadow_darkness", 0.5, 0, 1,
                            "The share of map light that the top-down shadow takes"),
    [QUAKE_MAX_DEPTH] = CVAR("r_shadow_max_depth", 256, 0, 65536,
                             "How far past its caster the top-down shadow reaches"),
    [QUAKE_SHADOW_LIGHTS] = CVAR("r_shadow_lights", 4, 0, WISP_MAX_SHADOW_LIGHTS,
                                 "How many of the nearest dynamic lights give sprites shadows"),
    [QUAKE_SHADOW_SIZE] = CVAR("r_shadow_size", 1024, 128, 4096,
                               "Texels across a sprite shadow map; more is sharper and slower"),
    [QUAKE_AUTORELOAD] =
        CVAR("wisp_autoreload", 0, 0, 1,
             "Keeps reading the sprites' files, and shows those that have changed"),
};

const wisp_quake_cvar_info *wisp_quake_get_cvar(uint32_t index) {
    return index < QUAKE_CVAR_COUNT ? &CVARS[index].info : NULL;
}

bool quake_apply_cvars(const wisp_quake_desc *desc, wisp_options *options) {
    const double MIB = 1 << 20;
    double values[QUAKE_CVAR_COUNT];
    for (size_t i = 0; i < QUAKE_CVAR_COUNT; i++) {
        const double value =
            desc->read_cvar ? desc->read_cvar(desc->host->user, CVARS[i].info.name) : NAN;
        values[i] = isnan(value) ? CVARS[i].usual : CLAMP(value, CVARS[i].lowest, CVARS[i].highest);
    }
    options->interpolation = (wisp_interpolation)values[QUAKE_INTERPOLATION];
    options->sprite_memory = (uint64_t)(values[QUAKE_MEMORY] * MIB);
    options->sprite_memory_total = (uint64_t)(values[QUAKE_MEMORY_TOTAL] * MIB);
    options->sprite_compression = (wisp_compression)values[QUAKE_COMPRESS];
    options->shadows = values[QUAKE_SHADOWS] > 0;
    options->shadow_contact = values[QUAKE_CONTACT] > 0;
    options->shadow_pitch = (float)values[QUAKE_PITCH];
    options->shadow_yaw = (float)values[QUAKE_YAW];
    options->shadow_darkness = (float)values[QUAKE_DARKNESS];
    options->shadow_max_depth = (float)values[QUAKE_MAX_DEPTH];
    options->shadow_lights = (uint32_t)values[QUAKE_SHADOW_LIGHTS];
    options->shadow_size = (uint32_t)values[QUAKE_SHADOW_SIZE];
    return values[QUAKE_AUTORELOAD] > 0;
}
