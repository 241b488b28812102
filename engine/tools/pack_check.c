#include "engine/tools/pack_check.h"

#include "common/json.h"
#include "engine/files/folders.h"
#include "engine/platform/disk.h"
#include "engine/platform/jobs.h"
#include "engine/tools/pack_groups.h"

enum { LOADS_AHEAD = 16 };

typedef struct PackCheck {
    Pack *pack;
    SearchPath folder;
    wisp_library *library;
    Strings sprites;     // the names to load
    size_t first_group;  // from this one on, they are of folders, patterns and mods
    Dictionary warnings; // its keys are those that have been printed
    char *failure;       // owned; the library's last error
} PackCheck;

static wisp_status read_file(void *user, const char *name, size_t max_size, wisp_file *file) {
    const PackCheck *check = user;
    const ToolJob *job = check->pack->job;
    const wisp_status status = folder_read_file(&check->folder, name, max_size, file);
    return status == WISP_ERROR_NOT_FOUND && (job->flags->basedir || job->flags->games.count > 0)
               ? folder_read_file(&job->services->files, name, max_size, file)
               : status;
}

static wisp_status list_folder(void *user, const char *folder, wisp_add_entry *add, void *listing) {
    return folder_serve_listing(&((const PackCheck *)user)->folder, folder, add, listing);
}

static void release_file(void *user, const wisp_file *file) {
    (void)user;
    free((void *)file->data);
}

// Only errors are kept here. Warnings are read from the sprite once it has loaded.
static void keep_failure(void *user, wisp_log_level level, const char *message) {
    PackCheck *check = user;
    if (level == WISP_LOG_ERROR) {
        free(check->failure);
        check->failure = string_copy(message);
    }
}

// Refuses the file with the library's last error, less the name that the error begins with.
static void refuse_as_logged(PackCheck *check, const char *name) {
    const char *cause = check->failure ? check->failure : "it cannot be loaded";
    const bool has_name = text_starts_with_nocase(cause, name) && cause[strlen(name)] == ':';
    pack_refuse(check->pack, name, has_name ? cause + strlen(name) + strlen(": ") : cause);
}

// Refuses a file that is not valid JSON, and returns whether it is valid. Loading a sprite would
// not show this fault, because a sprite with broken settings only warns and loads without them.
static bool check_json(PackCheck *check, const char *name) {
    wisp_file file = {0};
    TextPlace fault = {0};
    const wisp_status status = search_path_read(&check->folder, name, MAX_JSON_BYTES, &file);
    cJSON *json = status == WISP_OK ? json_from_file(file.data, file.size, &fault) : NULL;
    char *cause = string_format("broken JSON at line %zu, column %zu", fault.line, fault.column);
    if (!json)
        pack_refuse(check->pack, name,
                    status == WISP_OK ? cause
                    : file.cause      ? file.cause
                                      : "the file is over the limit of 16 MiB of JSON");
    const bool is_whole = json != NULL;
    cJSON_Delete(json);
    free(cause);
    free((void *)file.data);
    return is_whole;
}

typedef struct PackedWad {
    Strings *sprites;
    const char *wad;
} PackedWad;

static void add_wad_sprite(void *user, const char *prefix) {
    const PackedWad *listing = user;
    MUST_PUSH(*listing->sprites, string_format("%s:%s", listing->wad, prefix));
}

static void list_sprites(PackCheck *check, const char *name) {
    if (text_ends_with_nocase(name, ".wad")) {
        // Quake's texture WADs give WISP_ERROR_FORMAT, and are packed as plain files.
        const wisp_status status = wisp_list_collection(check->library, name, add_wad_sprite,
                                                        &(PackedWad){&check->sprites, name});
        if (status == WISP_OK || status == WISP_ERROR_FORMAT)
            constants_add_file(&check->pack->constants, name);
        else
            refuse_as_logged(check, name);
    } else if (!text_ends_with_nocase(name, ".json") || check_json(check, name)) {
        MUST_PUSH(check->sprites, string_copy(name));
    }
}

// Says whether a file's failure to load as a sprite is a fault. It is one only if the file is named
// like a sprite. JSON that the library does not recognise as a sheet is settings or other data.
static bool must_load(const char *name, wisp_status status) {
    if (text_ends_with_nocase(name, ".json"))
        return status != WISP_ERROR_FORMAT;
    if (text_ends_with_nocase(name, ".dat"))
        return text_starts_with_nocase(text_base_name(name), "PeopleSprites");
    if (text_starts_with_nocase(name, "maps/") && status == WISP_ERROR_LIMIT)
        return false; // a painted level may be larger than a sprite
    return wisp_classify_name(name) == WISP_NAME_SPRITE;
}

