// A map made of brushes, as a BSP tree in memory. bsp_file/ fills a Bsp from a Quake or Half-Life
// file, and compile/ fills one from a .map source. The other modules of this folder turn it into a
// mesh and answer queries about it: visibility, traces and light.
//
// bsp_file/validate.c checks every index that a file supplies, so the code here trusts them.
#ifndef ENGINE_MAPS_BSP_BSP_H
#define ENGINE_MAPS_BSP_BSP_H

#include "common/index.h"
#include "engine/maps/data/map_data.h"

// A luxel is one texel of a lightmap. A face has up to FACE_STYLES lightmaps, each with a light
// style that makes it flicker or pulse.
enum { FACE_STYLES = 4, NO_STYLE = 255 };
enum { TEXELS_PER_LUXEL = 16 }; // in a compiled map
enum { MAX_TREE_DEPTH = 2048 };
enum { LIGHT_STARTS_OFF = 1 }; // a spawnflag of light entities

// What fills a leaf, numbered as in the files.
typedef enum Contents {
    CONTENTS_EMPTY = -1,
    CONTENTS_SOLID = -2,
    CONTENTS_WATER = -3,
    CONTENTS_SLIME = -4,
    CONTENTS_LAVA = -5,
    CONTENTS_SKY = -6,
} Contents;

// Half-Life's player is taller than Quake's, and its origin is this much further from its feet.
static const float HALF_LIFE_ORIGIN_OFFSET = 12;

typedef enum BspFormat {
    BSP_QUAKE,
    BSP_2,         // Quake's format with 32-bit indexes
    BSP_HALF_LIFE, // has coloured light, and a palette in each texture
    BSP_SOURCE,    // compiled in memory from a .map
} BspFormat;

// Consecutive items of one of a Bsp's arrays.
typedef struct BspRange {
    uint32_t first, count;
} BspRange;

typedef struct BspPlane {
    vec3s normal;
    float distance;
} BspPlane;

typedef struct BspNode {
    uint32_t plane;
    int32_t children[2]; // front and back; a negative number means the leaf at -1 - child
    Extent extent;
    BspRange faces; // the faces that lie in the node's plane
    bool is_potentially_visible;
} BspNode;

typedef ARRAY(BspNode) BspNodes;

typedef struct BspLeaf {
    int32_t contents;
    int32_t visibility_offset; // the leaf's row in Bsp.visibility, or -1
    BspRange leaf_faces;
} BspLeaf;

// What a face is for, as its texture's name decides. Code compares these, so the order matters: lit
// faces, the sky, liquids, and then faces that are not drawn.
typedef enum TextureRole {
    ROLE_WALL,
    ROLE_FENCE, // has holes to see through
    ROLE_SKY,
    ROLE_WATER,
    ROLE_SLIME,
    ROLE_LAVA,
    ROLE_TELEPORT,
    ROLE_SKIP,      // a hidden side of a brush
    ROLE_CLIP,      // stops the player
    ROLE_TOOL_ONLY, // marks a trigger or a compiler's hint, and stops nothing
} TextureRole;

// A texture has the same index as its material in the mesh.
typedef struct BspTexture {
    char *name; // owned
    TextureRole role;
    uint32_t size[2]; // the size in texels that faces are aligned to; a replacement may differ
    uint32_t translucent_copy; // the last material copied from it for a translucent entity, or 0
    bool is_hidden;            // faces with this texture are not drawn
    bool is_missing;           // it shows a checker, and no warning has named it yet
} BspTexture;

// How a texture is projected onto a face.
typedef struct BspTexinfo {
    float axes[2][4]; // s and t, each a direction and an offset
    uint32_t texture;
    bool is_unlit;
} BspTexinfo;

