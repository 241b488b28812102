// The kinds of file that artists bring but wisp does not read, with what to do about each.
#ifndef SPRITES_FORMATS_UNSUPPORTED_H
#define SPRITES_FORMATS_UNSUPPORTED_H

#include "common/reader.h"
#include "sprites/data/report.h"

// Whether the name ends in the extension of such a kind.
bool has_unsupported_extension(const char *name);

// Call this for a file that no decoder takes. If its first bytes or else its name show that it is
// of such a kind, this fails the report with what it is and what to do, and returns true. `file`
// may be empty, for a file that was too large to read.
bool explain_unsupported(const Reader *file, const char *name, Report *report);

#endif
