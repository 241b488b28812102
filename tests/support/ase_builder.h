// Writing Aseprite files chunk by chunk, from the published specification.
#ifndef TESTS_SUPPORT_ASE_BUILDER_H
#define TESTS_SUPPORT_ASE_BUILDER_H

#include "encoders/zlib.h"
#include "tests/support/images.h"

// Set the first fields, add chunks, end each frame, and then the file.
typedef struct Ase {
    uint32_t width, height;
    uint32_t bits;  // 32 if 0
    uint32_t flags; // the header's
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

// Takes the body.
void ase_chunk(Ase *ase, uint16_t type, Writer body);
void ase_layer(Ase *ase, LayerPlan layer);
// Up to the fields of its own kind.
Writer ase_cel_start(CelPlan cel, uint16_t kind);
// One row of pixels, compressed.
void ase_cel(Ase *ase, CelPlan cel, uint32_t width, const void *pixels);
void ase_dot(Ase *ase, CelPlan cel, Rgba color);
// The header's speed is 40 ms.
void ase_end_frame(Ase *ase, uint16_t duration_ms);
Writer ase_end(Ase *ase);

void write_counted_text(Writer *body, const char *text);
void write_zeros(Writer *body, size_t count);

// One frame of 16x16: "body" fills it with red, and above it are the hidden "hat", green over the
// top half, and the hidden group "gear", whose "../belt" is blue over the bottom row.
Writer ase_figure(void);

#endif
