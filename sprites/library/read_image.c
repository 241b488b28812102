// The public call that decodes one image for the host.
#include "sprites/library/library.h"
#include "sprites/load/build.h"

#include <wisp/pick.h>

typedef struct ImageRead {
    uint32_t index;
    const wisp_image_info *info;
    uint8_t *pixels;
    bool is_done;
} ImageRead;

static bool wants_image(void *user, uint32_t index) {
    return index == ((const ImageRead *)user)->index;
}

static bool copy_image(void *user, uint32_t index, const Image *image) {
    ImageRead *read = user;
    if (index != read->index)
        return true;
    const wisp_rect trim = image->trim;
    read->is_done =
        image->info.width == read->info->width && image->info.height == read->info->height;
    for (int32_t y = trim.y; read->is_done && y < trim.y + trim.height; y++) {
        const Rgba *from = image_pixel(image, trim.x, y);
        uint8_t *to = read->pixels + ((size_t)y * image->info.width + trim.x) * sizeof(Rgba);
        for (int32_t x = 0; x < trim.width; x++)
            if (from[x].a > 0)
                memcpy(to + (size_t)x * sizeof(Rgba), &from[x], sizeof(Rgba));
    }
    return false;
}

wisp_status wisp_read_image(const wisp_library *library, wisp_sprite sprite, uint32_t index,
                            uint8_t *pixels) {
    const Asset *asset = library_asset(library, sprite);
    if (!asset || !asset->sprite)
        return WISP_ERROR_NOT_LOADED;
    if (!pixels || index >= asset->sprite->images.count)
        return REFUSE_ARGUMENT(&library->host, "%s",
                               pixels ? "index is out of range" : "pixels is null");
    ImageRead read = {index, &asset->sprite->images.items[index].info, .pixels = pixels};
    memset(pixels, 0, (size_t)read.info->width * (size_t)read.info->height * sizeof(Rgba));
    source_visit_images(asset->source, (BuildOptions){.skin = asset->skin}, &library->host,
                        (ImageVisitor){copy_image, &read, wants_image},
                        &(Report){.file = asset->name});
    if (!read.is_done) // these bytes have been decoded before, so nothing else can be the cause
        host_log(&library->host, WISP_LOG_ERROR, "%s: out of memory", asset->name);
    return read.is_done ? WISP_OK : WISP_ERROR_MEMORY;
}
