// The forms of .pak and zip that people's programs write, and what happens to damaged ones.
#include "engine/files/archive.h"
#include "tests/program/run.h"
#include "tests/support/archive_builder.h"
#include "tests/support/ase_builder.h"

#include <stdio.h>

static const char LONG_TEXT[] = "This deflates, deflates, deflates, deflates, deflates, deflates.";

static Archive archive;
static Log messages = {.is_silent = true};

static Writer bytes_of(const char *text) {
    Writer bytes = {0};
    write_text(&bytes, text);
    return bytes;
}

static bool open_archive(const char *path, Writer bytes) {
    archive_close(&archive);
    log_clear(&messages);
    save_file(path, bytes);
    return archive_open(&archive, path, &messages);
}

static void assert_opens_silently(const char *path, Writer bytes) {
    const bool is_open = open_archive(path, bytes);
    require(is_open && messages.written == 0, "%s", log_line(&messages, 0)->text);
}

static int tear_down(void **state) {
    archive_close(&archive);
    log_clear(&messages);
    return folder_tear_down(state);
}

#define ARCHIVE_TEST(name) cmocka_unit_test_setup_teardown(name, folder_set_up, tear_down)

static void assert_holds(const char *name, const char *text) {
    wisp_file file = {0};
    require(archive_read(&archive, name, 1 << 20, &file) == WISP_OK, "%s: %s", name,
            file.cause ? file.cause : "not found");
    assert_int_equal(file.size, strlen(text));
    assert_memory_equal(file.data, text, file.size);
    free((void *)file.data);
}

static void assert_unreadable(const char *name, const char *cause) {
    wisp_file file = {0};
    assert_int_equal(archive_read(&archive, name, 1 << 20, &file), WISP_ERROR_READ);
    assert_contains(file.cause, cause);
}

static void add_text(ZipBuilder *zip, const char *name, const char *text) {
    zip_builder_add(zip, name, text, strlen(text));
}

static Writer sample_zip(bool is_zip64) {
    ZipBuilder zip = {.is_zip64 = is_zip64};
    add_text(&zip, "gfx/", "");
    add_text(&zip, "gfx/stored", "abc");
    add_text(&zip, "gfx/deflated", LONG_TEXT);
    add_text(&zip, "empty", "");
    return zip_builder_end(&zip);
}

static void assert_opens_as_sample(const char *path, Writer bytes) {
    assert_opens_silently(path, bytes);
    assert_int_equal(archive.directory.entries.count, 3);
    assert_holds("gfx/stored", "abc");
    assert_holds("GFX/Deflated", LONG_TEXT);
    assert_holds("empty", "");
}

TEST(a_zip_may_be_zip64_and_have_data_in_front_and_a_comment_behind) {
    for (int is_zip64 = 0; is_zip64 <= 1; is_zip64++) {
        assert_opens_as_sample("a.pk3", sample_zip(is_zip64));
        Writer zip = sample_zip(is_zip64), file = bytes_of("#!/bin/sh\nexit\n");
        write_bytes(&file, zip.data, zip.size - 2);
        write_u16(&file, UINT16_MAX);
        write_zeros(&file, UINT16_MAX);
        writer_free(&zip);
        assert_opens_as_sample("a.pk3", file);
    }
}

TEST(the_contents_decide_the_format) {
    assert_opens_as_sample("zip.pak", sample_zip(false));
    assert_opens_silently("pak.pk3", build_pak("a", bytes_of("abc")));
    assert_holds("a", "abc");
}

TEST(a_zip_may_be_empty_or_hold_another) {
    ZipBuilder zip = {0};
    assert_opens_silently("a.pk3", zip_builder_end(&zip));
    assert_int_equal(archive.directory.entries.count, 0);
    add_text(&zip, "outer", "abc");
    Writer inner = sample_zip(false);
    write_bytes(&zip.file, inner.data, inner.size);
    writer_free(&inner);
    assert_opens_silently("a.pk3", zip_builder_end(&zip));
    assert_int_equal(archive.directory.entries.count, 1);
    assert_holds("outer", "abc");
}

// The builder marks every name as UTF-8, as `wisp pack` 0.1.0 did.
TEST(a_name_keeps_its_bytes_in_any_encoding) {
    ZipBuilder zip = {0};
    add_text(&zip, "caf\xe9", "Latin-1");
    add_text(&zip, "caf\xc3\xa9", "UTF-8");
    add_text(&zip, "gfx\\back", "backslash");
    assert_opens_silently("a.pk3", zip_builder_end(&zip));
    assert_holds("caf\xe9", "Latin-1");
    assert_holds("caf\xc3\xa9", "UTF-8");
    assert_holds("gfx/back", "backslash");
}

TEST(a_malformed_extra_field_does_no_harm) {
    ZipBuilder zip = {0};
    write_bytes(&zip.extra, (uint8_t[]){'U', 'T', 200, 0, 1}, 5); // It claims 200 bytes.
    add_text(&zip, "a", "abc");
    assert_opens_silently("a.pk3", zip_builder_end(&zip));
    assert_holds("a", "abc");
}

