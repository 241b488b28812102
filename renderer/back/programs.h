// A cache of shader programs. Each variant is compiled when it is first used, which may be in a
// rehearsal.
#ifndef RENDERER_BACK_PROGRAMS_H
#define RENDERER_BACK_PROGRAMS_H

#include "renderer/back/gl_state.h"
#include "renderer/front/features.h"
#include "sprites/data/report.h"

#include <glad/gl.h>

// The names of a vertex and a fragment shader under shaders/. A variant of the pair is a set of
// Feature bits.
typedef struct ShaderPair {
    const char *name;
    const char *vertex, *fragment;
    bool reads_table; // its vertex shader follows sprite_table.glsl and sprite_pose.glsl
} ShaderPair;

// The uniforms of all shaders. Setting one that a program lacks does nothing.
typedef enum Uniform {
    UNIFORM_VIEW_PROJECTION,
    UNIFORM_DEPTH_PLANE,
    UNIFORM_FOG,
    UNIFORM_WEIGHTING,
    UNIFORM_EYE,
    UNIFORM_PHASE,
    UNIFORM_OPACITY,
    UNIFORM_LIGHT_POSITIONS,
    UNIFORM_LIGHT_COLORS,
    UNIFORM_LIGHT_COUNTS,
    UNIFORM_MAP_LIGHT_DIRECTION,
    UNIFORM_CUBE_SIZE,
    UNIFORM_SUN_SPACE,
    UNIFORM_CASCADES,
    UNIFORM_TILE_BOUNDS,
    UNIFORM_SUN_SHADOW,
    UNIFORM_WINDOW_TO_OFFSET,
    UNIFORM_FIRST_TILE,
    UNIFORM_DARKENING,
    UNIFORM_VIEWPORT,
    UNIFORM_DRAWS_FAR_SIDE,
    UNIFORM_GRID,
    UNIFORM_CAMERA,
    UNIFORM_VIEWER,
    UNIFORM_WINDOW,
    UNIFORM_CLOCK,
    UNIFORM_BATCH,
    UNIFORM_COUNT,
} Uniform;

typedef struct ShaderProgram {
    const ShaderPair *shader;
    Features variant;
    GLuint id; // 0 if it failed to compile or link
    GLint uniforms[UNIFORM_COUNT];
} ShaderProgram;

typedef struct ProgramCache {
    const GladGLContext *gl;
    const wisp_host *host;
    ARRAY(ShaderProgram) built;
    const ShaderProgram *current; // valid after programs_use has succeeded
    // The owned texts from wisp_reload_shaders, parallel to SHADER_FILES. A null entry, or a null
    // array, means the built-in text.
    char **texts;
    // Rather than build a variant, use one that only has more of FEATURES_OPTIONAL.
    bool takes_substitutes;
    uint32_t version; // rises with each reload
} ProgramCache;

// Makes the variant, or a substitute, current. A variant that fails to build is logged once and is
// not built again.
wisp_status programs_use(ProgramCache *programs, const ShaderPair *shader, Features variant);
// Implements wisp_reload_shaders.
wisp_status programs_reload(ProgramCache *programs, const char *folder);
void programs_free(ProgramCache *programs);

#endif
