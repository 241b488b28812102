// The key=value words of `spawn`, `light`, `ent` and `draw`.
#ifndef ENGINE_COMMANDS_ENTITY_KEYS_H
#define ENGINE_COMMANDS_ENTITY_KEYS_H

#include "engine/console/console.h"
#include "engine/hud/elements.h"
#include "engine/level/entities.h"

typedef enum DraftKind { DRAFT_SPRITE = 1, DRAFT_LIGHT = 2, DRAFT_ELEMENT = 4 } DraftKind;

// The keys are applied to this copy of an entity, so that a bad word leaves the real one unchanged.
typedef struct EntityDraft {
    DraftKind kind;
    wisp_entity entity;
    EntityInfo info;     // its strings are borrowed
    ElementKeys element; // what a screen element has besides an entity's frame, scale and colour
    wisp_library *library;
    double time;
    bool defers_skin; // the renderer has a worker compose it, once it is drawn
} EntityDraft;

// Applies the words from `first` on, or fails at the first bad one.
bool entity_apply_keys(EntityDraft *draft, const Console *console, const Args *args, size_t first);
// Returns the words that would give an entity its present values, each after a space. The caller
// frees them.
char *entity_format_keys(const wisp_entity *entity, const EntityInfo *info);

#endif
