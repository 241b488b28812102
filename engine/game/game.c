#include "engine/game/game.h"

#include "engine/game/ghouls.h"
#include "engine/game/rules.h"
#include "engine/game/shots.h"

static const char *const ART_FILES[ART_COUNT] = {
    [ART_GHOUL] = "gfx/game/ghoul.aseprite", [ART_BOLT] = "gfx/game/bolt.webp",
    [ART_BLAST] = "gfx/game/blast.apng",     [ART_SCORCH] = "gfx/game/scorch.png",
    [ART_HEALTH] = "gfx/game/health.gif",    [ART_STAFF] = "gfx/hud/staff.webp",
    [ART_HEART] = "gfx/hud/heart.gif",       [ART_SKULL] = "gfx/hud/skull.png",
    [ART_DIGITS] = "gfx/hud/digits.png",     [ART_DAMAGE] = "gfx/hud/damage.apng",
};

static const char GHOUL_CLASS[] = "monster_ghoul", HEALTH_CLASS[] = "item_health";

enum { HEALING = 25 };
enum { MOST_GHOULS = 1024 }; // a step takes time in the square of their number
static const float PICKUP_REACH = 40, DEATH_SECONDS = 2, LONGEST_STEP_SECONDS = 0.034F;

bool map_has_game(const Map *map) {
    return entity_list_find(&map->entities, GHOUL_CLASS) != NULL;
}

void game_restart(Game *game) {
    if (!game->is_running)
        return;
    game->ghouls.count = game->shots.count = 0;
    game->blasts.count = game->scorches.count = game->pickups.count = 0;
    game->health = FULL_HEALTH;
    game->kills = 0;
    game->random = 0;
    game->reload_seconds = game->dead_seconds = 0;
    game->was_hurt = false;
    size_t ghouls = 0;
    for (size_t i = 0; i < game->map->entities.count; i++) {
        const Dictionary *keys = &game->map->entities.items[i];
        if (entity_has_flag(keys, game->map->exclusion_flag))
            continue;
        if (text_equal_nocase(entity_text(keys, "classname"), GHOUL_CLASS) &&
            ++ghouls <= MOST_GHOULS)
            ghoul_add(game, keys);
        else if (text_equal_nocase(entity_text(keys, "classname"), HEALTH_CLASS))
            MUST_PUSH(game->pickups, game_entity(game, ART_HEALTH, entity_origin(keys)));
    }
    if (ghouls > MOST_GHOULS)
        log_warning(game->log, "%s: only the first %d of its %zu ghouls take part", game->map->name,
                    MOST_GHOULS, ghouls);
}

void game_start(Game *game, const Map *map, double time) {
    game->time = time;
    game->is_running = true;
    game->map = map;
    for (GameArt art = 0; art < ART_COUNT; art++) {
        sprite_set_load(game->sprites, ART_FILES[art], WISP_LOAD_ON_DEMAND, &game->art[art]);
        if (art >= ART_STAFF)
            wisp_create_playback(game->hud, game->art[art], WISP_CLOCK_GAME, &game->playbacks[art]);
    }
    game_restart(game);
}

void game_stop(Game *game) {
    for (GameArt art = 0; art < ART_COUNT; art++)
        wisp_destroy_playback(game->hud, game->playbacks[art]);
    free(game->ghouls.items);
    free(game->shots.items);
    free(game->blasts.items);
    free(game->scorches.items);
    free(game->pickups.items);
    *game = (Game){
        .sprites = game->sprites, .hud = game->hud, .player = game->player, .log = game->log};
}

// Returns the map's next ghoul or pickup from *index on, or null.
static const Dictionary *next_game_entity(const Map *map, size_t *index) {
    while (*index < map->entities.count) {
        const Dictionary *keys = &map->entities.items[(*index)++];
        const char *classname = entity_text(keys, "classname");
        if (text_equal_nocase(classname, GHOUL_CLASS) || text_equal_nocase(classname, HEALTH_CLASS))
            return keys;
    }
    return NULL;
}

void game_replace_map(Game *game, const Map *map) {
    size_t old_index = 0, new_index = 0;
    const Dictionary *before, *after;
    do {
        before = next_game_entity(game->map, &old_index);
        after = next_game_entity(map, &new_index);
    } while (before && after && hash_equal(dictionary_hash(before), dictionary_hash(after)));
    game->map = map;
    if (before || after)
        game_restart(game);
}

static void take_pickups(Game *game) {
    vec3s feet = game->player->camera.position;
    feet.z += PLAYER_FEET - PLAYER_EYE;
    for (size_t i = game->pickups.count;
         i-- > 0 && game->health > 0 && game->health < FULL_HEALTH;) {
        if (glms_vec3_distance(feet, vector_of(game->pickups.items[i].origin)) < PICKUP_REACH) {
            game->health = MIN(game->health + HEALING, FULL_HEALTH);
            ARRAY_REMOVE(game->pickups, i);
        }
    }
}

void game_step(Game *game, double time, float seconds) {
    if (!game->is_running)
        return;
    game->time = time;
    const int steps = (int)ceilf(seconds / LONGEST_STEP_SECONDS);
    for (int step = 0; step < steps; step++) {
        shots_step(game, seconds / (float)steps);
        for (size_t i = 0; i < game->ghouls.count; i++)
            ghoul_step(game, &game->ghouls.items[i], seconds / (float)steps);
    }
    take_pickups(game);
    const Walker *walker = &game->player->walker;
    game->walked_units += walker->is_on_ground ? glms_vec3_norm(walker->velocity) * seconds : 0;
    game->dead_seconds += game->health == 0 ? seconds : 0;
    if (game->dead_seconds > DEATH_SECONDS) {
        player_start(game->player, game->map);
        game_restart(game);
    }
}

void game_add_to_scene(const Game *game, DrawnList *entities, DrawnLights *lights) {
    const DrawnList *lists[] = {&game->scorches, &game->pickups, &game->blasts};
    for (size_t list = 0; list < COUNT_OF(lists); list++)
        for (size_t i = 0; i < lists[list]->count; i++)
            MUST_PUSH(*entities, lists[list]->items[i]);
    for (size_t i = 0; i < game->ghouls.count; i++)
        MUST_PUSH(*entities, game->ghouls.items[i].entity);
    for (size_t i = 0; i < game->shots.count; i++)
        MUST_PUSH(*entities, game->shots.items[i].entity);
    for (size_t i = 0; i < game->blasts.count; i++)
        MUST_PUSH(*lights, blast_light(game, &game->blasts.items[i]));
}
