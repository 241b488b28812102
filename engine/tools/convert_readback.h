// Loading a converted file from memory, before it is saved, to see what wisp will make of it.
#ifndef ENGINE_TOOLS_CONVERT_READBACK_H
#define ENGINE_TOOLS_CONVERT_READBACK_H

#include "engine/tools/frame_list.h"

// The new file in a library of its own. It must not move once it has been loaded.
typedef struct Readback {
    const ToolJob *job;
    wisp_library *library; // owned
    wisp_sprite sprite;
    // The files that the library can read.
    const Writer *file;
    const char *settings; // null while the sprite is loaded without them
    uint8_t palette[768];
    char *sheet_name; // owned; the JSON of the same stem, which may describe a sheet
    wisp_file sheet;  // owned; its data is null if there is no such file on disk
} Readback;

// Loads the file without settings. Logs an error and returns false unless that gives the images of
// `frames`. Free the readback either way.
bool readback_load(Readback *readback, const Writer *file, const FrameList *frames);
void readback_free(Readback *readback);

// Loads the file again with these settings, and passes on the warnings that they give.
void readback_check_settings(Readback *readback, const char *settings);

#endif
