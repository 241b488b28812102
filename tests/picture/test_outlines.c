// Cutting off clear corners must save shading, and change no pixel.
#include "tests/picture/scene.h"

#include <glad/gl.h>

enum { CANVAS = 90 };

// Loads asymmetric diamonds. With `has_specks`, each corner has a pixel that is too faint to see,
// which keeps the quad from being trimmed or cut.
static wisp_sprite load_diamonds(bool has_specks, const char *settings) {
    TestImage picture = test_image_blank(CANVAS, CANVAS, 6);
    for (int32_t i = 0; i < 6; i++) {
        const int32_t reach = 27 + i % 2 * 6;
        for (int32_t y = -reach; y <= reach; y++)
            test_image_fill(&picture, (uint32_t)i,
                            RECT(39 + i - reach + abs(y), 43 + y,
                                 (reach - abs(y)) * 2 + (y > 0 ? y / 3 : 1), 1),
                            YELLOW);
        for (int32_t corner = 0; has_specks && corner < 4; corner++)
            test_image_fill(&picture, (uint32_t)i,
                            RECT(corner % 2 * (CANVAS - 1), corner / 2 * (CANVAS - 1), 1, 1),
                            RGBA(0, 0, 0, 1));
    }
    return load_test_image(picture, settings);
}

static GLuint pixels_shaded(void) {
    GLuint query, count;
    glGenQueries(1, &query);
    glBeginQuery(GL_SAMPLES_PASSED, query);
    render();
    glEndQuery(GL_SAMPLES_PASSED);
    glGetQueryObjectuiv(query, GL_QUERY_RESULT, &count);
    glDeleteQueries(1, &query);
    return count;
}

TEST(a_diamond_shades_little_more_than_its_own_pixels) {
    place(load_diamonds(false, "{'filter': 'nearest'}"), 64, 0, 0);
    const GLuint shaded = pixels_shaded();
    const size_t own = test_image_count(&scene.picture, YELLOW);
    assert_in_range(shaded, own, own * 5 / 4); // its box has 1.8 times as many
}

static void compare_twins(const char *settings) {
    const wisp_sprite twins[] = {load_diamonds(false, settings), load_diamonds(true, settings)};
    // No pixel is near the edge of a texel, where rounding would pick either side.
    const float scales[] = {2, 1, 0.8F, 0.4F, 0.25F};
    for (size_t trial = 0; trial < 6 * COUNT_OF(scales); trial++) {
        scene.options.texture_mode = (wisp_texture_mode)(trial % 6);
        scene.entities.count = 0;
        wisp_entity *entity = place(twins[0], 64, 0.37F, 0.21F);
        entity->scale = scales[trial / 6];
        entity->angles[1] = 90 * (float)(trial % 4);
        render_at(0.03);
        TestImage cut = copy_picture();
        entity->animation.sprite = twins[1];
        assert_in_range(test_image_difference(render(), &cut), 0, 3);
        assert_true(test_image_count(&cut, YELLOW) > 0);
        test_image_free(&cut);
    }
}

TEST(no_pixel_changes_under_any_filter_flip_or_fade) {
    compare_twins("{'sequences': [{'rotations': 4, 'mirror': true}]}");
    compare_twins("{'sequences': [{'rotations': 4, 'mirror': true}], 'interpolate': true}");
}

TEST(no_pixel_changes_in_an_image_of_several_tiles) {
    replace_renderer(64);
    compare_twins("{'interpolate': true}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(a_diamond_shades_little_more_than_its_own_pixels),
        SCENE_TEST(no_pixel_changes_under_any_filter_flip_or_fade),
        SCENE_TEST(no_pixel_changes_in_an_image_of_several_tiles),
    };
    return cmocka_run_group_tests(tests, context_open, context_close);
}
