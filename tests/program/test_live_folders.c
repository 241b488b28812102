// Live reload must survive what build scripts do to whole folders.
#include "tests/program/dialogue.h"
#include "tests/support/archive_builder.h"

static void shell(const char *command) {
    assert_int_equal(system(command), 0); // NOLINT(cert-env33-c): this is what a script would run
}

// Shows the sprite, deletes its whole folder twice, and checks that saves are noticed after each.
static void check_refilled_folder(const char *arguments, const char *removal, const char *path) {
    save_square(path, RED);
    start_wisp(arguments);
    tell_wisp("spawn a.png 64 0 0");
    for (int waits_while_gone = 0; waits_while_gone < 2; waits_while_gone++) {
        shell(removal);
        if (waits_while_gone)
            assert_color(middle(), BLUE);
        save_square(path, GREEN);
        assert_color(middle(), GREEN);
        save_square(path, BLUE);
        assert_color(middle(), BLUE);
    }
    assert_near(sprites_drawn(), 1, 0);
}

TEST(a_game_folder_that_is_deleted_and_filled_again_is_still_watched) {
    check_refilled_folder("-basedir base -game mod", "rm -r base/mod", "base/mod/gfx/a.png");
}

TEST(so_is_the_user_directory) {
    check_refilled_folder("-userdir user", "rm -r user", "user/gfx/a.png");
}

TEST(so_is_a_folder_that_another_is_renamed_over) {
    save_square("out/a.png", RED);
    start_wisp("");
    tell_wisp("spawn out/a.png 64 0 0");
    save_square("out2/a.png", GREEN);
    shell("mv out out.old && mv out2 out");
    assert_color(middle(), GREEN);
    save_square("out/a.png", BLUE);
    assert_color(middle(), BLUE);
    save_square("out.old/a.png", WHITE);
    assert_color(middle(), BLUE);
}

TEST(folders_whose_names_differ_only_in_case_are_both_watched) {
    save_square("user/gfx/mon/a.png", RED);
    save_square("user/gfx/Mon/b.png", RED);
    start_wisp("-userdir user");
    tell_wisp("spawn gfx/mon/a.png 64 0 0; spawn gfx/Mon/b.png 64 32 0");
    save_square("user/gfx/mon/a.png", GREEN);
    save_square("user/gfx/Mon/b.png", BLUE);
    assert_color(middle(), GREEN);
    assert_color(test_image_pixel(look(), 32, 64), BLUE);
}

TEST(the_archives_of_a_folder_that_is_moved_away_are_closed) {
    ZipBuilder zip = {0};
    zip_builder_add(&zip, "note.txt", "hello", 5);
    save_file("base/mod/art.pk3", zip_builder_end(&zip));
    start_wisp("-basedir base -game mod");
    tell_wisp("path");
    assert_contains(ran.out, "art.pk3");
    shell("mv base/mod old");
    tell_wisp("path");
    assert_lacks(ran.out, "art.pk3");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DIALOGUE_TEST(a_game_folder_that_is_deleted_and_filled_again_is_still_watched),
        DIALOGUE_TEST(so_is_the_user_directory),
        DIALOGUE_TEST(so_is_a_folder_that_another_is_renamed_over),
        DIALOGUE_TEST(folders_whose_names_differ_only_in_case_are_both_watched),
        DIALOGUE_TEST(the_archives_of_a_folder_that_is_moved_away_are_closed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
