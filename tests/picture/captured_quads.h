// A renderer whose 3D sprites are read back as the vertex shader made them, by transform feedback.
#ifndef TESTS_PICTURE_CAPTURED_QUADS_H
#define TESTS_PICTURE_CAPTURED_QUADS_H

#include "tests/picture/scene.h"

typedef struct CapturedVertex {
    float clip[4], uv[2], page, color[4];
} CapturedVertex;

// The corners are the top left, top right, bottom left and bottom right.
typedef struct CapturedQuad {
    CapturedVertex corners[4];
} CapturedQuad;

typedef ARRAY(CapturedQuad) CapturedQuads;

// Replaces the scene's renderer with one that can draw only 3D sprites, and shades no pixel.
void use_capturing_renderer(uint32_t page_side);
// Replaces `quads` with those of the prepared frame's blended sprites, in drawing order. The last
// few may be unused ones, which have no area.
void capture_blended(CapturedQuads *quads);

#endif
