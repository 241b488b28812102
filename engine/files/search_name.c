#include "engine/files/search_name.h"

#include "engine/base/memory.h"

char *search_name_clean(const char *name) {
    Writer clean = {0};
    bool escapes = *name == '/' || *name == '\\';
    while (*name && !escapes) {
        const size_t length = strcspn(name, "/\\");
        escapes = length == 2 && strncmp(name, "..", 2) == 0;
        if (length > 1 || (length == 1 && *name != '.')) {
            write_text(&clean, clean.size > 0 ? "/" : "");
            write_bytes(&clean, name, length);
        }
        name += length + (name[length] != '\0');
    }
    if (escapes)
        writer_free(&clean);
    return escapes ? NULL : string_take(&clean);
}
