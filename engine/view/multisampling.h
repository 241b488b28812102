// With vid_fsaa the level is drawn into a multisampled framebuffer, and then resolved into the
// display's. The cvar therefore needs no new window, and works in a headless run too.
#ifndef ENGINE_VIEW_MULTISAMPLING_H
#define ENGINE_VIEW_MULTISAMPLING_H

#include "engine/platform/display.h"

// A zeroed one is off.
typedef struct Multisampling {
    Offscreen target; // its framebuffer is 0 while multisampling is off
    // Samples can be resolved only into the same format, which a window may lack. A window's
    // picture therefore passes through this.
    Offscreen resolved;
    int32_t width, height, samples; // as they were last asked for
} Multisampling;

// Binds the framebuffer to draw the level into, and returns it. If the driver cannot give that many
// samples, it warns once and uses fewer or none.
uint32_t multisampling_begin(Multisampling *pass, const Display *display, int32_t samples,
                             Log *log);
// Copies the picture to the display, and binds the display's framebuffer.
void multisampling_end(const Multisampling *pass, const Display *display);
void multisampling_free(Multisampling *pass);

#endif
