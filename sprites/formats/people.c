// Layered people files, PeopleSprites*.dat. The layout is known only from a partial description,
// and docs/formats.md lists what is assumed here. A first pass finds the sections of the file. Each
// frame is then composed from parts, which are bitmaps that the skin chooses for each layer group.
#include "common/allocator.h"
#include "sprites/formats/decoders.h"

enum { GROUPS = 25, HIDDEN = 255, GROUP_ENTRY_BYTES = 4, CANVAS_WIDTH = 128, CANVAS_HEIGHT = 96 };

typedef struct PeopleBitmap {
    int32_t width, height, x, y;
    const uint8_t *indexes;
} PeopleBitmap;

typedef struct PeopleFile {
    Decoding *decoding;
    Reader skins, animations, groups[GROUPS];
    ARRAY(PeopleBitmap) bitmaps;
    int32_t width, height; // of the canvas
    uint64_t image_count;
    uint64_t painted_pixels; // limited, because three bytes of the file can paint a huge bitmap
} PeopleFile;

static bool check_complete(const PeopleFile *people, const Reader *file, const char *section) {
    return !file->failed || report_fail(people->decoding->report, WISP_ERROR_DAMAGED,
                                        "the file is cut short in its %s", section);
}

static bool skip_unknown_section(const PeopleFile *people, Reader *file) {
    for (uint32_t count = read_u16(file); count > 0 && !file->failed; count--) {
        read_bytes(file, 2 + 2 * (size_t)read_u16(file));
        const uint8_t flag = read_u8(file);
        if (flag > 1)
            return report_fail(people->decoding->report, WISP_ERROR_DAMAGED,
                               "the flag at byte %zu is %u, not 0 or 1", file->position - 1, flag);
        read_bytes(file, flag ? 5 : 3);
    }
    return check_complete(people, file, "second part");
}

// Counts the images. An animation or a direction with no frames gets one transparent image, so that
// the later ones keep their numbers.
static bool skip_animations(PeopleFile *people, Reader *file) {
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
    return check_complete(people, file, "animations");
}

static bool read_bitmaps(PeopleFile *people, Reader *file) {
    const uint16_t count = read_u16(file);
    read_u16(file);
    for (uint32_t i = 0; i < count && !file->failed; i++) {
        PeopleBitmap bitmap = {.width = read_u16(file)};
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
    return check_complete(people, file, "bitmaps");
}

static bool read_sections(PeopleFile *people) {
    Reader file = people->decoding->file;
    people->skins = read_part(&file, (size_t)GROUPS * read_u16(&file));
    if (!check_complete(people, &file, "skins") || !skip_unknown_section(people, &file) ||
        !skip_animations(people, &file) || !read_bitmaps(people, &file))
        return false;
    for (size_t i = 0; i < GROUPS; i++)
        people->groups[i] = read_part(&file, (size_t)GROUP_ENTRY_BYTES * read_u8(&file));
    ImageTotals totals = {0};
    return check_complete(people, &file, "layer groups") &&
           count_images(&totals, people->image_count, people->width, people->height,
                        people->decoding->report) &&
           decoding_expect(people->decoding, &totals);
}

// Returns null for a part that the skin hides, or whose bitmap the file lacks.
static const PeopleBitmap *bitmap_of(const PeopleFile *people, uint8_t group, uint16_t index) {
    Reader skin = reader_part(&people->skins, (size_t)people->decoding->skin * GROUPS + group, 1);
    const uint8_t choice = read_u8(&skin); // a file with no skins gives 0, the first choice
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

static void paint_bitmap(const Decoding *decoding, Image *image, const PeopleBitmap *bitmap) {
    const int64_t width = MAX(bitmap->width, 1);
    const int64_t shift = (width - decoding->column_shift % width) % width;
    for (int32_t y = 0; y < MIN(bitmap->height, image->info.height - bitmap->y); y++) {
        for (int32_t x = 0; x < MIN(bitmap->width, image->info.width - bitmap->x); x++) {
            const uint8_t index = bitmap->indexes[y * width + (x + shift) % width];
            if (index != 0)
                image->pixels[(size_t)(bitmap->y + y) * image->info.width + bitmap->x + x] =
                    decoding_color(decoding, decoding->palette, index);
        }
    }
}

// Adds the images of one direction of an animation, and sets `range` to them.
static bool add_direction(PeopleFile *people, Reader *animations, uint32_t frames,
                          ViewImages *range) {
    Decoding *decoding = people->decoding;
    *range = (ViewImages){(uint32_t)decoding->sprite->images.count, .count = MAX(frames, 1)};
    for (uint32_t i = 0; i < range->count; i++) {
        Image *image = decoding_add_image(decoding, people->width, people->height);
        if (!image || frames == 0)
            return image != NULL;
        const size_t parts = read_u8(animations);
        Reader indexes = read_part(animations, 2 * parts),
               groups = read_part(animations, parts + 1);
        for (size_t part = 0; part < parts; part++) {
            const PeopleBitmap *bitmap = bitmap_of(people, read_u8(&groups), read_u16(&indexes));
            people->painted_pixels +=
                bitmap ? (uint64_t)bitmap->width * (uint64_t)bitmap->height : 0;
            if (people->painted_pixels > (uint64_t)1 << 29)
                return report_fail(decoding->report, WISP_ERROR_LIMIT,
                                   "over the limit of 2^29 pixels in all parts");
            if (bitmap)
                paint_bitmap(decoding, image, bitmap);
        }
    }
    return true;
}

static bool add_animations(PeopleFile *people) {
    Decoding *decoding = people->decoding;
    Reader animations = people->animations;
    for (uint32_t count = read_u8(&animations); count > 0; count--) {
        const uint8_t directions = read_u8(&animations);
        const wisp_sequence_info info = {.rotations = MAX(directions, 1)};
        ViewImages ranges[UINT8_MAX];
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
    PeopleFile people = {.decoding = decoding};
    bool decoded = read_sections(&people) && add_animations(&people);
    for (size_t i = 0; decoded && i < people.skins.size / GROUPS; i++)
        decoded = sprite_add_skin(decoding->sprite, text_format("%zu", i), decoding->report);
    if (!decoding->palette)
        report_warn(decoding->report,
                    "the file has no colours and no \"palette\" is set, so it is grey");
    decoding->sprite->info.blend = WISP_BLEND_ALPHA_TEST;
    memory_free(people.bitmaps.items);
    return decoded;
}
