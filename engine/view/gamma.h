// Raises the colours of the picture so far to a power, as Quake's `gamma` does.
#ifndef ENGINE_VIEW_GAMMA_H
#define ENGINE_VIEW_GAMMA_H

#include <stdint.h>

// The OpenGL objects of the pass. A zeroed one has none, and makes them when they are first needed.
typedef struct GammaPass {
    uint32_t program, vertex_array, texture;
    int32_t gamma_location;
    int32_t width, height; // of the texture
} GammaPass;

// With a gamma of 1 this makes no OpenGL call.
void gamma_apply(GammaPass *pass, int32_t width, int32_t height, float gamma);
void gamma_free(GammaPass *pass);

#endif
