// Opens a collection of sprites, which is a Doom WAD, a pk3 or a mod's folder, to list them or to
// gather one.
#ifndef SPRITES_LOAD_COLLECTION_H
#define SPRITES_LOAD_COLLECTION_H

#include "sprites/formats/table.h"
#include "sprites/load/fetch.h"

// Adds the members of the sprite that has this inner name, such as TROO. Returns the collection's
// format, or null with the cause in the report.
const Format *collection_gather(const Fetcher *fetcher, const char *name, const char *inner_name,
                                Members *members, Report *report);

// Calls `found` with the inner name of each sprite, in alphabetical order.
bool collection_list(const Fetcher *fetcher, const char *name,
                     void (*found)(void *user, const char *inner_name), void *user, Report *report);

#endif
