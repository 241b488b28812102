#include "sprites/formats/wad_lumps.h"

#include <stdlib.h>

enum { HEADER_BYTES = 12, ENTRY_BYTES = 16, NAME_BYTES = 8, PALETTE_BYTES = 768 };

bool lump_pose(const Lump *lump, size_t half, Pose *pose) {
    static const char views[] = "192A3B4C5D6E7F8G0";
    const char *letters = lump->name + PREFIX_LETTERS + 2 * half;
    const char *view =
        strlen(lump->name) >= PREFIX_LETTERS + 2 * half + 2 ? strchr(views, letters[1]) : NULL;
    // A backslash cannot be in a file's name, so editors write it as ^.
    *pose =
        (Pose){(letters[0] == '^' ? '\\' : letters[0]) - 'A', view ? (int32_t)(view - views) : 0};
    return view && pose->letter >= 0 && pose->letter < FRAME_LETTERS;
}

static Lump read_entry(const Reader *file, Reader *directory) {
    const uint32_t offset = read_u32(directory), size = read_u32(directory);
    const uint8_t *name = read_bytes(directory, NAME_BYTES);
    Lump lump = {.data = reader_part(file, size ? offset : 0, size)};
    for (size_t i = 0; name && i < NAME_BYTES && name[i]; i++)
        lump.name[i] = (char)(name[i] >= 'a' && name[i] <= 'z' ? name[i] - 'a' + 'A' : name[i]);
    return lump;
}

static bool is_named_like_a_sprite(const Lump *lump) {
    Pose pose;
    return lump_pose(lump, 0, &pose) && (strlen(lump->name) == 6 || lump_pose(lump, 1, &pose)) &&
           (lump->data.size > 0 || lump->data.failed);
}

// Sprites lie between S_START and S_END. A patch WAD that has no markers is searched whole.
bool wad_read(Reader file, Wad *wad, Report *report) {
    read_bytes(&file, 4);
    const uint32_t count = read_u32(&file), offset = read_u32(&file);
    Reader directory = reader_part(&file, offset, (size_t)count * ENTRY_BYTES);
    if (file.failed || directory.failed)
        return report_fail(report, WISP_ERROR_DAMAGED,
                           "the directory runs past the end of the file");
    bool has_markers = false, is_inside = true;
    for (uint32_t i = 0; i < count; i++) {
        const Lump lump = read_entry(&file, &directory);
        const char *marker = lump.name + (strncmp(lump.name, "SS_", 3) == 0);
        if (strcmp(marker, "S_START") == 0) {
            wad->sprites.count = has_markers ? wad->sprites.count : 0;
            has_markers = is_inside = true;
        } else if (strcmp(marker, "S_END") == 0) {
            is_inside = false;
        } else if (strcmp(lump.name, "PLAYPAL") == 0 && lump.data.size >= PALETTE_BYTES) {
            wad->palette = reader_part(&lump.data, 0, PALETTE_BYTES);
        } else if (is_inside && is_named_like_a_sprite(&lump) && !ARRAY_PUSH(wad->sprites, lump)) {
            return report_no_memory(report);
        }
    }
    return true;
}

static void write_lump(Writer *data, Writer *directory, const Lump *lump) {
    write_u32(directory, (uint32_t)(HEADER_BYTES + data->size));
    write_u32(directory, (uint32_t)lump->data.size);
    write_bytes(directory, lump->name, NAME_BYTES);
    write_bytes(data, lump->data.data, lump->data.size);
}

static bool gather(const Wad *wad, const char *prefix, Writer *data, Writer *directory,
                   Report *report) {
    for (size_t i = 0; strlen(prefix) == PREFIX_LETTERS && i < wad->sprites.count; i++) {
        const Lump *lump = &wad->sprites.items[i];
        if (!text_starts_with_nocase(lump->name, prefix))
            continue;
        if (lump->data.failed)
            return report_fail(report, WISP_ERROR_DAMAGED, "lump %s runs past the end of the file",
                               lump->name);
        if (data->size + lump->data.size > MAX_FILE_BYTES) // lumps may overlap
            return report_fail(report, WISP_ERROR_LIMIT, "its lumps are over the limit of 256 MiB");
        write_lump(data, directory, lump);
    }
    if (directory->size == 0 && !directory->failed)
        return report_fail(
            report, WISP_ERROR_NOT_FOUND,
            "the WAD has no sprite \"%.20s\"; `wisp info` on it lists those there are", prefix);
    write_lump(data, directory, &(Lump){"PLAYPAL", wad->palette});
    return true;
}

bool wad_extract(Reader file, const char *prefix, Writer *out, Report *report) {
    Wad wad = {0};
    Writer data = {0}, directory = {0};
    bool extracted =
        wad_read(file, &wad, report) && gather(&wad, prefix, &data, &directory, report);
    write_text(out, "PWAD");
    write_u32(out, (uint32_t)(directory.size / ENTRY_BYTES));
    write_u32(out, (uint32_t)(HEADER_BYTES + data.size));
    write_bytes(out, data.data, data.size);
    write_bytes(out, directory.data, directory.size);
    if (extracted && (data.failed || directory.failed || out->failed))
        extracted = report_no_memory(report);
    writer_free(&data);
    writer_free(&directory);
    free(wad.sprites.items);
    return extracted;
}
