// The sprites that wisp spawns by itself. Each appears in front of the camera as soon as it has
// loaded, and is withdrawn if it turns out to be a part of another, as the first frame of a render
// does when the second is written.
#ifndef ENGINE_LIVE_PREVIEWS_H
#define ENGINE_LIVE_PREVIEWS_H

#include "engine/console/cvars.h"
#include "engine/level/level.h"
#include "engine/platform/display.h"

typedef ARRAY(wisp_sprite) SpriteList;

typedef struct Preview {
    wisp_sprite sprite; // null once it has been withdrawn
    bool is_one_file;   // its name is that of a file, and not of a folder or a pattern
    bool is_dropped;    // the user has dropped it, as opposed to saving it in gfx/
} Preview;

// A zeroed struct with the first four fields set is ready for use.
typedef struct Previews {
    Level *level;
    const Display *display;
    const Cvars *cvars;
    LogLevel notice_level; // for the message that a sprite has appeared

    ARRAY(Preview) list; // the oldest first
    Index by_sprite, by_first_file;
    // The previews to spawn once they have loaded. One that fails stays here, because its next save
    // may mend it.
    IndexList pending;
    SpriteList withdrawn; // for the owner to release, unless something else shows them

    // The entities that have appeared, for the editor to take, and whether any was dropped.
    ARRAY(EntityId) spawned;
    bool has_dropped;
    // How many have been announced since the camera was last somewhere else.
    uint32_t announced;
    PlayerCamera camera;
} Previews;

// Forgets every preview, and leaves their entities as they are.
void previews_clear(Previews *previews);

// Starts loading the sprite. `first_file` is the name of the file that brought it here.
void previews_add(Previews *previews, const char *name, const char *first_file, bool is_dropped);
// Call it when a sprite has loaded, or loaded again. If that is a preview, this withdraws the
// others whose files it holds.
void previews_note_load(Previews *previews, wisp_sprite sprite);
// Spawns the previews that have loaded.
void previews_update(Previews *previews);

#endif
