// A resident sprite is one whose images are in the atlas. This module records where each of its
// images lies.
#ifndef RENDERER_ATLAS_RESIDENT_H
#define RENDERER_ATLAS_RESIDENT_H

#include "renderer/atlas/store.h"

// Where one LOD of one image lies. Lengths are in the image's full-size pixels, and positions are
// relative to its origin.
typedef struct ImagePlacement {
    AtlasImage *atlas_image;
    float texel;    // the width of one texel
    float x, y;     // the position of the first texel
    bool is_mirror; // the image shows these texels flipped about its origin
    bool is_tiled;  // the LOD has more than one tile
    uint16_t page;  // the page of the first tile
    // For the first tile, texture coordinates = position * to_page[0, 1] + to_page[2, 3].
    float to_page[4];
    // outlines[is_linear][level] holds all that a nearest or a linear filter can show when it
    // samples the mip levels from 0 to `level`.
    Outline outlines[2][MIP_LEVELS];
} ImagePlacement;

typedef struct ResidentSprite {
    Sprite *sprite;             // a counted reference; null if no sprite is resident
    ImagePlacement *placements; // owned; the LODs of each stored image in turn, finest first
    uint32_t *first;            // owned; image i has placements first[i] to first[i + 1] - 1
    uint32_t placement_count;
    uint32_t halvings;
    bool budgeted;
    bool is_compressed; // all of its pages have PAGE_COMPRESSED; otherwise none has
} ResidentSprite;

static inline Quality resident_quality(const ResidentSprite *resident) {
    return (Quality){resident->halvings, resident->is_compressed};
}

// Whether the store has the texels of all the sprite's images at that quality.
bool resident_is_stored(const ImageStore *store, const Sprite *sprite, Quality quality);
// Takes references to the sprite and to its images, which must be stored. If memory runs out, it
// returns false and holds nothing.
bool resident_create(ResidentSprite *resident, ImageStore *store, Sprite *sprite, Quality quality,
                     bool budgeted);
// Works out the placements' pages and texture coordinates again, after a repack.
void resident_relocate(ResidentSprite *resident, const ImageStore *store);
void resident_destroy(ResidentSprite *resident, ImageStore *store);

#endif
