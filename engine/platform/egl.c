#include "engine/platform/egl.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

enum { MOST_DEVICES = 16 };

static bool open_on(EglContext *egl, EGLDisplay display, GlProfile profile) {
    if (display == EGL_NO_DISPLAY || !eglInitialize(display, NULL, NULL))
        return false;
    const EGLint attributes[] = {
        EGL_CONTEXT_MAJOR_VERSION,
        3,
        EGL_CONTEXT_MINOR_VERSION,
        3,
        EGL_CONTEXT_OPENGL_PROFILE_MASK,
        profile == PROFILE_COMPATIBILITY ? EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT
                                         : EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
        EGL_CONTEXT_FLAGS_KHR, // EGL 1.4 refuses EGL_CONTEXT_OPENGL_DEBUG, even as false
        profile == PROFILE_CORE_DEBUG ? EGL_CONTEXT_OPENGL_DEBUG_BIT_KHR : 0,
        EGL_NONE,
    };
    *egl = (EglContext){.display = display};
    if (eglBindAPI(EGL_OPENGL_API))
        egl->context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT,
                                        profile == PROFILE_ANY ? NULL : attributes);
    if (egl->context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, egl->context))
        return true;
    egl_close(egl);
    return false;
}

// Drivers list their GPUs first, and Mesa its software renderer last.
bool egl_open(EglContext *egl, GlProfile profile) {
    const PFNEGLQUERYDEVICESEXTPROC query_devices =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLDeviceEXT devices[MOST_DEVICES];
    EGLint count = 0;
    if (!query_devices || !query_devices(MOST_DEVICES, devices, &count))
        count = 0;
    for (EGLint i = 0; i < count; i++)
        if (open_on(egl, eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL), profile))
            return true;
    return open_on(egl, eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL), profile);
}

// The display is left open: it is one for the whole process, and other contexts may be on it.
void egl_close(EglContext *egl) {
    if (!egl->display)
        return;
    eglMakeCurrent(egl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    if (egl->context)
        eglDestroyContext(egl->display, egl->context);
    *egl = (EglContext){0};
}

wisp_gl_function egl_load_gl(void *user, const char *name) {
    (void)user;
    return eglGetProcAddress(name);
}
