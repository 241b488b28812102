#include "sprites/data/timeline.h"

#include "common/allocator.h"
#include "common/timing.h"

#include <math.h>

static bool is_pingpong(wisp_direction direction) {
    return direction == WISP_PLAY_PINGPONG || direction == WISP_PLAY_PINGPONG_REVERSE;
}

static uint32_t step_of_keyframe(const Sequence *sequence, uint32_t keyframe) {
    const uint32_t last = sequence->info.steps - 1;
    const uint32_t step = keyframe <= last ? keyframe : 2 * last - keyframe;
    const wisp_direction direction = sequence->info.direction;
    return direction == WISP_PLAY_REVERSE || direction == WISP_PLAY_PINGPONG_REVERSE ? last - step
                                                                                     : step;
}

static double cell_duration(const Sequence *sequence, const Image *images, uint32_t cell) {
    return sequence->info.fps > 0 ? 1000 / sequence->info.fps
                                  : images[sequence->cells[cell].image].info.duration_ms;
}

static void warn_of_uneven_views(const Sequence *sequence, const Image *images, Report *report) {
    for (uint32_t cell = sequence->info.steps;
         cell < sequence->info.rotations * sequence->info.steps; cell++)
        if (sequence->info.steps > 1 &&
            cell_duration(sequence, images, cell) !=
                cell_duration(sequence, images, cell % sequence->info.steps)) {
            report_warn(report,
                        "sequence \"%s\": view %u has other delays than view 0, whose timing "
                        "all rotations follow",
                        sequence->info.name, cell / sequence->info.steps);
            return;
        }
}

bool timeline_build(Sequence *sequence, const Image *images, Report *report) {
    wisp_sequence_info *info = &sequence->info;
    const bool turns_back = is_pingpong(info->direction) && sequence->info.steps > 1;
    sequence->keyframe_count = turns_back ? 2 * sequence->info.steps - 2 : sequence->info.steps;
    sequence->keyframes = memory_allocate(sequence->keyframe_count * sizeof(Keyframe));
    if (!sequence->keyframes)
        return report_no_memory(report);

    // With a plain double, the rounding of thousands of additions would show after days of looping.
    long double end_ms = 0;
    for (uint32_t keyframe = 0; keyframe < sequence->keyframe_count; keyframe++) {
        const uint32_t step = step_of_keyframe(sequence, keyframe);
        end_ms += cell_duration(sequence, images, step);
        sequence->keyframes[keyframe] = (Keyframe){(double)end_ms, step};
    }
    info->from = UINT16_MAX;
    info->to = 0;
    for (uint32_t cell = 0; cell < info->rotations * info->steps; cell++) {
        info->from = MIN(info->from, sequence->cells[cell].image);
        info->to = MAX(info->to, sequence->cells[cell].image);
    }
    info->cycle = (double)end_ms / 1000;
    if (sequence->info.steps == 1)
        info->duration = 0;
    else
        info->duration = info->repeat ? (double)end_ms * info->repeat / 1000 : INFINITY;
    warn_of_uneven_views(sequence, images, report);
    return true;
}

static uint32_t keyframe_at(const Sequence *sequence, double position_ms) {
    uint32_t low = 0, high = sequence->keyframe_count - 1;
    while (low < high) {
        const uint32_t middle = (low + high) / 2;
        if (sequence->keyframes[middle].end_ms <= position_ms)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

TimelinePosition timeline_at(const Sequence *sequence, uint32_t repeat, double elapsed) {
    const Keyframe *keyframes = sequence->keyframes;
    const uint32_t last = sequence->keyframe_count - 1;
    if (last == 0 || !(elapsed > 0))
        return (TimelinePosition){keyframes[0].step, keyframes[0].step, 0};

    const double elapsed_ms = elapsed * 1000 + EDGE_SECONDS * 1000;
    const double plays = floor(elapsed_ms / keyframes[last].end_ms);
    if (repeat > 0 && plays >= repeat) {
        const uint32_t rest = keyframes[is_pingpong(sequence->info.direction) ? 0 : last].step;
        return (TimelinePosition){rest, rest, 0};
    }

    const double position_ms = elapsed_ms - plays * keyframes[last].end_ms;
    const uint32_t keyframe = keyframe_at(sequence, position_ms);
    if (keyframe == last && plays + 1 == repeat)
        return (TimelinePosition){keyframes[keyframe].step, keyframes[keyframe].step, 0};
    const double start_ms = keyframe > 0 ? keyframes[keyframe - 1].end_ms : 0;
    const double progress = (position_ms - start_ms) / (keyframes[keyframe].end_ms - start_ms);
    return (TimelinePosition){keyframes[keyframe].step,
                              keyframes[keyframe == last ? 0 : keyframe + 1].step,
                              (float)CLAMP(progress, 0.0, 1.0)};
}

void wisp_animate(wisp_animation *animation, wisp_sprite sprite, int32_t frame, double time) {
    if (animation->sprite.id == sprite.id && animation->frame == frame)
        return;
    animation->sprite = sprite;
    animation->frame = frame;
    animation->start = time;
}
