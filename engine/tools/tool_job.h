// What every file tool is given, and how it writes its output.
#ifndef ENGINE_TOOLS_TOOL_JOB_H
#define ENGINE_TOOLS_TOOL_JOB_H

#include "engine/services/services.h"

// One run of a tool. Everything here is borrowed.
typedef struct ToolJob {
    const Services *services;
    Log *log;
    wisp_library *library;
    const Flags *flags;
    const char *input;  // the first argument: a file's name for the library, or a folder as typed
    const char *output; // the second argument, or null if the tool takes only one
    // For a tool that works on a sprite: the loaded input, in the skin that --skin names.
    wisp_sprite sprite;
    const wisp_sprite_info *info;
} ToolJob;

// Joins a folder, which may be empty or end in a slash, and a name. The caller frees the result.
char *tool_path_in(const char *folder, const char *name);
// Logs an error and returns false for a read-only file. A tool that writes two files which belong
// together checks the second before it saves the first.
bool tool_check_writable(const ToolJob *job, const char *path);
// Logs an error and returns false if one of the paths is a file that the input is made
// from, such as the picture that a sheet's JSON cuts. An input's own file may be replaced, as
// nothing is then left that depends on the old one.
bool tool_check_spares_input(const ToolJob *job, const char *const *paths, size_t count);
// Replaces the file in one step, so that a failure leaves the old one whole. Logs a failure.
bool tool_save(const ToolJob *job, const char *path, const Writer *bytes);

#endif
