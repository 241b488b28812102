#include "engine/entities/placing.h"

#include "engine/entities/stage.h"

static const float NEAREST_SPAWN = 96, SHORT_OF_WALL = 0.75F, FARTHEST_DROP = 128;
enum { PLACES_IN_A_ROW = 5, ROWS_IN_A_WALL = 2 };

static float free_share(const Engine *engine, vec3s from, vec3s way) {
    return map_trace(engine->map, HULL_POINT, from, glms_vec3_add(from, way)).fraction;
}

// A sprite whose origin is at its feet stands on the floor below. Any other only keeps out of it.
static float height_over_floor(const Engine *engine, vec3s origin, float up, float down) {
    const float drop = FARTHEST_DROP * free_share(engine, origin, (vec3s){{0, 0, -FARTHEST_DROP}});
    const bool has_feet = down < (up + down) / 4;
    if (drop == FARTHEST_DROP)
        return origin.z;
    return has_feet ? origin.z - drop : fmaxf(origin.z, origin.z - drop + down);
}

// The places run middle, left, right and so on; then a row above that; then the same farther off.
void place_before_eye(const Engine *engine, wisp_entity *entity, uint32_t place) {
    const uint32_t column = place % PLACES_IN_A_ROW, outward = (column + 1) / 2;
    const uint32_t row = place / PLACES_IN_A_ROW % ROWS_IN_A_WALL;
    const uint32_t wall = place / PLACES_IN_A_ROW / ROWS_IN_A_WALL;
    const wisp_bounds bounds = exhibit_bounds(engine->services.library, entity->animation.sprite);
    const float scale = entity->scale;
    const float spacing = 1.1F * scale * fmaxf(bounds.left + bounds.right, bounds.up + bounds.down);
    const vec3s offset = {{fmaxf(NEAREST_SPAWN, 2 * bounds.radius * scale) + (float)wall * spacing,
                           (float)outward * (column % 2 ? spacing : -spacing), 0}};

    const Eye *eye = &engine->player.eye;
    const vec3s ahead = glms_mat4_mulv3(eye_rotation(eye->angles), offset, 0);
    const float share = free_share(engine, eye->position, ahead);
    vec3s origin = glms_vec3_muladds(ahead, share < 1 ? share * SHORT_OF_WALL : 1, eye->position);
    origin.z = height_over_floor(engine, origin, bounds.up * scale, bounds.down * scale) +
               (float)row * spacing;
    glm_vec3_copy(origin.raw, entity->origin);
}
