#include "renderer/front/sun.h"

#include <string.h>

static const float FIRST_HALF_SIZE = 512, CASCADE_RATIO = 3;
// Within this fraction of a cascade, shaders/lighting.glsl does not blend it with the next one.
static const float UNBLENDED_PART = 0.8F;
static const float FILTER_TEXELS = 2.5F;

static float snapped(float value, float step) {
    return roundf(value / step) * step;
}

void sun_fit_cascades(SunShadow *sun, const wisp_options *options, vec3s eye) {
    const float pitch = glm_rad(options->shadow_pitch), yaw = glm_rad(options->shadow_yaw);
    // In floats the cosine of 90 degrees is not quite 0, which would give upright casters a thin
    // shadow.
    const float level = options->shadow_pitch == -90 ? 0 : cosf(pitch);
    const vec3s forward = {{level * cosf(yaw), level * sinf(yaw), sinf(pitch)}};
    const vec3s right = {{sinf(yaw), -cosf(yaw), 0}}, up = glms_vec3_cross(right, forward);
    const float nearest = snapped(glms_vec3_dot(eye, forward), 64) - SUN_DEPTH_UNITS / 2.0F;
    const mat4s rows = {.col = {glms_vec4(right, 0),
                                glms_vec4(up, 0),
                                glms_vec4_divs(glms_vec4(forward, -nearest), SUN_DEPTH_UNITS),
                                {{0, 0, 0, 1}}}};
    sun->from_world = glms_mat4_transpose(rows);
    sun->direction = forward;
    sun->side = (int32_t)options->shadow_size;
    memset(sun->cells, 0, sizeof sun->cells);
    float half_size = FIRST_HALF_SIZE;
    for (int i = 0; i < CASCADES; i++) {
        const float texel = 2 * half_size / (float)sun->side;
        sun->cascades[i] = (ShadowCascade){
            .camera = {.forward = forward,
                       .right = right,
                       .up = up,
                       .horizontal_right = right,
                       .pixels_per_unit = 1 / texel,
                       .anisotropy = 1,
                       .is_orthographic = true},
            .center = {{snapped(glms_vec3_dot(eye, right), texel),
                        snapped(glms_vec3_dot(eye, up), texel)}},
            .half_size = half_size,
            .used = {1, 1, -1, -1},
        };
        half_size *= CASCADE_RATIO;
    }
}

// Returns a rectangle of the sun's space in the cascade's coordinates, with a margin for the
// filter.
static Box2 box_in(const SunShadow *sun, const ShadowCascade *cascade, vec3s place,
                   vec2s half_size) {
    const float x = (place.x - cascade->center.x) / cascade->half_size;
    const float y = (place.y - cascade->center.y) / cascade->half_size;
    const float margin = 2 * FILTER_TEXELS / (float)sun->side;
    const float across = half_size.x / cascade->half_size + margin,
                down = half_size.y / cascade->half_size + margin;
    return (Box2){x - across, y - down, x + across, y + down};
}

static int cell_at(float place) {
    const float cell = (place + 1) * (SUN_CELLS / 2.0F);
    return (int)CLAMP(cell, 0, SUN_CELLS - 1);
}

typedef struct CellRange {
    int left, top, bottom; // inclusive
    size_t width;
} CellRange;

static CellRange cells_of(Box2 box) {
    const int left = cell_at(box.left);
    return (CellRange){left, cell_at(box.top), cell_at(box.bottom),
                       (size_t)MAX(cell_at(box.right) + 1 - left, 0)};
}

static bool overlap(Box2 a, Box2 b) {
    return MAX(a.left, b.left) < MIN(a.right, b.right) &&
           MAX(a.top, b.top) < MIN(a.bottom, b.bottom);
}

// A box well inside a cascade needs no later one. The margin allows for the next cascade's wider
// filter.
static bool is_unblended(Box2 box) {
    return MAX(MAX(-box.left, box.right), MAX(-box.top, box.bottom)) < UNBLENDED_PART * 0.9F;
}

uint32_t sun_assign_cascades(SunShadow *sun, vec3s center, float radius) {
    const vec3s place = glms_mat4_mulv3(sun->from_world, center, 1);
    uint32_t cascades = 0;
    for (int i = 0; i < CASCADES && place.z > 0 && place.z < 1; i++) {
        Box2 *used = &sun->cascades[i].used;
        const Box2 box = box_in(sun, &sun->cascades[i], place, (vec2s){{radius, radius}});
        if (!overlap(box, (Box2){-1, -1, 1, 1}))
            continue;
        cascades |= 1U << i;
        *used = (Box2){MAX(MIN(used->left, box.left), -1), MAX(MIN(used->top, box.top), -1),
                       MIN(MAX(used->right, box.right), 1), MIN(MAX(used->bottom, box.bottom), 1)};
        if (is_unblended(box))
            break;
    }
    return cascades;
}

