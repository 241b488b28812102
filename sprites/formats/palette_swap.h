// Another palette for indexed art, in place of the one that it has or is given.
#ifndef SPRITES_FORMATS_PALETTE_SWAP_H
#define SPRITES_FORMATS_PALETTE_SWAP_H

#include "common/library_names.h"
#include "common/rgba.h"

#include <stdatomic.h>
#include <stddef.h>

typedef struct PaletteSwap {
    const uint8_t *rgb;  // borrowed
    size_t count;        // the indexes from this one on keep their colours
    atomic_bool is_used; // a decoder has met indexed pixels; several threads may set it
} PaletteSwap;

// Returns the colour of an index, with the alpha of `own`. The swap may be null.
static inline Rgba swapped_color(PaletteSwap *swap, size_t index, Rgba own) {
    if (swap && !swap->is_used)
        swap->is_used = true;
    if (!swap || index >= swap->count)
        return own;
    return (Rgba){swap->rgb[3 * index], swap->rgb[3 * index + 1], swap->rgb[3 * index + 2], own.a};
}

static inline void swap_colors(PaletteSwap *swap, Rgba colors[256]) {
    for (size_t i = 0; swap && i < 256; i++)
        colors[i] = swapped_color(swap, i, colors[i]);
}

#endif
