// The one way that a frame's data goes to the driver.
#ifndef RENDERER_BACK_STREAM_H
#define RENDERER_BACK_STREAM_H

#include <glad/gl.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct StreamBuffer {
    GLuint buffer;
    size_t capacity; // of its storage, in bytes
} StreamBuffer;

// Binds the buffer and replaces its contents, without waiting for a draw that still reads the old.
// False if the driver has no room.
bool stream_write(StreamBuffer *stream, const GladGLContext *gl, GLenum target, const void *data,
                  size_t size);

#endif
