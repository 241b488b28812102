// Asks what game code needs to know of a sprite: how large it is, and how long a sequence lasts. It
// links no OpenGL, so it suits a dedicated server. It compiles as C11 and as C++20.
//
// Usage: server FOLDER SPRITE SEQUENCE
#include "files.h"

#include <math.h>

static bool describe(const wisp_library *library, wisp_sprite sprite, const char *name) {
    const wisp_bounds bounds = wisp_get_sprite(library, sprite)->bounds;
    printf("reaches %g left, %g right, %g up and %g down\n", bounds.left, bounds.right, bounds.up,
           bounds.down);

    int32_t frame; // the number to send to clients
    if (wisp_find_sequence(library, sprite, name, &frame) != WISP_OK || frame < 0) {
        fprintf(stderr, "there is no sequence \"%s\"\n", name);
        return false;
    }
    const double seconds = wisp_get_sequence(library, sprite, frame)->duration;
    if (isinf(seconds))
        printf("%s is frame %d, and never ends\n", name, frame);
    else
        printf("%s is frame %d, and ends after %g seconds\n", name, frame, seconds);
    return true;
}

int main(int argc, char **argv) {
    if (argc != 4) {
        fputs("usage: server FOLDER SPRITE SEQUENCE\n", stderr);
        return 2;
    }
    wisp_library *library = open_library(argv[1]);
    wisp_sprite sprite;
    const bool succeeded = library && wisp_load_sprite(library, argv[2], 0, &sprite) == WISP_OK &&
                           describe(library, sprite, argv[3]);
    wisp_destroy_library(library);
    return succeeded ? 0 : 1;
}
