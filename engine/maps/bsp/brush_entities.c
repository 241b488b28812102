#include "engine/maps/bsp/brush_entities.h"

#include "engine/maps/data/number_keys.h"

// A teleported player's origin arrives this far above the destination entity, as in Quake.
static const float ARRIVAL_HEIGHT = 27;

// An entity belongs to the first row whose name starts its classname.
static const struct BrushClass {
    const char *name;
    bool is_shown, stops_points, stops_player, is_door;
} BRUSH_CLASSES[] = {
    {"trigger_", false, false, false, false},
    {"env_", false, false, false, false},
    {"func_ladder", false, false, false, false},
    {"func_episodegate", false, false, false, false},
    {"func_monsterclip", false, false, false, false},
    {"func_illusionary", true, false, false, false},
    {"func_detail_illusionary", true, false, false, false},
    {"func_water", true, false, false, false},
    {"func_door", true, true, false, true},
    {"momentary_door", true, true, false, true},
    // Nothing in wisp breaks this, so it must not block the player.
    {"func_breakable", true, true, false, false},
    {"func_", true, true, true, false},
    // A class that a mod defines is as likely to be a trigger as a wall.
    {"", true, false, false, false},
};

// How clear an entity is, from 0 to 1. Half-Life's `rendermode` and `renderamt` decide if they are
// set, and otherwise Quake's `alpha`, for which 0 means unset.
static float clearness_of(const Dictionary *entity) {
    enum { MODE_FENCE = 4 };
    const double alpha = entity_number(entity, "alpha"), mode = entity_number(entity, "rendermode");
    const double amount = entity_number(entity, "renderamt") / 255;
    if (mode > 0 && (mode != MODE_FENCE || amount == 0))
        return 1 - glm_clamp_zo((float)amount);
    return alpha > 0 ? 1 - glm_clamp_zo((float)alpha) : 0;
}

// Nothing moves brush entities, so doors and lifts stay where the editor left them.
static void place_model(BspModel *model, const Dictionary *entity) {
    const struct BrushClass *kind = BRUSH_CLASSES;
    while (!text_starts_with_nocase(entity_text(entity, "classname"), kind->name))
        kind++;
    model->clearness = clearness_of(entity);
    model->is_shown = kind->is_shown && model->clearness < 0.995F;
    model->is_liquid = text_equal_nocase(kind->name, "func_water");
    model->is_door = kind->is_door;
    model->stops[HULL_POINT] = kind->stops_points;
    model->stops[HULL_PLAYER] = kind->stops_player;
    model->offset = entity_origin(entity);
}

// A teleporter that has a `targetname` waits to be switched on, which never happens in wisp.
static void add_teleporter(const BspLoad *load, const BspModel *model, const Dictionary *trigger,
                           const TargetNames *targets) {
    const Dictionary *end = entity_find_target(targets, trigger);
    if (!end || *entity_text(trigger, "targetname"))
        return;
    map_check_numbers(load->map, load->request->log, end, USE_PLAYER_POSITION);
    const Extent extent = {glms_vec3_add(model->extent.min, model->offset),
                           glms_vec3_add(model->extent.max, model->offset)};
    Teleporter teleporter = {extent_for_player(extent), entity_origin(end), entity_yaw(end)};
    teleporter.to.z += ARRIVAL_HEIGHT;
    MUST_PUSH(load->map->teleporters, teleporter);
}

// Chooses the spawnflag that leaves an entity out. wisp plays on normal skill, unless the map has
// only deathmatch starts. Half-Life gives those flags other meanings.
static int32_t exclusion_flag(const Map *map, const Bsp *bsp) {
    const Dictionary *start = entity_list_find_start(&map->entities);
    if (bsp->format == BSP_HALF_LIFE)
        return 0;
    return start && text_equal_nocase(entity_text(start, "classname"), "info_player_deathmatch")
               ? SPAWN_NOT_IN_DEATHMATCH
               : SPAWN_NOT_ON_NORMAL;
}

void bsp_place_entities(const BspLoad *load) {
    Map *map = load->map;
    BspModel *world = load->bsp->models.items;
    world->is_shown = world->stops[HULL_POINT] = world->stops[HULL_PLAYER] = true;
    map->exclusion_flag = exclusion_flag(map, load->bsp);
    TargetNames targets = entity_list_targets(&map->entities);
    for (size_t i = 0; load->request->with_entities && i < map->entities.count; i++) {
        const Dictionary *entity = &map->entities.items[i];
        BspModel *model =
            entity_has_flag(entity, map->exclusion_flag) ? NULL : bsp_model_of(load->bsp, entity);
        if (!model)
            continue;
        map_check_numbers(map, load->request->log, entity, USE_BRUSH_MODEL);
        place_model(model, entity);
        if (text_equal_nocase(entity_text(entity, "classname"), "trigger_teleport"))
            add_teleporter(load, model, entity, &targets);
    }
    free(targets.items);
}
