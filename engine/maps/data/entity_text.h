// Parses a map's entities, which are written as { "key" "value" ... } { ... }, and reads their
// values. BSP files, .map sources and .ent files all use this syntax.
#ifndef ENGINE_MAPS_DATA_ENTITY_TEXT_H
#define ENGINE_MAPS_DATA_ENTITY_TEXT_H

#include "engine/base/dictionary.h"

#include <cglm/struct.h>

typedef ARRAY(Dictionary) EntityList;

typedef struct EntityError {
    const char *cause; // null if the text has no fault
    size_t line;
} EntityError;

// Adds the text's entities to the list. The caller frees the list even after a fault.
EntityError entity_list_parse(EntityList *entities, const char *text);
void entity_list_free(EntityList *entities);

// Parses one brush of the list's last entity. `*text` starts after the brush's opening brace. The
// callback moves it past the closing brace and returns null, or returns the cause of a fault.
typedef const char *BrushCallback(void *user, const char **text);
// Works as entity_list_parse does, for a .map source, whose entities also contain brushes.
EntityError entity_list_parse_brushes(EntityList *entities, const char *text,
                                      BrushCallback *parse_brush, void *user);
// Moves `*text` past white space and comments.
void entity_skip_space(const char **text);
// Skips white space, and then moves past `wanted` if it comes next. Returns whether it did.
bool entity_accept_char(const char **text, char wanted);

// The first entity of that class, or null.
const Dictionary *entity_list_find(const EntityList *entities, const char *classname);
// The worldspawn, or an entity with no keys if the list has none.
const Dictionary *entity_list_world(const EntityList *entities);
// The player's start, or else a deathmatch or co-op start, or else null.
const Dictionary *entity_list_find_start(const EntityList *entities);

typedef struct TargetName {
    const char *name;
    const Dictionary *entity;
} TargetName;

typedef ARRAY(TargetName) TargetNames;

// Lists the first entity with each `targetname`, sorted by that name. The caller frees the items.
TargetNames entity_list_targets(const EntityList *entities);
// The entity that this entity's `target` key names, or null.
const Dictionary *entity_find_target(const TargetNames *targets, const Dictionary *entity);

// The key's value, or "" if the entity lacks the key.
const char *entity_text(const Dictionary *entity, const char *key);
// Chooses between two spellings of a key: `key` if the entity has it, and otherwise `other`.
const char *entity_key(const Dictionary *entity, const char *key, const char *other);
// The key's value, or 0 if it is missing or is not a number. List each key that is read as
// a number in number_keys.c, so that a malformed value gives a warning.
double entity_number(const Dictionary *entity, const char *key);
// The spawnflags with which Quake leaves an entity out of a game.
enum { SPAWN_NOT_ON_NORMAL = 512, SPAWN_NOT_IN_DEATHMATCH = 2048 };
// Whether that bit of the entity's `spawnflags` is set.
bool entity_has_flag(const Dictionary *entity, int32_t flag);
// The entity's `origin`, or zero if it is missing or lies far outside any map.
vec3s entity_origin(const Dictionary *entity);
// The entity's yaw in degrees, from `mangle`, or else `angles`, or else `angle`.
float entity_yaw(const Dictionary *entity);

#endif
