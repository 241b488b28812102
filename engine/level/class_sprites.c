#include "engine/level/class_sprites.h"

#include "common/json.h"

#include <math.h>

enum { MOST_CLASSES = 4096 };

static bool is_usable(const cJSON *number) {
    return fabs(cJSON_GetNumberValue(number)) <= 1e9;
}

static bool read_offset(const cJSON *list, float offset[3]) {
    bool usable = cJSON_IsArray(list) && cJSON_GetArraySize(list) == 3;
    for (int i = 0; usable && i < 3; i++)
        usable = is_usable(cJSON_GetArrayItem(list, i));
    for (int i = 0; usable && i < 3; i++)
        offset[i] = (float)cJSON_GetArrayItem(list, i)->valuedouble;
    return usable;
}

static void replace_text(char **text, char *replacement) {
    free(*text);
    *text = replacement;
}

static bool read_key(ClassSprite *sprite, const cJSON *value) {
    const char *key = value->string, *text = cJSON_GetStringValue(value);
    if (text_equal_nocase(key, "model") && text)
        replace_text(&sprite->model, string_copy(text));
    else if (text_equal_nocase(key, "frame") && (text || is_usable(value)))
        replace_text(&sprite->frame,
                     text ? string_copy(text) : string_format("%.0f", value->valuedouble));
    else if (text_equal_nocase(key, "scale") && is_usable(value) && value->valuedouble > 0)
        sprite->scale = (float)value->valuedouble;
    else
        return text_equal_nocase(key, "offset") && read_offset(value, sprite->offset);
    return true;
}

// A class's value is an object, or just the name of its model, or null to show nothing.
static ClassSprite read_class(const cJSON *json, const char *folder, Log *log) {
    ClassSprite sprite = {.model = string_copy(cJSON_IsString(json) ? json->valuestring : ""),
                          .frame = string_copy(""),
                          .scale = 1};
    for (const cJSON *value = cJSON_IsObject(json) ? json->child : NULL; value; value = value->next)
        if (!read_key(&sprite, value))
            log_warning(log,
                        "%s/" CLASS_FILE ": %s: \"%s\" is left out; the keys are model, frame, "
                        "scale (above 0) and offset ([x, y, z])",
                        folder, json->string, value->string);
    if (!*sprite.model && !cJSON_IsNull(json))
        log_warning(log, "%s/" CLASS_FILE ": %s has no \"model\"", folder, json->string);
    return sprite;
}

static void free_class(ClassSprite *sprite) {
    free(sprite->model);
    free(sprite->frame);
}

static void set_class(ClassSprites *classes, const char *classname, ClassSprite sprite) {
    const size_t place = index_find(&classes->by_class, name_key(classname));
    if (place >= classes->count) {
        MUST_PUSH(*classes, sprite);
        MUST(index_push(&classes->by_class, name_key(classname)));
    } else {
        free_class(&classes->items[place]);
        classes->items[place] = sprite;
    }
}

static bool read_file(ClassSprites *classes, const wisp_file *file, const char *folder, Log *log) {
    TextPlace fault;
    cJSON *json = json_from_file(file->data, file->size, &fault);
    const bool is_valid = json != NULL;
    if (!json)
        log_warning(log, "%s/" CLASS_FILE ": broken JSON at line %zu, column %zu", folder,
                    fault.line, fault.column);
    else if (!cJSON_IsObject(json) || cJSON_GetArraySize(json) > MOST_CLASSES)
        log_warning(log, "%s/" CLASS_FILE ": it must be an object of at most %d classes", folder,
                    MOST_CLASSES);
    else
        for (const cJSON *member = json->child; member; member = member->next)
            set_class(classes, member->string, read_class(member, folder, log));
    cJSON_Delete(json);
    return is_valid;
}

void class_sprites_read(ClassSprites *kept, const SearchPath *files, Log *log) {
    ClassSprites classes = {0};
    bool is_valid = true;
    for (size_t i = 0; i < files->count; i++) {
        const SearchPath one_layer = search_path_layer(files, i);
        wisp_file file = {0};
        if (search_path_load_optional(&one_layer, CLASS_FILE, MAX_JSON_BYTES, &file, log) ==
            WISP_OK)
            is_valid &= read_file(&classes, &file, files->items[i].path, log);

        free((void *)file.data);
    }
    if (is_valid || kept->count == 0) {
        class_sprites_free(kept);
        *kept = classes;
    } else {
        class_sprites_free(&classes);
    }
}

const ClassSprite *class_sprites_find(const ClassSprites *classes, const char *classname) {
    const size_t place = index_find(&classes->by_class, name_key(classname));
    return place != INDEX_NONE ? &classes->items[place] : NULL;
}

void class_sprites_free(ClassSprites *classes) {
    for (size_t i = 0; i < classes->count; i++)
        free_class(&classes->items[i]);
    index_free(&classes->by_class);
    free(classes->items);
    *classes = (ClassSprites){0};
}
