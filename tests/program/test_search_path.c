#include "tests/program/run.h"
#include "tests/support/archive_builder.h"

#include <libdeflate.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

static void save_pak(const char *path, const char *name, Rgba color) {
    save_file(path,
              build_pak(name, test_image_encode(test_image_solid(16, 16, color), encode_png)));
}

// Writes the fields that both of a zip's headers have, up to the length of the extra field.
static void write_zip_fields(Writer *file, const char *name, const Writer *data) {
    write_bytes(file, (uint8_t[10]){10}, 10);
    write_u32(file, libdeflate_crc32(0, data->data, data->size));
    write_u32(file, (uint32_t)data->size);
    write_u32(file, (uint32_t)data->size);
    write_u32(file, (uint32_t)strlen(name));
}

static void save_pk3(const char *path, const char *name, Rgba color) {
    Writer file = {0}, square = test_image_encode(test_image_solid(16, 16, color), encode_png);
    write_text(&file, "PK\3\4");
    write_zip_fields(&file, name, &square);
    write_text(&file, name);
    write_bytes(&file, square.data, square.size);
    const uint32_t directory = (uint32_t)file.size;
    write_bytes(&file, "PK\1\2\12\0", 6); // made on Windows
    write_zip_fields(&file, name, &square);
    write_bytes(&file, (uint8_t[14]){0}, 14);
    write_text(&file, name);
    const uint32_t directory_size = (uint32_t)file.size - directory;
    write_bytes(&file, "PK\5\6\0\0\0\0\1\0\1\0", 12);
    write_u32(&file, directory_size);
    write_u32(&file, directory);
    write_u16(&file, 0);
    save_file(path, file);
    writer_free(&square);
}

static Rgba color_found(const char *name) {
    char *commands = text_format("spawn %s 64 0 0; cleanshot a.png", name);
    assert_runs("-basedir base -game one -game two -userdir user", commands);
    free(commands);
    return test_image_pixel(open_picture("a.png"), 64, 64);
}

static void make_games(void) {
    save_text("base/one/readme", "");
    save_text("base/two/readme", "");
}

TEST(each_later_place_wins) {
    const struct {
        void (*save_archive)(const char *, const char *, Rgba);
        const char *path;
    } places[] = {
        {save_pak, "base/ID1/PAK0.PAK"},      {save_pak, "base/ID1/pak2.pak"},
        {save_pk3, "base/ID1/pak10.pk3"},     {NULL, "base/ID1/gfx/samples/smoke.spr"},
        {save_pk3, "base/one/art.pk3"},       {NULL, "base/two/GFX/Samples/Smoke.SPR"},
        {NULL, "user/gfx/samples/smoke.spr"}, {NULL, "gfx/samples/smoke.spr"},
    };
    make_games();
    save_text("base/ID1/gfx/samples/smoke.spr.json", "{}"); // or the bundled settings would apply
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        const Rgba color = RGB((uint8_t)(30 * i), 200, 0);
        if (places[i].save_archive)
            places[i].save_archive(places[i].path, "Gfx/samples/SMOKE.spr", color);
        else
            save_square(places[i].path, color);
        assert_color(color_found("gfx/samples/smoke.spr"),
                     color); // It wins over the bundled sprite too.
    }
}

TEST(names_match_in_any_case_with_either_slash) {
    make_games();
    save_pk3("base/id1/a.pk3", "Progs\\Zipped.png", RED);
    save_square("base/id1/progs/Loose.png", GREEN);
    save_square("elsewhere.png", BLUE);
    assert_int_equal(symlink("../../elsewhere.png", "base/one/linked.png"), 0);
    assert_color(color_found("PROGS/zipped.PNG"), RED);
    assert_color(color_found("Progs\\loose.png"), GREEN);
    assert_color(color_found("linked.png"), BLUE);
}

TEST(one_file_is_one_sprite_however_it_is_typed) {
    save_square("gfx/a.png", RED);
    assert_runs("", "spawn GFX/A.PNG 64 0 0; spawn ./gfx/a.png 64 0 40; spawn a.png 64 0 -40\n"
                    "setting ~/gfx/a.png scale 0.5; cleanshot a.png; spritelist");
    assert_int_equal(test_image_count(open_picture("a.png"), RED), 3 * 64);
    assert_contains(ran.out, "for 1 sprite,");
}

TEST(a_bad_archive_warns_and_no_name_in_one_leaves_the_search_path) {
    save_text("base/id1/broken.pk3", "not a zip");
    save_pak("base/id1/pak0.pak", "../escaped.png", RED);
    save_pak("base/id1/pak1.pak", "fine.png", GREEN);
    save_square("base/secret.png", BLUE);
    assert_int_equal(run_commands("-basedir base", "spawn fine.png"), 0);
    assert_contains(ran.err, "broken.pk3: cannot open the archive");
    assert_int_equal(run_commands("-basedir base", "spawn ../escaped.png; spawn ../secret.png"), 1);
    assert_contains(ran.err, "../escaped.png: file not found");
    assert_contains(ran.err, "../secret.png: file not found");
}

