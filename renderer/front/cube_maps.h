// Tracks what the dynamic lights' shadow map holds, so that only what has changed is drawn again.
//
// The map has a row of six faces for each light. A light that stays where it is keeps its row,
// however the eye moves. A face is left alone while its casters keep their places and images, and
// otherwise only the box around them is redrawn.
#ifndef RENDERER_FRONT_CUBE_MAPS_H
#define RENDERER_FRONT_CUBE_MAPS_H

#include "common/hash.h"
#include "renderer/front/batch_list.h"

enum { CUBE_FACES = 6 };

typedef struct CubeFace {
    uint64_t casters; // the sum of their hashes, so that their order does not matter
    // Around the casters, in coordinates from -1 to 1. It is inverted while there are none.
    Box2 box;
} CubeFace;

typedef struct CubeRow {
    float sphere[4]; // the light's origin and radius; a radius of 0 marks an unused row
    CubeFace faces[CUBE_FACES];
} CubeRow;

// What else the map's contents depend on. Each number changes when its subject does.
typedef struct CubeSources {
    uint32_t texture, world, shaders;
} CubeSources;

// A zeroed one describes an empty map.
typedef struct CubeMaps {
    CubeRow held[WISP_MAX_SHADOW_LIGHTS]; // by row
    CubeSources sources;
    int32_t side; // texels across a face
    uint32_t row_count;

    // These describe the prepared frame, and go by the light's place in FrameLights.
    CubeRow wanted[WISP_MAX_SHADOW_LIGHTS];
    uint32_t rows[WISP_MAX_SHADOW_LIGHTS];
    Box2 changes[WISP_MAX_SHADOW_LIGHTS][CUBE_FACES]; // the part of each face to redraw
    uint32_t changed_lights;                          // a bit for each that has such a part
    bool is_all_changed;
    // The boxes to clear, in the frame's texels: those parts, and the whole of every row.
    TexelBlock changed_patches, all_patches;
} CubeMaps;

// Gives each light a row, and starts its faces without casters.
void cubes_begin(CubeMaps *cubes, const FrameLights *lights, int32_t side);
// Adds a caster within a sphere at this offset from the light, and returns a bit for each face that
// may show it. `look` must differ whenever its shadow does.
uint32_t cubes_add_caster(CubeMaps *cubes, uint32_t light, vec3s offset, float radius,
                          uint64_t look);
// Compares the faces with those that the map holds. Returns false if memory runs out.
bool cubes_finish(CubeMaps *cubes, uint32_t light_count, FrameTexels *frame);

// Call these before and after drawing. The first counts everything as changed if a source has.
void cubes_find_changes(CubeMaps *cubes, uint32_t light_count, CubeSources sources);
void cubes_record_drawing(CubeMaps *cubes, uint32_t light_count, CubeSources sources,
                          bool has_succeeded);

#endif
