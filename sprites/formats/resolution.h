// Gives one resolution to a sprite whose header states the size of each image, while other files
// supply pictures of any size. A crossfade draws two images in one plane, so all need the same.
//
// The resolution is known only once every picture has been seen. So the pictures are decoded first,
// and those for which there is no room meanwhile are decoded again.
#ifndef SPRITES_FORMATS_RESOLUTION_H
#define SPRITES_FORMATS_RESOLUTION_H

#include "sprites/formats/format.h"

typedef struct SuppliedPicture {
    size_t member; // 0 if no other file supplies this image
    Image image;   // it owns its pixels, and may have none
} SuppliedPicture;

// The sprite must have all its images, without pixels, and with the header's sizes and origins.
typedef struct SuppliedPictures {
    Decoding *decoding;
    // Paints an image that no other file supplies. The pixels start clear.
    void (*paint)(const void *user, size_t index, Image *image);
    const void *user;
    SuppliedPicture *items; // one for each image; null until the first is added
    ImageTotals totals;
} SuppliedPictures;

// Decodes a member as the picture of one image, and does not name the image. An alpha-tested sprite
// changes to alpha blending if the picture has partly clear pixels. The sprite stays as it was if
// the member cannot be decoded.
bool supplied_pictures_add(SuppliedPictures *pictures, size_t index, size_t member);
// Whether the pictures so far are within the limit on pixels.
static inline bool supplied_pictures_fit(const SuppliedPictures *pictures) {
    return check_total_pixels(&pictures->totals, pictures->decoding->report);
}
// Gives each image its pixels, enlarged to the highest resolution among them, moves its origin to
// match, and sets the sprite's `resolution`. If the result would pass a limit, it warns and takes a
// lower resolution.
bool supplied_pictures_apply(SuppliedPictures *pictures);
void supplied_pictures_free(SuppliedPictures *pictures);

#endif
