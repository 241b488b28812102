#include "engine/maps/textures/wads.h"

enum { MAX_WADS = 128, MAX_WAD_TEXTURES = 1 << 18, MAX_WAD_MIB = 512, WAD_ENTRY_BYTES = 32 };

struct WadTexture {
    const char *wad;
    Reader data;
    bool has_palette;
};

// Adds a WAD's textures to the set. Returns null, or the reason why the file cannot be used.
static const char *index_wad(WadSet *wads, const char *name, Reader file) {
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
    if (count > MAX_WAD_TEXTURES - wads->textures.count)
        return "the map's WADs are over the limit of 262144 textures";
    if (wads->bytes + file.size > (size_t)MAX_WAD_MIB << 20)
        return "the map's WADs are over the limit of 512 MiB";
    for (size_t i = 0; i < count; i++) {
        Reader entry = reader_part(&directory, i * WAD_ENTRY_BYTES, WAD_ENTRY_BYTES);
        const uint32_t offset = read_u32(&entry), size = read_u32(&entry);
        const WadTexture lump = {
            .wad = name, .data = reader_part(&file, offset, size), .has_palette = is_half_life};
        read_u32(&entry); // the unpacked size, which is unused as no tool packs lumps
        const uint8_t type = read_u8(&entry);
        char texture[MIPTEX_NAME_BYTES + 1] = "";
        memcpy(texture, entry.data + WAD_ENTRY_BYTES - MIPTEX_NAME_BYTES, MIPTEX_NAME_BYTES);
        if ((type == TYPE_QUAKE || type == TYPE_HALF_LIFE) && !wads_have(wads, texture)) {
            MUST_PUSH(wads->textures, lump);
            MUST(index_push(&wads->names, name_key(texture)));
        }
    }
    return NULL;
}

static void read_wad(WadSet *wads, const char *name) {
    const FileSearch *search = wads->search;
    wisp_file file;
    if (!map_read_source(search->map, search->request, name, &file))
        return;
    const char *fault = index_wad(wads, name, reader_over(file.data, file.size));
    if (fault) {
        log_warning(search->request->log, "%s: %s", name, fault);
        map_mark_damaged(search->map, name);
        free((void *)file.data);
        return;
    }
    wads->bytes += file.size;
    MUST_PUSH(wads->files, file);
}

// `path` is where the WAD was on the mapper's disk. If it is not there on this one, it is looked
// for by its base name.
static const char *find_wad(FileSearch *search, const char *path) {
    static const char *const FOLDERS[] = {"", "wads/", "textures/", "gfx/"};
    const char *base = text_base_name(path);
    const char *name =
        text_ends_with_nocase(path, ".wad") ? file_search_follow(search, path) : NULL;
    if (!name && base != path && !strchr(path, ':'))
        name = file_search_find(search, path);
    for (size_t i = 0; !name && i < COUNT_OF(FOLDERS); i++) {
        char *wanted = string_format("%s%s%s", FOLDERS[i], base, strchr(base, '.') ? "" : ".wad");
        name = file_search_find(search, wanted);
        free(wanted);
    }
    return name;
}

// `seen` holds the files that have been read and the base names that have been reported missing, as
// a map often names one WAD by several paths.
static void open_wad(WadSet *wads, const char *path, Dictionary *seen) {
    const char *name = find_wad(wads->search, path), *base = text_base_name(path);
    if (dictionary_get(seen, name ? name : base))
        return;
    dictionary_set(seen, name ? name : base, "");
    if (name)
        read_wad(wads, name);
    else
        log_warning(wads->search->request->log,
                    "%s: %s is neither beside the map nor on the search path",
                    wads->search->map->name, base);
}

WadSet wads_open(FileSearch *search) {
    WadSet wads = {.search = search};
    const Dictionary *world = entity_list_world(&search->map->entities);
    const char *list = entity_text(world, entity_key(world, "wad", "_wad"));
    Dictionary seen = {0};
    for (size_t count = 0; *(list += strspn(list, "; ")) && count < MAX_WADS; count++) {
        const size_t length = strcspn(list, ";");
        char *path = string_prefix(list, length);
        for (char *end = path + length; end[-1] == ' ';)
            *--end = '\0';
        if (*text_base_name(path))
            open_wad(&wads, path, &seen);
        free(path);
        list += length;
    }
    if (*list)
        log_warning(search->request->log, "%s: it names more WADs than the limit of %d",
                    search->map->name, MAX_WADS);
    dictionary_free(&seen);
    return wads;
}

void wads_close(WadSet *wads) {
    for (size_t i = 0; i < wads->files.count; i++)
        free((void *)wads->files.items[i].data);
    free(wads->files.items);
    free(wads->textures.items);
    index_free(&wads->names);
}

bool wads_have(const WadSet *wads, const char *name) {
    return index_find(&wads->names, name_key(name)) != INDEX_NONE;
}

Miptex wads_read(const WadSet *wads, const char *name) {
    const size_t index = index_find(&wads->names, name_key(name));
    const WadTexture *lump = index == INDEX_NONE ? NULL : &wads->textures.items[index];
    Miptex miptex;
    if (lump && miptex_read(lump->data, lump->has_palette, &miptex))
        return miptex;
    if (lump) {
        log_warning(wads->search->request->log, "%s: texture \"%s\" is cut short", lump->wad, name);
        map_mark_damaged(wads->search->map, lump->wad);
    }
    return (Miptex){.name = ""};
}
