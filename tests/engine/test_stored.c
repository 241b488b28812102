// What users stored with each release, frozen under tests/stored/VERSION, must still open whole.
#include "engine/app/startup.h"
#include "engine/platform/disk.h"
#include "engine/runtime/scripts.h"
#include "tests/engine/engine_fixture.h"

static const char *release;

static int copy_samples(void **state) {
    char *command = string_format("cp -R \"$WISP_SOURCE/tests/stored/%s/.\" .", release);
    const bool is_copied =
        start_engine(state) == 0 && system(command) == 0; // NOLINT(cert-env33-c): a plain copy
    free(command);
    return is_copied ? 0 : -1;
}

#define STORED_TEST(name) cmocka_unit_test_setup_teardown(name, copy_samples, stop_engine)

// Checks that `got` has all that `wanted` has. An object may have gained keys since the release.
static void assert_holds(const cJSON *got, const cJSON *wanted, const char *file) {
    const char *key = wanted->string ? wanted->string : "an item";
    require(got && got->type == wanted->type, "%s: %s is gone, or of another type", file, key);
    if (cJSON_IsArray(wanted))
        assert_int_equal(cJSON_GetArraySize(got), cJSON_GetArraySize(wanted));
    else if (cJSON_IsNumber(wanted))
        assert_near(got->valuedouble, wanted->valuedouble, 1e-4);
    else if (cJSON_IsString(wanted))
        assert_string_equal(got->valuestring, wanted->valuestring);
    int index = 0;
    for (const cJSON *part = wanted->child; part; part = part->next)
        assert_holds(part->string ? cJSON_GetObjectItemCaseSensitive(got, part->string)
                                  : cJSON_GetArrayItem(got, index++),
                     part, file);
}

static cJSON *read_expected(void) {
    char *text = read_text("expected.json");
    cJSON *expected = cJSON_Parse(text);
    free(text);
    return expected;
}

// Each line of the frozen file that begins with `start` must be a line of `now`. Frees `now`.
static void assert_keeps_lines(const char *frozen, const char *start, char *now) {
    char *text = read_text(frozen), *rest;
    size_t count = 0;
    for (char *line = strtok_r(text, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        char *whole = string_format("\n%s\n", line);
        if (text_starts_with_nocase(line, start) && !text_starts_with_nocase(line, "//") &&
            !text_starts_with_nocase(line, "#define WISP_PACK_")) {
            assert_contains(now, whole);
            count++;
        }
        free(whole);
    }
    assert_true(count > 0);
    free(text);
    free(now);
}

TEST(settings_files_and_the_pack_mean_what_they_did) {
    cJSON *expected = read_expected();
    for (const cJSON *file = json_at(expected, "info")->child; file; file = file->next) {
        char *arguments = string_format("info --json -userdir user %s", file->string);
        require(run_wisp(arguments, "") == 0 && !*ran.err, "%s", ran.err);
        assert_holds(printed_json(0), file, file->string);
        free(arguments);
    }
    cJSON_Delete(expected);
}

// Each expected pixel is an x, a y and a colour in the sprite's first image.
TEST(settings_give_the_colors_that_they_did) {
    cJSON *expected = read_expected();
    for (const cJSON *file = json_at(expected, "pixels")->child; file; file = file->next) {
        char *arguments = string_format("export -userdir user %s out", file->string);
        assert_int_equal(run_wisp(arguments, ""), 0);
        uint8_t n[6];
        for (int i = 0; i < 6; i++)
            n[i] = (uint8_t)cJSON_GetNumberValue(cJSON_GetArrayItem(file, i));
        assert_color(test_image_pixel(open_picture("out/0000.png"), n[0], n[1]),
                     RGBA(n[2], n[3], n[4], n[5]));
        free(arguments);
    }
    cJSON_Delete(expected);
}

TEST(saved_entities_draw_as_the_commands_that_placed_them) {
    assert_runs("-userdir user", "map room; settime 0.25; cleanshot saved.png; stats\n"
                                 "remove guard; remove lamp");
    cJSON *expected = read_expected();
    assert_holds(printed_json(0), json_at(expected, "stats"), "room.ent");
    cJSON_Delete(expected);
    assert_int_equal(remove("user/maps/room.ent"), 0);
    assert_runs("-userdir user", "map room; exec placing.cfg; settime 0.25; cleanshot typed.png");
    assert_int_equal(test_image_difference(open_picture("saved.png"), open_picture("typed.png")),
                     0);
}

TEST(a_config_runs_and_loses_no_line_when_it_is_saved_again) {
    assert_runs("", "exec user/config.cfg; exec preferences.cfg");

    char *frozen = read_text("user/config.cfg");
    save_text("frozen.cfg", frozen);
    free(frozen);
    engine.is_real_time = true;
    Baseline baseline = startup_run_configs(&engine);
    engine_run(&engine, "alias newer echo", NULL);
    startup_save_config(&engine, &baseline);
    baseline_free(&baseline);
    char *saved = read_text("user/config.cfg");
    assert_contains(saved, "newer");
    assert_keeps_lines("frozen.cfg", "", saved);
}

TEST(the_same_folder_gives_the_same_constants) {
    assert_int_equal(run_wisp("pack game again.pk3 --header again.h", ""), 0);
    assert_keeps_lines("header.txt", "#define", read_text("again.h"));
}

// The names in the last run's output, a line for each: every line's first word, and JSON's keys.
static void write_names(Writer *names) {
    for (const char *line = ran.out; *line; line += strcspn(line, "\n")) {
        line += strspn(line, "\n ");
        write_format(names, "%.*s\n", (int)strcspn(line, " :\n"), line);
        for (const char *c = line; *line == '{' && *c != '\n'; c++)
            write_bytes(names, strchr(" {", *c) ? "\n" : c, 1);
    }
}

TEST(commands_cvars_flags_and_keys_keep_their_names) {
    Writer names = {0};
    assert_runs("", "cmdlist; cvarlist; wait; stats; g_play 2; map void; gamestats");
    write_names(&names);
    assert_int_equal(run_wisp("-help", ""), 0);
    write_names(&names);
    assert_keeps_lines("names.txt", "", string_take(&names));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STORED_TEST(settings_files_and_the_pack_mean_what_they_did),
        STORED_TEST(settings_give_the_colors_that_they_did),
        STORED_TEST(saved_entities_draw_as_the_commands_that_placed_them),
        STORED_TEST(a_config_runs_and_loses_no_line_when_it_is_saved_again),
        STORED_TEST(the_same_folder_gives_the_same_constants),
        STORED_TEST(commands_cvars_flags_and_keys_keep_their_names),
    };
    char *folder = string_format("%s/tests/stored", getenv("WISP_SOURCE"));
    Strings releases = disk_list(folder);
    int failures = strings_find_sorted(&releases, WISP_VERSION) == NULL;
    if (failures)
        fputs("tests/stored has no samples of version " WISP_VERSION "\n", stderr);
    for (size_t i = 0; i < releases.count; i++) {
        release = releases.items[i];
        if (!text_ends_with_nocase(release, ".sh"))
            failures += cmocka_run_group_tests_name(release, tests, NULL, NULL);
    }
    strings_free(&releases);
    free(folder);
    return failures;
}
