#include "sprites/formats/wad.h"

#include "common/allocator.h"
#include "sprites/formats/decoders.h"

enum { ENTRY_BYTES = 16, NAME_BYTES = 8 };

typedef struct WadLump {
    char name[NAME_BYTES + 1];
    Reader data; // failed if the lump lies outside the file
} WadLump;

typedef ARRAY(WadLump) WadLumps;

bool recognize_wad(const Reader *file) {
    return reader_has(file, 0, "IWAD") || reader_has(file, 0, "PWAD");
}

// Returns a failed reader, with the cause in the report, if the directory is not all there.
static Reader find_directory(Reader file, Report *report) {
    read_bytes(&file, 4);
    const uint32_t count = read_u32(&file), offset = read_u32(&file);
    const Reader directory = reader_part(&file, offset, (size_t)count * ENTRY_BYTES);
    if (!file.failed && !directory.failed)
        return directory;
    report_fail(report, WISP_ERROR_DAMAGED, "the directory runs past the end of the file");
    return (Reader){.failed = true};
}

static WadLump read_entry(const Reader *file, Reader *directory) {
    const uint32_t offset = read_u32(directory), size = read_u32(directory);
    const uint8_t *name = read_bytes(directory, NAME_BYTES);
    WadLump lump = {.data = reader_part(file, size ? offset : 0, size)};
    for (size_t i = 0; name && i < NAME_BYTES && name[i]; i++)
        lump.name[i] = (char)(name[i] >= 'a' && name[i] <= 'z' ? name[i] - 'a' + 'A' : name[i]);
    return lump;
}

Reader wad_find_palette(Reader file, Report *report) {
    Reader palette = {0};
    for (Reader directory = find_directory(file, report); reader_left(&directory) > 0;) {
        const WadLump lump = read_entry(&file, &directory);
        if (strcmp(lump.name, PALETTE_LUMP) == 0 && lump.data.size >= PALETTE_BYTES)
            palette = reader_part(&lump.data, 0, PALETTE_BYTES);
    }
    return palette;
}

// Sprites lie between the markers S_START and S_END, which patch WADs may spell SS_START and
// SS_END. A WAD with no markers is listed whole. Returns false if memory runs out.
static bool list_sprite_lumps(const Reader *file, Reader directory, WadLumps *lumps) {
    bool has_markers = false, is_inside = true;
    while (reader_left(&directory) > 0) {
        const WadLump lump = read_entry(file, &directory);
        const char *marker = lump.name + (strncmp(lump.name, "SS_", 3) == 0);
        const bool is_empty = lump.data.size == 0 && !lump.data.failed;
        if (strcmp(marker, "S_START") == 0) {
            lumps->count = has_markers ? lumps->count : 0;
            has_markers = is_inside = true;
        } else if (strcmp(marker, "S_END") == 0) {
            is_inside = false;
        } else if (is_inside && !is_empty && strcmp(lump.name, PALETTE_LUMP) != 0 &&
                   !ARRAY_PUSH(*lumps, lump)) {
            return false;
        }
    }
    return true;
}

static const char *lump_name(const Container *container, size_t index) {
    const WadLump *lumps = container->state;
    return lumps[index].name;
}

static bool read_lump(const Container *container, size_t index, Members *members, Report *report) {
    const WadLump *lump = (const WadLump *)container->state + index;
    if (lump->data.failed)
        return report_fail(report, WISP_ERROR_DAMAGED, "lump %s runs past the end of the file",
                           lump->name);
    return members_add(members, lump->name, lump->data, report);
}

static void close_wad(Container *container) {
    memory_free(container->state);
}

bool wad_open(Reader file, Container *container, Report *report) {
    const Reader directory = find_directory(file, report);
    if (directory.failed)
        return false;
    WadLumps lumps = {0};
    const WadLump palette = {PALETTE_LUMP, wad_find_palette(file, report)};
    if (!list_sprite_lumps(&file, directory, &lumps) ||
        (palette.data.size > 0 && !ARRAY_PUSH(lumps, palette))) {
        memory_free(lumps.items);
        return report_no_memory(report);
    }
    *container = (Container){"WAD", lumps.count, lumps.items, lump_name, read_lump, close_wad};
    return true;
}
