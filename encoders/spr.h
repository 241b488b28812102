// Writing a .spr whose images have their own sizes and origins, and are grouped into frames.
#ifndef ENCODERS_SPR_H
#define ENCODERS_SPR_H

#include "common/array.h"
#include "encoders/encoders.h"
#include "encoders/palette.h"

// The values of these enums are the numbers in the file.

typedef enum SprVersion {
    SPR_VERSION_QUAKE = 1,     // indexes into the game's palette
    SPR_VERSION_HALF_LIFE = 2, // indexes into the file's own palette
    SPR_VERSION_RGBA = 32,     // DarkPlaces' full colour
} SprVersion;

// What the indexes of a Half-Life sprite mean.
typedef enum SprTextureFormat {
    SPR_TEXTURE_NORMAL = 0,      // 256 opaque colours
    SPR_TEXTURE_ADDITIVE = 1,    // colours that are added to the picture; clear is written as black
    SPR_TEXTURE_INDEX_ALPHA = 2, // the alpha of one colour, which all visible pixels must have
    SPR_TEXTURE_ALPHA_TEST = 3,  // 255 opaque colours, and clear
} SprTextureFormat;

typedef enum SprFrameType {
    SPR_FRAME_SINGLE = 0, // one image
    SPR_FRAME_GROUP = 1,  // images that the engine plays in a loop
    SPR_FRAME_ANGLED = 2, // SPR_VIEWS images, of which the engine picks one by the view's direction
} SprFrameType;

// The views of an angled frame start at the front, and go counterclockwise as seen from above.
enum { SPR_VIEWS = 8 };
// DarkPlaces ends the game at a group whose first image lasts less than this.
enum { SPR_SHORTEST_DURATION_MS = 10 };

typedef struct SprImage {
    int32_t width, height;
    int32_t origin[2];  // pixels from the top left
    double duration_ms; // only for an image in a group; it is raised to the shortest allowed
} SprImage;

typedef struct SprFrame {
    SprFrameType type;
    uint32_t image_count; // the frames take the images in order
} SprFrame;

typedef struct SprContents {
    SprVersion version;
    const uint8_t *palette;          // only for Quake: 256 RGB colours
    SprTextureFormat texture_format; // only for Half-Life
    uint32_t orientation;            // numbered as in wisp_orientation
    bool has_random_phase;
    const SprImage *images;
    uint32_t image_count;
    const SprFrame *frames;
    uint32_t frame_count;
} SprContents;

// Writes a file one image at a time. Set the first two fields, and zero the rest. Any failure sets
// out->failed.
typedef struct SprEncoder {
    Writer *out;
    const SprContents *contents;
    ColorMatcher palette;
    uint32_t next_image, next_frame, frame_end; // frame_end is where next_frame's images start
    // For choosing a palette; spr_write_header frees them.
    ARRAY(Rgba) samples;
    uint8_t *has_sample; // one bit for each of the 2^24 colours
    uint64_t sampling_step, visible_count;
} SprEncoder;

// A Half-Life file has one palette for all images, so give each to this before the header.
void spr_sample_colors(SprEncoder *encoder, const Rgba *pixels, size_t count);
void spr_write_header(SprEncoder *encoder);
// Appends the next image. Where an index stands for a colour, alpha under a half is clear, and
// other pixels get the palette's nearest colour.
void spr_write_image(SprEncoder *encoder, const Rgba *pixels);

#endif
