#include "engine/hud/overlay.h"
#include "tests/support/check.h"

// At this size a line is 12 pixels high.
static float lines_of(const char *caption) {
    Overlay overlay = {0};
    overlay_begin(&overlay, 640, 360);
    const float height = overlay_caption(&overlay, 0, 0, caption, TEXT_BRIGHT);
    free(overlay.pictures.items);
    return height / 12;
}

TEST(a_caption_breaks_where_it_says_and_a_huge_one_is_cut) {
    assert_near(lines_of("one\ntwo\\nthree\\"), 3, 0);
    static char huge[100000];
    memset(huge, 'a', 161);
    assert_near(lines_of(huge), 2, 0);
    memset(huge, '\n', sizeof huge - 1);
    assert_near(lines_of(huge), 32, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_caption_breaks_where_it_says_and_a_huge_one_is_cut),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
