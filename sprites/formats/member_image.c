#include "sprites/formats/member_image.h"

static bool take_first_image(Sprite *sprite, Image *image, Report *report) {
    Image *first = &sprite->images.items[0];
    if (sprite->info.damaged)
        return report_fail(report, WISP_ERROR_DAMAGED, "the file is damaged or cut short");
    if (sprite->images.count > 1)
        report_warn(report, "only the first of its %zu images is used", sprite->images.count);
    *image = (Image){.info = first->info, .pixels = first->pixels};
    first->pixels = NULL;
    return true;
}

bool decode_member_image(const Decoding *decoding, size_t index, Image *image, Report *report) {
    const Member member = members_get(decoding->members, index);
    Report own = {.file = member.name};
    Decoding picture = {.file = member.data,
                        .sprite = sprite_create(),
                        .report = &own,
                        .members = decoding->members,
                        .cancel = decoding->cancel,
                        .palette_swap = decoding->palette_swap,
                        .clears_last_index = decoding->clears_last_index};
    *image = (Image){0};
    const bool is_decoded = picture.sprite ? decoding->decode_picture(&picture) &&
                                                 take_first_image(picture.sprite, image, &own)
                                           : report_no_memory(&own);
    for (size_t i = 0; is_decoded && i < own.warnings.count; i++)
        report_warn(report, "in %s", own.warnings.items[i]);
    warnings_free(&own.warnings);
    sprite_release(picture.sprite);
    return is_decoded ||
           report_fail(report, own.status, "in %.120s: %.360s", member.name, own.cause);
}
