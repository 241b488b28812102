#include "engine/level/level.h"

#include "engine/files/folders.h"
#include "engine/level/ent_text.h"
#include "engine/level/sprite_names.h"

#include <assert.h>

Level level_create(Services *services, SpriteSet *sprites) {
    return (Level){.services = services, .sprites = sprites, .entities.library = services->library};
}

void level_destroy(Level *level) {
    entities_free(&level->entities);
    class_sprites_free(&level->classes);
    map_destroy(level->map);
}

static void set_map(Level *level, Map *map) {
    assert(map && map != level->map);
    map_destroy(level->map);
    level->map = map;
    wisp_relight_set(level->entities.set);
    ent_text_restore_exact(&map->entities);
}

void level_start(Level *level, Map *map) {
    set_map(level, map);
    entities_clear(&level->entities);
    class_sprites_free(&level->classes);
    level->runner_sprite = (wisp_sprite){0};
    level->clock = (GameClock){0};
    level->fog = map_fog(map);
    player_start(&level->player, map);
}

static bool is_same_fog(wisp_fog a, wisp_fog b) {
    return a.density == b.density && glm_vec3_eqv(a.color, b.color);
}

void level_replace_map(Level *level, Map *map) {
    if (!is_same_fog(map_fog(map), map_fog(level->map)))
        level->fog = map_fog(map);
    set_map(level, map);
}

bool level_is_sprite_model(const Level *level, const char *model) {
    if (is_sprite_file(model) || !*model || *model == '*')
        return is_sprite_file(model);
    char *name = services_sprite_name(level->services, model, SEARCH_PATH_ONLY);
    const bool is_folder = folder_exists(&level->services->files, name);
    free(name);
    return is_folder;
}
