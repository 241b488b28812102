#include "sprites/settings/skins.h"

#include "sprites/settings/known_names.h"

// Composing a skin compares each of its entries with each layer, so the entries need a limit.
enum { MOST_ENTRIES = 4096 };

static bool is_list_of_layers(const cJSON *json) {
    return cJSON_IsArray(json) && cJSON_GetArraySize(json) <= MOST_ENTRIES;
}

void settings_pick_skin(const Value *value, Settings *settings) {
    uint32_t number = 0;
    const cJSON *list = cJSON_IsObject(value->json) ? value->json->child : NULL;
    while (list && !(is_list_of_layers(list) && number++ == settings->skin))
        list = list->next;
    settings->skin_layers = list;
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

void settings_read_skins(const Value *value, Settings *settings) {
    Sprite *sprite = settings->sprite;
    if (sprite->layers.count == 0) {
        if (!value->is_default)
            report_warn(value->report, "\"%s\" needs a file with layers, such as Aseprite's",
                        value->key);
        return;
    }
    if (!cJSON_IsObject(value->json) || cJSON_GetArraySize(value->json) > MOST_ENTRIES) {
        value_reject(value,
                     "an object of at most %d skins, such as {\"guard\": [\"body\", \"helmet\"]}",
                     MOST_ENTRIES);
        return;
    }
    sprite_free_skins(sprite);
    KnownNames layers = {0};
    for (size_t i = 0; i < sprite->layers.count; i++)
        if (!known_names_add(&layers, sprite->layers.items[i].name))
            report_no_memory(value->report);
    const cJSON *member, *entry;
    cJSON_ArrayForEach (member, value->json) {
        const Value list = value_member(value, member);
        if (!is_list_of_layers(member)) {
            value_reject(&list, "a list of layers' names, at most %d", MOST_ENTRIES);
            continue;
        }
        cJSON_ArrayForEach (entry, member)
            check_entry(&list, entry, &layers);
        sprite_add_skin(sprite, text_copy(member->string), value->report);
    }
    known_names_free(&layers);
}
