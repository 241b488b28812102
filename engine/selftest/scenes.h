// The scenes of the self-test. The eye is at the origin and looks along +X, with a field of view of
// 90 degrees. At x = 128 one unit is therefore one pixel, and the point (128, y, z) is drawn at
// pixel (128 - y, 128 - z).
#ifndef ENGINE_SELFTEST_SCENES_H
#define ENGINE_SELFTEST_SCENES_H

#include "engine/base/memory.h"

#include <wisp/wisp.h>

enum { SELFTEST_SIDE = 256 };

// What a scene draws. Its builder gets it with the default options and an empty view.
typedef struct KnownFrame {
    wisp_library *library;
    wisp_options options;
    wisp_view view;
    ARRAY(wisp_entity) entities;
    bool uses_set;                // the entities go into a sprite set
    const wisp_world_desc *world; // one surface, or null
    wisp_picture picture;         // is drawn if it has a width
} KnownFrame;

typedef struct KnownPixel {
    int32_t x, y; // from the top left
    uint8_t rgb[3];
} KnownPixel;

typedef struct KnownScene {
    const char *name;
    void (*build)(KnownFrame *frame);
    KnownPixel pixels[2];
} KnownScene;

// The last has no name.
extern const KnownScene KNOWN_SCENES[];

// A host whose only files are the scenes' pictures, which it makes up.
wisp_host known_files_host(void);

#endif
