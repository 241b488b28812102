// A sprite in main memory. A decoder fills it, settings amend it, and sprite_finish derives the
// rest.
#ifndef SPRITES_DATA_SPRITE_H
#define SPRITES_DATA_SPRITE_H

#include "common/hash.h"
#include "common/rgba.h"
#include "sprites/data/report.h"

#include <wisp/sprite.h>

enum {
    MAX_FILE_BYTES = 256 << 20,

    MAX_SIDE = 16384,
    MAX_IMAGES = 65535,
    MAX_PIXELS = 1 << 27, // over all images
    MAX_REGIONS = 4096,
    MAX_CELLS = 1 << 22, // over all sequences: a short list of them could ask for gigabytes
    DEFAULT_DURATION_MS = 100,
};

typedef struct Image {
    wisp_image_info info;
    Rgba *pixels;     // owned; straight alpha; null once a renderer has taken them
    bool is_external; // they are not owned, but lie in the sprite's loan
    bool is_cropped;  // they are only those of the trim
    wisp_rect trim;   // the visible pixels; empty if there are none
    Hash content;     // of those pixels
    uint32_t
        mirror_of; // 1 + an earlier image whose flipped pixels these are, and whose texels it uses
} Image;

// Good along that row, inside the trim.
static inline const Rgba *image_pixel(const Image *image, int32_t x, int32_t y) {
    const wisp_rect held =
        image->is_cropped ? image->trim : (wisp_rect){.width = image->info.width};
    return image->pixels + (size_t)(y - held.y) * held.width + (x - held.x);
}

// Whether the rectangle has pixels, and lies within the image.
bool image_holds(const Image *image, wisp_rect rect);

// Memory that many images lie in: an entry of the host's cache, or a slab. Zero is none.
typedef struct ExternalBuffer {
    wisp_file file;
    void (*release)(void *user, const wisp_file *file);
    void *user;
} ExternalBuffer;

// The bytes of pixels that wait for upload. Decoding can run far ahead of that.
typedef struct Backlog {
    _Atomic uint64_t bytes;
    uint64_t limit;
} Backlog;

// What a sequence shows for one view at one step.
typedef struct Cell {
    uint16_t image;
    bool flipped; // about the origin
} Cell;

// One step as it is played. A ping-pong plays most steps twice in a cycle.
typedef struct Keyframe {
    double end_ms; // from the start of the cycle
    uint32_t step;
} Keyframe;

typedef struct Sequence {
    wisp_sequence_info info; // its name is owned
    bool has_own_repeat;     // which the top-level setting then leaves alone
    Cell *cells;             // owned; [view * steps + step]
    Keyframe *keyframes;     // owned; one cycle
    uint32_t keyframe_count;
} Sequence;

typedef struct Sequences {
    Sequence *items;
    size_t count, capacity;
    size_t cell_count;
} Sequences;

typedef struct ImageRange {
    uint32_t first, count;
} ImageRange;

typedef struct Sprite {
    wisp_sprite_info info;
    uint32_t repeat; // for sequences that give none
    // The file ended without its format's trailer, so it may have been cut between two images.
    bool lacks_trailer;
    ARRAY(Image) images;
    Sequences sequences;
    ARRAY(wisp_region_info) regions; // their names are owned
    ARRAY(wisp_layer_info) layers;   // and theirs
    ARRAY(uint16_t) region_order;    // the regions' numbers, sorted by name
    ARRAY(char *) skins;
    Warnings warnings;
    ExternalBuffer external;
    Backlog *backlog; // that counts its pixels, if any does
    uint32_t holders; // besides its owner: atlases that still draw it. Each destroys it in turn
} Sprite;

// Empty, with the default settings; null when memory runs out.
Sprite *sprite_create(void);
// Makes the caller a further owner of the sprite. Each owner passes it to sprite_destroy.
Sprite *sprite_retain(Sprite *sprite);
void sprite_destroy(Sprite *sprite);

// A clear image, centred on its origin. The pointer lasts until the next image is added.
Image *sprite_add_image(Sprite *sprite, int32_t width, int32_t height, Report *report);

// The same for a sprite that gets all of its images this way: at most `total`, all of one size.
Image *sprite_add_frame(Sprite *sprite, int32_t width, int32_t height, size_t total,
                        Report *report);
// The same with these pixels, which it takes, and which are null if memory ran out.
Image *sprite_take_image(Sprite *sprite, int32_t width, int32_t height, Rgba *pixels,
                         Report *report);

// Appends a sequence whose views are equal blocks of the images from info->from to info->to.
Sequence *sequences_add(Sequences *sequences, const wisp_sequence_info *info, Report *report);
// The same from one range for each stored view. A range shorter than the first starts over.
Sequence *sequences_add_views(Sequences *sequences, const wisp_sequence_info *info,
                              const ImageRange *views, Report *report);
// The same with info->steps steps, for the caller to fill the cells of.
Sequence *sequences_add_blank(Sequences *sequences, const wisp_sequence_info *info, Report *report);
void sequences_free(Sequences *sequences);

// Counts a region that a file offers, whether or not it fits. False, with a warning, past the
// limit.
bool may_try_region(size_t *tried, Report *report);
// Whether the rectangle has pixels, and lies within the largest image.
bool sprite_holds(const Sprite *sprite, wisp_rect rect);
wisp_region_info *sprite_find_region(const Sprite *sprite, const char *name);
bool sprite_set_region(Sprite *sprite, const char *name, wisp_rect rect, Report *report);

// Takes the name, which is null if memory ran out.
bool sprite_add_skin(Sprite *sprite, char *name, Report *report);
void sprite_free_skins(Sprite *sprite);

// Builds the timelines and the bounds, once the settings are in.
bool sprite_finish(Sprite *sprite, Report *report);

uint64_t sprite_pixel_bytes(const Sprite *sprite);
// Counts its pixels in until they are dropped, which is now if others wait and it would pass the
// limit. Any thread may call it.
void sprite_join_backlog(Sprite *sprite, Backlog *backlog);
void sprite_leave_backlog(Sprite *sprite);
void sprite_drop_pixels(Sprite *sprite);
// Between sprites whose images are alike in number, size and trim; otherwise false.
bool sprite_move_pixels(Sprite *to, Sprite *from);

// How many blocks of images a sequence with these rotations stores.
static inline uint32_t stored_views(uint32_t rotations, bool mirror) {
    return mirror ? rotations / 2 + 1 : rotations;
}

static inline const Sequence *sprite_sequence(const Sprite *sprite, int32_t frame) {
    return &sprite->sequences.items[(uint32_t)frame < sprite->sequences.count ? frame : 0];
}

#endif
