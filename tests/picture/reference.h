// A second front end for blended sprites, which the real one is checked and timed against. It
// handles one entity at a time in scalar code, and sorts with qsort. It follows the manual, and
// uses only the public API and the images' pixels, so it shares no fault with the renderer.
//
// It assumes the default options and a symmetric perspective view with square pixels. It leaves out
// crossfades, shadows, skins, soft and alphaTest sprites, and images of several tiles.
#ifndef TESTS_PICTURE_REFERENCE_H
#define TESTS_PICTURE_REFERENCE_H

#include "tests/picture/reference_image.h"

#include <cglm/struct.h>
#include <wisp/renderer.h>

typedef struct ReferenceQuad {
    double depth;
    uint32_t entity;           // its index
    vec3s origin, right, down; // `right` and `down` are one pixel of the image long
    float color[4];            // premultiplied
    bool is_nearest, is_flipped;
    bool is_cut; // it is drawn as an octagon, even if this image has no cuts
    const ReferenceLod *lod;
    ReferenceOutline outline;
} ReferenceQuad;

typedef struct ReferenceSprite {
    wisp_sprite handle;
    const wisp_sprite_info *info;
    ReferenceImage *images; // owned
    double cut_size;        // the width plus the height of its largest outline that has cuts
} ReferenceSprite;

// A zeroed one is empty.
typedef struct Reference {
    ARRAY(ReferenceSprite) sprites;
    ARRAY(ReferenceQuad) quads; // far to near
} Reference;

// Adds a sprite of the fixture's library. Entities may use only sprites that were added.
void reference_add_sprite(Reference *reference, wisp_sprite sprite);
// Replaces `quads` with those of the visible entities.
void reference_build(Reference *reference, const wisp_view *view, const wisp_entity *entities,
                     size_t count);
// Returns true if the entity is so near a threshold, such as the edge of the view or the end of an
// image's duration, that a rounding error could change its quad.
bool reference_is_borderline(const Reference *reference, const wisp_view *view,
                             const wisp_entity *entity);
void reference_free(Reference *reference);

#endif
