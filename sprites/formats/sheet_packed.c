// Packed sheets, as Aseprite and TexturePacker describe them.
#include "sprites/formats/sheet.h"
#include "sprites/formats/tags.h"

#include <math.h>
#include <stdlib.h>

enum { LARGEST_NUMBER = 1 << 24 };

// Sizes are as the image stands, even where it lies turned a quarter clockwise on the sheet.
typedef struct Cutting {
    wisp_rect packed; // on the sheet, without inner padding
    bool is_rotated;
    int32_t x, y;          // in the untrimmed image
    int32_t width, height; // of the untrimmed image
} Cutting;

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

// A member that is not there gives the fallback; a part of one that is not a number gives -1.
static wisp_rect rect_in(const cJSON *object, const char *key, wisp_rect fallback) {
    const cJSON *rect = cJSON_GetObjectItem(object, key);
    if (!rect)
        return fallback;
    return (wisp_rect){(int32_t)number_in(rect, "x", -1), (int32_t)number_in(rect, "y", -1),
                       (int32_t)number_in(rect, "w", -1), (int32_t)number_in(rect, "h", -1)};
}

// Returns what is wrong with the frame, or null.
static const char *read_cutting(const cJSON *frame, const wisp_image_info *sheet,
                                Cutting *cutting) {
    const wisp_rect outer = rect_in(frame, "frame", (wisp_rect){-1, -1, -1, -1});
    const wisp_rect kept =
        rect_in(frame, "spriteSourceSize", (wisp_rect){0, 0, outer.width, outer.height});
    const wisp_rect whole = rect_in(frame, "sourceSize", kept);
    const cJSON *rotated = cJSON_GetObjectItem(frame, "rotated");
    const bool turns = cJSON_IsTrue(rotated);
    if (rotated && !cJSON_IsBool(rotated))
        return "\"rotated\" must be true or false";
    if (MIN(MIN(outer.x, outer.y), MIN(outer.width, outer.height)) < 0)
        return "\"frame\" needs x, y, w and h, none below 0";
    if (MIN(MIN(kept.x, kept.y), MIN(kept.width, kept.height)) < 0 ||
        MIN(whole.width, whole.height) < 1)
        return "\"spriteSourceSize\" or \"sourceSize\" lacks a number, or has one below 0";
    if (outer.x + (turns ? outer.height : outer.width) > sheet->width ||
        outer.y + (turns ? outer.width : outer.height) > sheet->height)
        return "it lies outside the image";
    const int32_t pad_x = MAX(outer.width - kept.width, 0) / 2;
    const int32_t pad_y = MAX(outer.height - kept.height, 0) / 2;
    *cutting = (Cutting){{outer.x + (turns ? pad_y : pad_x), outer.y + (turns ? pad_x : pad_y),
                          MIN(outer.width, kept.width), MIN(outer.height, kept.height)},
                         turns,
                         kept.x,
                         kept.y,
                         whole.width,
                         whole.height};
    return NULL;
}

static void copy_pixels(Image *image, const Image *sheet, const Cutting *cutting) {
    const wisp_rect packed = cutting->packed;
    for (int32_t y = 0; y < MIN(packed.height, cutting->height - cutting->y); y++) {
        for (int32_t x = 0; x < MIN(packed.width, cutting->width - cutting->x); x++) {
            const size_t column = packed.x + (cutting->is_rotated ? packed.height - 1 - y : x);
            const size_t row = packed.y + (cutting->is_rotated ? x : y);
            image->pixels[(size_t)(cutting->y + y) * cutting->width + cutting->x + x] =
                sheet->pixels[row * sheet->info.width + column];
        }
    }
}

static bool add_frame(Decoding *decoding, const cJSON *frame, const Image *sheet,
                      const Cutting *cutting) {
    Image *image =
        sprite_add_image(decoding->sprite, cutting->width, cutting->height, decoding->report);
    if (!image)
        return false;
    copy_pixels(image, sheet, cutting);
    const double duration_ms = number_in(frame, "duration", 0);
    if (duration_ms >= 1e-3)
        image->info.duration_ms = duration_ms;
    else if (cJSON_GetObjectItem(frame, "duration"))
        report_warn(decoding->report,
                    "a frame's \"duration\" is not a number above 0; using 100 ms");
    const cJSON *pivot = cJSON_GetObjectItem(frame, "pivot");
    pivot = pivot ? pivot : cJSON_GetObjectItem(frame, "anchor");
    image->info.origin[0] = number_in(pivot, "x", 0.5) * cutting->width;
    image->info.origin[1] = number_in(pivot, "y", 0.5) * cutting->height;
    return true;
}

// With a tally it only checks.
static bool walk_frames(Decoding *decoding, const cJSON *frames, const Image *sheet, Tally *tally) {
    size_t index = 0;
    const cJSON *frame;
    cJSON_ArrayForEach (frame, frames) {
        Cutting cutting;
        const char *fault = read_cutting(frame, &sheet->info, &cutting);
        if (fault)
            return report_fail(decoding->report, WISP_ERROR_DAMAGED, "frame %zu (\"%.60s\"): %s",
                               index, frame->string ? frame->string : text_in(frame, "filename"),
                               fault);
        if (!(tally ? tally_images(tally, 1, cutting.width, cutting.height, decoding->report)
                    : add_frame(decoding, frame, sheet, &cutting)))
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
               .legs = (uint32_t)fmax(number_in(json, "repeat", 0), 0)};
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

bool packed_sheet_cut(Decoding *decoding, const cJSON *json) {
    const cJSON *frames = cJSON_GetObjectItem(json, "frames"),
                *meta = cJSON_GetObjectItem(json, "meta");
    const Image sheet = sheet_take_still(decoding->sprite);
    bool cut = walk_frames(decoding, frames, &sheet, &(Tally){0}) &&
               walk_frames(decoding, frames, &sheet, NULL);
    free(sheet.pixels);
    const cJSON *item;
    cJSON_ArrayForEach (item, cJSON_GetObjectItem(meta, "frameTags"))
        cut = cut && add_tag(decoding, item);
    cJSON_ArrayForEach (item, cJSON_GetObjectItem(meta, "slices"))
        cut = cut && add_slice(decoding, item);
    return cut;
}
