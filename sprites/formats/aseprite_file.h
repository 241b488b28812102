// The structure of an Aseprite file: its layers, frames, cels and tilesets. A cel is the picture
// that one layer has in one frame. Its pixels stay compressed, in readers that point into the file.
#ifndef SPRITES_FORMATS_ASEPRITE_FILE_H
#define SPRITES_FORMATS_ASEPRITE_FILE_H

#include "sprites/formats/blend_modes.h"
#include "sprites/formats/format.h"

// Each value is the size of a pixel in bytes.
typedef enum AseDepth { DEPTH_INDEXED = 1, DEPTH_GRAY = 2, DEPTH_RGBA = 4 } AseDepth;

enum { NO_PARENT = -1 };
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

// A layer's name, and whether it is a group, visible or a reference, are in the entry of
// Sprite.layers that has the same index.
typedef struct AseLayer {
    int32_t parent; // the index of its group, or NO_PARENT
    bool is_background;
    bool is_shown; // set by the caller, for the skin that is being composed
    LayerMode mode;
    uint8_t opacity;
    uint32_t tileset; // the id of a tilemap layer's tileset
} AseLayer;

typedef enum CelKind { CEL_RAW, CEL_LINKED, CEL_COMPRESSED, CEL_TILEMAP } CelKind;

// The fields of one entry of a tilemap.
enum { TILE_NUMBER, TILE_FLIP_X, TILE_FLIP_Y, TILE_FLIP_DIAGONAL, TILE_FIELD_COUNT };

typedef struct AseCel {
    uint32_t layer;
    int32_t x, y;
    int32_t z_index; // moves the cel that many layers up in the order of painting
    uint8_t opacity;
    // A linked cel copies the remaining fields from the cel that it links to.
    CelKind kind;
    int32_t width, height;                 // in pixels, or in tiles for a tilemap
    uint32_t tile_bytes;                   // the size of one entry of a tilemap
    uint32_t tile_masks[TILE_FIELD_COUNT]; // the bits of an entry that hold each field
    Reader data;
} AseCel;

typedef struct AseTileset {
    uint32_t id, count;
    int32_t width, height; // of one tile
    bool zero_is_empty;    // tile number 0 paints nothing
    uint8_t *pixels;       // owned; the tiles one after another, in the file's depth
} AseTileset;

// A chunk that ase_read leaves for ase_apply_chunk.
typedef struct AseChunk {
    uint16_t type;
    uint32_t frame;
    Reader body;
} AseChunk;

typedef struct AseFrame {
    double duration_ms;
    size_t first_cel, cel_count; // its range of AseFile.cels, which is sorted by layer
} AseFrame;

typedef struct AseFile {
    // The caller sets these two, and zeroes the rest.
    Decoding *decoding;
    bool first_frame_only; // read only the first frame, and do not apply the limit on a sprite's
                           // pixels

    int32_t width, height;
    AseDepth depth;
    uint8_t clear_index;    // the transparent index, in every layer but a background
    bool has_layer_opacity; // older files leave that field unset
    bool composes_groups;   // a group is composed alone, then blended with its own mode and opacity
    bool has_new_palette;   // if so, the palette chunks of the older types are ignored
    ARRAY(AseLayer) layers;
    ARRAY(AseCel) cels;
    ARRAY(AseFrame) frames;
    ARRAY(AseTileset) tilesets;
    ARRAY(AseChunk) later_chunks; // in the order of the file
    Rgba palette[256];
} AseFile;

// Fills the file from its decoding's bytes, and adds the layers' names to the decoding's sprite.
// Call ase_free even on failure.
bool ase_read(AseFile *file);
void ase_free(AseFile *file);

// Decompresses exactly `size` bytes, for the caller to free. Returns null, with the cause in the
// report, on failure.
uint8_t *ase_inflate(const AseFile *file, Reader packed, size_t size, uint32_t frame);
// Reads a string that follows its length, for the caller to free. Returns null if memory runs out.
char *ase_read_name(Reader *body);
// Reports damage, with the frame (counted from 0) and the offset of `place`. Always returns false.
bool ase_fail(const AseFile *file, uint32_t frame, const Reader *place, const char *cause);

#endif
