// The `skins` setting: {"guard": ["body", "helmet"], ...}. Skins are numbered in that order.
#include "sprites/settings/name_index.h"
#include "sprites/settings/settings.h"

#include <stdlib.h>

// Composing a skin tries each entry against each layer, so their number is bounded.
enum { MOST_ENTRIES = 4096 };

static bool is_list_of_layers(const cJSON *json) {
    return cJSON_IsArray(json) && cJSON_GetArraySize(json) <= MOST_ENTRIES;
}

const cJSON *settings_skin_layers(const cJSON *skins, uint32_t skin) {
    for (const cJSON *list = cJSON_IsObject(skins) ? skins->child : NULL; list; list = list->next)
        if (is_list_of_layers(list) && skin-- == 0)
            return list;
    return NULL;
}

static void check_entry(const Value *list, const cJSON *entry, NameIndex *layers) {
    const char *name = cJSON_GetStringValue(entry);
    const double number = cJSON_GetNumberValue(entry);
    if (name ? name_index_find(layers, name) != NULL
             : are_whole_within(&number, 1, 0, (double)layers->count - 1))
        return;
    const char *nearest = name ? name_index_suggest(layers, name) : NULL;
    if (nearest)
        report_warn(list->report, "\"%s\": there is no layer \"%.50s\" (did you mean \"%s\"?)",
                    list->key, name, nearest);
    else
        report_warn(list->report, "\"%s\": there is no layer \"%.50s\"", list->key,
                    name ? name : "of that number");
}

void settings_read_skins(const Value *value, void *settings) {
    Sprite *sprite = ((Settings *)settings)->sprite;
    if (sprite->layers.count == 0) {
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
    NameIndex layers = {0};
    for (size_t i = 0; i < sprite->layers.count; i++)
        if (!ARRAY_PUSH(layers, (NamedItem){sprite->layers.items[i].name, i}))
            report_no_memory(value->report);
    name_index_sort(&layers);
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
    free(layers.items);
}
