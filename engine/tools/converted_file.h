// The file that `wisp convert` makes, while it is still in memory.
#ifndef ENGINE_TOOLS_CONVERTED_FILE_H
#define ENGINE_TOOLS_CONVERTED_FILE_H

#include "common/writer.h"

// The library's limit, which the file must keep to load again.
enum { CONVERTED_MAX_MIB = 256 };

typedef struct ConvertedFile {
    Writer bytes;
    int color_change; // the most that the encoder has changed a channel of a visible pixel by
} ConvertedFile;

// Whether there is any use in adding to it.
static inline bool converted_file_fits(const ConvertedFile *file) {
    return !file->bytes.failed && file->bytes.size <= (size_t)CONVERTED_MAX_MIB << 20;
}

#endif
