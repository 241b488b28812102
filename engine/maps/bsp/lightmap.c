#include "engine/maps/bsp/lightmap.h"

#include "engine/maps/bsp/face.h"

#include <stb_rect_pack.h>

enum {
    MAX_LIGHTMAP_SIDE = 8192,
    FIRST_SWITCHED_STYLE = 32,
    STYLE_STEPS_PER_SECOND = 10,
};

// The light styles that Quake maps expect, with a letter for each step: a is dark, m is normal and
// z is about double.
static const char *const STANDARD_STYLES[] = {
    "m",
    "mmnmmommommnonmmonqnmmo",
    "abcdefghijklmnopqrstuvwxyzyxwvutsrqponmlkjihgfedcba",
    "mmmmmaaaaammmmmaaaaaabcdefgabcdefg",
    "mamamamamama",
    "jklmnopqrstuvwxyzyxwvutsrqponmlkj",
    "nmonqnmomnmomomno",
    "mmmaaaabcdefgmmmmaaaammmaamm",
    "mmmaaammmaaammmabcdefaaaammmmabcdefmmmaaaa",
    "aaaaaaaazzzzzzzz",
    "mmamammmmammamamaaamammma",
    "abcdefghijklmnopqrrqponmlkjihgfedcba",
};

static void choose_styles(Bsp *bsp, const EntityList *entities) {
    for (size_t i = 0; i < STYLE_COUNT; i++)
        bsp->style_patterns[i] = STANDARD_STYLES[i < COUNT_OF(STANDARD_STYLES) ? i : 0];
    for (size_t i = 0; i < entities->count; i++) {
        const Dictionary *entity = &entities->items[i];
        const double style = entity_number(entity, "style");
        if (text_starts_with_nocase(entity_text(entity, "classname"), "light") &&
            style >= FIRST_SWITCHED_STYLE && style < STYLE_COUNT &&
            entity_has_flag(entity, LIGHT_STARTS_OFF))
            bsp->style_patterns[(size_t)style] = "a";
    }
}

// A face without a lightmap gets a single luxel, which paint_face fills evenly.
static void measure_faces(Bsp *bsp, stbrp_rect *rects) {
    for (size_t i = 0; i < bsp->faces.count; i++) {
        BspFace *face = &bsp->faces.items[i];
        if (face->light_offset < 0 || bsp_face_style_count(face) == 0 ||
            !bsp_measure_face(bsp, face) ||
            (size_t)face->light_offset + bsp_face_luxels(face) > bsp->lighting.size / 3) {
            face->light_offset = -1;
            face->luxels[0] = face->luxels[1] = 1;
            memset(face->styles, NO_STYLE, sizeof face->styles);
        }
        rects[i] = (stbrp_rect){.w = face->luxels[0], .h = face->luxels[1]};
    }
}

static bool pack_faces(Bsp *bsp, Mesh *mesh, stbrp_rect *rects) {
    int64_t area = 0;
    for (size_t i = 0; i < bsp->faces.count; i++)
        area += (int64_t)rects[i].w * rects[i].h;
    int32_t width = MAX_LUXELS_ACROSS;
    while (width < MAX_LIGHTMAP_SIDE && (int64_t)width * width < area)
        width *= 2;
    stbrp_node *skyline = must(calloc((size_t)width, sizeof *skyline));
    stbrp_context packer;
    stbrp_init_target(&packer, width, MAX_LIGHTMAP_SIDE, skyline, width);
    const bool packed = stbrp_pack_rects(&packer, rects, (int)bsp->faces.count);
    free(skyline);

    mesh->lightmap_width = width;
    mesh->lightmap_height = 1;
    for (size_t i = 0; packed && i < bsp->faces.count; i++) {
        bsp->faces.items[i].lightmap_corner[0] = rects[i].x;
        bsp->faces.items[i].lightmap_corner[1] = rects[i].y;
        mesh->lightmap_height = MAX(mesh->lightmap_height, rects[i].y + rects[i].h);
    }
    return packed;
}

// Scales a sum of luxels, each multiplied by its style's level, so that the letter m leaves a luxel
// unchanged.
static uint8_t normalize_light(uint32_t sum) {
    return (uint8_t)MIN(sum / ('m' - 'a'), 255);
}

