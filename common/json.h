// JSON as people save it: any encoding and line ends, comments, trailing commas.
#ifndef COMMON_JSON_H
#define COMMON_JSON_H

#include <cJSON.h>
#include <stddef.h>

enum { MAX_JSON_BYTES = 16 << 20 };

// Counted from 1. The line is 0 if memory ran out.
typedef struct TextPlace {
    size_t line, column;
} TextPlace;

// The caller deletes the result. Null, with the place of the fault, if it is broken. A file of
// nothing but spaces and comments is an empty object.
cJSON *json_from_file(const void *data, size_t size, TextPlace *fault);

// Overwrites what cJSON does not know, comments and trailing commas, with spaces, so that all else
// keeps its place.
void json_blank_comments(char *text);

#endif
