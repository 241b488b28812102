// A map's entities as its editor wrote them: { "key" "value" ... } { ... }
#ifndef ENGINE_MAPS_ENTITY_TEXT_H
#define ENGINE_MAPS_ENTITY_TEXT_H

#include "engine/base/dictionary.h"

#include <cglm/struct.h>

typedef ARRAY(Dictionary) EntityList;

typedef struct EntityFault {
    const char *cause; // null if the text is whole
    size_t line;
} EntityFault;

// Free the list either way.
EntityFault entity_list_parse(EntityList *entities, const char *text);
// The same for a .map. `take_brush` is called after a brush's opening brace, when its entity is the
// last of the list. It steps past the closing one and gives null, or stops and gives a fault's
// cause.
typedef const char *TakeBrush(void *user, const char **text);
EntityFault entity_list_parse_brushes(EntityList *entities, const char *text, TakeBrush *take_brush,
                                      void *user);
// For such a callback. Blanks include comments, and are skipped before a mark.
void entity_skip_blanks(const char **text);
bool entity_take_mark(const char **text, char mark);

void entity_list_free(EntityList *entities);

// The first of that class, or null.
const Dictionary *entity_list_find(const EntityList *entities, const char *classname);

// The worldspawn, or an entity with no keys.
const Dictionary *entity_list_world(const EntityList *entities);
// Null if there is none.
const Dictionary *entity_list_find_start(const EntityList *entities);

typedef struct Target {
    const char *name;
    const Dictionary *entity;
} Target;

// The first entity with each `targetname`, sorted by it. The caller frees the items.
typedef ARRAY(Target) Targets;
Targets entity_list_targets(const EntityList *entities);
// What an entity's `target` names, or null.
const Dictionary *targets_find(const Targets *targets, const Dictionary *entity);

// "" for a key that is not there.
const char *entity_text(const Dictionary *entity, const char *key);
// For a key with two spellings: the first if the entity has it, else the other.
const char *entity_key(const Dictionary *entity, const char *key, const char *other);
// 0 for one that is not a number.
double entity_number(const Dictionary *entity, const char *key);
// The spawnflags with which Quake leaves an entity out of a game.
enum { SPAWN_NOT_ON_NORMAL = 512, SPAWN_NOT_IN_DEATHMATCH = 2048 };
// Whether that bit of its `spawnflags` is set.
bool entity_has_flag(const Dictionary *entity, int32_t flag);
// Zero if it has none, or one that is far outside any map.
vec3s entity_origin(const Dictionary *entity);
// From `mangle`, `angles` or `angle`.
float entity_yaw(const Dictionary *entity);

#endif
