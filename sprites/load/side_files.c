#include "sprites/load/side_files.h"

#include "common/allocator.h"
#include "sprites/load/listing.h"
#include "sprites/load/map_names.h"
#include "sprites/settings/maps.h"
#include "sprites/settings/settings.h"
#include "sprites/settings/skins.h"

typedef struct SideReader {
    SideFiles *files;
    const Fetcher *fetcher;
    const char *sprite; // its name
    int folder_length;  // of the start of that name
    bool lacked_memory;
} SideReader;

bool side_files_depend_on(const char *key) {
    static const char *const KEYS[] = {"brightmap", "normal", "lit", "receiveShadow", "skins"};
    for (size_t i = 0; i < COUNT_OF(KEYS); i++)
        if (text_equal_nocase(key, KEYS[i]))
            return true;
    return false;
}

Hash source_content(const SpriteSource *source) {
    const Hash parts[] = {source->members_hash, source->settings.content, source->sheet.content,
                          source->defaults.content};
    Hash hash =
        hash_number(hash_bytes((Hash){0}, parts, sizeof parts), source->has_misnamed_settings);
    for (size_t i = 0; i < source->left_out.count; i++)
        hash = hash_text(hash, source->left_out.items[i]);
    return hash_bytes(hash_number(hash, source->palette.fault.status), source->palette.rgb,
                      sizeof source->palette.rgb);
}

// Takes ownership of the name, in place of any that was tried before. Returns false only if there
// is no such file.
static bool read_map(SideReader *reader, MapFile *map, char *name) {
    memory_free(map->name);
    *map = (MapFile){.source = memory_zeroed(1, sizeof *map->source), .fault.file = name};
    map->name = name;
    if (!name || !map->source)
        report_no_memory(&map->fault);
    else if (source_read(map->source, reader->fetcher, true, &map->fault))
        return true;
    source_destroy(map->source);
    map->source = NULL;
    reader->lacked_memory |= map->fault.status == WISP_ERROR_MEMORY;
    return map->fault.status != WISP_ERROR_NOT_FOUND;
}

static char *name_beside(const SideReader *reader, const char *name) {
    return text_format("%.*s%s", reader->folder_length, reader->sprite, name);
}

// As for any file that a setting names, it is looked for beside the sprite and then alone.
static void read_named_map(SideReader *reader, MapFile *map, const char *name) {
    if (leaves_its_folder(name))
        report_fail(&map->fault, WISP_ERROR_NOT_FOUND, "a name may not be absolute or hold \"..\"");
    else if (!read_map(reader, map, name_beside(reader, name)) && reader->folder_length > 0)
        read_map(reader, map, text_copy(name));
}

static bool is_map_of(const char *entry, const char *stem) {
    size_t length;
    return text_starts_with_nocase(entry, stem) && find_map_suffix(entry, &length) &&
           length == strlen(stem);
}

// Where the host lists no folders, the names to try have the sprite's own extension, or .png.
static bool guess_maps(const SideReader *reader, const char *stem, Listing *found, Report *report) {
    const char *const extensions[] = {reader->sprite + name_stem_length(reader->sprite), ".png"};
    for (size_t i = 0; i < MAP_SUFFIX_COUNT * COUNT_OF(extensions); i++) {
        char *entry = text_format("%s%s%s", stem, MAP_SUFFIXES[i / 2].text, extensions[i % 2]);
        char *name = entry ? name_beside(reader, entry) : NULL;
        const wisp_status status = name ? fetch_probe(reader->fetcher, name) : WISP_ERROR_MEMORY;
        memory_free(name);
        if (status != WISP_OK || !is_map_of(entry, stem))
            memory_free(entry);
        else if (!listing_add(found, entry, report))
            return false;
        if (status == WISP_ERROR_MEMORY)
            return report_no_memory(report);
    }
    return true;
}

static void list_maps_beside(SideReader *reader, Listing *found) {
    const int stem_end = (int)name_stem_length(reader->sprite);
    char *folder = name_beside(reader, "");
    char *stem = text_format("%.*s", stem_end - reader->folder_length,
                             reader->sprite + reader->folder_length);
    Report report = {0};
    if (!folder || !stem)
        report_no_memory(&report);
    else if (fetch_can_list(reader->fetcher))
        fetch_listing(reader->fetcher, folder, (EntryFilter){is_map_of, stem}, found, &report);
    else
        guess_maps(reader, stem, found, &report);
    reader->lacked_memory |= report.status == WISP_ERROR_MEMORY;
    memory_free(stem);
    memory_free(folder);
}

