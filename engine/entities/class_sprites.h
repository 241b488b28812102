// sprites.json, which gives each class of map entity a sprite.
#ifndef ENGINE_ENTITIES_CLASS_SPRITES_H
#define ENGINE_ENTITIES_CLASS_SPRITES_H

#include "engine/base/index_list.h"
#include "engine/files/search_path.h"

#define CLASS_FILE "sprites.json"

// Owns its strings.
typedef struct ClassSprite {
    char *model; // empty for a class that shows nothing
    char *frame; // a name or a number
    float scale, offset[3];
} ClassSprite;

// Zero is an empty one.
typedef struct ClassSprites {
    ClassSprite *items;
    size_t count, capacity;
    Index by_class;
} ClassSprites;

// Reads every copy on the search path. What is wrong in one warns, and is left out. If one
// is broken, as a save half done is, the classes stay as they are unless there are none.
void class_sprites_read(ClassSprites *kept, const SearchPath *files, Log *log);
// From the last copy that has the class; null if none does.
const ClassSprite *class_sprites_find(const ClassSprites *classes, const char *classname);
void class_sprites_free(ClassSprites *classes);

#endif
