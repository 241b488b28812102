// sprites/data holds a decoded sprite in main memory, and knows nothing of files or OpenGL.
//
// A decoder fills a Sprite with images and sequences. Each image passes through image_sink.h, which
// finds its visible part and keeps or frees its pixels. The settings then amend the sprite, and
// finish.h derives its bounds and timelines. From then on only its pixels come and go: they are
// freed once a renderer has uploaded them. timeline.h tells which image shows at a given time.
#ifndef SPRITES_DATA_SPRITE_H
#define SPRITES_DATA_SPRITE_H

#include "common/hash.h"
#include "common/index.h"
#include "common/rgba.h"
#include "sprites/data/cancel.h"
#include "sprites/data/sequences.h"

enum { DEFAULT_DURATION_MS = 100 };

// The rows of an image that can be seen with one blend mode, in pixels from its top left. All
// fields are 0 if there are none. See visible_rows.h.
typedef struct VisibleRows {
    uint16_t first, end;
    uint16_t feet_left, feet_right; // the ends of the visible pixels in the last of the rows
    // The same in a row at the height of the ankles, and the widest gap between those ends.
    uint16_t base_left, base_right, base_gap;
} VisibleRows;

enum { BLEND_COUNT = WISP_BLEND_ADDITIVE + 1 };

typedef struct Image {
    wisp_image_info info;
    Rgba *pixels;     // in straight alpha, and owned unless external; null once they are freed
    bool is_external; // the pixels lie in the sprite's external buffer, or a decoder's canvas
    bool is_cropped;  // the pixels cover only the trim, and not the whole image
    bool is_trimmed;  // trim_image has filled the next three
    wisp_rect trim;   // the box around the visible pixels; empty if there are none
    Hash content;     // of the visible pixels
    VisibleRows visible[BLEND_COUNT];
    // If this image is an earlier one flipped, that image's number plus 1, so that the two can
    // share their texels. Otherwise 0.
    uint32_t mirror_of;
    char *name; // of its frame in an atlas, or of its file or lump; owned, and null if it has none
} Image;

// Takes a sprite's images one at a time, on the thread that decodes them. They come in order.
typedef struct ImageVisitor {
    // Only the image's size, `trim`, `content` and the pixels inside its trim are final, and those
    // last for this call. It returns false to stop the decoding.
    bool (*visit)(void *user, uint32_t index, const Image *image);
    void *user;
    // Optional. An image for which it returns false is not visited, and not decoded unless later
    // ones are painted over it. It may be asked several times, and on the threads of run_jobs.
    bool (*wants)(void *user, uint32_t index);
} ImageVisitor;

// Gives the image a copy of the name. Returns false if memory runs out.
bool image_set_name(Image *image, const char *name, Report *report);

// The address of a pixel inside the trim. The rest of the trim's row follows it in memory.
static inline const Rgba *image_pixel(const Image *image, int32_t x, int32_t y) {
    const wisp_rect held =
        image->is_cropped ? image->trim : (wisp_rect){.width = image->info.width};
    return image->pixels + (size_t)(y - held.y) * held.width + (x - held.x);
}

// Frees the pixels if the image owns them, and leaves it with none.
void image_free_pixels(Image *image);

// Whether the rectangle is not empty and lies within the image.
bool image_contains_rect(const Image *image, wisp_rect rect);

// One block of memory that holds the pixels of many images: an entry of the host's cache, or huge
// pages. A zeroed one stands for none.
typedef struct ExternalBuffer {
    wisp_file file;
    void (*release)(void *user, const wisp_file *file);
    void *user;
} ExternalBuffer;

// Counts the decoded pixels that wait to be uploaded. Workers can decode much faster than a
// renderer uploads, so without a limit they could fill the memory.
typedef struct Backlog {
    _Atomic uint64_t bytes;
    uint64_t limit;
} Backlog;

typedef struct DecodedSprite DecodedSprite;

typedef enum SpriteMapKind { MAP_BRIGHTMAP, MAP_NORMAL, SPRITE_MAP_KINDS } SpriteMapKind;

// A sprite's brightmap and normal map in one; surface_pixels.h describes its pixels. A zeroed one
// stands for neither.
typedef struct SurfaceMap {
    // A reference, which versions and skins of a sprite may share. It has an image for each of the
    // sprite's, with the same size and trim, and the warnings about the maps. Its pixels come and
    // go apart from the sprite's.
    struct Sprite *sprite;
    Hash inputs; // of all that those images depend on
    bool has_normals;
} SurfaceMap;

typedef struct Sprite {
    wisp_sprite_info info;
    uint32_t repeat; // the number of plays for sequences that have none of their own
    // These two settings describe a pixel of the sprite's file: its width in world units, and its
    // height over that width. sprite_finish derives those of the images' pixels, in `info`.
    double scale, aspect;
    // How many pixels of the images stand for one pixel of the sprite's file, across and down. They
    // differ from 1 only where a header gives the sizes and other files supply the images, as for
    // an .sp2. The images' origins are in their own pixels, and the settings in those of the file.
    double resolution[2];
    // The file ended without its format's trailer, so it may have been cut between two images.
    bool lacks_trailer;
    // Its pixels are too many to hold, so a build gives it none, and they are decoded at each use.
    bool is_streamed;
    ARRAY(Image) images;
    SurfaceMap surface_map;
    double normal_strength;
    bool has_damaged_map; // the file of its brightmap or normal map is broken or cut short
    Sequences sequences;
    ARRAY(wisp_region_info) regions; // their names are owned
    Index region_index;              // finds a region by its exact name
    ARRAY(wisp_layer_info) layers;   // their names are owned
    ARRAY(char *) skins;             // the owned names of the skins
    Warnings warnings;
    Warnings notices;       // messages that are logged at WISP_LOG_INFO
    DecodedSprite *decoded; // owned, or null
    ExternalBuffer external;
    Backlog *backlog;            // the one that counts this sprite's pixels, or null
    _Atomic uint32_t references; // the library's, and one for each atlas or job that still uses it
} Sprite;

