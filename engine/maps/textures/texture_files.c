#include "engine/maps/textures/texture_files.h"

#include "engine/maps/textures/textures.h"
#include "engine/maps/textures/wads.h"

enum { MAX_TEXTURE_FRAMES = 64 };

typedef struct TextureSources {
    BspLoad *load;
    FileSearch search;
    WadSet wads;
} TextureSources;

static const char *find_image(TextureSources *sources, const char *name, const char *suffix) {
    char *stem = string_format("textures/%s%s", name, suffix);
    for (char *star = stem; (star = strchr(star, '*'));)
        *star = '#';
    const char *file = file_search_find_image(&sources->search, stem);
    free(stem);
    return file;
}

static Rgba pixel_of(const wisp_image_info *image, int64_t x, int64_t y) {
    return ((const Rgba *)image->pixels)[y * image->width + x];
}

// Merges a glow image's texel into a lit material's, whose alpha says how much of the colour shines
// in the dark. The result is as bright as the glow in the dark, and as the brighter of the two in
// full light.
static Rgba with_glow(Rgba color, Rgba glow) {
    glow = premultiplied(glow);
    color = (Rgba){MAX(color.r, glow.r), MAX(color.g, glow.g), MAX(color.b, glow.b), 0};
    const int brightest = MAX(MAX(color.r, color.g), MAX(color.b, 1));
    color.a = (uint8_t)(255 * MAX(MAX(glow.r, glow.g), glow.b) / brightest);
    return color;
}

// A sky material holds two layers side by side. An image that is not twice as wide as it is tall
// has only the back layer, so a clear front layer is added to its left.
static bool paint_image(BspLoad *load, uint32_t index, uint32_t *material,
                        const wisp_image_info *image, const wisp_image_info *glow) {
    const bool lacks_layer =
        load->bsp->textures.items[index].role == ROLE_SKY && image->width != 2 * image->height;
    const int64_t left = lacks_layer ? image->width : 0, width = left + image->width;
    Rgba *texels =
        textures_add_frame(load, index, material, (uint32_t)width, (uint32_t)image->height);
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

static bool paint_images(TextureSources *sources, uint32_t index, const char *file) {
    BspTexture *texture = &sources->load->bsp->textures.items[index];
    const char *glow_file = find_image(sources, texture->name, "_glow");
    glow_file = glow_file ? glow_file : find_image(sources, texture->name, "_luma");
    const wisp_sprite sprite = file_search_load_image(&sources->search, file);
    const wisp_sprite glow =
        glow_file ? file_search_load_image(&sources->search, glow_file) : (wisp_sprite){0};
    wisp_library *library = sources->search.library;
    const wisp_image_info *image;
    bool is_painted = true;
    for (uint32_t i = 0, material = index;
         is_painted && i < MAX_TEXTURE_FRAMES && (image = wisp_get_image(library, sprite, i));
         i++) {
        const wisp_image_info *glowing = wisp_get_image(library, glow, i);
        if (i == 0 && texture->role == ROLE_WALL && has_holes(image))
            texture->role = ROLE_FENCE;
        is_painted = paint_image(sources->load, index, &material, image,
                                 glowing ? glowing : wisp_get_image(library, glow, 0));
    }
    wisp_unload_sprite(library, sprite);
    wisp_unload_sprite(library, glow);
    return is_painted;
}

// An image wins over a WAD's texture. It is stretched to that texture's size, because the mapper
// aligned the faces to that size.
static bool load_texture(TextureSources *sources, uint32_t index) {
    BspLoad *load = sources->load;
    BspTexture *texture = &load->bsp->textures.items[index];
    const Miptex miptex = wads_read(&sources->wads, texture->name);
    if (texture->size[0] == 0) {
        texture->size[0] = miptex.width;
        texture->size[1] = miptex.height;
    }
    const char *file = find_image(sources, texture->name, "");
    if (file && !paint_images(sources, index, file))
        return false;
    return load->map->mesh.materials.items[index].pixels || !miptex.indexes ||
           textures_paint_miptex(load, index, &miptex);
}

// A source names only one frame of an animation, and leaves it to the compiler to add the others.
static void add_other_frames(TextureSources *sources, const char *name) {
    for (int steps = 1; steps < NUMBERED_FRAMES; steps++) {
        char *other = texture_later_frame(name, steps);
        if (other && (wads_have(&sources->wads, other) || find_image(sources, other, "")))
            textures_find_or_add(sources->load, other);
        free(other);
    }
}

// Hidden textures are never drawn, and Half-Life's sky texture has no image of its own.
static bool needs_texels(const BspLoad *load, size_t index) {
    const BspTexture *texture = &load->bsp->textures.items[index];
    return !load->map->mesh.materials.items[index].pixels && *texture->name &&
           !texture->is_hidden &&
           !(texture->role == ROLE_SKY && load->bsp->format == BSP_HALF_LIFE);
}

bool textures_load_files(BspLoad *load) {
    TextureSources sources = {.load = load};
    file_search_open(&sources.search, load->map, load->request);
    const size_t named = load->bsp->textures.count;
    bool any_needs_texels = false, is_valid = true;
    for (size_t i = 0; i < named; i++)
        any_needs_texels |= needs_texels(load, i);
    if (any_needs_texels)
        sources.wads = wads_open(&sources.search);
    for (size_t i = 0; i < named && load->bsp->format == BSP_SOURCE; i++)
        add_other_frames(&sources, load->bsp->textures.items[i].name);
    for (uint32_t i = 0; is_valid && i < load->bsp->textures.count; i++)
        is_valid = !needs_texels(load, i) ||
                   (map_request_progress(load->request, "textures",
                                         (float)i / (float)load->bsp->textures.count) &&
                    load_texture(&sources, i));
    wads_close(&sources.wads);
    file_search_close(&sources.search);
    return is_valid && textures_complete(load);
}
