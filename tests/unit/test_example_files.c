// The file callbacks that the examples give the library, which hosts are likely to copy.
#include "tests/support/check.h"

#define print_message print_example_message // cmocka has a function of that name
#include "examples/files.h"

#include <sys/stat.h>
#include <unistd.h>

static char root[] = "/tmp/wisp-example-XXXXXX";

static void make_file(const char *name, const char *text) {
    FILE *stream = fopen(name, "wb");
    require(stream && fputs(text, stream) >= 0 && fclose(stream) == 0, "cannot write %s", name);
}

static int set_up(void **state) {
    (void)state;
    if (!mkdtemp(root) || chdir(root) != 0 || mkdir("folder.gif", 0700) != 0)
        return -1;
    make_file("wait..what.gif", "12345");
    make_file("empty", "");
    return symlink("loop", "loop");
}

static int tear_down(void **state) {
    (void)state;
    return remove("folder.gif") | remove("wait..what.gif") | remove("empty") | remove("loop") |
           remove(root);
}

static void assert_unreadable(const char *name, const char *cause) {
    wisp_file file = {0};
    assert_int_equal(read_file(root, name, 100, &file), WISP_ERROR_READ);
    assert_string_equal(file.cause, cause);
}

TEST(a_folder_is_unreadable_and_not_over_the_limit) {
    assert_unreadable("folder.gif", strerror(EISDIR));
    wisp_library *library = open_library(root);
    wisp_sprite sprite;
    assert_int_equal(wisp_load_sprite(library, "folder.gif", 0, &sprite), WISP_ERROR_READ);
    wisp_destroy_library(library);
}

TEST(only_a_missing_file_is_reported_as_missing) {
    wisp_file file = {0};
    assert_int_equal(read_file(root, "missing", 100, &file), WISP_ERROR_NOT_FOUND);
    assert_int_equal(read_file(root, "empty/missing", 100, &file), WISP_ERROR_NOT_FOUND);
    assert_unreadable("loop", strerror(ELOOP));
    assert_unreadable("folder.gif/../empty", "the name may lead out of the folder");
    char name[5000] = "";
    memset(name, 'a', sizeof name - 1);
    assert_unreadable(name, "the name is too long");
}

TEST(a_file_is_read_whole_up_to_the_limit) {
    wisp_file file = {0};
    assert_int_equal(read_file(root, "wait..what.gif", 4, &file), WISP_ERROR_LIMIT);
    assert_int_equal(read_file(root, "wait..what.gif", 5, &file), WISP_OK);
    assert_int_equal(file.size, 5);
    assert_memory_equal(file.data, "12345", 5);
    release_file(root, &file);
    file = (wisp_file){0};
    assert_int_equal(read_file(root, "empty", 5, &file), WISP_OK);
    assert_int_equal(file.size, 0);
    release_file(root, &file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_folder_is_unreadable_and_not_over_the_limit),
        cmocka_unit_test(only_a_missing_file_is_reported_as_missing),
        cmocka_unit_test(a_file_is_read_whole_up_to_the_limit),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
