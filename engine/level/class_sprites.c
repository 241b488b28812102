#include "engine/level/class_sprites.h"

#include "common/json.h"

#include <float.h>
#include <math.h>
#include <wisp/renderer.h>

enum { MOST_CLASSES = 4096 };

static bool is_usable(const cJSON *number) {
    return fabs(cJSON_GetNumberValue(number)) <= 1e9;
}

static bool read_number(const cJSON *json, double least, double most, float *number) {
    const bool is_valid =
        is_usable(json) && json->valuedouble >= least && json->valuedouble <= most;
    if (is_valid)
        *number = (float)json->valuedouble;
    return is_valid;
}

static bool read_triple(const cJSON *list, double least, float numbers[3]) {
    float read[3];
    bool is_valid = cJSON_IsArray(list) && cJSON_GetArraySize(list) == 3;
    for (int i = 0; is_valid && i < 3; i++)
        is_valid = read_number(cJSON_GetArrayItem(list, i), least, INFINITY, &read[i]);
    if (is_valid)
        memcpy(numbers, read, sizeof read);
    return is_valid;
}

static bool read_text(const cJSON *json, bool takes_number, char **text) {
    if (!cJSON_IsString(json) && !(takes_number && is_usable(json)))
        return false;
    free(*text);
    *text = cJSON_IsString(json) ? string_copy(json->valuestring)
                                 : string_format("%.0f", json->valuedouble);
    return true;
}

// `spawn` writes a switch as 0 or 1, so those count too.
static bool read_switch(const cJSON *json, bool *is_on) {
    const double number = cJSON_IsBool(json) ? cJSON_IsTrue(json) : cJSON_GetNumberValue(json);
    if (number == 0 || number == 1)
        *is_on = number == 1;
    return number == 0 || number == 1;
}

static bool read_flag(const cJSON *json, uint32_t flag, uint32_t *flags) {
    bool is_on = *flags & flag;
    const bool is_valid = read_switch(json, &is_on);
    *flags = is_on ? *flags | flag : *flags & ~flag;
    return is_valid;
}

typedef enum ClassKey {
    CLASS_MODEL,
    CLASS_FLOOR,
    CLASS_OFFSET,
    CLASS_ORIGIN,
    CLASS_PITCH,
    CLASS_YAW,
    CLASS_ROLL,
    CLASS_SCALE,
    CLASS_FRAME,
    CLASS_SKIN,
    CLASS_NAME,
    CLASS_LABEL,
    CLASS_ALPHA,
    CLASS_TINT,
    CLASS_FRAMERATE,
    CLASS_ONCE,
    CLASS_NOSHADOW,
    CLASS_FLARE,
    CLASS_KEY_COUNT
} ClassKey;

static const struct {
    const char *name, *expected;
} KEYS[CLASS_KEY_COUNT] = {
    [CLASS_MODEL] = {"model", "the name of a sprite"},
    [CLASS_FLOOR] = {"floor", "true or false"},
    [CLASS_OFFSET] = {"offset", "[x, y, z]"},
    [CLASS_ORIGIN] = {"origin", "[x, y, z]"},
    [CLASS_PITCH] = {"pitch", "a number of degrees"},
    [CLASS_YAW] = {"yaw", "a number of degrees"},
    [CLASS_ROLL] = {"roll", "a number of degrees"},
    [CLASS_SCALE] = {"scale", "a number above 0"},
    [CLASS_FRAME] = {"frame", "a number or a name"},
    [CLASS_SKIN] = {"skin", "a number or a name"},
    [CLASS_NAME] = {"name", "a word other than \"all\""},
    [CLASS_LABEL] = {"label", "text"},
    [CLASS_ALPHA] = {"alpha", "a number from 0 to 1"},
    [CLASS_TINT] = {"tint", "[r, g, b], where [1, 1, 1] is unchanged"},
    [CLASS_FRAMERATE] = {"framerate", "a number of frames a second, or 0"},
    [CLASS_ONCE] = {"once", "true or false"},
    [CLASS_NOSHADOW] = {"noshadow", "true or false"},
    [CLASS_FLARE] = {"flare", "true or false"},
};

