// How time and memory grow with the input: each kind of file is loaded with n of something, and
// with ten times that. The engine runs with the fake OpenGL, in a process for each measurement.
#include "engine/runtime/frame.h"
#include "engine/runtime/reload.h"
#include "engine/runtime/scripts.h"
#include "tests/fuzz/generators.h"

#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static const struct GrowthRow {
    const char *name;
    InputGenerator *generate;
    uint32_t n;
} ROWS[] = {
    {"GIF frames", generate_gif_frames, 3000},
    {"APNG frames", generate_apng_frames, 3000},
    {"WebP frames", generate_webp_frames, 3000},
    {".spr frames", generate_spr_frames, 3000},
    {"Aseprite frames", generate_aseprite_frames, 3000},
    {"sheet frames", generate_sheet_frames, 3000},
    {"numbered frames", generate_numbered_frames, 500},
    {"numbered stems", generate_numbered_stems, 500},
    {"image columns", generate_pixels, 1000},
    {"layers", generate_layers, 3000},
    {"layers and skins", generate_skins, 400},
    {"tags", generate_tags, 1000},
    {"slices", generate_slices, 3000},
    {"sequences", generate_sequences, 3000},
    {"regions", generate_regions, 400},
    {"repeated settings", generate_repeated_settings, 1000},
    {"WAD lumps", generate_lumps, 10000},
    {"files of a mod", generate_mod_files, 500},
    {"brushes", generate_brushes, 500},
    {"textures", generate_textures, 400},
    {"lights", generate_lights, 1000},
    {"entities", generate_entities, 3000},
    {"classes", generate_classes, 400},
    {"console lines", generate_console_lines, 10000},
    {"aliases", generate_aliases, 4000},
    {"spawn commands", generate_spawns, 2000},
    {"draw commands", generate_elements, 2000},
    {"loose files", generate_loose_files, 400},
    {"packed files", generate_packed_files, 1000},
    {"spawned files", generate_spawned_files, 1000},
    {"arriving files", generate_arriving_files, 400},
};

typedef struct Cost {
    double ms, mib; // CPU time and peak memory
} Cost;

// The process's peak memory. `resets` first lowers it to the current use, so that writing the input
// files does not count.
static double peak_mib(bool resets) {
    FILE *stream =
        fopen(resets ? "/proc/self/clear_refs" : "/proc/self/status", resets ? "w" : "r");
    fuzz_require(stream);
    char line[256] = "";
    if (resets)
        fputs("5", stream);
    while (!resets && fgets(line, sizeof line, stream) && !text_starts_with_nocase(line, "VmHWM:"))
        continue;
    fclose(stream);
    return resets ? peak_mib(false) : strtod(line + strlen("VmHWM:"), NULL) / 1024;
}

static Cost measure_here(InputGenerator *generate, uint32_t n) {
    Engine *engine = sandbox_open(&(FuzzInput){0});
    const char *commands = generate(n);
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
    fuzz_require(!engine->command_failed && !engine->file_failed);
    sandbox_close(engine);
    return cost;
}

static Cost measure(InputGenerator *generate, uint32_t n) {
    int ends[2];
    fuzz_require(pipe(ends) == 0);
    Cost cost;
    if (fork() == 0) {
        cost = measure_here(generate, n);
        _exit(write(ends[1], &cost, sizeof cost) != sizeof cost);
    }
    close(ends[1]);
    fuzz_require(read(ends[0], &cost, sizeof cost) == sizeof cost);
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
        const Cost small = measure(row->generate, row->n),
                   large = measure(row->generate, 10 * row->n);
        printf("%-18s %6u %9.1f %9.1f %6.1f %9.1f %9.1f\n", row->name, row->n, small.ms, large.ms,
               large.ms / small.ms, small.mib, large.mib);
    }
    return 0;
}
