// The worldspawn's sky box, from six pictures under gfx/env/, in place of every sky texture.
#include "engine/maps/textures.h"

enum { SIDES = 6, LARGEST_SKY_SIDE = 2048 };

// In the order of a cube map's faces: +X, -X, +Y, -Y, +Z, -Z. Each picture is seen from inside with
// +Z up, or on tipping the head from +X, and a cube map's faces lie otherwise.
static const struct SkySide {
    const char *suffix;
    bool is_transposed, flips_x, flips_y; // from the face's texel to the picture's
} SKY_SIDES[SIDES] = {
    {"rt", true, false, false}, {"lf", true, true, true},   {"bk", false, false, true},
    {"ft", false, true, false}, {"up", true, false, false}, {"dn", true, false, false},
};

static void paint_side(Rgba *texels, int64_t side, const struct SkySide *lie,
                       const wisp_image_info *image) {
    for (int64_t i = 0; i < side * side; i++) {
        int64_t x = lie->is_transposed ? i / side : i % side,
                y = lie->is_transposed ? i % side : i / side;
        x = (lie->flips_x ? side - 1 - x : x) * image->width / side;
        y = (lie->flips_y ? side - 1 - y : y) * image->height / side;
        texels[i] = ((const Rgba *)image->pixels)[y * image->width + x];
        texels[i].a = 255;
    }
}

// Has no pixels, after a warning, if a side is missing.
static wisp_material read_sky_box(Finder *finder, const char *name) {
    wisp_sprite sprites[SIDES];
    int32_t side = 0;
    for (int i = 0; i < SIDES; i++) {
        char *stem = string_format("gfx/env/%s%s", name, SKY_SIDES[i].suffix);
        const char *file = finder_find_image(finder, stem);
        sprites[i] = file ? finder_load_image(finder, file) : (wisp_sprite){0};
        if (!file)
            log_warning(finder->request->log, "%s: its sky box lacks %s.tga", finder->map->name,
                        stem);
        free(stem);
        if (!sprites[i].id)
            return (wisp_material){0};
        side =
            MAX(side, MIN(wisp_get_image(finder->library, sprites[i], 0)->width, LARGEST_SKY_SIDE));
    }
    Rgba *texels = must(calloc((size_t)SIDES * side * side + 1, sizeof *texels));
    for (int i = 0; i < SIDES; i++)
        paint_side(texels + (size_t)i * side * side, side, &SKY_SIDES[i],
                   wisp_get_image(finder->library, sprites[i], 0));
    return (wisp_material){WISP_MATERIAL_SKY_BOX, side, SIDES * side,
                           .pixels = (const uint8_t *)texels};
}

void textures_hang_sky_box(const BspLoad *load) {
    static const char *const KEYS[] = {"sky", "_sky", "skyname", "_skybox"};
    const char *name = "";
    for (size_t i = 0; !*name && i < COUNT_OF(KEYS); i++)
        name = entity_text(entity_list_world(&load->map->entities), KEYS[i]);
    Mesh *mesh = &load->map->mesh;
    SurfaceList skies = {0};
    for (uint32_t i = 0; *name && i < mesh->surfaces.count; i++)
        if (mesh->materials.items[mesh->surfaces.items[i].material].kind == WISP_MATERIAL_SKY)
            MUST_PUSH(skies, i);
    Finder finder;
    finder_open(&finder, load->map, load->request);
    const wisp_material box = skies.count > 0 ? read_sky_box(&finder, name) : (wisp_material){0};
    finder_close(&finder);
    for (size_t i = 0; box.pixels && i < skies.count; i++)
        mesh->surfaces.items[skies.items[i]].material = (uint32_t)mesh->materials.count;
    if (box.pixels)
        MUST_PUSH(mesh->materials, box);
    free(skies.items);
}
