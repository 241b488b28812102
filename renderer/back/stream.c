#include "renderer/back/stream.h"

#include "renderer/atlas/gl_errors.h"
#include "sprites/data/report.h"

#include <string.h>

// If the driver refused the storage, mapping fails. That reveals the failure without a call to
// glGetError in every frame.
static bool replace_contents(StreamBuffer *stream, const GladGLContext *gl, GLenum target,
                             const void *data, size_t size) {
    // The buffer also shrinks, because a driver replaces all of its storage however short the write
    // is.
    if (size > stream->capacity || size < stream->capacity / 2) {
        stream->capacity = size + size / 4;
        gl->BufferData(target, (GLsizeiptr)stream->capacity, NULL, GL_STREAM_DRAW);
    }
    void *storage = gl->MapBufferRange(target, 0, (GLsizeiptr)size,
                                       GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT);
    if (!storage)
        return false;
    memcpy(storage, data, size);
    return gl->UnmapBuffer(target);
}

bool stream_write(StreamBuffer *stream, const GladGLContext *gl, const wisp_host *host,
                  GLenum target, const void *data, size_t size) {
    gl->BindBuffer(target, stream->buffer);
    if (size == 0)
        return true;
    if (!backoff_allows(&stream->backoff, size))
        return false;
    if (replace_contents(stream, gl, target, data, size)) {
        backoff_record_success(&stream->backoff, size);
        return true;
    }
    stream->capacity = 0;
    gl_take_errors(gl);
    if (backoff_record_refusal(&stream->backoff, size))
        host_log(host, WISP_LOG_ERROR,
                 "the driver refused a buffer of %zu bytes, so some %s are not drawn", size,
                 target == GL_ARRAY_BUFFER ? "sprites" : "surfaces");
    return false;
}
