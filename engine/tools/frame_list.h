// A sprite laid out as a plain list of images, which is all that the output formats can hold.
#ifndef ENGINE_TOOLS_FRAME_LIST_H
#define ENGINE_TOOLS_FRAME_LIST_H

#include "common/rgba.h"
#include "engine/tools/tool_job.h"

typedef struct FrameList {
    ARRAY(wisp_image_info) images;
    // Each is one unbroken range of the images, which holds its views one after another.
    ARRAY(wisp_sequence_info) sequences;
    // Owned. It is null while the images borrow the sprite's pixels. Once they have been changed,
    // it holds the pixels of all images, one image after another.
    Rgba *pixels;
} FrameList;

// The list begins with the sprite's images in their order. A sequence whose images are scattered,
// as with Doom's letters or one tag for each view, gets copies of them at the end of the list.
FrameList frame_list_from_sprite(const ToolJob *job);
void frame_list_free(FrameList *frames);

// Each of these logs an error and returns false if the result would be too large.

// Pads every image with clear pixels until all have the same size.
bool frame_list_pad_to_one_size(FrameList *frames, const ToolJob *job);
// Makes each pixel opaque or clear, at the threshold that suits the sprite's blend.
bool frame_list_threshold_alpha(FrameList *frames, const ToolJob *job);

#endif
