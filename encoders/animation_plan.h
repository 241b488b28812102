// What is known about an animated file before its first image.
#ifndef ENCODERS_ANIMATION_PLAN_H
#define ENCODERS_ANIMATION_PLAN_H

#include <stdbool.h>
#include <stdint.h>

typedef enum EncodedFormat { ANIMATION_GIF, ANIMATION_PNG, ANIMATION_WEBP } EncodedFormat;

typedef struct AnimationPlan {
    EncodedFormat format;
    int32_t width, height;
    uint32_t count; // with 1, a PNG or WebP is a still; otherwise the true count may differ
    uint32_t plays; // 0 is endless
    // Marks the images as opaque frames of video. Each then stores only what has changed since the
    // one before, and a GIF is dithered.
    bool is_video;
    int32_t lossy_quality; // from 1 to 100 for a lossy WebP, or 0 for a lossless one
} AnimationPlan;

typedef struct AnimationEncoder AnimationEncoder;

#endif
