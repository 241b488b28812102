#include "tools/art/kit/checked.h"

#include "common/array.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *output_folder = ".";

void exit_unless(bool condition, const char *message) {
    if (!condition) {
        fprintf(stderr, "draw-art: %s\n", message);
        exit(EXIT_FAILURE);
    }
}

void *allocate(size_t count, size_t size) {
    void *memory = calloc(MAX(count, 1), size);
    exit_unless(memory, "out of memory");
    return memory;
}

void set_output_folder(const char *folder) {
    output_folder = folder;
}

void save_bytes(Writer *bytes, const char *path) {
    char *full_path = text_format("%s/%s", output_folder, path);
    exit_unless(full_path && !bytes->failed, "out of memory");
    FILE *stream = fopen(full_path, "wb");
    bool saved = stream && fwrite(bytes->data, 1, bytes->size, stream) == bytes->size;
    saved = stream && fclose(stream) == 0 && saved;
    if (!saved) {
        fprintf(stderr, "draw-art: %s: cannot write: %s\n", full_path, strerror(errno));
        exit(EXIT_FAILURE);
    }
    printf("%8zu bytes  %s\n", bytes->size, path);
    writer_free(bytes);
    free(full_path);
}
