// The key=value words of `spawn`, `light` and `ent`.
#ifndef ENGINE_ENTITIES_ENTITY_KEYS_H
#define ENGINE_ENTITIES_ENTITY_KEYS_H

#include "engine/console/console.h"
#include "engine/entities/entities.h"

// A copy of an entity to change, so that a bad word leaves the real one alone.
typedef struct EntityDraft {
    wisp_entity entity;
    Actor actor; // its name is borrowed
    wisp_library *library;
    double time;
} EntityDraft;

// Applies the words from `first` on, or fails at the first bad one.
bool entity_apply_keys(EntityDraft *draft, const Console *console, const Args *args, size_t first);

#endif
