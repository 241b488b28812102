// A sprite laid out as a plain list of images, which is all that other formats can hold.
#ifndef ENGINE_TOOLS_REEL_H
#define ENGINE_TOOLS_REEL_H

#include "engine/tools/tools.h"

// The pixels are borrowed from the sprite, or are the reel's own.
typedef struct Reel {
    ARRAY(wisp_image_info) images;
    ARRAY(wisp_sequence_info) sequences; // each a plain range of the images
    uint8_t *canvases;                   // owned; all images in a row, once they are of one size
} Reel;

// A sequence made of tags or letters that lie apart gets its images again, in order, at the end.
Reel reel_of(const ToolJob *job);
void reel_free(Reel *reel);

// Puts every image on a canvas of one size. Logs a failure.
bool reel_unify(Reel *reel, const ToolJob *job);
// Makes alpha all or nothing, as the sprite's own blend would cut it. Logs a failure.
bool reel_cut_alpha(Reel *reel, const ToolJob *job);

// The settings that turn `plain`, the converted file loaded without any, back into the job's
// sprite. Empty if none are needed. The caller frees it.
char *reel_settings(const Reel *reel, const ToolJob *job, const wisp_library *library,
                    wisp_sprite plain);

#endif
