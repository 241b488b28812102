// Small .map files made of boxes, on a floor at z = 0 that reaches 2,048 units each way.
#ifndef TESTS_PROGRAM_BLOCKS_H
#define TESTS_PROGRAM_BLOCKS_H

#include "tests/program/run.h"

typedef struct Block {
    int min[3], max[3];
    int rise; // how much its top rises from its lowest x to its highest
    bool is_water;
} Block;

// Writes user/maps/yard.map. The player starts at the origin, facing +X. In `entities`, ' stands
// for ".
void save_yard(const Block *blocks, size_t count, const char *entities);

#endif
