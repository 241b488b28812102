// What Tab offers for each kind of argument. Each function is a Completer.
#ifndef ENGINE_COMMANDS_COMPLETERS_H
#define ENGINE_COMMANDS_COMPLETERS_H

#include "engine/runtime/engine.h"

// Commands, cvars and aliases.
void complete_name(const Engine *engine, const char *word, Strings *choices);
void complete_map(const Engine *engine, const char *word, Strings *choices);
// The names of the entities, and "selected".
void complete_entity(const Engine *engine, const char *word, Strings *choices);
// These two offer files from the search path and from the disk.
void complete_sprite(const Engine *engine, const char *word, Strings *choices);
void complete_config(const Engine *engine, const char *word, Strings *choices);
// PNG files on the disk, which a screenshot may replace.
void complete_picture(const Engine *engine, const char *word, Strings *choices);

#endif
