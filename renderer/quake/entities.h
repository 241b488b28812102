// Turns an engine's entities into wisp's, and keeps what must last from frame to frame.
#ifndef RENDERER_QUAKE_ENTITIES_H
#define RENDERER_QUAKE_ENTITIES_H

#include "renderer/quake/models.h"

#include <wisp/set.h>

// No engine has this many, and it bounds the memory that a wrong number can take.
enum { MAX_ENTITY_NUMBER = 1 << 20 };

// An entity that stays until the next map. Its `model` is the name that QuakeModels owns.
// A `start` of NaN stands for the time of its first frame.
typedef struct StaticEntity {
    wisp_quake_entity entity;
    bool is_spawned; // by the command wisp_spawn
} StaticEntity;

// What is known of the entity that last had some number.
typedef struct EntityHistory {
    wisp_animation animation;
    float origin[3];
    double seen_time;
} EntityHistory;

typedef struct QuakeEntities {
    float white; // multiplies every tint
    ARRAY(StaticEntity) statics;
    wisp_set *set; // belongs to the renderer, and holds the first `count_in_set` statics
    size_t count_in_set;
    ARRAY(EntityHistory) histories; // by number

    // For the next frame. `numbers` has one for each of `drawn`.
    ARRAY(wisp_entity) drawn;
    ARRAY(uint32_t) numbers;
    ARRAY(wisp_light) lights;
} QuakeEntities;

// These three return false if memory runs out.
bool quake_add_static(QuakeEntities *entities, QuakeModels *models, StaticEntity added);
bool quake_add_entity(QuakeEntities *entities, QuakeModels *models,
                      const wisp_quake_entity *entity);
// Gives each added entity its animation at this time, and brings the set up to date.
bool quake_update_entities(QuakeEntities *entities, QuakeModels *models, wisp_renderer *renderer,
                           double time);

// Frees the set, which the next update builds anew. The renderer may be null if there is no set.
void quake_drop_set(QuakeEntities *entities, wisp_renderer *renderer);
// Removes the static entities of the map, the spawned ones, or both.
void quake_remove_statics(QuakeEntities *entities, wisp_renderer *renderer, bool of_map,
                          bool spawned);
void quake_entities_free(QuakeEntities *entities);

#endif
