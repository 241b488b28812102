// Reads the values in the JSON of a packed sheet. Each function accepts a null object.
#ifndef SPRITES_FORMATS_SHEET_JSON_H
#define SPRITES_FORMATS_SHEET_JSON_H

#include "common/library_names.h"

#include <cJSON.h>
#include <wisp/sprite.h>

// A string of digits counts as a number, because Aseprite writes some numbers so. Anything else,
// and a number whose size is over 2^24, gives the fallback.
double sheet_number(const cJSON *object, const char *key, double fallback);
// Returns an empty string unless the key has a string.
const char *sheet_text(const cJSON *object, const char *key);
// Returns the fallback if the key is missing. Each of x, y, w and h that is no number becomes -1.
wisp_rect sheet_rect(const cJSON *object, const char *key, wisp_rect fallback);

#endif
