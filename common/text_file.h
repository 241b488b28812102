#ifndef COMMON_TEXT_FILE_H
#define COMMON_TEXT_FILE_H

#include "common/common_names.h"

#include <stddef.h>

// Converts a text file to UTF-8 with \n line ends. The file may be UTF-8 or UTF-16, with or without
// a byte order mark, or else Latin-1. The caller frees the result, which is null if memory runs
// out.
char *text_from_file(const void *data, size_t size);

#endif
