#include "tests/program/converting.h"

void assert_converts(const char *arguments) {
    char *all = text_format("convert %s", arguments);
    require(run_wisp(all, "") == 0, "%s", ran.err);
    free(all);
}

void assert_draws_alike(const char *first, const char *second) {
    Writer commands = {0};
    for (int i = 0; i < 6; i++)
        write_format(
            &commands,
            "map void; spawn %s 64 30 0 yaw=%d frame=0 scale=3; spawn %s 64 -30 0 frame=1 scale=3\n"
            "settime %g; cleanshot %d.png\n",
            i % 2 ? second : first, i / 2 * 100, i % 2 ? second : first, (i - i % 2) * 0.0565, i);
    assert_runs("+gl_texturemode GL_NEAREST", writer_text(&commands));
    writer_free(&commands);
    const char *const names[] = {"0.png", "1.png", "2.png", "3.png", "4.png", "5.png"};
    for (int i = 0; i < 6; i += 2) {
        const TestImage *picture = open_picture(names[i]);
        assert_true(test_image_find_other(picture, BLACK).width > 0);
        assert_int_equal(test_image_difference(picture, open_picture(names[i + 1])), 0);
    }
}

void save_pixel_row(const Rgba *pixels, int32_t count, const char *settings) {
    TestImage row = test_image_blank(count, 1, 1);
    for (int32_t x = 0; x < count; x++)
        test_image_fill(&row, 0, RECT(x, 0, 1, 1), pixels[x]);
    save_file("a.png", test_image_encode(row, encode_png));
    save_quoted("a.png.json", settings);
}
