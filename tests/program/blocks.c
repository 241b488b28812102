#include "tests/program/blocks.h"

// Each face is a point on it and two steps along it, ordered so that its normal points outwards.
static void write_block(Writer *map, Block block) {
    const int *a = block.min, *b = block.max;
    const int faces[6][3][3] = {
        {{a[0], 0, 0}, {0, 1, 0}, {0, 0, 1}},
        {{b[0], 0, 0}, {0, 0, 1}, {0, 1, 0}},
        {{0, a[1], 0}, {0, 0, 1}, {1, 0, 0}},
        {{0, b[1], 0}, {1, 0, 0}, {0, 0, 1}},
        {{0, 0, a[2]}, {1, 0, 0}, {0, 1, 0}},
        {{a[0], 0, b[2]}, {0, 1, 0}, {b[0] - a[0], 0, block.rise}},
    };
    write_text(map, "{\n");
    for (int face = 0; face < 6; face++) {
        const int *at = faces[face][0];
        write_format(map, "( %d %d %d ) ", at[0], at[1], at[2]);
        for (int step = 1; step < 3; step++)
            write_format(map, "( %d %d %d ) ", at[0] + faces[face][step][0],
                         at[1] + faces[face][step][1], at[2] + faces[face][step][2]);
        write_format(map, "%s 0 0 0 1 1\n", block.is_water ? "*pool" : "plain");
    }
    write_text(map, "}\n");
}

void save_yard(const Block *blocks, size_t count, const char *entities) {
    Writer map = {0};
    write_text(&map, "{\n'classname' 'worldspawn'\n");
    write_block(&map, (Block){.min = {-2048, -2048, -16}, .max = {2048, 2048, 0}});
    for (size_t i = 0; i < count; i++)
        write_block(&map, blocks[i]);
    write_format(&map, "}\n{\n'classname' 'info_player_start'\n'origin' '0 0 24'\n}\n%s", entities);
    save_quoted("user/maps/yard.map", writer_text(&map));
    save_square("user/textures/plain.png", RGB(200, 200, 200));
    save_square("user/textures/#pool.png", BLUE);
    writer_free(&map);
}
