// What a config that came with a game may read and write.
#include "tests/program/bsp_builder.h"
#include "tests/program/run.h"
#include "tests/support/archive_builder.h"

#include <stdio.h>

static const char FOLDERS[] = "-basedir base -userdir user";

// Each @ stands for the test's folder.
static void save_packed_config(const char *name, const char *commands) {
    char *folder = realpath(".", NULL);
    Writer text = {0};
    for (const char *c = commands; *c; c++)
        write_bytes(&text, *c == '@' ? folder : c, *c == '@' ? strlen(folder) : 1);
    ZipBuilder zip = {0};
    zip_builder_add(&zip, name, text.data, text.size);
    save_file("base/id1/mod.pk3", zip_builder_end(&zip));
    writer_free(&text);
    free(folder);
}

TEST(its_pictures_go_only_to_the_screenshots_folder) {
    const char *const configs[] = {"default.cfg", "autoexec.cfg", "other.cfg"};
    for (size_t i = 0; i < COUNT_OF(configs); i++) {
        save_packed_config(configs[i],
                           "screenshot @/a.png; cleanshot ~/a.png; cleanshot ../../a.png;"
                           "screenshot x/..\\..\\..\\a.png; wait; cleanshot tour/a.png");
        assert_int_equal(run_commands(FOLDERS, i == 2 ? "exec other.cfg" : ""), 1);
        assert_contains(ran.err, "~/a.png: not saved, as a game's config may write only inside");
        assert_false(exists("a.png") || exists("tour"));
        assert_int_equal(remove("user/screenshots/tour/a.png"), 0);
    }
}

TEST(its_aliases_and_what_it_calls_are_confined_and_its_caller_is_not) {
    save_packed_config("mod.cfg", "alias theirs \"alias later cleanshot b.png; cleanshot a.png\";"
                                  "mine; exec mine.cfg");
    save_text("user/mine.cfg", "cleanshot d.png");
    assert_runs(FOLDERS,
                "alias mine cleanshot c.png; exec mod.cfg; theirs; later; cleanshot e.png");
    assert_true(exists("user/screenshots/a.png") && exists("user/screenshots/b.png"));
    assert_true(exists("user/screenshots/c.png") && exists("user/screenshots/d.png"));
    assert_true(exists("e.png"));
    assert_runs(FOLDERS, "alias mine echo; exec mod.cfg; alias theirs cleanshot a.png; theirs");
    assert_true(exists("a.png"));
}

TEST(the_users_own_configs_may_name_any_path) {
    save_text("user/autoexec.cfg", "cleanshot a.png; exec shots.cfg");
    save_text("shots.cfg", "cleanshot b.png");
    save_text("base/id1/loose.cfg", "cleanshot c.png");
    assert_runs(FOLDERS, "exec loose.cfg");
    assert_true(exists("a.png") && exists("b.png") && !exists("c.png"));
}

TEST(a_translation_or_an_archive_in_the_user_directory_is_not_the_users_own) {
    save_packed_config("locale/de/mine.cfg", "cleanshot a.png");
    save_text("user/mine.cfg", "");
    assert_runs(FOLDERS, "language de; exec mine.cfg");
    assert_int_equal(remove("user/screenshots/a.png"), 0);
    assert_int_equal(rename("base/id1/mod.pk3", "user/mod.pk3"), 0);
    assert_runs(FOLDERS, "language de; exec mine.cfg");
    assert_true(exists("user/screenshots/a.png"));
}

TEST(it_reads_nothing_outside_the_search_path) {
    save_square("art/a.png", RED);
    save_text("art/a.cfg", "echo leaked");
    save_file("art/a.bsp", build_bsp((BspPlan){0}));
    const char *const commands[] = {"exec %s/a.cfg",
                                    "map %s/a.bsp",
                                    "stage %s/a.png",
                                    "spawn %s/a.png",
                                    "draw a %s/a.png 0 0",
                                    "reload %s/a.png",
                                    "setting %s/a.png scale 2",
                                    "savesettings %s/a.png"};
    const char *const folders[] = {"@/art", "/@/art", "~/art", "./art", "art", "../art"};
    Writer script = {0};
    for (size_t i = 0; i < COUNT_OF(commands) * COUNT_OF(folders); i++) {
        write_format(&script, commands[i / COUNT_OF(folders)], folders[i % COUNT_OF(folders)]);
        write_text(&script, "; map; spritelist\n");
    }
    save_packed_config("mod.cfg", writer_text(&script));
    writer_free(&script);
    assert_int_equal(run_commands(FOLDERS, "draw mine art/a.png 0 0; exec mod.cfg"), 1);
    assert_lacks(ran.out, "leaked");
    assert_lacks(ran.out, "a.bsp");
    // The user's own draw is its one user.
    assert_contains(ran.out, is_windows_build() ? "16x16        1  Z:/" : "16x16        1  /");
    assert_lacks(ran.out, "16x16        2");
    assert_lacks(ran.out, "wrote");
    assert_false(exists("art/a.png.json"));
}

TEST(its_savesettings_writes_in_the_user_directory) {
    save_square("base/id1/gfx/a.png", RED);
    save_packed_config("mod.cfg", "spawn a.png; setting a.png scale 2; savesettings a.png");
    assert_runs(FOLDERS, "exec mod.cfg");
    assert_true(exists("user/gfx/a.png.json") && !exists("base/id1/gfx/a.png.json"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(its_pictures_go_only_to_the_screenshots_folder),
        PROGRAM_TEST(its_aliases_and_what_it_calls_are_confined_and_its_caller_is_not),
        PROGRAM_TEST(the_users_own_configs_may_name_any_path),
        PROGRAM_TEST(a_translation_or_an_archive_in_the_user_directory_is_not_the_users_own),
        PROGRAM_TEST(it_reads_nothing_outside_the_search_path),
        PROGRAM_TEST(its_savesettings_writes_in_the_user_directory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
