// The file tools, which need no display and no OpenGL.
#ifndef ENGINE_TOOLS_TOOLS_H
#define ENGINE_TOOLS_TOOLS_H

#include "engine/app/services.h"

// A tool's work on the sprite that its first argument names.
typedef struct ToolJob {
    Log *log;
    const wisp_library *library;
    wisp_sprite sprite;
    const wisp_sprite_info *info;
    const Flags *flags;
    const char *output; // its second argument, if it takes one
} ToolJob;

typedef struct Tool {
    const char *name, *usage;
    size_t argument_count;
    uint32_t load_flags;
    bool (*run)(const ToolJob *job); // logs a failure
} Tool;

const Tool *tool_find(const char *name);
// Returns the exit status.
int tool_run(const Tool *tool, const Flags *flags);

bool tool_info(const ToolJob *job);
bool tool_export(const ToolJob *job);

#endif