// Prints each warning once, under its file's path on disk. A file that has been refused gets none.
static void print_warnings(PackCheck *check, const wisp_sprite_info *info) {
    const Pack *pack = check->pack;
    for (uint32_t i = 0; i < info->warning_count; i++) {
        const char *warning = info->warnings[i];
        char *name = string_prefix(warning, strcspn(warning, ":"));
        char *path = tool_path_in(pack->job->input, name);
        if (!dictionary_get(&pack->refused, name) && !dictionary_get(&check->warnings, warning))
            log_warning(pack->job->log, "%s%s", disk_exists(path) ? path : name,
                        warning + strlen(name));
        dictionary_set(&check->warnings, warning, "");
        free(path);
        free(name);
    }
}

// A sheet whose image has been refused fails to load too, which is not reported a second time.
static bool has_refused_image(const PackCheck *check, wisp_sprite sheet) {
    const char *file;
    for (uint32_t i = 0; (file = wisp_get_file(check->library, sheet, i)); i++)
        if (!text_ends_with_nocase(file, ".json") && dictionary_get(&check->pack->refused, file))
            return true;
    return false;
}

// Games hold many files of these kinds that are not meant as sprites, such as skins and palettes.
// Such a file is packed and gets the constant of a plain file, whether or not it loads.
static bool is_game_data(const char *name) {
    return text_ends_with_nocase(name, ".pcx") || text_ends_with_nocase(name, ".lmp");
}

static void record_sprite(PackCheck *check, const char *name, wisp_sprite sprite,
                          wisp_status status) {
    Pack *pack = check->pack;
    const wisp_sprite_info *info = wisp_get_sprite(check->library, sprite);
    const bool is_data = is_game_data(name);
    if (info && info->damaged && !is_data)
        pack_refuse(pack, name, "the file is damaged or cut short");
    else if (info)
        constants_add_sprite(&pack->constants, check->library, sprite);
    else if (!is_data && must_load(name, status))
        refuse_as_logged(check, name);
    if (is_data || text_ends_with_nocase(name, ".sp2") ||
        (!info && !text_ends_with_nocase(name, ".json")))
        constants_add_file(&pack->constants, name);
    if (info)
        print_warnings(check, info);
    pack->sprite_count +=
        info && (wisp_inner_name(name) || dictionary_get(&pack->whole_sprites, name));
}

static void check_sprite(PackCheck *check, const char *name) {
    wisp_sprite sprite;
    const wisp_status status = wisp_load_sprite(check->library, name, 0, &sprite);
    if (!text_ends_with_nocase(name, ".json") || !has_refused_image(check, sprite))
        record_sprite(check, name, sprite, status);
    wisp_unload_sprite(check->library, sprite);
}

// The files of a group have been checked one by one. That they are meant as one sprite is only a
// guess, so a group that fails is no fault.
static void check_group(PackCheck *check, const char *name) {
    Pack *pack = check->pack;
    wisp_sprite sprite;
    wisp_load_sprite(check->library, name, 0, &sprite);
    const wisp_sprite_info *info = wisp_get_sprite(check->library, sprite);
    if (info) {
        constants_add_group(&pack->constants, check->library, sprite);
        print_warnings(check, info);
        pack->sprite_count++;
    } else if (pack->fault_count == 0) {
        log_warning(pack->job->log, "%s; it gets no constants",
                    check->failure ? check->failure : name);
    }
    wisp_unload_sprite(check->library, sprite);
}

// Background loads run LOADS_AHEAD files ahead, while the results are checked in order.
static void check_sprites(PackCheck *check) {
    const Strings *names = &check->sprites;
    wisp_sprite ahead[LOADS_AHEAD] = {0};
    for (size_t i = 0; i < names->count + LOADS_AHEAD; i++) {
        wisp_sprite *slot = &ahead[i % LOADS_AHEAD];
        if (i >= LOADS_AHEAD)
            (i - LOADS_AHEAD < check->first_group ? check_sprite : check_group)(
                check, names->items[i - LOADS_AHEAD]);
        wisp_unload_sprite(check->library, *slot);
        if (i < names->count)
            wisp_load_sprite(check->library, names->items[i], WISP_LOAD_ON_DEMAND, slot);
    }
}

void pack_check(Pack *pack) {
    Layer folder = {.path = (char *)pack->job->input, .prefix = ""};
    PackCheck check = {.pack = pack, .folder = {.items = &folder, .count = 1}};
    wisp_host host = {.user = &check,
                      .read_file = read_file,
                      .release_file = release_file,
                      .list_folder = list_folder,
                      .log = keep_failure};
    jobs_serve_host(&host);
    if (wisp_create_library(&host, &check.library) != WISP_OK)
        out_of_memory();
    pack_drop_archives(pack, &check.folder);
    // JSON files go last, so that an image is checked before the sheet that cuts it.
    for (int is_json = 0; is_json <= 1; is_json++)
        for (size_t i = 0; i < pack->names.count; i++)
            if (text_ends_with_nocase(pack->names.items[i], ".json") == is_json)
                list_sprites(&check, pack->names.items[i]);
    check.first_group = check.sprites.count;
    pack_find_groups(pack, &check.folder, check.library, &check.sprites);
    check_sprites(&check);
    wisp_destroy_library(check.library);
    strings_free(&check.sprites);
    dictionary_free(&check.warnings);
    free(check.failure);
}
