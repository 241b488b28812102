#include "engine/level/placing.h"

#include "engine/level/surfaces.h"

enum { PREVIEW_FRAMES_PER_SECOND = 10 };

static const float NEAREST_SPAWN = 96, FARTHEST_DROP = 128; // in units
static const float FARTHEST_FLOOR = 4096, STANDING_GAP = 1; // likewise
static const float FARTHEST_CLASS_FLOOR = 256;              // as in Quake's droptofloor
// A sprite goes at most this fraction of the distance to a wall.
static const float SHORT_OF_WALL = 0.75F;
static const wisp_bounds PLACEHOLDER_BOUNDS = {16, 16, 16, 16, 23};

void face_camera(wisp_entity *entity, const wisp_library *library, float camera_yaw) {
    const wisp_sprite_info *sprite = wisp_get_sprite(library, entity->animation.sprite);
    // An oriented quad appears unmirrored to a camera that has the same yaw as the quad.
    const bool is_oriented = sprite && sprite->orientation == WISP_ORIENT_ORIENTED;
    entity->angles[1] = fmodf(camera_yaw + (is_oriented ? 0.0F : 180.0F), 360);
}

double preview_framerate(const wisp_library *library, wisp_sprite sprite) {
    const wisp_sprite_info *info = wisp_get_sprite(library, sprite);
    for (uint32_t i = 0; info && i < info->sequence_count; i++) {
        const wisp_sequence_info *sequence = wisp_get_sequence(library, sprite, (int32_t)i);
        if (sequence->duration != 0 || *sequence->name || sequence->rotations > 1)
            return 0;
    }
    return info && info->sequence_count > 1 ? PREVIEW_FRAMES_PER_SECOND : 0;
}

wisp_bounds sprite_bounds(const wisp_library *library, wisp_sprite sprite) {
    const wisp_sprite_info *info = wisp_get_sprite(library, sprite);
    return info ? info->bounds : PLACEHOLDER_BOUNDS;
}

static float free_fraction(const Level *level, vec3s from, vec3s move) {
    return map_trace(level->map, HULL_POINT, from, glms_vec3_add(from, move)).fraction;
}

// A sprite whose origin is at its feet stands on the floor below. Any other sprite stays at its
// height, unless it must be lifted out of the floor.
static float height_over_floor(const Level *level, vec3s origin, float up, float down) {
    const float drop =
        FARTHEST_DROP * free_fraction(level, origin, (vec3s){{0, 0, -FARTHEST_DROP}});
    const bool has_feet = down < (up + down) / 4;
    if (drop == FARTHEST_DROP)
        return origin.z;
    return has_feet ? origin.z - drop : fmaxf(origin.z, origin.z - drop + down);
}

void place_ahead_of_camera(const Level *level, wisp_entity *entity) {
    const wisp_bounds bounds = sprite_bounds(level->services->library, entity->animation.sprite);
    const float scale = entity->scale;
    const vec3s offset = {{fmaxf(NEAREST_SPAWN, 2 * bounds.radius * scale), 0, 0}};
    const PlayerCamera *camera = &level->player.camera;
    const vec3s ahead = glms_mat4_mulv3(rotation_of(camera->angles), offset, 0);
    const float fraction = free_fraction(level, camera->position, ahead);
    vec3s origin =
        glms_vec3_muladds(ahead, fraction < 1 ? fraction * SHORT_OF_WALL : 1, camera->position);
    origin.z = height_over_floor(level, origin, bounds.up * scale, bounds.down * scale);
    glm_vec3_copy(origin.raw, entity->origin);
}

// The search starts at the lowest point of the sprite that is in the open. Starting higher up could
// land it on a shelf or a beam that it stands beneath.
Anchor find_floor_under(const Level *level, const wisp_entity *entity) {
    enum { STARTS = 8 };
    const wisp_library *library = level->services->library;
    const wisp_bounds bounds = visible_bounds(library, entity->animation.sprite);
    const float height = fmaxf((bounds.up + bounds.down) * entity->scale,
                               bounds.down * entity->scale); // the origin may be above the art
    Anchor anchor = anchor_under(library, entity, level->player.camera.angles.y);
    for (int i = 0; i <= STARTS; i++) {
        vec3s from = anchor.point;
        from.z += STANDING_GAP + height * (float)i / STARTS;
        const SurfaceHit floor = trace_down(level->map, from, FARTHEST_FLOOR);
        if (floor.starts_solid)
            continue;
        anchor.point = floor.point;
        anchor.is_set = floor.is_hit;
        return anchor;
    }
    return (Anchor){0};
}

// Quake lets a monster's box fall, so that it rests on a ledge or a grating that a point would
// miss.
Anchor find_class_floor(const Level *level, vec3s origin) {
    const vec3s from = {{origin.x, origin.y, origin.z + 1}};
    const vec3s to = {{origin.x, origin.y, origin.z - FARTHEST_CLASS_FLOOR}};
    const Trace box = map_trace(level->map, HULL_PLAYER, from, to);
    const SurfaceHit point = trace_surface(level->map, from, to);
    Anchor anchor = {
        .is_set = true, .is_from_class = true, .point = point.point, .normal = {{0, 0, 1}}};
    if (!box.starts_solid && box.fraction < 1)
        anchor.point.z = glm_lerp(from.z, to.z, box.fraction) + PLAYER_FEET;
    else if (!point.is_hit || point.starts_solid)
        return (Anchor){0};
    return anchor;
}

void anchor_if_standing(Level *level, size_t index) {
    const wisp_library *library = level->services->library;
    const wisp_entity *entity = &level->entities.drawn.items[index];
    Anchor *anchor = &level->entities.info.items[index].anchor;
    if (anchor->is_set || !wisp_get_sprite(library, entity->animation.sprite) ||
        entity->angles[0] != 0 || entity->angles[2] != 0)
        return;
    const Anchor floor = find_floor_under(level, entity);
    const Anchor here = anchor_under(library, entity, floor.view_yaw);
    if (floor.is_set && fabsf(here.point.z - floor.point.z) <= STANDING_GAP)
        *anchor = here;
}

void anchor_all_standing(Level *level, wisp_sprite sprite) {
    const IndexList showing = index_find_all(&level->entities.by_sprite, number_key(sprite.id));
    for (size_t i = 0; i < showing.count; i++)
        anchor_if_standing(level, showing.items[i]);
    free(showing.items);
}
