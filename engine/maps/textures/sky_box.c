#include "engine/maps/textures/sky_box.h"

#include "engine/maps/textures/file_search.h"

enum { SIDES = 6, MAX_SKY_SIDE = 2048 };

// The sides in the order of a cube map's faces: +X, -X, +Y, -Y, +Z, -Z. Each image shows its side
// from inside with +Z up, or, for the top and bottom, as seen by tilting the view from +X. A cube
// map orients its faces differently, so the images are transposed and flipped.
static const struct SkySide {
    const char *suffix;
    bool is_transposed, flips_x, flips_y; // maps a texel of the face to one of the image
} SKY_SIDES[SIDES] = {
    {"rt", true, false, false}, {"lf", true, true, true},   {"bk", false, false, true},
    {"ft", false, true, false}, {"up", true, false, false}, {"dn", true, false, false},
};

static void paint_side(Rgba *texels, int64_t side, const struct SkySide *layout,
                       const wisp_image_info *image) {
    for (int64_t i = 0; i < side * side; i++) {
        int64_t x = layout->is_transposed ? i / side : i % side,
                y = layout->is_transposed ? i % side : i / side;
        x = (layout->flips_x ? side - 1 - x : x) * image->width / side;
        y = (layout->flips_y ? side - 1 - y : y) * image->height / side;
        texels[i] = ((const Rgba *)image->pixels)[y * image->width + x];
        texels[i].a = 255;
    }
}

// If a side is missing, this warns and returns a material that has no pixels.
static wisp_material read_sky_box(FileSearch *search, const char *name) {
    wisp_sprite sprites[SIDES];
    int32_t side = 0;
    for (int i = 0; i < SIDES; i++) {
        char *stem = string_format("gfx/env/%s%s", name, SKY_SIDES[i].suffix);
        const char *file = file_search_find_image(search, stem);
        sprites[i] = file ? file_search_load_image(search, file) : (wisp_sprite){0};
        if (!file)
            log_warning(search->request->log, "%s: its sky box lacks %s.tga", search->map->name,
                        stem);
        free(stem);
        if (!sprites[i].id)
            return (wisp_material){0};
        side = MAX(side, MIN(wisp_get_image(search->library, sprites[i], 0)->width, MAX_SKY_SIDE));
    }
    Rgba *texels = must(calloc((size_t)SIDES * side * side + 1, sizeof *texels));
    for (int i = 0; i < SIDES; i++)
        paint_side(texels + (size_t)i * side * side, side, &SKY_SIDES[i],
                   wisp_get_image(search->library, sprites[i], 0));
    return (wisp_material){WISP_MATERIAL_SKY_BOX, side, SIDES * side,
                           .pixels = (const uint8_t *)texels};
}

void sky_box_load(const BspLoad *load) {
    static const char *const KEYS[] = {"sky", "_sky", "skyname", "_skybox"};
    const char *name = "";
    for (size_t i = 0; !*name && i < COUNT_OF(KEYS); i++)
        name = entity_text(entity_list_world(&load->map->entities), KEYS[i]);
    Mesh *mesh = &load->map->mesh;
    SurfaceList skies = {0};
    for (uint32_t i = 0; *name && i < mesh->surfaces.count; i++)
        if (mesh->materials.items[mesh->surfaces.items[i].material].kind == WISP_MATERIAL_SKY)
            MUST_PUSH(skies, i);
    FileSearch search;
    file_search_open(&search, load->map, load->request);
    const wisp_material box = skies.count > 0 ? read_sky_box(&search, name) : (wisp_material){0};
    file_search_close(&search);
    for (size_t i = 0; box.pixels && i < skies.count; i++)
        mesh->surfaces.items[skies.items[i]].material = (uint32_t)mesh->materials.count;
    if (box.pixels)
        MUST_PUSH(mesh->materials, box);
    free(skies.items);
}
