// Starts loads of assets, and installs their results.
#ifndef SPRITES_LIBRARY_LOADING_H
#define SPRITES_LIBRARY_LOADING_H

#include "sprites/library/library.h"
#include "sprites/load/job.h"

// Loads or refreshes the asset in the background, in place of any load of it that is under way.
wisp_status loading_start(wisp_library *library, Asset *asset);
// Runs the asset's background load on this thread or waits for it, and installs the result. A
// failure is logged at `level`.
wisp_status loading_finish(wisp_library *library, Asset *asset, wisp_log_level level);
// Loads the asset afresh on this thread, in place of any load of it that is under way.
wisp_status loading_run_now(wisp_library *library, Asset *asset);

// Moves the result of a skin's job into the skin, or logs its failure.
wisp_status loading_install_skin(wisp_library *library, Asset *skin, LoadJob *job);
// Installs the skins that workers have composed, and frees the loads that have ended. With `waits`,
// it installs them all.
void loading_poll_skins(wisp_library *library, bool waits);

#endif
