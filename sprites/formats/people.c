// Layered people files, PeopleSprites*.dat. The layout is known only from a partial description,
// and docs/formats.md lists what is assumed here. The file is walked once to find its parts.
#include "sprites/formats/decoders.h"

#include <stdlib.h>

enum { GROUPS = 25, HIDDEN = 255, GROUP_ENTRY_BYTES = 4, CANVAS_WIDTH = 128, CANVAS_HEIGHT = 96 };

typedef struct Bitmap {
    int32_t width, height, x, y;
    const uint8_t *indexes;
} Bitmap;

typedef struct People {
    Decoding *decoding;
    Reader skins, animations, groups[GROUPS];
    ARRAY(Bitmap) bitmaps;
    int32_t width, height; // of the canvas
    uint64_t image_count;
    uint64_t painted; // pixels: a part costs three bytes, however large its bitmap
} People;

static bool expect_whole(const People *people, const Reader *file, const char *part) {
    return !file->failed || report_fail(people->decoding->report, WISP_ERROR_DAMAGED,
                                        "the file is cut short in its %s", part);
}

static bool skip_unknown_part(const People *people, Reader *file) {
    for (uint32_t count = read_u16(file); count > 0 && !file->failed; count--) {
        read_bytes(file, 2 + 2 * (size_t)read_u16(file));
        const uint8_t flag = read_u8(file);
        if (flag > 1)
            return report_fail(people->decoding->report, WISP_ERROR_DAMAGED,
                               "the flag at byte %zu is %u, not 0 or 1", file->position - 1, flag);
        read_bytes(file, flag ? 5 : 3);
    }
    return expect_whole(people, file, "second part");
}

// An animation or a direction with no frames is one clear image, so that numbers hold.
static bool skip_animations(People *people, Reader *file) {
    people->animations = *file;
    for (uint32_t animations = read_u8(file); animations > 0; animations--) {
        const uint8_t directions = read_u8(file);
        people->image_count += directions == 0;
        for (uint32_t i = 0; i < directions; i++) {
            const uint8_t frames = read_u8(file);
            people->image_count += MAX(frames, 1);
            for (uint32_t k = 0; k < frames; k++)
                read_bytes(file, 3 * (size_t)read_u8(file) + 1);
        }
    }
    return expect_whole(people, file, "animations");
}

static bool read_bitmaps(People *people, Reader *file) {
    const uint16_t count = read_u16(file);
    read_u16(file);
    for (uint32_t i = 0; i < count && !file->failed; i++) {
        Bitmap bitmap = {.width = read_u16(file)};
        bitmap.height = read_u16(file);
        bitmap.x = read_u16(file);
        bitmap.y = read_u16(file);
        const int32_t canvas_width = read_u16(file), canvas_height = read_u16(file);
        read_u32(file);
        bitmap.indexes = read_bytes(file, (size_t)bitmap.width * bitmap.height);
        people->width = MAX(people->width, canvas_width);
        people->height = MAX(people->height, canvas_height);
        if (!ARRAY_PUSH(people->bitmaps, bitmap))
            return report_no_memory(people->decoding->report);
    }
    people->width = people->width ? people->width : CANVAS_WIDTH;
    people->height = people->height ? people->height : CANVAS_HEIGHT;
    return expect_whole(people, file, "bitmaps");
}

static bool read_parts(People *people) {
    Reader file = people->decoding->file;
    people->skins = read_part(&file, (size_t)GROUPS * read_u16(&file));
    if (!expect_whole(people, &file, "skins") || !skip_unknown_part(people, &file) ||
        !skip_animations(people, &file) || !read_bitmaps(people, &file))
        return false;
    for (size_t i = 0; i < GROUPS; i++)
        people->groups[i] = read_part(&file, (size_t)GROUP_ENTRY_BYTES * read_u8(&file));
    return expect_whole(people, &file, "layer groups") &&
           tally_images(&(Tally){0}, people->image_count, people->width, people->height,
                        people->decoding->report);
}

