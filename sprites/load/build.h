// Builds a sprite from its source. It reads no file, but it does use the host's cache.
#ifndef SPRITES_LOAD_BUILD_H
#define SPRITES_LOAD_BUILD_H

#include "sprites/load/source.h"

// Decodes a sprite's files for the sake of its maps. A skin's `recolor` and `hue` are left out. At
// most one of the three ways below is set, and each of those leaves out `colorKey` as well.
typedef struct MapPass {
    const char *layer; // paints only the layer of this name
    PaletteSwap *swap; // in place of the skin's
    // Gets the sprite's sheet before it is cut, and may overwrite its pixels. It returns false to
    // stop the visit, as happens too if the sprite is not cut from one still.
    bool (*edit_sheet)(void *user, Image *sheet);
    void *user;
} MapPass;

// A zeroed one builds the first skin.
typedef struct BuildOptions {
    uint32_t skin;
    const CancelFlag *cancel; // may be null
    // An earlier build of this skin, or null. If nothing that the images depend on has changed
    // since, there is no decoding, and the new sprite has no pixels. Only its `decoded` is read.
    const Sprite *earlier;
    // For a further skin, the sprite's first, which `height` and `feet` are measured on. If it is
    // null, it is built when it is needed.
    const Sprite *first_skin;
    const struct MapPass *map_pass; // only for source_visit_images; may be null
} BuildOptions;

// Decodes, cuts and trims one skin of the sprite, or takes the result from the cache, and then
// applies the settings. The sprite takes over the report's warnings. A bad setting in the settings
// file is a warning, but a bad override is a failure. Returns null on failure.
// The sprite has no pixels if it `is_streamed`, which it never is if the source needs whole images.
Sprite *source_build_with(const SpriteSource *source, BuildOptions options, const wisp_host *host,
                          Report *report);

static inline Sprite *source_build(const SpriteSource *source, uint32_t skin, const wisp_host *host,
                                   Report *report) {
    return source_build_with(source, (BuildOptions){.skin = skin}, host, report);
}

// Gives the images to the visitor and keeps none. They are whole if the source needs whole images.
// Returns false if the visitor or the flag has stopped it, or with the cause in the report if it
// has failed. The report gets no warnings, as the load has logged them.
bool source_visit_images(const SpriteSource *source, BuildOptions options, const wisp_host *host,
                         ImageVisitor visitor, Report *report);

#endif
