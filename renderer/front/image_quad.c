#include "renderer/front/image_quad.h"

wisp_filter filter_in_effect(wisp_filter filter, wisp_texture_mode default_mode) {
    if (filter == WISP_FILTER_SHARP)
        return WISP_FILTER_LINEAR;
    if (filter == WISP_FILTER_DEFAULT && default_mode == WISP_TEXTURE_NEAREST)
        return WISP_FILTER_NEAREST;
    if (filter == WISP_FILTER_DEFAULT && default_mode == WISP_TEXTURE_LINEAR_MIPMAP_LINEAR)
        return WISP_FILTER_LINEAR;
    return filter;
}

wisp_texture_mode texture_mode_of(wisp_filter filter, wisp_texture_mode default_mode) {
    if (filter == WISP_FILTER_DEFAULT)
        return default_mode;
    return filter == WISP_FILTER_NEAREST ? WISP_TEXTURE_NEAREST : WISP_TEXTURE_LINEAR_MIPMAP_LINEAR;
}

// Returns the LOD that suits the minification, or null for a fully transparent image.
static const ImagePlacement *placement_of(const ResidentSprite *resident, uint32_t image,
                                          Sampling sampling) {
    // The next LOD takes over half a mip level before its own size, which is where nearest-mip
    // filtering would switch.
    const float HALF_A_LEVEL = 1.41421356F;
    const ImagePlacement *placement = resident->placements + resident->first[image];
    const ImagePlacement *end = resident->placements + resident->first[image + 1];
    if (has_mips(sampling.mode) && sampling.minification * HALF_A_LEVEL >= 1 << MIP_LEVELS)
        while (placement + 1 < end && placement[1].texel <= sampling.minification * HALF_A_LEVEL)
            placement++;
    return placement < end ? placement : NULL;
}

// Returns the outline that holds everything which the filter can show at that minification.
static const Outline *outline_at(const ImagePlacement *placement, Sampling sampling) {
    const float DRIVER_TOLERANCE = 1.1F; // drivers choose a mip level only approximately
    const float minification =
        has_mips(sampling.mode) ? sampling.max_minification * DRIVER_TOLERANCE : 0;
    const int level = (minification > placement->texel) + (minification > 2 * placement->texel);
    _Static_assert(MIP_LEVELS == 3, "a term for each level");
    return &placement->outlines[sampling.mode >= WISP_TEXTURE_LINEAR][level];
}

ImageQuad make_image_quad(const ResidentSprite *resident, Cell cell, Sampling sampling) {
    const ImagePlacement *placement = placement_of(resident, cell.image, sampling);
    if (!placement)
        return (ImageQuad){0};
    const bool flipped = cell.flipped != placement->is_mirror;
    const Outline stored = *outline_at(placement, sampling);
    const Outline outline = flipped ? outline_flipped(stored) : stored;
    return (ImageQuad){placement,    outline,      outline.box, outline.box,
                       placement->x, placement->y, flipped};
}
