// One Doom sprite, from a WAD that wad_extract has cut down to its lumps.
#include "sprites/formats/decoders.h"
#include "sprites/formats/png_chunks.h"
#include "sprites/formats/wad_lumps.h"

#include <stdio.h>
#include <stdlib.h>

enum { END_OF_COLUMN = 255 };

typedef struct View {
    const Lump *lump;
    bool is_flipped;
} View;

typedef struct WadWalk {
    Decoding *decoding;
    const uint8_t *palette; // null for grey
    View views[FRAME_LETTERS][MOST_VIEWS + 1];
    Tally tally;
    ARRAY(View) added; // what each image so far shows
} WadWalk;

bool recognize_wad(const Reader *file) {
    return reader_has(file, 0, "IWAD") || reader_has(file, 0, "PWAD");
}

static bool fail_lump(const WadWalk *walk, const Lump *lump, const char *cause) {
    Report *report = walk->decoding->report;
    char kept[sizeof report->cause]; // it may be the report's own
    snprintf(kept, sizeof kept, "%s", cause);
    return report_fail(report, report->status == WISP_OK ? WISP_ERROR_DAMAGED : report->status,
                       "lump %s: %s", lump->name, kept);
}

// A tall patch gives a post's top from the one before, whenever it is not below it.
static bool paint_column(const WadWalk *walk, Image *image, int32_t x, Reader posts) {
    int32_t top = -1, painted = 0;
    for (int32_t count = 0, delta; (delta = read_u8(&posts)) != END_OF_COLUMN; count++) {
        top = delta <= top ? top + delta : delta;
        const uint8_t length = read_u8(&posts);
        const uint8_t *padded = read_bytes(&posts, length + 2U);
        painted += CLAMP(image->info.height - top, 0, length); // posts could overlap without end
        if (!padded || MAX(count, painted) > 2 * image->info.height + 2)
            return false;
        for (int32_t i = 0; i < length && top + i < image->info.height; i++)
            image->pixels[(size_t)(top + i) * image->info.width + x] =
                palette_color(walk->palette, padded[1 + i]);
    }
    return true;
}

static bool add_patch(WadWalk *walk, const Lump *lump) {
    Decoding *decoding = walk->decoding;
    Reader header = lump->data;
    const int32_t width = read_i16(&header), height = read_i16(&header);
    const int32_t left = read_i16(&header), top = read_i16(&header);
    if (header.failed || (size_t)MAX(width, 0) * 4 > reader_left(&header))
        return fail_lump(walk, lump, "it is neither a Doom patch nor a PNG");
    Image *image = sprite_add_image(decoding->sprite, width, height, decoding->report);
    if (!image)
        return false;
    if (!walk->palette)
        report_warn(decoding->report,
                    "the WAD has no PLAYPAL and no \"palette\" is set, so it is grey");
    image->info.origin[0] = left;
    image->info.origin[1] = top;
    for (int32_t x = 0; x < width; x++) {
        const size_t offset = read_u32(&header);
        if (!paint_column(walk, image, x,
                          reader_part(&lump->data, offset, lump->data.size - offset)))
            return fail_lump(walk, lump, "a column runs past its end");
    }
    return true;
}

// Without offsets it stands on the middle of its bottom edge.
static bool add_png(WadWalk *walk, const Lump *lump) {
    Decoding *decoding = walk->decoding;
    PngOutline outline = {0};
    wisp_status status = WISP_ERROR_DAMAGED;
    Rgba *pixels = NULL;
    if (png_scan(lump->data, &outline, decoding->report) && outline.frames.count > 0)
        pixels = png_decode_frame(&outline, &outline.frames.items[0], &status);
    const wisp_rect rect = pixels ? outline.frames.items[0].overlay.rect : (wisp_rect){0};
    Image *image = pixels ? sprite_take_image(decoding->sprite, rect.width, rect.height, pixels,
                                              decoding->report)
                          : NULL;
    if (image) {
        image->info.origin[1] = rect.height;
        for (int axis = 0; outline.offsets.size >= 8 && axis < 2; axis++)
            image->info.origin[axis] = (int32_t)read_u32_be(&outline.offsets);
    }
    png_outline_free(&outline);
    if (status == WISP_ERROR_MEMORY || decoding->report->status == WISP_ERROR_MEMORY)
        return report_no_memory(decoding->report);
    return image || fail_lump(walk, lump, "its PNG is broken");
}

