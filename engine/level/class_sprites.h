// Reads sprites.json, which gives each class of map entity a sprite.
#ifndef ENGINE_LEVEL_CLASS_SPRITES_H
#define ENGINE_LEVEL_CLASS_SPRITES_H

#include "engine/base/index_list.h"
#include "engine/files/search_path.h"

#define CLASS_FILE "sprites.json"

// Inside ClassSprites, the struct owns its strings.
typedef struct ClassSprite {
    char *model; // empty for a class that shows nothing
    bool stands_on_floor;
    // These combine with the entity's own values.
    float scale, offset[3], angles[3];
    // These hold where the entity has no value of its own.
    char *frame;               // a name or a number; may be empty
    char *skin, *name, *label; // may be null
    float alpha, tint[3];
    double framerate;
    uint32_t flags; // WISP_ENTITY_*
} ClassSprite;

// A class with no keys but its model, which it borrows.
static inline ClassSprite plain_class(const char *model) {
    return (ClassSprite){(char *)model, .scale = 1, .frame = "", .alpha = 1, .tint = {1, 1, 1}};
}

// A zeroed struct is an empty table.
typedef struct ClassSprites {
    ClassSprite *items;
    size_t count, capacity;
    Index by_class;
} ClassSprites;

// Reads every sprites.json on the search path. A wrong key is left out, with a warning. If a file
// is not valid JSON, as happens in the middle of a save, `kept` stays as it is unless it is empty.
void class_sprites_read(ClassSprites *kept, const SearchPath *files, Log *log);
// Returns the entry from the last file that has the class, or null if none does.
const ClassSprite *class_sprites_find(const ClassSprites *classes, const char *classname);
void class_sprites_free(ClassSprites *classes);

#endif
