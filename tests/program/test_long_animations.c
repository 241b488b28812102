// The file tools on an animation whose pixels are too many to hold together.
#include "tests/program/converting.h"

enum { SIDE = 1024, FRAMES = 129 }; // one frame more than 2^27 pixels

// Frame i paints the pixel (i, 0) red, and keeps those before it.
static void save_growing_line(const char *path) {
    Writer gif = {0};
    write_text(&gif, "GIF89a");
    write_u32(&gif, SIDE << 16 | SIDE);
    write_bytes(&gif, (uint8_t[]){0x80, 0, 0, 255, 0, 0, 0, 0, 0}, 9);
    for (uint32_t i = 0; i < FRAMES; i++) {
        write_u8(&gif, ',');
        write_u32(&gif, i);
        // The size is 1x1. The three LZW codes are clear, colour 0 and end.
        write_bytes(&gif, (uint8_t[]){1, 0, 1, 0, 0, 2, 2, 0x44, 0x01, 0}, 10);
    }
    write_u8(&gif, ';');
    save_file(path, gif);
}

TEST(export_writes_each_frame) {
    save_growing_line("line.gif");
    assert_int_equal(run_wisp("export line.gif out/", ""), 0);
    assert_rect(test_image_find(open_picture("out/0000.png"), RED), 0, 0, 1, 1);
    assert_rect(test_image_find(open_picture("out/0128.png"), RED), 0, 0, FRAMES, 1);
}

TEST(convert_and_preview_take_it) {
    save_growing_line("line.gif");
    assert_converts("line.gif copy.gif");
    assert_int_equal(run_wisp("info --json copy.gif", ""), 0);
    assert_int_equal(cJSON_GetArraySize(json_at(printed_json(0), "images")), FRAMES);
    assert_int_equal(run_wisp("preview copy.gif sheet.png", ""), 0);
    assert_true(exists("sheet.png"));
}

// Four bytes for each pixel are over 512 MiB.
TEST(convert_refuses_to_write_a_file_that_would_not_load) {
    save_growing_line("line.gif");
    assert_int_equal(run_wisp("convert --rgba line.gif line.spr", ""), 1);
    assert_contains(ran.err, "over the limit of 256 MiB");
    assert_false(exists("line.spr"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(export_writes_each_frame),
        PROGRAM_TEST(convert_and_preview_take_it),
        PROGRAM_TEST(convert_refuses_to_write_a_file_that_would_not_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
