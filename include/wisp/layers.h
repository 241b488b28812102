// An Aseprite file's first frame, layer by layer, for a host that makes a level of it. This needs
// no library and no OpenGL, so any thread can do it. The limit of 16,384 pixels a side applies, but
// neither that on pixels nor the memory budget.
#ifndef WISP_LAYERS_H
#define WISP_LAYERS_H

#include <wisp/sprite.h>

typedef struct wisp_layers wisp_layers;

typedef struct wisp_layers_info {
    int32_t width, height;
    uint32_t layer_count, slice_count;
} wisp_layers_info;

// Of the host only `log` and `user` are used, and `name` is for its messages. The bytes must
// outlive the layers.
WISP_API wisp_status wisp_open_layers(const wisp_host *host, const char *name, const void *data,
                                      size_t size, wisp_layers **layers);
WISP_API void wisp_close_layers(wisp_layers *layers);

// What these return lasts until the layers are closed, and is null for an index out of range.
WISP_API const wisp_layers_info *wisp_describe_layers(const wisp_layers *layers);
// Bottom first, a group before its members. `parent` may be null; it gets the index of the layer's
// group, or -1.
WISP_API const wisp_layer_info *wisp_describe_layer(const wisp_layers *layers, uint32_t index,
                                                    int32_t *parent);
WISP_API const wisp_region_info *wisp_describe_slice(const wisp_layers *layers, uint32_t index);

// Paints the layers whose flag is set over `pixels`: width x height of RGBA in straight alpha, top
// row first. The flags alone decide, whatever the file hides. Pixels that nothing covers are not
// touched.
WISP_API wisp_status wisp_paint_layers(wisp_layers *layers, const bool *shown, uint8_t *pixels);

#endif
