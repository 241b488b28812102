#include "sprites/library/image_reader.h"

#include "sprites/library/workers.h"
#include "sprites/load/surface_map.h"

bool image_reader_open(ImageReader *reader, wisp_library *library, uint32_t slot) {
    const Asset *asset = &library->assets.items[slot];
    Sprite *sprite = asset->sprite;
    *reader = (ImageReader){.skin = asset->skin};
    if (sprite->images.items[0].info.pixels) // the host keeps them, so they never change
        reader->held = sprite_retain(sprite);
    else if (sprite_has_pixels(sprite))
        reader->held = sprite_detach_pixels(sprite);
    Sprite *surface = sprite->surface_map.sprite;
    if (surface && sprite_has_pixels(surface))
        reader->held_surface = sprite_detach_pixels(surface);
    if (!reader->held || (surface && !reader->held_surface)) {
        reader->source = source_derive(asset->source);
        if (!reader->source) {
            sprite_release(reader->held);
            sprite_release(reader->held_surface);
            return false;
        }
        reader->source->needs_whole_images = false;
    }
    reader->sprite = sprite_retain(sprite);
    return true;
}

void image_reader_close(ImageReader *reader, wisp_library *library, bool keeps_pixels) {
    if (keeps_pixels && reader->held && !sprite_has_pixels(reader->sprite))
        sprite_move_pixels(reader->sprite, reader->held);
    if (keeps_pixels && reader->held_surface &&
        !sprite_has_pixels(reader->sprite->surface_map.sprite))
        sprite_move_pixels(reader->sprite->surface_map.sprite, reader->held_surface);
    workers_discard(library, reader->held_surface, NULL);
    workers_discard(library, reader->held, reader->source);
    workers_discard(library, reader->sprite, NULL);
    *reader = (ImageReader){0};
}

void image_reader_decode(const ImageReader *reader, const wisp_host *host, ImageVisitor visitor,
                         const CancelFlag *cancel) {
    source_visit_images(reader->source, (BuildOptions){reader->skin, .cancel = cancel}, host,
                        visitor, &(Report){.file = ""});
}

bool image_reader_hold_surface(ImageReader *reader, const wisp_host *host,
                               const CancelFlag *cancel) {
    if (!reader->held_surface)
        reader->held_surface = surface_map_rebuild(
            reader->sprite, reader->source, (BuildOptions){reader->skin, .cancel = cancel}, host);
    return reader->held_surface != NULL;
}
