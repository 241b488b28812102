// Decodes a Doom sprite from its lumps, each a Doom patch or a PNG. Each frame letter becomes a
// sequence of one step, with a view for each rotation.
#include "common/allocator.h"
#include "sprites/formats/decoders.h"
#include "sprites/formats/doom_names.h"
#include "sprites/formats/png.h"
#include "sprites/formats/wad.h"

#include <assert.h>
#include <stdio.h>

enum { END_OF_COLUMN = 255 };

typedef struct DoomView {
    Member lump; // its name is null if the sprite lacks this view
    bool is_flipped;
} DoomView;

typedef struct DoomDecoder {
    Decoding *decoding;
    const uint8_t *palette; // without one, the patches are grey
    DoomView views[DOOM_FRAME_LETTERS][DOOM_VIEWS + 1];
    bool has_playpal, has_patches;
    ImageTotals totals;
    ARRAY(DoomView) added; // the view that each image so far was made from
} DoomDecoder;

static bool fail_lump(const DoomDecoder *doom, const Member *lump, const char *cause) {
    Report *report = doom->decoding->report;
    char kept[sizeof report->cause]; // `cause` may point into the report
    snprintf(kept, sizeof kept, "%s", cause);
    return report_fail(report, report->status == WISP_OK ? WISP_ERROR_DAMAGED : report->status,
                       "lump %s: %s", lump->name, kept);
}

// A column is a list of posts, which are runs of opaque pixels. A post's top is one byte, so in a
// tall patch a top that is not below the previous one counts from that one.
static bool paint_column(const DoomDecoder *doom, Image *image, int32_t x, Reader posts) {
    int32_t top = -1, painted = 0;
    for (int32_t count = 0, delta; (delta = read_u8(&posts)) != END_OF_COLUMN; count++) {
        top = delta <= top ? top + delta : delta;
        const uint8_t length = read_u8(&posts);
        const uint8_t *padded = read_bytes(&posts, length + 2U);
        // Posts may overlap, so the work for one column is bounded by its height.
        painted += CLAMP(image->info.height - top, 0, length);
        if (!padded || MAX(count, painted) > 2 * image->info.height + 2)
            return false;
        for (int32_t i = 0; i < length && top + i < image->info.height; i++)
            image->pixels[(size_t)(top + i) * image->info.width + x] =
                decoding_color(doom->decoding, doom->palette, padded[1 + i]);
    }
    return true;
}

static bool add_patch(DoomDecoder *doom, const Member *lump) {
    Decoding *decoding = doom->decoding;
    Reader header = lump->data;
    const int32_t width = read_i16(&header), height = read_i16(&header);
    const int32_t left = read_i16(&header), top = read_i16(&header);
    if (header.failed || (size_t)MAX(width, 0) * 4 > reader_left(&header))
        return fail_lump(doom, lump, "it is neither a Doom patch nor a PNG");
    Image *image = sprite_add_image(decoding->sprite, width, height, decoding->report);
    if (!image)
        return false;
    doom->has_patches = true;
    if (!doom->palette)
        report_warn(decoding->report,
                    "the WAD or mod has no PLAYPAL and no \"palette\" is set, so it is grey");
    image->info.origin[0] = left;
    image->info.origin[1] = top;
    for (int32_t x = 0; x < width; x++) {
        const size_t offset = read_u32(&header);
        if (!paint_column(doom, image, x,
                          reader_part(&lump->data, offset, lump->data.size - offset)))
            return fail_lump(doom, lump, "a column runs past its end");
    }
    return true;
}

// The origin comes from the grAb chunk, or else is the middle of the bottom edge.
static bool add_png(DoomDecoder *doom, const Member *lump) {
    Decoding *decoding = doom->decoding;
    bool has_origin = false;
    Image *image = png_add_first_image(decoding, lump->data, &has_origin);
    if (image && !has_origin)
        image->info.origin[1] = image->info.height;
    return image || (decoding->report->status != WISP_ERROR_MEMORY &&
                     fail_lump(doom, lump, "its PNG is broken"));
}

// Checks the size in the lump's header against the limits, before any pixels are allocated.
static bool count_view(DoomDecoder *doom, DoomView view) {
    const Member *lump = &view.lump;
    const bool is_png = recognize_png(&lump->data);
    Reader size = reader_part(&lump->data, is_png ? 16 : 0, is_png ? 8 : 4);
    const int64_t width = is_png ? (int64_t)read_u32_be(&size) : read_i16(&size);
    const int64_t height = is_png ? (int64_t)read_u32_be(&size) : read_i16(&size);
    Report *report = doom->decoding->report;
    return count_images(&doom->totals, 1, width, height, report) ||
           fail_lump(doom, lump, report->cause);
}

// Doom flips the pixels within the patch, and leaves the origin where it was.
static void flip_pixels(Image *image) {
    for (int32_t y = 0; y < image->info.height; y++) {
        Rgba *row = image->pixels + (size_t)y * image->info.width;
        for (Rgba *left = row, *right = row + image->info.width - 1; left < right;
             left++, right--) {
            const Rgba kept = *left;
            *left = *right;
            *right = kept;
        }
    }
}

