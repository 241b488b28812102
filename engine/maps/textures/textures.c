#include "engine/maps/textures/textures.h"

#include <assert.h>

enum { FIRST_FULLBRIGHT = 224, FENCE_HOLE = 255, SKY_HOLE = 0, CHECKER_SIDE = 32 };
enum { MAX_TEXTURE_SIDE = 8192, MAX_TEXELS = 1 << 27, MAX_NAMES_IN_A_WARNING = 12 };

static const struct ToolTexture {
    const char *name;
    TextureRole role;
} TOOL_TEXTURES[] = {
    {"clip", ROLE_CLIP},      {"playerclip", ROLE_CLIP},    {"skip", ROLE_SKIP},
    {"null", ROLE_SKIP},      {"nodraw", ROLE_SKIP},        {"caulk", ROLE_SKIP},
    {"bevel", ROLE_SKIP},     {"trigger", ROLE_TOOL_ONLY},  {"aaatrigger", ROLE_TOOL_ONLY},
    {"hint", ROLE_TOOL_ONLY}, {"hintskip", ROLE_TOOL_ONLY}, {"origin", ROLE_TOOL_ONLY},
};

// Quake starts a liquid's name with *, and Half-Life with !. Some systems forbid * in a file's
// name, so # means the same.
static TextureRole role_of(const char *name) {
    for (size_t i = 0; i < COUNT_OF(TOOL_TEXTURES); i++)
        if (text_equal_nocase(name, TOOL_TEXTURES[i].name))
            return TOOL_TEXTURES[i].role;
    if (*name && strchr("*#!", *name))
        return text_starts_with_nocase(name + 1, "lava")    ? ROLE_LAVA
               : text_starts_with_nocase(name + 1, "slime") ? ROLE_SLIME
               : text_starts_with_nocase(name + 1, "tele")  ? ROLE_TELEPORT
                                                            : ROLE_WATER;
    return text_starts_with_nocase(name, "sky") ? ROLE_SKY : *name == '{' ? ROLE_FENCE : ROLE_WALL;
}

static wisp_material_kind kind_of(TextureRole role) {
    return role >= ROLE_WATER && role <= ROLE_TELEPORT ? WISP_MATERIAL_LIQUID
           : role == ROLE_SKY                          ? WISP_MATERIAL_SKY
           : role == ROLE_FENCE                        ? WISP_MATERIAL_FENCE
                                                       : WISP_MATERIAL_LIT;
}

void textures_add(const BspLoad *load, const char *name) {
    assert(load->bsp->textures.count == load->map->mesh.materials.count);
    BspTexture texture = {.name = string_copy(name), .role = role_of(text_base_name(name))};
    texture.is_hidden =
        texture.role >= ROLE_SKIP ||
        (kind_of(texture.role) == WISP_MATERIAL_LIQUID && text_ends_with_nocase(name, "skip"));
    MUST(index_push(&load->bsp->texture_names, name_key(name)));
    MUST_PUSH(load->bsp->textures, texture);
    MUST_PUSH(load->map->mesh.materials, (wisp_material){0});
}

size_t textures_find(const Bsp *bsp, const char *name) {
    return index_find(&bsp->texture_names, name_key(name));
}

size_t textures_find_or_add(const BspLoad *load, const char *name) {
    const size_t found = textures_find(load->bsp, name);
    if (found != INDEX_NONE || load->bsp->textures.count == MAX_TEXTURES)
        return found;
    textures_add(load, name);
    return load->bsp->textures.count - 1;
}

Rgba *textures_allocate(BspLoad *load, const BspTexture *texture, uint32_t width, uint32_t height) {
    load->texels += (uint64_t)width * height;
    if (MAX(width, height) > MAX_TEXTURE_SIDE || load->texels > MAX_TEXELS) {
        bsp_load_fail(load, "texture \"%s\" is over the limit of %d a side or %d texels in all",
                      texture->name, MAX_TEXTURE_SIDE, MAX_TEXELS);
        return NULL;
    }
    Rgba *texels = calloc((size_t)width * height, sizeof *texels);
    if (!texels)
        bsp_load_fail(load, "out of memory");
    return texels;
}

Rgba *textures_add_frame(BspLoad *load, uint32_t index, uint32_t *material, uint32_t width,
                         uint32_t height) {
    BspTexture *texture = &load->bsp->textures.items[index];
    Mesh *mesh = &load->map->mesh;
    Rgba *texels = textures_allocate(load, texture, width, height);
    if (!texels)
        return NULL;
    wisp_material frame = {kind_of(texture->role), (int32_t)width, (int32_t)height,
                           .pixels = (const uint8_t *)texels};
    if (mesh->materials.items[index].pixels) {
        frame.next_frame = 1 + index;
        mesh->materials.items[*material].next_frame = 1 + (uint32_t)mesh->materials.count;
        *material = (uint32_t)mesh->materials.count;
        MUST_PUSH(mesh->materials, frame);
    } else {
        *material = index;
        mesh->materials.items[index] = frame;
    }
    if (texture->size[0] == 0) {
        texture->size[0] = width;
        texture->size[1] = height;
    }
    return texels;
}

