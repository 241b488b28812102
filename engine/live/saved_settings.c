#include "engine/live/saved_settings.h"

#include "common/json.h"
#include "engine/files/disk.h"

#include <errno.h>

static const char BLANKS[] = " \t\n";

// Steps over one value of JSON that is known to be whole, and gives it.
static cJSON *take_value(const char **text) {
    return must(cJSON_ParseWithOpts(*text, text, false));
}

static char *spliced(char *text, size_t from, size_t to, const char *insert) {
    char *result = string_format("%.*s%s%s", (int)from, text, insert, text + to);
    free(text);
    return result;
}

// Takes the text of an object, and gives it with that member replaced, or added in first place,
// where no comma or comment of the others is in the way.
static char *with_member(char *text, const char *key, const char *json) {
    char *bare = string_copy(text);
    json_blank_comments(bare);
    const size_t inside = strcspn(bare, "{") + 1;
    size_t from = 0, to = 0; // of the last value under that key
    const char *next = bare + inside + strspn(bare + inside, BLANKS);
    const bool is_empty = *next == '}';
    while (*next == '"') {
        cJSON *name = take_value(&next);
        next += strspn(next, " \t\n:");
        const char *value = next;
        cJSON_Delete(take_value(&next));
        if (text_equal(name->valuestring, key)) {
            from = (size_t)(value - bare);
            to = (size_t)(next - bare);
        }
        cJSON_Delete(name);
        next += strspn(next, " \t\n,");
    }
    free(bare);
    if (to > 0)
        return spliced(text, from, to, json);
    char *member = string_format("\n    \"%s\": %s%s", key, json, is_empty ? "\n" : ",");
    text = spliced(text, inside, inside, member);
    free(member);
    return text;
}

// Null, with the cause logged, for a file that is there but cannot be kept.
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
    log_write(&services->log, TONE_ERROR, "%s: not saved over, as it is broken or cannot be read",
              name);
    return NULL;
}

static char *find_in(const Layer *layer, const char *name) {
    const SearchPath one_layer = {.items = (Layer *)layer, .count = 1};
    return search_path_find(&one_layer, name);
}

// Where the settings file is, or else the sprite, unless wisp may not write there.
static char *path_to_write(const Services *services, const wisp_sprite_info *info) {
    const char *settings = info->settings_file;
    if (*settings == '/')
        return string_copy(settings);
    const char *prefix = text_wad_sprite(info->name);
    char *file = string_prefix(info->name, prefix ? (size_t)(prefix - 1 - info->name) : SIZE_MAX);
    const Layer *layer = NULL;
    char *found = NULL;
    for (size_t i = services->files.count; !found && i-- > 0;) {
        layer = &services->files.items[i];
        found = find_in(layer, settings);
        char *sprite = found ? NULL : find_in(layer, file);
        if (sprite)
            found = string_format("%.*s%s", (int)(text_base_name(sprite) - sprite), sprite,
                                  text_base_name(settings));
        free(sprite);
    }
    char *bundled = services->assets_folder ? realpath(services->assets_folder, NULL) : NULL;
    const bool is_users =
        found && !layer->is_archive && !(bundled && strcmp(layer->path, bundled) == 0);
    char *path = is_users ? string_format("%s/%s", layer->path, found + strlen(layer->prefix))
                          : string_format("%s/%s", services->user_folder, settings);
    free(bundled);
    free(found);
    free(file);
    return path;
}

bool save_settings(Services *services, wisp_sprite sprite, const char *typed) {
    const wisp_sprite_info *info = wisp_get_sprite(services->library, sprite);
    if (!info)
        return log_error(&services->log, "%s: the sprite failed to load", typed);
    if (!info->settings_file)
        return log_error(&services->log,
                         "%s: not saved, as %s.json is its sheet; give that another name", typed,
                         info->name);
    char *path = path_to_write(services, info);
    // The settings in force may be a translation's, whose keys must not replace this file's.
    char *real = realpath(path, NULL);
    char *text = read_object(services, real ? real : info->settings_file);
    free(real);
    if (!text) {
        free(path);
        return false;
    }
    const char *key, *json;
    uint32_t count = 0;
    while (wisp_get_setting(services->library, sprite, count, &key, &json))
        count++;
    // Last to first, as a new key goes in front of the others.
    while (count > 0 && wisp_get_setting(services->library, sprite, --count, &key, &json))
        text = with_member(text, key, json);
    Writer bytes = {0};
    write_text(&bytes, text);
    const bool saved = disk_replace(path, &bytes, true) ||
                       log_error(&services->log, "%s: cannot write: %s", path, strerror(errno));
    if (saved)
        log_write(&services->log, TONE_NOTICE, "wrote %s", path);
    free(path);
    writer_free(&bytes);
    free(text);
    return saved;
}
