#include "sprites/data/surface_pixels.h"

#include "common/allocator.h"
#include "sprites/data/recolor.h"
#include "sprites/data/relief.h"
#include "sprites/data/trim.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const Rgba NEUTRAL[SPRITE_MAP_KINDS] = {{0, 0, 0, 255}, {128, 128, 255, 255}};

Sprite *surface_create(const Sprite *sprite) {
    Sprite *surface = sprite_create();
    for (size_t i = 0; surface && i < sprite->images.count; i++) {
        const Image *own = &sprite->images.items[i];
        Image *image = sprite_take_image(surface, own->info.width, own->info.height,
                                         memory_zeroed(1, MAX(trimmed_bytes(own), sizeof(Rgba))),
                                         &(Report){0});
        if (!image) {
            sprite_release(surface);
            return NULL;
        }
        image->trim = own->trim;
        image->is_cropped = image->is_trimmed = true;
    }
    return surface;
}

void surface_begin_image(Image *surface, const Image *image) {
    const wisp_rect trim = surface->trim;
    Rgba *out = surface->pixels;
    for (int32_t y = 0; y < trim.height; y++) {
        const Rgba *row = image_pixel(image, trim.x, trim.y + y);
        for (int32_t x = 0; x < trim.width; x++, out++)
            if (row[x].a > 0)
                *out = (Rgba){encode_normal(0), encode_normal(0), 0, row[x].a};
    }
}

bool map_fits(const wisp_image_info *map, const wisp_image_info *image) {
    const int64_t error = (int64_t)map->width * image->height - (int64_t)map->height * image->width;
    return llabs(error) < MAX(MAX(map->width, map->height), MAX(image->width, image->height));
}

// Returns the map's pixel, laid over the neutral colour.
static Rgba map_pixel(const Image *map, SpriteMapKind kind, int32_t x, int32_t y) {
    const wisp_rect trim = map->trim;
    const Rgba under = NEUTRAL[kind];
    if (x < trim.x || y < trim.y || x >= trim.x + trim.width || y >= trim.y + trim.height)
        return under;
    const Rgba over = *image_pixel(map, x, y);
    const int alpha = over.a, rest = 255 - alpha;
    return (Rgba){(uint8_t)((over.r * alpha + under.r * rest + 127) / 255),
                  (uint8_t)((over.g * alpha + under.g * rest + 127) / 255),
                  (uint8_t)((over.b * alpha + under.b * rest + 127) / 255), 255};
}

// The pixels of a map that one pixel of an image takes, along one axis. Each weighs 1, except for
// the first and the last.
typedef struct MapSpan {
    int32_t first, last;
    double first_weight, last_weight;
} MapSpan;

// A box filter. Widening the box to a whole pixel of a smaller map interpolates it, which suits
// normals. A mask keeps its hard edges.
static MapSpan span_of(int32_t pixel, int32_t side, int32_t map_side, SpriteMapKind kind) {
    const double scale = (double)map_side / side, middle = (pixel + 0.5) * scale;
    const double reach = (kind == MAP_NORMAL ? MAX(scale, 1) : scale) / 2;
    const double start = MAX(middle - reach, 0), end = MIN(middle + reach, map_side);
    const int32_t first = (int32_t)start, last = MAX((int32_t)ceil(end) - 1, first);
    return (MapSpan){first, last, first + 1 - start, end - last};
}

static double weight_in(MapSpan span, int32_t pixel) {
    return pixel == span.first ? span.first_weight : pixel == span.last ? span.last_weight : 1;
}

static Rgba sample_map(const Image *map, SpriteMapKind kind, const wisp_image_info *image,
                       int32_t x, int32_t y) {
    if (map->info.width == image->width && map->info.height == image->height)
        return map_pixel(map, kind, x, y);
    const MapSpan across = span_of(x, image->width, map->info.width, kind);
    const MapSpan down = span_of(y, image->height, map->info.height, kind);
    double r = 0, g = 0, b = 0, total = 0;
    for (int32_t row = down.first; row <= down.last; row++) {
        for (int32_t column = across.first; column <= across.last; column++) {
            const Rgba pixel = map_pixel(map, kind, column, row);
            const double weight = weight_in(down, row) * weight_in(across, column);
            r += weight * pixel.r;
            g += weight * pixel.g;
            b += weight * pixel.b;
            total += weight;
        }
    }
    return (Rgba){(uint8_t)lrint(r / total), (uint8_t)lrint(g / total), (uint8_t)lrint(b / total),
                  255};
}

void stretch_map(Image *image, const Image *map, SpriteMapKind kind) {
    Rgba *out = image->pixels;
    for (int32_t y = 0; y < image->info.height; y++)
        for (int32_t x = 0; x < image->info.width; x++)
            *out++ = sample_map(map, kind, &image->info, x, y);
}

void surface_add_brightmap(Image *surface, const Image *map) {
    const wisp_rect trim = surface->trim;
    Rgba *out = surface->pixels;
    for (int32_t y = trim.y; y < trim.y + trim.height; y++) {
        for (int32_t x = trim.x; x < trim.x + trim.width; x++, out++) {
            if (out->a == 0)
                continue;
            const Rgba mask = sample_map(map, MAP_BRIGHTMAP, &surface->info, x, y);
            out->b = MAX(mask.r, MAX(mask.g, mask.b));
        }
    }
}

void surface_add_normals(Image *surface, const Image *map, bool is_green_down) {
    const wisp_rect trim = surface->trim;
    Rgba *out = surface->pixels;
    for (int32_t y = trim.y; y < trim.y + trim.height; y++) {
        for (int32_t x = trim.x; x < trim.x + trim.width; x++, out++) {
            if (out->a == 0)
                continue;
            // Only two components are kept, so a normal that is not of unit length must become so.
            const Rgba color = sample_map(map, MAP_NORMAL, &surface->info, x, y);
            const float right = (float)color.r - 128, up = (float)color.g - 128;
            const float front = MAX((float)color.b - 128, 0);
            const float length = MAX(sqrtf(right * right + up * up + front * front), 1);
            out->r = encode_normal(right / length);
            out->g = encode_normal((is_green_down ? -up : up) / length);
        }
    }
}

// Where the palette has a colour twice, its lower index decides.
void surface_add_fullbrights(Image *surface, const Image *image, const uint8_t palette[768]) {
    Recolor brightness = {0};
    for (size_t i = 256; i-- > 0;) {
        const uint8_t *rgb = palette + 3 * i;
        recolor_add_pair(&brightness, (ColorPair){pack_rgb((Rgba){rgb[0], rgb[1], rgb[2], 255}),
                                                  i >= FIRST_FULLBRIGHT ? 255 : 0});
    }
    const wisp_rect trim = surface->trim;
    Rgba *out = surface->pixels;
    for (int32_t y = 0; y < trim.height; y++) {
        const Rgba *row = image_pixel(image, trim.x, trim.y + y);
        for (int32_t x = 0; x < trim.width; x++, out++) {
            const ColorPair *pair = out->a > 0 ? recolor_find(&brightness, pack_rgb(row[x])) : NULL;
            out->b = pair ? (uint8_t)pair->to : 0;
        }
    }
}

void surface_finish_image(Image *surface) {
    const Hash size = hash_number(hash_text((Hash){0}, "surface"), (uint64_t)surface->trim.width);
    surface->content = hash_bytes(size, surface->pixels, trimmed_bytes(surface));
}
