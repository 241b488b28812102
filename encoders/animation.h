// Writing a GIF, APNG or WebP one image at a time, in memory that does not grow with its length.
#ifndef ENCODERS_ANIMATION_H
#define ENCODERS_ANIMATION_H

#include "common/rgba.h"
#include "common/writer.h"
#include "encoders/animation_plan.h"

// The most pixels that a side of the format may have.
int32_t animation_largest_side(EncodedFormat format);

// The encoder appends the file to `out`, which must outlive it. Between calls, the caller may take
// the bytes out and set out->size to 0. Every failure sets out->failed, after which the other calls
// do nothing; they accept the null that this one then returns.
AnimationEncoder *animation_begin(Writer *out, const AnimationPlan *plan);
// The pixels are in straight alpha, top row first. encoders.h says what each format keeps of them.
void animation_add(AnimationEncoder *encoder, const Rgba *pixels, uint32_t delay_ms);
// Appends the file's end, and frees the encoder. A file begins with totals that are known only now,
// so this appends its true first bytes to `header`, for the caller to write over those.
void animation_end(AnimationEncoder *encoder, Writer *header);
// The same for a caller that has left the whole file in `out`, from the offset `start` on.
void animation_end_in_place(AnimationEncoder *encoder, size_t start);

// The most that a GIF's palettes have changed a channel of a pixel by so far, unless it is video.
int animation_color_change(const AnimationEncoder *encoder);

#endif
