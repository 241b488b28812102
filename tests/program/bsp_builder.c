#include "tests/program/bsp_builder.h"

#include <stddef.h>

enum {
    ENTITIES,
    PLANES,
    TEXTURES,
    VERTICES,
    VISIBILITY,
    NODES,
    TEXINFO,
    FACES,
    LIGHTING,
    CLIPNODES,
    LEAVES,
    MARKS,
    EDGES,
    FACE_EDGES,
    MODELS,
    LUMPS
};
enum {
    TEXELS = 32,
    SMALLER_MIPS = 16 * 16 + 8 * 8 + 4 * 4,
    LUXELS = 5 * 9,
    SOLID = -2,
    EMPTY = -1,
    WATER = -3
};

#define PUT(lump, write, Type, ...)                                                                \
    do {                                                                                           \
        const Type values[] = {__VA_ARGS__};                                                       \
        for (size_t v = 0; v < sizeof values / sizeof *values; v++)                                \
            write(lump, values[v]);                                                                \
    } while (0)
#define FLOATS(lump, ...) PUT(lump, write_f32, float, __VA_ARGS__)
#define INTS(lump, ...) PUT(lump, write_u32, int32_t, __VA_ARGS__)
#define INDEXES(lump, ...)                                                                         \
    PUT(lump, (plan->version == VERSION_BSP2 ? write_u32 : write_u16), int32_t, __VA_ARGS__)
#define EVERYWHERE -64, -64, -64, 64, 64, 512

static void add_extent(Writer *lump, const BspPlan *plan) {
    if (plan->version == VERSION_BSP2)
        FLOATS(lump, EVERYWHERE);
    else
        INDEXES(lump, EVERYWHERE);
}

static void add_texture(Writer *lump, const BspPlan *plan, const char *name, uint8_t left,
                        uint8_t right) {
    char padded[16] = {0};
    for (size_t i = 0; name[i]; i++)
        padded[i] = name[i];
    write_bytes(lump, padded, sizeof padded);
    INTS(lump, TEXELS, TEXELS, plan->names_only ? 0 : 40, 0, 0, 0);
    for (int i = 0; i < TEXELS * TEXELS; i++)
        write_u8(lump, i % TEXELS < TEXELS / 2 ? left : right);
    write_bytes(lump, (uint8_t[SMALLER_MIPS + 2]){0}, SMALLER_MIPS + 2);
    // Only Half-Life's format has a palette. In the others these bytes are unused.
    for (uint32_t i = 0; i < 256; i++)
        write_bytes(lump, (uint8_t[]){(uint8_t)i, 0, plan->version == VERSION_HALF_LIFE ? 255 : 0},
                    3);
}

// The corners run clockwise, seen from above. Edge 0 is never used, as it has no negative.
static void add_slab(Writer *lumps, const BspPlan *plan, int32_t number, float least_x,
                     float most_x, float reach, float z) {
    FLOATS(&lumps[VERTICES], least_x, -reach, z, least_x, reach, z, most_x, reach, z, most_x,
           -reach, z);
    for (int32_t i = 0; i < 4; i++) {
        const int32_t from = 4 * number + i, to = 4 * number + (i + 1) % 4;
        INDEXES(&lumps[EDGES], i % 2 ? to : from, i % 2 ? from : to);
        INTS(&lumps[FACE_EDGES], i % 2 ? -(from + 1) : from + 1);
    }
    FLOATS(&lumps[TEXINFO], 1, 0, 0, 0, 0, -1, 0, 0);
    INTS(&lumps[TEXINFO], number, number == 2);
    INDEXES(&lumps[FACES], 0, 0);
    INTS(&lumps[FACES], 4 * number);
    INDEXES(&lumps[FACES], 4, number);
}

static void add_faces(Writer *lumps, const BspPlan *plan) {
    INDEXES(&lumps[EDGES], 0, 0);
    for (int32_t i = 0; i < 2; i++) {
        add_slab(lumps, plan, i, i ? 0 : -64, i ? 64 : 0, 64, 0);
        write_bytes(&lumps[FACES], (uint8_t[]){i ? plan->style : 0, 255, 255, 255}, 4);
        const int32_t channels = plan->version == VERSION_HALF_LIFE ? 3 : 1;
        INTS(&lumps[FACES], i * LUXELS * channels);
        for (int k = 0; (plan->light[0] || plan->light[1]) && k < LUXELS; k++)
            write_bytes(&lumps[LIGHTING],
                        (uint8_t[]){plan->light[i], plan->light[i], plan->light[i] / 2},
                        (size_t)channels);
    }
    add_slab(lumps, plan, 2, -16, 16, 16, 8);
    INTS(&lumps[FACES], -1, -1);
}

