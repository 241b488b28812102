// The public call that gives a host a sprite's pixels one image at a time.
#include "sprites/library/library.h"
#include "sprites/load/build.h"

typedef struct ImageReading {
    const Sprite *sprite;
    wisp_image_reader *read;
    void *user;
    bool is_inconsistent;
} ImageReading;

// The loaded sprite has the origins and durations that the settings gave, and the decoder has not.
static bool give_image(void *data, uint32_t index, const Image *image) {
    ImageReading *reading = data;
    const Sprite *sprite = reading->sprite;
    wisp_image_info info =
        index < sprite->images.count ? sprite->images.items[index].info : (wisp_image_info){0};
    info.pixels = (const uint8_t *)image->pixels;
    reading->is_inconsistent = info.width != image->info.width || info.height != image->info.height;
    return !reading->is_inconsistent && reading->read(reading->user, index, &info);
}

wisp_status wisp_read_images(const wisp_library *library, wisp_sprite sprite,
                             wisp_image_reader *read, void *user) {
    if (!read)
        return REFUSE_ARGUMENT(host_or_null(library), "read is null");
    const Asset *asset = library_asset(library, sprite);
    if (!asset || !asset->sprite)
        return WISP_ERROR_NOT_LOADED;
    const Image *images = asset->sprite->images.items;
    if (images[0].info.pixels) {
        for (uint32_t i = 0; i < asset->sprite->images.count && read(user, i, &images[i].info); i++)
            continue;
        return WISP_OK;
    }
    SpriteSource source = *asset->source;
    source.needs_whole_images = true;
    ImageReading reading = {asset->sprite, read, .user = user};
    Report report = {.file = asset->name};
    source_visit_images(&source, (BuildOptions){.skin = asset->skin}, &library->host,
                        (ImageVisitor){give_image, .user = &reading}, &report);
    if (reading.is_inconsistent)
        report_fail(&report, WISP_ERROR_DAMAGED, "its entry in the cache does not fit its files");
    if (report.status != WISP_OK)
        host_log(&library->host, WISP_LOG_ERROR, "%s: %s", asset->name, report.cause);
    return report.status;
}
