#include "engine/maps/entity_text.h"

#include "engine/base/numbers.h"

// Far beyond any editor's; it bounds the time spent looking keys up.
enum { MOST_KEYS = 1024 };

void entity_skip_blanks(const char **text) {
    for (const char *c = *text;; *text = c) {
        if (c[0] == '/' && c[1] == '/')
            c += strcspn(c, "\n");
        else if (*c && (unsigned char)*c <= ' ')
            c++;
        else
            return;
    }
}

// TrenchBroom writes a quote as \", but a path may end in a backslash too.
static const char *closing_quote(const char *text) {
    const char *quote = strchr(text, '"');
    while (quote && quote[-1] == '\\' && quote[1 + strcspn(quote + 1, "\"\n}")] == '"')
        quote = strchr(quote + 1, '"');
    return quote;
}

static char *take_quoted(const char **text) {
    entity_skip_blanks(text);
    const char *close = **text == '"' ? closing_quote(*text + 1) : NULL;
    if (!close)
        return NULL;
    char *inside = string_prefix(*text + 1, (size_t)(close - *text - 1));
    *text = close + 1;
    return inside;
}

bool entity_take_mark(const char **text, char mark) {
    entity_skip_blanks(text);
    const bool found = **text == mark;
    *text += found;
    return found;
}

static bool take_pairs(const char **text, Dictionary *entity, TakeBrush *take_brush, void *user) {
    bool whole = true;
    while (whole && !entity_take_mark(text, '}')) {
        if (take_brush && entity_take_mark(text, '{')) {
            whole = take_brush(user, text);
            continue;
        }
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
    return entity_list_parse_brushes(entities, text, NULL, NULL);
}

size_t entity_list_parse_brushes(EntityList *entities, const char *text, TakeBrush *take_brush,
                                 void *user) {
    const char *next = text;
    bool whole = true;
    while (whole && entity_take_mark(&next, '{')) {
        MUST_PUSH(*entities, (Dictionary){0});
        whole = take_pairs(&next, &entities->items[entities->count - 1], take_brush, user);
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

const Dictionary *entity_list_world(const EntityList *entities) {
    static const Dictionary NO_KEYS = {0};
    const Dictionary *world = entity_list_find(entities, "worldspawn");
    return world ? world : &NO_KEYS;
}

const Dictionary *entity_list_find_start(const EntityList *entities) {
    static const char *const CLASSES[] = {"info_player_start", "info_player_deathmatch",
                                          "info_player_coop"};
    const Dictionary *start = NULL;
    for (size_t i = 0; !start && i < COUNT_OF(CLASSES); i++)
        start = entity_list_find(entities, CLASSES[i]);
    return start;
}

static int compare_targets(const void *a, const void *b) {
    return strcmp(((const Target *)a)->name, ((const Target *)b)->name);
}

Targets entity_list_targets(const EntityList *entities) {
    Targets targets = {0};
    for (size_t i = 0; i < entities->count; i++) {
        const Target target = {entity_text(&entities->items[i], "targetname"), &entities->items[i]};
        if (*target.name)
            MUST_PUSH(targets, target);
    }
    if (targets.count > 0)
        qsort(targets.items, targets.count, sizeof(Target), compare_targets);
    return targets;
}

const Dictionary *targets_find(const Targets *targets, const Dictionary *entity) {
    const Target wanted = {.name = entity_text(entity, "target")};
    const Target *found = targets->count == 0 ? NULL
                                              : bsearch(&wanted, targets->items, targets->count,
                                                        sizeof(Target), compare_targets);
    return found ? found->entity : NULL;
}

const char *entity_text(const Dictionary *entity, const char *key) {
    const char *text = dictionary_get(entity, key);
    return text ? text : "";
}

double entity_number(const Dictionary *entity, const char *key) {
    double number;
    return parse_number(entity_text(entity, key), &number) ? number : 0;
}

bool entity_has_flag(const Dictionary *entity, int32_t flag) {
    int32_t flags;
    return parse_whole(entity_text(entity, "spawnflags"), 0, INT32_MAX, &flags) && (flags & flag);
}

vec3s entity_origin(const Dictionary *entity) {
    vec3s origin = glms_vec3_zero();
    parse_floats(entity_text(entity, "origin"), 3, origin.raw);
    return glms_vec3_max(glms_vec3_abs(origin)) <= 1e7F ? origin : glms_vec3_zero();
}
