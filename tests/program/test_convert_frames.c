// How `wisp convert` divides a sprite into the frames of a .spr, and what it says of stock engines.
#include "tests/program/converting.h"
#include "tests/program/spr_parser.h"

enum { SINGLE = 0, GROUP = 1, ANGLED = 2 };

// Saves a.png with `count` images of 4x4 pixels that last 100 ms. The left column of image n has a
// red of 10 * (n + 1), and the rest is blue, so a mirrored image can be told from its original.
static void save_numbered(uint32_t count, const char *settings) {
    TestImage art = test_image_blank(4, 4, count);
    for (uint32_t i = 0; i < count; i++) {
        test_image_fill(&art, i, RECT(0, 0, 4, 4), BLUE);
        test_image_fill(&art, i, RECT(0, 0, 1, 4), RGB((uint8_t)(10 * (i + 1)), 0, 0));
    }
    save_file("a.png", test_image_encode(art, encode_png));
    save_quoted("a.png.json", settings);
}

// `numbers` lists the frame's images, each followed by a space. An m marks a mirrored one.
static void assert_frame(const ParsedSpr *spr, int32_t index, int32_t type, const char *numbers) {
    assert_in_range(index, 0, spr->frame_count - 1);
    const ParsedSprFrame *frame = &spr->frames[index];
    Writer found = {0};
    for (const ParsedSprImage *image = frame->images; image < frame->images + frame->count;
         image++) {
        const uint8_t left = spr_color(spr, image, 0, 0).r, right = spr_color(spr, image, 3, 0).r;
        write_format(&found, "%d%s ", (left + right) / 10 - 1, right ? "m" : "");
    }
    assert_int_equal(frame->type, type);
    assert_string_equal(writer_text(&found), numbers);
    writer_free(&found);
}

TEST(eight_rotations_become_an_angled_frame_that_survives_another_conversion) {
    save_numbered(8, "{'sequences': [{'rotations': 8}]}");
    assert_converts("--rgba a.png b.spr");
    assert_contains(ran.err, "b.spr: rotations are written as angled frames");
    assert_converts("--rgba b.spr c.spr");
    assert_false(exists("c.spr.json"));
    const ParsedSpr *spr = parse_spr("c.spr");
    assert_int_equal(spr->frame_count, 1);
    assert_frame(spr, 0, ANGLED, "0 1 2 3 4 5 6 7 ");
    // An engine that plays the frame as a group stays on the front view for more than a day.
    assert_true(spr->frames[0].intervals[0] > 24 * 3600);
    for (int i = 1; i < 8; i++)
        assert_true(spr->frames[0].intervals[i] > spr->frames[0].intervals[i - 1]);
}

TEST(mirrored_views_are_written_out_flipped_about_the_origin) {
    save_numbered(5, "{'origin': [1, 4], 'sequences': [{'rotations': 8, 'mirror': true}]}");
    assert_converts("--rgba a.png b.spr");
    const ParsedSpr *spr = parse_spr("b.spr");
    assert_int_equal(spr->frame_count, 1);
    assert_frame(spr, 0, ANGLED, "0 1 2 3 4 3m 2m 1m ");
    assert_int_equal(spr->frames[0].images[1].left, -1);
    assert_int_equal(spr->frames[0].images[7].left, -3);
    assert_int_equal(spr->frames[0].images[7].up, 4);
    assert_draws_alike("a.png", "b.spr");
}

TEST(other_numbers_of_rotations_give_the_nearest_eight_views) {
    save_numbered(20, "{'sequences': [{'to': 3, 'rotations': 4}, {'from': 4, 'rotations': 16}]}");
    assert_converts("--rgba a.png b.spr");
    assert_contains(ran.err, "an angled frame has eight views");
    const ParsedSpr *spr = parse_spr("b.spr");
    assert_frame(spr, 0, ANGLED, "0 0 1 1 2 3 3 0 "); // a diagonal takes the view nearer the front
    assert_frame(spr, 1, ANGLED, "4 6 8 10 12 14 16 18 ");
    assert_frame(spr, 2, GROUP, "5 7 9 11 13 15 17 19 "); // only wisp shows these
    assert_draws_alike("a.png", "b.spr");
}

TEST(each_step_of_a_sequence_with_rotations_is_an_angled_frame) {
    save_numbered(18, "{'sequences': [{'name': 'walk', 'to': 15, 'rotations': 8}, {'from': 16}]}");
    assert_converts("--rgba a.png b.spr");
    assert_contains(ran.err,
                    "each step is a frame for the game's code to pick (sequence 0 \"walk\")");
    assert_contains(ran.out, "frames 0 to 1: sequence 0 \"walk\"\n  frames 2 to 2: sequence 1\n");
    const ParsedSpr *spr = parse_spr("b.spr");
    assert_int_equal(spr->frame_count, 3);
    assert_frame(spr, 0, ANGLED, "0 2 4 6 8 10 12 14 ");
    assert_frame(spr, 1, ANGLED, "1 3 5 7 9 11 13 15 ");
    assert_frame(spr, 2, GROUP, "16 17 ");
    assert_draws_alike("a.png", "b.spr");
}

