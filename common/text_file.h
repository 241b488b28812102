#ifndef COMMON_TEXT_FILE_H
#define COMMON_TEXT_FILE_H

#include <stddef.h>

// A text file as UTF-8 with \n line ends, whichever way an editor saved it: UTF-8 or UTF-16, with
// or without a byte order mark, or else Latin-1. The caller frees it. Null if memory runs out.
char *text_from_file(const void *data, size_t size);

#endif
