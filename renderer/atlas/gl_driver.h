// The atlas's view of OpenGL: the calls of version 3.3, and the extensions that it can do without.
#ifndef RENDERER_ATLAS_GL_DRIVER_H
#define RENDERER_ATLAS_GL_DRIVER_H

#include "common/library_names.h"

#include <wisp/renderer.h>

struct GladGLContext;

typedef struct GlDriver {
    const struct GladGLContext *gl;
    bool has_s3tc;
    wisp_gl_function copy_image;                             // glCopyImageSubData, or null
    wisp_gl_function tex_storage;                            // glTexStorage3D, or null
    bool (*use_shared_context)(void *user, bool is_current); // from wisp_renderer_desc
    void *user;
} GlDriver;

GlDriver gl_driver_probe(const struct GladGLContext *gl, const wisp_renderer_desc *desc);

#endif
