// Tells what a name stands for by looking at the host's files, without loading it.
#ifndef SPRITES_LOAD_INSPECT_H
#define SPRITES_LOAD_INSPECT_H

#include "sprites/load/fetch.h"

#include <wisp/sprite.h>

// See wisp_inspect_name. The report gets the last failure on the way, such as a lack of memory.
wisp_name_kind inspect_name(const Fetcher *fetcher, const char *name, Report *report);

#endif
