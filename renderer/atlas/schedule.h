// Gives jobs to the sprites that wait, and uploads their results.
#ifndef RENDERER_ATLAS_SCHEDULE_H
#define RENDERER_ATLAS_SCHEDULE_H

#include "renderer/atlas/atlas.h"

// Works until no sprite is stale. Unless the sync is at once, it never waits for a worker, and it
// stops when the upload budget runs out.
void schedule_run(Atlas *atlas, UploadBudget *upload_budget);

#endif
