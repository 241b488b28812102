// The editor's commands: selecting, undo, presets, saving and the question about unsaved work.
#include "engine/edit/saving.h"
#include "engine/runtime/scripts.h"
#include "tests/engine/editor_fixture.h"

TEST(select_takes_a_name_an_id_a_pixel_or_the_crosshair) {
    save_sprite("user/gfx/a.png", 20, 20);
    open_yard(&(Block){{300, -512, 0}, {316, 512, 256}, .rise = 0}, 1, "");
    run("spawn a.png 120 0 46; spawn a.png 120 40 46; spawn a.png 400 -100 46 name=hidden");
    run("select; select 360 270; select a.png; select a.png; select #3");
    assert_string_equal(take_lines(),
                        "selected #1 a.png\nselected #2 a.png\n"
                        "selected #1 a.png, 1 of 2 with that name\n"
                        "selected #2 a.png, 2 of 2 with that name\nselected #3 hidden\n");
    assert_false(try_commands("select 570 270")); // the wall is in the way
    run("select #1; ent selected origin=120,0,80; deselect");
    assert_false(try_commands("select"));
    assert_false(try_commands("remove selected"));
    assert_contains(take_lines(), "remove: nothing is selected");
    run("ent #2 name=selected; select #1; remove selected; ent #1"); // a name of the user's wins
    assert_int_equal(count_entities(), 2);
}

TEST(values_are_printed_and_counts_are_told) {
    save_sprite("user/gfx/a.png", 20, 20);
    run("spawn a.png 1 2 3 yaw=90 \"label=a b\"; spawn a.png 4 5 6; light 0 0 9 100 color=1,0.5,0");
    run("ent #1; ent light; setting a.png lit; setting a.png fps; setting a.png origin 3 4; "
        "setting a.png origin");
    assert_string_equal(take_lines(),
                        "#1 name=a.png origin=1,2,3 pitch=0 yaw=90 roll=0 scale=1 alpha=1 "
                        "tint=1,1,1 frame=0 skin=0 "
                        "framerate=0 once=0 noshadow=0 \"label=a b\"\n"
                        "#3 name=light origin=0,0,9 radius=100 color=1,0.5,0 shadow=0\n"
                        "lit is false\nfps is not set\norigin is [3,4]\n");
    assert_false(try_commands("setting a.png shadwo"));
    assert_contains(take_lines(), "did you mean \"shadow\"?");
    run("select #2; entlist a; ent a.png scale=2; remove a.png; undo; remove all");
    const char *lines = take_lines();
    assert_contains(
        lines, "* #2    a.png                        4.0     5.0     6.0  gfx/a.png\n2 entities\n");
    assert_contains(
        lines,
        "changed 2 entities\nremoved 2 entities\nundone: remove a.png\nremoved 3 entities\n");
}