static bool read_value(ClassSprite *sprite, ClassKey key, const cJSON *json) {
    const char *text = cJSON_GetStringValue(json);
    switch (key) {
    case CLASS_MODEL:
        return read_text(json, false, &sprite->model);
    case CLASS_FLOOR:
        return read_switch(json, &sprite->stands_on_floor);
    case CLASS_OFFSET:
    case CLASS_ORIGIN:
        return read_triple(json, -INFINITY, sprite->offset);
    case CLASS_PITCH:
    case CLASS_YAW:
    case CLASS_ROLL:
        return read_number(json, -INFINITY, INFINITY, &sprite->angles[key - CLASS_PITCH]);
    case CLASS_SCALE:
        return read_number(json, FLT_MIN, INFINITY, &sprite->scale);
    case CLASS_FRAME:
        return read_text(json, true, &sprite->frame);
    case CLASS_SKIN:
        return read_text(json, true, &sprite->skin);
    case CLASS_NAME:
        return text && *text && !text_equal_nocase(text, "all") &&
               read_text(json, false, &sprite->name);
    case CLASS_LABEL:
        return read_text(json, false, &sprite->label);
    case CLASS_ALPHA:
        return read_number(json, 0, 1, &sprite->alpha);
    case CLASS_TINT:
        return read_triple(json, 0, sprite->tint);
    case CLASS_FRAMERATE:
        if (!is_usable(json) || json->valuedouble < 0)
            return false;
        sprite->framerate = json->valuedouble;
        return true;
    case CLASS_ONCE:
        return read_flag(json, WISP_ENTITY_ONCE, &sprite->flags);
    case CLASS_NOSHADOW:
        return read_flag(json, WISP_ENTITY_NO_SHADOW, &sprite->flags);
    case CLASS_FLARE:
        return read_flag(json, WISP_ENTITY_FLARE, &sprite->flags);
    case CLASS_KEY_COUNT:
        break;
    }
    return false;
}

// Returns why the key is left out, for the caller to free, or null if it has been read.
static char *read_key(ClassSprite *sprite, const cJSON *json) {
    for (ClassKey key = 0; key < CLASS_KEY_COUNT; key++)
        if (text_equal_nocase(json->string, KEYS[key].name))
            return read_value(sprite, key, json)
                       ? NULL
                       : string_format("it must be %s", KEYS[key].expected);
    Writer known = {0};
    for (ClassKey key = 0; key < CLASS_KEY_COUNT; key++)
        write_format(&known, "%s%s", key ? ", " : "the keys are ", KEYS[key].name);
    return string_take(&known);
}

// A class's value is an object, or just the name of its model, or null to show nothing.
static ClassSprite read_class(const cJSON *json, const char *folder, Log *log) {
    ClassSprite sprite = plain_class(string_copy(cJSON_IsString(json) ? json->valuestring : ""));
    sprite.frame = string_copy("");
    for (const cJSON *value = cJSON_IsObject(json) ? json->child : NULL; value;
         value = value->next) {
        char *fault = read_key(&sprite, value);
        if (fault)
            log_warning(log, "%s/" CLASS_FILE ": %s: \"%s\" is left out; %s", folder, json->string,
                        value->string, fault);
        free(fault);
    }
    if (!*sprite.model && !cJSON_IsNull(json))
        log_warning(log, "%s/" CLASS_FILE ": %s has no \"model\"", folder, json->string);
    return sprite;
}

static void free_class(ClassSprite *sprite) {
    free(sprite->model);
    free(sprite->frame);
    free(sprite->skin);
    free(sprite->name);
    free(sprite->label);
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
