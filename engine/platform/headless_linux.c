#include "engine/platform/headless.h"

#include "common/text.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DEVICES = 16 };

static EGLContext create_context(EGLDisplay display, GlProfile profile, EGLContext shared) {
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
    return eglBindAPI(EGL_OPENGL_API) ? eglCreateContext(display, EGL_NO_CONFIG_KHR, shared,
                                                         profile == PROFILE_ANY ? NULL : attributes)
                                      : EGL_NO_CONTEXT;
}

static bool open_on(HeadlessContext *headless, EGLDisplay display, GlProfile profile) {
    if (display == EGL_NO_DISPLAY || !eglInitialize(display, NULL, NULL))
        return false;
    *headless = (HeadlessContext){display, create_context(display, profile, EGL_NO_CONTEXT)};
    if (headless->context && headless_make_current(headless))
        return true;
    headless_close(headless);
    return false;
}

// Mesa reads this variable only where it chooses the device itself, and these are its words for no.
static bool is_software_wanted(void) {
    static const char *const NO[] = {"", "0", "n", "no", "f", "false"};
    const char *value = getenv("LIBGL_ALWAYS_SOFTWARE");
    bool is_wanted = value;
    for (size_t i = 0; is_wanted && i < sizeof NO / sizeof *NO; i++)
        is_wanted = !text_equal_nocase(value, NO[i]);
    return is_wanted;
}

static bool is_software(EGLDeviceEXT device) {
    const PFNEGLQUERYDEVICESTRINGEXTPROC query =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)eglGetProcAddress("eglQueryDeviceStringEXT");
    const char *extensions = query ? query(device, EGL_EXTENSIONS) : NULL;
    return extensions && strstr(extensions, "EGL_MESA_device_software");
}

// Drivers list their GPUs first, and Mesa its software renderer last.
bool headless_open(HeadlessContext *headless, GlProfile profile) {
    const PFNEGLQUERYDEVICESEXTPROC query_devices =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLDeviceEXT devices[MOST_DEVICES];
    EGLint count = 0;
    if (!query_devices || !query_devices(MOST_DEVICES, devices, &count))
        count = 0;
    for (EGLint i = 0; i < count; i++)
        if ((!is_software_wanted() || is_software(devices[i])) &&
            open_on(headless, eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL),
                    profile))
            return true;
    return open_on(headless, eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL),
                   profile);
}

// The display is left open: it is one for the whole process, and other contexts may be on it.
void headless_close(HeadlessContext *headless) {
    if (!headless->owner)
        return;
    headless_release(headless);
    if (headless->context)
        eglDestroyContext(headless->owner, headless->context);
    *headless = (HeadlessContext){0};
}

bool headless_make_current(const HeadlessContext *headless) {
    return eglBindAPI(EGL_OPENGL_API) &&
           eglMakeCurrent(headless->owner, EGL_NO_SURFACE, EGL_NO_SURFACE, headless->context);
}

void headless_release(const HeadlessContext *headless) {
    eglMakeCurrent(headless->owner, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
}

bool headless_open_shared(HeadlessContext *headless, const HeadlessContext *other) {
    *headless =
        (HeadlessContext){other->owner, create_context(other->owner, PROFILE_CORE, other->context)};
    return headless->context;
}

const char *headless_advice(void) {
    return "EGL has no driver for it; is one such as Mesa's (libegl-mesa0, libgl1-mesa-dri) "
           "installed?";
}

wisp_gl_function headless_load_gl(void *user, const char *name) {
    (void)user;
    return eglGetProcAddress(name);
}
