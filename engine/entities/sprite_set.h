// The sprites that the engine has loaded, with one reference to each.
#ifndef ENGINE_ENTITIES_SPRITE_SET_H
#define ENGINE_ENTITIES_SPRITE_SET_H

#include "engine/base/index_list.h"
#include "engine/level/sprite_names.h"

#include <wisp/sprite.h>

typedef struct HeldSprite {
    wisp_sprite sprite;
    char *name;   // owned; the library knows it only once the sprite is ready
    size_t users; // as last counted
} HeldSprite;

// Zero, with the library set, is an empty one.
typedef struct SpriteSet {
    wisp_library *library;
    ARRAY(HeldSprite) held;
    Index by_sprite;
} SpriteSet;

// The handle stays good until a release finds it without users. One that fails draws as a
// placeholder. `flags` are WISP_LOAD_*.
wisp_status sprite_set_load(SpriteSet *set, const char *name, uint32_t flags, wisp_sprite *sprite);
// Null if it is not in the set.
const char *sprite_set_name(const SpriteSet *set, wisp_sprite sprite);

// Forget the users, note each one that there is, and then release the sprites that have none.
void sprite_set_forget_users(SpriteSet *set);
void sprite_set_note_user(SpriteSet *set, wisp_sprite sprite);
void sprite_set_release(SpriteSet *set);
void sprite_set_free(SpriteSet *set);

#endif
