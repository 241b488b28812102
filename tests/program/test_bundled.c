// The bundled art and maps, and the names in them that the game relies on.
#include "encoders/aseprite.h"
#include "tests/program/run.h"

#include <glob.h>

// The caller frees the result with globfree.
static glob_t bundled(const char *pattern) {
    char *path = text_format("%s/%s", getenv("WISP_SOURCE"), pattern);
    glob_t found;
    require(glob(path, 0, NULL, &found) == 0, "nothing is at %s", path);
    free(path);
    return found;
}

static const cJSON *info_of(const char *name) {
    char *arguments = text_format("info --json '%s'", name);
    require(run_wisp(arguments, "") == 0 && !*ran.err, "%s: %s", name, ran.err);
    free(arguments);
    return printed_json(0);
}

static const cJSON *sequence_of(const cJSON *info, const char *name) {
    const cJSON *sequence;
    cJSON_ArrayForEach (sequence, json_at(info, "sequences"))
        if (strcmp(json_at(sequence, "name")->valuestring, name) == 0)
            break;
    require(sequence, "there is no sequence \"%s\" in:\n%s", name, ran.out);
    return sequence;
}

TEST(every_sprite_loads_without_a_warning) {
    glob_t files = bundled("assets/gfx/*/*");
    Writer commands = {0};
    for (size_t i = 0; i < files.gl_pathc; i++)
        if (!text_ends_with_nocase(files.gl_pathv[i], ".json"))
            write_format(&commands, "spawn \"%s\"\n", files.gl_pathv[i]);
    write_text(&commands, "wait; spritelist");
    assert_runs("", writer_text(&commands));
    assert_contains(ran.out, "ghoul.aseprite");
    writer_free(&commands);
    globfree(&files);
}

TEST(every_settings_file_has_its_sprite) {
    glob_t files = bundled("assets/gfx/*/*.json");
    for (size_t i = 0; i < files.gl_pathc; i++) {
        *strrchr(files.gl_pathv[i], '.') = '\0';
        require(exists(files.gl_pathv[i]), "%s is missing", files.gl_pathv[i]);
    }
    globfree(&files);
}

TEST(the_game_finds_its_sequences) {
    static const struct {
        const char *file, *name;
        int rotations;
        double seconds; // 0 for a loop
    } wanted[] = {
        {"gfx/game/ghoul.aseprite", "stand", 8, 0},
        {"gfx/game/ghoul.aseprite", "walk", 8, 0},
        {"gfx/game/ghoul.aseprite", "attack", 8, 0.6},
        {"gfx/game/ghoul.aseprite", "pain", 8, 0.25},
        {"gfx/game/ghoul.aseprite", "die", 8, 0.7},
        {"gfx/game/runner.aseprite", "idle", 1, 0},
        {"gfx/game/runner.aseprite", "run", 1, 0},
        {"gfx/game/runner.aseprite", "jump", 1, 0},
        {"gfx/game/runner.aseprite", "fall", 1, 0},
        {"gfx/game/bolt.webp", "", 1, 0},
        {"gfx/game/blast.apng", "", 1, 0.7},
        {"gfx/game/health.gif", "", 1, 0},
        {"gfx/hud/staff.webp", "idle", 1, 0},
        {"gfx/hud/staff.webp", "fire", 1, 0.35},
        {"gfx/hud/heart.gif", "", 1, 0},
        {"gfx/hud/damage.apng", "", 1, 0.5},
    };
    const cJSON *info = NULL;
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        if (i == 0 || strcmp(wanted[i].file, wanted[i - 1].file) != 0)
            info = info_of(wanted[i].file);
        const cJSON *sequence = sequence_of(info, wanted[i].name);
        assert_int_equal(json_number(sequence, "rotations"), wanted[i].rotations);
        if (wanted[i].seconds > 0)
            assert_near(json_number(sequence, "duration"), wanted[i].seconds, 0.03);
        else
            assert_true(cJSON_IsNull(json_at(sequence, "duration")));
    }
}

TEST(the_shot_casts_shadows_and_the_ghoul_stands_on_its_origin) {
    assert_true(cJSON_IsTrue(json_at(info_of("gfx/game/bolt.webp"), "light.shadow")));
    assert_true(cJSON_IsTrue(json_at(info_of("gfx/game/ghoul.aseprite"), "shadow")));
    assert_string_equal(json_at(info_of("gfx/game/scorch.png"), "orientation")->valuestring,
                        "oriented");
    assert_runs("", "r_shadows 0; spawn gfx/game/ghoul.aseprite 64 0 0 yaw=180; cleanshot a.png");
    const wisp_rect body = test_image_find_other(open_picture("a.png"), BLACK);
    assert_near(body.y + body.height, 64, 1);
    assert_near(body.height, 56, 3);
}

