// What a fuzz target is. An input is up to MOST_FILES files with FILE_MARK between them, so that a
// sprite and its settings, or a map and its WAD, are mutated together.
#ifndef TESTS_FUZZ_FUZZ_H
#define TESTS_FUZZ_FUZZ_H

#include "common/reader.h"
#include "tests/support/images.h"

#include <stdio.h>

#define FILE_MARK "\n@@@@\n"

enum { MOST_FILES = 4, TARGET_COUNT = 14 };

typedef struct FuzzInput {
    const char *const *names; // of the files; borrowed from the target
    wisp_file files[MOST_FILES];
    size_t count;
} FuzzInput;

// A list of inputs, which it owns.
typedef ARRAY(Writer) Seeds;

typedef struct FuzzTarget {
    const char *name;
    const char *files[MOST_FILES]; // the names that an input's files go by
    void (*seed)(Seeds *seeds);
    // Gives false if the input was refused. Every seed must be accepted.
    bool (*run)(const FuzzInput *input);
} FuzzTarget;

extern const FuzzTarget *const TARGETS[TARGET_COUNT];

const FuzzTarget *target_find(const char *name);
bool target_run(const FuzzTarget *target, const uint8_t *data, size_t size);

// Each file is a copy of exactly its size, so that ASan sees a read past its end.
FuzzInput fuzz_input_open(const FuzzTarget *target, const uint8_t *data, size_t size);
void fuzz_input_close(FuzzInput *input);

// add_seed starts a new seed with the file, and add_file appends it to the last seed. Both take
// ownership of it.
void add_seed(Seeds *seeds, Writer file);
void add_file(Seeds *seeds, Writer file);
void seeds_free(Seeds *seeds);
#define BYTES(file, ...) write_bytes(file, (uint8_t[]){__VA_ARGS__}, sizeof(uint8_t[]){__VA_ARGS__})

// The text with each ' replaced by ", which spares the escapes in JSON and entity text.
Writer quoted(const char *text);

// Reads every byte, for ASan to check that they are there.
void read_every_byte(const void *bytes, size_t size);

// Aborts if the condition is false. Unlike `require`, it works without cmocka.
#define fuzz_require(condition) ((condition) ? (void)0 : fail_at(__FILE__, __LINE__, #condition))
_Noreturn void fail_at(const char *file, int line, const char *condition);

#endif
