// Parses JSON as people really save it: in any encoding, with any line ends, and with comments and
// trailing commas.
#ifndef COMMON_JSON_H
#define COMMON_JSON_H

#include "common/common_names.h"

#include <cJSON.h>
#include <stddef.h>

enum { MAX_JSON_BYTES = 16 << 20 };

// A position in a text. Both numbers count from 1.
typedef struct TextPlace {
    size_t line, column;
} TextPlace;

// The caller deletes the result. If the JSON is broken, this returns null and sets *fault to where.
// If memory runs out, it returns null with a line of 0. A file that has nothing but spaces and
// comments is an empty object.
cJSON *json_from_file(const void *data, size_t size, TextPlace *fault);

// Overwrites comments and trailing commas, which cJSON refuses, with spaces. Everything else keeps
// its position in the text.
void json_blank_comments(char *text);

#endif
