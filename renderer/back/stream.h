// A buffer whose contents are replaced every frame. The quads of 2D pictures and the indices of
// the world go through one.
#ifndef RENDERER_BACK_STREAM_H
#define RENDERER_BACK_STREAM_H

#include "renderer/back/backoff.h"

#include <glad/gl.h>
#include <stdbool.h>
#include <stddef.h>
#include <wisp/core.h>

typedef struct StreamBuffer {
    GLuint buffer;
    size_t capacity; // the size of its storage, in bytes
    Backoff backoff;
} StreamBuffer;

// Binds the buffer and replaces its contents, without waiting for draws that still read the old
// ones. Returns false if the driver has no memory, which is logged once.
bool stream_write(StreamBuffer *stream, const GladGLContext *gl, const wisp_host *host,
                  GLenum target, const void *data, size_t size);

#endif
