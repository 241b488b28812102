#include "sprites/settings/skins.h"

#include "sprites/settings/colors.h"
#include "sprites/settings/known_names.h"

static const char PLAIN_SKIN[] = "default";

// What the keys of a skin's object are read into.
typedef struct SkinDraft {
    Recolor *recolor;
    KnownNames *layers; // null before the file is decoded
} SkinDraft;

static bool is_list_of_layers(const cJSON *json) {
    return cJSON_IsArray(json) && cJSON_GetArraySize(json) <= MAX_SKIN_ENTRIES;
}

static bool is_skin(const cJSON *json) {
    return cJSON_IsObject(json) || is_list_of_layers(json);
}

// Returns null for a skin of the layers that the file shows.
static const cJSON *layers_of(const cJSON *skin) {
    const cJSON *list = cJSON_IsObject(skin) ? cJSON_GetObjectItem(skin, "layers") : skin;
    return is_list_of_layers(list) ? list : NULL;
}

const cJSON *skins_first(const cJSON *skins) {
    return cJSON_IsObject(skins) && cJSON_GetArraySize(skins) <= MAX_SKIN_ENTRIES ? skins->child
                                                                                  : NULL;
}

const char *skin_palette_name(const cJSON *skin) {
    return cJSON_GetStringValue(cJSON_GetObjectItem(skin, "palette"));
}

static bool any_lists_layers(const cJSON *skins) {
    const cJSON *skin = skins_first(skins);
    while (skin && !layers_of(skin))
        skin = skin->next;
    return skin != NULL;
}

static void check_entry(const Value *list, const cJSON *entry, KnownNames *layers) {
    const char *name = cJSON_GetStringValue(entry);
    const double number = cJSON_GetNumberValue(entry);
    if (name ? known_names_find(layers, name) != INDEX_NONE
             : are_whole_within(&number, 1, 0, (double)layers->list.count - 1))
        return;
    const char *nearest = name ? known_names_suggest(layers, name) : NULL;
    if (nearest)
        report_warn(list->report, "\"%s\": there is no layer \"%.50s\" (did you mean \"%s\"?)",
                    list->key, name, nearest);
    else
        report_warn(list->report, "\"%s\": there is no layer \"%.50s\"", list->key,
                    name ? name : "of that number");
}

static void read_layers(const Value *value, void *target) {
    const SkinDraft *draft = target;
    if (!is_list_of_layers(value->json)) {
        value_reject(value, "a list of layers' names, at most %d", MAX_SKIN_ENTRIES);
        return;
    }
    for (const cJSON *entry = value->json->child; draft->layers && entry; entry = entry->next)
        check_entry(value, entry, draft->layers);
}

static void read_recolor(const Value *value, void *target) {
    settings_read_color_pairs(value, ((SkinDraft *)target)->recolor);
}

static void read_hue(const Value *value, void *target) {
    value_number(value, -360, 360, &((SkinDraft *)target)->recolor->hue);
}

static void read_palette(const Value *value, void *target) {
    (void)target;
    if (!cJSON_IsString(value->json))
        value_reject(value, "the name of a file");
}

static void read_skin(const Value *value, SkinDraft draft) {
    static const Field fields[] = {{"recolor", read_recolor},
                                   {"hue", read_hue},
                                   {"palette", read_palette},
                                   {"layers", read_layers}};
    if (cJSON_IsObject(value->json))
        value_fields(value, fields, COUNT_OF(fields), &draft);
    else if (cJSON_IsArray(value->json))
        read_layers(value, &draft);
    else
        value_reject(value, "a list of layers' names, or an object such as {\"hue\": 120}");
}

void settings_pick_skin(const Value *value, Settings *settings) {
    const bool lists_layers = any_lists_layers(value->json);
    if (lists_layers && !settings->format->has_layers)
        return;
    uint32_t number = lists_layers ? 0 : 1;
    const cJSON *skin = skins_first(value->json);
    while (skin && !(is_skin(skin) && number++ == settings->skin))
        skin = skin->next;
    if (!skin)
        return;
    Report unheard = {.file = ""}; // the second pass gives these warnings, for all skins
    read_skin(&(Value){skin, .report = &unheard}, (SkinDraft){.recolor = &settings->recolor});
    warnings_free(&unheard.warnings);
    settings->skin_layers = layers_of(skin);
    settings->skin_palette = skin_palette_name(skin);
}

void settings_read_skins(const Value *value, Settings *settings) {
    Sprite *sprite = settings->sprite;
    const bool lists_layers = any_lists_layers(value->json);
    if (lists_layers && sprite->layers.count == 0) {
        if (!value->is_default)
            report_warn(value->report, "\"%s\" needs a file with layers, such as Aseprite's",
                        value->key);
        return;
    }
    if (!cJSON_IsObject(value->json) || cJSON_GetArraySize(value->json) > MAX_SKIN_ENTRIES) {
        value_reject(value,
                     "an object of at most %d skins, such as {\"guard\": [\"body\", \"helmet\"]}",
                     MAX_SKIN_ENTRIES);
        return;
    }
    sprite_free_skins(sprite);
    KnownNames layers = {0};
    for (size_t i = 0; i < sprite->layers.count; i++)
        if (!known_names_add(&layers, sprite->layers.items[i].name))
            report_no_memory(value->report);
    const bool is_name_taken = cJSON_GetObjectItemCaseSensitive(value->json, PLAIN_SKIN) != NULL;
    const cJSON *member;
    cJSON_ArrayForEach (member, value->json) {
        const Value skin = value_member(value, member);
        read_skin(&skin, (SkinDraft){&(Recolor){.hue = 0}, &layers});
        if (!is_skin(member))
            continue;
        if (!lists_layers && sprite->skins.count == 0)
            sprite_add_skin(sprite, text_copy(is_name_taken ? "" : PLAIN_SKIN), value->report);
        sprite_add_skin(sprite, text_copy(member->string), value->report);
    }
    known_names_free(&layers);
}
