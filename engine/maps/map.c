#include "engine/maps/map.h"

#include "engine/base/numbers.h"
#include "engine/files/folders.h"
#include "engine/maps/brush_map.h"
#include "engine/maps/data/number_keys.h"
#include "engine/maps/painted/painted.h"

static bool load_painted(Map *map, Reader file, const MapRequest *request) {
    const bool is_loaded = painted_load(map, file, request);
    if (is_loaded)
        map_read_ent_file(map, request);
    return is_loaded;
}

// If two maps differ only in their extension, the one that comes first here is opened.
static const struct MapFormat {
    const char *extension;
    // On failure a loader logs the cause and returns false, and its caller destroys the map.
    bool (*load)(Map *map, Reader file, const MapRequest *request);
    bool may_be_sprite;
} FORMATS[] = {
    {".bsp", brush_map_load_bsp, false},
    {".map", brush_map_load_source, false},
    {".aseprite", load_painted, true},
    {".ase", load_painted, true},
};

wisp_fog map_fog(const Map *map) {
    const Dictionary *world = entity_list_world(&map->entities);
    const char *text = entity_text(world, entity_key(world, "fog", "_fog"));
    float numbers[4] = {0, 0.3F, 0.3F, 0.3F};
    if (!parse_floats(text, 4, numbers))
        parse_floats(text, 1, numbers);
    wisp_fog fog = {.density = fmaxf(numbers[0], 0)};
    for (int i = 0; i < 3; i++)
        fog.color[i] = glm_clamp_zo(numbers[1 + i]);
    return fog;
}

static const struct MapFormat *format_of(const char *name) {
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++)
        if (text_ends_with_nocase(name, FORMATS[i].extension))
            return &FORMATS[i];
    return NULL;
}

bool is_map_file(const char *name) {
    return format_of(name) && !format_of(name)->may_be_sprite;
}

bool opens_as_map(const char *path) {
    char *folder = string_format("/%.*s", (int)(text_base_name(path) - path), path);
    const bool is_level = is_aseprite_file(path) && text_ends_with_nocase(folder, "/maps/");
    free(folder);
    return is_level || is_map_file(path);
}

// Returns the name of the map's file, which the caller frees. If there is none, it logs an error
// and returns null.
static char *locate(const MapRequest *request, const char *typed, Lookup lookup) {
    char *name =
        format_of(typed) ? search_path_locate(request->files, typed, "maps/", lookup) : NULL;
    for (size_t i = 0; !name && !format_of(typed) && i < COUNT_OF(FORMATS); i++) {
        // A bare name must not match an Aseprite sprite in the current folder.
        const bool needs_folder = FORMATS[i].may_be_sprite && !strpbrk(typed, "/\\");
        char *wanted =
            string_format("%s%s%s", needs_folder ? "maps/" : "", typed, FORMATS[i].extension);
        name = search_path_locate(request->files, wanted, "maps/", lookup);
        free(wanted);
    }
    if (!name)
        log_write(request->log, LOG_ERROR, "%s%s: map not found; `maps` lists those there are",
                  strpbrk(typed, "/\\") || lookup == DISK_FIRST ? "" : "maps/", typed);
    return name;
}

Map *map_load(const MapRequest *request, const char *typed, Lookup lookup) {
    if (text_equal_nocase(typed, "void"))
        return map_create("void");
    char *name = locate(request, typed, lookup);
    wisp_file file = {0};
    Map *map = NULL;
    if (name && search_path_load(request->files, name, MAX_MAP_BYTES, &file, request->log)) {
        map = map_create(name);
        MUST_PUSH(map->sources, string_copy(name));
        if (!format_of(name)->load(map, reader_over(file.data, file.size), request)) {
            map_destroy(map);
            map = NULL;
        }
    }
    for (size_t i = 0; map && i < map->entities.count; i++)
        map_check_numbers(map, request->log, &map->entities.items[i], USE_ANY);
    if (map)
        map_check_numbers(map, request->log, entity_list_world(&map->entities), USE_WORLD);
    free((void *)file.data);
    free(name);
    return map;
}

void map_list(const SearchPath *files, Strings *names) {
    Strings found = {0};
    folder_list_names(files, "maps/", &found);
    for (size_t i = 0; i < found.count; i++) {
        const char *name = text_base_name(found.items[i]);
        if (format_of(name))
            MUST_PUSH(*names, string_prefix(name, (size_t)(strrchr(name, '.') - name)));
    }
    MUST_PUSH(*names, string_copy("void"));
    strings_free(&found);
}

void map_find_visible(Map *map, const MapView *view, SurfaceList *surfaces) {
    surfaces->count = 0;
    if (map->kind->find_visible)
        map->kind->find_visible(map, view, surfaces);
    else
        for (uint32_t i = 0; i < map->mesh.surfaces.count; i++)
            MUST_PUSH(*surfaces, i);
}

Trace map_trace(const Map *map, Hull hull, vec3s from, vec3s to) {
    return map->kind->trace ? map->kind->trace(map, hull, from, to) : (Trace){.fraction = 1};
}

bool map_is_in_liquid(const Map *map, vec3s point) {
    return map->kind->is_in_liquid && map->kind->is_in_liquid(map, point);
}

bool map_teleport(const Map *map, vec3s origin, vec3s *to, float *yaw) {
    for (size_t i = 0; i < map->teleporters.count; i++) {
        const Teleporter *teleporter = &map->teleporters.items[i];
        if (extent_contains(teleporter->extent, origin)) {
            *to = teleporter->to;
            *yaw = teleporter->yaw;
            return true;
        }
    }
    return false;
}

uint32_t map_light_parts_at(const Map *map, vec3s point,
                            wisp_light_part parts[WISP_MAX_LIGHT_PARTS]) {
    parts[0] = steady_light(1);
    return map->kind->light_parts_at ? map->kind->light_parts_at(map, point, parts) : 1;
}

vec3s map_light_at(const Map *map, vec3s point) {
    wisp_light_part parts[WISP_MAX_LIGHT_PARTS];
    vec3s sum = glms_vec3_zero();
    for (uint32_t i = 0, count = map_light_parts_at(map, point, parts); i < count; i++) {
        const size_t style = parts[i].style;
        for (size_t k = 0; k < 3; k++)
            sum.raw[k] += parts[i].color[k] *
                          (style < map->light_style_count ? map->light_styles[3 * style + k] : 1);
    }
    return sum;
}

void map_open_doors(Map *map, vec3s eye) {
    if (map->kind->open_doors)
        map->kind->open_doors(map, eye);
}

RowRange map_animate_light(Map *map, double time) {
    return map->kind->animate_light ? map->kind->animate_light(map, time) : (RowRange){0};
}
