#include "tests/support/wad_builder.h"

void wad_lump(WadPlan *wad, const char *name, Writer data) {
    char padded[9] = "";
    memcpy(padded, name, strlen(name) + 1);
    write_u32(&wad->directory, 12 + (uint32_t)wad->lumps.size);
    write_u32(&wad->directory, (uint32_t)data.size);
    write_bytes(&wad->directory, padded, 8);
    write_bytes(&wad->lumps, data.data, data.size);
    writer_free(&data);
}

void wad_palette(WadPlan *wad) {
    Writer colors = {0};
    for (int i = 0; i < 256; i++)
        write_bytes(&colors, (Rgba[]){wad_color(i)}, 3);
    wad_lump(wad, "PLAYPAL", colors);
}

void wad_patch(WadPlan *wad, const char *name, uint8_t index) {
    Writer patch = {0};
    write_bytes(&patch, (uint8_t[]){8, 0, 10, 0, 2, 0, 7, 0}, 8);
    for (uint32_t x = 0; x < 8; x++)
        write_u32(&patch, x == 0 ? 40 : 41);
    write_u8(&patch, 255);
    for (uint8_t top = 0; top < 10; top += 5) // two posts, each between bytes that mean nothing
        write_bytes(&patch, (uint8_t[]){top, 5, 99, index, index, index, index, index, 99}, 9);
    write_u8(&patch, 255);
    wad_lump(wad, name, patch);
}

Writer wad_end(WadPlan *wad) {
    Writer file = {0};
    write_text(&file, "PWAD");
    write_u32(&file, (uint32_t)wad->directory.size / 16);
    write_u32(&file, 12 + (uint32_t)wad->lumps.size);
    write_bytes(&file, wad->lumps.data, wad->lumps.size);
    write_bytes(&file, wad->directory.data, wad->directory.size);
    writer_free(&wad->lumps);
    writer_free(&wad->directory);
    return file;
}

Writer wad_monster(void) {
    static const char *const names[] = {"MONSC0",   "MONSB1",   "MONSB2B8", "MONSB3B7",
                                        "MONSB4B6", "MONSB5",   "MONSA1",   "MONSA2A8",
                                        "MONSA3A7", "MONSA4A6", "MONSA5",   "ITEMA0"};
    WadPlan wad = {0};
    wad_palette(&wad);
    wad_patch(&wad, "WALLA1", 0); // outside the markers, and so no sprite
    wad_lump(&wad, "S_START", (Writer){0});
    for (size_t i = 0; i < COUNT_OF(names); i++)
        wad_patch(&wad, names[i], (uint8_t)(10 * (names[i][4] - 'A') + names[i][5] - '0'));
    wad_lump(&wad, "S_END", (Writer){0});
    return wad_end(&wad);
}
