// libFuzzer's entry points. `fuzzer --TARGET FOLDER` writes the target's seeds there, and fuzzes.
#include "engine/platform/disk.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerInitialize(const int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const FuzzTarget *target;

static void write_seeds(const char *folder) {
    Seeds seeds = {0};
    target->seed(&seeds);
    for (size_t i = 0; i < seeds.count; i++) {
        char *path = string_format("%s/seed-%zu", folder, i);
        fuzz_require(disk_replace(path, &seeds.items[i], false));
        free(path);
    }
    seeds_free(&seeds);
}

// libFuzzer passes over arguments that begin with two dashes.
int LLVMFuzzerInitialize(const int *argc, char ***argv) {
    char **words = *argv;
    target =
        *argc > 2 && text_starts_with_nocase(words[1], "--") ? target_find(words[1] + 2) : NULL;
    if (!target) {
        fprintf(stderr, "usage: %s --TARGET FOLDER|INPUT [libFuzzer's flags]\ntargets:", words[0]);
        for (size_t i = 0; i < TARGET_COUNT; i++)
            fprintf(stderr, " %s", TARGETS[i]->name);
        fputs("\n", stderr);
        exit(2);
    }
    if (!disk_is_file(words[2]))
        write_seeds(words[2]);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    target_run(target, data, size);
    return 0;
}
