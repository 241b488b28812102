// What game code can ask about a sprite.
#include "sprites/library/library.h"

static const Sprite *loaded_sprite(const wisp_library *library, wisp_sprite sprite) {
    const Asset *asset = library_asset(library, sprite);
    return asset ? asset->sprite : NULL;
}

const wisp_sprite_info *wisp_get_sprite(const wisp_library *library, wisp_sprite sprite) {
    const Sprite *loaded = loaded_sprite(library, sprite);
    return loaded ? &loaded->info : NULL;
}

wisp_state wisp_get_state(const wisp_library *library, wisp_sprite sprite) {
    const Asset *asset = library_asset(library, sprite);
    if (!asset)
        return WISP_STATE_NONE;
    if (asset_is_loading(asset))
        return WISP_STATE_LOADING;
    return asset->sprite ? WISP_STATE_READY : WISP_STATE_FAILED;
}

const char *wisp_get_file(const wisp_library *library, wisp_sprite sprite, uint32_t index) {
    const Asset *asset = library_asset(library, sprite);
    return asset && index < asset->files.count ? asset->files.items[index].text : NULL;
}

const wisp_image_info *wisp_get_image(const wisp_library *library, wisp_sprite sprite,
                                      uint32_t index) {
    const Sprite *loaded = loaded_sprite(library, sprite);
    return loaded && index < loaded->images.count ? &loaded->images.items[index].info : NULL;
}

const wisp_region_info *wisp_get_region(const wisp_library *library, wisp_sprite sprite,
                                        uint32_t index) {
    const Sprite *loaded = loaded_sprite(library, sprite);
    return loaded && index < loaded->regions.count ? &loaded->regions.items[index] : NULL;
}

const wisp_sequence_info *wisp_get_sequence(const wisp_library *library, wisp_sprite sprite,
                                            int32_t frame) {
    const Sprite *loaded = loaded_sprite(library, sprite);
    return loaded ? &sprite_sequence(loaded, frame)->info : NULL;
}

wisp_status wisp_find_sequence(const wisp_library *library, wisp_sprite sprite, const char *name,
                               int32_t *frame) {
    if (!frame)
        return WISP_ERROR_ARGUMENT;
    *frame = -1;
    const Sprite *loaded = loaded_sprite(library, sprite);
    if (!loaded)
        return WISP_ERROR_NOT_LOADED;
    for (size_t i = 0; name && *name && *frame < 0 && i < loaded->sequences.count; i++)
        if (strcmp(loaded->sequences.items[i].info.name, name) == 0)
            *frame = (int32_t)i;
    return WISP_OK;
}

const wisp_layer_info *wisp_get_layer(const wisp_library *library, wisp_sprite sprite,
                                      uint32_t index) {
    const Sprite *loaded = loaded_sprite(library, sprite);
    return loaded && index < loaded->layers.count ? &loaded->layers.items[index] : NULL;
}

int32_t wisp_get_sequence_image(const wisp_library *library, wisp_sprite sprite, int32_t frame,
                                uint32_t view, uint32_t step) {
    const Sprite *loaded = loaded_sprite(library, sprite);
    const Sequence *sequence = loaded ? sprite_sequence(loaded, frame) : NULL;
    if (!sequence || view >= sequence->info.rotations || step >= sequence->info.steps)
        return -1;
    return sequence->cells[view * sequence->info.steps + step].image;
}