static int compare_lines(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

// Describes every entity, in the order of their ids, and the settings of gfx/a.png.
static char *describe_scene(void) {
    run(""); // which takes in the reloads
    take_lines();
    try_commands("ent a.png; ent light; ent named; setting gfx/a.png; r_shadow_contact");
    Strings lines = {0};
    for (const char *text = take_lines(); *text; text += strcspn(text, "\n") + 1)
        MUST_PUSH(lines, string_prefix(text, strcspn(text, "\n")));
    if (lines.count > 0)
        qsort(lines.items, lines.count, sizeof *lines.items, compare_lines);
    Writer all = {0};
    for (size_t i = 0; i < lines.count; i++)
        write_format(&all, "%s\n", lines.items[i]);
    strings_free(&lines);
    return string_take(&all);
}

static void check_undo_and_redo(const char *between) {
    static const char *const EDITS[] = {"drop a.png",
                                        "preset selected creature",
                                        "moveto 300 400",
                                        "resize 2",
                                        "turn 30",
                                        "duplicate",
                                        "lift 12",
                                        "tofloor",
                                        "setting selected height 20",
                                        "setting selected scale 2",
                                        "preset selected fire",
                                        "setorigin 3 4",
                                        "ent a.png alpha=0.5",
                                        "remove named",
                                        "light 0 0 50 100",
                                        "preset selected decal",
                                        "remove selected",
                                        "setting a.png light null",
                                        "remove all"};
    save_sprite("user/gfx/a.png", 200, 100);
    save_quoted("user/gfx/a.png.json", "{'light': {'radius': 50}}");
    open_yard(NULL, 0,
              "{'classname' 'misc_sprite' 'model' 'gfx/a.png' 'targetname' 'named' 'origin' '900 0 "
              "300'}");
    char *scenes[COUNT_OF(EDITS) + 1] = {describe_scene()};
    for (size_t i = 0; i < COUNT_OF(EDITS); i++) {
        run(EDITS[i]);
        run(between);
        scenes[i + 1] = describe_scene();
        require(strcmp(scenes[i], scenes[i + 1]) != 0 || strstr(EDITS[i], "null"),
                "%s changed nothing", EDITS[i]);
    }
    for (size_t step = 1; step <= 2 * COUNT_OF(EDITS); step++) {
        const bool is_undo = step <= COUNT_OF(EDITS);
        const size_t expected = is_undo ? COUNT_OF(EDITS) - step : step - COUNT_OF(EDITS);
        run(is_undo ? "undo" : "redo");
        run(between);
        char *scene = describe_scene();
        require(strcmp(scene, scenes[expected]) == 0, "step %zu gave\n%s\nand not\n%s", step, scene,
                scenes[expected]);
        free(scene);
    }
    assert_false(try_commands("redo"));
    for (size_t i = 0; i < COUNT_OF(scenes); i++)
        free(scenes[i]);
}

TEST(undo_and_redo_go_back_through_every_state) {
    check_undo_and_redo("");
}

TEST(so_they_do_if_each_state_is_saved_and_the_map_reloads) {
    check_undo_and_redo("saveall");
}

TEST(the_oldest_steps_go_when_they_hold_too_many_entities) {
    for (int i = 0; i < 2000; i++)
        engine_run(&editing, "light 0 0 0 9", NULL);
    for (int i = 0; i < 100; i++)
        run(i % 2 ? "ent light radius=5" : "ent light radius=7");
    assert_in_range(editing.editor.history.entity_changes, 20000, 102000);
    run("undo; select #9; ent selected");
    assert_contains(take_lines(), "radius=7");
}

// Whatever was done, undoing all of it leaves the map as it was, and nothing crashes on the way.
TEST(any_run_of_commands_can_be_undone) {
    static const char *const COMMANDS[] = {"drop a.png",
                                           "drop b.png a.png",
                                           "spawn missing.png",
                                           "light 50 0 40 90",
                                           "select a.png",
                                           "select b.png",
                                           "select light",
                                           "select missing.png",
                                           "select named",
                                           "select",
                                           "deselect",
                                           "remove selected",
                                           "remove all",
                                           "duplicate",
                                           "moveto 200 500",
                                           "moveto 400 10",
                                           "lift -90",
                                           "tofloor",
                                           "turn 33",
                                           "resize 9",
                                           "resize 0.1",
                                           "scrub +1",
                                           "scrub",
                                           "showview 0",
                                           "setorigin 1 1",
                                           "setkeycolor 0 0",
                                           "preset selected creature",
                                           "preset selected decal",
                                           "preset selected fire",
                                           "setting selected sheet {\"columns\": 2}",
                                           "setting selected height 9",
                                           "ent selected frame=7 alpha=0",
                                           "undo",
                                           "undo",
                                           "redo",
                                           "panellist",
                                           "panel settings",
                                           "panel sprite",
                                           "wait 5"};
    save_sprite("user/gfx/a.png", 200, 100);
    save_file("user/gfx/b.png", test_image_encode(test_image_noise(8, 8, 3, 1), encode_png));
    open_yard(&(Block){{200, -512, 0}, {216, 512, 256}, .rise = 0}, 1,
              "{'classname' 'misc_sprite' 'model' 'gfx/a.png' 'targetname' 'named' 'origin' '150 0 "
              "300'}");
    char *before = describe_scene();
    uint64_t seed = 1;
    for (int i = 0; i < 900; i++)
        try_commands(COMMANDS[next_random(&seed, COUNT_OF(COMMANDS))]);
    while (try_commands("undo"))
        continue;
    char *after = describe_scene();
    assert_string_equal(after, before);
    assert_int_equal(count_entities(), 1);
    free(after);
    free(before);
}

TEST(a_refused_change_is_no_step) {
    save_sprite("user/gfx/a.png", 20, 20);
    run("drop a.png; turn 10; undo");
    assert_false(try_commands("setting selected scale -1"));
    assert_false(try_commands("ent selected scale=2 alpha=9"));
    run("redo");
    assert_near(selected_entity()->angles[1], 190, 0);
}

TEST(each_preset_replaces_the_last_without_a_warning) {
    save_sprite("user/gfx/a.png", 40, 40);
    open_yard(NULL, 0, "");
    run("spawn a.png 150 0 90; select a.png; preset a.png creature");
    const wisp_sprite_info *info = selected_sprite();
    assert_true(info->lit && info->shadow && info->orientation == WISP_ORIENT_PARALLEL_UPRIGHT &&
                info->contact_shadow && !editing.console.cvars.r_shadow_contact);
    assert_at(vector_of(selected_entity()->origin), 150, 0, 0, 0.1);
    run("preset a.png fire");
    info = selected_sprite();
    assert_true(!info->lit && !info->shadow && info->blend == WISP_BLEND_ADDITIVE &&
                info->light.radius > 0 && !info->warning_count);
    run("preset a.png smoke");
    info = selected_sprite();
    assert_true(info->lit && info->soft > 0 && info->blend == WISP_BLEND_ALPHA &&
                info->light.radius == 0 && !info->warning_count);
    run("preset a.png decal");
    const wisp_quad quad = drawn_quad(selected_entity());
    for (int i = 0; i < 4; i++)
        assert_near(quad.corners[i][2], 0.25, 0.1);
    run("preset a.png creature");
    assert_near(drawn_quad(selected_entity()).corners[0][2], 40, 0.1);
    assert_false(try_commands("preset a.png ghost"));
    assert_contains(take_lines(), "there is none called \"ghost\"");
}

TEST(saveall_copies_a_sprite_from_outside_and_the_map_comes_back_the_same) {
    save_sprite("desk/hero.png", 100, 200);
    save_square("user/gfx/hero.png", GREEN); // another file has the name
    open_yard(NULL, 0, "");
    run("gfx_autospawn 1; drop desk/hero.png; preset selected creature");
    const wisp_entity before = *selected_entity();
    assert_true(editor_has_unsaved_work(&editing.editor));
    run("saveall");
    run("wait 2");
    assert_false(editor_has_unsaved_work(&editing.editor));
    assert_int_equal(count_entities(), 1);
    assert_false(exists("desk/hero.png.json"));
    assert_int_equal(open_picture("user/gfx/hero.png")->width, 16);
    run("map yard; select hero.png");
    assert_string_equal(selected_sprite()->name, "gfx/hero-2/hero.png");
    assert_true(selected_sprite()->lit && selected_entity()->scale == before.scale);
    assert_memory_equal(selected_entity()->origin, before.origin, sizeof before.origin);
}

TEST(a_folder_of_frames_is_copied_whole) {
    save_sprite("desk/walk/1.png", 20, 20);
    save_sprite("desk/walk/2.png", 20, 30);
    save_quoted("desk/walk.json", "{'fps': 4}");
    open_yard(NULL, 0, "");
    run("drop desk/walk; setting selected lit true; saveall");
    run("map yard; select walk");
    assert_true(selected_sprite()->image_count == 2 && selected_sprite()->lit &&
                exists("user/gfx/walk/2.png"));
    assert_string_equal(selected_setting("fps"), "4");
}

static void type(const char *commands) {
    engine_run_input(&editing, commands, false);
    run("");
}

TEST(only_the_user_is_asked_about_unsaved_work_and_the_rest_of_the_line_waits) {
    save_sprite("user/gfx/a.png", 20, 20);
    open_yard(NULL, 0, "");
    run("drop a.png");
    type("map void; echo arrived");
    assert_string_equal(editing.question.action, "opening another map");
    type("answer cancel");
    assert_lacks(take_lines(), "arrived\narrived");
    assert_int_equal(count_entities(), 1);
    type("stage a.png; echo there");
    type("answer save");
    assert_contains(take_lines(), "there\n");
    assert_true(exists("user/maps/yard.ent") && strcmp(editing.level.map->name, "stage") == 0);

    run("setting a.png lit true");
    type("quit");
    assert_false(editing.is_quitting);
    type("answer discard");
    assert_true(editing.is_quitting && !exists("user/gfx/a.png.json"));
    editing.is_quitting = false;
    run("setting a.png shadow true; undo; undo");
    type("quit"); // there is nothing left to save
    assert_true(editing.is_quitting);
    editing.is_quitting = false;
    run("setting a.png soft 0; quit");
    assert_true(editing.is_quitting);
}

TEST(a_save_that_fails_does_not_quit) {
    save_sprite("user/gfx/a.png", 20, 20);
    save_text("user/gfx/a.png.json", "{broken");
    run("drop a.png; setting selected lit true");
    type("quit");
    type("answer save");
    assert_contains(take_lines(), "not saved over");
    assert_false(editing.is_quitting);
    assert_true(editor_would_lose_work(&editing.editor));
}

TEST(a_games_config_cannot_write_outside_through_the_selection) {
    save_sprite("desk/a.png", 20, 20);
    run("drop desk/a.png; setting selected lit true");
    engine_run_as(&editing, "savesettings selected; drop desk/a.png", NULL, true);
    assert_contains(take_lines(), "outside the search path");
    assert_true(!exists("desk/a.png.json") && count_entities() == 1);
}

TEST(scrub_holds_each_step_whatever_the_phase_and_the_direction) {
    save_file("user/gfx/a.png",
              test_image_encode(test_image_colors(32, 4, (Rgba[]){RED, GREEN, BLUE, YELLOW}),
                                encode_png));
    save_quoted("user/gfx/a.png.json",
                "{'phase': 'random', 'interpolate': true, 'durations': [30, 500, 70, 100],"
                "'sequences': [{'from': 0, 'to': 3, 'direction': 'reverse'}, {'from': 0, 'to': 3, "
                "'rotations': 4}]}");
    run("drop a.png");
    static const char *const STEPS[] = {"scrub 1", "scrub +1", "scrub -3", "scrub +1"};
    const Rgba expected[] = {GREEN, BLUE, YELLOW, RED};
    for (size_t i = 0; i < COUNT_OF(STEPS); i++) {
        run(STEPS[i]);
        run("wait 17; cleanshot held.png");
        assert_color(test_image_pixel(open_picture("held.png"), 480, 270), expected[i]);
    }
    assert_false(try_commands("scrub 4"));
    run("scrub; ent selected frame=1; showview 3");
    assert_int_equal(drawn_quad(selected_entity()).image, 3);
}

TEST(an_origin_that_differs_between_images_moves_in_all_of_them) {
    save_file("user/gfx/a.png",
              test_image_encode(test_image_colors(32, 2, (Rgba[]){RED, GREEN}), encode_png));
    save_quoted("user/gfx/a.png.json", "{'origins': [[10, 30], [14, 32]]}");
    run("drop a.png; setorigin 16 20 1");
    assert_string_equal(selected_setting("origins"), "[[12,18],[16,20]]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        EDITOR_TEST(select_takes_a_name_an_id_a_pixel_or_the_crosshair),
        EDITOR_TEST(values_are_printed_and_counts_are_told),
        EDITOR_TEST(undo_and_redo_go_back_through_every_state),
        EDITOR_TEST(so_they_do_if_each_state_is_saved_and_the_map_reloads),
        EDITOR_TEST(the_oldest_steps_go_when_they_hold_too_many_entities),
        EDITOR_TEST(any_run_of_commands_can_be_undone),
        EDITOR_TEST(a_refused_change_is_no_step),
        EDITOR_TEST(each_preset_replaces_the_last_without_a_warning),
        EDITOR_TEST(saveall_copies_a_sprite_from_outside_and_the_map_comes_back_the_same),
        EDITOR_TEST(a_folder_of_frames_is_copied_whole),
        EDITOR_TEST(only_the_user_is_asked_about_unsaved_work_and_the_rest_of_the_line_waits),
        EDITOR_TEST(a_save_that_fails_does_not_quit),
        EDITOR_TEST(a_games_config_cannot_write_outside_through_the_selection),
        EDITOR_TEST(scrub_holds_each_step_whatever_the_phase_and_the_direction),
        EDITOR_TEST(an_origin_that_differs_between_images_moves_in_all_of_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