// A face has the same index as its surface in the mesh.
typedef struct BspFace {
    uint32_t plane, texinfo;
    bool faces_back; // its normal is the opposite of its plane's
    BspRange edges;  // in Bsp.face_edges
    uint8_t styles[FACE_STYLES];
    int32_t light_offset;   // where its lightmaps start in Bsp.lighting, in luxels, or -1
    bool blocks_visibility; // it is translucent, but the visibility data treats it as opaque
    bool is_potentially_visible;
    int32_t first_luxel[2];     // where its lightmap starts, in the coordinates of bsp_luxel_at
    int32_t luxels[2];          // the width and height of its lightmap
    int32_t lightmap_corner[2]; // where its lightmap is packed in the mesh's
} BspFace;

typedef struct BspEdge {
    uint32_t ends[2]; // in Bsp.vertices
} BspEdge;

// A brush that has been grown by the player's box, so that the player can be traced as a point. A
// compiled source has these instead of clip nodes.
typedef struct CollisionBrush {
    Extent extent;
    BspRange planes; // their normals point outwards
} CollisionBrush;

// The world, or the brushes of one entity such as a door.
typedef struct BspModel {
    Extent extent;
    int32_t head_node, head_clip_node; // the roots of its two trees
    int32_t visible_leaves;            // how many leaves the visibility data covers
    BspRange faces, collision_brushes;
    bool is_shown, is_liquid;
    bool is_door, is_open; // an open door is not drawn, and stops nothing
    float clearness;       // 0 is opaque and 1 is invisible
    bool stops[2];         // whether it stops a trace of each Hull
    vec3s offset;          // the origin of its entity
} BspModel;

// A Bsp owns everything that it points to, except the style patterns.
typedef struct Bsp {
    BspFormat format;
    ARRAY(BspPlane) planes;
    ARRAY(vec3s) vertices;
    BspNodes nodes;
    BspNodes clip_nodes; // the walls grown by the player's box; a negative child is a Contents
    ARRAY(CollisionBrush) collision_brushes;
    ARRAY(BspTexture) textures;
    Index texture_names;
    ARRAY(BspTexinfo) texinfos;
    ARRAY(BspFace) faces;
    ARRAY(BspLeaf) leaves;
    ARRAY(uint32_t) leaf_faces; // the faces that each leaf touches; Quake's "marksurfaces"
    ARRAY(BspEdge) edges;
    ARRAY(int32_t) face_edges; // indexes of edges; a negative one runs its edge backwards
    ARRAY(BspModel) models;    // the first is the world
    Writer lighting;           // the faces' lightmaps, at three bytes (RGB) a luxel
    float luxel_units;         // the width of a luxel in a compiled source, in world units
    Writer visibility;         // for each leaf, the compressed set of leaves that it may see
    int32_t marked_leaf;       // the leaf that is_potentially_visible was last set for, or -1
    const char *style_patterns[STYLE_COUNT];
    char style_letters[STYLE_COUNT]; // the brightness of each style in the mesh's lightmap now
} Bsp;

Bsp *bsp_create(void);
void bsp_destroy(Bsp *bsp);

// The leaf of a model that contains a point, which is given in the model's own space.
const BspLeaf *bsp_leaf_in(const Bsp *bsp, const BspModel *model, vec3s point);
// The brush model that an entity's `model` key names, or null.
BspModel *bsp_model_of(const Bsp *bsp, const Dictionary *entity);

// The leaf of the world that contains a point.
static inline const BspLeaf *bsp_leaf_at(const Bsp *bsp, vec3s point) {
    return bsp_leaf_in(bsp, bsp->models.items, point);
}

// The distance from a plane to a point, which is negative behind the plane.
static inline float bsp_plane_distance(const Bsp *bsp, uint32_t plane, vec3s point) {
    return glms_vec3_dot(bsp->planes.items[plane].normal, point) -
           bsp->planes.items[plane].distance;
}

static inline bool contents_are_opaque(int32_t contents) {
    return contents == CONTENTS_SOLID || contents == CONTENTS_SKY;
}

#endif
