#include "sprites/formats/spr_replacements.h"

#include <inttypes.h>
#include <stdlib.h>

const char *const REPLACEMENT_EXTENSIONS[] = {".png", ".tga", NULL};

// If the first *length characters end in "_" and digits, this reads that number and drops it.
static bool take_last_number(const char *text, size_t *length, uint64_t *number) {
    size_t start = *length;
    while (start > 0 && text[start - 1] >= '0' && text[start - 1] <= '9')
        start--;
    if (start == *length || start == 0 || text[start - 1] != '_')
        return false;
    *number = strtoull(text + start, NULL, 10);
    *length = start - 1;
    return true;
}

bool replacement_name_parse(const char *file, ReplacementName *name) {
    const char *const *extension = REPLACEMENT_EXTENSIONS;
    while (*extension && !text_ends_with_nocase(file, *extension))
        extension++;
    if (!*extension)
        return false;
    *name = (ReplacementName){.sprite_length = strlen(file) - strlen(*extension)};
    uint64_t last;
    if (!take_last_number(file, &name->sprite_length, &last))
        return false;
    name->is_in_group = take_last_number(file, &name->sprite_length, &name->frame);
    *(name->is_in_group ? &name->image : &name->frame) = last;
    return true;
}

// Returns the image that the file replaces. If there is none, it warns and returns null.
static Image *find_replaced_image(Decoding *decoding, const char *file) {
    const Sequences *frames = &decoding->sprite->sequences;
    ReplacementName name = {0};
    replacement_name_parse(file, &name);
    if (name.frame >= frames->count) {
        report_warn(decoding->report, "%.120s replaces nothing: the frames run from 0 to %zu", file,
                    frames->count - 1);
        return NULL;
    }
    const wisp_sequence_info *frame = &frames->items[name.frame].info;
    const uint32_t last = frame->to - frame->from;
    if (name.is_in_group ? name.image <= last : last == 0)
        return &decoding->sprite->images.items[frame->from + name.image];
    report_warn(decoding->report,
                "%.120s replaces nothing: the images of that frame are _%" PRIu64 "_0 to _%" PRIu64
                "_%u",
                file, name.frame, name.frame, last);
    return NULL;
}

// Only an image that has been replaced has a name.
static bool replace_image(SuppliedPictures *pictures, size_t member) {
    Decoding *decoding = pictures->decoding;
    const char *file = members_get(decoding->members, member).name;
    Image *image = find_replaced_image(decoding, file);
    if (!image || image->name)
        return true;
    Report *report = decoding->report;
    if (supplied_pictures_add(pictures, (size_t)(image - decoding->sprite->images.items), member))
        return supplied_pictures_fit(pictures) && image_set_name(image, file, report);
    if (report->status == WISP_ERROR_MEMORY || is_cancelled(decoding->cancel))
        return false;
    const Report failure = *report;
    report->status = WISP_OK;
    return decoding_skip_file(decoding, failure.cause);
}

bool spr_add_replacements(SuppliedPictures *pictures) {
    const Decoding *decoding = pictures->decoding;
    const size_t count = decoding->sprite->images.count > 0 ? decoding->members->list.count : 0;
    for (size_t i = 1; i < count; i++)
        if (!replace_image(pictures, i))
            return false;
    return true;
}