static void add_script(ZipBuilder *zip, const char *name) {
    zip_builder_add(zip, name, "echo fine", strlen("echo fine"));
}

TEST(a_damaged_entry_or_a_link_costs_an_archive_no_other_file) {
    ZipBuilder zip = {0};
    add_script(&zip, "a.cfg");
    const size_t header = zip.file.size;
    add_script(&zip, "damaged.cfg");
    zip.file.data[header] = 0;
    add_script(&zip, "b.cfg");
    zip_builder_add_link(&zip, "link.cfg", "a.cfg");
    add_script(&zip, "c.cfg");
    save_file("base/id1/a.pk3", zip_builder_end(&zip));
    assert_int_equal(run_commands("-basedir base", "exec a.cfg; exec b.cfg; exec c.cfg"), 0);
    assert_contains(ran.err, "a.pk3: skipping 2 files");
    assert_int_equal(run_commands("-basedir base", "exec link.cfg"), 1);
}

TEST(an_entry_whose_name_ends_in_dots_is_skipped) {
    ZipBuilder zip = {0};
    add_script(&zip, "..");
    add_script(&zip, "maps/.");
    add_script(&zip, "a.cfg");
    save_file("user/dots.pk3", zip_builder_end(&zip));
    assert_int_equal(run_commands("-userdir user", "exec a.cfg"), 0);
    assert_contains(ran.err, "dots.pk3: skipping 2 files");
}

TEST(a_link_to_a_hidden_file_does_not_hang) {
    ZipBuilder zip = {0};
    add_script(&zip, "gfx/.hidden");
    zip_builder_add_link(&zip, "one.cfg", "gfx/.hidden");
    zip_builder_add_link(&zip, "two.cfg", "gfx/..hidden");
    add_script(&zip, "a.cfg");
    save_file("user/links.pk3", zip_builder_end(&zip));
    assert_int_equal(run_commands("-userdir user", "exec a.cfg"), 0);
    assert_contains(ran.err, "links.pk3: skipping 2 files");
}

// A ring is a chain of its whole length, wherever it is entered.
TEST(a_long_ring_of_links_does_not_overflow_the_stack) {
    enum { LINKS = 6000, STACK_BYTES = 512 << 10 };
    ZipBuilder zip = {0};
    for (int i = 0; i < LINKS; i++) {
        char name[8], target[8];
        snprintf(name, sizeof name, "%d", i);
        snprintf(target, sizeof target, "%d", (i + 1) % LINKS);
        zip_builder_add_link(&zip, name, target);
    }
    save_file("base/id1/a.pk3", zip_builder_end(&zip));
    save_square("base/id1/a.png", RED);
    struct rlimit usual;
    getrlimit(RLIMIT_STACK, &usual);
    setrlimit(RLIMIT_STACK, &(struct rlimit){STACK_BYTES, usual.rlim_max});
    const int status = run_wisp("info -basedir base a.png", "");
    setrlimit(RLIMIT_STACK, &usual);
    assert_int_equal(status, 0);
    assert_contains(ran.err, "a.pk3: skipping 6000 files");
}

// This is a Doom WAD with no lumps.
TEST(only_paks_and_zips_are_opened) {
    Writer wad = {0};
    write_bytes(&wad, "PWAD\0\0\0\0\14\0\0\0", 12);
    save_file("base/id1/a.pak", wad);
    assert_int_equal(run_commands("-basedir base", "path"), 0);
    assert_contains(ran.err, "a.pak: cannot open the archive: it is damaged, or neither");
}

TEST(the_file_tools_use_it_too) {
    save_pak("base/id1/pak0.pak", "progs/a.png", RED);
    assert_int_equal(run_wisp("info -basedir base -game id1 --json progs/a.png", ""), 0);
    assert_near(json_number(printed_json(0), "images.0.width"), 16, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(each_later_place_wins),
        PROGRAM_TEST(names_match_in_any_case_with_either_slash),
        PROGRAM_TEST(one_file_is_one_sprite_however_it_is_typed),
        PROGRAM_TEST(a_bad_archive_warns_and_no_name_in_one_leaves_the_search_path),
        PROGRAM_TEST(a_damaged_entry_or_a_link_costs_an_archive_no_other_file),
        PROGRAM_TEST(an_entry_whose_name_ends_in_dots_is_skipped),
        PROGRAM_TEST(a_link_to_a_hidden_file_does_not_hang),
        PROGRAM_TEST(a_long_ring_of_links_does_not_overflow_the_stack),
        PROGRAM_TEST(only_paks_and_zips_are_opened),
        PROGRAM_TEST(the_file_tools_use_it_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
