// Writes Aseprite files chunk by chunk, following the published specification.
#ifndef TESTS_SUPPORT_ASE_BUILDER_H
#define TESTS_SUPPORT_ASE_BUILDER_H

#include "encoders/zlib.h"
#include "tests/support/images.h"

// Set the header's fields and zero the rest. Then add chunks, call ase_end_frame after each
// frame's, and finish with ase_end, which also ends a frame that is still open.
typedef struct Ase {
    uint32_t width, height;
    uint32_t bits;  // 32 if 0
    uint32_t flags; // the header's flags
    uint8_t clear_index;
    Writer frames, chunks;
    uint32_t frame_count, chunk_count;
} Ase;

enum { ASE_HIDDEN = 1, ASE_BACKGROUND = 8, ASE_REFERENCE = 64 };
enum { ASE_IMAGE, ASE_GROUP, ASE_TILEMAP };

typedef struct LayerPlan {
    const char *name;
    uint16_t flags, kind, level, mode;
    uint8_t fade; // 255 minus its opacity
} LayerPlan;

typedef struct CelPlan {
    uint16_t layer;
    int16_t x, y, z_index;
    uint8_t fade;
} CelPlan;

// Takes ownership of the body.
void ase_chunk(Ase *ase, uint16_t type, Writer body);
void ase_layer(Ase *ase, LayerPlan layer);
// Returns the start of a cel chunk's body. The caller adds the fields that depend on the kind.
Writer ase_cel_start(CelPlan cel, uint16_t kind);
// Adds a compressed cel of one row of pixels.
void ase_cel(Ase *ase, CelPlan cel, uint32_t width, const void *pixels);
// Adds a cel of one pixel.
void ase_dot(Ase *ase, CelPlan cel, Rgba color);
// A duration of 0 stands for the header's speed, which is 40 ms.
void ase_end_frame(Ase *ase, uint16_t duration_ms);
Writer ase_end(Ase *ase);

void write_counted_text(Writer *body, const char *text);
void write_zeros(Writer *body, size_t count);

// One frame of 16x16: "body" fills it with red, and above it are the hidden "hat", green over the
// top half, and the hidden group "gear", whose "../belt" is blue over the bottom row.
Writer ase_figure(void);

#endif
