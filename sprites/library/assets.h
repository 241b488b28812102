// The life of an asset in its slot. Every change that a renderer must notice goes through this
// module, which alone raises the library's revision.
#ifndef SPRITES_LIBRARY_ASSETS_H
#define SPRITES_LIBRARY_ASSETS_H

#include "sprites/library/library.h"

// Claims a free slot under a new handle, with no references yet. `skin` is above 0 for a skin. This
// may move the other assets. Returns null if memory or slots run out.
Asset *asset_create(wisp_library *library, const char *name, uint32_t flags, uint32_t skin);
// Drops the asset's load, event, skins and sprite, and frees its slot.
void asset_destroy(wisp_library *library, Asset *asset);

// Takes ownership of the sprite, in place of any earlier one. The caller must also drop or renew
// the asset's skins.
void asset_install(wisp_library *library, Asset *asset, Sprite *sprite);
// Makes this the load that is under way, and drops any earlier one. It may be null.
void asset_set_load(wisp_library *library, Asset *asset, BackgroundLoad *load);
// Drops the skins too, so that they are built again under the new flags. Returns false if memory
// runs out for the pixels that the flags ask for.
bool asset_set_flags(wisp_library *library, Asset *asset, uint32_t flags);

void asset_drop_skins(wisp_library *library, Asset *asset);
// Frees the pixels, unless the host asked to keep them.
void asset_release_pixels(wisp_library *library, Asset *asset);

void override_free(Override *override);
void overrides_clear(Overrides *overrides);

#endif
