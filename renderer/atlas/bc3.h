// Compresses texels to BC3, which OpenGL calls DXT5.
//
// The blocks hold straight alpha. A block has only four colours, so premultiplied ones would give a
// clear texel some colour, which shows as a glow around the image. In straight alpha that colour is
// multiplied by zero. A filter still mixes it into its neighbours, so a clear or faint texel takes
// the colour of the more opaque ones around it.
#ifndef RENDERER_ATLAS_BC3_H
#define RENDERER_ATLAS_BC3_H

#include "renderer/atlas/layout.h"

enum { BLOCK_TEXELS = BLOCK_SIDE * BLOCK_SIDE };

// `texels` are premultiplied, and are overwritten. The width and height are multiples of
// BLOCK_SIDE. The blocks are written row by row. In a cut-out, a texel passes the alpha test
// afterwards if and only if it did before.
void bc3_compress(Rgba *texels, int32_t width, int32_t height, bool is_cutout, uint8_t *blocks);

// Gives one block's texels row by row, premultiplied.
void bc3_decompress_block(const uint8_t block[BLOCK_BYTES], Rgba texels[BLOCK_TEXELS]);

#endif
