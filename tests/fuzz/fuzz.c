#include "tests/fuzz/fuzz.h"

#include "tests/fuzz/targets.h"

const FuzzTarget *const TARGETS[] = {
    &GIF_TARGET,
    &PNG_TARGET,
    &ASEPRITE_TARGET,
    &PALETTED_TARGET,
    &STILLS_TARGET,
    &ATLAS_TARGET,
    &QUAKE_PICTURES_TARGET,
    &SETTINGS_TARGET,
    &CACHE_TARGET,
    &BSP_TARGET,
    &MAP_TARGET,
    &CONSOLE_TARGET,
    &ARCHIVE_TARGET,
    &FOLDER_TARGET,
};

const FuzzTarget *target_find(const char *name) {
    for (size_t i = 0; i < TARGET_COUNT; i++)
        if (strcmp(TARGETS[i]->name, name) == 0)
            return TARGETS[i];
    return NULL;
}

static size_t length_to_mark(const uint8_t *data, size_t size) {
    const size_t mark = strlen(FILE_MARK);
    for (const uint8_t *at = data; (at = memchr(at, '\n', size - (size_t)(at - data))); at++)
        if ((size_t)(at - data) + mark <= size && memcmp(at, FILE_MARK, mark) == 0)
            return (size_t)(at - data);
    return size;
}

FuzzInput fuzz_input_open(const FuzzTarget *target, const uint8_t *data, size_t size) {
    FuzzInput input = {.names = target->files};
    for (size_t at = 0; at <= size && input.count < MOST_FILES && target->files[input.count];) {
        const size_t length = length_to_mark(data + at, size - at);
        void *copy = malloc(MAX(length, 1));
        fuzz_require(copy);
        input.files[input.count++] =
            (wisp_file){.data = memcpy(copy, data + at, length), .size = length};
        at += length + strlen(FILE_MARK);
    }
    return input;
}

void fuzz_input_close(FuzzInput *input) {
    while (input->count > 0)
        free((void *)input->files[--input->count].data);
}

bool target_run(const FuzzTarget *target, const uint8_t *data, size_t size) {
    FuzzInput input = fuzz_input_open(target, data, size);
    const bool is_accepted = target->run(&input);
    fuzz_input_close(&input);
    return is_accepted;
}

void add_seed(Seeds *seeds, Writer file) {
    fuzz_require(!file.failed && ARRAY_PUSH(*seeds, file));
}

void add_file(Seeds *seeds, Writer file) {
    Writer *seed = &seeds->items[seeds->count - 1];
    write_text(seed, FILE_MARK);
    write_bytes(seed, file.data, file.size);
    writer_free(&file);
}

void seeds_free(Seeds *seeds) {
    while (seeds->count > 0)
        writer_free(&seeds->items[--seeds->count]);
    free(seeds->items);
}

Writer quoted(const char *text) {
    Writer file = {0};
    write_text(&file, "");
    for (; *text; text++)
        write_bytes(&file, *text == '\'' ? "\"" : text, 1);
    return file;
}

void read_every_byte(const void *bytes, size_t size) {
    static uint8_t sink[1 << 16];
    static void *(*volatile copy)(void *, const void *, size_t) = memcpy; // or it is optimized away
    for (size_t at = 0; at < size; at += sizeof sink)
        copy(sink, (const uint8_t *)bytes + at, MIN(size - at, sizeof sink));
}

void fail_at(const char *file, int line, const char *condition) {
    fprintf(stderr, "%s:%d: not true: %s\n", file, line, condition);
    abort();
}
