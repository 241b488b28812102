// Writes entities as the text of a .ent file, which both wisp and other Quake tools can read.
//
// The format has no escapes that all tools agree on, so a value cannot hold a quote, and wisp reads
// the file as UTF-8, so it cannot hold a Latin-1 file name either. Such a value is written twice:
// in a safe spelling under its own key, and percent-encoded under "_exact_KEY". Quake ignores keys
// that begin with an underscore.
#ifndef ENGINE_LEVEL_ENT_TEXT_H
#define ENGINE_LEVEL_ENT_TEXT_H

#include "engine/maps/map.h"

void ent_text_write(Writer *text, const EntityList *entities);

// Gives freshly parsed entities their exact values back, and removes the "_exact_" keys. If someone
// has edited a value's safe spelling since, that edit wins.
void ent_text_restore_exact(EntityList *entities);

#endif
