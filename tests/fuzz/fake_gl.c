#include "tests/fuzz/fake_gl.h"

#include "tests/fuzz/allocations.h"
#include "tests/fuzz/fuzz.h"

#include <glad/gl.h>

FakeGl fake_gl;

// This stub serves for functions of every type, which C's calling conventions allow.
static uintptr_t do_nothing(void) {
    return 0;
}

static const GLubyte *get_string(GLenum name) {
    return (const GLubyte *)(name == GL_VERSION ? "3.3" : "fake");
}

// The limits are the least that OpenGL 3.3 allows, and all state is zero.
static void get_integers(GLenum name, GLint *values) {
    pause_allocation_limits(name == GL_NUM_EXTENSIONS); // glad copies their names with no check
    *values = name == GL_MAX_TEXTURE_SIZE || name == GL_MAX_CUBE_MAP_TEXTURE_SIZE ? 1024
              : name == GL_MAX_ARRAY_TEXTURE_LAYERS                               ? 256
              : name == GL_MAX_TEXTURE_BUFFER_SIZE
                  ? 65536
                  : name == GL_NUM_EXTENSIONS || name == GL_CONTEXT_PROFILE_MASK;
}

static void get_status(GLuint object, GLenum name, GLint *status) {
    (void)object, (void)name;
    *status = GL_TRUE;
}

static GLenum check_framebuffer(void) {
    return GL_FRAMEBUFFER_COMPLETE;
}

static GLenum get_error(void) {
    const bool had_error = fake_gl.has_error;
    fake_gl.has_error = false;
    return had_error ? GL_OUT_OF_MEMORY : GL_NO_ERROR;
}

static GLuint create_object(void) {
    static GLuint last;
    fake_gl.objects++;
    return ++last;
}

static void delete_object(GLuint object) {
    fake_gl.objects -= object != 0;
}

static void create_objects(GLsizei count, GLuint *objects) {
    while (count-- > 0)
        objects[count] = create_object();
}

static void delete_objects(GLsizei count, const GLuint *objects) {
    while (count-- > 0)
        delete_object(objects[count]);
}

static bool allocate(void) {
    const size_t number = ++fake_gl.allocations;
    const bool fails =
        number == fake_gl.failing || (fake_gl.stays_failing && number > fake_gl.failing);
    fake_gl.refused += fails;
    fake_gl.has_error |= fails;
    return !fails;
}

// Writes count too, as a driver may put off finding the room until then.
static void fill_array(void) {
    fake_gl.refused_arrays += !allocate();
}

static void buffer_data(GLenum target, GLsizeiptr size, const void *data, GLenum usage) {
    (void)target, (void)usage;
    read_every_byte(data, data ? (size_t)size : 0);
    allocate();
}

// All buffers share one block, which is kept.
static void *map_buffer(GLenum target, GLintptr offset, GLsizeiptr size) {
    static ARRAY(uint8_t) block;
    (void)target;
    fuzz_require(offset == 0 && size > 0);
    pause_allocation_limits(true);
    fuzz_require(ARRAY_RESERVE(block, (size_t)size));
    pause_allocation_limits(false);
    return fake_gl.has_error ? NULL : block.items;
}

static GLboolean unmap_buffer(void) {
    return GL_TRUE;
}

static void take_texels(GLsizei width, GLsizei height, GLsizei depth, GLenum format, GLenum type,
                        const void *texels) {
    fuzz_require(MIN(MIN(width, height), depth) >= 0);
    if (texels && format == GL_RGBA && type == GL_UNSIGNED_BYTE)
        read_every_byte(texels, sizeof(Rgba) * width * height * depth);
}

static void image_2d(GLenum target, GLint level, GLint storage, GLsizei width, GLsizei height,
                     GLint border, GLenum format, GLenum type, const void *texels) {
    (void)target, (void)level, (void)storage, (void)border;
    take_texels(width, height, 1, format, type, texels);
    allocate();
}

static void sub_image_3d(GLenum target, GLint level, GLint x, GLint y, GLint z, GLsizei width,
                         GLsizei height, GLsizei depth, GLenum format, GLenum type,
                         const void *texels) {
    (void)target, (void)level;
    fuzz_require(MIN(MIN(x, y), z) >= 0);
    take_texels(width, height, depth, format, type, texels);
    fill_array();
}

wisp_gl_function fake_gl_load(void *user, const char *name) {
    static const struct {
        const char *start; // the start of a function's name; the first match wins
        wisp_gl_function function;
    } FUNCTIONS[] = {
        {"glGetString", (wisp_gl_function)get_string},
        {"glGetIntegerv", (wisp_gl_function)get_integers},
        {"glGetShaderiv", (wisp_gl_function)get_status},
        {"glGetProgramiv", (wisp_gl_function)get_status},
        {"glGetError", (wisp_gl_function)get_error},
        {"glCheckFramebufferStatus", (wisp_gl_function)check_framebuffer},
        {"glGenerateMipmap", (wisp_gl_function)allocate},
        {"glGen", (wisp_gl_function)create_objects},
        {"glCreate", (wisp_gl_function)create_object},
        {"glDeleteShader", (wisp_gl_function)delete_object},
        {"glDeleteProgram", (wisp_gl_function)delete_object},
        {"glDelete", (wisp_gl_function)delete_objects},
        {"glBufferData", (wisp_gl_function)buffer_data},
        {"glMapBufferRange", (wisp_gl_function)map_buffer},
        {"glUnmapBuffer", (wisp_gl_function)unmap_buffer},
        {"glTexImage2D", (wisp_gl_function)image_2d},
        {"glTexImage3D", fill_array},
        {"glCopyTexSubImage3D", fill_array},
        {"glTexSubImage3D", (wisp_gl_function)sub_image_3d},
    };
    (void)user;
    for (size_t i = 0; i < COUNT_OF(FUNCTIONS); i++)
        if (text_starts_with_nocase(name, FUNCTIONS[i].start))
            return FUNCTIONS[i].function;
    return (wisp_gl_function)do_nothing;
}