TEST(a_count_that_overflowed_16_bits_loses_no_file) {
    ZipBuilder zip = {0};
    for (int i = 0; i < 65540; i++) {
        char name[8];
        snprintf(name, sizeof name, "%d", i);
        add_text(&zip, name, "x");
    }
    assert_opens_silently("a.pk3", zip_builder_end(&zip));
    assert_holds("65539", "x");
}

// These are offsets in a central header.
enum { FLAGS_AT = 8, METHOD_AT = 10, CRC_AT = 16, SIZE_AT = 24 };

static void open_with_changed_header(size_t offset, uint8_t value) {
    ZipBuilder zip = {0};
    add_text(&zip, "changed", LONG_TEXT);
    add_text(&zip, "fine", "abc");
    zip.directory.data[offset] = value;
    assert_true(open_archive("a.pk3", zip_builder_end(&zip)));
    assert_holds("fine", "abc");
}

TEST(a_file_that_cannot_be_unpacked_says_why) {
    open_with_changed_header(FLAGS_AT, 1);
    assert_contains(log_line(&messages, 0)->text, "skipping 1 file: damaged, encrypted");
    open_with_changed_header(METHOD_AT, 6); // Implode
    assert_unreadable("changed", "a method that is not supported");
    open_with_changed_header(SIZE_AT, sizeof LONG_TEXT);
    assert_unreadable("changed", "its archive is damaged");
    open_with_changed_header(SIZE_AT, 5);
    assert_unreadable("changed", "its archive is damaged");
}

TEST(an_archive_that_is_cut_short_is_refused) {
    Writer whole[] = {sample_zip(false), sample_zip(true), build_pak("a", bytes_of("abc"))};
    for (size_t i = 0; i < COUNT_OF(whole); i++) {
        for (size_t size = 0; size < whole[i].size; size += 7) {
            Writer part = {0};
            write_bytes(&part, whole[i].data, size);
            assert_false(open_archive("a.pk3", part));
            assert_contains(log_line(&messages, 0)->text, "a.pk3: cannot open the archive: it is");
        }
        writer_free(&whole[i]);
    }
}

TEST(a_pak_entry_that_runs_past_the_end_is_an_error) {
    Writer pak = build_pak("a", bytes_of("abc"));
    pak.data[pak.size - 3] = 1; // This adds 256 to its size.
    assert_opens_silently("a.pak", pak);
    assert_unreadable("a", "its archive is damaged");
}

TEST(the_last_entry_of_a_repeated_name_wins) {
    ZipBuilder zip = {0};
    add_text(&zip, "a", "first");
    add_text(&zip, "other", "abc");
    add_text(&zip, "a", "second");
    add_text(&zip, "gfx/b", "first");
    add_text(&zip, "./GFX\\B", "second");
    assert_opens_silently("a.pk3", zip_builder_end(&zip));
    assert_holds("a", "second");
    assert_holds("gfx/b", "second");
    assert_holds("other", "abc");
}

TEST(dots_and_doubled_slashes_in_a_name_are_tidied) {
    ZipBuilder zip = {0};
    add_text(&zip, "./", "");
    add_text(&zip, "./gfx/a.png", "a");
    add_text(&zip, "gfx//./b.png", "b");
    assert_opens_silently("a.pk3", zip_builder_end(&zip));
    assert_holds("gfx/a.png", "a");
    assert_holds("gfx/b.png", "b");
    assert_opens_silently("a.pak", build_pak(".\\gfx\\c.png", bytes_of("c")));
    assert_holds("gfx/c.png", "c");
}

TEST(a_wrong_crc_is_an_error) {
    ZipBuilder zip = {0};
    add_text(&zip, "stored", "abc");
    zip.file.data[zip.file.size - 1] = 'x';
    assert_opens_silently("a.pk3", zip_builder_end(&zip));
    assert_unreadable("stored", "CRC is wrong");
    open_with_changed_header(CRC_AT, 0);
    assert_unreadable("changed", "CRC is wrong");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ARCHIVE_TEST(a_zip_may_be_zip64_and_have_data_in_front_and_a_comment_behind),
        ARCHIVE_TEST(the_contents_decide_the_format),
        ARCHIVE_TEST(a_zip_may_be_empty_or_hold_another),
        ARCHIVE_TEST(a_name_keeps_its_bytes_in_any_encoding),
        ARCHIVE_TEST(a_malformed_extra_field_does_no_harm),
        ARCHIVE_TEST(a_count_that_overflowed_16_bits_loses_no_file),
        ARCHIVE_TEST(a_file_that_cannot_be_unpacked_says_why),
        ARCHIVE_TEST(an_archive_that_is_cut_short_is_refused),
        ARCHIVE_TEST(a_pak_entry_that_runs_past_the_end_is_an_error),
        ARCHIVE_TEST(the_last_entry_of_a_repeated_name_wins),
        ARCHIVE_TEST(dots_and_doubled_slashes_in_a_name_are_tidied),
        ARCHIVE_TEST(a_wrong_crc_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
