// Measures frame times while an animation of 20 MB is uploaded and a scene goes on drawing.
#include "engine/platform/jobs.h"
#include "tests/bench/support/frames.h"

static void measure(FrameScene *scene, const char *label, wisp_options options) {
    const wisp_stats *stats = wisp_get_stats(scene->renderer);
    frame_scene_sync(scene, &options);
    const uint32_t pages = stats->pages;
    const wisp_sprite sprite = load_test_image(test_image_noise(437, 498, 23, 1), NULL);
    const FrameTimes times = frame_scene_settle(scene, 1);
    printf("%-22s %2u to %u %7d %7.1f %7.1f %6.1f\n", label, pages, stats->pages, times.count,
           scene->usual_ms, times.longest_ms, times.longest_ms / scene->usual_ms);
    wisp_unload_sprite(library, sprite);
}

int main(void) {
    wisp_host host = {0};
    jobs_serve_host(&host);
    FrameScene scene = frame_scene_open("Frames while 20 MB of images arrive: ms", host);
    wisp_options at_once = wisp_default_options(), with_room = at_once;
    at_once.upload_bytes = 0;
    with_room.spare_bytes = 40 << 20;
    puts("uploads                  pages  frames   usual   worst  ratio");
    measure(&scene, "at once", at_once);
    measure(&scene, "spread", wisp_default_options());
    measure(&scene, "spread, 40 MiB spare", with_room);
    return frame_scene_close(&scene);
}
