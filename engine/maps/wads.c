#include "engine/maps/wads.h"

enum { MOST_WADS = 128, MOST_LUMPS = 1 << 18, MOST_MIB = 512, WAD_ENTRY_BYTES = 32 };

struct WadLump {
    const char *wad;
    Reader data;
    bool has_palette;
};

bool miptex_read(Reader from, bool has_palette, Miptex *miptex) {
    *miptex = (Miptex){.name = ""};
    const uint8_t *name = read_bytes(&from, MIPTEX_NAME_BYTES);
    const uint32_t width = read_u32(&from), height = read_u32(&from), start = read_u32(&from);
    if (!name || from.failed)
        return false;
    memcpy(miptex->name, name, MIPTEX_NAME_BYTES);
    if (width == 0 || height == 0)
        return true;
    miptex->width = width;
    miptex->height = height;
    if (start == 0)
        return true;
    const size_t size = (size_t)width * height;
    miptex->indexes = reader_part(&from, start, size).data;
    if (miptex->indexes && has_palette) // past its four mip levels and a count of colours
        miptex->palette = reader_part(&from, start + size / 64 * 85 + 2, 768).data;
    return miptex->indexes && (miptex->palette || !has_palette);
}

// Null, or why it cannot be used.
static const char *index_wad(Wads *wads, const char *name, Reader file) {
    enum { TYPE_HALF_LIFE = 'C', TYPE_QUAKE = 'D' };
    const bool is_half_life = reader_has(&file, 0, "WAD3");
    const bool is_wad = is_half_life || reader_has(&file, 0, "WAD2");
    read_bytes(&file, 4);
    const uint32_t count = read_u32(&file), start = read_u32(&file);
    const Reader directory = reader_part(&file, start, (size_t)count * WAD_ENTRY_BYTES);
    if (!is_wad)
        return "not a WAD2 or WAD3 file";
    if (file.failed || directory.failed)
        return "its directory is damaged";
    if (count > MOST_LUMPS - wads->lumps.count)
        return "the map's WADs are over the limit of 262144 textures";
    if (wads->bytes + file.size > (size_t)MOST_MIB << 20)
        return "the map's WADs are over the limit of 512 MiB";
    for (size_t i = 0; i < count; i++) {
        Reader entry = reader_part(&directory, i * WAD_ENTRY_BYTES, WAD_ENTRY_BYTES);
        const uint32_t offset = read_u32(&entry), size = read_u32(&entry);
        const WadLump lump = {
            .wad = name, .data = reader_part(&file, offset, size), .has_palette = is_half_life};
        read_u32(&entry); // its size when unpacked, though none is packed
        const uint8_t type = read_u8(&entry);
        char texture[MIPTEX_NAME_BYTES + 1] = "";
        memcpy(texture, entry.data + WAD_ENTRY_BYTES - MIPTEX_NAME_BYTES, MIPTEX_NAME_BYTES);
        if ((type == TYPE_QUAKE || type == TYPE_HALF_LIFE) && !wads_have(wads, texture)) {
            MUST_PUSH(wads->lumps, lump);
            MUST(index_push(&wads->names, name_key(texture)));
        }
    }
    return NULL;
}

static void read_wad(Wads *wads, const char *name) {
    const Finder *finder = wads->finder;
    wisp_file file;
    if (!map_read_source(finder->map, finder->request, name, &file))
        return;
    const char *fault = index_wad(wads, name, reader_over(file.data, file.size));
    if (fault) {
        log_warning(finder->request->log, "%s: %s", name, fault);
        map_note_damage(finder->map, name);
        free((void *)file.data);
        return;
    }
    wads->bytes += file.size;
    MUST_PUSH(wads->files, file);
}

// `path` is as it was on the mapper's disk.
static void open_wad(Wads *wads, const char *path) {
    static const char *const FOLDERS[] = {"", "wads/", "textures/", "gfx/"};
    const char *base = text_base_name(path);
    const char *name = base == path || strchr(path, ':') ? NULL : finder_find(wads->finder, path);
    for (size_t i = 0; !name && i < COUNT_OF(FOLDERS); i++) {
        char *wanted = string_format("%s%s%s", FOLDERS[i], base, strchr(base, '.') ? "" : ".wad");
        name = finder_find(wads->finder, wanted);
        free(wanted);
    }
    if (name)
        read_wad(wads, name);
    else
        log_warning(wads->finder->request->log,
                    "%s: %s is neither beside the map nor on the search path",
                    wads->finder->map->name, base);
}

Wads wads_open(Finder *finder) {
    Wads wads = {.finder = finder};
    const Dictionary *world = entity_list_world(&finder->map->entities);
    const char *list = entity_text(world, entity_key(world, "wad", "_wad"));
    Strings paths = {0};
    for (size_t length; *(list += strspn(list, "; ")) && paths.count < MOST_WADS; list += length) {
        length = strcspn(list, ";");
        char *path = string_prefix(list, length);
        for (char *end = path + length; end[-1] == ' ';)
            *--end = '\0';
        bool is_new = *text_base_name(path);
        for (size_t i = 0; i < paths.count; i++)
            is_new &= !text_equal_nocase(text_base_name(paths.items[i]), text_base_name(path));
        if (is_new)
            open_wad(&wads, path);
        MUST_PUSH(paths, path);
    }
    if (*list)
        log_warning(finder->request->log, "%s: it names more WADs than the limit of %d",
                    finder->map->name, MOST_WADS);
    strings_free(&paths);
    return wads;
}

void wads_close(Wads *wads) {
    for (size_t i = 0; i < wads->files.count; i++)
        free((void *)wads->files.items[i].data);
    free(wads->files.items);
    free(wads->lumps.items);
    index_free(&wads->names);
}

bool wads_have(const Wads *wads, const char *name) {
    return index_find(&wads->names, name_key(name)) != INDEX_NONE;
}

Miptex wads_read(const Wads *wads, const char *name) {
    const size_t place = index_find(&wads->names, name_key(name));
    const WadLump *lump = place == INDEX_NONE ? NULL : &wads->lumps.items[place];
    Miptex miptex;
    if (lump && miptex_read(lump->data, lump->has_palette, &miptex))
        return miptex;
    if (lump) {
        log_warning(wads->finder->request->log, "%s: texture \"%s\" is cut short", lump->wad, name);
        map_note_damage(wads->finder->map, lump->wad);
    }
    return (Miptex){.name = ""};
}