// Null for a part that the skin hides, or that is not there.
static const Bitmap *bitmap_of(const People *people, uint8_t group, uint16_t index) {
    Reader skin = reader_part(&people->skins, (size_t)people->decoding->skin * GROUPS + group, 1);
    const uint8_t choice = read_u8(&skin); // the first, in a file with no skins
    if (choice == HIDDEN)
        return NULL;
    Reader entry = {.failed = true};
    if (group < GROUPS)
        entry = reader_part(&people->groups[group], (size_t)choice * GROUP_ENTRY_BYTES, 2);
    const size_t number = (size_t)read_u16(&entry) + index;
    if (!entry.failed && number < people->bitmaps.count)
        return &people->bitmaps.items[number];
    report_warn(people->decoding->report,
                "some parts name a bitmap that is not there, and are left out");
    return NULL;
}

static void paint_bitmap(const Decoding *decoding, Image *image, const Bitmap *bitmap) {
    const int64_t width = MAX(bitmap->width, 1);
    const int64_t shift = (width - decoding->column_shift % width) % width;
    for (int32_t y = 0; y < MIN(bitmap->height, image->info.height - bitmap->y); y++) {
        for (int32_t x = 0; x < MIN(bitmap->width, image->info.width - bitmap->x); x++) {
            const uint8_t index = bitmap->indexes[y * width + (x + shift) % width];
            if (index != 0)
                image->pixels[(size_t)(bitmap->y + y) * image->info.width + bitmap->x + x] =
                    palette_color(decoding->palette, index);
        }
    }
}

// Adds a direction's images, and gives their range.
static bool add_direction(People *people, Reader *animations, uint32_t frames, ImageRange *range) {
    Decoding *decoding = people->decoding;
    *range = (ImageRange){(uint32_t)decoding->sprite->images.count, MAX(frames, 1)};
    for (uint32_t i = 0; i < range->count; i++) {
        Image *image =
            sprite_add_image(decoding->sprite, people->width, people->height, decoding->report);
        if (!image || frames == 0)
            return image != NULL;
        const size_t parts = read_u8(animations);
        Reader indexes = read_part(animations, 2 * parts),
               groups = read_part(animations, parts + 1);
        for (size_t part = 0; part < parts; part++) {
            const Bitmap *bitmap = bitmap_of(people, read_u8(&groups), read_u16(&indexes));
            people->painted += bitmap ? (uint64_t)bitmap->width * (uint64_t)bitmap->height : 0;
            if (people->painted > (uint64_t)4 * MAX_PIXELS)
                return report_fail(decoding->report, WISP_ERROR_LIMIT,
                                   "over the limit of 2^29 pixels in all parts");
            if (bitmap)
                paint_bitmap(decoding, image, bitmap);
        }
    }
    return true;
}

static bool add_animations(People *people) {
    Decoding *decoding = people->decoding;
    Reader animations = people->animations;
    for (uint32_t count = read_u8(&animations); count > 0; count--) {
        const uint8_t directions = read_u8(&animations);
        const wisp_sequence_info info = {.rotations = MAX(directions, 1)};
        ImageRange ranges[UINT8_MAX];
        for (uint32_t i = 0; i < info.rotations; i++)
            if (!add_direction(people, &animations, directions ? read_u8(&animations) : 0,
                               &ranges[i]))
                return false;
        if (!sequences_add_views(&decoding->sprite->sequences, &info, ranges, decoding->report))
            return false;
    }
    return true;
}

bool decode_people(Decoding *decoding) {
    People people = {.decoding = decoding};
    bool decoded = read_parts(&people) && add_animations(&people);
    for (size_t i = 0; decoded && i < people.skins.size / GROUPS; i++)
        decoded = sprite_add_skin(decoding->sprite, text_format("%zu", i), decoding->report);
    if (!decoding->palette)
        report_warn(decoding->report,
                    "the file has no colours and no \"palette\" is set, so it is grey");
    decoding->sprite->info.blend = WISP_BLEND_ALPHA_TEST;
    free(people.bitmaps.items);
    return decoded;
}
