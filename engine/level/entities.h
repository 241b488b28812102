// The sprites and dynamic lights in the level.
#ifndef ENGINE_LEVEL_ENTITIES_H
#define ENGINE_LEVEL_ENTITIES_H

#include "engine/base/index_list.h"
#include "engine/level/anchor.h"

#include <wisp/set.h>

// Stays with an entity when its index changes, and when the map is loaded again. 0 is no entity's.
typedef uint32_t EntityId;

// What the engine knows about an entity, in addition to the renderer's wisp_entity. Inside
// Entities it owns its strings, of which all but the name may be null.
typedef struct EntityInfo {
    EntityId id;
    char *name;
    bool is_named; // the user gave the name; otherwise it is that of the file or the class
    char *label;   // text to show under the sprite
    // Names or numbers, as they were given. They are looked up again whenever the sprite changes,
    // so that a name still works after the artist has added a sequence before it.
    char *frame, *skin;
    int32_t first_frame;
    double framerate; // frames a second, stepped from first_frame on; 0 stays on first_frame
    double since;     // the game time at which it showed first_frame
    bool is_on_stage;
    bool is_preview;   // wisp spawned it by itself, for a file that arrived or was dropped
    wisp_light light;  // with a radius above 0, the entity is this light and has no sprite
    size_t map_entity; // 1 + its position among the map's entities, or 0 if it was spawned
    bool is_edited;    // the user has changed it
    bool is_restored;  // undo has put it back in the map's list, after a save took it out
    Fit fit;
    Anchor anchor;
} EntityInfo;

// Returns the info with its own copies of the strings, which entity_info_free frees.
EntityInfo entity_info_copy(EntityInfo info);
void entity_info_free(EntityInfo *info);

typedef ARRAY(wisp_entity) DrawnList;
typedef ARRAY(wisp_light) DrawnLights;

// A zeroed struct with the library set is an empty list.
typedef struct Entities {
    wisp_library *library;
    // Borrowed, and may be null. The renderer draws the entities from here, so whoever writes to
    // `drawn` must call entities_publish.
    wisp_set *set;
    // These six are parallel. A removed entity leaves a zeroed gap until the next update.
    DrawnList drawn;
    ARRAY(wisp_member) members;
    ARRAY(EntityInfo) info;
    Index by_id, by_name, by_sprite;
    // The entities that an update has work for: those that step their frames, play once or are
    // lights.
    IndexList busy;
    bool is_busy_stale; // an entity has been added, changed or removed since that list was made
    bool has_gaps;
    DrawnLights lights; // gathered by the last update
    IndexList removed;  // the positions in the map of the entities that the user has removed
    uint32_t spawned;   // how many were spawned in this map; it seeds their animations
    EntityId last_id;
    // If the selected entity plays once, it starts again after its end.
    EntityId selected;
    bool is_held;             // the selected entity stands still, and is drawn at held_seconds
    double held_seconds;      // into its sequence
    bool has_followed_anchor; // a change to a sprite has moved or scaled an entity since a save
} Entities;

void entities_free(Entities *entities);

// These copy the strings in `info`. The first gives the entity an id, unless it has one.
void entities_add(Entities *entities, wisp_entity entity, EntityInfo info);
void entities_change(Entities *entities, size_t index, wisp_entity entity, EntityInfo info);
// Tells the set of a change that was made to an item of `drawn` itself.
void entities_publish(Entities *entities, size_t index);
// Gives an entity an earlier state. It keeps its present place in the map's list.
void entities_restore(Entities *entities, size_t index, wisp_entity entity, EntityInfo info);
// Makes a new entity the successor of one from the map's previous version. It takes over what the
// map's keys cannot hold: the id, the anchor, the fit and is_restored.
void entities_inherit(Entities *entities, size_t index, const EntityInfo *previous);

// Returns INDEX_NONE if no entity has the id.
size_t entities_index_of(const Entities *entities, EntityId id);

// Returns the entities to which the user gave this name. If there are none, it returns the unnamed
// ones whose file or class has it. They are first updated to `time`. The caller frees the list.
IndexList entities_find(Entities *entities, const char *name, double time);
// Removes those entities, or all if `indexes` is null, and records which came from the map.
void entities_remove(Entities *entities, const IndexList *indexes);
// These remove all entities, or all that came from the map, and forget earlier removals.
void entities_clear(Entities *entities);
void entities_clear_map(Entities *entities);

// Makes the entities that show `old` show `sprite`, and looks their frames and skins up again. They
// follow their anchors. The two are the same handle after a reload.
void entities_replace_sprite(Entities *entities, wisp_sprite old, wisp_sprite sprite);
// Steps the frames, gathers the lights, and removes the entities that have finished playing once.
void entities_update(Entities *entities, double time);

// Makes the entity show what the selection does while it is held. Pass a copy, or put the entity
// back after drawing or picking.
void entities_pose_held(const Entities *entities, wisp_entity *entity, double time);

// The values of the key `flare`.
typedef enum FlareKind { FLARE_NONE, FLARE_WITH_FALLOFF, FLARE_STEADY } FlareKind;

static inline FlareKind flare_kind_of(uint32_t flags) {
    return !(flags & WISP_ENTITY_FLARE)     ? FLARE_NONE
           : flags & WISP_ENTITY_NO_FALLOFF ? FLARE_STEADY
                                            : FLARE_WITH_FALLOFF;
}

static inline void set_flare_kind(uint32_t *flags, FlareKind kind) {
    *flags &= ~(uint32_t)(WISP_ENTITY_FLARE | WISP_ENTITY_NO_FALLOFF);
    *flags |= (kind != FLARE_NONE ? WISP_ENTITY_FLARE : 0) |
              (kind == FLARE_STEADY ? WISP_ENTITY_NO_FALLOFF : 0);
}

#endif
