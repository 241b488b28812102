#include "engine/maps/map.h"

#include "common/text_file.h"
#include "engine/base/numbers.h"
#include "engine/maps/painted/painted.h"
#include "engine/maps/source/source.h"

static bool load_painted(Map *map, Reader file, const MapRequest *request) {
    const bool is_loaded = painted_load(map, file, request);
    if (is_loaded)
        map_read_ent_file(map, request);
    return is_loaded;
}

// Of two maps with one name, the kind that is earlier here wins.
static const struct MapFormat {
    const char *extension;
    // Logs a failure; the caller then destroys the map.
    bool (*load)(Map *map, Reader file, const MapRequest *request);
    bool may_be_sprite;
} FORMATS[] = {
    {".bsp", bsp_load, false},
    {".map", source_load, false},
    {".aseprite", load_painted, true},
    {".ase", load_painted, true},
};

static const MapKind PLAIN_KIND = {0};

Map *map_create(const char *name) {
    Map *map = must(calloc(1, sizeof *map));
    map->kind = &PLAIN_KIND;
    map->name = string_copy(name);
    map->absence_flag = SPAWN_NOT_ON_NORMAL;
    return map;
}

void map_destroy(Map *map) {
    if (!map)
        return;
    if (map->kind->destroy)
        map->kind->destroy(map->data);
    mesh_free(&map->mesh);
    entity_list_free(&map->entities);
    free(map->teleporters.items);
    strings_free(&map->sources);
    strings_free(&map->damaged);
    free(map->ent_file);
    free(map->name);
    free(map);
}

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

void map_note_damage(Map *map, const char *name) {
    MUST_PUSH(map->damaged, string_copy(name));
}

bool map_read_source(Map *map, const MapRequest *request, const char *name, wisp_file *file) {
    MUST_PUSH(map->sources, string_copy(name));
    const wisp_status status =
        search_path_load_optional(request->files, name, MAX_MAP_BYTES, file, request->log);
    if (status != WISP_OK && status != WISP_ERROR_NOT_FOUND)
        map_note_damage(map, name);
    return status == WISP_OK;
}

bool map_read_ent_file(Map *map, const MapRequest *request) {
    const char *base = text_base_name(map->name);
    char *name = string_format("maps/%.*s.ent", (int)(strrchr(base, '.') - base), base);
    wisp_file file;
    const bool is_read = map_read_source(map, request, name, &file);
    char *text = must(text_from_file(file.data, file.size));
    EntityList entities = {0};
    const EntityFault fault = entity_list_parse(&entities, text);
    const bool is_whole = !fault.cause && entities.count > 0;
    if (fault.cause)
        log_warning(request->log, "%s: broken at line %zu: %s; using the map's own entities", name,
                    fault.line, fault.cause);
    else if (is_read && entities.count == 0)
        log_warning(request->log, "%s: it has no entities; using the map's own", name);
    entity_list_free(is_whole ? &map->entities : &entities);
    if (is_whole) {
        map->entities = entities;
        map->ent_file = string_copy(name);
    } else if (is_read) {
        map_note_damage(map, name);
    }
    free(text);
    free((void *)file.data);
    free(name);
    return is_whole;
}

// The caller frees it. Null, with the cause logged, if there is none.
static char *locate(const MapRequest *request, const char *typed, Lookup lookup) {
    char *name =
        format_of(typed) ? search_path_locate(request->files, typed, "maps/", lookup) : NULL;
    for (size_t i = 0; !name && !format_of(typed) && i < COUNT_OF(FORMATS); i++) {
        // A sprite of that name in the current folder is not what was meant.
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
    free((void *)file.data);
    free(name);
    return map;
}

void map_list(const SearchPath *files, Strings *names) {
    Strings found = {0};
    search_path_list(files, "maps/", &found);
    for (size_t i = 0; i < found.count; i++) {
        const char *name = text_base_name(found.items[i]);
        if (format_of(name))
            MUST_PUSH(*names, string_prefix(name, (size_t)(strrchr(name, '.') - name)));
    }
    MUST_PUSH(*names, string_copy("void"));
    strings_free(&found);
}

void map_find_visible(Map *map, const Sight *sight, SurfaceList *surfaces) {
    surfaces->count = 0;
    if (map->kind->find_visible)
        map->kind->find_visible(map, sight, surfaces);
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
        if (extent_holds(teleporter->extent, origin)) {
            *to = teleporter->to;
            *yaw = teleporter->yaw;
            return true;
        }
    }
    return false;
}

vec3s map_light_at(const Map *map, vec3s point) {
    return map->kind->light_at ? map->kind->light_at(map, point) : glms_vec3_one();
}

RowRange map_animate_light(Map *map, double time) {
    return map->kind->animate_light ? map->kind->animate_light(map, time) : (RowRange){0};
}
