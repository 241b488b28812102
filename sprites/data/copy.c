#include "sprites/data/copy.h"

#include <stdlib.h>
#include <string.h>

static bool copy_images(Sprite *copy, const Sprite *sprite, Report *report) {
    bool has_memory = ARRAY_RESERVE(copy->images, sprite->images.count);
    for (size_t i = 0; has_memory && i < sprite->images.count; i++) {
        const Image *original = &sprite->images.items[i];
        Image *image = &copy->images.items[copy->images.count++];
        *image = *original;
        image->pixels = NULL;
        image->name = NULL;
        has_memory = !original->name || image_set_name(image, original->name, report);
    }
    return has_memory;
}

static bool copy_sequences(Sprite *copy, const Sprite *sprite, Report *report) {
    for (size_t i = 0; i < sprite->sequences.count; i++) {
        const Sequence *original = &sprite->sequences.items[i];
        Sequence *sequence = sequences_add_blank(&copy->sequences, &original->info, report);
        if (!sequence)
            return false;
        sequence->has_own_repeat = original->has_own_repeat;
        memcpy(sequence->cells, original->cells,
               sizeof(Cell) * original->info.rotations * original->info.steps);
    }
    return true;
}

static bool copy_named_parts(Sprite *copy, const Sprite *sprite, Report *report) {
    bool has_memory = ARRAY_RESERVE(copy->layers, sprite->layers.count);
    for (size_t i = 0; has_memory && i < sprite->layers.count; i++) {
        wisp_layer_info *layer = &copy->layers.items[copy->layers.count++];
        *layer = sprite->layers.items[i];
        layer->name = text_copy(layer->name);
        has_memory = layer->name != NULL;
    }
    for (size_t i = 0; has_memory && i < sprite->regions.count; i++)
        has_memory = sprite_set_region(copy, sprite->regions.items[i].name,
                                       sprite->regions.items[i].rect, report);
    for (size_t i = 0; has_memory && i < sprite->skins.count; i++)
        has_memory = sprite_add_skin(copy, text_copy(sprite->skins.items[i]), report);
    return has_memory;
}

Sprite *sprite_copy_without_pixels(const Sprite *sprite) {
    Sprite *copy = sprite_create();
    if (!copy)
        return NULL;
    copy->info = sprite->info;
    copy->repeat = sprite->repeat;
    copy->scale = sprite->scale;
    copy->aspect = sprite->aspect;
    memcpy(copy->resolution, sprite->resolution, sizeof copy->resolution);
    copy->lacks_trailer = sprite->lacks_trailer;
    copy->is_streamed = sprite->is_streamed;
    Report report = {0};
    if (copy_images(copy, sprite, &report) && copy_sequences(copy, sprite, &report) &&
        copy_named_parts(copy, sprite, &report))
        return copy;
    sprite_release(copy);
    return NULL;
}
