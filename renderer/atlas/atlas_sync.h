// Brings an atlas up to date with its library and its memory budget.
#ifndef RENDERER_ATLAS_ATLAS_SYNC_H
#define RENDERER_ATLAS_ATLAS_SYNC_H

#include "renderer/atlas/atlas.h"

// Takes what the workers have ended for the library, and frees the jobs that they have let go of.
// With `waits`, it first waits for the skins that they are composing.
void atlas_poll(Atlas *atlas, bool waits);
// Returns true if a sync with these options would have nothing to do.
bool atlas_is_current(const Atlas *atlas, const wisp_options *options);
// Uploads changed sprites and then fits the pages to them, until the upload budget runs out. With
// UNLIMITED_UPLOAD it waits for the workers too, and leaves nothing to do. Returns false if there
// was no memory for some sprite. That is logged, and the other sprites are still uploaded.
bool atlas_sync(Atlas *atlas, const wisp_options *options, UploadBudget *upload_budget);

#endif
