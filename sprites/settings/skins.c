// The `skins` setting: {"guard": ["body", "helmet"], ...}. Skins are numbered in that order.
#include "sprites/formats/format.h"
#include "sprites/settings/settings.h"

// Each entry is tried against each layer, so their number is bounded.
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

static void check_entry(const Value *list, const cJSON *entry, const Sprite *sprite) {
    const char *name = cJSON_GetStringValue(entry);
    Suggestion nearest = {.typed = name ? name : ""};
    for (size_t i = 0; i < sprite->layers.count; i++)
        if (names_layer(entry, sprite, i))
            return;
    for (size_t i = 0; name && i < sprite->layers.count; i++)
        suggestion_offer(&nearest, sprite->layers.items[i].name);
    if (nearest.best)
        report_warn(list->report, "\"%s\": there is no layer \"%.50s\" (did you mean \"%s\"?)",
                    list->key, name, nearest.best);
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
        value_reject(value, "an object, such as {\"guard\": [\"body\", \"helmet\"]}");
        return;
    }
    sprite_free_skins(sprite);
    const cJSON *member, *entry;
    cJSON_ArrayForEach (member, value->json) {
        const Value list = value_member(value, member);
        if (!is_list_of_layers(member)) {
            value_reject(&list, "a list of layers' names");
            continue;
        }
        cJSON_ArrayForEach (entry, member)
            check_entry(&list, entry, sprite);
        sprite_add_skin(sprite, text_copy(member->string), value->report);
    }
}