TEST(sequences_that_overlap_or_leave_gaps_keep_their_numbers_and_speeds) {
    save_numbered(
        6, "{'sequences': [{'from': 1, 'to': 3, 'fps': 4}, {'from': 2, 'to': 2}, {'to': 1}]}");
    assert_converts("--rgba a.png b.spr");
    assert_string_equal(ran.err, "");
    const ParsedSpr *spr = parse_spr("b.spr");
    assert_int_equal(spr->frame_count, 4);
    assert_frame(spr, 0, GROUP, "1 2 3 ");
    assert_frame(spr, 1, SINGLE, "2 ");
    assert_frame(spr, 2, GROUP, "0 1 ");
    assert_frame(spr, 3, GROUP, "4 5 ");
    assert_near(spr->frames[0].intervals[2], 0.75, 1e-6);
    assert_near(spr->frames[2].intervals[1], 0.2, 1e-6);
    assert_draws_alike("a.png", "b.spr");
}

TEST(the_frames_flag_writes_a_frame_for_each_image) {
    save_numbered(6, "{'repeat': 1, 'durations': [5, 50, 60, 70, 80, 90]}");
    assert_converts("--rgba --frames a.png b.spr");
    assert_string_equal(ran.err, "");
    const ParsedSpr *spr = parse_spr("b.spr");
    assert_int_equal(spr->frame_count, 6);
    for (int32_t i = 0; i < 6; i++)
        assert_frame(spr, i, SINGLE, (char[]){(char)('0' + i), ' ', 0});
    assert_draws_alike("a.png", "b.spr");

    save_numbered(8, "{'sequences': [{'rotations': 8}]}");
    assert_converts("--rgba --frames a.png b.spr");
    assert_contains(ran.err, "each view is a frame");
    assert_int_equal(parse_spr("b.spr")->frame_count, 8);
}

TEST(no_image_of_a_group_is_shorter_than_darkplaces_allows) {
    save_numbered(2, "{'fps': 500}");
    assert_converts("--rgba a.png b.spr");
    assert_contains(ran.err, "images are slowed to 10 ms");
    assert_true(parse_spr("b.spr")->frames[0].intervals[0] >= 0.01F);
    assert_near(parse_spr("b.spr")->frames[0].intervals[1], 0.02, 1e-6);
}

TEST(each_difference_in_a_stock_engine_gives_one_warning) {
    static const char *const cases[][2] = {
        {"{'scale': 0.25}", "ignores the scale of 0.25, and draws it 4 times as large; --bake"},
        {"{'blend': 'additive'}", "has no additive blend"},
        {"{'repeat': 1}", "loops a group for ever; with --frames"},
        {"{'sequences': [{}, {'direction': 'reverse'}, {'direction': 'pingpong'}]}",
         "choose the order (sequence 1 and 1 more)"},
        {"{'durations': [100, 300]}", "DarkPlaces shows every image of a group for as long"},
        {"{'lit': true, 'soft': 4}", "without the settings lit, soft"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        save_numbered(2, cases[i][0]);
        assert_converts("--rgba a.png b.spr");
        assert_contains(ran.err, cases[i][1]);
        assert_string_equal(strchr(ran.err, '\n'), "\n");
        assert_converts("a.png b.webp");
        assert_string_equal(ran.err, "");
    }
}

// 300 sequences that each need their own copy of 256 images make 76,800 images.
TEST(a_layout_past_the_limit_of_images_is_refused) {
    Writer settings = {0};
    write_text(&settings, "{'sequences': [{}");
    for (int i = 1; i < 300; i++)
        write_text(&settings, ", {}");
    write_text(&settings, "]}");
    save_numbered(256, writer_text(&settings));
    writer_free(&settings);
    assert_int_equal(run_wisp("convert a.png b.spr", ""), 1);
    assert_contains(ran.err, "65535 images");
    assert_false(exists("b.spr"));
    assert_converts("--frames a.png b.spr");
}

TEST(the_flags_for_a_spr_go_with_nothing_else) {
    save_square("a.png", RED);
    const char *const wrong[] = {"convert --frames a.png b.gif",
                                 "convert --half-life a.png b.png",
                                 "convert --half-life --rgba a.png b.spr",
                                 "export --bake a.png out",
                                 "info --frames a.png",
                                 "--half-life a.png"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        assert_int_equal(run_wisp(wrong[i], ""), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(eight_rotations_become_an_angled_frame_that_survives_another_conversion),
        PROGRAM_TEST(mirrored_views_are_written_out_flipped_about_the_origin),
        PROGRAM_TEST(other_numbers_of_rotations_give_the_nearest_eight_views),
        PROGRAM_TEST(each_step_of_a_sequence_with_rotations_is_an_angled_frame),
        PROGRAM_TEST(sequences_that_overlap_or_leave_gaps_keep_their_numbers_and_speeds),
        PROGRAM_TEST(the_frames_flag_writes_a_frame_for_each_image),
        PROGRAM_TEST(no_image_of_a_group_is_shorter_than_darkplaces_allows),
        PROGRAM_TEST(each_difference_in_a_stock_engine_gives_one_warning),
        PROGRAM_TEST(a_layout_past_the_limit_of_images_is_refused),
        PROGRAM_TEST(the_flags_for_a_spr_go_with_nothing_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
