// Which sequences a packed sheet has, and in what order they play its images.
#include "tests/support/named_sprites.h"

// Every frame is the same pixel. `names` has a comma after each name. `meta` and `rest` are further
// members of the sheet's `meta` and of its top level.
static wisp_sprite load_sheet(const char *names, const char *meta, const char *rest) {
    Writer json = {0};
    write_text(&json, "{'frames': [");
    for (const char *name = names; *name; name = strchr(name, ',') + 1)
        write_format(&json, "{'filename': '%.*s', 'frame': {'x': 0, 'y': 0, 'w': 1, 'h': 1}},",
                     (int)strcspn(name, ","), name);
    write_format(&json, "], 'meta': {%s}, %s}", meta, rest);
    const wisp_sprite sprite = load_test_image(test_image_solid(1, 1, RED), writer_text(&json));
    writer_free(&json);
    return sprite;
}

static void assert_sequences(const char *names, const char *meta, const char *expected) {
    assert_string_equal(sequences_of(load_sheet(names, meta, "")), expected);
    assert_string_equal(take_log(), "");
}

TEST(the_whole_sheet_plays_by_the_numbers_in_its_names) {
    assert_sequences("boom 1.png,boom 10.png,boom 2.png,", "", "[]0,2,1");
    assert_sequences("10,9,011,", "", "[]1,0,2");
    assert_sequences("a.010,a.002,", "", "[]1,0");
    assert_sequences("a (10).png,a (9).png,", "", "[]1,0");
    assert_sequences("a_10@2x.png,a_9@2x.png,", "", "[]1,0");
    assert_sequences("a_10_left,a_9_left,", "", "[]1,0");
    assert_sequences("A_2,a_1,a_1,", "", "[]1,2,0");
    assert_sequences("a99999999999999999999999,a5,", "", "[]1,0");
}

TEST(names_without_numbers_keep_the_order_of_the_file) {
    assert_sequences("sword,axe,potion2,", "", "[]0,1,2");
    assert_sequences(",,,", "", "[]0,1,2");
}

TEST(several_numbered_stems_are_sequences_in_alphabetical_order) {
    assert_sequences("run_1,die_0,logo,run_0,die_1,", "", "[]1,4,2,3,0 [die]1,4 [run]3,0");
    assert_sequences("guy/walk/02.png,guy/die/01.png,guy/walk/01.png,", "",
                     "[]1,2,0 [guy/die]1 [guy/walk]2,0");
    assert_sequences("hit10_0,hit2_0,hit2,", "", "[]2,1,0 [hit]2 [hit2]1 [hit10]0");
    assert_sequences("walk_2,sky,walk,walk_1,", "", "[]1,2,3,0");
}

TEST(animations_follow_the_whole_sheet_and_outrank_stems) {
    const wisp_sprite sprite =
        load_sheet("b_0,a_1,a_0,7,", "", "'animations': {'z': ['a_1', 'b_0', 'a_1'], 'y': [7]}");
    assert_string_equal(sequences_of(sprite), "[]3,2,1,0 [z]1,0,1 [y]3");
    assert_near(sequence_of(sprite, 1)->cycle, 0.3, 1e-12);
    assert_string_equal(sequences_of(load_sheet("a_0,b_0,", "", "'animations': {}")),
                        "[]0,1 [a]0 [b]1");
    assert_string_equal(
        sequences_of(load_sheet("b_0,a_0,", "'frameTags': [{'name': 't', 'from': 0, 'to': 1}]",
                                "'animations': {'a': ['a_0']}")),
        "[t]0,1 [a]1");
    assert_string_equal(take_log(), "");
}

TEST(a_fault_in_animations_is_named_and_the_rest_loads) {
    const char *animations = "'animations': {'a': ['x', 'gone', 'y'], 'b': {'k': 'x'}, 'c': []}";
    assert_string_equal(sequences_of(load_sheet("x,y,", "", animations)), "[]0,1 [a]0,1");
    const char *log = take_log();
    assert_contains(log, "animation \"a\" lacks 1 of its 3 frames: the sheet has no \"gone\"");
    assert_contains(log, "animation \"b\" must be a list of the names of frames");
    assert_contains(log, "animation \"c\" must be a list");
    for (int i = 0; i < 2; i++) {
        load_sheet("x,", "", i ? "'animations': [['x']]" : "'animations': 'x'");
        assert_contains(take_log(), "\"animations\" must give each animation's name a list");
    }
}

