#include "renderer/back/programs.h"

#include "common/allocator.h"
#include "renderer/atlas/gl_errors.h"
#include "shaders/embedded.h"

#include <assert.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

// The names of the shaders' macros, in the order of the Feature bits.
static const char *const FEATURE_NAMES[] = {
    "CUTOUT",      "ALPHA_TEST",   "FADE",     "CLAMP",       "FILTERS",   "SOFT",
    "RECEIVE",     "SCREEN",       "TILES",    "LIT",         "FENCE",     "LIQUID",
    "SKY",         "PICTURE",      "SKY_BOX",  "TRANSLUCENT", "FOG",       "LIGHTS",
    "SUN_SHADOW",  "CUBE_SHADOWS", "INTO_SUN", "INTO_CUBES",  "INTO_HOST", "INTO_TRANSLUCENT_DEPTH",
    "DEPTH_SPLIT", "COMPRESSED",   "SETS",     "LIT_SPRITES", "SKIPS_SUN", "SKIPS_CUBES",
    "UNORDERED",   "SURFACE_MAP",  "POSED",    "FLARES",      "SHARP",     "COVERAGE",
};

_Static_assert(FEATURE_COVERAGE == (Features)1 << (COUNT_OF(FEATURE_NAMES) - 1),
               "each needs a name");

static const char *const UNIFORM_NAMES[UNIFORM_COUNT] = {
    [UNIFORM_VIEW_PROJECTION] = "u_view_projection",
    [UNIFORM_DEPTH_PLANE] = "u_depth_plane",
    [UNIFORM_FOG] = "u_fog",
    [UNIFORM_WEIGHTING] = "u_weighting",
    [UNIFORM_EYE] = "u_eye",
    [UNIFORM_PHASE] = "u_phase",
    [UNIFORM_OPACITY] = "u_opacity",
    [UNIFORM_LIGHT_POSITIONS] = "u_light_positions",
    [UNIFORM_LIGHT_COLORS] = "u_light_colors",
    [UNIFORM_LIGHT_COUNTS] = "u_light_counts",
    [UNIFORM_MAP_LIGHT_DIRECTION] = "u_map_light_direction",
    [UNIFORM_CUBE_SIZE] = "u_cube_size",
    [UNIFORM_SUN_SPACE] = "u_sun_space",
    [UNIFORM_CASCADES] = "u_cascades",
    [UNIFORM_TILE_BOUNDS] = "u_tile_bounds",
    [UNIFORM_SUN_SHADOW] = "u_sun_shadow",
    [UNIFORM_WINDOW_TO_OFFSET] = "u_window_to_offset",
    [UNIFORM_FIRST_TILE] = "u_first_tile",
    [UNIFORM_DARKENING] = "u_darkening",
    [UNIFORM_VIEWPORT] = "u_viewport",
    [UNIFORM_DRAWS_FAR_SIDE] = "u_draws_far_side",
    [UNIFORM_GRID] = "u_grid",
    [UNIFORM_CAMERA] = "u_camera",
    [UNIFORM_VIEWER] = "u_viewer",
    [UNIFORM_WINDOW] = "u_window",
    [UNIFORM_CLOCK] = "u_clock",
    [UNIFORM_BATCH] = "u_batch",
};

// GLSL 3.30 cannot assign a sampler's texture unit in the shader, so that is done after linking.
static const struct {
    const char *name;
    GLint unit;
} SAMPLERS[] = {
    {"u_pages", 0},
    {"u_pages_nearest", 1},
    {"u_pages_linear", 2},
    {"u_compressed", UNIT_COMPRESSED_PAGES},
    {"u_compressed_nearest", UNIT_COMPRESSED_PAGES + 1},
    {"u_compressed_linear", UNIT_COMPRESSED_PAGES + 2},
    {"u_table", UNIT_TABLE},
    {"u_frame", UNIT_FRAME},
    {"u_texture", 0},
    {"u_lightmap", 1},
    {"u_far_sky", 2},
    {"u_sky_box", 0},
    {"u_sun", UNIT_SUN},
    {"u_sun_cells", UNIT_SUN_CELLS},
    {"u_receiver_depth", UNIT_RECEIVER_DEPTH},
    {"u_cubes", UNIT_CUBES},
    {"u_depth", UNIT_DEPTH},
    {"u_translucent_depth", UNIT_TRANSLUCENT_DEPTH},
};

static void log_build_error(const ProgramCache *programs, const ShaderProgram *program, char *log) {
    for (char *c = log; *c; c++)
        if (*c == '\n')
            *c = ' ';
    host_log(programs->host, WISP_LOG_ERROR,
             "the driver refused the %s shader, variant %" PRIu64 ": %s", program->shader->name,
             program->variant, *log ? log : "it gave no reason");
}

