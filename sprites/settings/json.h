// JSON as people save it: any encoding and line ends, comments, trailing commas.
#ifndef SPRITES_SETTINGS_JSON_H
#define SPRITES_SETTINGS_JSON_H

#include "sprites/report.h"

#include <cJSON.h>

// The caller deletes the result. Null, with the line and column in the report, if it is broken.
// A file of nothing but spaces and comments is an empty object.
cJSON *json_parse(const void *data, size_t size, Report *report);

#endif
