// Every kind of map, behind one interface: a mesh, what is in sight, light, a trace and entities.
#ifndef ENGINE_MAPS_MAP_H
#define ENGINE_MAPS_MAP_H

#include "common/rgba.h"
#include "engine/files/search_path.h"
#include "engine/maps/entity_text.h"

#include <cglm/struct.h>
#include <wisp/world.h>

// Owns all that it points to, the materials' pixels too.
typedef struct Mesh {
    ARRAY(wisp_vertex) vertices;
    ARRAY(uint32_t) indices;
    ARRAY(wisp_surface) surfaces;
    ARRAY(wisp_material) materials;
    Rgba *lightmap; // null for full light
    int32_t lightmap_width, lightmap_height;
} Mesh;

typedef struct Sight {
    vec3s eye;
    vec4s planes[6]; // of the frustum, facing in
    bool ignores_visibility;
} Sight;

typedef ARRAY(uint32_t) SurfaceList;

// What is traced: a point, or the player's box, 32 units wide, from 24 below its origin to 32
// above.
typedef enum Hull { HULL_POINT, HULL_PLAYER } Hull;

typedef struct Trace {
    float fraction;    // of the way that is free
    vec3s normal;      // of what was hit
    bool starts_solid; // it began inside a wall
} Trace;

typedef struct RowRange {
    int32_t first, end;
} RowRange;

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
    vec3s start, start_angles; // of the eye
    bool starts_on_foot;       // else there is nowhere to stand, and the player starts flying
    bool is_sketch;            // its light is only sketched: see MapRequest.is_hurried
    Strings sources;           // the files that it was made from, and those that it looked for
};

// Loading touches nothing but these, so it may run on any thread.
typedef struct MapRequest {
    const SearchPath *files;
    Log *log;
    struct Cache *cache; // for baked light; may be null
    uint8_t palette[768];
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

bool is_map_file(const char *name);
// Adds the names that map_load finds.
void map_list(const SearchPath *files, Strings *names);

// Fills the list, near to far.
void map_find_visible(Map *map, const Sight *sight, SurfaceList *surfaces);
// A way through the world. One that starts inside a wall is free until it has left it.
Trace map_trace(const Map *map, Hull hull, vec3s from, vec3s to);
bool map_is_in_liquid(const Map *map, vec3s point);
// 1 is full light, which is also what a point with no floor under it gets.
vec3s map_light_at(const Map *map, vec3s point);
// Brings the mesh's lightmap to this time, and returns the rows that changed.
RowRange map_animate_light(Map *map, double time);

// Adds a convex polygon as one surface; its vertices are the last `count`, counterclockwise.
// False when memory runs out.
bool mesh_close_polygon(Mesh *mesh, uint32_t count, uint32_t material);
wisp_world_desc mesh_describe(const Mesh *mesh);

#endif
