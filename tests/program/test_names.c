// A name inside a file stays on the search path, and is only ever a name.
#include "tests/program/run.h"
#include "tests/program/source_builder.h"

#include <stdio.h>
#include <unistd.h>

static int tear_down(void **state) {
    source_texts_free();
    return folder_tear_down(state);
}

#define NAMES_TEST(name) cmocka_unit_test_setup_teardown(name, folder_set_up, tear_down)

static void save_map(const char *keys, const char *texture, const char *entities) {
    save_text("user/maps/a.map", JOIN(WORLD(keys, room(texture, "sky1")), entities));
}

// Each of these names a file that is no picture, WAD or palette, so reading it gives a message.
static void name_texture(const char *name) {
    save_map("", name, "");
}

static void name_wad(const char *name) {
    save_map(source_text("'wad' '%s.png'", name), "wall", "");
}

static void name_sky_box(const char *name) {
    save_map(source_text("'sky' '%s'", name), "wall", "");
}

static void name_model(const char *name) {
    save_map("", "wall", entity("thing", source_text("'model' '%s.png'", name), ""));
}

static void save_json(const char *path, const char *format, const char *name) {
    cJSON *string = cJSON_CreateString(JOIN(name, ".png"));
    char *text = cJSON_PrintUnformatted(string);
    save_quoted(path, source_text(format, text));
    cJSON_free(text);
    cJSON_Delete(string);
}

static void name_class_model(const char *name) {
    save_json("user/sprites.json", "{'thing': {'model': %s}}", name);
    save_map("", "wall", entity("thing", "", ""));
}

static void name_palette(const char *name) {
    save_square("user/gfx/a.png", RED);
    save_json("user/gfx/a.png.json", "{'palette': %s}", name);
    name_model("gfx/a");
}

static void name_sheet_image(const char *name) {
    save_json("user/gfx/b.png", "{'texture': %s}", name);
    name_model("gfx/b");
}

static bool reads(void (*give)(const char *name), const char *name) {
    give(name);
    run_commands("-userdir user", "map a");
    return strstr(ran.err, "unknown format") || strstr(ran.err, "not a WAD2") ||
           strstr(ran.err, "neither 768");
}

TEST(no_name_leaves_the_search_path) {
    static const struct {
        void (*give)(const char *name);
        const char *folder, *way_out; // where it looks, and how to get from there to above user/
    } KINDS[] = {
        {name_texture, "textures/", "../../"},    {name_wad, "", "../"},
        {name_sky_box, "gfx/env/", "../../../"},  {name_model, "", "../"},
        {name_class_model, "", "..\\"},           {name_palette, "gfx/", "../../"},
        {name_sheet_image, "gfx/", "gfx/../../"},
    };
    char here[4096];
    assert_non_null(getcwd(here, sizeof here));
    save_text("secret.png", "none");
    save_text("secretrt.png", "none");
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        save_text(JOIN("user/", KINDS[i].folder, "own.png"), "none");
        save_text(JOIN("user/", KINDS[i].folder, "ownrt.png"), "none");
        require(reads(KINDS[i].give, "own"), "kind %zu is not read even inside:\n%s", i, ran.err);
        require(!reads(KINDS[i].give, JOIN(KINDS[i].way_out, "secret")), "kind %zu climbs out", i);
        require(!reads(KINDS[i].give, JOIN(here, "/secret")), "kind %zu may be absolute", i);
        remove("user/sprites.json");
    }
}

#define SLY "%n%s%s;echo${IFS}ran;quit"

TEST(a_name_is_neither_a_command_nor_a_format) {
    save_square("user/gfx/" SLY ".png", RED);
    save_quoted("user/gfx/" SLY ".png.json", "{'" SLY "': 1, 'palette': '" SLY "'}");
    save_map("'wad' '" SLY "' 'sky' '" SLY "' 'message' '" SLY "' 'fog' '1;quit'", SLY,
             entity(SLY,
                    "'model' 'gfx/" SLY ".png' 'label' '" SLY "' 'targetname' '" SLY
                    "' 'frame' '" SLY "' 'skin' '" SLY "' 'origin' '64 0 40'",
                    ""));
    assert_int_equal(
        run_commands("-userdir user",
                     "map a; r_showbounds 1; wait; spritelist; saveents; map a; stats"),
        0);
    assert_contains(ran.err, "unknown setting \"" SLY "\"");
    assert_contains(ran.err, "%n%s%s is neither beside the map");
    assert_contains(ran.out, "gfx/" SLY ".png");
    assert_contains(ran.out, "\"sprites\""); // it did not quit
}

TEST(a_name_cannot_steer_the_terminal) {
    save_square("a.png", RED);
    save_quoted("a.png.json", "{'\\u001b[2J': 1, 'regions': {'\\u001b[2J': [0, 0, 1, 1]}, "
                              "'sequences': [{'name': '\\u001b[2J'}]}");
    const char *const runs[] = {"info a.png", "-headless +map void +spawn a.png"};
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        run_wisp(runs[i], "");
        const char *printed = JOIN(ran.out, ran.err);
        assert_contains(printed, "[2J");
        assert_lacks(printed, "\x1b");
    }
}

TEST(what_is_saved_reads_back_as_one_value) {
    save_square("user/gfx/a.png", RED);
    save_map("", "wall", "");
    run_commands("-userdir user",
                 "map a; spawn a.png \"name=x\"\"}{\"\"classname\"\"\"\"y\\\"\"; saveents;"
                 "setting a.png \"scale\"\":9,\"\"lit\" true; setting a.png regions {\"\\\"}\": "
                 "[0, 0, 1, 1]};"
                 "savesettings a.png");
    char *entities = read_text("user/maps/a.ent");
    assert_contains(entities, "x'}{'classname");
    assert_lacks(entities, "\"y");
    free(entities);
    assert_int_equal(run_wisp("info --json user/gfx/a.png", ""), 0);
    assert_near(json_number(printed_json(0), "scale"), 1, 0);
    assert_near(json_number(printed_json(0), "regions.\"}.2"), 1, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        NAMES_TEST(no_name_leaves_the_search_path),
        NAMES_TEST(a_name_is_neither_a_command_nor_a_format),
        NAMES_TEST(a_name_cannot_steer_the_terminal),
        NAMES_TEST(what_is_saved_reads_back_as_one_value),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
