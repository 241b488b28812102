// Replacing files and making folders: what is kept, what is refused, and the reasons given.
#include "engine/platform/disk.h"
#include "tests/program/run.h"

#include <sys/stat.h>
#include <unistd.h>

enum { NOBODY = 65534 };

static const Writer NEW_TEXT = {.data = (uint8_t *)"new", .size = 3};

static mode_t mode_of(const char *path) {
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    return status.st_mode & 07777;
}

static void assert_holds(const char *path, const char *expected) {
    char *text = read_text(path);
    assert_string_equal(text, expected);
    free(text);
}

static void save_with_mode(const char *path, mode_t mode) {
    save_text(path, "old");
    assert_int_equal(chmod(path, mode), 0);
}

// Permissions do not bind root, so a test that runs as root goes on as another user.
static void give_up_root(void) {
    assert_int_equal(chmod(".", 0777), 0);
    if (geteuid() == 0 && seteuid(NOBODY) != 0)
        skip(); // This container has no other user.
}

static int tear_down(void **state) {
    chmod("home", 0755);
    return seteuid(getuid()) | folder_tear_down(state);
}

#define DISK_TEST(name) cmocka_unit_test_setup_teardown(name, folder_set_up, tear_down)

TEST(a_replaced_file_keeps_its_mode_and_a_new_one_follows_the_umask) {
    static const mode_t MODES[] = {0600, 0666, 0755};
    for (size_t i = 0; i < COUNT_OF(MODES); i++) {
        save_with_mode("a", MODES[i]);
        assert_true(disk_replace("a", &NEW_TEXT, false));
        assert_holds("a", "new");
        assert_int_equal(mode_of("a"), MODES[i]);
        assert_true(disk_write_backup("a.bak", &NEW_TEXT, "a"));
        assert_int_equal(mode_of("a.bak"), MODES[i]);
    }
    assert_true(disk_replace("folder/b", &NEW_TEXT, false));
    assert_int_equal(mode_of("folder/b"), 0644);
}

// Only root can give the file to another user. For anyone else this checks their own id.
TEST(a_replaced_file_keeps_its_owner) {
    save_text("a", "old");
    const uid_t owner = chown("a", NOBODY, NOBODY) == 0 ? NOBODY : geteuid();
    assert_true(disk_replace("a", &NEW_TEXT, false));
    struct stat status;
    assert_int_equal(stat("a", &status), 0);
    assert_int_equal(status.st_uid, owner);
}

static void assert_is_refused(const char *path) {
    assert_false(disk_replace(path, &NEW_TEXT, false));
    assert_string_equal(disk_error(), "the file is read-only");
    assert_holds(path, "old");
}

TEST(a_read_only_file_is_refused_whoever_asks) {
    save_with_mode("a", 0444);
    assert_int_equal(symlink("a", "link"), 0);
    save_with_mode("others", geteuid() == 0 ? 0644 : 0464); // Only someone else may write it.
    assert_is_refused("a");
    assert_is_refused("link");
    give_up_root();
    assert_is_refused("a");
    assert_is_refused("others");
}

TEST(a_link_stays_a_link_and_its_target_is_written) {
    save_with_mode("real/a", 0600);
    assert_true(disk_make_folders("links"));
    assert_int_equal(symlink("../real/a", "links/a") | symlink("links/a", "chain") |
                         symlink("../real/absent", "links/dangling") | symlink("ring", "ring"),
                     0);
    assert_true(disk_replace("chain", &NEW_TEXT, false));
    assert_holds("real/a", "new");
    assert_int_equal(mode_of("real/a"), 0600);
    assert_true(disk_replace("links/dangling", &NEW_TEXT, false));
    assert_holds("real/absent", "new");
    assert_false(disk_replace("ring", &NEW_TEXT, false));
    assert_contains(disk_error(), "symbolic links");
    assert_true(disk_is_link("chain") && disk_is_link("links/dangling") && disk_is_link("ring"));
}

TEST(a_folder_that_cannot_be_made_gives_the_real_reason) {
    save_text("file", "");
    assert_false(disk_make_folders("file/wisp/gfx"));
    assert_string_equal(disk_error(), "Not a directory");
    assert_int_equal(mkdir("home", 0555), 0);
    give_up_root();
    assert_false(disk_make_folders("home/.local/share/wisp/gfx"));
    assert_string_equal(disk_error(), "Permission denied");
    assert_false(disk_replace("home/.local/config.cfg", &NEW_TEXT, false));
    assert_string_equal(disk_error(), "Permission denied");
}

int main(void) {
    umask(022);
    const struct CMUnitTest tests[] = {
        DISK_TEST(a_replaced_file_keeps_its_mode_and_a_new_one_follows_the_umask),
        DISK_TEST(a_replaced_file_keeps_its_owner),
        DISK_TEST(a_read_only_file_is_refused_whoever_asks),
        DISK_TEST(a_link_stays_a_link_and_its_target_is_written),
        DISK_TEST(a_folder_that_cannot_be_made_gives_the_real_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
