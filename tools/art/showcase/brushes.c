#include "tools/art/showcase/brushes.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MAX_SIDES = 8 };

static const struct MaterialTextures {
    const char *side, *cap; // textures; a cap is a horizontal face
    bool is_face_aligned;   // the texture starts at the face's corner, not the world's origin
    float scale;
} TEXTURES[] = {
    [STONE] = {"stone", "stone", false, 0.5F},
    [BRICK] = {"brick", "brick", false, 0.5F},
    [DRESSED] = {"dressed", "dressed", false, 0.5F},
    [TRIM] = {"trim", "dressed", true, 0.5F},
    [FLAGSTONES] = {"dressed", "flagstones", false, 0.5F},
    [COBBLES] = {"stone", "cobbles", false, 0.375F},
    [MARBLE] = {"dressed", "marble", false, 0.5F},
    [CARPET] = {"carpet", "carpet", true, 0.5F},
    [DRAPE] = {"drape", "drape", false, 0.5F},
    [GRASS] = {"dressed", "grass", false, 0.5F},
    [WOOD] = {"wood", "wood", false, 0.5F},
    [METAL] = {"metal", "metal", true, 0.5F},
    [GRATE] = {"grate", "grate", true, 0.5F},
    [BRAZIER] = {"metal", "coals", true, 0.5F},
    [WATER] = {"#water", "#water", false, 1},
    [SKY] = {"sky", "sky", false, 1},
};

// Adding zero keeps "-0" out of the file.
static vec3s rounded(vec3s point, float steps) {
    return glms_vec3_adds(
        glms_vec3_divs(
            V3(roundf(point.x * steps), roundf(point.y * steps), roundf(point.z * steps)), steps),
        0);
}

static vec3s in_world(LocalSpace space, vec3s point) {
    const vec3s turned = glms_vec3_rotate(rounded(point, 1), glm_rad(space.yaw), V3(0, 0, 1));
    return rounded(glms_vec3_add(space.origin, turned), 1);
}

LocalSpace space_at(LocalSpace space, float x, float y, float z, int32_t yaw) {
    return (LocalSpace){space.map, in_world(space, V3(x, y, z)), (space.yaw + yaw + 360) % 360};
}

static void write_axis(Writer *out, vec3s axis, const vec3s corners[3],
                       const struct MaterialTextures *textures) {
    float start = INFINITY;
    for (int i = 0; i < 3; i++)
        start = fminf(start, glms_vec3_dot(corners[i], axis));
    axis = rounded(axis, 1000);
    write_format(out, " [ %g %g %g %g ]", axis.x, axis.y, axis.z,
                 textures->is_face_aligned ? 0 - roundf(start / textures->scale) : 0);
}

// The format needs the corners in clockwise order, as seen from outside.
static void write_face(Writer *out, BrushMaterial material, vec3s a, vec3s b, vec3s c,
                       vec3s inside) {
    const vec3s normal =
        glms_vec3_normalize(glms_vec3_cross(glms_vec3_sub(a, b), glms_vec3_sub(c, b)));
    if (glms_vec3_dot(normal, glms_vec3_sub(inside, b)) > 0.01F) {
        write_face(out, material, c, b, a, inside);
        return;
    }
    const struct MaterialTextures *textures = &TEXTURES[material];
    const bool is_cap = fabsf(normal.z) > 0.999F;
    const vec3s corners[] = {a, b, c};
    const vec3s right = is_cap ? V3(0, -1, 0) : glms_vec3_normalize(V3(-normal.y, normal.x, 0));
    for (int i = 0; i < 3; i++)
        write_format(out, "( %g %g %g ) ", corners[i].x, corners[i].y, corners[i].z);
    write_format(out, "wisp/%s", is_cap ? textures->cap : textures->side);
    write_axis(out, right, corners, textures);
    write_axis(out, glms_vec3_cross(right, normal), corners, textures);
    write_format(out, " 0 %g %g\n", textures->scale, textures->scale);
}

// Writes the solid between two outlines whose sides are parallel in pairs.
static void write_brush(LocalSpace space, BrushMaterial material, vec3s ends[2][MAX_SIDES],
                        size_t sides) {
    Writer *out = &space.map->brushes;
    vec3s inside = glms_vec3_zero();
    for (size_t i = 0; i < 2 * sides; i++) {
        ends[i % 2][i / 2] = in_world(space, ends[i % 2][i / 2]);
        inside = add_scaled(inside, ends[i % 2][i / 2], 0.5F / sides);
    }
    write_text(out, "{\n");
    for (size_t end = 0; end < 2; end++)
        write_face(out, material, ends[end][0], ends[end][1], ends[end][2], inside);
    for (size_t i = 0; i < sides; i++)
        write_face(out, material, ends[0][i], ends[0][(i + 1) % sides], ends[1][i], inside);
    write_text(out, "}\n");
}

void brush_extrusion(LocalSpace space, BrushMaterial material, const vec2s corners[4], float near,
                     float far) {
    vec3s ends[2][MAX_SIDES];
    for (size_t i = 0; i < 8; i++)
        ends[i % 2][i / 2] = V3(i % 2 ? far : near, corners[i / 2].x, corners[i / 2].y);
    write_brush(space, material, ends, 4);
}

void brush_box(LocalSpace space, BrushMaterial material, vec3s corner, vec3s opposite) {
    brush_extrusion(space, material,
                    (vec2s[]){V2(corner.y, corner.z), V2(opposite.y, corner.z),
                              V2(opposite.y, opposite.z), V2(corner.y, opposite.z)},
                    corner.x, opposite.x);
}

void brush_cylinder(LocalSpace space, BrushMaterial material, vec2s bottom, vec2s top) {
    vec3s ends[2][MAX_SIDES];
    for (size_t end = 0; end < 2; end++) {
        const vec2s level = end ? top : bottom;
        for (size_t i = 0; i < MAX_SIDES; i++) {
            const vec2s corner =
                glms_vec2_rotate(V2(level.x / cosf(TURN / 16), 0), TURN * (i + 0.5F) / 8);
            ends[end][i] = V3(corner.x, corner.y, level.y);
        }
    }
    write_brush(space, material, ends, MAX_SIDES);
}

void write_keys(Writer *out, const char *keys) {
    while (*keys) {
        const int key = (int)strcspn(keys, "="), pair = (int)strcspn(keys, "|");
        write_format(out, "\"%.*s\" \"%.*s\"\n", key, keys, pair - key - 1, keys + key + 1);
        keys += pair + (keys[pair] == '|');
    }
}

void place_entity(LocalSpace space, const char *classname, const char *keys, ...) {
    Writer *out = &space.map->entities;
    char text[512];
    va_list values;
    va_start(values, keys);
    out->failed |= vsnprintf(text, sizeof text, keys, values) >= (int)sizeof text;
    va_end(values);
    write_format(out, "{\n\"classname\" \"%s\"\n\"origin\" \"%g %g %g\"\n", classname,
                 space.origin.x, space.origin.y, space.origin.z);
    // To a light, an angle is the width of its cone.
    if (space.yaw != 0 && strncmp(classname, "light", 5) != 0 && !strstr(text, "angles="))
        write_format(out, "\"angle\" \"%d\"\n", space.yaw);
    write_keys(out, text);
    write_text(out, "}\n");
}

void place_plain_entity(LocalSpace space, const char *classname) {
    place_entity(space, classname, "%s", "");
}
