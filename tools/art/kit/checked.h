// Allocating and saving for the art program. Each function ends the program if it fails.
#ifndef TOOLS_ART_KIT_CHECKED_H
#define TOOLS_ART_KIT_CHECKED_H

#include "common/writer.h"

// Prints the message and exits, unless the condition holds.
void exit_unless(bool condition, const char *message);

// Returns zeroed memory, which the caller frees.
void *allocate(size_t count, size_t size);

// Sets the folder that the paths of save_bytes are relative to. The string is borrowed.
void set_output_folder(const char *folder);
// Writes the file, and frees the bytes.
void save_bytes(Writer *bytes, const char *path);

#endif
