// The sprites that the engine has loaded. The set holds one library reference to each.
#ifndef ENGINE_LEVEL_SPRITE_SET_H
#define ENGINE_LEVEL_SPRITE_SET_H

#include "engine/base/index_list.h"

#include <wisp/sprite.h>

typedef struct HeldSprite {
    wisp_sprite sprite;
    char *name;   // owned; the library reports a name only once the sprite is ready
    size_t users; // the entities, HUD elements and game parts that showed it when last counted
} HeldSprite;

// A zeroed struct with the library set is an empty set.
typedef struct SpriteSet {
    wisp_library *library;
    ARRAY(HeldSprite) held;
    Index by_sprite;
} SpriteSet;

// The handle stays valid until sprite_set_release finds it without users. A sprite that fails to
// load still gets a handle, and draws as a placeholder. `flags` are WISP_LOAD_* bits.
wisp_status sprite_set_load(SpriteSet *set, const char *name, uint32_t flags, wisp_sprite *sprite);
// Returns null if the sprite is not in the set.
const char *sprite_set_name(const SpriteSet *set, wisp_sprite sprite);

// Mark and sweep: forget the users, note each current one, and release the sprites that have none.
void sprite_set_forget_users(SpriteSet *set);
void sprite_set_note_user(SpriteSet *set, wisp_sprite sprite);
void sprite_set_release(SpriteSet *set);
// Releases only that sprite, if it has no users.
void sprite_set_release_one(SpriteSet *set, wisp_sprite sprite);
void sprite_set_free(SpriteSet *set);

#endif
