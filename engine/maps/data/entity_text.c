#include "engine/maps/data/entity_text.h"

#include "engine/base/numbers.h"
#include "engine/maps/data/extent.h"

// These limits bound the memory that a file can take. No editor comes near them.
enum { MAX_ENTITIES = 1048576, MAX_KEYS = 1024, MAX_KEYS_IN_ALL = 8000000 };

static const char MALFORMED[] = "an entity must be \"key\" \"value\" pairs, in braces";

typedef struct EntityParser {
    const char *text;
    BrushCallback *parse_brush;
    void *user;
    size_t key_count;
} EntityParser;

void entity_skip_space(const char **text) {
    for (const char *c = *text;; *text = c) {
        if (c[0] == '/' && c[1] == '/')
            c += strcspn(c, "\n");
        else if (*c && (unsigned char)*c <= ' ')
            c++;
        else
            return;
    }
}

// Finds the quote that ends a string. TrenchBroom writes a quote inside a value as \", but a
// Windows path may also end in a backslash. So \" counts as an escape only if another quote follows
// before the end of the line or the entity.
static const char *closing_quote(const char *text) {
    const char *quote = strchr(text, '"');
    while (quote && quote[-1] == '\\' && quote[1 + strcspn(quote + 1, "\"\n}")] == '"')
        quote = strchr(quote + 1, '"');
    return quote;
}

// Returns the next quoted string, which the caller frees, or null if there is none.
static char *parse_quoted(const char **text) {
    entity_skip_space(text);
    const char *close = **text == '"' ? closing_quote(*text + 1) : NULL;
    if (!close)
        return NULL;
    char *inside = string_prefix(*text + 1, (size_t)(close - *text - 1));
    *text = close + 1;
    return inside;
}

bool entity_accept_char(const char **text, char wanted) {
    entity_skip_space(text);
    const bool found = **text == wanted;
    *text += found;
    return found;
}

// Returns null, or the cause of a fault.
static const char *parse_pair(EntityParser *parser, Dictionary *entity) {
    if (entity->count == MAX_KEYS)
        return "an entity is over the limit of 1024 keys";
    if (parser->key_count++ == MAX_KEYS_IN_ALL)
        return "the entities are over the limit of 8 million keys";
    char *key = parse_quoted(&parser->text), *value = key ? parse_quoted(&parser->text) : NULL;
    const char *cause = value ? NULL : MALFORMED;
    if (value)
        dictionary_set(entity, key, value);
    free(key);
    free(value);
    return cause;
}

// Returns null, or the cause of a fault.
static const char *parse_entity(EntityParser *parser, EntityList *entities) {
    if (entities->count == MAX_ENTITIES)
        return "it is over the limit of 1048576 entities";
    MUST_PUSH(*entities, (Dictionary){0});
    const char *cause = NULL;
    while (!cause && !entity_accept_char(&parser->text, '}'))
        cause = parser->parse_brush && entity_accept_char(&parser->text, '{')
                    ? parser->parse_brush(parser->user, &parser->text)
                    : parse_pair(parser, &entities->items[entities->count - 1]);
    return cause;
}

EntityError entity_list_parse(EntityList *entities, const char *text) {
    return entity_list_parse_brushes(entities, text, NULL, NULL);
}

EntityError entity_list_parse_brushes(EntityList *entities, const char *text,
                                      BrushCallback *parse_brush, void *user) {
    EntityParser parser = {.text = text, .parse_brush = parse_brush, .user = user};
    EntityError fault = {.line = 1};
    while (!fault.cause && entity_accept_char(&parser.text, '{'))
        fault.cause = parse_entity(&parser, entities);
    if (!fault.cause && *parser.text)
        fault.cause = MALFORMED;
    for (; fault.cause && text < parser.text; text++)
        fault.line += *text == '\n';
    return fault;
}

void entity_list_free(EntityList *entities) {
    for (size_t i = 0; i < entities->count; i++)
        dictionary_free(&entities->items[i]);
    free(entities->items);
}

const Dictionary *entity_list_find(const EntityList *entities, const char *classname) {
    for (size_t i = 0; i < entities->count; i++)
        if (text_equal_nocase(entity_text(&entities->items[i], "classname"), classname))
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
    return strcmp(((const TargetName *)a)->name, ((const TargetName *)b)->name);
}

static int compare_targets_in_order(const void *first, const void *second) {
    const TargetName *a = first, *b = second;
    const int order = compare_targets(a, b);
    return order ? order : (a->entity > b->entity) - (a->entity < b->entity);
}

TargetNames entity_list_targets(const EntityList *entities) {
    TargetNames targets = {0};
    for (size_t i = 0; i < entities->count; i++) {
        const TargetName target = {entity_text(&entities->items[i], "targetname"),
                                   &entities->items[i]};
        if (*target.name)
            MUST_PUSH(targets, target);
    }
    if (targets.count == 0)
        return targets;
    qsort(targets.items, targets.count, sizeof(TargetName), compare_targets_in_order);
    size_t kept = 1;
    for (size_t i = 1; i < targets.count; i++)
        if (compare_targets(&targets.items[i], &targets.items[kept - 1]) != 0)
            targets.items[kept++] = targets.items[i];
    targets.count = kept;
    return targets;
}

const Dictionary *entity_find_target(const TargetNames *targets, const Dictionary *entity) {
    const TargetName wanted = {.name = entity_text(entity, "target")};
    const TargetName *found = targets->count == 0 ? NULL
                                                  : bsearch(&wanted, targets->items, targets->count,
                                                            sizeof(TargetName), compare_targets);
    return found ? found->entity : NULL;
}

const char *entity_text(const Dictionary *entity, const char *key) {
    const char *text = dictionary_get(entity, key);
    return text ? text : "";
}

const char *entity_key(const Dictionary *entity, const char *key, const char *other) {
    return dictionary_get(entity, key) ? key : other;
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
    return glms_vec3_max(glms_vec3_abs(origin)) <= MAX_COORDINATE ? origin : glms_vec3_zero();
}

float entity_yaw(const Dictionary *entity) {
    vec3s angles = {{0, (float)entity_number(entity, "angle"), 0}};
    if (!parse_floats(entity_text(entity, "mangle"), 3, angles.raw))
        parse_floats(entity_text(entity, "angles"), 3, angles.raw);
    return angles.y + 0.0F; // adding zero turns the -0 that editors write into 0
}
