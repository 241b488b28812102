#include "sprites/load/mod_files.h"

#include "common/allocator.h"
#include "sprites/formats/table.h"
#include "sprites/formats/wad.h"

#define SPRITES_FOLDER "sprites/"

typedef struct ModLump {
    LumpName name;
    const char *path; // within the mod
} ModLump;

typedef struct OpenMod {
    const Fetcher *fetcher;
    char *folder; // owned
    Listing paths;
    ARRAY(ModLump) lumps;
} OpenMod;

static const char *extension_of(const char *path) {
    const char *base = text_base_name(path), *dot = strrchr(base, '.');
    return dot ? dot : base + strlen(base);
}

// It is empty if the file's name is too long for a lump.
static LumpName lump_name(const char *path) {
    const char *base = text_base_name(path);
    const size_t length = (size_t)(extension_of(path) - base);
    LumpName name = {0};
    for (size_t i = 0; length <= DOOM_LUMP_LETTERS && i < length; i++)
        name.text[i] = (char)(base[i] >= 'a' && base[i] <= 'z' ? base[i] - 'a' + 'A' : base[i]);
    return name;
}

static bool is_patch_or_png(const char *path) {
    const char *extension = extension_of(path);
    return !*extension || text_equal_nocase(extension, ".png") ||
           text_equal_nocase(extension, ".lmp") || text_equal_nocase(extension, ".gfx");
}

// Other pictures count too, so that the sprite fails with the name of one and does not lack it.
LumpName sprite_lump_name(const char *path) {
    const LumpName name = lump_name(path);
    const bool is_lump =
        doom_is_sprite_lump(name.text) && (is_patch_or_png(path) || frame_extension_rank(path) > 0);
    return is_lump ? name : (LumpName){0};
}

static bool is_palette_file(const char *path) {
    const char *extension = extension_of(path);
    return strcmp(lump_name(path).text, PALETTE_LUMP) == 0 &&
           (!*extension || text_equal_nocase(extension, ".lmp") ||
            text_equal_nocase(extension, ".pal"));
}

const char *find_sprites_folder(const char *path) {
    for (const char *part = path; *part; part += strcspn(part, "/\\"), part += *part != '\0')
        if (text_starts_with_nocase(part, SPRITES_FOLDER))
            return part;
    return NULL;
}

// Words such as README and DECORATE fit the scheme, because rotations past 9 are letters.
static bool has_numbered_rotation(LumpName name) {
    const char rotation = name.text[DOOM_PREFIX_LETTERS + 1];
    return rotation >= '0' && rotation <= '9';
}

// Two poses settle it. Otherwise it takes two of three signs: a name in capitals, a place under
// sprites/, and frame A, which nearly every Doom sprite has.
bool is_clearly_doom_lump(const char *folder, const char *file) {
    const LumpName name = sprite_lump_name(file);
    const size_t length = strlen(name.text);
    const int signs = (strncmp(text_base_name(file), name.text, length) == 0) +
                      (find_sprites_folder(folder) || find_sprites_folder(file)) +
                      (name.text[DOOM_PREFIX_LETTERS] == 'A');
    return has_numbered_rotation(name) && (length == DOOM_LUMP_LETTERS || signs >= 2);
}

// A mod has other pictures too, so if it has a sprites/ folder, only that one is judged.
bool are_doom_lumps(const char *folder, const Listing *pictures) {
    bool has_sprites_folder = false;
    for (size_t i = 0; i < pictures->count; i++)
        has_sprites_folder |= find_sprites_folder(pictures->items[i]) != NULL;
    size_t lumps = 0, others = 0;
    bool has_clear_lump = false;
    for (size_t i = 0; i < pictures->count; i++) {
        const char *file = pictures->items[i];
        if (has_sprites_folder && !find_sprites_folder(file))
            continue;
        ++*(*sprite_lump_name(file).text ? &lumps : &others);
        has_clear_lump |= is_clearly_doom_lump(folder, file);
    }
    return has_clear_lump && (has_sprites_folder ? lumps > others : others == 0);
}

static bool is_lump_of(const char *entry, const char *prefix) {
    return !is_folder_entry(entry) && *sprite_lump_name(entry).text &&
           text_starts_with_nocase(entry, prefix);
}

static bool accepts_in_sprites(const char *entry, const char *prefix) {
    return is_folder_entry(entry) || is_lump_of(entry, prefix);
}

static bool accepts_at_top(const char *entry, const char *prefix) {
    return text_equal_nocase(entry, SPRITES_FOLDER) || is_palette_file(entry) ||
           is_lump_of(entry, prefix);
}

