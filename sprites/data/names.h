// The words that settings files use for the public enums. Each list is in the order of its enum,
// and ends in null.
#ifndef SPRITES_DATA_NAMES_H
#define SPRITES_DATA_NAMES_H

#include "common/library_names.h"

extern const char *const BLEND_NAMES[];
extern const char *const ORIENTATION_NAMES[];
extern const char *const FILTER_NAMES[];
extern const char *const PHASE_NAMES[];
extern const char *const DIRECTION_NAMES[];

#endif
