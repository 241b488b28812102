// Paints the first frame of an Aseprite file layer by layer, for a host that makes a level of it.
// This needs no library and no OpenGL, so any thread can do it. The limit of 16,384 pixels a side
// applies, but the limit on the number of pixels and the memory budget do not.
#ifndef WISP_LAYERS_H
#define WISP_LAYERS_H

#include <wisp/sprite.h>

// An Aseprite file that is open for painting.
typedef struct wisp_layers wisp_layers;

// The size of an open file in pixels, and how many layers and slices it has.
typedef struct wisp_layers_info {
    int32_t width, height;
    uint32_t layer_count, slice_count;
} wisp_layers_info;

// Opens the bytes of an Aseprite file, which must outlive the layers. Only the host's `log` and
// `user` are used, and `name` appears only in messages.
WISP_API wisp_status wisp_open_layers(const wisp_host *host, const char *name, const void *data,
                                      size_t size, wisp_layers **layers);

// Frees the layers. It accepts null.
WISP_API void wisp_close_layers(wisp_layers *layers);

// Describes the file. The result lasts until the layers are closed.
WISP_API const wisp_layers_info *wisp_describe_layers(const wisp_layers *layers);

// Describes one layer, or returns null for an index out of range. Layers are numbered from the
// bottom, and a group comes before its members. If `parent` is not null, it gets the index of the
// layer's group, or -1. The result lasts until the layers are closed.
WISP_API const wisp_layer_info *wisp_describe_layer(const wisp_layers *layers, uint32_t index,
                                                    int32_t *parent);

// Describes one slice, or returns null for an index out of range. The result lasts until the layers
// are closed.
WISP_API const wisp_region_info *wisp_describe_slice(const wisp_layers *layers, uint32_t index);

// Paints some of the layers over `pixels`, which is width x height RGBA pixels in straight alpha,
// top row first. `shown` has a flag for each layer, and those flags alone decide, even for layers
// that the file hides. Pixels that no layer covers are left as they are.
WISP_API wisp_status wisp_paint_layers(wisp_layers *layers, const bool *shown, uint8_t *pixels);

#endif
