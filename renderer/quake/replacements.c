#include "renderer/quake/replacements.h"

#include "common/json.h"

#include <math.h>

static const char FILE_NAME[] = "sprites.json";

static bool is_number_from(const cJSON *value, double lowest) {
    const double HIGHEST = 1e6;
    return cJSON_IsNumber(value) && value->valuedouble >= lowest && value->valuedouble <= HIGHEST;
}

static bool is_vector(const cJSON *value) {
    bool is_valid = cJSON_IsArray(value) && cJSON_GetArraySize(value) == 3;
    for (const cJSON *item = value->child; is_valid && item; item = item->next)
        is_valid = is_number_from(item, -1e6);
    return is_valid;
}

// Returns what is wrong with one key of an entry, or null.
static const char *find_fault(const cJSON *value) {
    const char *key = value->string;
    if (text_equal_nocase(key, "model"))
        return cJSON_IsString(value) ? NULL : "must be the name of a sprite";
    if (text_equal_nocase(key, "offset"))
        return is_vector(value) ? NULL : "must be [x, y, z]";
    if (text_equal_nocase(key, "scale") || text_equal_nocase(key, "alpha"))
        return is_number_from(value, 0) ? NULL : "must be a number from 0 up";
    if (text_equal_nocase(key, "frame") || text_equal_nocase(key, "skin"))
        return is_number_from(value, 0) && value->valuedouble == floor(value->valuedouble)
                   ? NULL
                   : "must be a whole number from 0 up";
    return "is not one of model, scale, offset, alpha, frame and skin";
}

// Removes the entry's faulty keys. Returns false if nothing is left to show.
static bool check_entry(const wisp_host *host, cJSON *entry) {
    for (cJSON *value = cJSON_IsObject(entry) ? entry->child : NULL, *next; value; value = next) {
        next = value->next;
        const char *fault = find_fault(value);
        if (!fault)
            continue;
        host_log(host, WISP_LOG_WARNING, "%s: in \"%s\", \"%s\" %s, and is ignored", FILE_NAME,
                 entry->string, value->string, fault);
        cJSON_Delete(cJSON_DetachItemViaPointer(entry, value));
    }
    if (cJSON_IsString(entry) || cJSON_IsNull(entry) || cJSON_HasObjectItem(entry, "model"))
        return true;
    host_log(host, WISP_LOG_WARNING, "%s: \"%s\" needs a sprite, as in {\"model\": \"gfx/a.gif\"}",
             FILE_NAME, entry->string);
    return false;
}

static cJSON *parse(const wisp_host *host, const wisp_file *file) {
    TextPlace fault = {0};
    cJSON *table = json_from_file(file->data, file->size, &fault);
    if (!table && fault.line > 0)
        host_log(host, WISP_LOG_ERROR, "%s: broken JSON at line %zu, column %zu", FILE_NAME,
                 fault.line, fault.column);
    else if (!cJSON_IsObject(table))
        host_log(host, WISP_LOG_ERROR, "%s: %s", FILE_NAME,
                 table ? "it must be an object, with a key for each model" : "out of memory");
    if (!table || !cJSON_IsObject(table)) {
        cJSON_Delete(table);
        return NULL;
    }
    for (cJSON *entry = table->child, *next; entry; entry = next) {
        next = entry->next;
        if (!check_entry(host, entry))
            cJSON_Delete(cJSON_DetachItemViaPointer(table, entry));
    }
    return table;
}

cJSON *replacements_read(const wisp_host *host, bool *is_broken) {
    wisp_file file = {0};
    const wisp_status status = host->read_file(host->user, FILE_NAME, MAX_JSON_BYTES, &file);
    cJSON *table = status == WISP_OK ? parse(host, &file) : NULL;
    if (status == WISP_OK && host->release_file)
        host->release_file(host->user, &file);
    if (status != WISP_OK && status != WISP_ERROR_NOT_FOUND)
        host_log(host, WISP_LOG_ERROR, "%s: cannot read the file: %s", FILE_NAME,
                 file.cause ? file.cause : wisp_status_name(status));
    *is_broken = !table && status != WISP_ERROR_NOT_FOUND;
    return table;
}

bool replacements_have(const cJSON *table, const char *model) {
    return cJSON_HasObjectItem(table, model);
}

static double number_or(const cJSON *number, double fallback) {
    return number ? number->valuedouble : fallback;
}

// An entry is a sprite's name, null, or an object with `model`.
static const char *sprite_of_entry(const cJSON *entry) {
    const cJSON *name = cJSON_IsObject(entry) ? cJSON_GetObjectItem(entry, "model") : entry;
    return cJSON_IsString(name) ? name->valuestring : "";
}

ModelReplacement replacement_for(const cJSON *table, const char *model) {
    const cJSON *entry = cJSON_GetObjectItem(table, model);
    ModelReplacement replacement = {
        .sprite = entry ? sprite_of_entry(entry) : model,
        .scale = (float)number_or(cJSON_GetObjectItem(entry, "scale"), 1),
        .alpha = (float)number_or(cJSON_GetObjectItem(entry, "alpha"), 1),
        .frame = (int32_t)number_or(cJSON_GetObjectItem(entry, "frame"), -1),
        .skin = (int32_t)number_or(cJSON_GetObjectItem(entry, "skin"), -1)};
    for (int i = 0; i < 3; i++)
        replacement.offset[i] =
            (float)number_or(cJSON_GetArrayItem(cJSON_GetObjectItem(entry, "offset"), i), 0);
    return replacement;
}