static void paint_face(const Bsp *bsp, const BspFace *face, Mesh *mesh) {
    const size_t styles = bsp_face_style_count(face),
                 size = (size_t)face->luxels[0] * face->luxels[1];
    // In a map that has light, a face without a lightmap is dark, unless it is marked as unlit.
    const bool is_bright =
        styles == 0 && (bsp->lighting.size == 0 || bsp->texinfos.items[face->texinfo].is_unlit);
    uint32_t levels[FACE_STYLES];
    for (size_t k = 0; k < styles; k++)
        levels[k] = (uint32_t)(bsp->style_letters[face->styles[k]] - 'a');
    size_t luxel = (size_t)face->light_offset;
    for (int32_t y = 0; y < face->luxels[1]; y++) {
        Rgba *row = mesh->lightmap + (size_t)(face->lightmap_corner[1] + y) * mesh->lightmap_width +
                    face->lightmap_corner[0];
        for (int32_t x = 0; x < face->luxels[0]; x++, luxel++) {
            uint32_t sums[3] = {0};
            for (size_t k = 0; k < styles; k++)
                for (size_t channel = 0; channel < 3; channel++)
                    sums[channel] +=
                        bsp->lighting.data[3 * (luxel + k * size) + channel] * levels[k];
            row[x] = is_bright ? (Rgba){FULL_LIGHT, FULL_LIGHT, FULL_LIGHT, 255}
                               : (Rgba){normalize_light(sums[0]), normalize_light(sums[1]),
                                        normalize_light(sums[2]), 255};
        }
    }
}

static void publish_styles(Map *map) {
    const Bsp *bsp = map->data;
    map->light_style_count = 0;
    for (uint32_t i = 0; i < STYLE_COUNT; i++) {
        glm_vec3_fill(&map->light_styles[(size_t)3 * i],
                      (float)(bsp->style_letters[i] - 'a') / ('m' - 'a'));
        if (bsp->style_letters[i] != 'm')
            map->light_style_count = i + 1;
    }
}

// Advances the styles to a time in seconds, and flags those that changed. Returns whether any did.
static bool step_styles(Map *map, double time, bool changed[STYLE_COUNT]) {
    Bsp *bsp = map->data;
    const double step = floor(fabs(time) * STYLE_STEPS_PER_SECOND + 1e-6);
    bool any = false;
    for (size_t i = 0; i < STYLE_COUNT; i++) {
        const char *pattern = bsp->style_patterns[i];
        const char letter = pattern[pattern[1] ? (size_t)fmod(step, (double)strlen(pattern)) : 0];
        changed[i] = letter != bsp->style_letters[i];
        bsp->style_letters[i] = letter;
        any |= changed[i];
    }
    if (any)
        publish_styles(map);
    return any;
}

RowRange bsp_animate_light(Map *map, double time) {
    Bsp *bsp = map->data;
    bool changed[STYLE_COUNT];
    RowRange rows = {INT32_MAX, 0};
    if (!step_styles(map, time, changed))
        return (RowRange){0};
    for (size_t i = 0; i < bsp->faces.count; i++) {
        const BspFace *face = &bsp->faces.items[i];
        bool is_stale = false;
        for (size_t k = 0; k < bsp_face_style_count(face); k++)
            is_stale |= changed[face->styles[k]];
        if (is_stale) {
            paint_face(bsp, face, &map->mesh);
            rows.first = MIN(rows.first, face->lightmap_corner[1]);
            rows.end = MAX(rows.end, face->lightmap_corner[1] + face->luxels[1]);
        }
    }
    return rows.end > 0 ? rows : (RowRange){0};
}

bool bsp_make_lightmap(BspLoad *load) {
    Bsp *bsp = load->bsp;
    Mesh *mesh = &load->map->mesh;
    stbrp_rect *rects = calloc(bsp->faces.count + 1, sizeof *rects);
    if (!rects)
        return bsp_load_fail(load, "out of memory");
    measure_faces(bsp, rects);
    const bool packed = pack_faces(bsp, mesh, rects);
    free(rects);
    if (!packed)
        return bsp_load_fail(load, "the lighting lump is over the limit of %dx%d luxels",
                             MAX_LIGHTMAP_SIDE, MAX_LIGHTMAP_SIDE);
    mesh->lightmap = calloc((size_t)mesh->lightmap_width * mesh->lightmap_height, sizeof(Rgba));
    if (!mesh->lightmap)
        return bsp_load_fail(load, "out of memory");

    bool changed[STYLE_COUNT];
    choose_styles(bsp, &load->map->entities);
    step_styles(load->map, 0, changed);
    for (size_t i = 0; i < bsp->faces.count; i++)
        paint_face(bsp, &bsp->faces.items[i], mesh);
    return true;
}
