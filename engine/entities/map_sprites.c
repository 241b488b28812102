#include "engine/entities/map_sprites.h"

#include "engine/base/numbers.h"
#include "engine/entities/class_sprites.h"

// Half-Life's render modes, of which the first ignores the amount.
enum { RENDER_NORMAL = 0, RENDER_GLOW = 3, RENDER_ADDITIVE = 5 };

static bool is_sprite_file(const char *model) {
    static const char *const extensions[] = {".gif", ".png",      ".apng", ".webp", ".spr",
                                             ".ase", ".aseprite", ".jpg",  ".jpeg", ".tga",
                                             ".bmp", ".json",     ".dat"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (text_ends_with(model, extensions[i]))
            return true;
    return text_wad_sprite(model) != NULL;
}

static void read_placement(wisp_entity *entity, const Dictionary *keys, const ClassSprite *look) {
    parse_floats(entity_text(keys, "origin"), 3, entity->origin);
    glm_vec3_add(entity->origin, (float *)look->offset, entity->origin);
    if (!parse_floats(entity_text(keys, "angles"), 3, entity->angles))
        entity->angles[1] = (float)entity_number(keys, "angle");
    // Editors write 0 for both of these when they are not set.
    const double scale = entity_number(keys, "scale"), alpha = entity_number(keys, "alpha");
    entity->scale = look->scale * (scale > 0 ? (float)scale : 1);
    entity->alpha = alpha > 0 ? (float)fmin(alpha, 1) : 1;
}

static void read_half_life_keys(wisp_entity *entity, Actor *actor, const Dictionary *keys) {
    const double mode = entity_number(keys, "rendermode");
    actor->framerate = fmax(entity_number(keys, "framerate"), 0);
    if (mode != RENDER_NORMAL && dictionary_get(keys, "renderamt"))
        entity->alpha = glm_clamp_zo((float)entity_number(keys, "renderamt") / 255);
    if (mode == RENDER_GLOW || mode == RENDER_ADDITIVE)
        entity->flags |= WISP_ENTITY_ADDITIVE;
    vec3 color = {0, 0, 0};
    if (parse_floats(entity_text(keys, "rendercolor"), 3, color) && glm_vec3_max(color) > 0) {
        glm_vec3_clamp(color, 0, 255); // black means no tint
        glm_vec3_divs(color, 255, entity->tint);
    }
}

// By name or number; the first for anything else.
static int32_t frame_number(const wisp_library *library, wisp_sprite sprite, const char *text) {
    int32_t frame;
    double number;
    wisp_find_sequence(library, sprite, text, &frame);
    if (frame < 0 && parse_number(text, &number) && number >= 0 && number <= INT32_MAX)
        return (int32_t)number;
    return MAX(frame, 0);
}

static void spawn_one(Entities *entities, Services *services, const Dictionary *keys,
                      const ClassSprite *look) {
    wisp_sprite sprite;
    char *name = services_sprite_search_name(services, look->model);
    entities_load_sprite(entities, name, &sprite);
    free(name);

    const char *frame = dictionary_get(keys, "frame"), *target = dictionary_get(keys, "targetname");
    wisp_entity entity = wisp_make_entity(sprite, 0);
    entity.animation.frame = frame_number(entities->library, sprite, frame ? frame : look->frame);
    const int32_t skin = skin_number(entities->library, sprite, entity_text(keys, "skin"));
    entity.skin = MAX(skin, 0);
    Actor actor = {.name = string_copy(target ? target : entity_text(keys, "classname")),
                   .first_frame = entity.animation.frame};
    read_placement(&entity, keys, look);
    read_half_life_keys(&entity, &actor, keys);
    entities_add(entities, entity, actor);
}

void map_sprites_spawn(Entities *entities, const Map *map, Services *services) {
    if (map->entities.count == 0)
        return;
    ClassSprites classes = class_sprites_read(&services->files, &services->log);
    for (size_t i = 0; i < map->entities.count; i++) {
        const Dictionary *keys = &map->entities.items[i];
        const ClassSprite own = {
            .model = (char *)entity_text(keys, "model"), .frame = "", .scale = 1};
        const ClassSprite *look =
            is_sprite_file(own.model)
                ? &own
                : class_sprites_find(&classes, entity_text(keys, "classname"));
        if (look && *look->model)
            spawn_one(entities, services, keys, look);
    }
    class_sprites_free(&classes);
}
