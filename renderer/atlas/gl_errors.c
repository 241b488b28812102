#include "renderer/atlas/gl_errors.h"

#include <glad/gl.h>

bool gl_take_errors(const GladGLContext *gl) {
    enum { MAX_PENDING = 16 }; // a lost context reports errors without end
    int count = 0;
    while (count < MAX_PENDING && gl->GetError() != GL_NO_ERROR)
        count++;
    return count > 0;
}
