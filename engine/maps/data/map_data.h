// The data that every kind of map shares. A loader fills a Map with a mesh to draw, a list of
// entities and a MapKind, whose functions answer questions about that kind's own data. This folder
// knows no map format.
#ifndef ENGINE_MAPS_DATA_MAP_DATA_H
#define ENGINE_MAPS_DATA_MAP_DATA_H

#include "engine/maps/data/entity_text.h"
#include "engine/maps/data/extent.h"
#include "engine/maps/data/mesh.h"

// The view for which visible surfaces are collected.
typedef struct MapView {
    vec3s eye;
    vec4s planes[6];         // the frustum, with normals that point inwards
    bool ignores_visibility; // culls by the frustum alone
} MapView;

// Indexes into a mesh's surfaces.
typedef ARRAY(uint32_t) SurfaceList;

// The shape that a trace moves: a point, or the player's box.
typedef enum Hull { HULL_POINT, HULL_PLAYER } Hull;

// The player's size, in units from its origin.
enum { PLAYER_HALF_WIDTH = 16, PLAYER_FEET = -24, PLAYER_EYE = 22, PLAYER_HEAD = 32 };
static const Extent PLAYER_BOX = {{{-PLAYER_HALF_WIDTH, -PLAYER_HALF_WIDTH, PLAYER_FEET}},
                                  {{PLAYER_HALF_WIDTH, PLAYER_HALF_WIDTH, PLAYER_HEAD}}};

// Grows an extent to contain every origin at which the player's box touches it.
static inline Extent extent_for_player(Extent extent) {
    return (Extent){glms_vec3_sub(extent.min, PLAYER_BOX.max),
                    glms_vec3_sub(extent.max, PLAYER_BOX.min)};
}

typedef struct Trace {
    float fraction;    // how far the trace got, from 0 to 1; 1 means that it hit nothing
    vec3s normal;      // the normal of the surface that it hit
    bool starts_solid; // the trace began inside a wall
    bool is_sky;       // a point's trace hit the sky
} Trace;

// Rows of the lightmap, from `first` up to but not including `end`.
typedef struct RowRange {
    int32_t first, end;
} RowRange;

typedef struct Teleporter {
    Extent extent; // a player whose origin is in here is teleported
    vec3s to;      // the player's new origin
    float yaw;     // the player's new yaw, in degrees
} Teleporter;

enum { STYLE_COUNT = 256 };

static inline wisp_light_part steady_light(float brightness) {
    return (wisp_light_part){{brightness, brightness, brightness}, .style = STYLE_COUNT};
}

typedef struct Map Map;

// The functions behind the queries in map.h. Any of them may be null, which means that every
// surface is visible, nothing blocks, there is no liquid, the light is full, or it never changes.
typedef struct MapKind {
    void (*find_visible)(Map *map, const MapView *view, SurfaceList *surfaces);
    Trace (*trace)(const Map *map, Hull hull, vec3s from, vec3s to);
    bool (*is_in_liquid)(const Map *map, vec3s point);
    uint32_t (*light_parts_at)(const Map *map, vec3s point, wisp_light_part *parts);
    RowRange (*animate_light)(Map *map, double time);
    void (*open_doors)(Map *map, vec3s eye);
    void (*destroy)(void *data);
} MapKind;

// A map owns everything that it points to, except its kind.
struct Map {
    const MapKind *kind;
    void *data; // private to the kind
    char *name;
    Mesh mesh;
    // The RGB brightness of the light styles in the mesh's lightmap now. Those after the count
    // are 1.
    float light_styles[3 * STYLE_COUNT];
    uint32_t light_style_count;
    EntityList entities;
    ARRAY(Teleporter) teleporters;
    vec3s start, start_angles; // where the eye starts, and its angles in degrees
    bool starts_on_foot;    // false if there is nowhere to stand, so that the player starts flying
    bool has_preview_light; // the light is a quick preview: see MapRequest.wants_preview_light
    Strings sources;        // the files that the map was made from, and those it looked for in vain
    Strings damaged;        // the sources that were broken, and that the map loaded without
    Strings number_warnings; // those that map_check_numbers has given
    char *ent_file;          // the maps/NAME.ent that supplied the entities, or null
    int32_t exclusion_flag;  // the spawnflag that leaves an entity out of this map, or 0
};

// Creates an empty, fully lit map.
Map *map_create(const char *name);
// Accepts null.
void map_destroy(Map *map);

#endif
