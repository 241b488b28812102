// Shader programs, each variant compiled when it is first drawn with.
#ifndef RENDERER_BACK_PROGRAMS_H
#define RENDERER_BACK_PROGRAMS_H

#include "renderer/back/gl_state.h"
#include "renderer/front/features.h"
#include "sprites/data/report.h"

#include <glad/gl.h>

// A pair of files under shaders/. A variant of it is a set of Feature bits.
typedef struct ShaderPair {
    const char *name;
    const char *vertex, *fragment;
} ShaderPair;

// The uniforms of all shaders; a program that lacks one ignores it.
typedef enum Uniform {
    UNIFORM_VIEW_PROJECTION,
    UNIFORM_DEPTH_PLANE,
    UNIFORM_FOG,
    UNIFORM_EYE,
    UNIFORM_PHASE,
    UNIFORM_OPACITY,
    UNIFORM_LIGHT_POSITIONS,
    UNIFORM_LIGHT_COLORS,
    UNIFORM_LIGHT_COUNTS,
    UNIFORM_CUBE_SIDE,
    UNIFORM_SUN_SPACE,
    UNIFORM_CASCADES,
    UNIFORM_CASCADES_USED,
    UNIFORM_SUN_CELLS,
    UNIFORM_TO_SUN,
    UNIFORM_SUN_SHADOW,
    UNIFORM_WINDOW_TO_OFFSET,
    UNIFORM_FIRST_TILE,
    UNIFORM_DARKENING,
    UNIFORM_VIEWPORT,
    UNIFORM_DRAWS_FAR_SIDE,
    UNIFORM_GRID,
    UNIFORM_COUNT,
} Uniform;

typedef struct ShaderProgram {
    const ShaderPair *shader;
    uint32_t variant;
    GLuint id; // 0 if the driver refused it
    GLint uniforms[UNIFORM_COUNT];
} ShaderProgram;

typedef struct ProgramCache {
    const GladGLContext *gl;
    const wisp_host *host;
    ARRAY(ShaderProgram) built;
    const ShaderProgram *current; // once programs_use has succeeded
    char **texts; // owned; the host's for each of SHADER_FILES, or null; null if it has none
} ProgramCache;

// Makes the variant current. That the driver refuses one is logged once.
wisp_status programs_use(ProgramCache *programs, const ShaderPair *shader, uint32_t variant);
// As wisp_reload_shaders.
wisp_status programs_reload(ProgramCache *programs, const char *folder);
void programs_free(ProgramCache *programs);

#endif
