#include "adapters/ioquake3/host.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NAME_BYTES = 256 };

// The engine's buffers must be freed in reverse order, so wisp gets a copy.
static wisp_status read_file(void *user, const char *name, size_t max_size, wisp_file *file) {
    const Q3Engine *engine = user;
    const long size = *name ? engine->read_file(name, NULL) : -1;
    if (size <= 0)
        return WISP_ERROR_NOT_FOUND;
    if ((size_t)size > max_size)
        return WISP_ERROR_LIMIT;
    void *data = NULL;
    const long length = engine->read_file(name, &data);
    if (!data) {
        file->cause = "a pure server allows only files in a .pk3; pack it, or set sv_pure 0";
        return WISP_ERROR_READ;
    }
    void *copy = malloc((size_t)length + 1);
    if (copy)
        *file = (wisp_file){.data = memcpy(copy, data, (size_t)length), .size = (size_t)length};
    engine->free_file(data);
    return copy ? WISP_OK : WISP_ERROR_MEMORY;
}

static void release_file(void *user, const wisp_file *file) {
    (void)user;
    free((void *)file->data);
}

// The ending "/" asks for the subfolders on disk. A pack lists what lies in its subfolders instead.
static wisp_status list_folder(void *user, const char *folder, wisp_add_entry *add, void *listing) {
    const Q3Engine *engine = user;
    wisp_status status = WISP_ERROR_NOT_FOUND;
    for (int lists_folders = 0; lists_folders < 2; lists_folders++) {
        int32_t count = 0;
        char **names = engine->list_files(folder, lists_folders ? "/" : "", &count);
        bool wants_more = true;
        for (int32_t i = 0; wants_more && i < count; i++) {
            char entry[NAME_BYTES];
            const int length = (int)strcspn(names[i], "/");
            snprintf(entry, sizeof entry, "%.*s%s", length, names[i],
                     lists_folders || names[i][length] ? "/" : "");
            if (length > 0 && entry[0] != '.') {
                wants_more = add(listing, entry);
                status = WISP_OK;
            }
        }
        engine->free_list(names);
    }
    return status;
}

// ^3 is yellow and ^7 white. A caret in a name gets the colour again after it, so that it stays
// text.
static void print(void *user, wisp_log_level level, const char *message) {
    const Q3Engine *engine = user;
    engine->print(Q3_PRINT_ALWAYS, "%s", level == WISP_LOG_INFO ? "" : "^3");
    for (size_t length; *message; message += length) {
        length = *message == '^' ? 1 : strcspn(message, "^");
        engine->print(Q3_PRINT_ALWAYS, "%.*s%s", (int)length, message,
                      *message != '^'          ? ""
                      : level == WISP_LOG_INFO ? "^7"
                                               : "^3");
    }
    engine->print(Q3_PRINT_ALWAYS, "\n");
}

wisp_host q3_host(Q3Engine *engine) {
    return (wisp_host){.user = engine,
                       .read_file = read_file,
                       .release_file = release_file,
                       .log = print,
                       .list_folder = list_folder};
}

double q3_read_cvar(void *engine, const char *name) {
    for (uint32_t i = 0; wisp_quake_get_cvar(i); i++)
        if (strcmp(wisp_quake_get_cvar(i)->name, name) == 0)
            return ((const Q3Engine *)engine)
                ->get_cvar(name, wisp_quake_get_cvar(i)->default_value, Q3_CVAR_IS_SAVED)
                ->value;
    return 0;
}
