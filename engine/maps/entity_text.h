// A map's entities as its editor wrote them: { "key" "value" ... } { ... }
#ifndef ENGINE_MAPS_ENTITY_TEXT_H
#define ENGINE_MAPS_ENTITY_TEXT_H

#include "engine/base/dictionary.h"

#include <cglm/struct.h>

typedef ARRAY(Dictionary) EntityList;

// Returns 0, or the line at which the text is broken. Free the list either way.
size_t entity_list_parse(EntityList *entities, const char *text);
void entity_list_free(EntityList *entities);

// The first of that class, or null.
const Dictionary *entity_list_find(const EntityList *entities, const char *classname);

// "" for a key that is not there.
const char *entity_text(const Dictionary *entity, const char *key);
// 0 for one that is not a number.
double entity_number(const Dictionary *entity, const char *key);
// Zero if it has none, or one that is far outside any map.
vec3s entity_origin(const Dictionary *entity);

#endif
