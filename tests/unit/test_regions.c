#include "tests/support/fixture.h"

// 7 and 100 share no factor, so each hundred entries name every region once, out of order.
TEST(a_region_named_again_keeps_its_number_and_takes_the_later_place) {
    enum { COUNT = 100 };
    Writer json = {0};
    write_text(&json, "{'regions': {");
    for (int i = 0; i < 2 * COUNT; i++)
        write_format(&json, "'r%d': [%d, 0, 1, 1],", 7 * i % COUNT, i);
    write_text(&json, "}}");
    const wisp_sprite sprite =
        load_test_image(test_image_solid(2 * COUNT, 1, RED), writer_text(&json));
    assert_int_equal(sprite_of(sprite)->region_count, COUNT);
    for (uint32_t i = 0; i < COUNT; i++) {
        const wisp_region_info *region = wisp_get_region(library, sprite, i);
        assert_int_equal(strtol(region->name + 1, NULL, 10), 7 * i % COUNT);
        assert_int_equal(region->rect.x, COUNT + i);
    }
    writer_free(&json);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_region_named_again_keeps_its_number_and_takes_the_later_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
