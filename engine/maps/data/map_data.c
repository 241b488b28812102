#include "engine/maps/data/map_data.h"

static const MapKind EMPTY_KIND = {0};

Map *map_create(const char *name) {
    Map *map = must(calloc(1, sizeof *map));
    map->kind = &EMPTY_KIND;
    map->name = string_copy(name);
    map->exclusion_flag = SPAWN_NOT_ON_NORMAL;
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
    strings_free(&map->number_warnings);
    free(map->ent_file);
    free(map->name);
    free(map);
}
