// A sprite is its own first skin. Each other skin, once it is used, is an asset that borrows the
// sprite's source, so the atlas and the budget treat it like any sprite.
#ifndef SPRITES_LIBRARY_SKINS_H
#define SPRITES_LIBRARY_SKINS_H

#include "common/library_names.h"

#include <wisp/sprite.h>

// As wisp_load_skin, but a large skin is left to a worker, and is loading until that has ended.
void library_request_skin(wisp_library *library, wisp_sprite sprite, int32_t skin);
// Installs the skins that the workers have ended, or with `waits` all of them. A renderer calls it
// in each frame, because its host need not call wisp_poll_load.
void library_poll_skins(wisp_library *library, bool waits);

#endif