// The box is in the coordinates of cascade `index`.
static void mark_cells(SunShadow *sun, uint32_t index, Box2 box) {
    const ShadowCascade *cascade = &sun->cascades[index];
    for (uint32_t i = 0; i <= index; i++) {
        const ShadowCascade *finer = &sun->cascades[i];
        const float scale = cascade->half_size / finer->half_size;
        const vec2s shift =
            glms_vec2_divs(glms_vec2_sub(cascade->center, finer->center), finer->half_size);
        const Box2 there = box_translated(
            (Box2){box.left * scale, box.top * scale, box.right * scale, box.bottom * scale},
            shift.x, shift.y);
        if (!overlap(there, (Box2){-1, -1, 1, 1}))
            continue;
        const CellRange range = cells_of(there);
        for (int row = range.top; row <= range.bottom; row++)
            memset(&sun->cells[i][row][range.left], SUN_CELL_MARK, range.width);
    }
}

// Returns half the size of an axis-aligned box, as the sun sees it.
static vec2s turned_size(const SunShadow *sun, vec3s half_size) {
    const Camera *camera = &sun->cascades[0].camera;
    return (vec2s){{glms_vec3_dot(glms_vec3_abs(camera->right), half_size),
                    glms_vec3_dot(glms_vec3_abs(camera->up), half_size)}};
}

void sun_mark_box(SunShadow *sun, uint32_t index, vec3s center, vec3s half_size) {
    ShadowCascade *cascade = &sun->cascades[index];
    mark_cells(sun, index,
               box_in(sun, cascade, glms_mat4_mulv3(sun->from_world, center, 1),
                      turned_size(sun, half_size)));
}

void sun_mark_cells(SunShadow *sun, uint32_t index, const QuadPlane *plane, Box2 box) {
    ShadowCascade *cascade = &sun->cascades[index];
    const vec3s across = glms_vec3_scale(plane->right, (box.right - box.left) / 2);
    const vec3s down = glms_vec3_scale(plane->down, (box.bottom - box.top) / 2);
    const vec3s center = plane_point(plane, (box.left + box.right) / 2, (box.top + box.bottom) / 2);
    const vec3s right = cascade->camera.right, up = cascade->camera.up;
    const Box2 marked =
        box_in(sun, cascade, (vec3s){{glms_vec3_dot(center, right), glms_vec3_dot(center, up), 0}},
               (vec2s){{fabsf(glms_vec3_dot(across, right)) + fabsf(glms_vec3_dot(down, right)),
                        fabsf(glms_vec3_dot(across, up)) + fabsf(glms_vec3_dot(down, up))}});
    mark_cells(sun, index, marked);
}

bool sun_may_shadow(const SunShadow *sun, vec3s center, vec3s half_size) {
    const vec3s place = glms_mat4_mulv3(sun->from_world, center, 1);
    const vec2s turned = turned_size(sun, half_size);
    for (int i = 0; i < CASCADES; i++) {
        const Box2 box = box_in(sun, &sun->cascades[i], place, turned);
        if (!overlap(box, sun->cascades[i].used))
            continue;
        const CellRange range = cells_of(box);
        for (int row = range.top; row <= range.bottom; row++)
            if (memchr(&sun->cells[i][row][range.left], SUN_CELL_MARK, range.width))
                return true;
        if (is_unblended(box))
            break;
    }
    return false;
}

// Rows that are marked alike are listed as one.
static bool list_patches(const SunShadow *sun, int cascade, Texels *boxes) {
    const float MARGIN = 2; // texels
    const float size = (float)sun->side / SUN_CELLS, start = (float)(cascade * sun->side);
    for (int top = 0, bottom = 1; top < SUN_CELLS; top = bottom++) {
        const uint8_t *row = sun->cells[cascade][top], *end = row + SUN_CELLS;
        while (bottom < SUN_CELLS && memcmp(row, sun->cells[cascade][bottom], SUN_CELLS) == 0)
            bottom++;
        for (const uint8_t *left, *right = row;
             (left = memchr(right, SUN_CELL_MARK, (size_t)(end - right)));) {
            right = memchr(left, 0, (size_t)(end - left));
            right = right ? right : end;
            const Texel box = {.floats = {start + floorf((float)(left - row) * size) - MARGIN,
                                          floorf((float)top * size) - MARGIN,
                                          start + ceilf((float)(right - row) * size) + MARGIN,
                                          ceilf((float)bottom * size) + MARGIN}};
            if (!ARRAY_PUSH(*boxes, box))
                return false;
        }
    }
    return true;
}

bool sun_list_patches(const SunShadow *sun, Texels *boxes) {
    bool is_listed = true;
    for (int i = 0; is_listed && i < CASCADES; i++)
        is_listed = list_patches(sun, i, boxes);
    return is_listed;
}
