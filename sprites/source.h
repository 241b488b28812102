// Everything that a sprite is built from. It stays in memory, so that refitting a sprite or
// trying a setting does not depend on what has become of the files since.
#ifndef SPRITES_SOURCE_H
#define SPRITES_SOURCE_H

#include "common/writer.h"
#include "sprites/formats/format.h"

#include <cJSON.h>

typedef struct Source {
    Writer file;
    const Format *format;
    uint8_t palette[768];  // filled if the format uses it
    char *settings_name;   // null if the lookup was skipped
    cJSON *settings;       // null if there are none, or they are broken
    Report settings_fault; // why they could not be read
    cJSON *overrides;      // from wisp_set_setting; may be null
} Source;

// Appends the file that the report names to `bytes`.
bool host_read(const wisp_host *host, size_t max_size, Writer *bytes, Report *report);

// Reads the file that the report names. Free the source even on failure.
bool source_read(Source *source, const wisp_library *library, bool with_settings, Report *report);
void source_free(Source *source);

// Decodes the file, applies the settings and trims. The sprite takes the report's warnings.
// A bad override is a failure, where a bad setting in the file is only a warning.
Sprite *source_build(const Source *source, const wisp_host *host, Report *report);

#endif
