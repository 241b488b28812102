// Textures from outside the map: textures/NAME.png and its like, and those of its WADs.
#include "engine/maps/textures.h"

enum { MOST_FRAMES = 64 };

typedef struct Shelf {
    BspLoad *load;
    Finder finder;
    Wads wads;
} Shelf;

static const char *find_image(Shelf *shelf, const char *name, const char *suffix) {
    char *stem = string_format("textures/%s%s", name, suffix);
    for (char *star = stem; (star = strchr(star, '*'));)
        *star = '#';
    const char *file = finder_find_image(&shelf->finder, stem);
    free(stem);
    return file;
}

static Rgba pixel_of(const wisp_image_info *image, int64_t x, int64_t y) {
    return ((const Rgba *)image->pixels)[y * image->width + x];
}

// In the dark the texel is as bright as its glow, and in full light as bright as either.
static Rgba with_glow(Rgba color, Rgba glow) {
    glow = premultiplied(glow);
    color = (Rgba){MAX(color.r, glow.r), MAX(color.g, glow.g), MAX(color.b, glow.b), 0};
    const int brightest = MAX(MAX(color.r, color.g), MAX(color.b, 1));
    color.a = (uint8_t)(255 * MAX(MAX(glow.r, glow.g), glow.b) / brightest);
    return color;
}

// A sky that is not twice as wide as it is tall has one layer, so it gets a clear one to its left.
static bool paint_image(BspLoad *load, uint32_t index, uint32_t *material,
                        const wisp_image_info *image, const wisp_image_info *glow) {
    const bool lacks_layer =
        load->bsp->textures.items[index].role == ROLE_SKY && image->width != 2 * image->height;
    const int64_t left = lacks_layer ? image->width : 0, width = left + image->width;
    Rgba *texels =
        textures_make_room(load, index, material, (uint32_t)width, (uint32_t)image->height);
    const bool is_lit = load->map->mesh.materials.items[index].kind == WISP_MATERIAL_LIT;
    for (int64_t y = 0; texels && y < image->height; y++) {
        for (int64_t x = 0; x < image->width; x++) {
            const Rgba color = pixel_of(image, x, y);
            const Rgba glowing = glow ? pixel_of(glow, x * glow->width / image->width,
                                                 y * glow->height / image->height)
                                      : (Rgba){0};
            texels[y * width + left + x] =
                is_lit ? with_glow(color, glowing) : premultiplied(color);
        }
    }
    return texels != NULL;
}

static bool has_holes(const wisp_image_info *image) {
    for (size_t i = 0; i < (size_t)image->width * image->height; i++)
        if (image->pixels[4 * i + 3] < 128)
            return true;
    return false;
}

static bool paint_images(Shelf *shelf, uint32_t index, const char *file) {
    BspTexture *texture = &shelf->load->bsp->textures.items[index];
    const char *glow_file = find_image(shelf, texture->name, "_glow");
    glow_file = glow_file ? glow_file : find_image(shelf, texture->name, "_luma");
    const wisp_sprite sprite = finder_load_image(&shelf->finder, file);
    const wisp_sprite glow =
        glow_file ? finder_load_image(&shelf->finder, glow_file) : (wisp_sprite){0};
    wisp_library *library = shelf->finder.library;
    const wisp_image_info *image;
    bool is_painted = true;
    for (uint32_t i = 0, material = index;
         is_painted && i < MOST_FRAMES && (image = wisp_get_image(library, sprite, i)); i++) {
        const wisp_image_info *glowing = wisp_get_image(library, glow, i);
        if (i == 0 && texture->role == ROLE_WALL && has_holes(image))
            texture->role = ROLE_FENCE;
        is_painted = paint_image(shelf->load, index, &material, image,
                                 glowing ? glowing : wisp_get_image(library, glow, 0));
    }
    wisp_unload_sprite(library, sprite);
    wisp_unload_sprite(library, glow);
    return is_painted;
}

// An image wins over a WAD's texture, but is stretched to its size, as the map was aligned to that.
static bool find_texture(Shelf *shelf, uint32_t index) {
    BspLoad *load = shelf->load;
    BspTexture *texture = &load->bsp->textures.items[index];
    const Miptex miptex = wads_read(&shelf->wads, texture->name);
    if (texture->size[0] == 0) {
        texture->size[0] = miptex.width;
        texture->size[1] = miptex.height;
    }
    const char *file = find_image(shelf, texture->name, "");
    if (file && !paint_images(shelf, index, file))
        return false;
    return load->map->mesh.materials.items[index].pixels || !miptex.indexes ||
           textures_paint_miptex(load, index, &miptex);
}

// A map names one frame of an animation, and its compiler would fetch the others.
static void name_other_frames(Shelf *shelf, const char *name) {
    for (int steps = 1; steps < NUMBERED_FRAMES; steps++) {
        char *other = texture_later_frame(name, steps);
        if (other && (wads_have(&shelf->wads, other) || find_image(shelf, other, "")))
            textures_name(shelf->load, other);
        free(other);
    }
}

// Half-Life's sky has no picture of its own.
static bool is_wanted(const BspLoad *load, size_t index) {
    const BspTexture *texture = &load->bsp->textures.items[index];
    return !load->map->mesh.materials.items[index].pixels && *texture->name &&
           !texture->is_hidden &&
           !(texture->role == ROLE_SKY && load->bsp->format == BSP_HALF_LIFE);
}

bool textures_find(BspLoad *load) {
    Shelf shelf = {.load = load};
    finder_open(&shelf.finder, load->map, load->request);
    const size_t named = load->bsp->textures.count;
    bool is_any_wanted = false, is_sound = true;
    for (size_t i = 0; i < named; i++)
        is_any_wanted |= is_wanted(load, i);
    if (is_any_wanted)
        shelf.wads = wads_open(&shelf.finder);
    for (size_t i = 0; i < named && load->bsp->format == BSP_SOURCE; i++)
        name_other_frames(&shelf, load->bsp->textures.items[i].name);
    for (uint32_t i = 0; is_sound && i < load->bsp->textures.count; i++)
        is_sound = !is_wanted(load, i) || find_texture(&shelf, i);
    wads_close(&shelf.wads);
    finder_close(&shelf.finder);
    return is_sound && textures_complete(load);
}