// GZDoom gives these folders other meanings, and some hold pictures with the names of sprites.
static bool accepts_anywhere(const char *entry, const char *prefix) {
    static const char *const OTHER_NAMESPACES[] = {
        "brightmaps/", "flats/", "graphics/", "hires/",  "maps/",     "materials/",
        "models/",     "music/", "patches/",  "sounds/", "textures/", "voxels/"};
    for (size_t i = 0; i < COUNT_OF(OTHER_NAMESPACES); i++)
        if (text_equal_nocase(entry, OTHER_NAMESPACES[i]))
            return false;
    return is_palette_file(entry) || accepts_in_sprites(entry, prefix);
}

// Adds the paths of the lumps in the mod's sprites/ folder, as `entry` spells it.
static bool list_sprites_folder(OpenMod *mod, const char *entry, const char *prefix,
                                Report *report) {
    char *folder = text_format("%s%s", mod->folder, entry);
    Listing files = {0};
    bool is_listed = folder ? fetch_tree(mod->fetcher, folder,
                                         (EntryFilter){accepts_in_sprites, prefix}, &files, report)
                            : report_no_memory(report);
    for (size_t i = 0; is_listed && i < files.count; i++)
        is_listed = listing_add(&mod->paths, text_format("%s%s", entry, files.items[i]), report);
    listing_free(&files);
    memory_free(folder);
    return is_listed;
}

// A mod with a sprites/ folder at its top needs no walk through all of its other folders.
static bool list_paths(OpenMod *mod, const char *prefix, Report *report) {
    if (!fetch_listing(mod->fetcher, mod->folder, (EntryFilter){accepts_at_top, prefix},
                       &mod->paths, report))
        return false;
    for (size_t i = 0; i < mod->paths.count; i++)
        if (is_folder_entry(mod->paths.items[i]))
            return list_sprites_folder(mod, mod->paths.items[i], prefix, report);
    listing_free(&mod->paths);
    return fetch_tree(mod->fetcher, mod->folder, (EntryFilter){accepts_anywhere, prefix},
                      &mod->paths, report);
}

// Of two lumps with one name the later wins, so the less likely files are added first.
static int likelihood(const char *path) {
    return is_patch_or_png(path) + 2 * (find_sprites_folder(path) != NULL);
}

static bool pick_lumps(OpenMod *mod, Report *report) {
    enum { HIGHEST_LIKELIHOOD = 3 };
    const bool is_sprites_folder = find_sprites_folder(mod->folder) != NULL;
    const char *palette = NULL; // the one nearest to the top
    for (int wanted = 0; wanted <= HIGHEST_LIKELIHOOD; wanted++) {
        for (size_t i = 0; i < mod->paths.count; i++) {
            const char *path = mod->paths.items[i];
            const ModLump lump = {sprite_lump_name(path), path};
            const bool may_be_text = !*extension_of(path) && !has_numbered_rotation(lump.name) &&
                                     !is_sprites_folder && !find_sprites_folder(path);
            if (is_palette_file(path) && (!palette || strlen(path) < strlen(palette)))
                palette = path;
            if (*lump.name.text && !may_be_text && likelihood(path) == wanted &&
                !ARRAY_PUSH(mod->lumps, lump))
                return report_no_memory(report);
        }
    }
    return !palette || ARRAY_PUSH(mod->lumps, (ModLump){{PALETTE_LUMP}, palette}) ||
           report_no_memory(report);
}

static const char *name_of_lump(const Container *container, size_t index) {
    return ((const OpenMod *)container->state)->lumps.items[index].name.text;
}

static bool read_lump(const Container *container, size_t index, Members *members, Report *report) {
    const OpenMod *mod = container->state;
    const ModLump *lump = &mod->lumps.items[index];
    wisp_file file;
    if (!fetch_in_folder(mod->fetcher, mod->folder, lump->path, "lump", &file, report))
        return false;
    const size_t size = file.size;
    if (size >= PALETTE_BYTES || strcmp(lump->name.text, PALETTE_LUMP) != 0)
        return fetch_keep(mod->fetcher, &file, lump->name.text, members, report);
    fetch_release(mod->fetcher, &file);
    return report_fail(report, WISP_ERROR_DAMAGED,
                       "lump %.200s: it has %zu bytes, and a palette has at least %d", lump->path,
                       size, PALETTE_BYTES);
}

static void close_mod(Container *container) {
    OpenMod *mod = container->state;
    listing_free(&mod->paths);
    memory_free(mod->lumps.items);
    memory_free(mod->folder);
    memory_free(mod);
}

bool mod_open(const Fetcher *fetcher, const char *name, const char *prefix, Container *container,
              Report *report) {
    OpenMod *mod = memory_zeroed(1, sizeof *mod);
    if (!mod)
        return report_no_memory(report);
    *mod = (OpenMod){.fetcher = fetcher, .folder = as_folder(name)};
    *container = (Container){
        .title = "mod", .state = mod, .name = name_of_lump, .read = read_lump, .close = close_mod};
    if (mod->folder ? list_paths(mod, prefix, report) && pick_lumps(mod, report)
                    : report_no_memory(report)) {
        container->count = mod->lumps.count;
        return true;
    }
    close_mod(container);
    return false;
}
