// Sprites and shaders that change while one engine runs.
#include "tests/program/dialogue.h"

#include <stdio.h>

static void start_with_square(const char *name) {
    char *path = text_format("user/gfx/%s", name);
    char *command = text_format("spawn \"%s\" 64 0 0 name=it", name);
    save_square(path, RED);
    start_wisp("-userdir user");
    tell_wisp(command);
    assert_color(middle(), RED);
    free(command);
    free(path);
}

TEST(a_file_written_in_place_or_renamed_into_place_shows) {
    start_with_square("épée rouillée.png");
    save_square("user/gfx/épée rouillée.png", GREEN);
    assert_color(middle(), GREEN);
    save_square("user/gfx/épée rouillée.png.tmp", BLUE);
    assert_color(middle(), GREEN);
    assert_int_equal(rename("user/gfx/épée rouillée.png.tmp", "user/gfx/épée rouillée.png"), 0);
    assert_color(middle(), BLUE);
    assert_near(sprites_drawn(), 1, 0);
}

TEST(no_piece_of_a_save_replaces_the_good_sprite) {
    start_with_square("a.gif");
    Writer gif =
        test_image_encode(test_image_colors(16, 3, (Rgba[]){GREEN, BLUE, WHITE}), encode_gif);
    FILE *stream = fopen("user/gfx/a.gif", "wb");
    require(stream, "cannot write");
    const size_t piece = gif.size / 7;
    for (size_t i = 0; i < 6; i++) {
        assert_color(middle(), RED);
        fwrite(gif.data + i * piece, 1, piece, stream);
        fflush(stream);
    }
    assert_color(middle(), RED);
    fwrite(gif.data + 6 * piece, 1, gif.size - 6 * piece, stream);
    fclose(stream);
    writer_free(&gif);
    assert_color(middle(), GREEN);
}

TEST(a_broken_or_deleted_file_keeps_the_last_good_version_and_says_why) {
    start_with_square("a.png");
    save_text("user/gfx/a.png", "no picture");
    assert_color(middle(), RED);
    assert_contains(ran.err, "gfx/a.png: unknown format");
    assert_int_equal(remove("user/gfx/a.png"), 0);
    assert_color(middle(), RED);
    assert_contains(ran.err, "gfx/a.png: file not found");
    save_square("user/gfx/a.png", GREEN);
    assert_color(middle(), GREEN);
    assert_near(sprites_drawn(), 1, 0);
}

TEST(a_settings_file_that_is_made_changed_or_deleted_restyles_it_in_place) {
    start_with_square("a.png");
    save_quoted("user/gfx/a.png.json", "{'scale': 2}");
    assert_rect(test_image_find(look(), RED), 48, 48, 32, 32);
    save_quoted("user/gfx/a.png.json", "{'scale': 3");
    assert_rect(test_image_find(look(), RED), 48, 48, 32, 32);
    save_quoted("user/gfx/a.png.json", "{'scale': 3}");
    assert_rect(test_image_find(look(), RED), 40, 40, 48, 48);
    assert_int_equal(remove("user/gfx/a.png.json"), 0);
    assert_rect(test_image_find(look(), RED), 56, 56, 16, 16);
}

TEST(clocks_and_named_sequences_carry_on) {
    start_with_square("a.png");
    save_file("user/gfx/a.png",
              test_image_encode(test_image_colors(16, 4, (Rgba[]){RED, GREEN, BLUE, YELLOW}),
                                encode_png));
    save_quoted("user/gfx/a.png.json", "{'sequences': [{'to': 0}, {'name': 'go', 'from': 1}]}");
    tell_wisp("ent it frame=go; wait 7");
    assert_color(middle(), BLUE);
    save_quoted("user/gfx/a.png.json",
                "{'sequences': [{'to': 0}, {'to': 0}, {'name': 'go', 'from': 2}]}");
    assert_color(middle(), YELLOW);
}

