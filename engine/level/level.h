// This folder holds the state of the world: a map, the entities in it, the player and the clock.
// It draws nothing and knows no console command.
//
// A map's entities are lists of keys. map_sprites.h turns those into sprites and lights, with the
// help of sprites.json (class_sprites.h), and commands add more. Once a frame, entities_update
// brings them to the clock's time, and the renderer draws them from its set. ent_file.h goes the
// other way, and saves the entities as keys.
#ifndef ENGINE_LEVEL_LEVEL_H
#define ENGINE_LEVEL_LEVEL_H

#include "engine/level/class_sprites.h"
#include "engine/level/clock.h"
#include "engine/level/entities.h"
#include "engine/level/player/player.h"
#include "engine/level/sprite_set.h"
#include "engine/services/services.h"

typedef struct Level {
    Services *services;
    SpriteSet *sprites; // borrowed, because sprites can outlast a map

    Map *map;              // owned; null only until the first level_start
    bool has_map_entities; // the cvar map_entities, as it was when the map opened
    ClassSprites classes;
    Entities entities;
    Player player;
    wisp_sprite runner_sprite; // shows the player of a painted level; null in other maps
    GameClock clock;
    wisp_fog fog;
} Level;

Level level_create(Services *services, SpriteSet *sprites);
void level_destroy(Level *level);

// Takes ownership of a new map. Removes every entity, restarts the clock and puts the player at
// the map's start.
void level_start(Level *level, Map *map);
// Takes ownership of a new version of the same map. The player and the clock carry on, and so does
// a fog that the user has set, unless the map's own fog has changed.
void level_replace_map(Level *level, Map *map);

// Whether a map entity's `model` is a sprite, as opposed to a brush or polygon model. That holds
// for the name of a sprite file, and for a folder on the search path.
bool level_is_sprite_model(const Level *level, const char *model);

#endif
