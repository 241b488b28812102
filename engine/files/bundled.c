#include "engine/files/bundled.h"

#include "engine/platform/disk.h"

#include <SDL_filesystem.h>

// Where the assets lie under an installation's prefix, and under the root of a checkout. No path is
// compiled in, so either can be moved.
static const char *const PLACES[] = {"share/wisp/assets", "assets"};

static char *find_under(const char *folder) {
    char *found = NULL;
    for (size_t i = 0; !found && i < COUNT_OF(PLACES); i++) {
        char *marker = string_format("%s/%s/default.cfg", folder, PLACES[i]);
        if (disk_is_file(marker))
            found = string_format("%s/%s", folder, PLACES[i]);
        free(marker);
    }
    return found;
}

char *bundled_find_assets(void) {
    char *folder = SDL_GetBasePath();
    if (folder)
        path_use_slashes(folder);
    char *found = NULL;
    for (char *slash; folder && !found && (slash = strrchr(folder, '/'));) {
        *slash = '\0';
        found = find_under(folder);
    }
    SDL_free(folder);
    return found;
}
