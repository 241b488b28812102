// The file tools, which need no display and no OpenGL.
#ifndef ENGINE_TOOLS_TOOLS_H
#define ENGINE_TOOLS_TOOLS_H

#include "engine/services/services.h"

#include <cJSON.h>

// A tool's work on what its first argument names: mostly a sprite, in the skin that --skin does.
typedef struct ToolJob {
    const Services *services;
    Log *log;
    wisp_library *library;
    wisp_sprite sprite;
    const wisp_sprite_info *info;
    const Flags *flags;
    const char *input;  // the first argument: a file by its name for the library, a folder as typed
    const char *output; // its second argument, if it takes one
} ToolJob;

typedef struct Tool {
    const char *name, *usage;
    size_t argument_count;
    uint32_t load_flags;
    bool (*accepts)(const Flags *flags); // may be null; prints what is wrong with them
    // These log a failure, and are null for what the tool does not take.
    bool (*run)(const ToolJob *job);        // on a sprite, which has been loaded
    bool (*run_on_wad)(const ToolJob *job); // which is no sprite but holds many
    bool (*run_on_folder)(const ToolJob *job);
} Tool;

const Tool *tool_find(const char *name);
// Whether the flags that belong to a tool go with this one, which is null for the engine.
bool tool_takes_flags(const Tool *tool, const Flags *flags);
// Returns the exit status.
int tool_run(const Tool *tool, const Flags *flags);

// The caller frees it.
char *tool_path_in(const char *folder, const char *name);
// Never leaves half a file. Logs a failure.
bool tool_save(const ToolJob *job, const char *path, const Writer *bytes);

bool tool_info(const ToolJob *job);
bool tool_info_wad(const ToolJob *job);
bool tool_export(const ToolJob *job);
bool tool_export_accepts(const Flags *flags);
bool tool_convert(const ToolJob *job);
bool tool_convert_accepts(const Flags *flags);
bool tool_pack(const ToolJob *job);
bool tool_pack_accepts(const Flags *flags);

// JSON for the caller to delete. A string becomes UTF-8 whatever it was.
cJSON *json_text(const char *text);
// The settings that hold for the whole sprite, under their keys in a settings file.
cJSON *describe_settings(const wisp_library *library, wisp_sprite sprite);
cJSON *describe_sprite(const wisp_library *library, wisp_sprite sprite);

#endif