bool textures_paint_miptex(BspLoad *load, uint32_t index, const Miptex *miptex) {
    const wisp_material_kind kind = kind_of(load->bsp->textures.items[index].role);
    if (kind == WISP_MATERIAL_SKY && (miptex->palette || miptex->width < 2))
        // Half-Life's sky texture only marks where the sky is
        return true;
    Rgba *texels =
        textures_add_frame(load, index, &(uint32_t){index}, miptex->width, miptex->height);
    Rgba colors[256];
    for (size_t i = 0; i < COUNT_OF(colors); i++) {
        const uint8_t *rgb = (miptex->palette ? miptex->palette : load->request->palette) + 3 * i;
        const bool glows = i >= FIRST_FULLBRIGHT && !miptex->palette;
        colors[i] = (Rgba){rgb[0], rgb[1], rgb[2], kind == WISP_MATERIAL_LIT && !glows ? 0 : 255};
    }
    if (kind == WISP_MATERIAL_FENCE)
        colors[FENCE_HOLE] = (Rgba){0};
    for (size_t i = 0; texels && i < (size_t)miptex->width * miptex->height; i++) {
        const bool is_hole = kind == WISP_MATERIAL_SKY && miptex->indexes[i] == SKY_HOLE &&
                             i % miptex->width < miptex->width / 2;
        texels[i] = is_hole ? (Rgba){0} : colors[miptex->indexes[i]];
    }
    return texels != NULL;
}

// A texture named "sky" that has no image is plain blue, as a checker would fill half of the view.
static bool paint_checker(BspLoad *load, uint32_t index) {
    static const Rgba PLAIN_SKY = {112, 140, 178, 255};
    BspTexture *texture = &load->bsp->textures.items[index];
    const bool is_plain =
        texture->role == ROLE_SKY && text_equal_nocase(text_base_name(texture->name), "sky");
    texture->is_missing = !is_plain && !texture->is_hidden;
    texture->size[0] = texture->size[1] = CHECKER_SIDE;
    Rgba *texels = textures_add_frame(load, index, &(uint32_t){index}, CHECKER_SIDE, CHECKER_SIDE);
    const uint8_t alpha = kind_of(texture->role) == WISP_MATERIAL_LIT ? 0 : 255;
    for (int32_t i = 0; texels && i < CHECKER_SIDE * CHECKER_SIDE; i++) {
        const bool is_left = i % CHECKER_SIDE < CHECKER_SIDE / 2;
        const uint8_t gray = is_left == (i / CHECKER_SIDE < CHECKER_SIDE / 2) ? 144 : 80;
        texels[i] = is_plain ? PLAIN_SKY : (Rgba){gray, gray, gray, alpha};
    }
    return texels != NULL;
}

char *texture_later_frame(const char *name, int steps) {
    const char *base = text_base_name(name);
    if (base[0] != '+' || base[1] < '0' || base[1] > '9')
        return NULL;
    return string_format("%.*s+%d%s", (int)(base - name), name,
                         (base[1] - '0' + steps) % NUMBERED_FRAMES, base + 2);
}

// Links +0lava to +1lava and so on, in a loop. The frames from +a on belong to an entity that has
// been triggered, so they are not linked.
static void link_frame(const BspLoad *load, uint32_t index) {
    size_t next = INDEX_NONE;
    for (int steps = 1; next == INDEX_NONE && steps < NUMBERED_FRAMES; steps++) {
        char *name = texture_later_frame(load->bsp->textures.items[index].name, steps);
        next = name ? textures_find(load->bsp, name) : INDEX_NONE;
        free(name);
    }
    if (next != INDEX_NONE)
        load->map->mesh.materials.items[index].next_frame = 1 + (uint32_t)next;
}

bool textures_complete(BspLoad *load) {
    for (uint32_t i = 0; i < load->bsp->textures.count; i++) {
        if (!load->map->mesh.materials.items[i].pixels && !paint_checker(load, i))
            return false;
        link_frame(load, i);
    }
    return true;
}

void textures_warn_of_missing(const BspLoad *load) {
    const Mesh *mesh = &load->map->mesh;
    Strings names = {0};
    for (size_t i = 0; i < mesh->surfaces.count; i++) {
        const wisp_surface *surface = &mesh->surfaces.items[i];
        if (surface->index_count == 0 || surface->material >= load->bsp->textures.count)
            continue;
        BspTexture *texture = &load->bsp->textures.items[surface->material];
        if (texture->is_missing) {
            MUST_PUSH(names, string_copy(*texture->name ? texture->name
                                                        : "(some that its compiler left out)"));
            texture->is_missing = false;
        }
    }
    strings_sort_unique(&names);
    Writer list = {0};
    for (size_t i = 0; i < MIN(names.count, MAX_NAMES_IN_A_WARNING); i++)
        write_format(&list, "%s%s", i > 0 ? ", " : "", names.items[i]);
    if (names.count > MAX_NAMES_IN_A_WARNING)
        write_format(&list, " and %zu more", names.count - MAX_NAMES_IN_A_WARNING);
    if (names.count > 0)
        log_warning(load->request->log, "%s: a checker stands in for missing textures: %s",
                    load->map->name, writer_text(&list));
    writer_free(&list);
    strings_free(&names);
}
