// An OpenGL that draws nothing. It reads what is uploaded, counts objects, and can run out of room.
#ifndef TESTS_FUZZ_FAKE_GL_H
#define TESTS_FUZZ_FAKE_GL_H

#include <wisp/renderer.h>

typedef struct FakeGl {
    size_t objects;                 // how many have been made and not deleted
    size_t allocations;             // of a texture's or a buffer's storage
    size_t failing;                 // the number of the allocation that fails, from 1
    bool stays_failing;             // all later allocations fail too
    size_t refused, refused_arrays; // in all, and of those the array textures
    bool has_error;                 // what glGetError will return next
} FakeGl;

extern FakeGl fake_gl;

// Pass this as wisp_renderer_desc.load_gl.
wisp_gl_function fake_gl_load(void *user, const char *name);

#endif
