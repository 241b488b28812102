#include "adapters/ioquake3/map_sprites.h"

#include <SDL_endian.h>
#include <string.h>

enum { TOKEN_BYTES = 1024 };

static void read_vector(const char *text, float vector[3]) {
    for (int i = 0; i < 3; i++) {
        char *end;
        vector[i] = strtof(text, &end);
        text = end;
    }
}

static bool is_key(const char *key, const char *name) {
    return SDL_strcasecmp(key, name) == 0;
}

static void read_key(wisp_quake_entity *entity, const char *key, const char *value) {
    if (is_key(key, "origin"))
        read_vector(value, entity->origin);
    else if (is_key(key, "angles"))
        read_vector(value, entity->angles);
    else if (is_key(key, "angle"))
        entity->angles[1] = strtof(value, NULL);
    else if (is_key(key, "scale") || is_key(key, "modelscale"))
        entity->scale = strtof(value, NULL);
    else if (is_key(key, "alpha"))
        entity->alpha = strtof(value, NULL);
    else if (is_key(key, "frame"))
        entity->frame = (int32_t)strtol(value, NULL, 10);
    else if (is_key(key, "skin"))
        entity->skin = (int32_t)strtol(value, NULL, 10);
}

typedef struct EntityText {
    const char *next, *end;
} EntityText;

// Reads a closing brace or a quoted string. Returns its first character, or 0 at the end of the
// text.
static char read_token(EntityText *text, char token[TOKEN_BYTES]) {
    while (text->next < text->end && *text->next != '"' && *text->next != '}')
        text->next++;
    if (text->next == text->end)
        return 0;
    const char first = *text->next++;
    size_t length = 0;
    for (; first == '"' && text->next < text->end && *text->next++ != '"';)
        if (length + 1 < TOKEN_BYTES)
            token[length++] = text->next[-1];
    token[length] = '\0';
    return first;
}

// A model that sprites.json replaces is left out, because the map's compiler has built it in.
static bool is_sprite(wisp_quake *quake, const char *model) {
    return wisp_takes_file(model, NULL, 0) ||
           (!strchr(model, '.') && wisp_quake_takes_model(quake, model, NULL, 0));
}

static void read_entities(wisp_quake *quake, EntityText text, bool adds) {
    char key[TOKEN_BYTES], value[TOKEN_BYTES], model[TOKEN_BYTES] = "";
    wisp_quake_entity entity = {.model = model};
    for (char first; (first = read_token(&text, key));) {
        if (first == '"' && read_token(&text, value) == '"') {
            if (is_key(key, "model"))
                SDL_strlcpy(model, value, sizeof model);
            read_key(&entity, key, value);
            continue;
        }
        if (is_sprite(quake, model))
            adds ? wisp_quake_add_static(quake, &entity)
                 : wisp_quake_precache(quake, model, NULL, NULL);
        entity = (wisp_quake_entity){.model = model};
        *model = '\0';
    }
}

// The renderer can give the tokens too, but it takes an empty value for the end of the text. The
// entities are the file's first lump, whose offset and length follow the signature and the version.
void begin_map_with_sprites(wisp_quake *quake, const Q3Engine *engine, const char *map) {
    void *file = NULL;
    const long size = engine->read_file(map, &file);
    uint32_t header[4] = {0};
    if (size >= (long)sizeof header)
        memcpy(header, file, sizeof header);
    const uint32_t start = SDL_SwapLE32(header[2]), length = SDL_SwapLE32(header[3]);
    EntityText text = {0};
    if (file && (int64_t)start + length <= size)
        text = (EntityText){(const char *)file + start, (const char *)file + start + length};
    read_entities(quake, text, false);
    wisp_quake_new_map(quake, map);
    read_entities(quake, text, true);
    if (file)
        engine->free_file(file);
}
