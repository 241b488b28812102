// Compiled maps: Quake's BSP29, BSP2 and Half-Life's. bsp_file.c checks every index, so the other
// files trust them.
#ifndef ENGINE_MAPS_BSP_H
#define ENGINE_MAPS_BSP_H

#include "common/reader.h"
#include "engine/maps/map.h"

enum { FACE_STYLES = 4, NO_STYLE = 255, STYLE_COUNT = 256, LUXEL_UNITS = 16, FULL_LIGHT = 128 };
enum { DEEPEST_TREE = 2048 };

typedef enum Contents {
    CONTENTS_EMPTY = -1,
    CONTENTS_SOLID = -2,
    CONTENTS_WATER = -3,
    CONTENTS_SLIME = -4,
    CONTENTS_LAVA = -5,
    CONTENTS_SKY = -6,
} Contents;

// Half-Life's player is taller, and its origin is this much further from its feet.
static const float HALF_LIFE_LIFT = 12;

// BSP2 is BSP29 with wider numbers. Half-Life's has coloured light, and a palette in each texture.
typedef enum BspFormat { BSP_QUAKE, BSP_2, BSP_HALF_LIFE } BspFormat;

typedef struct Run {
    uint32_t first, count;
} Run;

typedef struct BspPlane {
    vec3s normal;
    float distance;
} BspPlane;

typedef struct BspNode {
    uint32_t plane;
    int32_t children[2]; // front and back; a negative one is leaf -1 - child
    Extent extent;
    Run faces;
    bool is_potentially_visible;
} BspNode;

typedef ARRAY(BspNode) BspNodes;

typedef struct BspLeaf {
    int32_t contents, visibility_offset;
    Run marks;
} BspLeaf;

typedef struct BspTexinfo {
    float axes[2][4]; // s and t, each a direction and an offset
    uint32_t texture;
    bool is_unlit;
} BspTexinfo;

typedef struct BspFace {
    uint32_t plane, texinfo;
    bool faces_back;
    Run edges;
    uint8_t styles[FACE_STYLES];
    int32_t light_offset; // in luxels; -1 for none
    bool is_potentially_visible;
    // Its lightmap: where it begins on the texture in luxels, its size, and its place in the
    // mesh's.
    int32_t first_luxel[2], luxels[2], light_place[2];
} BspFace;

typedef struct BspEdge {
    uint32_t ends[2];
} BspEdge;

typedef struct BspModel {
    Extent extent;
    int32_t head_node, head_clip_node, visible_leaves;
    Run faces;
    bool is_shown, is_liquid;
    bool stops[2]; // each Hull
    vec3s offset;  // where its entity puts it
} BspModel;

// Owns all that it points to. A face's number is its surface's number in the mesh.
typedef struct Bsp {
    BspFormat format;
    ARRAY(BspPlane) planes;
    ARRAY(vec3s) vertices;
    BspNodes nodes;
    BspNodes clip_nodes; // the walls grown by the player's box; a negative child is a Contents
    ARRAY(BspTexinfo) texinfos;
    ARRAY(BspFace) faces;
    ARRAY(BspLeaf) leaves;
    ARRAY(uint32_t) marks; // faces
    ARRAY(BspEdge) edges;
    ARRAY(int32_t) face_edges; // a negative one runs backwards
    ARRAY(BspModel) models;    // the first is the world
    Writer lighting;           // RGB
    Writer visibility;
    int32_t marked_leaf; // from which is_potentially_visible was worked out; -1 for none yet
    const char *style_patterns[STYLE_COUNT];
    char style_letters[STYLE_COUNT]; // as the lightmap now stands
} Bsp;

// What loading needs besides, and drops afterwards.
typedef struct BspLoad {
    Map *map;
    Bsp *bsp;
    const MapRequest *request;
    Reader entity_lump, texture_lump;
} BspLoad;

// Logs a failure; the caller destroys the map.
bool bsp_load(Map *map, Reader file, const MapRequest *request);

// The steps of loading, in order. Each logs its failure through bsp_fail.
bool bsp_read_lumps(BspLoad *load, Reader file);
// Takes the colours of NAME.lit, if there is one; a bad one only warns.
void bsp_read_lit(const BspLoad *load);
bool bsp_make_materials(BspLoad *load);
bool bsp_make_lightmap(BspLoad *load);
// Shows and moves the brush models, and finds the teleporters and the start.
void bsp_place_entities(const BspLoad *load);
bool bsp_fail(const BspLoad *load, const char *format, ...) PRINTF_LIKE(2);

void bsp_find_visible(Map *map, const Sight *sight, SurfaceList *surfaces);
Trace bsp_trace(const Map *map, Hull hull, vec3s from, vec3s to);
vec3s bsp_light_at(const Map *map, vec3s point);
RowRange bsp_animate_light(Map *map, double time);
bool bsp_is_in_liquid(const Map *map, vec3s point);
// The point is in the model's own space.
const BspLeaf *bsp_leaf_in(const Bsp *bsp, const BspModel *model, vec3s point);

static inline const BspLeaf *bsp_leaf_at(const Bsp *bsp, vec3s point) {
    return bsp_leaf_in(bsp, bsp->models.items, point);
}

// The last material is the checker, for textures that the file lacks.
static inline uint32_t bsp_face_material(const Map *map, const BspFace *face) {
    const Bsp *bsp = map->data;
    return MIN(bsp->texinfos.items[face->texinfo].texture, (uint32_t)map->mesh.materials.count - 1);
}

// The corners run clockwise.
static inline vec3s bsp_face_corner(const Bsp *bsp, const BspFace *face, uint32_t corner) {
    const int32_t edge = bsp->face_edges.items[face->edges.first + corner];
    return bsp->vertices.items[bsp->edges.items[abs(edge)].ends[edge < 0]];
}

// In texels. Doubles, as the compilers used, or a lightmap's size can come out one off.
static inline double bsp_texel_at(const Bsp *bsp, const BspFace *face, int axis, vec3s point) {
    const float *along = bsp->texinfos.items[face->texinfo].axes[axis];
    return (double)point.x * along[0] + (double)point.y * along[1] + (double)point.z * along[2] +
           along[3];
}

static inline float bsp_height_over(const Bsp *bsp, uint32_t plane, vec3s point) {
    return glms_vec3_dot(bsp->planes.items[plane].normal, point) -
           bsp->planes.items[plane].distance;
}

#endif
