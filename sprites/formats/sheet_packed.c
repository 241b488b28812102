#include "sprites/formats/sheet_packed.h"

#include "sprites/formats/tags.h"

#include <math.h>
#include <stdlib.h>

enum { LARGEST_NUMBER = 1 << 24 };

// Where one frame lies on the sheet and in its own image. Widths and heights are those of the
// upright image, even if the packer has rotated it a quarter turn clockwise.
typedef struct FramePlacement {
    wisp_rect packed; // on the sheet, without inner padding
    bool is_rotated;
    int32_t x, y;          // of the packed part within the untrimmed image
    int32_t width, height; // of the untrimmed image
} FramePlacement;

bool is_packed_sheet(const cJSON *json) {
    return cJSON_GetObjectItem(json, "frames") && cJSON_GetObjectItem(json, "meta");
}

// Aseprite writes some numbers as strings.
static double number_in(const cJSON *object, const char *key, double fallback) {
    const cJSON *item = cJSON_GetObjectItem(object, key);
    double number = cJSON_GetNumberValue(item);
    char *end = NULL;
    if (cJSON_IsString(item))
        number = (double)strtol(item->valuestring, &end, 10);
    return fabs(number) <= LARGEST_NUMBER && (!end || (!*end && *item->valuestring)) ? number
                                                                                     : fallback;
}

static const char *text_in(const cJSON *object, const char *key) {
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItem(object, key));
    return text ? text : "";
}

// Returns the fallback if the key is missing. Each of x, y, w and h that is no number becomes -1.
static wisp_rect rect_in(const cJSON *object, const char *key, wisp_rect fallback) {
    const cJSON *rect = cJSON_GetObjectItem(object, key);
    if (!rect)
        return fallback;
    return (wisp_rect){(int32_t)number_in(rect, "x", -1), (int32_t)number_in(rect, "y", -1),
                       (int32_t)number_in(rect, "w", -1), (int32_t)number_in(rect, "h", -1)};
}

// Returns what is wrong with the frame, or null.
static const char *read_placement(const cJSON *frame, const wisp_image_info *sheet,
                                  FramePlacement *placement) {
    const wisp_rect outer = rect_in(frame, "frame", (wisp_rect){-1, -1, -1, -1});
    const wisp_rect kept =
        rect_in(frame, "spriteSourceSize", (wisp_rect){0, 0, outer.width, outer.height});
    const wisp_rect whole = rect_in(frame, "sourceSize", kept);
    const cJSON *rotated = cJSON_GetObjectItem(frame, "rotated");
    const bool is_rotated = cJSON_IsTrue(rotated);
    if (rotated && !cJSON_IsBool(rotated))
        return "\"rotated\" must be true or false";
    if (MIN(MIN(outer.x, outer.y), MIN(outer.width, outer.height)) < 0)
        return "\"frame\" needs x, y, w and h, none below 0";
    if (MIN(MIN(kept.x, kept.y), MIN(kept.width, kept.height)) < 0 ||
        MIN(whole.width, whole.height) < 1)
        return "\"spriteSourceSize\" or \"sourceSize\" lacks a number, or has one below 0";
    if (outer.x + (is_rotated ? outer.height : outer.width) > sheet->width ||
        outer.y + (is_rotated ? outer.width : outer.height) > sheet->height)
        return "it lies outside the image";
    const int32_t pad_x = MAX(outer.width - kept.width, 0) / 2;
    const int32_t pad_y = MAX(outer.height - kept.height, 0) / 2;
    *placement = (FramePlacement){{outer.x + (is_rotated ? pad_y : pad_x),
                                   outer.y + (is_rotated ? pad_x : pad_y),
                                   MIN(outer.width, kept.width), MIN(outer.height, kept.height)},
                                  is_rotated,
                                  kept.x,
                                  kept.y,
                                  whole.width,
                                  whole.height};
    return NULL;
}

static void copy_pixels(Image *image, const Image *sheet, const FramePlacement *placement) {
    const wisp_rect packed = placement->packed;
    for (int32_t y = 0; y < MIN(packed.height, placement->height - placement->y); y++) {
        for (int32_t x = 0; x < MIN(packed.width, placement->width - placement->x); x++) {
            const size_t column = packed.x + (placement->is_rotated ? packed.height - 1 - y : x);
            const size_t row = packed.y + (placement->is_rotated ? x : y);
            image->pixels[(size_t)(placement->y + y) * placement->width + placement->x + x] =
                sheet->pixels[row * sheet->info.width + column];
        }
    }
}

