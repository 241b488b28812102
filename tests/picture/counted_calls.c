#include "tests/picture/counted_calls.h"

#include "engine/platform/headless.h"

#include <glad/gl.h>

CountedCalls counted;

#define COUNTED(counter, Result, name, parameters, ...)                                            \
    static Result GLAD_API_PTR counted_##name parameters {                                         \
        counted.counter++;                                                                         \
        __VA_ARGS__;                                                                               \
    }

COUNTED(queries, GLenum, GetError, (void), return glGetError())
COUNTED(queries, const GLubyte *, GetString, (GLenum a), return glGetString(a))
COUNTED(queries, const GLubyte *, GetStringi, (GLenum a, GLuint b), return glGetStringi(a, b))
COUNTED(queries, void, GetIntegerv, (GLenum a, GLint *b), glGetIntegerv(a, b))
COUNTED(queries, void, GetBooleanv, (GLenum a, GLboolean *b), glGetBooleanv(a, b))
COUNTED(queries, void, GetBooleani_v, (GLenum a, GLuint b, GLboolean *c), glGetBooleani_v(a, b, c))
COUNTED(queries, void, GetShaderiv, (GLuint a, GLenum b, GLint *c), glGetShaderiv(a, b, c))
COUNTED(queries, void, GetProgramiv, (GLuint a, GLenum b, GLint *c), glGetProgramiv(a, b, c))
COUNTED(queries, GLint, GetUniformLocation, (GLuint a, const GLchar *b),
        return glGetUniformLocation(a, b))
COUNTED(queries, GLboolean, IsEnabled, (GLenum a), return glIsEnabled(a))
COUNTED(queries, GLboolean, IsEnabledi, (GLenum a, GLuint b), return glIsEnabledi(a, b))
COUNTED(queries, GLboolean, IsProgram, (GLuint a), return glIsProgram(a))
COUNTED(queries, GLboolean, IsTexture, (GLuint a), return glIsTexture(a))
COUNTED(maps, void *, MapBuffer, (GLenum a, GLenum b), return glMapBuffer(a, b))
COUNTED(maps, void *, MapBufferRange, (GLenum a, GLintptr b, GLsizeiptr c, GLbitfield d),
        return glMapBufferRange(a, b, c, d))
COUNTED(links, void, LinkProgram, (GLuint a), glLinkProgram(a))

static uint64_t texture_kinds[64];
static size_t texture_kind_count;

static void count_texture(GLint level, GLint format, GLsizei width, GLsizei height) {
    const uint64_t kind =
        (uint64_t)format << 2 | (uint64_t) !(width & (width - 1)) << 1 | !(height & (height - 1));
    size_t i = 0;
    while (i < texture_kind_count && texture_kinds[i] != kind)
        i++;
    if (level > 0 || i < texture_kind_count)
        return;
    assert_true(texture_kind_count < COUNT_OF(texture_kinds));
    texture_kinds[texture_kind_count++] = kind;
    counted.new_texture_kinds++;
}

static void GLAD_API_PTR counted_TexImage2D(GLenum target, GLint level, GLint format, GLsizei width,
                                            GLsizei height, GLint border, GLenum channels,
                                            GLenum type, const void *pixels) {
    count_texture(level, format, width, height);
    glTexImage2D(target, level, format, width, height, border, channels, type, pixels);
}

static void GLAD_API_PTR counted_TexImage3D(GLenum target, GLint level, GLint format, GLsizei width,
                                            GLsizei height, GLsizei layers, GLint border,
                                            GLenum channels, GLenum type, const void *pixels) {
    count_texture(level, format, width, height);
    glTexImage3D(target, level, format, width, height, layers, border, channels, type, pixels);
}

static void uncounted_query(void) {
    fail_msg("the renderer made a query that tests/picture/counted_calls.c does not count");
}

#define WRAPPER(name)                                                                              \
    { "gl" #name, (wisp_gl_function)counted_##name }

static wisp_gl_function load_counted(void *user, const char *name) {
    static const struct {
        const char *name;
        wisp_gl_function function;
    } WRAPPERS[] = {
        WRAPPER(GetError),    WRAPPER(GetString),    WRAPPER(GetStringi),
        WRAPPER(GetIntegerv), WRAPPER(GetBooleanv),  WRAPPER(GetBooleani_v),
        WRAPPER(GetShaderiv), WRAPPER(GetProgramiv), WRAPPER(GetUniformLocation),
        WRAPPER(IsEnabled),   WRAPPER(IsEnabledi),   WRAPPER(IsProgram),
        WRAPPER(IsTexture),   WRAPPER(MapBuffer),    WRAPPER(MapBufferRange),
        WRAPPER(LinkProgram), WRAPPER(TexImage2D),   WRAPPER(TexImage3D),
    };
    for (size_t i = 0; i < COUNT_OF(WRAPPERS); i++)
        if (strcmp(name, WRAPPERS[i].name) == 0)
            return WRAPPERS[i].function;
    const bool is_query = strncmp(name, "glGet", 5) == 0 || strncmp(name, "glIs", 4) == 0;
    return is_query ? uncounted_query : headless_load_gl(user, name);
}

int counted_set_up(void **state) {
    if (shadow_scene_set_up(state) != 0)
        return -1;
    wisp_destroy_world(scene.renderer, scene.world);
    wisp_destroy_renderer(scene.renderer);
    scene.world = NULL;
    texture_kind_count = 0;
    const wisp_renderer_desc desc = {.library = library, .load_gl = load_counted};
    return wisp_create_renderer(&desc, &scene.renderer) == WISP_OK ? 0 : -1;
}

void build_world_of_every_kind(void) {
    enum { KINDS = WISP_MATERIAL_SKY_BOX + 1 };
    Rgba texels[2 * 12];
    for (size_t i = 0; i < COUNT_OF(texels); i++)
        texels[i] = (Rgba){FLOOR_GRAY, FLOOR_GRAY, FLOOR_GRAY, i % 4 ? 200 : 0};
    wisp_material materials[KINDS + 1];
    WorldQuad quads[KINDS + 1];
    for (int i = 0; i <= KINDS; i++) {
        materials[i] = (wisp_material){(wisp_material_kind)(i % KINDS), 2, 12, &texels->r,
                                       .clearness = i == KINDS ? 0.5F : 0};
        quads[i] = (WorldQuad){{(float)(20 * i - 60), -56, 0}, {20, 0, 0}, {0, 112, 0}};
    }
    quads[KINDS] = (WorldQuad){{-60, -56, 2}, {120, 0, 0}, {0, 30, 0}};
    build_world_of(COUNT_OF(quads), quads, COUNT_OF(materials), materials);
}
