// The sprites and dynamic lights that stand in the map.
#ifndef ENGINE_ENTITIES_ENTITIES_H
#define ENGINE_ENTITIES_ENTITIES_H

#include "engine/base/memory.h"

#include <wisp/renderer.h>

// What the engine knows of an entity, beyond what the renderer does.
typedef struct Actor {
    char *name;    // owned
    bool is_named; // by the user; else the name is its file's
    int32_t first_frame;
    double framerate; // steps through the frames, from first_frame on; 0 stays there
    double since;     // the game time at which it was at first_frame
    bool is_exhibit;  // on the stage, where it has a label
    wisp_light light; // of the `light` command, if its radius is above 0; it has no sprite then
} Actor;

// Zero, with the library set, is an empty one.
typedef struct Entities {
    wisp_library *library;
    ARRAY(wisp_entity) drawn; // these two are indexed alike
    ARRAY(Actor) actors;
    ARRAY(wisp_sprite) sprites; // one reference to each that has been loaded
    ARRAY(wisp_light) lights;   // the actors', as of the last update
    uint32_t spawned;
} Entities;

void entities_free(Entities *entities);

// The handle stays good until entities_release_unused. One that fails draws as a placeholder.
wisp_status entities_load_sprite(Entities *entities, const char *name, wisp_sprite *sprite);
void entities_release_unused(Entities *entities);

// The skin with that name, else that number; -1 if it is neither.
int32_t skin_number(const wisp_library *library, wisp_sprite sprite, const char *typed);

// Takes the actor's name.
void entities_add(Entities *entities, wisp_entity entity, Actor actor);
void entities_clear(Entities *entities);

typedef ARRAY(size_t) IndexList;

// An entity answers to the name that the user gave it. Where no entity was given that name, those
// without one answer to their file's. The caller frees the list.
IndexList entities_find(const Entities *entities, const char *name);
void entities_remove(Entities *entities, const IndexList *indexes);

// Steps the frames, gathers the lights, and removes what was to play once and has.
void entities_update(Entities *entities, double time);

#endif
