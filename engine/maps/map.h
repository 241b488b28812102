// Every kind of map, behind one interface: a mesh, what is in sight, light, a trace and entities.
#ifndef ENGINE_MAPS_MAP_H
#define ENGINE_MAPS_MAP_H

#include "engine/files/search_path.h"
#include "engine/maps/entity_text.h"
#include "engine/maps/extent.h"
#include "engine/maps/mesh.h"

#include <cglm/struct.h>

enum { MAX_MAP_BYTES = 256 << 20 }; // of a map, and of each file that goes with it

typedef struct Sight {
    vec3s eye;
    vec4s planes[6]; // of the frustum, facing in
    bool ignores_visibility;
} Sight;

typedef ARRAY(uint32_t) SurfaceList;

// What is traced: a point, or the player's box around its origin.
typedef enum Hull { HULL_POINT, HULL_PLAYER } Hull;

enum { PLAYER_HALF_WIDTH = 16, PLAYER_FEET = -24, PLAYER_EYE = 22, PLAYER_HEAD = 32 };
static const Extent PLAYER_BOX = {{{-PLAYER_HALF_WIDTH, -PLAYER_HALF_WIDTH, PLAYER_FEET}},
                                  {{PLAYER_HALF_WIDTH, PLAYER_HALF_WIDTH, PLAYER_HEAD}}};

// The places of the player's origin at which its box touches the extent.
static inline Extent extent_for_player(Extent extent) {
    return (Extent){glms_vec3_sub(extent.least, PLAYER_BOX.most),
                    glms_vec3_sub(extent.most, PLAYER_BOX.least)};
}

typedef struct Trace {
    float fraction;    // of the way that is free
    vec3s normal;      // of what was hit
    bool starts_solid; // it began inside a wall
    bool is_sky;       // what a point hit
} Trace;

typedef struct RowRange {
    int32_t first, end;
} RowRange;

typedef struct Teleporter {
    Extent extent; // of the places from which a player's origin is sent
    vec3s to;
    float yaw;
} Teleporter;

typedef struct Map Map;

// A null entry means that all is in sight, nothing blocks, all is lit, or nothing changes.
typedef struct MapKind {
    void (*find_visible)(Map *map, const Sight *sight, SurfaceList *surfaces);
    Trace (*trace)(const Map *map, Hull hull, vec3s from, vec3s to);
    bool (*is_in_liquid)(const Map *map, vec3s point);
    vec3s (*light_at)(const Map *map, vec3s point);
    RowRange (*animate_light)(Map *map, double time);
    void (*destroy)(void *data);
} MapKind;

struct Map {
    const MapKind *kind;
    void *data; // the kind's own
    char *name; // owned
    Mesh mesh;
    EntityList entities;
    ARRAY(Teleporter) teleporters;
    vec3s start, start_angles; // of the eye
    bool starts_on_foot;       // else there is nowhere to stand, and the player starts flying
    bool is_sketch;            // its light is only sketched: see MapRequest.is_hurried
    Strings sources;           // the files that it was made from, and those that it looked for
    Strings damaged;           // those of them that are broken, and that it does without
    char *ent_file;            // owned; null unless the entities come from maps/NAME.ent
    int32_t absence_flag; // the spawnflag that leaves an entity out of this map; 0 if none does
};

// Loading touches nothing but these, so it may run on any thread.
typedef struct MapRequest {
    const SearchPath *files;
    Log *log;
    struct Cache *cache; // for baked light; may be null
    uint8_t palette[768];
    float water_alpha;  // for a map that sets none of its own; 0 is opaque, as 1 is
    bool with_entities; // else the world alone
    bool is_hurried;    // light that is not in the cache is sketched at once, not baked
    // May be null. Called now and then on the loading thread, with 0 to 1. False gives up the load.
    bool (*progress)(void *user, const char *step, float done);
    void *user;
} MapRequest;

// Empty and fully lit: the void.
Map *map_create(const char *name);
// `typed` is a name under maps/, "void", or a path. Null, with the cause logged, on failure.
Map *map_load(const MapRequest *request, const char *typed, Lookup lookup);
void map_destroy(Map *map);

// From the worldspawn's `fog`: a density, and perhaps a colour.
wisp_fog map_fog(const Map *map);

// A .bsp or a .map: the kinds that cannot also be sprites.
bool is_map_file(const char *name);
// Adds the names that map_load finds.
void map_list(const SearchPath *files, Strings *names);

// Fills the list, near to far.
void map_find_visible(Map *map, const Sight *sight, SurfaceList *surfaces);
// A way through the world, which ends a hair short of what it hits. One that starts inside a wall
// is free until it has left it. Doors stop points, but not the player.
Trace map_trace(const Map *map, Hull hull, vec3s from, vec3s to);
bool map_is_in_liquid(const Map *map, vec3s point);
// If a player there touches a trigger_teleport, gives the origin and the yaw that it leaves with.
bool map_teleport(const Map *map, vec3s origin, vec3s *to, float *yaw);
// 1 is full light, which is also what a point with no floor under it gets.
vec3s map_light_at(const Map *map, vec3s point);
// Brings the mesh's lightmap to this time, and returns the rows that changed.
RowRange map_animate_light(Map *map, double time);

// For loaders, after a warning about one of the map's sources.
void map_note_damage(Map *map, const char *name);
// For loaders: reads a file as search_path_load_optional does, and notes it among the map's
// sources.
bool map_read_source(Map *map, const MapRequest *request, const char *name, wisp_file *file);

// For loaders: puts the entities of maps/NAME.ent in place of the map's. False if there is none;
// a broken or empty one warns, and is passed over.
bool map_read_ent_file(Map *map, const MapRequest *request);

#endif