static const char *text_of(const ProgramCache *programs, const char *file) {
    unsigned i = 0;
    while (strcmp(SHADER_FILES[i].name, file) != 0)
        i++;
    return programs->texts && programs->texts[i] ? programs->texts[i] : SHADER_FILES[i].text;
}

static bool attach_stage(const ProgramCache *programs, const ShaderProgram *program, GLenum stage,
                         const char *defines, const char *file) {
    const GladGLContext *gl = programs->gl;
    const bool reads_table = stage == GL_VERTEX_SHADER && program->shader->reads_table;
    const char *surface_part =
        stage == GL_VERTEX_SHADER ? "surface_map.glsl" : "surface_light.glsl";
    const char *parts[] = {"#version 330 core\n",
                           defines,
                           text_of(programs, "common.glsl"),
                           text_of(programs, "lighting.glsl"),
                           stage == GL_VERTEX_SHADER ? text_of(programs, "casting.glsl") : "",
                           reads_table ? text_of(programs, "sprite_table.glsl") : "",
                           reads_table ? text_of(programs, "sprite_pose.glsl") : "",
                           program->variant & FEATURE_SURFACE_MAP ? text_of(programs, surface_part)
                                                                  : "",
                           "#line 1\n",
                           text_of(programs, file)};
    const GLuint id = gl->CreateShader(stage);
    gl->ShaderSource(id, COUNT_OF(parts), parts, NULL);
    gl->CompileShader(id);
    GLint compiled = GL_FALSE;
    gl->GetShaderiv(id, GL_COMPILE_STATUS, &compiled);
    if (compiled) {
        gl->AttachShader(program->id, id);
    } else {
        char log[1024] = "";
        gl->GetShaderInfoLog(id, sizeof log, NULL, log);
        log_build_error(programs, program, log);
    }
    gl->DeleteShader(id);
    return compiled;
}

static bool link_program(const ProgramCache *programs, const ShaderProgram *program) {
    const GladGLContext *gl = programs->gl;
    const ShaderPair *shader = program->shader;
    char defines[COUNT_OF(FEATURE_NAMES) * sizeof "#define INTO_TRANSLUCENT_DEPTH 0\n"],
        *end = defines;
    for (uint32_t i = 0; i < COUNT_OF(FEATURE_NAMES); i++)
        end += snprintf(end, sizeof defines - (size_t)(end - defines), "#define %s %u\n",
                        FEATURE_NAMES[i], (unsigned)(program->variant >> i & 1));
    assert(end < defines + sizeof defines);
    const bool compiled =
        attach_stage(programs, program, GL_VERTEX_SHADER, defines, shader->vertex) &&
        attach_stage(programs, program, GL_FRAGMENT_SHADER, defines, shader->fragment);
    if (!compiled)
        return false;
    GLint linked = GL_FALSE;
    gl->LinkProgram(program->id);
    gl->GetProgramiv(program->id, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[1024] = "";
        gl->GetProgramInfoLog(program->id, sizeof log, NULL, log);
        log_build_error(programs, program, log);
    }
    return linked;
}

static ShaderProgram build_program(const ProgramCache *programs, const ShaderPair *shader,
                                   Features variant) {
    const GladGLContext *gl = programs->gl;
    ShaderProgram program = {.shader = shader, .variant = variant, .id = gl->CreateProgram()};
    if (!link_program(programs, &program)) {
        gl->DeleteProgram(program.id);
        gl_take_errors(gl); // a driver without memory for the objects raises errors as well
        program.id = 0;
        return program;
    }
    if (gl->KHR_debug)
        gl->ObjectLabel(GL_PROGRAM, program.id, -1, shader->name);
    gl->UseProgram(program.id);
    for (size_t i = 0; i < UNIFORM_COUNT; i++)
        program.uniforms[i] = gl->GetUniformLocation(program.id, UNIFORM_NAMES[i]);
    for (size_t i = 0; i < COUNT_OF(SAMPLERS); i++)
        gl->Uniform1i(gl->GetUniformLocation(program.id, SAMPLERS[i].name), SAMPLERS[i].unit);
    return program;
}

// An error in a reloaded shader may show only in a variant that is first used later. That variant
// falls back to the built-in text.
static ShaderProgram build_or_fall_back(const ProgramCache *programs, const ShaderPair *shader,
                                        Features variant) {
    const ShaderProgram program = build_program(programs, shader, variant);
    const ProgramCache embedded = {.gl = programs->gl, .host = programs->host};
    return program.id || !programs->texts ? program : build_program(&embedded, shader, variant);
}

