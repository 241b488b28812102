// Dividing a sprite into the frames of a .spr.
//
// An entity's frame number picks one of a .spr's frames. Each sequence becomes one frame, so that
// the numbers mean the same to any engine. The exception is an animated sequence with rotations,
// which needs an angled frame for each step, because frames cannot be nested.
#ifndef ENGINE_TOOLS_SPR_LAYOUT_H
#define ENGINE_TOOLS_SPR_LAYOUT_H

#include "encoders/spr.h"
#include "engine/tools/frame_list.h"

typedef struct SprLayout {
    ARRAY(SprFrame) frames;
    ARRAY(double) durations_ms; // for each image, its time in the group that holds it
} SprLayout;

// Puts the list's images in the order of the frames, and renumbers its sequences' cells to match.
// Images that no frame needs are kept, in one frame at the end. With --frames the order stays, and
// each image is a frame. Logs an error and returns false if the result would be too large. The
// layout starts zeroed, and is to be freed either way.
bool spr_layout_build(SprLayout *layout, FrameList *frames);
void spr_layout_free(SprLayout *layout);

// The number of frames that a sequence takes without --frames.
static inline uint32_t spr_frames_of(const wisp_sequence_info *sequence) {
    return sequence->rotations > 1 ? sequence->steps : 1;
}

#endif
