#include "sprites/formats/tags.h"

bool decoding_add_tag(Decoding *decoding, Tag tag) {
    Sprite *sprite = decoding->sprite;
    const uint32_t last = (uint32_t)sprite->images.count - 1;
    // A tag that is out of range is clamped, not dropped, so that later tags keep their numbers.
    if (tag.from > tag.to || tag.to > last)
        report_warn(decoding->report, "tag \"%s\" runs from frame %u to %u, of 0 to %u", tag.name,
                    tag.from, tag.to, last);
    const wisp_sequence_info info = {
        .name = tag.name,
        .from = MIN(tag.from, MIN(tag.to, last)),
        .to = MIN(tag.to, last),
        .direction = tag.direction,
        .repeat =
            tag.direction >= WISP_PLAY_PINGPONG ? tag.repeat / 2 + tag.repeat % 2 : tag.repeat,
        .rotations = 1,
    };
    return sequences_add(&sprite->sequences, &info, decoding->report) != NULL;
}

static void set_origins_from_pivot(Sprite *sprite, const SliceKeys *keys) {
    for (size_t i = 0, key = 0; i < sprite->images.count; i++) {
        while (key + 1 < keys->count && keys->items[key + 1].frame <= i)
            key++;
        const SliceKey *current = &keys->items[key];
        sprite->images.items[i].info.origin[0] = current->rect.x + current->pivot[0];
        sprite->images.items[i].info.origin[1] = current->rect.y + current->pivot[1];
    }
}

bool decoding_add_slice(Decoding *decoding, const char *name, const SliceKeys *keys) {
    Sprite *sprite = decoding->sprite;
    if (keys->count == 0 || !count_region(&decoding->slice_count, decoding->report))
        return true;
    const SliceKey *first = &keys->items[0];
    if (first->has_pivot && !decoding->has_pivot) {
        decoding->has_pivot = true;
        set_origins_from_pivot(sprite, keys);
    }
    if (first->frame > 0 || first->rect.width <= 0 || first->rect.height <= 0 ||
        sprite_find_region(sprite, name))
        return true;
    if (sprite_contains_rect(sprite, first->rect))
        return sprite_set_region(sprite, name, first->rect, decoding->report);
    report_warn(decoding->report, "slice \"%s\" leaves the image, and so is no region", name);
    return true;
}
