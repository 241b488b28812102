#include "renderer/front/cube_maps.h"

static const Box2 NO_PART = {1, 1, -1, -1}, WHOLE_FACE = {-1, -1, 1, 1};

static bool has_same_light(const CubeRow *a, const CubeRow *b) {
    return a->sphere[0] == b->sphere[0] && a->sphere[1] == b->sphere[1] &&
           a->sphere[2] == b->sphere[2] && a->sphere[3] == b->sphere[3];
}

// Returns row_count if no free row holds the light. A null light suits any row.
static uint32_t find_row(const CubeMaps *cubes, uint32_t taken, const CubeRow *light) {
    uint32_t row = 0;
    while (row < cubes->row_count &&
           (taken >> row & 1 || (light && !has_same_light(&cubes->held[row], light))))
        row++;
    return row;
}

void cubes_begin(CubeMaps *cubes, const FrameLights *lights, int32_t side) {
    if (side != cubes->side)
        *cubes = (CubeMaps){.side = side};
    cubes->row_count = MAX(cubes->row_count, lights->cube_count);
    uint32_t taken = 0;
    for (uint32_t i = 0; i < lights->cube_count; i++) {
        const wisp_light *light = &lights->all.items[i];
        CubeRow *wanted = &cubes->wanted[i];
        *wanted = (CubeRow){
            .sphere = {light->origin[0], light->origin[1], light->origin[2], light->radius}};
        for (int face = 0; face < CUBE_FACES; face++)
            wanted->faces[face].box = NO_PART;
        cubes->rows[i] = find_row(cubes, taken, wanted);
        taken |= 1U << cubes->rows[i];
    }
    for (uint32_t i = 0; i < lights->cube_count; i++) {
        if (cubes->rows[i] == cubes->row_count)
            cubes->rows[i] = find_row(cubes, taken, NULL);
        taken |= 1U << cubes->rows[i];
    }
}

static Box2 box_around(Box2 a, Box2 b) {
    return (Box2){MIN(a.left, b.left), MIN(a.top, b.top), MAX(a.right, b.right),
                  MAX(a.bottom, b.bottom)};
}

// Returns the lowest that aside / ahead can be within a radius of both, and ahead of the light.
static float lowest_slope(float aside, float ahead, float radius) {
    const float lowest = aside - radius;
    return lowest / (lowest < 0 ? MAX(ahead - radius, 1e-6F) : ahead + radius);
}

// The faces are +X, -X, +Y, -Y, +Z and -Z, laid out as to_cube_face in shaders/lighting.glsl does.
uint32_t cubes_add_caster(CubeMaps *cubes, uint32_t light, vec3s offset, float radius,
                          uint64_t look) {
    const float scale = 1 - 6 / (float)cubes->side;
    uint32_t faces = 0;
    for (uint32_t i = 0; i < CUBE_FACES; i++) {
        const uint32_t axis = i / 2;
        const float ahead = i % 2 ? -offset.raw[axis] : offset.raw[axis];
        const float x = offset.raw[(axis + 1) % 3], y = offset.raw[(axis + 2) % 3];
        if (MAX(fabsf(x), fabsf(y)) > 1.11F * ahead + 1.5F * radius || ahead <= -radius)
            continue;
        const Box2 box = {
            scale * lowest_slope(x, ahead, radius), scale * lowest_slope(y, ahead, radius),
            -scale * lowest_slope(-x, ahead, radius), -scale * lowest_slope(-y, ahead, radius)};
        CubeFace *face = &cubes->wanted[light].faces[i];
        face->box = box_around(face->box, box_intersection(box, WHOLE_FACE));
        face->casters += look;
        faces |= 1U << i;
    }
    return faces;
}

// Adds a part of a face to the patches. It is widened to whole texels, so that clearing and drawing
// agree on its edge. There must be room.
static Box2 add_patch(const CubeMaps *cubes, Texels *patches, uint32_t light, uint32_t face,
                      Box2 part) {
    const float side = (float)cubes->side, half = side / 2;
    const Box2 box = box_intersection(
        (Box2){floorf((part.left + 1) * half) - 1, floorf((part.top + 1) * half) - 1,
               ceilf((part.right + 1) * half) + 1, ceilf((part.bottom + 1) * half) + 1},
        (Box2){0, 0, side, side});
    const Box2 placed = box_translated(box, (float)face * side, (float)cubes->rows[light] * side);
    patches->items[patches->count++] =
        (Texel){.floats = {placed.left, placed.top, placed.right, placed.bottom}};
    return (Box2){box.left / half - 1, box.top / half - 1, box.right / half - 1,
                  box.bottom / half - 1};
}

static Box2 changed_part(const CubeMaps *cubes, uint32_t light, uint32_t face) {
    const CubeRow *wanted = &cubes->wanted[light], *held = &cubes->held[cubes->rows[light]];
    if (!has_same_light(wanted, held))
        return WHOLE_FACE;
    return wanted->faces[face].casters == held->faces[face].casters
               ? NO_PART
               : box_around(wanted->faces[face].box, held->faces[face].box);
}

bool cubes_finish(CubeMaps *cubes, uint32_t light_count, FrameTexels *frame) {
    const uint32_t face_count = light_count * CUBE_FACES;
    Texels *texels = &frame->texels;
    if (!frame_texels_reserve(frame, (size_t)2 * face_count))
        return false;
    cubes->all_patches = (TexelBlock){(uint32_t)texels->count, face_count};
    for (uint32_t i = 0; i < face_count; i++)
        add_patch(cubes, texels, i / CUBE_FACES, i % CUBE_FACES, WHOLE_FACE);
    cubes->changed_patches = (TexelBlock){(uint32_t)texels->count, 0};
    cubes->changed_lights = 0;
    cubes->is_all_changed = false;
    for (uint32_t i = 0; i < face_count; i++) {
        const uint32_t light = i / CUBE_FACES, face = i % CUBE_FACES;
        const Box2 part = changed_part(cubes, light, face);
        cubes->changes[light][face] = NO_PART;
        if (box_is_empty(part))
            continue;
        cubes->changes[light][face] = add_patch(cubes, texels, light, face, part);
        cubes->changed_patches.size++;
        cubes->changed_lights |= 1U << light;
    }
    return true;
}

void cubes_find_changes(CubeMaps *cubes, uint32_t light_count, CubeSources sources) {
    if (sources.texture == cubes->sources.texture && sources.world == cubes->sources.world &&
        sources.shaders == cubes->sources.shaders)
        return;
    memset(cubes->held, 0, sizeof cubes->held);
    for (uint32_t i = 0; i < light_count * CUBE_FACES; i++)
        cubes->changes[i / CUBE_FACES][i % CUBE_FACES] = WHOLE_FACE;
    cubes->changed_lights = (1U << light_count) - 1;
    cubes->is_all_changed = true;
}

// No texture has version 0, so after a failure the next attempt draws everything.
void cubes_record_drawing(CubeMaps *cubes, uint32_t light_count, CubeSources sources,
                          bool has_succeeded) {
    cubes->sources = has_succeeded ? sources : (CubeSources){0};
    for (uint32_t i = 0; i < light_count; i++)
        cubes->held[cubes->rows[i]] = cubes->wanted[i];
}
