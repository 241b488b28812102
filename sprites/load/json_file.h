// A JSON file that goes with a sprite: its settings, or the description of its sheet.
#ifndef SPRITES_LOAD_JSON_FILE_H
#define SPRITES_LOAD_JSON_FILE_H

#include "sprites/load/fetch.h"

#include <cJSON.h>

typedef struct JsonFile {
    char *name;   // owned; null if no file was looked for
    cJSON *json;  // owned; null if the file is missing or broken
    Report fault; // says which of the two
    Hash content; // of the file's bytes; zero if it is missing
    bool is_empty;
    bool is_packed_sheet; // by its keys or, if it is broken, by the look of its text
} JsonFile;

// Reads the file in place of any that was there. It takes ownership of the name, which may be the
// null of a failed allocation.
void json_file_read(JsonFile *file, char *name, const Fetcher *fetcher);
// The same for bytes that have been read already.
void json_file_parse(JsonFile *file, char *name, Reader bytes);
// Leaves it zeroed.
void json_file_free(JsonFile *file);

// Whether the file is empty, broken or unreadable, as it is while an editor is saving it.
bool json_file_is_unfinished(const JsonFile *file);

#endif
