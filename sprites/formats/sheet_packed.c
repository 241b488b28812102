#include "sprites/formats/sheet_packed.h"

#include "common/allocator.h"
#include "sprites/formats/member_image.h"
#include "sprites/formats/sheet_json.h"
#include "sprites/formats/sheet_sequences.h"
#include "sprites/formats/sheet_tags.h"

// Where one frame lies on its page and in its own image. Widths and heights are those of the
// upright image, even if the packer has rotated it a quarter turn clockwise.
typedef struct FramePlacement {
    wisp_rect packed; // on its page, without inner padding
    bool is_rotated;
    int32_t x, y;          // of the packed part within the untrimmed image
    int32_t width, height; // of the untrimmed image
    int32_t right, bottom; // how far the frame reaches on the page, with its padding
} FramePlacement;

const cJSON *sheet_textures(const cJSON *json) {
    const cJSON *textures = cJSON_GetObjectItem(json, "textures");
    return !cJSON_GetObjectItem(json, "frames") && cJSON_IsArray(textures) &&
                   cJSON_GetObjectItem(textures->child, "frames")
               ? textures
               : NULL;
}

bool is_packed_sheet(const cJSON *json) {
    return (cJSON_GetObjectItem(json, "frames") && cJSON_GetObjectItem(json, "meta")) ||
           sheet_textures(json);
}

// Returns what is wrong with the frame, or null.
static const char *read_placement(const cJSON *frame, FramePlacement *placement) {
    const wisp_rect outer = sheet_rect(frame, "frame", (wisp_rect){-1, -1, -1, -1});
    const wisp_rect kept =
        sheet_rect(frame, "spriteSourceSize", (wisp_rect){0, 0, outer.width, outer.height});
    const wisp_rect whole = sheet_rect(frame, "sourceSize", kept);
    const cJSON *rotated = cJSON_GetObjectItem(frame, "rotated");
    const bool is_rotated = cJSON_IsTrue(rotated);
    if (rotated && !cJSON_IsBool(rotated))
        return "\"rotated\" must be true or false";
    if (MIN(MIN(outer.x, outer.y), MIN(outer.width, outer.height)) < 0)
        return "\"frame\" needs x, y, w and h, none below 0";
    if (MIN(MIN(kept.x, kept.y), MIN(kept.width, kept.height)) < 0 ||
        MIN(whole.width, whole.height) < 1)
        return "\"spriteSourceSize\" or \"sourceSize\" lacks a number, or has one below 0";
    const int32_t pad_x = MAX(outer.width - kept.width, 0) / 2;
    const int32_t pad_y = MAX(outer.height - kept.height, 0) / 2;
    *placement = (FramePlacement){{outer.x + (is_rotated ? pad_y : pad_x),
                                   outer.y + (is_rotated ? pad_x : pad_y),
                                   MIN(outer.width, kept.width), MIN(outer.height, kept.height)},
                                  is_rotated,
                                  kept.x,
                                  kept.y,
                                  whole.width,
                                  whole.height,
                                  outer.x + (is_rotated ? outer.height : outer.width),
                                  outer.y + (is_rotated ? outer.width : outer.height)};
    return NULL;
}

static void copy_pixels(Image *image, const Image *page, const FramePlacement *placement) {
    const wisp_rect packed = placement->packed;
    for (int32_t y = 0; y < MIN(packed.height, placement->height - placement->y); y++) {
        for (int32_t x = 0; x < MIN(packed.width, placement->width - placement->x); x++) {
            const size_t column = packed.x + (placement->is_rotated ? packed.height - 1 - y : x);
            const size_t row = packed.y + (placement->is_rotated ? x : y);
            image->pixels[(size_t)(placement->y + y) * placement->width + placement->x + x] =
                page->pixels[row * page->info.width + column];
        }
    }
}

static const char *name_of(const cJSON *frame) {
    return frame->string ? frame->string : sheet_text(frame, "filename");
}

