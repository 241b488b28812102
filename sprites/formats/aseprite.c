// Decodes an Aseprite file into one image for each frame, from the layers that the skin shows.
#include "sprites/formats/aseprite.h"
#include "sprites/formats/decoders.h"

bool recognize_aseprite(const Reader *file) {
    return reader_has(file, 4, "\xe0\xa5");
}

// An entry of a skin's list gives a layer by its name or by its number.
static bool names_layer(const cJSON *entry, const Sprite *sprite, size_t layer) {
    return cJSON_IsString(entry) ? strcmp(entry->valuestring, sprite->layers.items[layer].name) == 0
                                 : cJSON_GetNumberValue(entry) == (double)layer;
}

static bool holds_a_map(const Decoding *decoding, const char *layer) {
    for (int kind = 0; kind < SPRITE_MAP_KINDS; kind++)
        if (decoding->hidden_layers[kind] && strcmp(layer, decoding->hidden_layers[kind]) == 0)
            return true;
    return false;
}

// A layer that the skin lists is shown even if the file hides it. A group that is shown also shows
// its visible members. Without a skin, the visible layers at the top level are the start.
static void choose_layers(AseFile *file) {
    const Decoding *decoding = file->decoding;
    for (size_t i = 0; i < file->layers.count; i++) {
        AseLayer *layer = &file->layers.items[i];
        const wisp_layer_info *info = &decoding->sprite->layers.items[i];
        const bool parent_shows = layer->parent == NO_PARENT
                                      ? !decoding->skin_layers
                                      : file->layers.items[layer->parent].is_shown;
        bool is_listed = false;
        const cJSON *entry;
        cJSON_ArrayForEach (entry, decoding->skin_layers)
            is_listed |= names_layer(entry, decoding->sprite, i);
        layer->is_shown = !info->is_reference && !holds_a_map(decoding, info->name) &&
                          (is_listed || (parent_shows && info->is_visible));
    }
}

// Tags and slices are applied once all frames are painted, but a palette from its own frame on.
static bool needs_all_images(const AseChunk *chunk) {
    return chunk->type == CHUNK_TAGS || chunk->type == CHUNK_SLICE;
}

static bool add_frame(const AseFile *file, uint32_t frame) {
    Decoding *decoding = file->decoding;
    const bool is_wanted = decoding_wants(decoding, frame);
    Image *image = is_wanted ? decoding_add_image(decoding, file->width, file->height)
                             : sprite_add_empty_image(decoding->sprite, file->width, file->height,
                                                      decoding->report);
    if (image)
        image->info.duration_ms = file->frames.items[frame].duration_ms;
    return image && (!is_wanted || ase_paint_frame(file, frame, image->pixels));
}

static bool paint_frames(AseFile *file) {
    const AseChunk *chunks = file->later_chunks.items;
    size_t next = 0;
    for (uint32_t frame = 0; frame < file->frames.count; frame++) {
        for (; next < file->later_chunks.count && chunks[next].frame == frame; next++)
            if (!needs_all_images(&chunks[next]) && !ase_apply_chunk(file, &chunks[next]))
                return false;
        if (!add_frame(file, frame))
            return false;
    }
    for (size_t i = 0; i < file->later_chunks.count; i++)
        if (needs_all_images(&chunks[i]) && !ase_apply_chunk(file, &chunks[i]))
            return false;
    return true;
}

bool decode_aseprite(Decoding *decoding) {
    AseFile file = {.decoding = decoding};
    bool decoded = ase_read(&file);
    if (decoded) {
        choose_layers(&file);
        decoded = paint_frames(&file);
    }
    ase_free(&file);
    return decoded;
}