TEST(a_range_in_the_settings_counts_images_and_a_tag_keeps_its_order) {
    const wisp_sprite sprite = load_sheet("b_2,a_1,b_1,", "", "");
    assert_int_equal(wisp_set_setting(library, sprite, "sequences",
                                      as_json("[{'from': 0, 'to': 1}, {'tag': 'b'}]")),
                     WISP_OK);
    assert_string_equal(sequences_of(sprite), "[]0,1 [b]2,0");
}

#define TAGS(a_from, a_to, b_from, b_to)                                                           \
    "'frameTags': [{'name': 'a', 'from': " #a_from ", 'to': " #a_to "},"                           \
    "{'name': 'b', 'from': " #b_from ", 'to': " #b_to "}]"

TEST(tags_count_the_source_frames_of_an_export_that_leaves_some_out) {
    assert_sequences("h 0.aseprite,h 2.aseprite,h 3.aseprite,h 5.aseprite,", TAGS(0, 2, 3, 6),
                     "[a]0,1 [b]2,3");
    assert_sequences("0,2,3,4,", TAGS(0, 1, 2, 3), "[a]0 [b]1,2");
    assert_sequences("h 1.ase,h 2.ase,h 3.ase,", TAGS(0, 1, 2, 2), "[a]0 [b]1");
    assert_sequences("h (body) 0.ase,h (body) 2.ase,h (hat) 0.ase,", TAGS(0, 1, 2, 2), "[a]0 [b]1");
}

TEST(tags_count_images_where_the_names_do_not_number_source_frames) {
    assert_sequences("h1,h2,h3,", TAGS(0, 1, 2, 2), "[a]0,1 [b]2");
    assert_sequences("a_0,a_1,b_0,", TAGS(0, 1, 2, 2), "[a]0,1 [b]2");
    assert_sequences("h10,h20,h30,", TAGS(0, 1, 2, 2), "[a]0,1 [b]2");
    assert_sequences("h0,h2,h3,", "'app': 'texturepacker'," TAGS(0, 1, 2, 2), "[a]0,1 [b]2");
    assert_sequences("h 0.ase,h 2.ase,h 3.ase,", "'version': '1.2.25-x64'," TAGS(0, 1, 2, 2),
                     "[a]0,1 [b]2");
    assert_sequences("h #1 0.ase,h #1 1.ase,", TAGS(0, 0, 1, 1), "[a]0 [b]1");
}

TEST(an_export_that_is_split_by_tags_is_matched_by_their_names) {
    assert_sequences("h #a 0.ase,h #a 1.ase,h #b.ase,", TAGS(2, 3, 7, 7), "[a]0,1 [b]2");
}

TEST(a_tag_with_no_frame_left_keeps_its_number) {
    assert_string_equal(sequences_of(load_sheet("h 2.ase,h 3.ase,", TAGS(0, 1, 2, 3), "")),
                        "[a]0 [b]0,1");
    assert_contains(take_log(), "the export left out every frame of tag \"a\"");
}

TEST(the_keys_of_a_slice_count_source_frames_too) {
    const wisp_sprite sprite = load_sheet(
        "h 0.ase,h 2.ase,h 3.ase,",
        "'slices': [{'name': 's', 'keys': [{'frame': 0, 'pivot': {'x': 1, 'y': 0}},"
        "{'frame': 2, 'pivot': {'x': 5, 'y': 0}}, {'frame': 3, 'pivot': {'x': 9, 'y': 0}}]}]",
        "");
    for (uint32_t i = 0; i < 3; i++)
        assert_near(image_of(sprite, i)->origin[0], 1 + 4 * i, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(the_whole_sheet_plays_by_the_numbers_in_its_names),
        FIXTURE_TEST(names_without_numbers_keep_the_order_of_the_file),
        FIXTURE_TEST(several_numbered_stems_are_sequences_in_alphabetical_order),
        FIXTURE_TEST(animations_follow_the_whole_sheet_and_outrank_stems),
        FIXTURE_TEST(a_fault_in_animations_is_named_and_the_rest_loads),
        FIXTURE_TEST(a_range_in_the_settings_counts_images_and_a_tag_keeps_its_order),
        FIXTURE_TEST(tags_count_the_source_frames_of_an_export_that_leaves_some_out),
        FIXTURE_TEST(tags_count_images_where_the_names_do_not_number_source_frames),
        FIXTURE_TEST(an_export_that_is_split_by_tags_is_matched_by_their_names),
        FIXTURE_TEST(a_tag_with_no_frame_left_keeps_its_number),
        FIXTURE_TEST(the_keys_of_a_slice_count_source_frames_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
