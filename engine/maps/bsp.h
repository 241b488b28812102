// Maps made of brushes: Quake's BSP29, BSP2 and Half-Life's, and what source/ compiles from a .map.
// bsp_check.c checks every index, so the other files trust them.
#ifndef ENGINE_MAPS_BSP_H
#define ENGINE_MAPS_BSP_H

#include "common/reader.h"
#include "engine/base/index_list.h"
#include "engine/maps/map.h"

enum { FACE_STYLES = 4, NO_STYLE = 255, STYLE_COUNT = 256, LUXEL_UNITS = 16 };
enum { DEEPEST_TREE = 2048 };
enum { STARTS_OFF = 1 }; // a light's spawnflag

typedef enum Contents {
    CONTENTS_EMPTY = -1,
    CONTENTS_SOLID = -2,
    CONTENTS_WATER = -3,
    CONTENTS_SLIME = -4,
    CONTENTS_LAVA = -5,
    CONTENTS_SKY = -6,
} Contents;

static inline bool is_opaque(int32_t contents) {
    return contents == CONTENTS_SOLID || contents == CONTENTS_SKY;
}

// Half-Life's player is taller, and its origin is this much further from its feet.
static const float HALF_LIFE_LIFT = 12;

// BSP2 is BSP29 with wider numbers. Half-Life's has coloured light, and a palette in each texture.
typedef enum BspFormat { BSP_QUAKE, BSP_2, BSP_HALF_LIFE, BSP_SOURCE } BspFormat;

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

// What a texture's name makes of a face. The first two take light, and the last three are tools.
typedef enum Role {
    ROLE_WALL,
    ROLE_FENCE,
    ROLE_SKY,
    ROLE_WATER,
    ROLE_SLIME,
    ROLE_LAVA,
    ROLE_TELEPORT,
    ROLE_SKIP,   // a side of a brush that is not drawn
    ROLE_CLIP,   // stops the player
    ROLE_MARKER, // for triggers and the compiler
} Role;

// Its number is its material's number in the mesh.
typedef struct BspTexture {
    char *name; // owned
    Role role;
    uint32_t size[2];    // that faces are aligned to, which a replacement need not have
    uint32_t clear_copy; // the material last made from it for a see-through entity; 0 for none
    bool is_hidden, is_missing;
} BspTexture;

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
    bool blinds;          // it is clear, but the visibility data has nothing behind it
    bool is_potentially_visible;
    // Its lightmap: where it begins on the texture in luxels, its size, and its place in the
    // mesh's.
    int32_t first_luxel[2], luxels[2], light_place[2];
} BspFace;

typedef struct BspEdge {
    uint32_t ends[2];
} BspEdge;

// A brush grown by the player's box. A source has these in place of clip nodes.
typedef struct Solid {
    Extent extent;
    Run planes; // facing out
} Solid;

typedef struct BspModel {
    Extent extent;
    int32_t head_node, head_clip_node, visible_leaves;
    Run faces, solids;
    bool is_shown, is_liquid;
    float clearness;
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
    ARRAY(Solid) solids;
    ARRAY(BspTexture) textures;
    Index texture_names;
    ARRAY(BspTexinfo) texinfos;
    ARRAY(BspFace) faces;
    ARRAY(BspLeaf) leaves;
    ARRAY(uint32_t) marks; // faces
    ARRAY(BspEdge) edges;
    ARRAY(int32_t) face_edges; // a negative one runs backwards
    ARRAY(BspModel) models;    // the first is the world
    Writer lighting;           // RGB
    float luxel_units;         // a source's lightmaps run along the world's axes, not its textures'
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
    Reader entity_lump;
    uint64_t texels; // in all textures so far
} BspLoad;

// Logs a failure; the caller destroys the map.
bool bsp_load(Map *map, Reader file, const MapRequest *request);

