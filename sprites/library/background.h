// Loads that run on the host's workers.
#ifndef SPRITES_LIBRARY_BACKGROUND_H
#define SPRITES_LIBRARY_BACKGROUND_H

#include "sprites/load/attempt.h"

// Refreshes the asset, in place of any load of it that is under way.
wisp_status background_start(wisp_library *library, Asset *asset);

// Does the asset's load here or waits for it, and takes it in. A failure is logged at `level`.
wisp_status background_finish(wisp_library *library, Asset *asset, wisp_log_level level);
// Reads the asset anew on this thread, in place of any load of it that is under way.
wisp_status load_now(wisp_library *library, Asset *asset);

// Drops the asset's load and its event, if it has them.
void background_forget(wisp_library *library, Asset *asset);
// Frees the loads that have neither an owner nor a job any longer.
void background_reap(wisp_library *library);
// Waits for the host's jobs, once every asset is forgotten.
void background_stop(wisp_library *library);

#endif
