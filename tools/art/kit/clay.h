// Modelling with rounded parts that melt into each other. X is forward, Y left and Z up, and
// angles are in degrees.
#ifndef TOOLS_ART_KIT_CLAY_H
#define TOOLS_ART_KIT_CLAY_H

#include "tools/art/kit/math.h"

typedef struct Finish {
    vec3s color, glow;
    float gloss; // from 0 to 1
    float lumps; // how far fine bumps tilt the surface
} Finish;

// `at` is in the space of the part's bone, so that a pattern moves with it.
typedef Finish Material(vec3s at);

Material as_bone, as_iron, as_gold, as_wood, as_leather, as_hollow;

typedef enum Shape { SHAPE_LIMB, SHAPE_EGG, SHAPE_RING } Shape;

// What the next part is made with.
typedef struct Tool {
    mat4s bone; // turns and moves, but does not scale
    Material *material;
    float melt;    // over what distance it runs into the parts before it
    bool is_knife; // it is cut out of them
} Tool;

typedef struct Part {
    Tool tool;
    Shape shape;
    vec3s from, to; // all of the part is within `reach` of this line
    float reach;
    vec3s radii;
} Part;

enum { MOST_PARTS = 320 };

typedef struct Model {
    Tool tool;
    Part parts[MOST_PARTS];
    size_t count;
} Model;

// Adds from now on, on the same bone.
void clay_use(Model *model, Material *material, float melt);
void clay_cut(Model *model, Material *material, float melt);

void clay_limb(Model *model, vec3s from, vec3s to, float from_radius, float to_radius);
// A limb that bends toward `pull`.
void clay_curve(Model *model, vec3s from, vec3s pull, vec3s to, float from_radius, float to_radius);
void clay_egg(Model *model, vec3s center, vec3s radii);
void clay_ball(Model *model, vec3s center, float radius);
// Around Z. `height` stretches it into a band.
void clay_ring(Model *model, vec3s center, float radius, float thickness, float height);

// From a point in its bone's space; negative inside.
float part_distance(const Part *part, vec3s at);

// A positive pitch tips Z forward.
mat4s bone_on(mat4s parent, vec3s at, float pitch, float yaw, float roll);
// With Z toward `to`, and X as near to `front` as that allows.
mat4s bone_between(vec3s from, vec3s to, vec3s front);

static inline vec3s bone_point(mat4s bone, vec3s at) {
    return glms_mat4_mulv3(bone, at, 1);
}

// The knee or elbow of two bones of one length, which bends toward `way`.
vec3s joint_between(vec3s from, vec3s to, float length, vec3s way);

#endif
