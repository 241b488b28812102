// Applies the overrides that wait in Asset.requests, in order, on this thread or on a worker.
#ifndef SPRITES_LIBRARY_SETTING_JOBS_H
#define SPRITES_LIBRARY_SETTING_JOBS_H

#include "sprites/library/library.h"
#include "sprites/load/job.h"

// Applies the first request, or with `may_defer` makes it the asset's load if it needs much
// decoding. The asset must have a sprite and no load. A failure is logged.
wisp_status setting_job_start(wisp_library *library, Asset *asset, bool may_defer);
// Installs the result of the first request's job, or logs its failure, and removes that request.
wisp_status setting_job_conclude(wisp_library *library, Asset *asset, LoadJob *job);

#endif
