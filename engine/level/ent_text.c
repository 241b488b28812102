#include "engine/level/ent_text.h"

#include <ctype.h>

static const char EXACT_PREFIX[] = "_exact_";

// The keys whose values may come from the console or from a file name, and so may hold anything.
static const char *const FREE_TEXT_KEYS[] = {"model", "targetname", "label", "frame", "skin"};

static bool is_free_text(const char *key) {
    for (size_t i = 0; i < COUNT_OF(FREE_TEXT_KEYS); i++)
        if (text_equal_nocase(key, FREE_TEXT_KEYS[i]))
            return true;
    return false;
}

// Returns the spelling that is written under the key itself, for the caller to free. Only the map's
// own values keep their line breaks and their \", which its editor wrote and can read. The parser
// takes \" for a quote only if no } or newline follows it.
static char *safe_spelling(const char *key, const char *value) {
    const bool is_maps_own = !is_free_text(key);
    const bool keeps_escapes = is_maps_own && !strpbrk(value, "}\n");
    Writer safe = {0};
    // Quake's engines take a value that starts with } for the end of its entity, and stop the map.
    write_text(&safe, *value == '}' ? " " : "");
    uint32_t before = 0;
    for (const char *next = value; *next;) {
        const uint32_t character = text_next_character(&next);
        const bool is_control = character < ' ' || character == 0xfeff;
        if (character == '"' && !(keeps_escapes && before == '\\'))
            write_text(&safe, "'");
        else if (is_control && !(is_maps_own && (character == '\n' || character == '\t')))
            write_text(&safe, " ");
        else
            write_utf8(&safe, character);
        before = character;
    }
    return string_take(&safe);
}

static void write_percent_encoded(Writer *text, const char *value) {
    for (const unsigned char *c = (const unsigned char *)value; *c; c++) {
        if (*c < ' ' || *c > '~' || strchr("\"%\\}", *c))
            write_format(text, "%%%02X", *c);
        else
            write_u8(text, *c);
    }
}

// The caller frees the result.
static char *percent_decoded(const char *text) {
    Writer value = {0};
    for (const char *c = text; *c; c++) {
        const bool is_code =
            *c == '%' && isxdigit((unsigned char)c[1]) && isxdigit((unsigned char)c[2]);
        write_u8(&value, is_code ? (uint32_t)strtoul((char[]){c[1], c[2], '\0'}, NULL, 16)
                                 : (unsigned char)*c);
        c += is_code ? 2 : 0;
    }
    return string_take(&value);
}

static void write_pair(Writer *text, const char *key, const char *value) {
    char *safe = safe_spelling(key, value);
    write_format(text, "\"%s\" \"%s\"\n", key, safe);
    if (strcmp(safe, value) != 0) {
        write_format(text, "\"%s%s\" \"", EXACT_PREFIX, key);
        write_percent_encoded(text, value);
        write_text(text, "\"\n");
    }
    free(safe);
}

void ent_text_write(Writer *text, const EntityList *entities) {
    for (size_t i = 0; i < entities->count; i++) {
        const Dictionary *keys = &entities->items[i];
        write_text(text, "{\n");
        for (size_t k = 0; k < keys->count; k++)
            write_pair(text, keys->items[k].name, keys->items[k].text);
        write_text(text, "}\n");
    }
}

static void restore_value(Dictionary *keys, const char *exact_key) {
    const char *key = exact_key + strlen(EXACT_PREFIX);
    char *exact = percent_decoded(entity_text(keys, exact_key)), *safe = safe_spelling(key, exact);
    if (dictionary_get(keys, key) && strcmp(safe, entity_text(keys, key)) == 0)
        dictionary_set(keys, key, exact);
    free(safe);
    free(exact);
}

void ent_text_restore_exact(EntityList *entities) {
    for (size_t i = 0; i < entities->count; i++) {
        Dictionary *keys = &entities->items[i];
        for (size_t k = keys->count; k-- > 0;) { // backward, as a removal moves the last key
            if (text_starts_with_nocase(keys->items[k].name, EXACT_PREFIX)) {
                restore_value(keys, keys->items[k].name);
                dictionary_set(keys, keys->items[k].name, NULL);
            }
        }
    }
}
