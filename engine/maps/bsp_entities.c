// What a map's entities do to it: brush models, teleporters and the start.
#include "engine/base/numbers.h"
#include "engine/maps/bsp.h"

enum { FLOORS_TRIED = 256 };
static const float EYE_HEIGHT = 22;     // above a player's origin
static const float ARRIVAL_HEIGHT = 27; // of that origin above a teleporter's destination

// By the start of the class's name. The first that fits counts.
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
    {"func_", true, true, true},

    {"", true, false, false}, // a mod's own, which is as often a trigger as a wall
};

BspModel *bsp_model_of(const Bsp *bsp, const Dictionary *entity) {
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
    return angles.y + 0.0F; // editors write -0
}

// Quake's `alpha`, where 0 is unset, or Half-Life's modes for see-through things.
static float clearness_of(const Dictionary *entity) {
    enum { MODE_FENCE = 4 };
    const double alpha = entity_number(entity, "alpha"), mode = entity_number(entity, "rendermode");
    const double amount = entity_number(entity, "renderamt") / 255;
    if (mode > 0 && (mode != MODE_FENCE || amount == 0))
        return 1 - glm_clamp_zo((float)amount);
    return alpha > 0 ? 1 - glm_clamp_zo((float)alpha) : 0;
}

// Doors, lifts and walls stand where the editor left them.
static void place_model(BspModel *model, const Dictionary *entity) {
    const struct BrushClass *class = BRUSH_CLASSES;
    while (!text_starts_with(entity_text(entity, "classname"), class->name))
        class ++;
    model->clearness = clearness_of(entity);
    model->is_shown = class->is_shown && model->clearness < 0.995F;
    model->is_liquid = text_equal(class->name, "func_water");
    model->stops[HULL_POINT] = class->stops_points;
    model->stops[HULL_PLAYER] = class->stops_player;
    model->offset = entity_origin(entity);
}

// A start may be sunk into the floor: the game that it was placed for had a smaller player.
static vec3s out_of_the_floor(const Map *map, vec3s origin) {
    for (int rise = 0; rise <= -(int)PLAYER_BOX.least.z; rise++) {
        const vec3s raised = {{origin.x, origin.y, origin.z + (float)rise}};
        if (!bsp_trace(map, HULL_PLAYER, raised, raised).starts_solid)
            return raised;
    }
    return origin;
}

// One with a name of its own waits to be switched on, which never happens here.
static void add_teleporter(Map *map, const BspModel *model, const Dictionary *trigger,
                           const Targets *targets) {
    const Dictionary *end = targets_find(targets, trigger);
    if (!end || *entity_text(trigger, "targetname"))
        return;
    const Extent extent = {glms_vec3_add(model->extent.least, model->offset),
                           glms_vec3_add(model->extent.most, model->offset)};
    Teleporter teleporter = {extent_for_player(extent), entity_origin(end), yaw_of(end)};
    teleporter.to.z += ARRIVAL_HEIGHT;
    MUST_PUSH(map->teleporters, teleporter);
}

// How much there is to see from that eye, and in which way most. Empty space counts for nothing.
static float view_from(const Map *map, vec3s eye, float *best_yaw) {
    enum { WAYS = 16 };
    const float far = 4096;
    float sum = 0, longest = 0, hits = 0;
    for (int i = 0; i < WAYS; i++) {
        const float yaw = 360.0F * (float)i / WAYS;
        const vec3s way = {{cosf(glm_rad(yaw)), sinf(glm_rad(yaw)), 0}};
        const float fraction =
            bsp_trace(map, HULL_POINT, eye, glms_vec3_muladds(way, far, eye)).fraction;
        if (fraction == 1)
            continue;
        *best_yaw = fraction > longest ? yaw : *best_yaw;
        longest = fmaxf(longest, fraction);
        sum += sqrtf(fraction);
        hits++;
    }
    return hits > WAYS / 2.0F ? sum : 0;
}

// On the dry floor that has the best view of walls all round, if there is one.
static void stand_on_a_floor(Map *map, const Bsp *bsp) {
    const Run faces = bsp->models.items[0].faces;
    float best = 0;
    for (uint32_t i = 0, skip = 0; i < faces.count; i += 1 + skip) {
        skip = 0;
        const BspFace *face = &bsp->faces.items[faces.first + i];
        if (face->edges.count < 3 || bsp_face_normal(bsp, face).z < 0.99F ||
            bsp_face_texture(bsp, face)->role != ROLE_WALL)
            continue;
        skip = faces.count / FLOORS_TRIED;
        vec3s origin = bsp_face_middle(bsp, face);
        origin.z += 1 - PLAYER_BOX.least.z;
        if (bsp_trace(map, HULL_PLAYER, origin, origin).starts_solid ||
            bsp_is_in_liquid(map, origin))
            continue;
        float yaw = 0;
        const vec3s eye = {{origin.x, origin.y, origin.z + EYE_HEIGHT}};
        const float view = view_from(map, eye, &yaw);
        if (view > best) {
            best = view;
            map->start = eye;
            map->start_angles.y = yaw;
            map->starts_on_foot = true;
        }
    }
}

static void place_eye(Map *map, const Bsp *bsp) {
    const Dictionary *start = entity_list_find_start(&map->entities);
    if (start) {
        vec3s origin = entity_origin(start);
        origin.z -= bsp->format == BSP_HALF_LIFE ? HALF_LIFE_LIFT : 0;
        map->start = out_of_the_floor(map, origin);
        map->start.z += EYE_HEIGHT;
        map->start_angles.y = yaw_of(start);
        map->starts_on_foot = true;
        return;
    }
    stand_on_a_floor(map, bsp);
    if (!map->starts_on_foot) { // a lone thing, to be looked at from outside
        const Extent extent = bsp->models.items[0].extent;
        const float size = glms_vec3_distance(extent.least, extent.most);
        map->start = glms_vec3_muladds((vec3s){{-1, -1, 0.8F}}, size * 0.7F,
                                       glms_vec3_center(extent.least, extent.most));
        map->start_angles = (vec3s){{30, 45, 0}};
    }
}

// Quake leaves entities out by game: here that is normal skill, unless the map is only for
// deathmatch. Half-Life gives those flags other meanings.
static int32_t absence_flag(const Map *map, const Bsp *bsp) {
    const Dictionary *start = entity_list_find_start(&map->entities);
    if (bsp->format == BSP_HALF_LIFE)
        return 0;
    return start && text_equal(entity_text(start, "classname"), "info_player_deathmatch")
               ? SPAWN_NOT_IN_DEATHMATCH
               : SPAWN_NOT_ON_NORMAL;
}

void bsp_place_entities(const BspLoad *load) {
    Map *map = load->map;
    BspModel *world = load->bsp->models.items;
    world->is_shown = world->stops[HULL_POINT] = world->stops[HULL_PLAYER] = true;
    map->absence_flag = absence_flag(map, load->bsp);
    Targets targets = entity_list_targets(&map->entities);
    for (size_t i = 0; load->request->with_entities && i < map->entities.count; i++) {
        const Dictionary *entity = &map->entities.items[i];
        BspModel *model =
            entity_has_flag(entity, map->absence_flag) ? NULL : bsp_model_of(load->bsp, entity);
        if (model)
            place_model(model, entity);
        if (model && text_equal(entity_text(entity, "classname"), "trigger_teleport"))
            add_teleporter(map, model, entity, &targets);
    }
    free(targets.items);
    place_eye(map, load->bsp);
}