TEST(a_sprite_from_outside_the_search_path_is_watched_too) {
    save_square("art/a.png", RED);
    start_wisp("");
    tell_wisp("spawn art/a.png; draw a art/a.png 0 0 overlay=1");
    save_square("art/a.png", GREEN);
    save_square("art/b.png", BLUE);
    tell_wisp("screenshot a.png");
    assert_color(test_image_pixel(open_picture("a.png"), 4, 4), GREEN);
    assert_near(sprites_drawn(), 1, 0);
}

TEST(a_new_file_appears_before_the_camera_once_it_is_whole) {
    save_square("gfx/old.png", RED);
    start_wisp("-userdir user");
    tell_wisp("setpos 500 0 0 0 90");
    save_square("gfx/old.png", RED);
    save_text("gfx/notes.txt", "no sprite");
    save_square("user/textures/wall.png", RED);
    save_text("user/gfx/new folder/ça.png", "\x89PNG");
    assert_near(sprites_drawn(), 0, 0);
    save_square("user/gfx/new folder/ça.png", GREEN);
    assert_color(middle(), GREEN);
    save_square("gfx/second.png", BLUE);
    assert_color(middle(), GREEN);
    assert_true(test_image_count(look(), BLUE) > 0);

    tell_wisp("gfx_autospawn 0");
    save_square("gfx/third.png", RED);
    assert_near(sprites_drawn(), 2, 0);
}

TEST(five_hundred_files_copied_in_at_once_all_appear) {
    start_wisp("-userdir user");
    for (int i = 0; i < 500; i++) {
        char name[64];
        snprintf(name, sizeof name, "user/gfx/%d/sprite %d.png", i % 7, i);
        save_file(name, test_image_encode(test_image_noise(16, 16, 2, (uint64_t)i), encode_png));
    }
    assert_near(sprites_drawn(), 500, 0);
    assert_string_equal(ran.err, "");
}

TEST(language_swaps_files_and_back) {
    save_square("user/locale/de/gfx/a.png", GREEN);
    start_with_square("a.png");
    tell_wisp("language de; cleanshot a.png");
    assert_color(test_image_pixel(open_picture("a.png"), 64, 64), GREEN);
    save_square("user/locale/de/gfx/a.png", BLUE);
    assert_color(middle(), BLUE);
    tell_wisp("language \"\"");
    assert_color(middle(), RED);
}

// The program is copied into a checkout of its own, whose one shader is the real one with another
// ending.
TEST(a_saved_shader_takes_effect_and_a_broken_one_does_not) {
    char *program = text_format("%s", getenv("WISP")),
         *real = text_format("%s/shaders/sprite.frag", getenv("WISP_SOURCE"));
    save_text("checkout/assets/default.cfg", "");
    save_square("checkout/assets/ui/font.png", WHITE);
    save_text("checkout/shaders/notes.txt", "");
    // NOLINTNEXTLINE(cert-env33-c): a plain copy
    assert_int_equal(system("cp \"$WISP\" $(ls \"$WISP.exe\" 2>/dev/null) checkout"), 0);
    setenv("WISP", "checkout/wisp", true);
    start_with_square("a.png");
    setenv("WISP", program, true);

    char *text = read_text(real);
    const char *output = strstr(text, "out vec4 ");
    require(output, "the shader has no output");
    char *changed = text_format(
        "#define main old_main\n%s\n#undef main\nvoid main() { old_main(); %.*s.b = 1.0; }\n", text,
        (int)strcspn(output + 9, ";"), output + 9);
    save_text("checkout/shaders/sprite.frag", changed);
    assert_color(middle(), RGB(255, 0, 255));
    save_text("checkout/shaders/sprite.frag", "broken");
    assert_color(middle(), RGB(255, 0, 255));
    assert_contains(ran.err, "sprite");
    free(changed);
    free(text);
    free(real);
    free(program);
}

