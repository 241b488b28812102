// Reads the files that go with a sprite but hold none of its images: its brightmap, its normal map
// and the palettes of its skins. One that is missing or broken fails nothing here; the build warns.
#ifndef SPRITES_LOAD_SIDE_FILES_H
#define SPRITES_LOAD_SIDE_FILES_H

#include "sprites/load/source.h"

// Replaces the source's side files with those that its settings now call for. `name` is the
// sprite's. It sets `lacked_memory` if memory runs out, which fails the build.
void side_files_read(SpriteSource *source, const Fetcher *fetcher, const char *name);
// Whether they must be read again when this setting changes.
bool side_files_depend_on(const char *key);

// A hash of all of the sprite's own files.
Hash source_content(const SpriteSource *source);

#endif
