#include "engine/maps/light/sun_direction.h"

#include "engine/maps/light/half_life_lights.h"
#include "engine/maps/light/light_keys.h"

vec3s map_sun_direction(const EntityList *entities) {
    const Dictionary *world = entity_list_find(entities, "worldspawn");
    if (world &&
        light_key_number(world, "_sunlight", light_key_number(world, "_sun_light", 0)) > 0) {
        vec3s direction = {{0, 0, -1}};
        if (!light_key_mangle(world, "_sunlight_mangle", &direction))
            light_key_mangle(world, "_sun_mangle", &direction);
        return direction;
    }
    const Dictionary *sun = entity_list_find(entities, "light_environment");
    return sun ? half_life_light_direction(sun) : glms_vec3_zero();
}