static void read_map_beside(SideReader *reader, SpriteMapKind kind, const Listing *found) {
    const MapSuffix *best = NULL;
    const char *entry = NULL;
    for (size_t i = 0; i < found->count; i++) {
        const MapSuffix *suffix = find_map_suffix(found->items[i], &(size_t){0});
        if (suffix && suffix->kind == kind && (!best || suffix < best)) {
            best = suffix;
            entry = found->items[i];
        }
    }
    if (entry)
        read_map(reader, &reader->files->maps[kind], name_beside(reader, entry));
}

static void read_maps(SideReader *reader, const Settings *settings) {
    SideFiles *files = reader->files;
    const wisp_sprite_info info = {.lit = cJSON_IsTrue(settings_find(settings, "lit").json),
                                   .receive_shadow =
                                       cJSON_IsTrue(settings_find(settings, "receiveShadow").json)};
    Listing found = {0};
    bool may_list = info.lit && !wisp_inner_name(reader->sprite);
    for (SpriteMapKind kind = 0; kind < SPRITE_MAP_KINDS && takes_map(&info, kind); kind++) {
        const cJSON *json = settings_find(settings, MAP_KEYS[kind]).json;
        const MapChoice choice = map_choice_of(json, kind);
        MapFile *map = &files->maps[kind];
        if (choice == MAP_UNSET && may_list) {
            list_maps_beside(reader, &found);
            may_list = false;
        }
        if (choice == MAP_UNSET)
            read_map_beside(reader, kind, &found);
        else if (choice == MAP_NAMED)
            read_named_map(reader, map, json->valuestring);
        else if (choice == MAP_GENERATED && kind == MAP_BRIGHTMAP)
            palette_read_game(&files->game_palette, reader->fetcher);
        const Hash content =
            map->source ? source_content(map->source) : hash_text((Hash){0}, map->fault.cause);
        files->maps_hash = hash_bytes(hash_text(files->maps_hash, map->name ? map->name : ""),
                                      &content, sizeof content);
    }
    files->maps_hash =
        hash_bytes(files->maps_hash, files->game_palette.rgb, sizeof files->game_palette.rgb);
    reader->lacked_memory |= files->game_palette.game_fault.status == WISP_ERROR_MEMORY;
    listing_free(&found);
}

static void read_skin_palette(SideReader *reader, const char *name) {
    SideFiles *files = reader->files;
    if (index_find(&files->palette_index, exact_name_key(name)) != INDEX_NONE)
        return;
    char *copy = text_copy(name);
    if (!copy || !ARRAY_RESERVE(files->palettes, files->palettes.count + 1) ||
        !index_push(&files->palette_index, exact_name_key(name))) {
        memory_free(copy);
        reader->lacked_memory = true;
        return;
    }
    SkinPalette *skin = &files->palettes.items[files->palettes.count++];
    *skin = (SkinPalette){.name = copy};
    palette_read_named(&skin->palette, reader->fetcher, reader->sprite, name);
    reader->lacked_memory |= skin->palette.fault.status == WISP_ERROR_MEMORY;
    files->palettes_hash = hash_bytes(hash_number(files->palettes_hash, skin->palette.fault.status),
                                      skin->palette.rgb, (size_t)3 * skin->palette.count);
}

static bool are_empty(const SideFiles *files) {
    bool is_empty = files->palettes.count == 0 && !files->game_palette.is_known;
    for (int kind = 0; kind < SPRITE_MAP_KINDS; kind++)
        is_empty &= !files->maps[kind].name && files->maps[kind].fault.status == WISP_OK;
    return is_empty;
}

static int folder_length_of(const char *name) {
    int length = (int)name_stem_length(name);
    while (length > 0 && name[length - 1] != '/' && name[length - 1] != '\\')
        length--;
    return length;
}

void side_files_read(SpriteSource *source, const Fetcher *fetcher, const char *name) {
    const Settings settings = source_settings(source);
    side_files_release(source->side_files);
    source->side_files = NULL;
    if (!source->settings.json && !source->defaults.json && !source->overrides)
        return;
    SideReader reader = {memory_zeroed(1, sizeof(SideFiles)), fetcher, name, folder_length_of(name),
                         false};
    if (!reader.files) {
        source->lacked_memory = true;
        return;
    }
    reader.files->references = 1;
    read_maps(&reader, &settings);
    for (const cJSON *skin = skins_first(settings_find(&settings, "skins").json); skin;
         skin = skin->next)
        if (skin_palette_name(skin))
            read_skin_palette(&reader, skin_palette_name(skin));
    source->lacked_memory |= reader.lacked_memory;
    if (are_empty(reader.files))
        side_files_release(reader.files);
    else
        source->side_files = reader.files;
}
