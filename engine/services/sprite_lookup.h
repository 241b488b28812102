// Turns a sprite's name as a user or a map gives it into the library's name, which is the same
// however it was typed. The name may be that of a file, a folder, a pattern such as boom_####.png,
// or a sprite in a collection.
#ifndef ENGINE_SERVICES_SPRITE_LOOKUP_H
#define ENGINE_SERVICES_SPRITE_LOOKUP_H

#include "engine/files/search_path.h"

#include <wisp/sprite.h>

// `library` must read from `files`. If nothing has the name, it stays as it was typed, and the load
// that follows reports that. The caller frees the result.
char *sprite_lookup(const SearchPath *files, const wisp_library *library, const char *typed,
                    Lookup lookup);

// True for a name such as boom_####.png or boom_%04d.png, which a single file may have too.
bool is_frame_pattern(const char *name);

// The name without its inner part: doom2.wad for doom2.wad:TROO. The caller frees it.
char *sprite_outer_name(const char *name);

// The search name of the file or folder that shows which layer a sprite comes from, such as the
// first frame of a pattern, and that layer. Both are null if the search path has no such thing. The
// caller frees the name. Only the thread that changes the layers may call this.
char *sprite_trace(const SearchPath *files, const char *name, const Layer **layer);

#endif
