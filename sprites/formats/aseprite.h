// An Aseprite file taken apart, with its pixels still packed. Readers point into the file.
#ifndef SPRITES_FORMATS_ASEPRITE_H
#define SPRITES_FORMATS_ASEPRITE_H

#include "sprites/formats/blend_modes.h"
#include "sprites/formats/format.h"

enum { DEPTH_INDEXED = 1, DEPTH_GRAY = 2, DEPTH_RGBA = 4 }; // bytes a pixel
enum { NO_PARENT = -1, DEEPEST_GROUP = 64 };
enum {
    CHUNK_OLD_PALETTE = 0x0004,
    CHUNK_OLDER_PALETTE = 0x0011, // with six bits a channel
    CHUNK_LAYER = 0x2004,
    CHUNK_CEL = 0x2005,
    CHUNK_EXTERNAL_FILES = 0x2008,
    CHUNK_TAGS = 0x2018,
    CHUNK_PALETTE = 0x2019,
    CHUNK_SLICE = 0x2022,
    CHUNK_TILESET = 0x2023,
};

// Its name, and whether it is a group, visible or a reference, are in the sprite's layer of the
// same number.
typedef struct AseLayer {
    int32_t parent;
    bool is_background;
    bool is_shown; // in the skin being composed
    LayerMode mode;
    uint8_t opacity;
    uint32_t tileset;
} AseLayer;

typedef enum CelKind { CEL_RAW, CEL_LINKED, CEL_COMPRESSED, CEL_TILEMAP } CelKind;

typedef struct AseCel {
    uint32_t layer;
    int32_t x, y, z_index;
    uint8_t opacity;
    CelKind kind;                       // a linked cel takes these from its original:
    int32_t width, height;              // in pixels or tiles
    uint32_t tile_bytes, tile_masks[4]; // number, then flips: across, down and diagonal
    Reader data;
} AseCel;

typedef struct AseTileset {
    uint32_t id, count;
    int32_t width, height;
    bool zero_is_empty;
    uint8_t *pixels; // owned; null for an external one
} AseTileset;

// A chunk that is read only once there are images.
typedef struct AseChunk {
    uint16_t type;
    uint32_t frame;
    Reader body;
} AseChunk;

typedef struct AseFrame {
    double duration_ms;
    size_t first_cel, cel_count; // in the order of their layers
} AseFrame;

typedef struct AseFile {
    Decoding *decoding;
    bool is_level; // only its first frame is read, and that may be as large as it likes
    int32_t width, height;
    uint32_t depth;
    uint8_t clear_index;
    bool has_opacity, composes_groups, has_new_palette;
    ARRAY(AseLayer) layers;
    ARRAY(AseCel) cels;
    ARRAY(AseFrame) frames;
    ARRAY(AseTileset) tilesets;
    ARRAY(AseChunk) later_chunks;
    Rgba palette[256];
} AseFile;

// Free the file even on failure.
bool ase_read(AseFile *file);
void ase_free(AseFile *file);

// Exactly `size` bytes, to free. Null, with the cause in the report, on failure.
uint8_t *ase_inflate(const AseFile *file, Reader packed, size_t size, uint32_t frame);
// To free; null when memory runs out.
char *ase_read_name(Reader *body);
// Names the frame, which counts from 0 as wisp's images do. Always false.
bool ase_fail(const AseFile *file, uint32_t frame, const Reader *place, const char *cause);

// Paints the layers that are shown over the canvas, which is of the file's size.
bool ase_paint_frame(const AseFile *file, uint32_t frame, Rgba *canvas);

// Palettes, tags and slices.
bool ase_apply_chunk(AseFile *file, const AseChunk *chunk);

#endif
