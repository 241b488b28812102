// How time and memory grow with the input: each kind of file is loaded with n of something, and
// with ten times that. The engine runs with the fake OpenGL, in a process for each measurement.
#include "engine/runtime/frame.h"
#include "engine/runtime/reload.h"
#include "engine/runtime/scripts.h"
#include "tests/fuzz/heaps.h"

#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static const struct GrowthRow {
    const char *name;
    Heap *heap;
    uint32_t n;
} ROWS[] = {
    {"GIF frames", heap_gif_frames, 3000},
    {"APNG frames", heap_apng_frames, 3000},
    {"WebP frames", heap_webp_frames, 3000},
    {".spr frames", heap_spr_frames, 3000},
    {"Aseprite frames", heap_aseprite_frames, 3000},
    {"sheet frames", heap_sheet_frames, 3000},
    {"image columns", heap_pixels, 1000},
    {"layers", heap_layers, 3000},
    {"layers and skins", heap_skins, 400},
    {"tags", heap_tags, 1000},
    {"slices", heap_slices, 3000},
    {"sequences", heap_sequences, 3000},
    {"regions", heap_regions, 400},
    {"repeated settings", heap_repeated_settings, 1000},
    {"WAD lumps", heap_lumps, 10000},
    {"brushes", heap_brushes, 500},
    {"textures", heap_textures, 400},
    {"lights", heap_lights, 1000},
    {"entities", heap_entities, 3000},
    {"classes", heap_classes, 400},
    {"console lines", heap_console_lines, 10000},
    {"aliases", heap_aliases, 4000},
    {"spawn commands", heap_spawns, 2000},
    {"draw commands", heap_elements, 2000},
    {"loose files", heap_loose_files, 400},
    {"packed files", heap_packed_files, 1000},
    {"spawned files", heap_spawned_files, 400},
    {"arriving files", heap_arriving_files, 400},
};

typedef struct Cost {
    double ms, mib; // CPU time and peak memory
} Cost;

// The process's peak memory. `resets` first lowers it to the current use, so that writing the input
// files does not count.
static double peak_mib(bool resets) {
    FILE *stream =
        fopen(resets ? "/proc/self/clear_refs" : "/proc/self/status", resets ? "w" : "r");
    insist(stream);
    char line[256] = "";
    if (resets)
        fputs("5", stream);
    while (!resets && fgets(line, sizeof line, stream) && !text_starts_with_nocase(line, "VmHWM:"))
        continue;
    fclose(stream);
    return resets ? peak_mib(false) : strtod(line + strlen("VmHWM:"), NULL) / 1024;
}

static Cost measure_here(Heap *heap, uint32_t n) {
    Engine *engine = sandbox_open(&(Bundle){0});
    const char *commands = heap(n);
    const double mib = peak_mib(true);
    const clock_t start = clock();
    search_path_rescan(&engine->services.files, &engine->services.log);
    if (commands)
        engine_run(engine, commands, NULL);
    else
        engine_await_files(engine);
    engine_resume_scripts(engine);
    draw_frame(engine, DRAW_WITH_HUD);
    const Cost cost = {1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC, peak_mib(false) - mib};
    insist(!engine->command_failed && !engine->file_failed);
    sandbox_close(engine);
    return cost;
}

static Cost measure(Heap *heap, uint32_t n) {
    int ends[2];
    insist(pipe(ends) == 0);
    Cost cost;
    if (fork() == 0) {
        cost = measure_here(heap, n);
        _exit(write(ends[1], &cost, sizeof cost) != sizeof cost);
    }
    close(ends[1]);
    insist(read(ends[0], &cost, sizeof cost) == sizeof cost);
    close(ends[0]);
    wait(NULL);
    return cost;
}

// A second argument picks the rows that contain it.
int main(int argc, char **argv) {
    printf("%-18s %6s %9s %9s %6s %9s %9s\n", "growth with", "n", "ms", "at 10n", "ratio", "MiB",
           "at 10n");
    for (const struct GrowthRow *row = ROWS; row < ROWS + COUNT_OF(ROWS); row++) {
        if (argc > 2 && !text_contains_nocase(row->name, argv[2]))
            continue;
        fflush(stdout);
        const Cost small = measure(row->heap, row->n), large = measure(row->heap, 10 * row->n);
        printf("%-18s %6u %9.1f %9.1f %6.1f %9.1f %9.1f\n", row->name, row->n, small.ms, large.ms,
               large.ms / small.ms, small.mib, large.mib);
    }
    return 0;
}
