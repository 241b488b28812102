// The console variables: one table of names, ranges and help, and the values that it fills.
#ifndef ENGINE_CONSOLE_CVARS_H
#define ENGINE_CONSOLE_CVARS_H

#include "engine/base/memory.h"

enum { WORD_BYTES = 32 };

typedef struct Cvars {
    int32_t gl_texturemode; // a wisp_texture_mode
    int32_t r_interpolation;
    double r_sprite_memory, r_sprite_memory_total;
    int32_t r_sprite_compress; // a wisp_compression
    float r_clearcolor[3];
    int32_t r_shadows, r_shadow_contact, r_shadow_lights, r_shadow_size;
    double r_shadow_pitch, r_shadow_yaw, r_shadow_darkness, r_shadow_max_depth;
    int32_t r_showshadows, r_showatlas, r_showbounds, r_speeds, r_novis;
    double r_wateralpha;
    double fov, gamma, timescale;
    int32_t vid_vsync, vid_fsaa, r_smooth_cutouts;
    int32_t nohud, crosshair;
    int32_t map_entities, gfx_autospawn;
    char language[WORD_BYTES];
    double cache_size;
    int32_t g_play, g_autopause;
    double sensitivity, fly_speed;
    int32_t m_invert;
} Cvars;

typedef enum CvarType {
    CVAR_WHOLE,  // int32_t
    CVAR_NUMBER, // double
    CVAR_CHOICE, // int32_t: an index into `choices`
    CVAR_COLOR,  // float[3]
    CVAR_WORD,   // char[WORD_BYTES]
} CvarType;

typedef struct Cvar {
    const char *name;
    size_t offset; // in Cvars
    CvarType type;
    const char *initial;
    double min, max;
    const char *const *choices; // ends in null
    bool saved;                 // is written to config.cfg
    const char *help;
} Cvar;

// The table ends in a row with no name.
extern const Cvar CVARS[];

const Cvar *cvar_find(const char *name);
// Returns false, and keeps the old value, if the text is not a value that the cvar allows.
bool cvar_parse(const Cvar *cvar, Cvars *values, const char *text);

// The caller frees both results.
char *cvar_format(const Cvar *cvar, const Cvars *values);
char *cvar_describe_range(const Cvar *cvar);

#endif
