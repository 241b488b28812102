// When a change to a file is reported. The tests give the time, so nothing here waits.
#include "engine/platform/watcher.h"
#include "tests/program/run.h"

#include <stdio.h>
#include <unistd.h>

static Watcher watcher;
static Log messages;
static char *root;

static int watch(void **state) {
    const int status = folder_set_up(state);
    save_text("tree/old/a.png", "a");
    save_text("elsewhere/target.png", "t");
    root = realpath("tree", NULL);
    watcher = watcher_create(&messages);
    Strings files = {0};
    watcher_add_tree(&watcher, root, &files);
    const bool found_it = files.count == 1;
    strings_free(&files);
    return found_it ? status : -1;
}

static int stop_watching(void **state) {
    watcher_destroy(&watcher);
    free(root);
    return folder_tear_down(state);
}

#define WATCH_TEST(name) cmocka_unit_test_setup_teardown(name, watch, stop_watching)

// Below the root, sorted, each followed by a space. It lasts until the next call.
static const char *reported_at(double now) {
    static char text[1024];
    Strings paths = {0};
    watcher_poll(&watcher, now, false, &paths);
    strings_sort_unique(&paths);
    size_t length = 0;
    text[0] = '\0';
    for (size_t i = 0; i < paths.count; i++)
        length += (size_t)snprintf(text + length, sizeof text - length, "%s ",
                                   paths.items[i] + strlen(root) + 1);
    strings_free(&paths);
    return text;
}

static const char *reported(void) {
    assert_string_equal(reported_at(0), "");
    return reported_at(0.4);
}

TEST(a_closed_file_is_reported_soon_and_once) {
    save_text("tree/old/a.png", "b");
    assert_string_equal(reported_at(0), "");
    assert_string_equal(reported_at(0.1), "old/a.png ");
    assert_string_equal(reported_at(9), "");
}

TEST(a_file_that_is_written_in_pieces_waits_for_the_last) {
    FILE *stream = fopen("tree/b.png", "w");
    require(stream, "cannot write");
    for (int piece = 0; piece < 5; piece++) {
        fputs("piece", stream);
        fflush(stream);
        assert_string_equal(reported_at(piece * 0.2), "");
    }
    assert_string_equal(reported_at(0.8 + 0.35), "b.png "); // even though it is never closed
    fclose(stream);
}

TEST(new_folders_are_watched_with_what_they_already_hold) {
    save_text("tree/new/deep/b.png", "b");
    save_text("tree/new/.hidden.png", "h");
    assert_string_equal(reported(), "new/deep/b.png ");
    save_text("tree/new/deep/c.png", "c");
    assert_string_equal(reported(), "new/deep/c.png ");
}

TEST(a_renamed_folder_is_watched_under_its_new_name) {
    assert_int_equal(rename("tree/old", "tree/new"), 0);
    assert_string_equal(reported(), "new/a.png old/ ");
    save_text("tree/new/a.png", "b");
    assert_string_equal(reported(), "new/a.png ");
    assert_int_equal(rename("tree/new", "elsewhere/gone"), 0);
    assert_string_equal(reported(), "new/ ");
    save_text("elsewhere/gone/a.png", "c");
    assert_string_equal(reported(), "");
}

TEST(a_link_reports_its_target_even_after_that_is_replaced) {
    assert_int_equal(symlink("../elsewhere/target.png", "tree/link.png"), 0);
    assert_string_equal(reported(), "link.png ");
    for (int i = 0; i < 2; i++) {
        save_text("elsewhere/saving", "new");
        assert_int_equal(rename("elsewhere/saving", "elsewhere/target.png"), 0);
        assert_string_equal(reported(), "link.png ");
    }
    save_text("elsewhere/target.png", "newer");
    assert_string_equal(reported(), "link.png ");
}

TEST(a_link_that_leads_back_up_is_not_followed) {
    assert_int_equal(symlink("..", "tree/old/up"), 0);
    assert_string_equal(reported(), "");
    save_text("tree/b.png", "b");
    assert_string_equal(reported(), "b.png ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WATCH_TEST(a_closed_file_is_reported_soon_and_once),
        WATCH_TEST(a_file_that_is_written_in_pieces_waits_for_the_last),
        WATCH_TEST(new_folders_are_watched_with_what_they_already_hold),
        WATCH_TEST(a_renamed_folder_is_watched_under_its_new_name),
        WATCH_TEST(a_link_reports_its_target_even_after_that_is_replaced),
        WATCH_TEST(a_link_that_leads_back_up_is_not_followed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
