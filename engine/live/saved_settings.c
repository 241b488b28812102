#include "engine/live/saved_settings.h"

#include "common/json.h"
#include "common/text_file.h"
#include "engine/files/folders.h"
#include "engine/level/sprite_names.h"
#include "engine/platform/disk.h"
#include "engine/services/sprite_lookup.h"

static const char BLANKS[] = " \t\n";

// Parses the next value of a text that is known to be valid JSON, and moves past it.
static cJSON *take_value(const char **text) {
    return must(cJSON_ParseWithOpts(*text, text, false));
}

// Frees `text`, and returns a copy in which `insert` replaces the bytes from `from` to `to`.
static char *spliced(char *text, size_t from, size_t to, const char *insert) {
    char *result = string_format("%.*s%s%s", (int)from, text, insert, text + to);
    free(text);
    return result;
}

// Where a member lies in the text of a JSON object, as offsets in bytes.
typedef struct MemberPlace {
    size_t key, value, end; // all 0 if the object has no such member
    size_t comma;           // the one that follows it, or else the one before it; 0 if it is alone
    size_t inside;          // just past the object's opening brace
    bool is_object_empty;
} MemberPlace;

// Finds the last member under that key.
static MemberPlace find_member(const char *text, const char *key) {
    char *bare = string_copy(text);
    json_blank_comments(bare);
    MemberPlace place = {.inside = strcspn(bare, "{") + 1};
    const char *next = bare + place.inside + strspn(bare + place.inside, BLANKS);
    place.is_object_empty = *next == '}';
    for (size_t comma = 0; *next == '"'; next += strspn(next, " \t\n,")) {
        const char *start = next;
        cJSON *name = take_value(&next);
        next += strspn(next, " \t\n:");
        const char *value = next;
        cJSON_Delete(take_value(&next));
        const char *after = next + strspn(next, BLANKS);
        comma = *after == ',' ? (size_t)(after - bare) : comma;
        if (text_equal_nocase(name->valuestring, key)) {
            place.key = (size_t)(start - bare);
            place.value = (size_t)(value - bare);
            place.end = (size_t)(next - bare);
            place.comma = comma;
        }
        cJSON_Delete(name);
    }
    free(bare);
    return place;
}

// Frees the text of a JSON object, and returns a copy in which `key` has the value `json`. A new
// key goes first, where the commas and comments of the other members are not in the way.
static char *with_member(char *text, const char *key, const char *json) {
    const MemberPlace place = find_member(text, key);
    if (place.end > 0)
        return spliced(text, place.value, place.end, json);
    char *member =
        string_format("\n    \"%s\": %s%s", key, json, place.is_object_empty ? "\n" : ",");
    text = spliced(text, place.inside, place.inside, member);
    free(member);
    return text;
}

// Frees the text of a JSON object, and returns a copy without `key`. Comments stay.
static char *without_member(char *text, const char *key) {
    for (MemberPlace place; (place = find_member(text, key)).end > 0;) {
        if (place.comma >= place.end)
            text = spliced(text, place.comma, place.comma + 1, "");
        size_t from = place.key; // A line that it had to itself goes with it.
        while (text[from - 1] == ' ' || text[from - 1] == '\t')
            from--;
        from = text[from - 1] == '\n' && text[place.end] == '\n' ? from - 1 : place.key;
        text = spliced(text, from, place.end, "");
        if (place.comma > 0 && place.comma < place.key)
            text = spliced(text, place.comma, place.comma + 1, "");
    }
    return text;
}

// The setting that would outrank or repeat this one in a file, as `height` does `scale`, or null.
static const char *alternative_of(const char *key) {
    const wisp_setting_info *setting = find_setting(key);
    return setting ? setting->alternative : NULL;
}

// An override of null takes its setting out of the file. For `light` it is a value like any other.
static bool removes_setting(const char *key, const char *json) {
    return strcmp(json, "null") == 0 && !text_equal_nocase(key, "light");
}