static bool add_frame(Decoding *decoding, const cJSON *frame, const Image *sheet,
                      const FramePlacement *placement) {
    Image *image =
        sprite_add_image(decoding->sprite, placement->width, placement->height, decoding->report);
    if (!image)
        return false;
    copy_pixels(image, sheet, placement);
    const double duration_ms = number_in(frame, "duration", 0);
    if (duration_ms >= 1e-3)
        image->info.duration_ms = duration_ms;
    else if (cJSON_GetObjectItem(frame, "duration"))
        report_warn(decoding->report,
                    "a frame's \"duration\" is not a number above 0; using 100 ms");
    const cJSON *pivot = cJSON_GetObjectItem(frame, "pivot");
    pivot = pivot ? pivot : cJSON_GetObjectItem(frame, "anchor");
    image->info.origin[0] = number_in(pivot, "x", 0.5) * placement->width;
    image->info.origin[1] = number_in(pivot, "y", 0.5) * placement->height;
    return true;
}

// With a tally it only checks the frames against the limits. Without one it adds their images.
static bool walk_frames(Decoding *decoding, const cJSON *frames, const Image *sheet,
                        ImageTotals *totals) {
    size_t index = 0;
    const cJSON *frame;
    cJSON_ArrayForEach (frame, frames) {
        FramePlacement placement;
        const char *fault = read_placement(frame, &sheet->info, &placement);
        if (fault)
            return report_fail(decoding->report, WISP_ERROR_DAMAGED, "frame %zu (\"%.60s\"): %s",
                               index, frame->string ? frame->string : text_in(frame, "filename"),
                               fault);
        if (!(totals ? count_images(totals, 1, placement.width, placement.height, decoding->report)
                     : add_frame(decoding, frame, sheet, &placement)))
            return false;
        index++;
    }
    return index > 0 || report_fail(decoding->report, WISP_ERROR_DAMAGED, "\"frames\" lists none");
}

static bool add_tag(Decoding *decoding, const cJSON *json) {
    static const char *const directions[] = {"forward", "reverse", "pingpong", "pingpong_reverse"};
    Tag tag = {.name = text_in(json, "name"),
               .from = (uint32_t)(int32_t)number_in(json, "from", -1),
               .to = (uint32_t)(int32_t)number_in(json, "to", -1),
               .repeat = (uint32_t)fmax(number_in(json, "repeat", 0), 0)};
    const char *direction = text_in(json, "direction");
    while (*direction && !text_equal_nocase(direction, directions[tag.direction])) {
        if (++tag.direction == COUNT_OF(directions)) {
            report_warn(decoding->report, "tag \"%s\" has the unknown direction \"%s\"", tag.name,
                        direction);
            tag.direction = WISP_PLAY_FORWARD;
            break;
        }
    }
    return decoding_add_tag(decoding, tag);
}

static bool add_slice(Decoding *decoding, const cJSON *slice) {
    SliceKeys keys = {0};
    bool has_memory = true;
    const cJSON *json;
    cJSON_ArrayForEach (json, cJSON_GetObjectItem(slice, "keys")) {
        const cJSON *pivot = cJSON_GetObjectItem(json, "pivot");
        const SliceKey key = {(uint32_t)fmax(number_in(json, "frame", 0), 0),
                              rect_in(json, "bounds", (wisp_rect){0}),
                              pivot != NULL,
                              {number_in(pivot, "x", 0), number_in(pivot, "y", 0)}};
        has_memory = has_memory && ARRAY_PUSH(keys, key);
    }
    const bool added = has_memory ? decoding_add_slice(decoding, text_in(slice, "name"), &keys)
                                  : report_no_memory(decoding->report);
    free(keys.items);
    return added;
}

bool sheet_cut_packed(Decoding *decoding, const cJSON *json) {
    const cJSON *frames = cJSON_GetObjectItem(json, "frames"),
                *meta = cJSON_GetObjectItem(json, "meta");
    const Image sheet = sprite_remove_still(decoding->sprite);
    bool cut = walk_frames(decoding, frames, &sheet, &(ImageTotals){0}) &&
               walk_frames(decoding, frames, &sheet, NULL);
    free(sheet.pixels);
    const cJSON *item;
    cJSON_ArrayForEach (item, cJSON_GetObjectItem(meta, "frameTags"))
        cut = cut && add_tag(decoding, item);
    cJSON_ArrayForEach (item, cJSON_GetObjectItem(meta, "slices"))
        cut = cut && add_slice(decoding, item);
    return cut;
}
