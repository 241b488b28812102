// The frames of one file while they are being drawn, and saving them. A failure ends the program.
#ifndef TOOLS_ART_KIT_CLIP_H
#define TOOLS_ART_KIT_CLIP_H

#include "encoders/aseprite.h"
#include "tools/art/kit/canvas.h"

// Set the size and `plays`, and zero the rest.
typedef struct AnimationClip {
    int32_t width, height;
    ARRAY(FloatCanvas) frames; // their pixels are owned
    ARRAY(uint32_t) delays_ms;
    uint32_t plays; // 0 is endless
} AnimationClip;

// Appends a clear frame, and returns it.
FloatCanvas clip_add_frame(AnimationClip *clip, uint32_t delay_ms);
// Appends `count` painted frames, over which the phase runs from 0 to just under 1.
void clip_paint(AnimationClip *clip, PaintFunction *paint, uint32_t count, uint32_t delay_ms);

// These write the file and free the clip.
void clip_save(AnimationClip *clip, const char *path, Encoder *encode);
void clip_save_aseprite(AnimationClip *clip, const char *path, const AsepritePlan *plan);

#endif
