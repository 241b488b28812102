// The sprites and dynamic lights that stand in the map.
#ifndef ENGINE_ENTITIES_ENTITIES_H
#define ENGINE_ENTITIES_ENTITIES_H

#include "engine/base/index_list.h"
#include "engine/level/sprite_names.h"

#include <wisp/renderer.h>

// What the engine knows of an entity, beyond what the renderer does. One in the Entities owns its
// strings, of which all but the name may be null.
typedef struct Actor {
    char *name;
    bool is_named; // by the user; else the name is its file's or its class's
    char *label;   // written under it
    // As they were given, by name or number. They are looked up again whenever the sprite changes,
    // so that a name holds when the artist adds a sequence before it.
    char *frame, *skin;
    int32_t first_frame;
    double framerate;  // steps through the frames, from first_frame on; 0 stays there
    double since;      // the game time at which it was at first_frame
    bool is_exhibit;   // on the stage
    wisp_light light;  // that it is, in place of a sprite, if the radius is above 0
    size_t map_entity; // 1 + the index of the map's entity that it stands for; 0 for one spawned
    bool is_edited;    // by `ent`
} Actor;

typedef ARRAY(wisp_entity) DrawnList;
typedef ARRAY(wisp_light) LightList;

// Zero, with the library set, is an empty one.
typedef struct Entities {
    wisp_library *library;
    // These four have the same places. One that has been removed is all zero until the next update.
    DrawnList drawn;
    ARRAY(Actor) actors;
    Index by_name, by_sprite;
    LightList lights;  // the actors', as of the last update
    IndexList removed; // the indexes of the map's entities that the user has removed
    uint32_t spawned;
} Entities;

void entities_free(Entities *entities);

// Both copy the actor's strings.
void entities_add(Entities *entities, wisp_entity entity, Actor actor);
void entities_change(Entities *entities, size_t index, wisp_entity entity, Actor actor);

// An entity answers to the name that the user gave it. Where no entity was given that name, those
// without one answer to their file's. They are updated to that time first. The caller frees the
// list.
IndexList entities_find(Entities *entities, const char *name, double time);
// A null list removes them all.
void entities_remove(Entities *entities, const IndexList *indexes);
// Leaves no trace of them: of all, or only of those that came from the map.
void entities_clear(Entities *entities);
void entities_clear_map(Entities *entities);

// Those that show the old sprite show the other, which may be the same one loaded anew, and have
// their frames and skins looked up in it.
void entities_replace_sprite(Entities *entities, wisp_sprite old, wisp_sprite sprite);
// Steps the frames, gathers the lights, and removes what was to play once and has.
void entities_update(Entities *entities, double time);

#endif
