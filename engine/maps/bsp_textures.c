// A BSP's textures as materials. A texture's name decides its kind.
#include "engine/maps/bsp.h"

enum {
    NAME_BYTES = 16,
    FIRST_FULLBRIGHT = 224,
    FENCE_HOLE = 255,
    SKY_HOLE = 0,
    CHECKER_SIDE = 32,
    LARGEST_SIDE = 8192,
    MOST_TEXTURES = 65536,
    MOST_TEXELS = 1 << 27,
};

typedef struct TextureName {
    char text[NAME_BYTES + 1];
    uint32_t material;
} TextureName;

static wisp_material_kind kind_of(const BspLoad *load, const char *name, uint32_t width) {
    const bool is_half_life = load->bsp->format == BSP_HALF_LIFE;
    if (text_starts_with(name, "sky") && width >= 2)
        return WISP_MATERIAL_SKY;
    if (name[0] == '*' || (is_half_life && name[0] == '!'))
        return WISP_MATERIAL_LIQUID;
    return name[0] == '{' ? WISP_MATERIAL_FENCE : WISP_MATERIAL_LIT;
}

static Rgba texel_of(const BspLoad *load, const wisp_material *material, const uint8_t *palette,
                     uint8_t index, int32_t x) {
    const bool is_near_sky = material->kind == WISP_MATERIAL_SKY && x < material->width / 2;
    if ((is_near_sky && index == SKY_HOLE) ||
        (material->kind == WISP_MATERIAL_FENCE && index == FENCE_HOLE))
        return (Rgba){0};
    const uint8_t *rgb = palette + (size_t)3 * index;
    const bool glows = index >= FIRST_FULLBRIGHT && load->bsp->format != BSP_HALF_LIFE;
    return (Rgba){rgb[0], rgb[1], rgb[2], material->kind == WISP_MATERIAL_LIT && !glows ? 0 : 255};
}

// Without indexes it is the checker.
static bool add_material(const BspLoad *load, wisp_material material, const uint8_t *indexes,
                         const uint8_t *palette) {
    if (!indexes)
        material = (wisp_material){.width = CHECKER_SIDE, .height = CHECKER_SIDE};
    Rgba *texels = calloc((size_t)material.width * material.height, sizeof *texels);
    material.pixels = (const uint8_t *)texels;
    if (!texels || !ARRAY_PUSH(load->map->mesh.materials, material)) {
        free(texels);
        return bsp_fail(load, "out of memory");
    }
    for (int32_t y = 0; y < material.height; y++) {
        for (int32_t x = 0; x < material.width; x++) {
            const uint8_t gray = (x < CHECKER_SIDE / 2) == (y < CHECKER_SIDE / 2) ? 144 : 80;
            *texels++ = indexes ? texel_of(load, &material, palette, *indexes++, x)
                                : (Rgba){gray, gray, gray, 0};
        }
    }
    return true;
}

static bool read_texture(const BspLoad *load, uint32_t index, int32_t offset,
                         const uint8_t *palette, TextureName *kept_name, uint64_t *texels) {
    const Reader *lump = &load->texture_lump;
    if (offset < 0) // the compiler did not find it
        return add_material(load, (wisp_material){0}, NULL, palette);
    Reader header = reader_part(lump, (size_t)offset, NAME_BYTES + 12);
    const uint8_t *name_bytes = read_bytes(&header, NAME_BYTES);
    const uint32_t width = read_u32(&header), height = read_u32(&header);
    const uint32_t start = read_u32(&header);
    if (!name_bytes)
        return bsp_fail(load, "texture %u runs past the end of the textures lump", index);
    if (width == 0 || height == 0 || start == 0) // it is in a WAD
        return add_material(load, (wisp_material){0}, NULL, palette);

    char *name = kept_name->text;
    memcpy(name, name_bytes, NAME_BYTES);
    *texels += (uint64_t)width * height;
    if (MAX(width, height) > LARGEST_SIDE || *texels > MOST_TEXELS)
        return bsp_fail(load, "texture \"%s\" is over the limit of %d a side or %d texels in all",
                        name, LARGEST_SIDE, MOST_TEXELS);
    const Reader indexes = reader_part(lump, (size_t)offset + start, (size_t)width * height);
    if (load->bsp->format == BSP_HALF_LIFE) // past its four mip levels and a count of colours
        palette = reader_part(lump, (size_t)offset + start + indexes.size / 64 * 85 + 2, 768).data;
    if (indexes.failed || !palette)
        return bsp_fail(load, "texture \"%s\" runs past the end of the textures lump", name);
    const wisp_material material = {
        .kind = kind_of(load, name, width), .width = (int32_t)width, .height = (int32_t)height};
    return add_material(load, material, indexes.data, palette);
}

static bool is_frame(const TextureName *name) {
    return name->text[0] == '+' && name->text[1] >= '0' && name->text[1] <= '9';
}

// By what follows the digit, and then by the digit.
static int compare_frames(const void *first, const void *second) {
    const TextureName *a = first, *b = second;
    const int order = text_compare(a->text + 2, b->text + 2);
    return order ? order : a->text[1] - b->text[1];
}

// +0lava, +1lava and so on make a ring. Those from +a on are for an entity that has been used.
// The names are left out of order.
static void link_frames(wisp_material *materials, TextureName *names, uint32_t count) {
    size_t frames = 0;
    for (uint32_t i = 0; i < count; i++) {
        names[i].material = i;
        if (is_frame(&names[i]))
            names[frames++] = names[i];
    }
    qsort(names, frames, sizeof *names, compare_frames);
    for (size_t i = 0, first = 0; i < frames; i++) {
        const bool is_last =
            i + 1 == frames || !text_equal(names[i].text + 2, names[i + 1].text + 2);
        materials[names[i].material].next_frame = 1 + names[is_last ? first : i + 1].material;
        first = is_last ? i + 1 : first;
    }
}

bool bsp_make_materials(BspLoad *load) {
    const uint8_t *palette = load->request->palette;
    Reader offsets = load->texture_lump;
    const uint32_t count = read_u32(&offsets);
    if (count > reader_left(&offsets) / 4 || count > MOST_TEXTURES)
        return bsp_fail(load, "the textures lump claims %u textures, more than it can hold", count);
    uint64_t texels = 0;
    TextureName *names = must(calloc(count + 1, sizeof *names));
    bool made = true;
    for (uint32_t i = 0; made && i < count; i++)
        made = read_texture(load, i, read_i32(&offsets), palette, &names[i], &texels);
    if (made)
        link_frames(load->map->mesh.materials.items, names, count);
    free(names);
    return made && add_material(load, (wisp_material){0}, NULL, palette);
}
