// The way of a map's sun, which sprites with a normal map take its light from.
#include "engine/maps/light/sun_direction.h"
#include "tests/support/check.h"

TEST(the_sun_comes_from_the_worldspawn_or_from_a_light_environment) {
    static const struct {
        const char *text;
        float direction[3];
    } cases[] = {
        {"{\"classname\" \"worldspawn\" \"_sun_mangle\" \"90 -30 0\"}", {0, 0, 0}},
        {"{\"classname\" \"worldspawn\" \"_sunlight\" \"200\"}", {0, 0, -1}},
        {"{\"classname\" \"worldspawn\" \"_sunlight\" \"200\" \"_sun_mangle\" \"90 -30 0\"}",
         {0, 0.866F, -0.5F}},
        {"{\"classname\" \"worldspawn\"} {\"classname\" \"light_environment\" \"angle\" \"180\" "
         "\"pitch\" \"-60\"}",
         {-0.5F, 0, -0.866F}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        EntityList entities = {0};
        entity_list_parse(&entities, cases[i].text);
        assert_true(entities.count > 0);
        for (int axis = 0; axis < 3; axis++)
            assert_near(map_sun_direction(&entities).raw[axis], cases[i].direction[axis], 1e-3);
        entity_list_free(&entities);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sun_comes_from_the_worldspawn_or_from_a_light_environment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