TEST(a_sprite_that_nothing_shows_is_released_at_the_next_map) {
    start_with_square("a.png");
    tell_wisp("draw d samples/crystal.gif 0 0; remove it; spritelist");
    assert_contains(ran.out, "gfx/a.png");
    tell_wisp("map void; spritelist");
    assert_lacks(ran.out, "gfx/a.png");
    assert_contains(ran.out, "crystal.gif");
}

TEST(what_draw_shows_finds_a_late_file_and_keeps_to_its_frames_name) {
    start_wisp("-userdir user");
    tell_wisp("draw d late.png 0 0 frame=go overlay=1; wait");
    save_quoted("user/gfx/late.png.json", "{'sequences': [{'to': 0}, {'name': 'go', 'from': 1}]}");
    save_file("user/gfx/late.png",
              test_image_encode(test_image_colors(16, 2, (Rgba[]){RED, GREEN}), encode_png));
    tell_wisp("screenshot a.png");
    assert_rect(test_image_find(open_picture("a.png"), GREEN), 0, 0, 16, 16);
    save_quoted("user/gfx/late.png.json", "{'sequences': [{'name': 'go', 'from': 1}, {'to': 0}]}");
    tell_wisp("screenshot b.png");
    assert_rect(test_image_find(open_picture("b.png"), GREEN), 0, 0, 16, 16);
    assert_int_equal(stop_wisp(), 1);
}

TEST(a_save_among_a_thousand_others_shows) {
    start_with_square("a.png");
    for (int i = 0; i < 1100; i++) {
        char name[32];
        snprintf(name, sizeof name, "user/gfx/%d.txt", i);
        save_text(name, "");
    }
    save_square("user/gfx/a.png", GREEN);
    assert_color(middle(), GREEN);
}

TEST(a_gfx_folder_counts_whenever_it_is_made_in_the_current_one) {
    start_wisp("-userdir user");
    save_square("other/a.png", RED);
    save_square("b.png", RED);
    save_square("gfx/a.png", GREEN);
    assert_color(middle(), GREEN);
    assert_near(sprites_drawn(), 1, 0);
    assert_int_equal(rename("gfx", "old"), 0);
    assert_color(middle(), GREEN);
    save_square("gfx/a.png", BLUE);
    assert_color(middle(), BLUE);
}

TEST(a_locale_folder_counts_whenever_it_is_made_in_the_current_one) {
    start_with_square("a.png");
    tell_wisp("language de");
    assert_color(middle(), RED);
    save_square("locale/de/gfx/a.png", GREEN);
    assert_color(middle(), GREEN);
    assert_near(sprites_drawn(), 1, 0);
    assert_int_equal(rename("locale", "old"), 0);
    assert_color(middle(), RED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DIALOGUE_TEST(a_file_written_in_place_or_renamed_into_place_shows),
        DIALOGUE_TEST(no_piece_of_a_save_replaces_the_good_sprite),
        DIALOGUE_TEST(a_broken_or_deleted_file_keeps_the_last_good_version_and_says_why),
        DIALOGUE_TEST(a_settings_file_that_is_made_changed_or_deleted_restyles_it_in_place),
        DIALOGUE_TEST(clocks_and_named_sequences_carry_on),
        DIALOGUE_TEST(a_sprite_from_outside_the_search_path_is_watched_too),
        DIALOGUE_TEST(a_new_file_appears_before_the_camera_once_it_is_whole),
        DIALOGUE_TEST(five_hundred_files_copied_in_at_once_all_appear),
        DIALOGUE_TEST(language_swaps_files_and_back),
        DIALOGUE_TEST(a_saved_shader_takes_effect_and_a_broken_one_does_not),
        DIALOGUE_TEST(a_sprite_that_nothing_shows_is_released_at_the_next_map),
        DIALOGUE_TEST(what_draw_shows_finds_a_late_file_and_keeps_to_its_frames_name),
        DIALOGUE_TEST(a_save_among_a_thousand_others_shows),
        DIALOGUE_TEST(a_gfx_folder_counts_whenever_it_is_made_in_the_current_one),
        DIALOGUE_TEST(a_locale_folder_counts_whenever_it_is_made_in_the_current_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
