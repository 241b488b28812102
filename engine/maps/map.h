// Every kind of map, behind one interface: a mesh, what is in sight, light, a trace and entities.
#ifndef ENGINE_MAPS_MAP_H
#define ENGINE_MAPS_MAP_H

#include "common/rgba.h"
#include "engine/app/services.h"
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

typedef struct Trace {
    float fraction; // of the way that is free
    vec3s normal;   // of what was hit
} Trace;

typedef struct RowRange {
    int32_t first, end;
} RowRange;

typedef struct Map Map;

// A null entry means that all is in sight, nothing blocks, all is lit, or nothing changes.
typedef struct MapKind {
    void (*find_visible)(Map *map, const Sight *sight, SurfaceList *surfaces);
    Trace (*trace)(const Map *map, vec3s from, vec3s to);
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
};

// Empty and fully lit: the void.
Map *map_create(const char *name);
// `typed` is a name under maps/, "void", or a path. Null, with the cause logged, on failure.
// Without `with_entities` it loads the world alone.
Map *map_load(Services *services, const char *typed, Lookup lookup, bool with_entities);
void map_destroy(Map *map);

// From the worldspawn's `fog`: a density, and perhaps a colour.
wisp_fog map_fog(const Map *map);

bool is_map_file(const char *name);
// Adds the names that map_load finds.
void map_list(const SearchPath *files, Strings *names);

// Fills the list, near to far.
void map_find_visible(Map *map, const Sight *sight, SurfaceList *surfaces);
// A point's way through the world. One that starts inside a wall is free until it has left it.
Trace map_trace(const Map *map, vec3s from, vec3s to);
// 1 is full light, which is also what a point with no floor under it gets.
vec3s map_light_at(const Map *map, vec3s point);
// Brings the mesh's lightmap to this time, and returns the rows that changed.
RowRange map_animate_light(Map *map, double time);

// Adds a convex polygon as one surface; its vertices are the last `count`, counterclockwise.
// False when memory runs out.
bool mesh_close_polygon(Mesh *mesh, uint32_t count, uint32_t material);
wisp_world_desc mesh_describe(const Mesh *mesh);

#endif
