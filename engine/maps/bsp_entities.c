// What a map's entities do to it: brush models, teleporters and the start.
#include "engine/base/numbers.h"
#include "engine/maps/bsp.h"

enum { MOST_TELEPORTERS = 1024 };
static const float EYE_HEIGHT = 22;     // above a player's origin
static const float ARRIVAL_HEIGHT = 27; // of that origin above a teleporter's destination

// By the start of the class's name. Any other brush entity is shown and solid.
static const struct BrushClass {
    const char *name;
    bool is_shown, stops_points, stops_player;
} BRUSH_CLASSES[] = {
    {"trigger_", false, false, false},
    {"env_", false, false, false},
    {"func_ladder", false, false, false},
    {"func_episodegate", false, false, false},
    {"func_monsterclip", false, false, false},
    {"func_illusionary", true, false, false},
    {"func_detail_illusionary", true, false, false},
    {"func_water", true, false, false},
    // Nothing opens or breaks these, so they must not bar the way.
    {"func_door", true, true, false},
    {"momentary_door", true, true, false},
    {"func_breakable", true, true, false},
    {"", true, true, true},
};

static BspModel *model_of(const Bsp *bsp, const Dictionary *entity) {
    const char *model = entity_text(entity, "model");
    int32_t number;
    return *model == '*' && parse_whole(model + 1, 1, (int32_t)bsp->models.count - 1, &number)
               ? &bsp->models.items[number]
               : NULL;
}

static float yaw_of(const Dictionary *entity) {
    vec3s angles = {{0, (float)entity_number(entity, "angle"), 0}};
    if (!parse_floats(entity_text(entity, "mangle"), 3, angles.raw))
        parse_floats(entity_text(entity, "angles"), 3, angles.raw);
    return angles.y;
}

// Doors, lifts and walls stand where the editor left them.
static void place_model(BspModel *model, const Dictionary *entity) {
    const struct BrushClass *class = BRUSH_CLASSES;
    while (!text_starts_with(entity_text(entity, "classname"), class->name))
        class ++;
    model->is_shown = class->is_shown;
    model->is_liquid = text_equal(class->name, "func_water");
    model->stops[HULL_POINT] = class->stops_points;
    model->stops[HULL_PLAYER] = class->stops_player;
    model->offset = entity_origin(entity);
}

// One with a name of its own waits to be switched on, which never happens here.
static void add_teleporter(Map *map, const BspModel *model, const Dictionary *trigger) {
    const char *target = entity_text(trigger, "target");
    if (!*target || *entity_text(trigger, "targetname") ||
        map->teleporters.count == MOST_TELEPORTERS)
        return;
    for (size_t i = 0; i < map->entities.count; i++) {
        const Dictionary *end = &map->entities.items[i];
        if (strcmp(entity_text(end, "targetname"), target) != 0)
            continue;
        Teleporter teleporter = {
            {glms_vec3_sub(glms_vec3_add(model->extent.least, model->offset), PLAYER_BOX.most),
             glms_vec3_sub(glms_vec3_add(model->extent.most, model->offset), PLAYER_BOX.least)},
            entity_origin(end),
            yaw_of(end)};
        teleporter.to.z += ARRIVAL_HEIGHT;
        MUST_PUSH(map->teleporters, teleporter);
        return;
    }
}

// Lacking a player start: the middle of a room, or a look at a lone brush model from outside.
static void place_eye(Map *map, const Bsp *bsp) {
    static const char *const starts[] = {"info_player_start", "info_player_deathmatch",
                                         "info_player_coop"};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        const Dictionary *start = entity_list_find(&map->entities, starts[i]);
        if (start) {
            map->start = entity_origin(start);
            map->start.z += EYE_HEIGHT - (bsp->format == BSP_HALF_LIFE ? HALF_LIFE_LIFT : 0);
            map->starts_on_foot = true;
            map->start_angles.y = yaw_of(start);
            return;
        }
    }
    const Extent extent = bsp->models.items[0].extent;
    map->start = glms_vec3_center(extent.least, extent.most);
    if (bsp_leaf_at(bsp, map->start)->contents == CONTENTS_SOLID) {
        const float size = glms_vec3_distance(extent.least, extent.most);
        map->start = glms_vec3_add(map->start, (vec3s){{-size, -size, size * 0.8F}});
        map->start_angles = (vec3s){{30, 45, 0}};
    }
}

void bsp_place_entities(const BspLoad *load) {
    Map *map = load->map;
    place_model(load->bsp->models.items, &(Dictionary){0});
    for (size_t i = 0; load->request->with_entities && i < map->entities.count; i++) {
        const Dictionary *entity = &map->entities.items[i];
        BspModel *model = model_of(load->bsp, entity);
        if (model)
            place_model(model, entity);
        if (model && text_equal(entity_text(entity, "classname"), "trigger_teleport"))
            add_teleporter(map, model, entity);
    }
    place_eye(map, load->bsp);
}