// Returns the index of the variant, or of its simplest substitute, or else the count.
static size_t find_program(const ProgramCache *programs, const ShaderPair *shader,
                           Features variant) {
    size_t best = programs->built.count;
    int fewest = INT_MAX;
    for (size_t i = 0; fewest > 0 && i < programs->built.count; i++) {
        const ShaderProgram *program = &programs->built.items[i];
        const Features allowed =
            programs->takes_substitutes && program->id ? FEATURES_OPTIONAL & ~variant : 0;
        if (program->shader != shader || (program->variant & ~allowed) != variant)
            continue;
        int extras = 0;
        for (Features rest = program->variant ^ variant; rest; rest &= rest - 1)
            extras++;
        best = extras < fewest ? i : best;
        fewest = MIN(extras, fewest);
    }
    return best;
}

wisp_status programs_use(ProgramCache *programs, const ShaderPair *shader, Features variant) {
    const size_t index = find_program(programs, shader, variant);
    if (index == programs->built.count) {
        if (!ARRAY_RESERVE(programs->built, index + 1))
            return WISP_ERROR_MEMORY;
        programs->built.items[programs->built.count++] =
            build_or_fall_back(programs, shader, variant);
    }
    programs->current = &programs->built.items[index];
    programs->gl->UseProgram(programs->current->id);
    return programs->current->id ? WISP_OK : WISP_ERROR_OPENGL;
}

void programs_free(ProgramCache *programs) {
    for (size_t i = 0; i < programs->built.count; i++)
        programs->gl->DeleteProgram(programs->built.items[i].id);
    memory_free(programs->built.items);
    for (unsigned i = 0; programs->texts && i < SHADER_FILE_COUNT; i++)
        memory_free(programs->texts[i]);
    memory_free(programs->texts);
}

// Leaves *text null if there is no such file.
static wisp_status read_text(const wisp_host *host, const char *folder, const char *name,
                             char **text) {
    enum { MAX_BYTES = 1 << 20 };
    char *path = text_format("%s/%s", folder, name);
    wisp_file file = {0};
    wisp_status status =
        path ? host->read_file(host->user, path, MAX_BYTES, &file) : WISP_ERROR_MEMORY;
    if (status == WISP_OK) {
        *text = text_format("%.*s", (int)file.size, file.size ? (const char *)file.data : "");
        status = *text ? WISP_OK : WISP_ERROR_MEMORY;
        if (host->release_file)
            host->release_file(host->user, &file);
    } else if (status != WISP_ERROR_NOT_FOUND) {
        host_log(host, WISP_LOG_ERROR, "%s/%s: %s", folder, name,
                 file.cause ? file.cause : wisp_status_name(status));
    }
    memory_free(path);
    return status == WISP_ERROR_NOT_FOUND ? WISP_OK : status;
}

static wisp_status read_texts(ProgramCache *programs, const char *folder) {
    programs->texts = memory_zeroed(SHADER_FILE_COUNT, sizeof(char *));
    wisp_status status = programs->texts ? WISP_OK : WISP_ERROR_MEMORY;
    bool found_any = false;
    for (unsigned i = 0; status == WISP_OK && i < SHADER_FILE_COUNT; i++) {
        status = read_text(programs->host, folder, SHADER_FILES[i].name, &programs->texts[i]);
        found_any |= programs->texts[i] != NULL;
    }
    if (status != WISP_OK || found_any)
        return status;
    host_log(programs->host, WISP_LOG_ERROR, "%s: none of wisp's shaders is there", folder);
    return WISP_ERROR_NOT_FOUND;
}

wisp_status programs_reload(ProgramCache *programs, const char *folder) {
    ProgramCache fresh = {.gl = programs->gl,
                          .host = programs->host,
                          .takes_substitutes = programs->takes_substitutes,
                          .version = programs->version + 1};
    wisp_status status = folder ? read_texts(&fresh, folder) : WISP_OK;
    if (!ARRAY_RESERVE(fresh.built, programs->built.count))
        status = WISP_ERROR_MEMORY;
    for (size_t i = 0; status == WISP_OK && i < programs->built.count; i++) {
        const ShaderProgram *old = &programs->built.items[i];
        fresh.built.items[fresh.built.count++] = build_program(&fresh, old->shader, old->variant);
        status = fresh.built.items[i].id ? WISP_OK : WISP_ERROR_OPENGL;
    }
    programs_free(status == WISP_OK ? programs : &fresh);
    if (status == WISP_OK)
        *programs = fresh;
    return status;
}