static void add_tree(Writer *lumps, const BspPlan *plan) {
    FLOATS(&lumps[PLANES], 0, 0, 1, 0, 0, 1, 0, 0, 0, 0);
    INTS(&lumps[NODES], 0);
    INDEXES(&lumps[NODES], 1, plan->has_pool ? -4 : -1);
    add_extent(&lumps[NODES], plan);
    INDEXES(&lumps[NODES], 0, 2);
    INTS(&lumps[NODES], 1);
    INDEXES(&lumps[NODES], -3, -2);
    add_extent(&lumps[NODES], plan);
    INDEXES(&lumps[NODES], 0, 0);
    for (int32_t i = 0; i < 4; i++) {
        INTS(&lumps[LEAVES], i == 3 ? WATER : i ? EMPTY : SOLID, i - 1);
        add_extent(&lumps[LEAVES], plan);
        INDEXES(&lumps[LEAVES], i == 2, i == 1 || i == 2);
        INTS(&lumps[LEAVES], 0);
    }
    INDEXES(&lumps[MARKS], 0, 1);
    for (int32_t i = 0; i < 2; i++) {
        write_u8(&lumps[VISIBILITY],
                 (plan->leaves_are_blind ? 1U << i : 3) | (plan->sees_pool ? 4 : 0));
        FLOATS(&lumps[PLANES], 0, 0, 1, (plan->version == VERSION_HALF_LIFE ? 36 : 24) + 8 * i, 0);
        INTS(&lumps[CLIPNODES], 2 + i);
        INDEXES(&lumps[CLIPNODES], EMPTY, SOLID);
        FLOATS(&lumps[MODELS], EVERYWHERE, 0, 0, 0);
        INTS(&lumps[MODELS], 0, i, 0, 0, 3, 2 * i, 2 - i);
    }
}

Writer build_bsp(BspPlan plan) {
    Writer lumps[LUMPS] = {{0}};
    write_format(&lumps[ENTITIES], "{\n\"classname\" \"worldspawn\" %s\n}\n%s",
                 plan.world_keys ? plan.world_keys : "", plan.entities ? plan.entities : "");
    write_u8(&lumps[ENTITIES], 0);
    INTS(&lumps[TEXTURES], 3, 16, 16 + 40 + TEXELS * TEXELS + SMALLER_MIPS + 2 + 768, -1);
    add_texture(&lumps[TEXTURES], &plan, plan.first_texture ? plan.first_texture : "stone",
                INDEX_GRAY, INDEX_WHITE);
    const bool is_plain = !plan.second_indexes[0] && !plan.second_indexes[1];
    add_texture(&lumps[TEXTURES], &plan, plan.second_texture ? plan.second_texture : "stone",
                is_plain ? INDEX_GRAY : plan.second_indexes[0],
                is_plain ? INDEX_GRAY : plan.second_indexes[1]);
    add_faces(lumps, &plan);
    add_tree(lumps, &plan);
    if (plan.is_blue_shift) {
        const Writer planes = lumps[PLANES];
        lumps[PLANES] = lumps[ENTITIES];
        lumps[ENTITIES] = planes;
    }

    Writer file = {0};
    write_bytes(&file, (const char *[]){"\35\0\0", "BSP2", "\36\0\0"}[plan.version], 4);
    for (size_t i = 0, offset = 4 + 8 * LUMPS; i < LUMPS; offset += lumps[i++].size)
        INTS(&file, (int32_t)offset, (int32_t)lumps[i].size);
    for (size_t i = 0; i < LUMPS; i++) {
        write_bytes(&file, lumps[i].data, lumps[i].size);
        writer_free(&lumps[i]);
    }
    return file;
}

Writer build_texture_wad(BspPlan plan) {
    const bool is_half_life = plan.version == VERSION_HALF_LIFE;
    Writer texture = {0}, file = {0};
    add_texture(&texture, &plan, plan.second_texture, plan.second_indexes[0],
                plan.second_indexes[1]);
    write_text(&file, is_half_life ? "WAD3" : "WAD2");
    INTS(&file, 1, 12 + (int32_t)texture.size);
    write_bytes(&file, texture.data, texture.size);
    INTS(&file, 12, (int32_t)texture.size, (int32_t)texture.size, is_half_life ? 'C' : 'D');
    write_bytes(&file, texture.data, 16);
    writer_free(&texture);
    return file;
}
