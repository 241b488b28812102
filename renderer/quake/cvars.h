// The cvars of <wisp/quake.h>. They have the names and meanings of those in the program.
#ifndef RENDERER_QUAKE_CVARS_H
#define RENDERER_QUAKE_CVARS_H

#include "common/library_names.h"

#include <wisp/quake.h>

// Writes the cvars into the options, each held to its range. Returns whether wisp_autoreload is on.
bool quake_apply_cvars(const wisp_quake_desc *desc, wisp_options *options);

#endif
