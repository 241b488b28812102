#include "engine/maps/data/map_request.h"

#include "common/text_file.h"

void map_mark_damaged(Map *map, const char *name) {
    MUST_PUSH(map->damaged, string_copy(name));
}

bool map_read_source(Map *map, const MapRequest *request, const char *name, wisp_file *file) {
    MUST_PUSH(map->sources, string_copy(name));
    const wisp_status status =
        search_path_load_optional(request->files, name, MAX_MAP_BYTES, file, request->log);
    if (status != WISP_OK && status != WISP_ERROR_NOT_FOUND)
        map_mark_damaged(map, name);
    return status == WISP_OK;
}

bool map_read_ent_file(Map *map, const MapRequest *request) {
    const char *base = text_base_name(map->name);
    char *name = string_format("maps/%.*s.ent", (int)(strrchr(base, '.') - base), base);
    wisp_file file;
    const bool is_read = map_read_source(map, request, name, &file);
    char *text = must(text_from_file(file.data, file.size));
    EntityList entities = {0};
    const EntityError fault = entity_list_parse(&entities, text);
    const bool is_usable = !fault.cause && entities.count > 0;
    if (fault.cause)
        log_warning(request->log, "%s: broken at line %zu: %s; using the map's own entities", name,
                    fault.line, fault.cause);
    else if (is_read && entities.count == 0)
        log_warning(request->log, "%s: it has no entities; using the map's own", name);
    entity_list_free(is_usable ? &map->entities : &entities);
    if (is_usable) {
        map->entities = entities;
        map->ent_file = string_copy(name);
    } else if (is_read) {
        map_mark_damaged(map, name);
    }
    free(text);
    free((void *)file.data);
    free(name);
    return is_usable;
}