// A sprite as it was before its settings were applied, without pixels. Other settings can be
// applied to a copy of it, with no decoding.
struct DecodedSprite {
    Sprite *sprite;              // owned; its warnings are those of the decoding
    Hash inputs;                 // of all that the images depend on
    Hash plain_inputs;           // the same without a skin's `recolor` and `hue`
    bool lifts, has_own_palette; // as the decoder set them
};

// Returns an empty sprite with the default settings and one reference, or null if memory runs out.
Sprite *sprite_create(void);
// Adds a reference, and returns the sprite.
Sprite *sprite_retain(Sprite *sprite);
// Drops a reference, and frees the sprite with its last one. It accepts null.
void sprite_release(Sprite *sprite);

// Logs the sprite's warnings and notices. Those that `logged` has too are left out, unless it is
// null.
void sprite_log_messages(const Sprite *sprite, const Sprite *logged, const wisp_host *host);

// These append an image whose origin is its centre. They return null, with the cause in the
// report, if memory runs out. The pointer lasts until the next image is added.

// The image starts clear.
Image *sprite_add_image(Sprite *sprite, int32_t width, int32_t height, Report *report);
// The image has no pixels.
Image *sprite_add_empty_image(Sprite *sprite, int32_t width, int32_t height, Report *report);
// The image takes ownership of `pixels`, which may be the null of a failed allocation.
Image *sprite_take_image(Sprite *sprite, int32_t width, int32_t height, Rgba *pixels,
                         Report *report);

// Removes the sprite's only image and its sequences, so that a sheet can be cut from that image.
// The caller frees its pixels.
Image sprite_remove_still(Sprite *sprite);

// Counts one more region that a file offers, valid or not, in *tried. Past the limit it warns and
// returns false.
bool count_region(size_t *tried, Report *report);
// Whether the rectangle is not empty and lies within at least one of the images.
bool sprite_contains_rect(const Sprite *sprite, wisp_rect rect);
// Returns null if no region has exactly that name.
wisp_region_info *sprite_find_region(const Sprite *sprite, const char *name);
// Adds the region, or moves the one that has that name. Returns false if memory runs out.
bool sprite_set_region(Sprite *sprite, const char *name, wisp_rect rect, Report *report);

// Takes ownership of the name, which may be the null of a failed allocation.
bool sprite_add_skin(Sprite *sprite, char *name, Report *report);
void sprite_free_skins(Sprite *sprite);

// Frees the pixels of the first `count` images, and the external buffer.
void sprite_free_pixels(Sprite *sprite, size_t count);
// A sprite has the pixels of all its images, or of none.
static inline bool sprite_has_pixels(const Sprite *sprite) {
    return sprite->images.items[0].pixels != NULL;
}
// The size of the pixels that the sprite holds now.
uint64_t sprite_pixel_bytes(const Sprite *sprite);
// Adds the sprite's pixels to the backlog. If other sprites are waiting and this one would pass the
// limit, its pixels are freed instead. Any thread may call this.
void sprite_join_backlog(Sprite *sprite, Backlog *backlog);
void sprite_leave_backlog(Sprite *sprite);
// Moves the pixels into a new sprite that has nothing else, so that another thread can free them.
// If memory runs out, it frees them here and returns null.
Sprite *sprite_detach_pixels(Sprite *sprite);
// Whether the images of both agree in number, size and trim.
bool sprites_have_same_shape(const Sprite *first, const Sprite *second);
// Returns false, and moves nothing, unless both have the same shape.
bool sprite_move_pixels(Sprite *to, Sprite *from);
// The same, but `from` keeps its pixels too, and may never free or move them before its own end.
bool sprite_share_pixels(Sprite *to, Sprite *from);

// What a renderer stores of a sprite is its images, and then those of its surface map.
static inline size_t stored_image_count(const Sprite *sprite) {
    return sprite->images.count * (sprite->surface_map.sprite ? 2 : 1);
}

static inline const Image *stored_image(const Sprite *sprite, size_t index) {
    const size_t count = sprite->images.count;
    return index < count ? &sprite->images.items[index]
                         : &sprite->surface_map.sprite->images.items[index - count];
}

// Returns the sprite's own image for a stored one. Only that has the origin and `mirror_of`.
static inline const Image *shown_image(const Sprite *sprite, size_t index) {
    return &sprite->images
                .items[index < sprite->images.count ? index : index - sprite->images.count];
}

// A frame that is out of range gives the first sequence.
static inline const Sequence *sprite_sequence(const Sprite *sprite, int32_t frame) {
    return &sprite->sequences.items[(uint32_t)frame < sprite->sequences.count ? frame : 0];
}

#endif
