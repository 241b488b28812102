// Sprite files that are new, or dropped on the window: each appears before the eye once it loads.
#ifndef ENGINE_LIVE_ARRIVALS_H
#define ENGINE_LIVE_ARRIVALS_H

#include "engine/base/index_list.h"

#include <cglm/struct.h>
#include <wisp/sprite.h>

struct Engine;

// Zero is an empty one.
typedef struct Arrivals {
    Strings known;   // the paths of the files that have been seen, in strcmp's order
    Index awaited;   // of sprites; one that fails stays here, as its next save may be whole
    uint32_t placed; // since the eye last moved or turned, which was to:
    vec3s eye_position, eye_angles;
} Arrivals;

void arrivals_free(Arrivals *arrivals);
// Takes the paths of the files that are there at the start.
void arrivals_know(Arrivals *arrivals, Strings paths);

// Takes every path that the watcher gives at once, so that a sheet and its JSON arrive as one.
void arrivals_note_changes(struct Engine *engine, const Strings *paths);
// A sprite file, or a folder of them, anywhere on disk.
void arrivals_drop(struct Engine *engine, const char *path);
// Spawns the sprite if it was awaited.
void arrivals_note_loaded(struct Engine *engine, wisp_sprite sprite);

#endif
