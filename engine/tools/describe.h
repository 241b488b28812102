// Describing a loaded sprite as JSON. The caller deletes what these functions return.
#ifndef ENGINE_TOOLS_DESCRIBE_H
#define ENGINE_TOOLS_DESCRIBE_H

#include <cJSON.h>
#include <wisp/sprite.h>

// Makes a JSON string. Bytes that are not valid UTF-8 are read as Latin-1.
cJSON *json_text(const char *text);
// The settings that hold for the whole sprite, under the keys that a settings file uses.
cJSON *describe_settings(const wisp_library *library, wisp_sprite sprite);
// All that `wisp info --json` prints.
cJSON *describe_sprite(const wisp_library *library, wisp_sprite sprite);

#endif