// The steps of loading, in order. Each logs its failure through bsp_fail.
BspLoad bsp_begin(Map *map, const MapRequest *request);
bool bsp_read_lumps(BspLoad *load, Reader file);
// Takes the colours of NAME.lit, if there is one; a bad one only warns.
void bsp_read_lit(const BspLoad *load);
// Makes the mesh, with the steps that follow.
bool bsp_finish(BspLoad *load);
bool bsp_make_lightmap(BspLoad *load);
// Shows and moves the brush models, and finds the teleporters.
void bsp_place_entities(const BspLoad *load);
void bsp_place_start(Map *map);
// Gives liquids and brush entities their clearness.
bool bsp_make_clear(BspLoad *load);
void bsp_find_blinds(const Map *map);

bool bsp_fail(const BspLoad *load, const char *format, ...) PRINTF_LIKE(2);
// False if the load is to be given up.
bool bsp_report(const BspLoad *load, const char *step, float done);
// The brush model that an entity stands for, or null.
BspModel *bsp_model_of(const Bsp *bsp, const Dictionary *entity);

void bsp_find_visible(Map *map, const Sight *sight, SurfaceList *surfaces);
Trace bsp_trace(const Map *map, Hull hull, vec3s from, vec3s to);
// Of a point, through one model.
Trace bsp_trace_model(const Bsp *bsp, const BspModel *model, vec3s from, vec3s to);
vec3s bsp_light_at(const Map *map, vec3s point);
RowRange bsp_animate_light(Map *map, double time);
bool bsp_is_in_liquid(const Map *map, vec3s point);
// The point is in the model's own space.
const BspLeaf *bsp_leaf_in(const Bsp *bsp, const BspModel *model, vec3s point);

static inline const BspLeaf *bsp_leaf_at(const Bsp *bsp, vec3s point) {
    return bsp_leaf_in(bsp, bsp->models.items, point);
}

// Sets the place and size of its lightmap. False if they make no sense.
bool bsp_measure_face(const Bsp *bsp, BspFace *face);
// In its lightmaps of all styles.
size_t bsp_face_luxels(const BspFace *face);
float bsp_face_area(const Bsp *bsp, const BspFace *face);
Extent bsp_face_extent(const Bsp *bsp, const BspFace *face);
// These four are for a face that has corners.
vec3s bsp_face_middle(const Bsp *bsp, const BspFace *face);
// The point of its plane at those places on the two axes after the one that it faces most.
vec3s bsp_face_point(const Bsp *bsp, const BspFace *face, float u, float v);
// Points spread over it about that far apart, and at least one. The caller frees them.
typedef ARRAY(vec3s) Spots;
Spots bsp_face_spots(const Bsp *bsp, const BspFace *face, float spacing);
// To a point of its plane.
vec3s bsp_face_nearest(const Bsp *bsp, const BspFace *face, vec3s point);

// A file's last texture is a checker, which stands in for any that is out of range.
static inline uint32_t bsp_face_material(const Bsp *bsp, const BspFace *face) {
    return MIN(bsp->texinfos.items[face->texinfo].texture, (uint32_t)bsp->textures.count - 1);
}

static inline const BspTexture *bsp_face_texture(const Bsp *bsp, const BspFace *face) {
    return &bsp->textures.items[bsp_face_material(bsp, face)];
}

static inline vec3s bsp_face_normal(const Bsp *bsp, const BspFace *face) {
    return glms_vec3_scale(bsp->planes.items[face->plane].normal, face->faces_back ? -1 : 1);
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

static inline double bsp_luxel_at(const Bsp *bsp, const BspFace *face, int axis, vec3s point) {
    if (bsp->format != BSP_SOURCE)
        return bsp_texel_at(bsp, face, axis, point) / LUXEL_UNITS;
    return point.raw[(widest_axis(bsp->planes.items[face->plane].normal) + 1 + axis) % 3] /
           bsp->luxel_units;
}

static inline float bsp_height_over(const Bsp *bsp, uint32_t plane, vec3s point) {
    return glms_vec3_dot(bsp->planes.items[plane].normal, point) -
           bsp->planes.items[plane].distance;
}

#endif