static bool add_view(DoomDecoder *doom, DoomView view) {
    Sprite *sprite = doom->decoding->sprite;
    if (!decoding_finish_images(doom->decoding, sprite->images.count) ||
        !(recognize_png(&view.lump.data) ? add_png : add_patch)(doom, &view.lump))
        return false;
    Image *image = &sprite->images.items[sprite->images.count - 1];
    if (!image_set_name(image, view.lump.name, doom->decoding->report))
        return false;
    if (view.is_flipped)
        flip_pixels(image);
    for (size_t i = 0; i < doom->added.count && !image->mirror_of; i++)
        if (doom->added.items[i].lump.name == view.lump.name &&
            !sprite->images.items[i].mirror_of &&
            doom->added.items[i].is_flipped != view.is_flipped)
            image->mirror_of = (uint32_t)i + 1;
    return ARRAY_PUSH(doom->added, view) || report_no_memory(doom->decoding->report);
}

// Returns 1, 8 or 16, or 0 for a frame letter that the sprite lacks.
static uint32_t rotations_of(const DoomView views[DOOM_VIEWS + 1]) {
    uint32_t rotations = views[DOOM_ALL_VIEWS].lump.name ? 1 : 0;
    for (uint32_t i = 0; i < DOOM_VIEWS; i++)
        if (views[i].lump.name)
            rotations = MAX(rotations, i % 2 ? DOOM_VIEWS : DOOM_VIEWS / 2);
    return rotations;
}

// A view that is missing is replaced by rotation 0, or else by the nearest view that is there.
static DoomView view_of(const DoomView views[DOOM_VIEWS + 1], uint32_t index) {
    if (!views[index].lump.name && views[DOOM_ALL_VIEWS].lump.name)
        return views[DOOM_ALL_VIEWS];
    for (uint32_t tried = 0; tried < DOOM_VIEWS && !views[index].lump.name; tried++)
        index = (tried % 2 ? index + tried + 1 : index + DOOM_VIEWS - tried - 1) % DOOM_VIEWS;
    return views[index];
}

static bool visit_views(DoomDecoder *doom, int32_t letter,
                        bool (*visit)(DoomDecoder *doom, DoomView view)) {
    const DoomView *views = doom->views[letter];
    const uint32_t rotations = rotations_of(views);
    for (uint32_t i = 0; i < rotations; i++) {
        const uint32_t index = i * DOOM_VIEWS / rotations;
        if (!views[index].lump.name && !views[DOOM_ALL_VIEWS].lump.name)
            report_warn(doom->decoding->report, "frame %c lacks some of its %u rotations",
                        'A' + letter, rotations);
        if (!visit(doom, view_of(views, index)))
            return false;
    }
    return true;
}

static bool add_letter(DoomDecoder *doom, int32_t letter) {
    Sprite *sprite = doom->decoding->sprite;
    const uint32_t rotations = rotations_of(doom->views[letter]);
    const uint32_t from = (uint32_t)sprite->images.count;
    const char name[] = {(char)('A' + letter), '\0'};
    const wisp_sequence_info info = {
        .name = name, .from = from, .to = from + rotations - 1, .rotations = rotations};
    return rotations == 0 || (visit_views(doom, letter, add_view) &&
                              sequences_add(&sprite->sequences, &info, doom->decoding->report));
}

// Files each lump under its poses. A later lump replaces an earlier one in the same pose.
static void sort_members(DoomDecoder *doom) {
    Decoding *decoding = doom->decoding;
    for (size_t i = 0; i < decoding->members->list.count; i++) {
        const Member lump = members_get(decoding->members, i);
        if (strcmp(lump.name, PALETTE_LUMP) == 0) {
            assert(lump.data.size >= PALETTE_BYTES);
            doom->palette = lump.data.data;
            doom->has_playpal = true;
            continue;
        }
        DoomPose pose;
        for (int flips = 0; flips < 2 && doom_read_pose(lump.name, flips, &pose); flips++) {
            if (pose.view == DOOM_ALL_VIEWS) // rotation 0 replaces all the rotations before it
                memset(doom->views[pose.letter], 0, sizeof doom->views[pose.letter]);
            doom->views[pose.letter][pose.view] = (DoomView){lump, flips};
        }
    }
}

bool decode_doom(Decoding *decoding) {
    DoomDecoder doom = {.decoding = decoding, .palette = decoding->palette};
    sort_members(&doom);
    bool decoded = true;
    for (int32_t letter = 0; decoded && letter < DOOM_FRAME_LETTERS; letter++)
        decoded = visit_views(&doom, letter, count_view);
    decoded = decoded && decoding_expect(decoding, &doom.totals);
    for (int32_t letter = 0; decoded && letter < DOOM_FRAME_LETTERS; letter++)
        decoded = add_letter(&doom, letter);
    wisp_sprite_info *info = &decoding->sprite->info;
    info->blend = WISP_BLEND_ALPHA_TEST;
    info->orientation = WISP_ORIENT_PARALLEL_UPRIGHT;
    info->filter = WISP_FILTER_NEAREST;
    decoding->lifts = true;
    decoding->has_own_palette = doom.has_playpal || !doom.has_patches;
    memory_free(doom.added.items);
    return decoded;
}