// Returns the text of a settings file, or an empty object if there is no such file. For a file that
// is broken or unreadable it logs an error and returns null.
static char *read_object(Services *services, const char *name) {
    wisp_file file = {0};
    const wisp_status status = search_path_read(&services->files, name, MAX_JSON_BYTES, &file);
    TextPlace fault;
    cJSON *json = json_from_file(file.data, file.size, &fault);
    char *text = must(text_from_file(file.data, file.size));
    const bool is_usable =
        (status == WISP_OK || status == WISP_ERROR_NOT_FOUND) && cJSON_IsObject(json);
    cJSON_Delete(json);
    free((void *)file.data);
    char *bare = string_copy(text);
    json_blank_comments(bare);
    if (!strchr(bare, '{')) // nothing, or nothing but comments
        text = spliced(text, strlen(text), strlen(text), *text ? "\n{}\n" : "{}\n");
    free(bare);
    if (is_usable)
        return text;
    free(text);
    log_write(&services->log, LOG_ERROR, "%s: not saved over, as it is broken or cannot be read",
              name);
    return NULL;
}

// The length of the "locale/de/" that makes `traced` a translation of the sprite, or 0.
static int locale_length(const char *traced, const char *sprite) {
    const bool is_translated = text_starts_with_nocase(traced, LOCALE_FOLDER) &&
                               !text_starts_with_nocase(sprite, LOCALE_FOLDER);
    const char *end = is_translated ? strchr(traced + strlen(LOCALE_FOLDER), '/') : NULL;
    return end ? (int)(end + 1 - traced) : 0;
}

// Returns the search name of the settings file that is in force, or else of one beside the sprite,
// and gives the layer that it belongs to.
static char *name_to_write(const SearchPath *files, const wisp_sprite_info *info,
                           const Layer **layer) {
    const Layer *sprites_layer;
    char *sprite = sprite_trace(files, info->name, &sprites_layer);
    char *name = search_path_trace(files, info->settings_file, layer);
    // A translation would win over a new file beside the sprite, even from an earlier layer.
    if (sprite &&
        (!name || (sprites_layer > *layer && !text_starts_with_nocase(name, LOCALE_FOLDER)))) {
        free(name);
        name =
            string_format("%.*s%s", locale_length(sprite, info->name), sprite, info->settings_file);
        *layer = sprites_layer;
    }
    free(sprite);
    return name ? name : string_copy(info->settings_file);
}

static char *path_to_write(const Services *services, const wisp_sprite_info *info,
                           bool is_confined) {
    if (path_is_absolute(info->settings_file))
        return string_copy(info->settings_file);
    const Layer *layer;
    char *name = name_to_write(&services->files, info, &layer);
    const bool stays = !is_confined && layer && !layer->is_archive &&
                       text_starts_with_nocase(name, layer->prefix) &&
                       !disk_is_same(layer->path, services->assets_folder);
    char *path = stays ? string_format("%s/%s", layer->path, name + strlen(layer->prefix))
                       : string_format("%s/%s", services->user_folder, name);
    free(name);
    return path;
}

bool save_settings(Services *services, wisp_sprite sprite, const char *typed, bool is_confined) {
    const wisp_sprite_info *info = wisp_get_sprite(services->library, sprite);
    if (!info)
        return log_error(&services->log, "%s: the sprite failed to load", typed);
    if (!info->settings_file)
        return log_error(&services->log,
                         "%s: not saved, as %s.json is its sheet; give that another name", typed,
                         info->name);
    char *archive = enclosing_archive(&services->files, info->settings_file);
    const bool is_in_archive = archive != NULL;
    free(archive);
    if (is_in_archive)
        return log_error(&services->log, "%s: not saved, as %s would be inside an archive", typed,
                         info->settings_file);
    char *path = path_to_write(services, info, is_confined);
    // An existing file keeps its own keys. A new one starts as a copy of the file that is in force.
    char *real = path_real(path);
    char *text = read_object(services, real ? real : info->settings_file);
    free(real);
    if (!text) {
        free(path);
        return false;
    }
    const char *key, *json;
    uint32_t count = 0;
    for (; wisp_get_setting(services->library, sprite, count, &key, &json); count++)
        if (removes_setting(key, json) || alternative_of(key))
            text = without_member(text, removes_setting(key, json) ? key : alternative_of(key));
    // Last to first, as a new key goes in front of the others.
    while (count > 0 && wisp_get_setting(services->library, sprite, --count, &key, &json))
        if (!removes_setting(key, json))
            text = with_member(text, key, json);
    Writer bytes = {0};
    write_text(&bytes, text);
    const bool saved = disk_replace(path, &bytes, true) ||
                       log_error(&services->log, "%s: cannot write: %s", path, disk_error());
    if (saved)
        log_write(&services->log, LOG_NOTICE, "wrote %s", path);
    free(path);
    writer_free(&bytes);
    free(text);
    return saved;
}
