#include "engine/maps/brush_map.h"

#include "engine/maps/bsp/brush_entities.h"
#include "engine/maps/bsp/doors.h"
#include "engine/maps/bsp/face_mesh.h"
#include "engine/maps/bsp/light_probe.h"
#include "engine/maps/bsp/lightmap.h"
#include "engine/maps/bsp/player_start.h"
#include "engine/maps/bsp/trace.h"
#include "engine/maps/bsp/visibility.h"
#include "engine/maps/bsp_file/bsp_file.h"
#include "engine/maps/compile/compile.h"
#include "engine/maps/data/number_keys.h"
#include "engine/maps/light/bake.h"
#include "engine/maps/textures/sky_box.h"
#include "engine/maps/textures/texture_files.h"
#include "engine/maps/textures/textures.h"
#include "engine/maps/textures/translucency.h"

static void destroy_bsp(void *bsp) {
    bsp_destroy(bsp);
}

static const MapKind BSP_KIND = {.find_visible = bsp_find_visible,
                                 .trace = bsp_trace,
                                 .is_in_liquid = bsp_is_in_liquid,
                                 .light_parts_at = bsp_light_parts_at,
                                 .animate_light = bsp_animate_light,
                                 .open_doors = bsp_open_doors,
                                 .destroy = destroy_bsp};

static BspLoad begin_load(Map *map, const MapRequest *request) {
    map->kind = &BSP_KIND;
    map->data = bsp_create();
    return (BspLoad){.map = map, .bsp = map->data, .request = request};
}

// Turns a Bsp that has its geometry, textures and light into a map that can be drawn and played.
static bool finish_load(BspLoad *load) {
    if (!bsp_make_lightmap(load) || !bsp_add_surfaces(load))
        return false;
    bsp_place_entities(load);
    map_check_numbers(load->map, load->request->log, entity_list_find_start(&load->map->entities),
                      USE_PLAYER_POSITION);
    bsp_place_start(load->map);
    bsp_place_surfaces(load->bsp, &load->map->mesh);
    sky_box_load(load);
    textures_warn_of_missing(load);
    return translucency_apply(load);
}

bool brush_map_load_bsp(Map *map, Reader file, const MapRequest *request) {
    BspLoad load = begin_load(map, request);
    if (!bsp_read_file(&load, file) || !textures_load_files(&load))
        return false;
    bsp_read_lit(&load);
    return finish_load(&load);
}

bool brush_map_load_source(Map *map, Reader file, const MapRequest *request) {
    BspLoad load = begin_load(map, request);
    return compile_source(&load, file) && bake_light(&load) && finish_load(&load);
}
