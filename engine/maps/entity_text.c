#include "engine/maps/entity_text.h"

#include "engine/base/numbers.h"

// Far beyond any editor's; it bounds the time spent looking keys up.
enum { MOST_KEYS = 1024 };

static void skip_blanks(const char **text) {
    for (const char *c = *text;; *text = c) {
        if (c[0] == '/' && c[1] == '/')
            c += strcspn(c, "\n");
        else if (*c && (unsigned char)*c <= ' ')
            c++;
        else
            return;
    }
}

static char *take_quoted(const char **text) {
    skip_blanks(text);
    const char *close = **text == '"' ? strchr(*text + 1, '"') : NULL;
    if (!close)
        return NULL;
    char *inside = string_prefix(*text + 1, (size_t)(close - *text - 1));
    *text = close + 1;
    return inside;
}

static bool take_mark(const char **text, char mark) {
    skip_blanks(text);
    const bool found = **text == mark;
    *text += found;
    return found;
}

static bool take_pairs(const char **text, Dictionary *entity) {
    bool whole = true;
    while (whole && !take_mark(text, '}')) {
        char *key = take_quoted(text), *value = key ? take_quoted(text) : NULL;
        whole = value && entity->count < MOST_KEYS;
        if (whole)
            dictionary_set(entity, key, value);
        free(key);
        free(value);
    }
    return whole;
}

size_t entity_list_parse(EntityList *entities, const char *text) {
    const char *next = text;
    bool whole = true;
    while (whole && take_mark(&next, '{')) {
        MUST_PUSH(*entities, (Dictionary){0});
        whole = take_pairs(&next, &entities->items[entities->count - 1]);
    }
    if (whole && !*next)
        return 0;
    size_t line = 1;
    for (; text < next; text++)
        line += *text == '\n';
    return line;
}

void entity_list_free(EntityList *entities) {
    for (size_t i = 0; i < entities->count; i++)
        dictionary_free(&entities->items[i]);
    free(entities->items);
}

const Dictionary *entity_list_find(const EntityList *entities, const char *classname) {
    for (size_t i = 0; i < entities->count; i++)
        if (text_equal(entity_text(&entities->items[i], "classname"), classname))
            return &entities->items[i];
    return NULL;
}

const char *entity_text(const Dictionary *entity, const char *key) {
    const char *text = dictionary_get(entity, key);
    return text ? text : "";
}

double entity_number(const Dictionary *entity, const char *key) {
    double number;
    return parse_number(entity_text(entity, key), &number) ? number : 0;
}

vec3s entity_origin(const Dictionary *entity) {
    vec3s origin = glms_vec3_zero();
    parse_floats(entity_text(entity, "origin"), 3, origin.raw);
    return glms_vec3_max(glms_vec3_abs(origin)) <= 1e7F ? origin : glms_vec3_zero();
}
