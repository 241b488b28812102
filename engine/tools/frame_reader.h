// Makes the pixels of a frame list's images, one image at a time.
#ifndef ENGINE_TOOLS_FRAME_READER_H
#define ENGINE_TOOLS_FRAME_READER_H

#include "engine/tools/frame_list.h"

// The pixels last for the call. It returns false if it wants no more.
typedef bool FrameVisitor(void *user, const wisp_image_info *image, const Rgba *pixels);

// Visits the images in the list's order, and decodes the sprite anew to do so. Returns false if the
// visitor has stopped it.
bool frame_list_read(const FrameList *frames, FrameVisitor *visit, void *user);

// Whether `test` holds for every pixel of every image.
bool frame_list_all_pixels(const FrameList *frames, bool (*test)(void *user, Rgba pixel),
                           void *user);

#endif