static bool add_frame(Decoding *decoding, const cJSON *frame, const Image *page,
                      const FramePlacement *placement) {
    Image *image = decoding_add_image(decoding, placement->width, placement->height);
    if (!image || !image_set_name(image, name_of(frame), decoding->report))
        return false;
    copy_pixels(image, page, placement);
    const double duration_ms = sheet_number(frame, "duration", 0);
    if (duration_ms >= 1e-3)
        image->info.duration_ms = duration_ms;
    else if (cJSON_GetObjectItem(frame, "duration"))
        report_warn(decoding->report,
                    "a frame's \"duration\" is not a number above 0; using 100 ms");
    const cJSON *pivot = cJSON_GetObjectItem(frame, "pivot");
    pivot = pivot ? pivot : cJSON_GetObjectItem(frame, "anchor");
    image->info.origin[0] = sheet_number(pivot, "x", 0.5) * placement->width;
    image->info.origin[1] = sheet_number(pivot, "y", 0.5) * placement->height;
    return true;
}

static bool fail_at_frame(Report *report, const SheetPage *page, size_t index, const cJSON *frame,
                          const char *fault) {
    return report_fail(report, WISP_ERROR_DAMAGED, "frame %zu (\"%.60s\")%s%.60s: %s", index,
                       name_of(frame), page->name ? " of " : "", page->name ? page->name : "",
                       fault);
}

// Checks all that needs no pixels, so that a sheet past a limit is refused before more is decoded.
static bool check_frames(Decoding *decoding, const SheetPages *pages) {
    Report *report = decoding->report;
    ImageTotals totals = {0};
    for (size_t i = 0; i < pages->count; i++) {
        size_t index = 0;
        const cJSON *frame;
        cJSON_ArrayForEach (frame, pages->items[i].frames) {
            FramePlacement placement;
            const char *fault = read_placement(frame, &placement);
            if (fault)
                return fail_at_frame(report, &pages->items[i], index, frame, fault);
            if (!count_images(&totals, 1, placement.width, placement.height, report))
                return false;
            index++;
        }
        if (index == 0 && !cJSON_IsArray(pages->items[i].frames) && pages->items[i].name)
            return report_fail(report, WISP_ERROR_DAMAGED, "its page \"%.80s\" has no \"frames\"",
                               pages->items[i].name);
    }
    return totals.images > 0 ? decoding_expect(decoding, &totals)
                             : report_fail(report, WISP_ERROR_DAMAGED, "\"frames\" lists none");
}

static bool cut_page(Decoding *decoding, const SheetPage *page, const Image *picture) {
    size_t index = 0;
    const cJSON *frame;
    cJSON_ArrayForEach (frame, page->frames) {
        FramePlacement placement = {0};
        read_placement(frame, &placement); // check_frames has found no fault in it
        if (placement.right > picture->info.width || placement.bottom > picture->info.height)
            return fail_at_frame(decoding->report, page, index, frame, "it lies outside the image");
        if (!add_frame(decoding, frame, picture, &placement))
            return false;
        index++;
    }
    return true;
}

// Holds only one further page in memory at a time. `first` is member 0, which is decoded already.
static bool cut_pages(Decoding *decoding, const SheetPages *pages, const Image *first) {
    Report *report = decoding->report;
    ImageTotals totals = {0};
    bool is_cut = true;
    for (size_t i = 0; is_cut && i < pages->count; i++) {
        const SheetPage *page = &pages->items[i];
        Image other = {0};
        const Image *picture = page->member > 0 ? &other : first;
        is_cut =
            (page->member == 0 || decode_member_image(decoding, page->member, &other, report)) &&
            count_images(&totals, 1, picture->info.width, picture->info.height, report) &&
            check_total_pixels(&totals, report) && cut_page(decoding, page, picture);
        memory_free(other.pixels);
    }
    return is_cut;
}

bool sheet_cut_packed(Decoding *decoding, const cJSON *json, const SheetPages *pages) {
    const Image first = sprite_remove_still(decoding->sprite);
    bool is_cut = check_frames(decoding, pages) && cut_pages(decoding, pages, &first);
    memory_free(first.pixels);
    FrameNames names = {0};
    is_cut = is_cut && frame_names_split(decoding->sprite, &names, decoding->report) &&
             sheet_add_tags(decoding, cJSON_GetObjectItem(json, "meta"), &names) &&
             sheet_add_sequences(decoding, pages, &names);
    memory_free(names.items);
    return is_cut;
}
