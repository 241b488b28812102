// The file tools: `wisp info`, `preview`, `export`, `convert` and `pack`. They need no OpenGL.
//
// tools.c holds the table of tools. It checks the command line, starts the services, loads the
// input as a sprite, and hands the tool a ToolJob. A tool reads the sprite through the library's
// public interface, has encoders/ make the bytes of its output, and saves them with tool_save.
// convert.h and pack.h describe the steps of the two larger tools.
#ifndef ENGINE_TOOLS_TOOLS_H
#define ENGINE_TOOLS_TOOLS_H

#include "engine/base/flags.h"

#include <wisp/core.h>

typedef struct Tool Tool;

// Returns null if no tool has that name.
const Tool *tool_find(const char *name);
// Prints a usage error and returns false if a flag was given that belongs to another tool. `tool`
// is null when the engine itself is to run.
bool tool_takes_flags(const Tool *tool, const Flags *flags);
// Returns the program's exit status.
int tool_run(const Tool *tool, const Flags *flags);

#endif