static bool tally_lump(WadWalk *walk, const Lump *lump) {
    const bool is_png = reader_has(&lump->data, 0, PNG_SIGNATURE);
    Reader size = reader_part(&lump->data, is_png ? 16 : 0, is_png ? 8 : 4);
    const int64_t width = is_png ? (int64_t)read_u32_be(&size) : read_i16(&size);
    const int64_t height = is_png ? (int64_t)read_u32_be(&size) : read_i16(&size);
    Report *report = walk->decoding->report;
    return tally_images(&walk->tally, 1, width, height, report) ||
           fail_lump(walk, lump, report->cause);
}

// Doom flips inside the patch, and so the origin stays where it was.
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

static bool add_view(WadWalk *walk, View view) {
    Sprite *sprite = walk->decoding->sprite;
    if (!(reader_has(&view.lump->data, 0, PNG_SIGNATURE) ? add_png : add_patch)(walk, view.lump))
        return false;
    Image *image = &sprite->images.items[sprite->images.count - 1];
    if (view.is_flipped)
        flip_pixels(image);
    for (size_t i = 0; i < walk->added.count && !image->mirror_of; i++)
        if (walk->added.items[i].lump == view.lump && !sprite->images.items[i].mirror_of &&
            walk->added.items[i].is_flipped != view.is_flipped)
            image->mirror_of = (uint32_t)i + 1;
    return ARRAY_PUSH(walk->added, view) || report_no_memory(walk->decoding->report);
}

// 0 for a letter that the sprite lacks.
static uint32_t rotations_of(const View views[MOST_VIEWS + 1]) {
    uint32_t rotations = views[ALL_VIEWS].lump ? 1 : 0;
    for (uint32_t i = 0; i < MOST_VIEWS; i++)
        if (views[i].lump)
            rotations = MAX(rotations, i % 2 ? MOST_VIEWS : MOST_VIEWS / 2);
    return rotations;
}

// A view that is missing borrows the all-round one, else its nearest neighbour.
static View view_of(const View views[MOST_VIEWS + 1], uint32_t index) {
    if (!views[index].lump && views[ALL_VIEWS].lump)
        return views[ALL_VIEWS];
    for (uint32_t tried = 0; tried < MOST_VIEWS && !views[index].lump; tried++)
        index = (tried % 2 ? index + tried + 1 : index + MOST_VIEWS - tried - 1) % MOST_VIEWS;
    return views[index];
}

static bool walk_letter(WadWalk *walk, int32_t letter, bool measuring) {
    Decoding *decoding = walk->decoding;
    const View *views = walk->views[letter];
    const uint32_t rotations = rotations_of(views), from = (uint32_t)decoding->sprite->images.count;
    const char name[] = {(char)('A' + letter), '\0'};
    for (uint32_t i = 0; i < rotations; i++) {
        const uint32_t index = i * MOST_VIEWS / rotations;
        if (!views[index].lump && !views[ALL_VIEWS].lump)
            report_warn(decoding->report, "frame %s lacks some of its %u rotations", name,
                        rotations);
        const View view = view_of(views, index);
        if (!(measuring ? tally_lump(walk, view.lump) : add_view(walk, view)))
            return false;
    }
    const wisp_sequence_info info = {
        .name = name, .from = from, .to = from + rotations - 1, .rotations = rotations};
    return measuring || rotations == 0 ||
           sequences_add(&decoding->sprite->sequences, &info, decoding->report);
}

bool decode_wad(Decoding *decoding) {
    Wad wad = {0};
    WadWalk walk = {.decoding = decoding};
    bool decoded = wad_read(decoding->file, &wad, decoding->report);
    walk.palette = wad.palette.size > 0 ? wad.palette.data : decoding->palette;
    for (size_t i = 0; i < 2 * wad.sprites.count; i++) {
        Pose pose;
        if (!lump_pose(&wad.sprites.items[i / 2], i % 2, &pose))
            continue;
        if (pose.view == ALL_VIEWS) // it replaces the rotations before it
            memset(walk.views[pose.letter], 0, sizeof walk.views[pose.letter]);
        walk.views[pose.letter][pose.view] = (View){&wad.sprites.items[i / 2], i % 2};
    }
    for (int32_t i = 0; decoded && i < 2 * FRAME_LETTERS; i++)
        decoded = walk_letter(&walk, i % FRAME_LETTERS, i < FRAME_LETTERS);
    wisp_sprite_info *info = &decoding->sprite->info;
    info->blend = WISP_BLEND_ALPHA_TEST;
    info->orientation = WISP_ORIENT_PARALLEL_UPRIGHT;
    info->filter = WISP_FILTER_NEAREST;
    decoding->lifts = true;
    free(walk.added.items);
    free(wad.sprites.items);
    return decoded;
}
