// When a change to a file is reported. The tests give the time, so nothing here waits.
#include "engine/platform/paths.h"
#include "engine/platform/watcher.h"
#include "tests/program/run.h"

#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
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

// The paths that a poll reports, relative to the root, sorted, and each followed by a space. The
// text lasts until the next call.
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

// Polls as a running engine would for a second, and looks for one path below the test's folder.
static bool is_reported(const char *name) {
    char *folder = path_parent(root), *wanted = path_join(folder, name);
    Strings paths = {0};
    for (int frame = 0; frame < 60; frame++)
        watcher_poll(&watcher, frame / 60.0, false, &paths);
    bool is_found = false;
    for (size_t i = 0; i < paths.count; i++)
        is_found |= strcmp(paths.items[i], wanted) == 0;
    strings_free(&paths);
    free(wanted);
    free(folder);
    return is_found;
}

static void assert_save_is_reported(const char *saved, const char *name) {
    assert_false(is_reported(name));
    save_text(saved, "saved");
    assert_true(is_reported(name));
}

// A folder that is made again at once often gets the inode of the one that was deleted.
TEST(a_tree_that_is_deleted_and_filled_again_is_watched_again) {
    for (int polls_between = 0; polls_between <= 1; polls_between++) {
        assert_int_equal(remove("tree/old/a.png") | remove("tree/old") | remove("tree"), 0);
        assert_true(!polls_between || is_reported("tree/"));
        save_text("tree/old/a.png", "new");
        assert_true(is_reported("tree/old/a.png"));
        assert_save_is_reported("tree/old/a.png", "tree/old/a.png");
    }
}

TEST(a_tree_that_is_swapped_for_another_is_followed_by_its_path) {
    save_text("next/old/a.png", "new");
    assert_int_equal(rename("tree", "former"), 0);
    assert_int_equal(rename("next", "tree"), 0);
    assert_true(is_reported("tree/"));
    save_text("former/old/a.png", "not this one");
    assert_save_is_reported("tree/old/a.png", "tree/old/a.png");
}

TEST(a_file_is_followed_when_a_folder_far_above_it_is_swapped) {
    save_text("out/deep/er/a.png", "old");
    char *path = path_real("out/deep/er/a.png");
    watcher_add_file(&watcher, path);
    free(path);
    save_text("out2/deep/er/a.png", "new");
    assert_int_equal(rename("out", "out.old"), 0);
    assert_int_equal(rename("out2", "out"), 0);
    assert_true(is_reported("out/deep/er/a.png"));
    assert_save_is_reported("out/deep/er/a.png", "out/deep/er/a.png");
}

TEST(a_link_is_followed_when_its_target_comes_back_later) {
    assert_int_equal(symlink("../elsewhere/target.png", "tree/link.png"), 0);
    assert_int_equal(symlink("../elsewhere", "tree/linked"), 0);
    assert_true(is_reported("tree/linked/target.png"));
    assert_int_equal(remove("elsewhere/target.png") | remove("elsewhere"), 0);
    assert_true(is_reported("tree/linked/"));
    save_text("elsewhere/target.png", "back");
    assert_true(is_reported("tree/link.png"));
    assert_save_is_reported("elsewhere/target.png", "tree/link.png");
    assert_save_is_reported("elsewhere/target.png", "tree/linked/target.png");
}

TEST(folders_that_differ_only_in_case_are_both_watched) {
    save_text("new/mon/a.png", "a");
    save_text("new/Mon/b.png", "b");
    assert_int_equal(rename("new", "tree/new"), 0);
    assert_string_equal(reported(), "new/mon/a.png new/Mon/b.png ");
    assert_save_is_reported("tree/new/mon/a.png", "tree/new/mon/a.png");
    assert_save_is_reported("tree/new/Mon/b.png", "tree/new/Mon/b.png");
}

// Events for two files take turns, because the system merges equal events that follow each other.
TEST(a_folder_that_is_made_while_events_are_lost_is_watched) {
    char *limit = read_text("/proc/sys/fs/inotify/max_queued_events");
    const long most_events = strtol(limit, NULL, 10);
    free(limit);
    save_text("tree/b.png", "b");
    for (long i = 0; i <= most_events; i++)
        chmod(i % 2 ? "tree/b.png" : "tree/old/a.png", 0644);
    save_text("tree/new/c.png", "c");
    Strings paths = {0};
    watcher_poll(&watcher, 0, true, &paths);
    strings_sort(&paths);
    assert_string_equal(paths.items[0], WATCHER_ANY_PATH);
    strings_free(&paths);
    assert_save_is_reported("tree/new/c.png", "tree/new/c.png");
}

// Using up the user's instances would harm other programs. The limit of open files gives the same
// error.
TEST(a_lack_of_inotify_instances_is_named) {
    struct rlimit usual;
    getrlimit(RLIMIT_NOFILE, &usual);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){0, usual.rlim_max});
    static Log log = {.is_silent = true};
    Watcher refused = watcher_create(&log);
    setrlimit(RLIMIT_NOFILE, &usual);
    Strings paths = {0};
    watcher_add_tree(&refused, root, &paths);
    watcher_add_file(&refused, root);
    watcher_poll(&refused, 1, true, &paths);
    assert_int_equal(log.written, 1);
    assert_contains(log_line(&log, 0)->text, "will go unnoticed: too many inotify instances");
    watcher_destroy(&refused);
    strings_free(&paths);
    log_clear(&log);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        WATCH_TEST(a_closed_file_is_reported_soon_and_once),
        WATCH_TEST(a_file_that_is_written_in_pieces_waits_for_the_last),
        WATCH_TEST(new_folders_are_watched_with_what_they_already_hold),
        WATCH_TEST(a_renamed_folder_is_watched_under_its_new_name),
        WATCH_TEST(a_link_reports_its_target_even_after_that_is_replaced),
        WATCH_TEST(a_link_that_leads_back_up_is_not_followed),
        WATCH_TEST(a_tree_that_is_deleted_and_filled_again_is_watched_again),
        WATCH_TEST(a_tree_that_is_swapped_for_another_is_followed_by_its_path),
        WATCH_TEST(a_file_is_followed_when_a_folder_far_above_it_is_swapped),
        WATCH_TEST(a_link_is_followed_when_its_target_comes_back_later),
        WATCH_TEST(folders_that_differ_only_in_case_are_both_watched),
        WATCH_TEST(a_folder_that_is_made_while_events_are_lost_is_watched),
        WATCH_TEST(a_lack_of_inotify_instances_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