TEST(the_digits_are_one_size_and_side_by_side) {
    const cJSON *regions = json_at(info_of("gfx/hud/digits.png"), "regions");
    for (int i = 0; i < 11; i++) {
        const cJSON *region = json_at(regions, (char[]){"0123456789/"[i], '\0'});
        assert_int_equal(json_number(region, "0"), 20 * i);
        assert_int_equal(json_number(region, "2"), 20);
        assert_int_equal(json_number(region, "3"), 28);
    }
}

TEST(the_damage_effect_ends_clear) {
    assert_runs(
        "",
        "spawn gfx/hud/damage.apng 64 0 0 scale=0.5; cleanshot a.png; settime 1; cleanshot b.png");
    assert_true(test_image_find_other(open_picture("a.png"), BLACK).width > 0);
    assert_int_equal(test_image_find_other(open_picture("b.png"), BLACK).width, 0);
}

TEST(the_showcase_opens_with_all_of_its_sprites_and_textures) {
    assert_runs("", "map showcase; wait; spritelist");
    assert_contains(ran.out, "gfx/samples/torch.webp");
    assert_contains(ran.out, "gfx/gallery/portal.webp");
}

TEST(the_painted_level_has_its_layers_and_its_start) {
    assert_runs("", "map hills; wait");
    assert_true(json_number(info_of("maps/hills.aseprite"), "regions.player.3") > 0);
    assert_contains(ran.out, "[\"background\",\"background_objects\",\"solid\",\"foreground\"]");
}

// Two frames of two layers. In the second the lower cel is empty, and the upper has moved.
static void assert_aseprite_survives(bool is_indexed) {
    TestImage cels = test_image_blank(8, 6, 4);
    test_image_fill(&cels, 0, RECT(1, 2, 5, 3), RED);
    test_image_fill(&cels, 1, RECT(4, 0, 4, 6), GREEN);
    test_image_fill(&cels, 3, RECT(0, 5, 2, 1), BLUE);
    Writer file = {0};
    encode_aseprite(
        &file, &(Animation){8, 6, 4, cels.pixels, (uint32_t[]){30, 0, 70, 0}, 0},
        &(AsepritePlan){(const char *[]){"low", "high"}, 2, &(AsepriteTag){"go", 0, 1, 3}, 1,
                        &(AsepriteSlice){"box", 1, 2, 3, 4, true, {2, 1}}, 1, is_indexed});
    test_image_free(&cels);
    save_file("a.aseprite", file);
    const cJSON *info = info_of("a.aseprite");
    assert_near(json_number(sequence_of(info, "go"), "duration"), 3 * 0.1, 1e-6);
    assert_int_equal(json_number(info, "images.1.origin.0"), 1 + 2);
    assert_int_equal(json_number(info, "images.1.origin.1"), 2 + 1);
    assert_int_equal(json_number(info, "regions.box.3"), 4);
    assert_int_equal(run_wisp("export a.aseprite out/", ""), 0);
    assert_rect(test_image_find(open_picture("out/0000.png"), RED), 1, 2, 3, 3);
    assert_rect(test_image_find(open_picture("out/0000.png"), GREEN), 4, 0, 4, 6);
    assert_rect(test_image_find_other(open_picture("out/0001.png"), CLEAR), 0, 5, 2, 1);
}

TEST(a_written_aseprite_file_reads_back) {
    assert_aseprite_survives(false);
}

TEST(a_written_indexed_aseprite_file_reads_back) {
    assert_aseprite_survives(true);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(every_sprite_loads_without_a_warning),
        PROGRAM_TEST(every_settings_file_has_its_sprite),
        PROGRAM_TEST(the_game_finds_its_sequences),
        PROGRAM_TEST(the_shot_casts_shadows_and_the_ghoul_stands_on_its_origin),
        PROGRAM_TEST(the_digits_are_one_size_and_side_by_side),
        PROGRAM_TEST(the_damage_effect_ends_clear),
        PROGRAM_TEST(the_showcase_opens_with_all_of_its_sprites_and_textures),
        PROGRAM_TEST(the_painted_level_has_its_layers_and_its_start),
        PROGRAM_TEST(a_written_aseprite_file_reads_back),
        PROGRAM_TEST(a_written_indexed_aseprite_file_reads_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
