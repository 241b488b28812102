#include "engine/view/clip_file.h"

#include "engine/base/numbers.h"
#include "engine/base/resample.h"

#include <math.h>

static void free_clip(ClipFile *clip) {
    Writer header = {0};
    animation_end(clip->encoder, &header);
    writer_free(&header);
    disk_discard(clip->file);
    writer_free(&clip->bytes);
    free(clip->path);
    *clip = (ClipFile){0};
}

static bool fail(ClipFile *clip, Log *log, const char *cause) {
    log_write(log, LOG_ERROR, "%s: cannot write: %s", clip->path, cause);
    free_clip(clip);
    return false;
}

bool clip_file_open(ClipFile *clip, const char *path, const AnimationPlan *plan, double fps,
                    Log *log) {
    *clip = (ClipFile){string_copy(path), *plan, fps, .file = disk_create(path)};
    if (!clip->file)
        return fail(clip, log, disk_error());
    clip->encoder = animation_begin(&clip->bytes, plan);
    return true;
}

// Each frame ends at the nearest time that the format can hold, so that rounding does not add up.
static uint32_t next_delay_ms(const ClipFile *clip) {
    const double unit_ms = clip->plan.format == ANIMATION_GIF ? 10 : 1;
    const double units = 1000 / unit_ms / clip->fps;
    return (uint32_t)(unit_ms * (round((clip->frames + 1) * units) - round(clip->frames * units)));
}

// The caller frees the pixels, which are null if memory runs out.
static Rgba *read_scaled(const Display *display, int32_t width, int32_t height) {
    Rgba *pixels = read_framebuffer(display->width, display->height);
    if (!pixels || (width == display->width && height == display->height))
        return pixels;
    Rgba *scaled = calloc((size_t)width * height, sizeof *scaled);
    if (scaled)
        resample((ResampleImage){width, height, scaled},
                 (ResampleImage){display->width, display->height, pixels}, false);
    free(pixels);
    return scaled;
}

bool clip_file_add(ClipFile *clip, const Display *display, Log *log) {
    Rgba *pixels = read_scaled(display, clip->plan.width, clip->plan.height);
    clip->bytes.failed |= !pixels;
    animation_add(clip->encoder, pixels, next_delay_ms(clip));
    free(pixels);
    clip->frames++;
    return disk_append(clip->file, &clip->bytes) || fail(clip, log, disk_error());
}

bool clip_file_close(ClipFile *clip, Log *log, LogLevel level) {
    if (clip->frames == 0)
        return fail(clip, log, "the recording ended before its first frame");
    Writer header = {0};
    animation_end(clip->encoder, &header);
    clip->encoder = NULL;
    bool saved = disk_append(clip->file, &clip->bytes);
    if (saved) {
        saved = disk_commit(clip->file, (ByteRange){header.data, header.size});
        clip->file = NULL;
    }
    writer_free(&header);
    if (!saved)
        return fail(clip, log, disk_error());
    log_write(log, level, "wrote %s: %u frame%s of %dx%d, %.2f MiB", clip->path, clip->frames,
              plural(clip->frames), clip->plan.width, clip->plan.height,
              mebibytes(disk_status(clip->path).size));
    free_clip(clip);
    return true;
}
